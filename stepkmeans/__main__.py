"""`python -m stepkmeans`."""

from .cli import script

script()
