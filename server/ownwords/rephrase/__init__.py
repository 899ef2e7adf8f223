"""Other ways to say a sentence, which keep its meaning, its markup and its credit."""
