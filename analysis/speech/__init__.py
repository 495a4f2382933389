"""Recordings: one acoustic model, and what is measured with it."""
