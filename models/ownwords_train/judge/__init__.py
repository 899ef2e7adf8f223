"""Trains the classifiers that decide whether a sentence is borrowed."""
