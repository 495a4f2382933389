"""Storing what a person corrected in a file that isolect wrote: cognate sets, and the times of words."""
