"""From a measure and a word list to running sums per speaker and hearer."""
