"""Aligning words under a table of segment costs."""
