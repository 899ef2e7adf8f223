"""The language server. This process only keeps documents; `workers` do all that takes time."""
