"""The models that ship with ownwords, and that a user can train on their own text."""
