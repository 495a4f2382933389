"""Formats of word lists and of their cognate judgements."""
