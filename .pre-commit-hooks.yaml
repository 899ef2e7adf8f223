- id: ownwords
  name: ownwords
  description: Finds sentences copied or reworded from your sources without credit.
  entry: ownwords check
  language: python
  files: (?i)\.(md|markdown|qmd|rmd|tex|typ|rst|org)$
  # A source that is staged is not a draft.
  exclude: (?i)(^|/)(sources|references)/
  # One run loads the library once, and gives one summary.
  require_serial: true
