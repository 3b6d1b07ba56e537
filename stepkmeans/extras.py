"""One message for every optional library that is missing."""

from __future__ import annotations

import importlib.util


def require(module: str, extra: str, purpose: str) -> None:
    """Raise ImportError, with the command that mends it, unless `module` is installed."""
    if importlib.util.find_spec(module) is None:
        raise ImportError(
            f"{purpose} needs the '{extra}' extra. "
            f'In the stepkmeans source folder, run: python -m pip install ".[{extra}]"'
        )
