"""Training the small models that fill blanks."""
