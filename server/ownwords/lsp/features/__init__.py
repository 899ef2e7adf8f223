"""What the writer sees: one module for each kind of request."""
