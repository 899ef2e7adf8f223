"""Whether a borrowed sentence is credited: quotations, citations and bibliographies."""
