"""Which sentences of a draft are borrowed, and from where."""
