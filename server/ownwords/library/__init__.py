"""The sources: finding, reading, indexing and searching them."""
