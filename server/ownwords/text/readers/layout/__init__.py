"""From the letters placed on a PDF's pages to its paragraphs."""
