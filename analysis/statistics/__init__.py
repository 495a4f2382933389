"""Statistics over a measure: reliability, structure, validation and rankings."""
