"""Suggesting cognate sets, and comparing them with an expert's."""
