"""A number is known by its place: its column, what follows from it, and what it only repeats."""

import math

import pytest

import stepkmeans as km

LINE = [2, 4, 7, 11, 18, 21, 26]
SIX = dict(zip("ABCDEF", [(1, 4), (2, 1), (3, 3), (6, 9), (8, 5), (9, 7)]))
SWAP = {"method": "pam", "metric": "manhattan", "medoids": ["A", "D"], "swap": ["D", "F"]}


def mistakes(marked):
    assert marked.unread == []
    return [(error["kind"], error["given"], error["cause"]) for error in marked.errors]


def gaps(centre, points=LINE):
    return " ".join(f"{abs(x - centre):.2f}" for x in points)


def test_a_wrong_centre_is_found_by_its_distances_wherever_it_stands():
    work = [gaps(4), gaps(11), "", gaps(4.33), gaps(20.5), "", "I went on from 4.33 and 20.5"]
    marked = km.check(LINE, "\n".join(work), init=[4, 11])
    assert mistakes(marked) == [("centroid", 20.5, "arithmetic slip")]


def first_step(points):
    """From A and D, by the Manhattan distance."""
    rows = {"A": "0 10", "B": "4 12", "C": "3 9", "D": "10 0", "E": "8 6", "F": "11 5"}
    return "Iteration 1\n" + "".join(f"{name} {rows[name]}\n" for name in points)


def check_six(work):
    return km.check(SIX, work, init=[(1, 4), (6, 9)], metric="manhattan")


@pytest.mark.parametrize(
    ("points", "cause"), [("ABCDE", "a point left out"), ("ABCDEF", "arithmetic slip")]
)
def test_a_point_is_said_to_be_left_out_only_if_the_step_has_not_got_it(points, cause):
    marked = check_six(first_step(points) + "c1 = (2, 2.67), c2 = (7, 7)\n")
    assert mistakes(marked) == [("centroid", 7, cause)]


SECOND = "Iteration 2\nA 2.33 9.67\nB 1.67 11.67\nC 1.33 8.67\nD 10.33 3.67\nE 8.33 2.33\n"
CENTRES = "c1 = (2, 2.67), c2 = (7.67, 7)\n"


def test_work_that_never_mentions_a_point_is_not_complete():
    whole = first_step("ABCDEF") + CENTRES + SECOND + "F 11.33 1.33\nNothing moved.\n"
    assert check_six(whole).complete
    assert not check_six(first_step("ABCDE") + CENTRES + SECOND + "Nothing moved.\n").complete


@pytest.mark.parametrize(
    "end", ["Hence the clusters are {A, B, C} and {D, E, F}.", "Iteration 2: I ran out of time."]
)
def test_a_last_word_is_no_further_iteration(end):
    marked = check_six(first_step("ABCDEF") + CENTRES + end)
    assert marked.correct and not marked.complete


def test_a_value_left_over_from_the_step_before_is_not_passed():
    second = SECOND.replace("E 8.33", "E 8") + "F 11.33 1.33\nNothing moved.\n"
    assert not check_six(first_step("ABCDEF") + CENTRES + second).correct


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("(1+2+3)/3 = 2", "(1+2+6)/3 = 2"), ("23/3 = 7.67", "22/3 = 7.67"), ("7.67, 7)", "7.67, 9)")],
)
def test_working_and_copies_must_be_right_too(right, wrong):
    work = first_step("ABCDEF") + "x: (1+2+3)/3 = 2 and 23/3 = 7.67\n" + CENTRES
    work += "Iteration 2, from (2, 2.67) and (7.67, 7) again\n"
    assert check_six(work).correct
    assert not check_six(wrong.join(work.rsplit(right, 1))).correct


BEFORE = ["B 4 12 4", "C 3 9 3", "E 8 6 6", "F 11 5 5", "cost 4+3+6+5 = 18", ""]
AFTER = ["B 4 13 4", "C 3 10 3", "D 10 5 5", "E 8 3 3", "cost 4+3+5+3 = 15", "Medoids: A, F"]


def test_the_least_and_the_terms_of_a_sum_are_no_further_cells():
    assert mistakes(km.check(SIX, "\n".join(BEFORE + AFTER), **SWAP)) == []
    after = [*AFTER[:3], "E 8 4 4", "cost 4+3+5+4 = 16", AFTER[-1]]
    marked = km.check(SIX, "\n".join(BEFORE + after), **SWAP)
    assert mistakes(marked) == [("distance", 4, "arithmetic slip")]


def test_decimals_are_not_taken_for_a_whole_number():
    rows = "A 0 1\nB 1 0\nC {} 2.83\nD 5 4.24\n"
    assert km.check("medicines", rows.format("3.61")).correct
    assert not km.check("medicines", rows.format("4.00")).correct


@pytest.mark.parametrize(
    "row",
    ["{name} {0:.2f}* {1:.2f}", "{name}   ${0:.2f}   ${1:.2f}", "[1] {0:.2f} {1:.2f}"],
    ids=["stars", "prices", "prompts"],
)
def test_marks_beside_numbers_change_nothing(row):
    rows = zip("ABCD", [(0, 1), (1, 0), (3.61, 2.83), (5, 4.24)])
    marked = km.check("medicines", "\n".join(row.format(*two, name=name) for name, two in rows))
    assert marked.correct and "Right: 8 of 8 cells" in str(marked)


DENSE = dict(zip("ABCDEF", [(1, 2), (2, 3), (3, 2), (5, 2), (8, 7), (9, 8)]))
STRICT = ["A, B", "A, B, C", "B, C", "D", "E, F", "E, F"]  # nearer than 2, and not at 2


def test_a_wrong_rule_is_named_though_each_point_lists_itself():
    lists = "".join(f"N({name}) = {{{near}}}\n" for name, near in zip(DENSE, STRICT))
    marked = km.check(DENSE, lists, method="dbscan", eps=2, min_points=3)
    assert {cause for _, _, cause in mistakes(marked)} == {"exactly eps left out"}


def test_wrong_lists_without_braces_are_not_passed_over():
    lists = "".join(f"{name}: {near}\n" for name, near in zip(DENSE, STRICT))
    assert not km.check(DENSE, lists, method="dbscan", eps=2, min_points=3).correct


def test_counts_of_neighbours_are_no_lists_of_them():
    work = "Neighbours: A 3, B 3, C 4, D 2, E 2, F 2\nCore: A, B, C\n"
    assert km.check(DENSE, work, method="dbscan", eps=2, min_points=3).errors == []


def test_an_option_may_stand_between_the_data_and_the_answer(cli, tmp_path):
    (tmp_path / "a.txt").write_text("MI-TO 138")
    assert cli("check", "italy", "--method", "linkage", "a.txt").status == 0


def test_a_cost_may_follow_from_the_unrounded_distances_of_the_wrong_metric():
    points = dict(zip("ABCDEF", [(1, 1), (2, 3), (4, 4), (7, 7), (9, 6), (11, 7)]))
    rows = [(math.dist(x, points["B"]), math.dist(x, points["E"])) for x in points.values()]
    table = "".join(f"{name} {b:.2f} {e:.2f}\n" for name, (b, e) in zip(points, rows))
    work = f"{table}cost = 8.94\n"  # 4√5, while four times 2.24 is 8.96
    marked = km.check(points, work, method="pam", metric="manhattan", medoids=["B", "E"])
    assert {cause for _, _, cause in mistakes(marked)} == {"Euclidean distance"}


@pytest.mark.parametrize(("total", "is_right"), [(1800, True), (1801, False)])
def test_a_sum_of_whole_numbers_must_be_exact_however_large(total, is_right):
    points = {name: (100 * x, 100 * y) for name, (x, y) in SIX.items()}
    rows = "B 400 1200\nC 300 900\nE 800 600\nF 1100 500\n"
    work = f"{rows}cost = 1800\nTo check, 400+300+600+500 = {total}\n"
    assert km.check(points, work, **SWAP).correct == is_right
