"""The ways of giving credit that are typed alike in every format."""
