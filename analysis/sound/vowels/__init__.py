"""Finding and measuring the vowels of recorded words."""
