"""A module for each statistic, whose `compute` reads a measure's results and stores its own."""
