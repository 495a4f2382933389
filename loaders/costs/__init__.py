"""Storing the user's own tables of segment costs."""
