"""The panels that are shown once for each measure and level."""
