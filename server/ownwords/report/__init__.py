"""Self-contained HTML pages, and the wording that they share with the terminal's report."""
