"""From a file to its Contents. registry.py lists the formats. Nothing here sees a study."""
