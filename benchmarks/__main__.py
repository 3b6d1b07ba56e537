"""Run every benchmark, or those named: engine, others, commands, pictures, homework, scaling."""

import sys

from . import engine, waiting

SUITES = {
    "engine": engine.fitting,
    "others": engine.other_operations,
    "commands": waiting.commands,
    "pictures": waiting.pictures,
    "homework": waiting.homework,
    "scaling": waiting.scaling,
}

for name in sys.argv[1:] or SUITES:
    print(f"\n## {name}\n", flush=True)
    SUITES[name]()
