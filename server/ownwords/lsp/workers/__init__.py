"""The processes that check, index and suggest, and the jobs that they run."""
