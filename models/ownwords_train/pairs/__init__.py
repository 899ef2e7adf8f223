"""Trains the classifiers that judge whether two sentences mean the same, and their vote."""
