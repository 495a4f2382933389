"""What the methods that compare pairs of words share."""
