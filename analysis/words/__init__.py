"""The words that measures compare: reading them from the study, and laying them out for the kernel."""
