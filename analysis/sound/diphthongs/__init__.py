"""Trying what a recogniser loses if a diphthong is replaced."""
