"""The panels that belong to no single measure."""
