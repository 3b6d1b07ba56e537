"""Timing and printing."""

import os
import time
from contextlib import contextmanager

from tabulate import tabulate


def best(work, seconds=1.0, least=3):
    """The least time of several warm calls, and the result."""
    time.sleep(0.2)  # lets the threads of the previous library stop spinning
    result, times = work(), []
    while len(times) < least or sum(times) < seconds:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times), result


@contextmanager
def kernel(choice):
    os.environ["STEPKMEANS_KERNEL"] = choice
    yield
    del os.environ["STEPKMEANS_KERNEL"]


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def table(header, rows):
    print(tabulate(rows, header, tablefmt="github", disable_numparse=True), flush=True)
