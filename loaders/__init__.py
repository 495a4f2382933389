"""One module per input format. All yield a `Contents`, and `writer` stores it."""
