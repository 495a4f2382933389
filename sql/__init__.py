"""The study's views and macros, one to a `.sql` file."""
