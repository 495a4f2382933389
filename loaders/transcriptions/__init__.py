"""From forms as typed to segments: finding their notation, and applying it."""
