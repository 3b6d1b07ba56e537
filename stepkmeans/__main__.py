"""`python -m stepkmeans`."""

from .cli import main

raise SystemExit(main())
