"""Builds the word vectors and word weights."""
