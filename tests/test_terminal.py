"""Numbers, text lessons and the command line."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from support import process
from wcwidth import wcswidth

import stepkmeans as km
from stepkmeans.document.numbers import Numbers


@pytest.mark.parametrize(
    ("value", "rounding", "text"),
    [
        (2.125, "half-up", "2.13"),
        (2.125, "half-even", "2.12"),
        (-2.125, "half-up", "-2.13"),
        (2.675, "half-up", "2.68"),
        (-2.129, "truncate", "-2.12"),
        (0.7 + 0.1, "truncate", "0.80"),
        (-0.001, "half-up", "0.00"),
        (Fraction(430, 9), "half-up", "47.78"),
    ],
)
def test_rounding(value, rounding, text):
    assert Numbers(2, rounding).show(value, pad=True).text == text


def test_roots_are_rounded_from_the_exact_square():
    square = Fraction("2.125") ** 2
    assert Numbers().root(square).text == "2.13"
    assert Numbers().root(square - Fraction(1, 10**40)).text == "2.12"
    assert Numbers(rounding="half-even").root(square).text == "2.12"


def test_automatic_digits():
    assert "0.369" in str(km.run("watermelon")[0])
    assert "0.000015" in str(km.run([0.00001, 0.00002, 0.00009], init=[0.00001, 0.00009]))
    close = str(km.run([[0, 0], [100, 0]], init=[[100, 0], [100, 0.5]])[0])
    assert "100.000*" in close and "100.001" in close and "tie" not in close.lower()


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("ten-points --fractions", ["(430/9, 151/3)", "√181"]),
        ("ten-points --worked", ["d(10, c2) = √((80 − 10)² + (91 − 15)²) = √10676 ≈ 103.32"]),
        ("ten-points --predict 40,40", ["√1067.24 ≈ 32.67", "joins cluster C1"]),
        ("ten-points --lang ru", ["(47,78; 50,33)", "3 точки сменили", "1 точка сменила"]),
        ("ten-points --iterations 1,last", ["Not shown: iteration 2–3", "Iteration 4: update"]),
        ("dunham", ["C1 = {2, 3}", "|3 − 2| = 1", "|3 − 4| = 1", "Tie: 1 point"]),
        ("medicines --layout centroids", ["Membership", "C2 0 1 1 1"]),
        ("han-kamber-manhattan", ["|2 − 2| + |5 − 10| = 5", "Total Manhattan distance: 23"]),
        ("ten-points --update median", ["x = median(5, 10, 15, 24) = (10 + 15) / 2 = 12.5"]),
        ("medoids", ["Sum of distances", "the medoid stays"]),
        ("fires", ["(200 − 100) / 800 = 0.125", "In the original units", "c2 800 900"]),
        ("islr", ["x = (1 + 1 + 6) / 3 ≈ 2.67"]),
        ("seven-subjects --online", ["Its centroid", "(1.25, 1.5)"]),
        ("empty-cluster", ["Cluster C2 is empty, so it keeps its centroid"]),
        ("iris --init greedy-k-means++ --seed 1 --n-init 3", ["Candidate", "Restarts", "best"]),
        ("--points 1;3;8 --weights 3,1,1 -k 2", ["(1 × 3 + 1 × 8) / 2 = 5.5"]),
        ("--points -1,2;3,4;5,6 --init -1,2;5,6 --predict -1,0", ["(3 − (-1))²"]),
    ],
)
def test_each_variant_is_taught(cli, arguments, expected):
    done = cli("run", *arguments.split())
    assert done.status == 0
    for text in expected:
        assert text in " ".join(done.out.split())


def test_short_forms(cli):
    assert "√" not in cli("run", "ten-points", "--tables-only").out
    summary = cli("run", "ten-points", "--summary").out
    assert re.findall(r"^ +(\d) .*\)$", summary, re.M) == ["1", "2", "3", "4"]


def test_large_data_shows_a_marked_selection():
    run = km.run("blobs")
    rows = re.findall(r"^ +(\d+) +\(", str(run[2]), re.M)
    assert [int(row) - 1 for row in rows[:3]] == run[2].moved.tolist()
    assert "10 of 5000" in str(run[2]) and len(str(run).splitlines()) < 300
    assert len(str(run[2].view(all_rows=True)).splitlines()) > 5000
    wide = str(km.run(np.random.RandomState(0).rand(200, 40), 25)[0])
    assert "8 of 40" in wide and max(map(len, wide.splitlines())) <= 120


def test_hangul_lines_up():
    text = str(km.run({"가나다": (1, 2), "b": (3, 4), "라": (9, 9)}, 2, lang="ko")[0])
    rows = [line for line in text.splitlines() if re.search(r"C\d$", line)]
    assert len(rows) == 3 and len({wcswidth(line) for line in rows}) == 1


def test_json_csv_and_markdown(cli):
    data = json.loads(cli("run", "medicines", "--format", "json").out)
    assert (data["names"], data["labels"], data["stop"]) == (
        list("ABCD"),
        [0, 0, 1, 1],
        "converged",
    )
    assert data["steps"][0]["distances"][3] == [5, pytest.approx(18**0.5)]
    assert set(data["steps"][0]) == {
        "number", "centroids", "distances", "labels", "new_centroids", "inertia", "new_inertia",
        "moved", "ties", "empty", "stop",
    }  # fmt: skip
    rows = list(csv.reader(io.StringIO(cli("run", "medicines", "--format", "csv").out)))
    assert rows[0] == ["name", "weight index", "pH", "cluster"] and rows[3] == ["C", "4", "3", "C2"]
    assert "**5.83**" in cli("run", "ten-points", "--format", "markdown").out
    choice = json.loads(cli("choose-k", "ten-points", "-k", "1-3", "--format", "json").out)
    assert choice["inertias"][1] == 2964.4 and choice["silhouettes"][0] is None


@pytest.mark.parametrize(
    "arguments",
    [
        "run nowhere.csv -k 2", "run ten-points -k 0", "run ten-points -k two", "run",
        "run ten-points --metric cosine", "run ten-points -o a.docx", "run ten-points --init 1,2,3",
        "run ten-points --predict 1", "run ten-points --iterations 9", "run ten-points --bogus",
        "run ten-points --format yaml", "run ten-points -o a.png --slides", "run blobs --fractions",
        "run ten-points -o a.pptx --template none.pptx", "run iris -o a.png --axes 1,9",
        "run . -k 1",
        "run ten-points --partition 0,1", "choose-k ten-points -k 2-99", "exercises --count 2",
        "frob",
    ],
)  # fmt: skip
def test_bad_input_is_one_message(cli, tmp_path, arguments):
    done = cli(*arguments.split())
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert not list(tmp_path.iterdir())


def test_saving_never_loses_a_file(cli, tmp_path, monkeypatch):
    (tmp_path / "data.csv").write_text("x\n1\n2\n")
    assert "is the input" in cli("run", "data.csv", "-k", 1, "-o", "./data.csv").err
    assert (tmp_path / "data.csv").read_text() == "x\n1\n2\n"

    def interrupted(path, content):
        path.write_text("half")
        raise KeyboardInterrupt

    (tmp_path / "old.md").write_text("old")
    monkeypatch.setattr("pathlib.Path.write_bytes", interrupted)
    done = cli("run", "ten-points", "--tables-only", "-o", "old.md")
    assert (done.status, done.err, (tmp_path / "old.md").read_text()) == (130, "", "old")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.csv", "old.md"]


def test_pause_waits_between_half_steps(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", keys := io.StringIO("\n" * 20))
    assert cli("run", "ten-points", "--pause").out == cli().out
    assert keys.tell() == 10  # the start, eight half-steps and the result


def test_a_windows_code_page_and_a_closed_pipe():
    done = process(env={"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0 and b"sqrt181 ~ 13.45" in done.stdout
    command = [
        sys.executable,
        "-m",
        "stepkmeans",
        "run",
        "blobs",
        "--all-rows",
        "--iterations",
        "1",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_only_on_a_terminal(no_colour, coloured):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    env = os.environ | {"NO_COLOR": no_colour, "TERM": "xterm"}
    subprocess.run(
        [sys.executable, "-m", "stepkmeans", "--summary"], stdout=theirs, env=env, check=True
    )
    assert (b"\x1b[" in os.read(ours, 10_000)) == coloured
    assert b"\x1b" not in process().stdout


def test_progress_is_shown_only_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr("stepkmeans.progress.PATIENCE", 0)
    km.run("ten-points")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    km.run("ten-points")
    assert "\riteration 1" in capsys.readouterr().err
