"""What a measure is: a method and its settings."""
