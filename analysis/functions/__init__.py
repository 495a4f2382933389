"""The user's SQL: isolect's functions, and what a query reaches."""
