"""Cost models: each gives a table of substitution and indel costs for a list of segments."""
