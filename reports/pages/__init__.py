"""The HTML pages, each one file that needs no network: the report, the prompter and the listening page."""
