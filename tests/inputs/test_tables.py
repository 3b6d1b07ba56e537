"""Tables as people save, type and paste them."""

import io
import json
import zipfile
from fractions import Fraction

import numpy as np
import openpyxl
import pandas
import polars
import pytest
from scipy.sparse import csr_array
from support import office, process

import stepkmeans as km
from stepkmeans.inputs.text import decode

POINTS = [[1.5, -2], [1200.25, 4], [7, 0.5]]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,-2\n1200.25,4\n7,0.5\n",
        "1.5,-2\r\n1200.25,4\r\n7,0.5",
        "x\ty\r1.5\t-2\r1200.25\t\t4\r7\t.5\r",
        "x;y\n1,5;−2\n1 200,25;4\n7;0,5\n",
        "x;y\n1,5;-2\n1.200,25;4\n7;0,5\n",
        'x,y\n1.5,-2\n"1,200.25",4\n7,1/2\n',
        '"x","y"\n"1,5","-2"\n"1200,25","4"\n"7","0,5"\n',
        "x, y\n$1.5, -2\n$1200.25, 4\n$7, 5e-1\n",
        "   x      y\n 1.5     -2\n1200.25   4\n   7    0.5\n",
        "1,5 -2\n1200,25 4\n7 0,5\n",
        "City       x        y\nNew York   1.5      -2\nOslo       1200.25  4\nSan Juan   "
        "7        0.5",
        "# x y\n1.5 -2\n1200.25 4\n7 0.5\n",
        "x y\nA 1.5 -2\nB 1200.25 4\nC 7 0.5\n",
        "```\n| name | x | y |\n|:--|--:|--:|\n| a\\|b | 1.5 | -2 |\n| B | 1200.25 | 4 |\n| C | 7 "
        "| 0.5 |\n```",
        "(1.5, -2), (1200.25, 4) and (7, 0.5)",
        "Exercise 3\nA1(1.5,-2)\nA2 = (1200.25, 4)\nA3: (7, 0.5).",
        "(1,5; −2) (1200,25; 4) (7; 0,5)",
        "A（1.5, -2）\nB(1200.25, 4)\nC(7, 0.5)",
        "h,w\n1.5 cm,-2 kg\n1200.25 cm,4 kg\n7 cm,0.5kg\n",
        "Object,A,B,C\nx,1.5,1200.25,7\ny,-2,4,0.5\n",
        "[[1.5, -2], [1200.25, 4], [7, 0.5]]",
        "\ufeffsep=;\nx;y\n1.5;-2\n1200.25;4\n7;0.5\n",
        "Survey of 2020\n\nx,y,,\n1.5,-2,,\n,,,\n1200.25,4,,\nSecond half\n7,0.5,,\nSource: "
        "our own,,,\n",
        ",,,\n,,,\n,name,x,y\n,A,1.5,-2\n,B,1200.25,4\n,C,7,0.5\n,Total,1208.75,2.5\n",
        "name,x,y\n,cm,kg\nA,1.5,-2\nB,1200.25,4\nname,x,y\nC,7,0.5\n",
        "x,y\n1.5,-2\n1200.25,4\n7,0.5\nTotal,2.5\n",
        '"","x","y"\n"1",1.5,-2\n"2",1200.25,4\n"3",7,0.5\n',
        ",0,1\n0,1.5,-2\n1,1200.25,4\n2,7,0.5\n",
        "Country,2019,2020\nA,1.5,-2\nB,1200.25,4\nC,7,0.5\n",
        "CustomerID,Sex,Pay (k$),R&D\n0001,M,1.5,-2\n0002,NA,1200.25,4\n0003,M,7,0.5\n",
        "1.5,-2,setosa\n1200.25,4,setosa\n7,0.5,virginica\n\n",
        "who,x,y\n1,1.5,-2\n2,1200.25,4\n3,7,0.5\n",
    ],
)
def test_every_form_gives_the_same_points(read, text):
    assert read(text).values.tolist() == POINTS


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        ("utf-8-sig", ["имя", "рост", "вес"]),
        ("utf-16-le", ["Name", "Size", "Weight"]),
        ("utf-16", ["이름", "키", "вес"]),
        ("cp1251", ["Фамилия", "Рост", "Вес"]),
        ("cp949", ["학생번호", "국어점수", "수학점수"]),
        ("cp1252", ["Name", "Größe", "Gewicht"]),
    ],
)
def test_encodings(read, encoding, header):
    text = ";".join(header) + "\n1;1,5;-2\n2;1200,25;4\n3;7;0,5\n"
    points = read(text.encode(encoding))
    assert points.columns == tuple(header[1:]) and points.values.tolist() == POINTS


def test_utf_8_is_read_however_many_signs_it_has():
    text = "d\tP1\tP2\tP3\nP1\t0\t√2\t√10\nP2\t√2\t0\t√15\n" + "√2\t√5\t√41\n" * 9
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\nl0,4\n5,6\n", r"row 2, column 1 \('x'\), on line 3: 'l0' is not a number"),
        ("x,y\n1,#DIV/0!\n3,#DIV/0!\n5,6\n", "row 1, column 2.*#DIV/0!"),
        ("x,y\n1,#DIV/0!\n3,#N/A\n5,#REF!\n", "row 1, column 2.*#DIV/0!"),
        ("l0,2\n3,4\n5,6\n", "row 1, column 1"),
        ("x\nl0\n3\n5\n", "row 1, column 1"),
        ("x,y\n1,\n3,4\n5,NA\n7,8", "row 1, column 2.*drop_missing=True to leave out row 1, 3"),
        ("n,x,y\nA,NA,NA\nB,3,4\nC,5,6\n", "row 1, column 2.*missing"),
        ("n,x,y\nA,1,2\nB,,\nC,5,6\n", "row 2, column 2.*missing"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "line 3 has 3 cells"),
        ("x,y\n1,2\n3;4\n6,7\n", "row 2"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "header.*2 cells.*rows have 4"),
        ('x,y\n"1,200",2\n"3,400",4\n', "'1,200' could be 1200 or 1.200.*decimal="),
        ("x;y\n1.200;2\n3.400;4\n", "decimal="),
        ("1,72\n1,65\n1,8\n", "line 1 .1,72. could be one.*decimal=',' or separator=','"),
        ("weight\n72,5\n80,1\n", "line 2 .72,5. could be one number or two"),
        ("pay\n12,200.5\n35,100.5\n", "one number or two; say which with decimal='.'"),
        ("0,1\n0.5,1.5\n2.5,3.5\n", "header_row=1"),
        ("x,y\n1,2\n3,4\n5,6\n7,9\n16,21\n", "row 5.*sum of the rows above.*keep_totals"),
        ('x,y,n\n1,2,"a\n3,4,b\n', "line 2.*quotation"),
        ("x,y\n1e999999999,2\n3,4\n", "exponent"),
        ("x,y\n" + "1" * 500 + ",2\n3,4\n", "500 digits"),
        ("x,y\n1,inf\n3,4\n", "row 1, column 2"),
        ("1," * 20_000 + "1\n" + "2," * 20_000 + "2\n", "limit of 10,000"),
        ("(1, 2) (3, 4, 5)", "point 2 has 3"),
        ("(1, 2) (3, 4) (5, 6", "line 1"),
        ("A(1, 2)\nB(3, 4)\nC(7, 8)\nD 5, 6", "line 4"),
        ("h,w\n172 cm,1\n1.8 m,2\n165 cm,3\n", "row 2, column 1.*same unit"),
        ("h,w\n12,1\n1l,2\n15,3\n", "row 2, column 1"),
        ("10,05\n2,25\n", "one number or two"),
        ("-" * 100_000 + "x\n", "no rows of numbers"),
        ("", "is empty"),
        ("x,y\n", "no rows of numbers"),
    ],
    ids=lambda value: value[:30],
)
def test_doubtful_tables_are_refused_with_the_cause(read, text, message):
    with pytest.raises(ValueError, match=f"data.csv: .*{message}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("height\n1,72\n1,65\n1,8\n", [1.72, 1.65, 1.8]),
        ("Рост, м\n1,72\n−1,65\n", [1.72, -1.65]),
        ("Class of 2020\n\nweight\n72,5\n80\n65,1\nSource: our own\n", [72.5, 80, 65.1]),
        ("1,72\n1,05\n", [1.72, 1.05]),
        ("share\n12,5%\n40,2%\n", [12.5, 40.2]),
        ("price\n1 234,5\n999,5\n", [1234.5, 999.5]),
        ("pay\n1,200.5\n35,000.5\n", [1200.5, 35000.5]),
        ("height\n" + "1,72\n1,8\n1,65\n" * 9000, [1.72, 1.8, 1.65] * 9000),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_column_of_numbers_with_commas(read, text, numbers):
    points = read(text)
    assert points.values.tolist() == [[number] for number in numbers]
    assert "is one number" in points.notices[-1]


def test_pairs_of_whole_numbers_stay_pairs(read):
    bare = read("5,3\n10,15\n")
    assert bare.values.tolist() == [[5, 3], [10, 15]]
    assert bare.notices[-1] == "each line like 5,3 is two numbers (decimal=',' reads one)"
    for text in ("x,y\n1,72\n1,65\n", "x, y\n\n1,72\n1,65\n", "1, 72\n1, 65\n"):
        points = read(text)
        assert points.values.tolist() == [[1, 72], [1, 65]] and len(points.notices) == 1


def test_a_guessed_code_page_is_named_with_the_others(read):
    data = "name;x;y\nЯн;1;66\nПетр;111;31\nИван;24;40\n".encode("cp1251")  # also valid cp949
    guessed = read(data)
    assert guessed.names[0] == "Ян" or "encoding='cp1251' for Cyrillic" in guessed.notices[-1]
    told = read(data, encoding="cp1251")
    assert told.names == ["Ян", "Петр", "Иван"] and len(told.notices) == 1
    assert len(read("name;x\nЯн;1\nПетр;2\n").notices) == 1


def test_flags_settle_the_doubts(read):
    quoted = 'x,y\n"1,200",2\n"3,400",4\n'
    assert read(quoted, decimal=",").values.tolist() == [[1.2, 2], [3.4, 4]]
    assert read(quoted, decimal=".").values.tolist() == [[1200, 2], [3400, 4]]
    assert read('pay\n"1,200"\n"3,400"\n', decimal=",").values.tolist() == [[1.2], [3.4]]
    assert read("1,72\n1,80\n", decimal=",").values.tolist() == [[1.72], [1.8]]
    assert read("pay\n1,200\n35,000\n", decimal=".").values.tolist() == [[1200], [35000]]
    assert read("points\n1,72\n1,80\n", separator=",").values.tolist() == [[1, 72], [1, 80]]
    assert read("x;y\n1.200;2\n3.400;4\n", decimal=",").values[0, 0] == 1200
    assert len(read("0,1\n0.5,1.5\n2.5,3.5\n", header_row=0)) == 3
    assert len(read("x,y\n1,2\n3,4\n5,6\n7,9\n16,21\n", keep_totals=True)) == 5
    assert len(read("x,y\n1,2\n3,4\n5,6\n7,9\n16,21\n", skip_rows=[6])) == 4


def test_columns_names_and_notices(read, capsys):
    assert read("x,y\n1,5\n2,3\n3,8\n4,1\n").shape == (4, 2)
    assert (
        read("2, 4, 10, 12").values.tolist()
        == read("{2,4,10,12}").values.tolist()
        == [[2], [4], [10], [12]]
    )
    text = "id,Name,kind,Age,weight index,w\n7,Ann,a,30,1,2\n9,Bob,a,,2,1\n8,Cy,b,50,4,3\n"
    points = read(text, drop_missing=True, weights="w")
    assert (points.columns, list(points.names)) == (("Age", "weight index"), ["Ann", "Cy"])
    assert km.run(points, 1).centroids.tolist() == [[42, 2.8]]
    notices = capsys.readouterr().err
    assert "classes: kind; weights: w; left out: id (an identifier)" in notices
    assert "missing value: row 2" in notices
    chosen = read(text, columns="WEIGHT INDEX,6", names="id")
    assert chosen.values.tolist() == [[1, 2], [2, 1], [4, 3]] and chosen.name(1) == "9"
    with pytest.raises(ValueError, match=r"no column 'height'.*4 Age"):
        read(text, columns=["height"])


def test_text_reaches_the_engine_as_written(read):
    run = km.run(read("x\n7/3\n0.1\n0.12345678901234567891\n"), 3)
    assert run[0].fractions.centroids.ravel().tolist() == [
        Fraction(7, 3),
        Fraction(1, 10),
        Fraction("0.12345678901234567891"),
    ]


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ","), ("\t", "."), (" ", ".")])
def test_long_files(read, separator, mark):
    values = np.random.RandomState(0).uniform(-9, 9, (7000, 2)).round(4)
    lines = [
        separator.join([f"p{i}", *(str(v).replace(".", mark) for v in row)])
        for i, row in enumerate(values)
    ]
    lines = [separator.join(["name", "x", "y"]), *lines, separator.join(["Total", "1", "2"])]
    points = read("\n".join(lines))
    assert (points.values == values).all() and points.name(3000) == "p3000"
    assert (read("\n".join([*lines[:3000], "", *lines[3000:]])).values == values).all()
    for cell in ("l0", "nan", "NA", "1_0", f"1{separator}2"):
        spoiled = [*lines[:3000], separator.join(["q", "1", cell]), *lines[3000:]]
        with pytest.raises(ValueError, match="line 3001"):
            read("\n".join(spoiled))


@pytest.mark.parametrize("form", ["%.17g", "%.18e", "%d"])
@pytest.mark.parametrize("width", [1, 3])
def test_long_files_of_numbers_lose_no_digit(read, form, width):
    values = np.random.RandomState(0).normal(0, 1e4, (40_000, width))
    lines = [",".join(form % value for value in row) for row in values]
    expected = [[float(cell) for cell in line.split(",")] for line in lines]
    assert read("\n".join(lines)).values.tolist() == expected
    lines[9000:9002] = [lines[9000] + ",1,1", lines[9001].partition(",")[2]]
    with pytest.raises(ValueError, match=r"(line|row) 9001"):
        read("\n".join(lines))


def workbook(path, last=0.5):
    book = openpyxl.Workbook()
    book.active.title, book.active["A1"] = "Notes", "Read me first"
    sheet = book.create_sheet("Data")
    sheet["B1"] = "A title"
    for i, row in enumerate(
        [["name", "x", "y"], ["007", 1.5, -2], ["B", "1200,25", 4], ["C", 7, last]]
    ):
        for j, value in enumerate(row):
            sheet.cell(3 + i, 2 + j, value)
    book.save(path)
    return path


def test_workbooks(tmp_path):
    path = workbook(tmp_path / "book.xlsx")
    assert km.load(path).values.tolist() == km.load(path, sheet="data").values.tolist() == POINTS
    with pytest.raises(ValueError, match="the sheets are Notes, Data"):
        km.load(path, sheet="Other")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A sound workbook and one with an error, as LibreOffice saves them in each format."""
    folder = tmp_path_factory.mktemp("books")
    books = workbook(folder / "sound.xlsx"), workbook(folder / "error.xlsx", "=1/0")
    for kind in ("xlsx", "xls", "ods"):
        office(kind, *books, folder=folder / "saved")
    return folder / "saved"


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_other_workbooks(saved, kind):
    assert km.load(saved / f"sound.{kind}").values.tolist() == POINTS


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_an_error_cell_in_a_workbook_is_not_a_missing_value(saved, kind):
    with pytest.raises(ValueError, match=r"row 3, column 3.*#DIV/0!"):
        km.load(saved / f"error.{kind}", drop_missing=True)


def test_workbooks_past_the_limits(tmp_path, monkeypatch, read):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="limit of 20,000,000 cells"):
        km.load(tmp_path / "far.xlsx")
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("other.txt", "not a workbook")
    with pytest.raises(ValueError, match="not a workbook"):
        read(buffer.getvalue())
    monkeypatch.setattr("stepkmeans.inputs.workbooks.MAX_WORKBOOK_BYTES", 1000)
    with pytest.raises(ValueError, match="unpacks to more"):
        km.load(workbook(tmp_path / "book.xlsx"))


def test_npy_and_standard_input(tmp_path):
    np.save(tmp_path / "a.npy", POINTS)
    assert km.load(tmp_path / "a.npy").values.tolist() == POINTS
    np.save(tmp_path / "b.npy", np.array([{}]))
    with pytest.raises(ValueError, match=r"not a \.npy file of numbers"):
        km.load(tmp_path / "b.npy")
    done = process("run", "-", "-k", 1, "--format", "json", input=b"A(1, 2) B(3, 6)")
    assert json.loads(done.stdout)["centroids"] == [[2, 4]] and b"columns used: x, y" in done.stderr


@pytest.mark.parametrize("library", [pandas, polars])
def test_frames(library):
    frame = library.DataFrame(
        {"name": list("ABC"), "id": [5, 6, 9], "h": [1.5, 1200.25, 7], "w": [-2.0, 4, 0.5]}
    )
    points = km.load(frame)
    assert (points.values.tolist(), points.columns, points.name(2)) == (POINTS, ("h", "w"), "C")
    assert km.run(frame, 3).predict(frame[["w", "h"]]).tolist() == [0, 1, 2]
    with pytest.raises(ValueError, match=r"row 2, column 1.*missing"):
        km.load(library.DataFrame({"h": [1, None, 3]}))


def test_python_objects():
    assert km.load(pandas.DataFrame(POINTS, index=list("ABC"))).name(1) == "B"
    assert km.load({"A": (1, 2), "B": (3, 4)}).name(1) == "B"
    assert km.run(np.array([250, 255, 0], np.uint8), 1).centroids[0, 0] == 505 / 3
    assert km.run(np.array([0.7, 0.8, 0.9], np.float32), init=[0.7, 0.9])[0].ties.tolist() == [1]
    assert km.run([2**60, 2**60 + 1, 2**60 + 9], 2).labels.tolist() == [0, 0, 1]


def test_a_series_a_sparse_matrix_and_a_masked_array():
    assert km.load(pandas.Series([1.5, 2], name="height")).columns == ("height",)
    assert km.load(csr_array(POINTS)).values.tolist() == POINTS
    masked = np.ma.masked_equal(POINTS, 4)
    assert km.load(masked, drop_missing=True).values.tolist() == POINTS[::2]
    with pytest.raises(ValueError, match="row 2"):
        km.load(masked)
