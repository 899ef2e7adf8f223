"""Finding the blanks in a draft, and the words that fit them."""
