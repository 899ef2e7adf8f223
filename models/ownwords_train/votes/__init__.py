"""Rebuilds the shipped votes, from public pairs and from pairs made by editing sentences."""
