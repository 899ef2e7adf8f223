"""A project: settings, library and credit, put together to review drafts."""
