"""The passes over the points, compiled with numba. Optional: see fast.py.

Each function fuses NumPy code from distance.py, screen.py, assign.py and sums.py, and must give
the same bits. Points are gathered into tiles with one coordinate to a row, so that the innermost
loops run across points, many to an instruction.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
import numpy as np

from ..arithmetic import Array, frozen
from .screen import MARGIN, UNDERFLOW, Screen

if TYPE_CHECKING:
    from .assign import Tracker

F = TypeVar("F", bound=Callable[..., Any])

TILE = 256  # points
STRIDE = TILE + 16  # a power of two would send every row of a tile to the same cache set
CHUNK = 2048  # points; the workers take chunks in turn
WORTH_A_THREAD = 1_000_000  # points × clusters × coordinates


def compiled(reorder: bool = False) -> Callable[[F], F]:
    """Compile once and keep on disk. Only the screen may `reorder` its arithmetic."""
    flags = {"contract", "reassoc"} if reorder else False
    return cast(
        Callable[[F], F], numba.njit(cache=True, nogil=True, fastmath=flags, error_model="numpy")
    )


def cost_table(points: Array, centroids: Array, manhattan: bool, table: Array) -> None:
    """Fill the (k, n) table."""
    arguments = (_plain(points), _plain(centroids), manhattan, table)
    _share(points, len(centroids), lambda *turn: _cost_table(*arguments, *turn))


def own_costs(points: Array, centroids: Array, labels: Array, manhattan: bool, out: Array) -> None:
    """Fill `out` with each point's cost to its own centroid."""
    arguments = (_plain(points), _plain(centroids), _plain(labels), manhattan, out)
    _share(points, 2, lambda *turn: _own_costs(*arguments, *turn))


def assign(tracker: Tracker, screen: Screen) -> None:
    """Bring the tracker's labels, bounds and sums up to date with its centroids."""
    assert tracker.centroids is not None
    points, centroids, sums = _plain(tracker.points), _plain(tracker.centroids), tracker.sums
    terms, cutters = (_plain(sums.terms), sums.cutters) if sums else (points, np.empty(0))

    def work(worker: int, workers: int) -> tuple[Array, Array]:
        slices = np.zeros((len(cutters), len(centroids) + 1, terms.shape[1]))
        counts = np.zeros(len(centroids) + 1, dtype=np.int64)
        _assign(
            points, centroids, tracker.rules.tie == "last",
            (screen.origin, screen.zoom, np.ascontiguousarray(screen.factors), *screen[3:]),
            (tracker.labels, tracker.safe_until, tracker.drift),
            (terms, cutters, slices, counts), worker, workers,
        )  # fmt: skip
        return slices, counts

    for slices, counts in _share(points, len(centroids), work):
        if sums:
            sums.slices += slices
            sums.counts += counts


def _plain(array: Array) -> Array:
    """One layout and one flag for every input, so that each function compiles only once."""
    return frozen(np.ascontiguousarray(array).view())


def _share(points: Array, k: int, work: Callable[[int, int], Any]) -> list[Any]:
    most = min(points.size * k // WORTH_A_THREAD, len(points) // CHUNK)
    workers = max(1, min(numba.config.NUMBA_NUM_THREADS, most))
    others = [_pool(os.getpid()).submit(work, worker, workers) for worker in range(1, workers)]
    return [work(0, workers), *(other.result() for other in others)]


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool for each process: threads do not survive a fork."""
    return ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS)


@compiled()
def _cost(points: Array, row: int, centroids: Array, cluster: int, manhattan: bool) -> float:
    total = 0.0
    for j in range(points.shape[1]):
        difference = points[row, j] - centroids[cluster, j]
        total += abs(difference) if manhattan else difference * difference
    return total


@compiled()
def _own_costs(
    points: Array, centroids: Array, labels: Array, manhattan: bool, out: Array,
    worker: int, workers: int,
) -> None:  # fmt: skip
    for row in range(len(points) * worker // workers, len(points) * (worker + 1) // workers):
        out[row] = _cost(points, row, centroids, labels[row], manhattan)


@compiled()
def _cost_table(
    points: Array, centroids: Array, manhattan: bool, table: Array, worker: int, workers: int
) -> None:
    n, d = points.shape
    tile = np.empty((d, STRIDE))
    end = n * (worker + 1) // workers
    for start in range(n * worker // workers, end, TILE):
        size = min(TILE, end - start)
        block = points[start : start + size]
        for j in range(d):
            for i in range(size):
                tile[j, i] = block[i, j]
        for cluster in range(len(centroids)):
            out, c = table[cluster, start : start + size], centroids[cluster]
            out[:] = 0.0
            fours = 0 if manhattan else d // 4
            for four in range(fours):  # the same order of adding, with fewer stores
                j = 4 * four
                c0, c1, c2, c3 = c[j], c[j + 1], c[j + 2], c[j + 3]
                t0, t1, t2, t3 = tile[j], tile[j + 1], tile[j + 2], tile[j + 3]
                for i in range(size):
                    e0, e1, e2, e3 = t0[i] - c0, t1[i] - c1, t2[i] - c2, t3[i] - c3
                    out[i] = out[i] + e0 * e0 + e1 * e1 + e2 * e2 + e3 * e3
            for j in range(4 * fours, d):
                c0, t0 = c[j], tile[j]
                for i in range(size):
                    e0 = t0[i] - c0
                    out[i] += abs(e0) if manhattan else e0 * e0


@compiled()
def _assign(
    points: Array, centroids: Array, last_wins: bool, screen: Any, state: Any, sums: Any,
    worker: int, workers: int,
) -> None:  # fmt: skip
    labels, safe_until, drift = state
    origin, zoom, factors, norms, errors, slack = screen
    n, d = points.shape
    doubtful = np.empty(CHUNK + TILE, dtype=np.uint64)
    tile, scratch = np.zeros((d, STRIDE), np.float32), np.empty((8, STRIDE), np.float32)
    guesses, gaps = np.empty(TILE, np.uint32), np.empty(TILE, np.float32)
    count, unzoom = 0, 1 / zoom
    for start in range(worker * CHUNK, n, workers * CHUNK):
        bounds, owners = safe_until[start : start + CHUNK], labels[start : start + CHUNK]
        for i in range(len(bounds)):
            doubtful[np.uint64(count)] = start + i
            count += bounds[i] <= drift[np.uint64(owners[i])]
        while count >= TILE or (count and start + workers * CHUNK >= n):
            size = min(count, TILE)
            count -= size
            rows = doubtful[count : count + size]
            _gather(points, rows, origin, zoom, tile)
            _look(tile, size, factors, norms, errors, slack, scratch, guesses, gaps)
            moved = 0
            for i in range(size):
                row, label = rows[i], guesses[i]
                if not gaps[i] > 0:
                    label = np.uint32(_nearest(points, row, centroids, last_wins))
                safe_until[row] = gaps[i] * unzoom + drift[label]
                rows[np.uint64(moved)], guesses[np.uint64(moved)] = row, label
                moved += label != labels[row]
            _move(rows[:moved], guesses, labels, sums)


@compiled()
def _gather(points: Array, rows: Array, origin: Array, zoom: float, tile: Array) -> None:
    for j in range(points.shape[1]):
        shift, out = origin[j], tile[j]
        for i in range(len(rows)):
            out[i] = (points[rows[i], j] - shift) * zoom


@compiled(reorder=True)
def _look(
    tile: Array, size: int, factors: Array, norms: Array, errors: Array, slack: float,
    scratch: Array, guesses: Array, gaps: Array,
) -> None:  # fmt: skip
    k, d = factors.shape
    best, second, own = scratch[4], scratch[5], scratch[6]
    size = (size + 63) // 64 * 64  # whole vectors; the extra lanes are never read back
    for i in range(size):
        best[i], second[i], own[i] = 3e38, 3e38, 0
    for j in range(d):
        for i in range(size):
            own[i] += tile[j, i] * tile[j, i]
    for first in range(0, k, 4):
        _four_products(tile, size, factors, norms, first, scratch)
        for offset in range(min(4, k - first)):
            low, cluster = scratch[offset], np.uint32(first + offset)
            for i in range(size):
                value, least = low[i], best[i]
                second[i] = min(second[i], max(value, least))
                guesses[i] = cluster if value < least else guesses[i]
                best[i] = min(value, least)
    for i in range(size):
        gaps[i] = errors[guesses[i]]
    one, more, less = np.float32(1), np.float32(1 + slack), np.float32(1 - slack)
    margin, underflow, zero = np.float32(MARGIN), np.float32(UNDERFLOW), np.float32(0)
    for i in range(size):
        near = np.sqrt(abs(best[i] + more * own[i] + gaps[i]))
        far = np.sqrt(max(second[i] + less * own[i] - underflow, zero))
        gaps[i] = far * (one - margin) - near * (one + margin)


@compiled(reorder=True)
def _four_products(
    tile: Array, size: int, factors: Array, norms: Array, first: int, out: Array
) -> None:
    """The matrix product for four centroids, four coordinates at a time to stay in registers."""
    k, d = factors.shape
    p, q, r, s = first, min(first + 1, k - 1), min(first + 2, k - 1), min(first + 3, k - 1)
    fp, fq, fr, fs = factors[p], factors[q], factors[r], factors[s]
    op, oq, o_r, o_s = out[0], out[1], out[2], out[3]
    np_, nq, nr, ns = norms[p], norms[q], norms[r], norms[s]
    p0, q0, r0, s0, t0 = fp[0], fq[0], fr[0], fs[0], tile[0]
    for i in range(size):
        w = t0[i]
        op[i], oq[i], o_r[i], o_s[i] = np_ + p0 * w, nq + q0 * w, nr + r0 * w, ns + s0 * w
    for four in range((d - 1) // 4):
        j = 1 + 4 * four
        p0, p1, p2, p3 = fp[j], fp[j + 1], fp[j + 2], fp[j + 3]
        q0, q1, q2, q3 = fq[j], fq[j + 1], fq[j + 2], fq[j + 3]
        r0, r1, r2, r3 = fr[j], fr[j + 1], fr[j + 2], fr[j + 3]
        s0, s1, s2, s3 = fs[j], fs[j + 1], fs[j + 2], fs[j + 3]
        t0, t1, t2, t3 = tile[j], tile[j + 1], tile[j + 2], tile[j + 3]
        for i in range(size):
            w, x, y, z = t0[i], t1[i], t2[i], t3[i]
            op[i] = op[i] + p0 * w + p1 * x + p2 * y + p3 * z
            oq[i] = oq[i] + q0 * w + q1 * x + q2 * y + q3 * z
            o_r[i] = o_r[i] + r0 * w + r1 * x + r2 * y + r3 * z
            o_s[i] = o_s[i] + s0 * w + s1 * x + s2 * y + s3 * z
    for j in range(d - (d - 1) % 4, d):
        p0, q0, r0, s0, t0 = fp[j], fq[j], fr[j], fs[j], tile[j]
        for i in range(size):
            w = t0[i]
            op[i] += p0 * w
            oq[i] += q0 * w
            o_r[i] += r0 * w
            o_s[i] += s0 * w


@compiled()
def _nearest(points: Array, row: int, centroids: Array, last_wins: bool) -> int:
    label, least = 0, np.inf
    for cluster in range(len(centroids)):
        cost = _cost(points, row, centroids, cluster, False)
        if cost < least or (last_wins and cost == least):
            label, least = cluster, cost
    return label


@compiled()
def _move(rows: Array, new_labels: Array, labels: Array, sums: Any) -> None:
    terms, cutters, slices, counts = sums
    rest = np.empty(terms.shape[1])
    for i in range(len(rows)):
        row, new = rows[i], new_labels[i]
        old = np.uint64(labels[row])
        labels[row] = new
        counts[old] -= 1
        counts[new] += 1
        for j in range(len(rest)):
            rest[j] = terms[row, j]
        for level in range(len(cutters)):
            cutter = cutters[level]
            for j in range(len(rest)):
                piece = (rest[j] + cutter) - cutter
                rest[j] -= piece
                slices[level, old, j] -= piece
                slices[level, new, j] += piece
