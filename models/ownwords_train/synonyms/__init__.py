"""Builds the shipped synonym table from WordNet."""
