"""Storing an elicitation session as a word list with recordings."""
