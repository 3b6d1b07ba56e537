"""Everything else that users wait for."""

import io
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

import stepkmeans as km

from .engine import blobs
from .timing import best, duration, kernel, table

COMMAND = [str(Path(sys.executable).with_name("stepkmeans"))]
PANDAS_AND_SKLEARN = """
import sys, pandas, sklearn.cluster
frame = pandas.read_csv(sys.argv[1])
model = sklearn.cluster.KMeans(8, init=frame.to_numpy()[:8], tol=0, max_iter=50)
frame["cluster"] = model.fit_predict(frame)
"""


def python(code, *arguments):
    return [sys.executable, "-c", code, *map(str, arguments)]


def versus(name, ours, theirs, peer, rounds=3):
    """Two whole processes, in turn."""
    times = [[], []]
    for _ in range(rounds + 1):
        for command, found in zip((ours, theirs), times):
            began = time.perf_counter()
            subprocess.run(
                command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            found.append(time.perf_counter() - began)
    own, other = map(min, times)
    return [name, duration(own), peer, duration(other), f"{own / other:.2f}"]


def commands():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        deck = [*COMMAND, "-o", folder / "a.pptx"]
        rows = [
            versus(
                "`stepkmeans`",
                COMMAND,
                python("import numpy, tabulate"),
                "importing numpy and tabulate",
                30,
            ),
            versus(
                "the ten-point deck",
                deck,
                python("import matplotlib.pyplot, pptx"),
                "importing pyplot and pptx",
            ),
        ]
        for digits, form in (("4 decimals", "%.4f"), ("17 digits", "%.17g")):
            path, out = folder / "big.csv", folder / "out.csv"
            np.savetxt(path, blobs(1_000_000, 2, 8)[0], form, ",", header="x,y", comments="")
            loading = "import sys, stepkmeans as km; points = km.load(sys.argv[1])"
            reading = python("import sys, pandas; pandas.read_csv(sys.argv[1])", path)
            labelling = python(f"{loading}; km.run(points, 8, max_iter=50).labels", path)
            writing = python(
                PANDAS_AND_SKLEARN + "frame.to_csv(sys.argv[2], index=False)", path, out
            )
            command = [*COMMAND, "run", path, "-k", "8", "--max-iter", "50", "-o", out]
            rows += [
                versus(
                    f"a million rows of {digits}: read", python(loading, path), reading, "pandas"
                ),
                versus(
                    "… to labels",
                    labelling,
                    python(PANDAS_AND_SKLEARN, path),
                    "pandas and scikit-learn",
                ),
                versus("… to a labelled CSV file", command, writing, "pandas and scikit-learn"),
            ]
        lines = path.read_text().splitlines()
        path.write_text(
            "name,x,y\n" + "".join(f"p{n},{line}\n" for n, line in enumerate(lines[1:]))
        )
        rows.append(
            versus(
                "the same with a column of names: read", python(loading, path), reading, "pandas"
            )
        )
    table(["whole process", "ours", "against", "theirs", "ours / theirs"], rows)

    million = km.run(blobs(1_000_000, 2, 8)[0], 8, max_iter=5)
    with kernel("never"):
        timed = {
            "an exact run of iris, from its first three points": lambda: (
                km.run("iris", 3, init="first").inertia
            ),
            "printing a step of a million points": lambda: [str(million[n]) for n in (0, 3)],
            "displaying one in a notebook": lambda: [million[n]._repr_html_() for n in (0, 3)],
        }
        times = [best(work)[0] / each for work, each in zip(timed.values(), (1, 2, 2))]
    print()
    table(["in Python, without numba", "time"], [[n, duration(t)] for n, t in zip(timed, times)])


def pictures():
    from matplotlib.animation import FuncAnimation, PillowWriter
    from matplotlib.figure import Figure
    from PIL import Image

    def usual(run, size, path, frames):
        figure = Figure(figsize=np.divide(size, 108), dpi=108)
        axes, points = figure.add_subplot(), run.points.values[:2000]

        def draw(frame):
            step = run[frame % len(run)]
            axes.clear()
            axes.scatter(*points.T, c=step.labels[:2000])
            axes.scatter(*step.centroids.T, marker="X", s=200)
            axes.set(title=f"Iteration {step.number}", xlabel="x", ylabel="y")

        FuncAnimation(figure, draw, frames).save(path, writer=PillowWriter())

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name in ("ten-points", "blobs"):
            run, path = km.run(name), Path(folder) / "a.gif"
            own, _ = best(lambda run=run, path=path: run.save(path))
            gif = Image.open(io.BytesIO(path.read_bytes()))
            peer, _ = best(lambda a=(run, gif.size, path, gif.n_frames): usual(*a), least=1)
            each = [duration(seconds / gif.n_frames) for seconds in (own, peer)]
            rows.append([name, str(gif.n_frames), *each, f"{peer / own:.1f}×"])
    table(["GIF", "frames", "a frame", "`FuncAnimation`", "ratio"], rows)


def homework():
    finding, sheets = best(lambda: km.exercises(120, points=10, k=3, iterations=4, seed=1), least=2)
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        sheets.save(folder)
        writing = time.perf_counter() - began
        marking, _ = best(lambda: km.check(folder, Path(folder) / "workbooks"), least=1)
    rows = [
        ["finding the problems", finding],
        ["PDFs, keys and workbooks", writing],
        ["marking blank workbooks", marking],
    ]
    table(
        ["120 sheets: 10 points, k = 3, 4 iterations", "time"], [[n, duration(t)] for n, t in rows]
    )


def scaling():
    rows = []
    for n in (500_000, 5_000_000, 50_000_000):
        points = np.random.RandomState(0).rand(n, 2)
        with kernel("always"):
            km.run(points[:9000], 20, max_iter=2)
            tracemalloc.start()
            began = time.perf_counter()
            assert km.run(points, 20, max_iter=50).inertia
            seconds, peak = time.perf_counter() - began, tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        rows.append([f"{n:,}", duration(seconds), f"{peak / points.nbytes:.2f}×"])
    table(
        ["uniform 2-D points, k = 20, 50 iterations", "time", "peak memory beyond the input"], rows
    )
