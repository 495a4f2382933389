"""The report's charts and tables: each asks the study for its data, words its caption, and has `figures` draw it.

A module in `of_measures` or `of_study` declares the panels of one subject in its `PANELS`. `registry` lists them.
"""
