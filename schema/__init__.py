"""The study file: its tables, reference data and format, and how to open it."""
