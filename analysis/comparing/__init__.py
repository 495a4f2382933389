"""From the scores of pairs of forms to the sums behind each mean: pairing synonyms, and adding up concepts."""
