"""Cutting the recording of an elicitation session into its words, by the prompter's log."""
