"""The acoustic model, and forced alignment with it."""
