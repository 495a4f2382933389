"""Recordings, and what is measured and learned from them.

Imports run one way: `audio` ← `model` ← `vowels`, `phones` and `diphthongs`. The last three do not import each other.
"""
