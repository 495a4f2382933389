"""Segments: telling them apart in IPA text, and what kind of sound each is."""
