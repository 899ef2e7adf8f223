"""Formats, prose, sentences, words and citations. Knows nothing of the rest."""
