"""Builds the English tagger and the tables of word knowledge."""
