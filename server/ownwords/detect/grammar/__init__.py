"""Shallow parsers for English and Tamil, and what is known of single words."""
