"""One module per input format. All yield a `WordList`, and `writer` stores it."""
