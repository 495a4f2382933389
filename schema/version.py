"""The versions that a study records."""

VERSION = "0.1.0"

# Raised, with a migration, whenever a table of a released format changes.
FORMAT_VERSION = 2
