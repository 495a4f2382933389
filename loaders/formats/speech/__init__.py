"""Formats of recordings' annotations, and of what was measured in them."""
