"""From a file to its Contents. Nothing here sees a study."""
