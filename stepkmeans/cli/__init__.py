"""The `stepkmeans` command."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn


def script() -> NoReturn:
    """The command as a process. It is over too soon for collecting cycles of garbage to pay."""
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0; 1 where `check` finds mistakes; 2 for bad input."""
    try:
        from ..points import printable
        from . import commands, terminal
        from .arguments import parse

        terminal.survive_any_encoding()
        try:
            command, options = parse(sys.argv[1:] if argv is None else argv)
            status: int = getattr(commands, command.replace("-", "_"))(options)
            sys.stdout.flush()
        except (ValueError, ImportError, MemoryError) as error:
            print(f"stepkmeans: {printable(error) or 'out of memory'}", file=sys.stderr)
            return 2
    except BrokenPipeError:
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # or Python complains at exit
        return 0
    except OSError as error:
        print(f"stepkmeans: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
