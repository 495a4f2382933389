"""A study is its files and the user's edits. Both are kept apart here, and the working tables are built from them."""
