"""Formats whose text is drawn out of the file: PDF, docx, odt, EPUB and RTF."""
