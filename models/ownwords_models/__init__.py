"""The trained files that ship with ownwords. Each folder has a card that names its data."""
