"""One small module per command.

Each has `add_arguments(parser)` and `run(arguments)`, and its docstring is its help. Heavy imports wait until `run`, so
that the help appears at once.
"""
