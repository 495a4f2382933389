"""What the store does for studies of format 1, which kept no source rows."""
