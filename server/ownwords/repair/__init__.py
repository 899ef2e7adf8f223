"""The edits that settle a finding, as plain data."""
