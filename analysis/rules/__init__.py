"""Rewrite rules, as phonologists write them."""
