"""The formats that writers type. Each module named for one has `parse`."""
