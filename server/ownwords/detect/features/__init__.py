"""The numbers that describe a pair of sentences."""
