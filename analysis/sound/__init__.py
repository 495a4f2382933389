"""Recordings, and what is measured and learned from them."""
