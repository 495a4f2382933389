from isolect.cli import script

script()
