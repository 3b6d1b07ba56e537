"""Making sheets, and marking answers."""

import csv
import json
import math
import random
import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import chain
from xml.etree import ElementTree

import openpyxl
import oracle
import pytest
from support import ROOT, cases, each_case

import stepkmeans as km


def shortener(digits, way):
    def shorten(value):
        exact = (
            Decimal(value)
            if isinstance(value, float)
            else Decimal(value.numerator) / value.denominator
        )
        return exact.quantize(Decimal(10) ** -digits, way)

    return shorten


HABITS = [shortener(digits, way) for digits in (1, 2) for way in (ROUND_HALF_UP, ROUND_DOWN)]
SHEETS = km.exercises(12, points=8, k=3, iterations=3, seed=4)


def solved(sheet, habit=None):
    shorten = habit and (lambda value: Fraction(habit(value)))
    return oracle.solve(sheet.points, sheet.init, sheet.options["metric"], shorten=shorten)


def answer(sheet, habit=HABITS[2], carry=True):
    """A correct answer, as a student with this habit writes it."""
    return [
        {
            "distances": [
                [str(habit(math.sqrt(round(c, 12)) + 1e-12)) for c in row] for row in step["costs"]
            ],
            "labels": step["labels"],
            "new_centroids": [[str(habit(v)) for v in c] for c in step["new_centroids"]],
        }
        for step in solved(sheet, habit if carry else None)
    ]


@pytest.mark.parametrize("feature", [None, "tie", "empty", "local-optimum"])
@pytest.mark.parametrize(
    ("metric", "dimensions"), [("euclidean", 2), ("manhattan", 3), ("sqeuclidean", 1)]
)
def test_sheets_are_fair(feature, metric, dimensions):
    sheets = km.exercises(5, 8, 3, 3, seed=1, feature=feature, metric=metric, dimensions=dimensions)
    assert len({str(sheet.points) for sheet in sheets}) == 5
    for sheet in sheets:
        steps = solved(sheet)
        assert len(steps) == 3 and len({tuple(point) for point in sheet.points}) == 8
        assert sum(len(step["ties"]) for step in steps) == (feature == "tie")
        assert len({c for s in steps for c in range(3) if c not in s["labels"]}) == (
            feature == "empty"
        )
        for habit in HABITS:
            assert [s["labels"] for s in solved(sheet, habit)] == [s["labels"] for s in steps]
        if feature == "local-optimum":
            better = oracle.solve(sheet.points, sheet._sheet.better_init, metric)
            assert better[-1]["inertia"] < steps[-1]["inertia"] and "local optimum" in str(
                sheet.key
            )


def test_a_new_student_changes_nobody_elses_sheet():
    before = {e.name: e.points for e in km.exercises(roster=["Ann", "Cy"], seed=1)}
    after = {e.name: e.points for e in km.exercises(roster=["Bob", "Ann", "Cy"], seed=1)}
    assert before.items() < after.items()
    assert km.exercises(roster=["Ann"], seed=2)[0].points != before["Ann"]


def test_an_impossible_request_says_what_to_relax():
    with pytest.raises(ValueError, match=r"--iterations.*--points"):
        km.exercises(1, points=3, k=2, iterations=9, seed=0)


def test_the_folder(cli, tmp_path):
    (tmp_path / "class.csv").write_text(
        "No;Name;Group\n1;Ann Lee;a\n2;ann lee;a\n3;../CON;b\n4;=1+1;b\n"
    )
    arguments = ["exercises", "--roster", "class.csv", "--seed", 1, "-o", "hw", "--format", "txt"]
    assert cli(*arguments).status == 0
    for folder in ("worksheets", "keys", "workbooks"):
        stems = {path.stem for path in (tmp_path / "hw" / folder).iterdir()}
        assert stems == {"Ann-Lee", "ann-lee-2", "CON_", "1-1"}
    assert (tmp_path / "hw/all-worksheets.txt").read_text("utf-8").count("Homework: ") == 4
    assert "already has files" in cli(*arguments).err and cli(*arguments, "--overwrite").status == 0

    entry = json.loads((tmp_path / "hw/exercises.json").read_bytes())[0]
    steps = oracle.solve(entry["points"], entry["init"])
    assert (entry["version"], entry["name"], entry["k"], len(steps)) == (1, "Ann Lee", 2, 3)
    text = ElementTree.parse(tmp_path / "hw/moodle.xml").findtext("question/questiontext/text")
    gaps = [
        (float(a), float(b)) for a, b in re.findall(r"\{1:NUMERICAL:=([\d.]+):([\d.]+)\}", text)
    ]
    rounded = oracle.solve(entry["points"], entry["init"], shorten=lambda v: Fraction(HABITS[3](v)))
    numbers = [
        float(HABITS[3](value))
        for step in rounded
        for value in [
            *(math.sqrt(c) for row in step["costs"] for c in row),
            *chain(*step["new_centroids"]),
        ]
    ]
    assert len(gaps) == len(numbers) and text.count("MULTICHOICE") == 3 * 8
    assert all(abs(number - key) <= slack < 0.03 for number, (key, slack) in zip(numbers, gaps))


def fill(path, steps, target):
    """Type an answer into the boxes of a workbook."""
    book = openpyxl.load_workbook(path)
    boxes = [cell for row in book.active.iter_rows() for cell in row if cell.number_format == "@"]
    assert not any(cell.value for cell in boxes) and len(book.sheetnames) == 1
    typed = []
    for step in steps:
        for row, label in zip(step["distances"], step["labels"]):
            typed += [*row, f"C{label + 1}"]
        typed += chain(*step["new_centroids"])
    for box, value in zip(boxes, typed):
        box.value = value
    target.parent.mkdir(exist_ok=True)
    book.save(target)


@pytest.mark.parametrize("lang", ["en", "ru", "ko"])
def test_sheets_are_filled_in_and_marked(cli, tmp_path, lang):
    sheets = km.exercises(roster=["Ann", "Bob", "Cy", "Dee", "Eve"], k=3, seed=3, lang=lang)
    books, handed = sheets.save(tmp_path / "hw", "txt") / "workbooks", tmp_path / "in"
    slip = answer(sheets[1])
    slip[1]["distances"][0][0] = "99,99"
    fill(books / "Ann.xlsx", answer(sheets[0]), handed / "homework (1).xlsx")
    fill(books / "Bob.xlsx", slip, handed / "Bob.xlsx")
    fill(books / "Cy.xlsx", answer(sheets[2])[:1], handed / "Cy.xlsx")
    fill(books / "Dee.xlsx", [], handed / "Dee.xlsx")
    (handed / "Eve.xlsx").write_bytes(b"PK\x03\x04 broken")

    done = cli("check", "hw/exercises.json", "in", "-o", "marks", "--format", "txt")
    assert done.status == 1 and "Eve.xlsx" in done.err
    rows = list(
        csv.DictReader((tmp_path / "marks/gradebook.csv").read_text("utf-8-sig").splitlines())
    )
    cells = 8 * 3 + 8 + 6
    assert {row["name"]: row["right"] for row in rows} == {
        "Ann": str(3 * cells + 1), "Bob": str(3 * cells), "Cy": str(cells), "Dee": "0",
        "Eve": "",
    }  # fmt: skip
    assert {row["marked"] for row in rows} == {str(3 * cells + 1), ""}
    assert "99,99" in (tmp_path / "marks/Bob.txt").read_text("utf-8")


def test_stored_files_of_format_1_still_open():
    folder = ROOT / "tests/stored/1"
    marked = km.check(folder / "exercises.json", folder / "filled.xlsx")
    assert (marked.name, marked.score) == ("Аня", 1)


def test_the_published_ten_points_have_two_errors(cli, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(cases("ten-points")[0]["published"]))
    done = cli("check", "ten-points", "a.json", "-k", 2, "--format", "json")
    result = json.loads(done.out)
    assert (done.status, result["correct"], result["score"]) == (1, False, 134 / 136)
    assert [
        (e["iteration"], e["kind"], e["given"], e["expected"], e["cause"]) for e in result["errors"]
    ] == [(n, "distance", 115.52, 115.62, "arithmetic slip") for n in (1, 2)]
    assert "√((80 − 5)² + (91 − 3)²) = √13369 ≈ 115.62" in cli("check", "ten-points", "a.json").out


@each_case("textbooks")
def test_published_answers(case):
    own = km.run(case["points"], **case["options"])
    assert km.check(case["points"], json.loads(own._data(".json")), **case["options"]).correct
    if "published" in case:
        errors = km.check(case["points"], case["published"], **case["options"]).errors
        found = [
            f"steps[{e['iteration'] - 1}].{e['kind']}s[{e['row']}][{e['cluster']}]" for e in errors
        ]
        assert found == case["published_errors"]


@pytest.mark.parametrize("carry", [True, False])
@pytest.mark.parametrize("habit", HABITS)
def test_no_false_alarm(habit, carry):
    for sheet in SHEETS:
        steps = answer(sheet, habit, carry)
        assert km.check(sheet, {"steps": steps}).score == 1
        for kept in ("distances", "labels", "new_centroids"):
            part = [{kept: step[kept]} for step in steps]
            assert km.check(
                sheet.points, {"steps": part, "stop": "converged"}, init=sheet.init
            ).correct
        for step in steps:  # the same work with the clusters renumbered
            step["distances"] = [row[1:] + row[:1] for row in step["distances"]]
            step["labels"] = [(label - 1) % 3 for label in step["labels"]]
            step["new_centroids"] = step["new_centroids"][1:] + step["new_centroids"][:1]
        assert km.check(sheet, steps).correct


def mistaken_distances(cause, point, centroid, previous):
    return {
        "no square root": float(oracle.cost(point, centroid)),
        "Manhattan distance": float(oracle.cost(point, centroid, "manhattan")),
        "the previous centroids": math.dist(point, previous),
        "swapped coordinates": math.dist(point, centroid[::-1]),
    }[cause]


@pytest.mark.parametrize(
    "cause",
    ["no square root", "Manhattan distance", "the previous centroids", "swapped coordinates"],
)
def test_distance_mistakes_are_named(cause):
    for sheet in SHEETS:
        first, second, _ = solved(sheet)
        table = [
            [
                round(mistaken_distances(cause, p, c, old), 2)
                for c, old in zip(second["centroids"], first["centroids"])
            ]
            for p in sheet.points
        ]
        errors = km.check(sheet.points, [{}, {"distances": table}], init=sheet.init).errors
        assert errors and {(e["iteration"], e["cause"]) for e in errors} == {(2, cause)}


@pytest.mark.parametrize(
    "cause",
    ["the wrong divisor", "the old centroid averaged in", "swapped coordinates", "arithmetic slip"],
)
def test_centroid_mistakes_are_named_and_cost_once(cause):
    named = 0
    for sheet in SHEETS:
        first = solved(sheet)[0]
        cluster = max(range(3), key=first["labels"].count)
        size, (x, y), old = (
            first["labels"].count(cluster),
            first["new_centroids"][cluster],
            sheet.init[cluster],
        )
        own = list(first["new_centroids"])
        own[cluster] = {
            "the wrong divisor": [v * size / (size - 1) for v in (x, y)],
            "the old centroid averaged in": [
                (v * size + c) / (size + 1) for v, c in zip((x, y), old)
            ],
            "swapped coordinates": [y, x],
            "arithmetic slip": [x + Fraction(137, 100), y],
        }[cause]
        steps = [{"new_centroids": own}, *oracle.solve(sheet.points, own)]
        for step in steps[1:]:
            step["distances"] = [[math.sqrt(c) for c in row] for row in step["costs"]]
        errors = km.check(
            sheet.points, {"steps": steps, "stop": "converged"}, init=sheet.init
        ).errors
        assert {(e["iteration"], e["cluster"]) for e in errors} <= {(1, cluster)}
        assert {e["cause"] for e in errors} <= {cause, "arithmetic slip"}
        named += any(e["cause"] == cause for e in errors)
    assert named >= len(SHEETS) - 2  # in a few, two causes give the same numbers, or the right ones


def test_the_farther_cluster_and_stopping():
    chance = random.Random(0)
    for sheet in SHEETS:
        steps = answer(sheet)
        assert [e["cause"] for e in km.check(sheet, steps[:2]).errors] == ["stopped early"]
        assert [e["cause"] for e in km.check(sheet, steps + steps[-1:]).errors] == ["stopped late"]
        assert km.check(sheet.points, steps[:2], init=sheet.init).correct
        row = chance.randrange(8)
        steps[0]["labels"][row] = (steps[0]["labels"][row] + 1) % 3
        assert [(e["cause"], e["row"]) for e in km.check(sheet, steps).errors] == [
            ("the farther cluster", row)
        ]


@pytest.mark.parametrize(
    ("true", "written", "options", "right"),
    [
        (36.06, "36", {}, True), (4.75, "4", {}, False), (0.4, "0", {}, False),
        (4.75, "4,8", {}, True), (4.75, "4.7", {}, True), (4.75, "4.70", {}, False),
        (4.75, "19/4", {}, True), (4.75, "4.6", {}, False), (4.75, "five", {}, False),
        (4.75, "4.8", {"digits": 2}, False), (4.5, 4.5, {"digits": 2}, True), (3, "√9", {}, True),
        (1e20, 1.0000000000000002e20, {}, True), (123456789, "123456790", {}, False),
    ],
)  # fmt: skip
def test_what_counts_as_right(true, written, options, right):
    assert km.check([true], [{"distances": [[written]]}], init=[0], **options).correct == right


def test_a_tie_may_go_either_way_unless_the_rule_is_stated():
    work = [{"new_centroids": [[1], [5]]}]  # 3 was put with 5
    assert km.check([1, 3, 7], work, init=[1, 5]).correct
    assert not km.check([1, 3, 7], work, init=[1, 5], tie="first").correct


@pytest.mark.parametrize(
    "text",
    [
        "Iteration 1\npoint,c1,c2,cluster\nC,3.61,2.83,2\nD,5,4.42,2\ncentroid,x,y\nc2,3.67,2.67\n",
        "point;d1;d2;group\nA;0;1;1\nB;1;0;2\nC;3,6;2,8;2\nD;5;4,42;2\n\nc1;1;1\nc2;11/3;8/3\n\npoint;d1;d2\nA;0;3,14\n",
        "iteration,point,dist_c1,dist_c2,cluster\n1,D,5,4.42,C2\n2,A,0,3.14,C1\n2,B,1,2.36,C1\n",
        "## Iteration 1\n\nc1 = (1, 1)\nc2 = (2, 1)\n\n| Point | to c1 (1, 1) | to c2 | Cluster "
        "|\n|--|--|--|--|\n"
        "| (5, 4) | 5 | **4.42** | C2 |\n\nSo the means are:\n\nc2 = (3.67, 2.67)\n",
        "x,y,c1,c2\n1,1,0,1\n2,1,1,0\n4,3,3.61,2.83\n5,4,5,4.42\n",
        "Iteration 1\n# typed on Monday\npoint,c1,c2,cluster\nD,5,4.42,2\n",
        "## Iteration 1\npoint,cluster\nA,1\n### My working\npoint,c1,c2\nD,5,4.42\n"
        "## Rough work\npoint,c1,c2\nB,9,9\n",
        "cluster,c2,c1,point\nC2,2.83,3.61,C\nC2,4.42,5,D\n",
        "## Iteration 1\n### Step 1\npoint,c1,c2\nD,5,4.42\n### Step 2\nc2,3.67,2.67\n",
        "Iteration 1\nStep 1: distances\npoint,c1,c2\nD,5,4.42\nStep 2: update\nc2,3.67,2.67\n",
        "Step 1\npoint,c1,c2\nD,5,4.42\nStep 2\npoint,c1,c2\nA,0,3.14\n",
    ],
    ids=range(11),
)
def test_typed_tables(tmp_path, text):
    (tmp_path / "answer.txt").write_text(text)
    marked = km.check("medicines", tmp_path / "answer.txt")
    assert [(e["iteration"], e["row"], e["cluster"], e["expected"]) for e in marked.errors] == [
        (1, 3, 1, 4.24)
    ]
    assert marked.score > 0.6


@pytest.mark.parametrize("name", ["ten-points", "han-kamber", "dunham", "iris"])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_our_own_markdown_is_a_correct_answer(cli, tmp_path, name, lang):
    (tmp_path / "a.md").write_text(cli("run", name, "--format", "md", "--lang", lang).out, "utf-8")
    marked = km.check(name, tmp_path / "a.md")
    assert marked.errors == [] and marked._marks.marked > 100


@pytest.mark.parametrize(
    "bad", [{}, {"steps": 3}, [{"labels": [0] * 11}], [{"distances": [[1, 2, 3]]}], [{"d": 1}], [3]]
)
def test_malformed_answers_are_refused(bad):
    with pytest.raises(ValueError, match="the answer"):
        km.check("ten-points", bad)
