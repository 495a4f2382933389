"""One small module per command. Its docstring is its help."""
