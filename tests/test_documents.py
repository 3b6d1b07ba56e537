"""Every lesson in every format and language."""

import html
import re
import subprocess
from string import Formatter

import numpy as np
import openpyxl
import polib
import pptx
import pypdf
import pytest
from babel.messages.extract import extract_from_dir
from pptx.util import Pt
from support import AWKWARD, ROOT, need_hangul, office, program

import stepkmeans as km
from stepkmeans.locales import languages
from stepkmeans.saving import DATA_FORMATS, FORMATS

NAMED = dict(zip(AWKWARD, [(1, 1), (2, 5), (3, 2), (9, 9), (8, 6), (7, 9), (1, 9), (3, 8), (6, 1)]))


def lessons(lang="en"):
    points = km.load(NAMED)
    points.columns = ("$x_$", "=A1")
    options = {"lang": lang, "title": "<i>#1 & {2}"}
    wrong = [{"distances": [["=2+2", 1]], "labels": [1], "new_centroids": [[0, 0]]}]
    sheet = km.exercises(roster=[" ".join(AWKWARD)], seed=0, lang=lang)[0]
    return {
        "run": km.run(
            points,
            2,
            init="greedy-k-means++",
            n_init=2,
            seed=0,
            scale="minmax",
            predict=[1, 2],
            **options,
        ),
        "step": km.run(points, 2, update="medoid", layout="centroids", **options)[0],
        "choice": km.choose_k(points, [1, 2, 3], seed=0, **options),
        "marked": km.check(points, wrong, 2, **options),
        "worksheet": sheet,
    }


def text_of(path):
    if path.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)
    if path.suffix == ".pptx":
        return "\n".join(
            t
            for slide in pptx.Presentation(path).slides
            for t in slide.element.xpath("//a:t/text()")
        )
    if path.suffix == ".xlsx":
        cells = (cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row)
        return "\n".join(cell.value for cell in cells if cell.data_type == "s")
    text = path.read_text("utf-8-sig")
    if path.suffix in (".html", ".md"):
        text = html.unescape(
            re.sub(r"<(?!b>)[^>]*>" if path.suffix == ".md" else "<[^>]*>", "", text)
        )
    return re.sub(r"\\(\W|_)", r"\1", text) if path.suffix == ".md" else text


def compiled(path, engine):
    command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True)
    log = done.stdout.decode(errors="replace") + path.with_suffix(".log").read_text("latin-1")
    assert done.returncode == 0, log[-1500:]
    assert "Missing character" not in log and "Overfull \\vbox" not in log
    return path.with_suffix(".pdf")


@pytest.mark.parametrize("suffix", [*FORMATS, *DATA_FORMATS])
def test_every_lesson_in_every_format_keeps_text_as_text(suffix, tmp_path):
    if suffix == ".mp4":
        program("ffmpeg")
    for name, lesson in lessons().items():
        path = lesson.save(tmp_path / f"{name} 1{suffix}")
        assert path.stat().st_size > 20
        if suffix == ".tex":
            text = text_of(compiled(path, "pdflatex")).replace(" ", "")
            assert all(awkward in text for awkward in ["007", "a|b", "$a_$", "=1+1", "<b>", "50%"])
        elif suffix in (".txt", ".md", ".html", ".pdf", ".pptx", ".xlsx"):
            text = " ".join(text_of(path).split())
            assert [awkward for awkward in AWKWARD if awkward not in text] == []
    if suffix == ".csv":
        assert "\n'=1+1,9,9" in text_of(tmp_path / "run 1.csv")


DECKS = {
    "ten-points": lambda: km.run("ten-points", lang="ru", reveal=True),
    "wide": lambda: km.run(
        {
            f"A rather long name {'W' * i}": row
            for i, row in enumerate(np.random.RandomState(0).rand(25, 11).round(3))
        },
        7,
        max_iter=1,
    ),
    "worked": lambda: km.run("han-kamber", worked=True, fractions=True, iterations=2),
    "blobs": lambda: km.run("blobs", 12, init="k-means++", seed=0, max_iter=2, iterations="last"),
}


def check_deck(path):
    deck = pptx.Presentation(path)
    for slide in deck.slides:
        assert slide.shapes.title.text and slide.notes_slide.notes_text_frame.text
        assert min(map(int, slide.element.xpath("//a:rPr/@sz"))) >= 1400
        boxes = [(s.left, s.top, s.left + s.width, s.top + s.height) for s in slide.shapes]
        for index, (left, top, right, bottom) in enumerate(boxes):
            assert min(left, top) >= 0 and right <= deck.slide_width and bottom <= deck.slide_height
            assert not any(
                a < right and left < c and b < bottom and top < d for a, b, c, d in boxes[:index]
            )
        assert all(slide.element.xpath("//p:pic//p:cNvPr/@descr"))
    return deck


@pytest.mark.parametrize("name", DECKS)
def test_slides_hold_their_content(name, tmp_path):
    deck = check_deck(DECKS[name]().save(tmp_path / "deck.pptx"))
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert any(shape.has_table for slide in deck.slides for shape in slide.shapes)
    for page in pypdf.PdfReader(DECKS[name]().save(tmp_path / "deck.pdf", slides=True)).pages[1:]:
        sizes = []
        page.extract_text(
            visitor_text=lambda text, _, __, ___, size, sizes=sizes: (
                sizes.append(size) if text.strip() else None
            )
        )
        assert sizes[0] > 22  # it opens with a title, so it is no overflow of the page before


def test_the_deck_opens_in_libreoffice(tmp_path):
    path = km.run("ten-points").save(tmp_path / "deck.pptx")
    titles = [slide.shapes.title.text for slide in check_deck(path).slides]
    assert titles[1:5] == ["The problem", "The algorithm", "The start", "Iteration 1: assign"]
    assert titles[-3:] == ["Why it stopped", "The result", "A new point"]
    office("pdf", path, folder=tmp_path)
    assert len(pypdf.PdfReader(tmp_path / "deck.pdf").pages) == 15
    assert "115.62" in text_of(tmp_path / "deck.pdf")


def test_reveal_blanks_the_slide_before_the_answer(tmp_path):
    slides = pptx.Presentation(km.run("ten-points").save(tmp_path / "a.pptx", reveal=True)).slides
    asked, told = (
        s.element.xpath("//a:t/text()")
        for s in slides
        if s.shapes.title.text == "Iteration 1: assign"
    )
    assert "(15, 12)" in asked and "13.45" not in "".join(asked) and "13.45" in told


def test_a_template_gives_its_size_and_not_its_slides(tmp_path):
    template = pptx.Presentation()
    template.slides.add_slide(template.slide_layouts[0]).shapes.title.text = "Old talk"
    template.save(tmp_path / "theme.pptx")
    path = km.run("ten-points").save(tmp_path / "a.pptx", template=tmp_path / "theme.pptx")
    assert check_deck(path).slide_width == Pt(720) and "Old talk" not in text_of(path)


def test_a_handout_repeats_headers_and_has_no_bitmap(tmp_path):
    path = km.run("iris").save(tmp_path / "a.pdf", all_rows=True, iterations=1, paper="letter")
    pages = pypdf.PdfReader(path).pages
    assert pages[0].mediabox.width == 612 and not any(page.images for page in pages)
    assert sum("to c1" in page.extract_text() for page in pages) >= 3


@pytest.mark.parametrize("slides", [False, True])
@pytest.mark.parametrize(
    ("lang", "word"), [("en", "Iteration"), ("ru", "Итерация"), ("ko", "반복")]
)
def test_latex_compiles_in_each_language(lang, word, slides, tmp_path):
    need_hangul()
    path = km.run("ten-points").save(
        tmp_path / "мой урок.tex", lang=lang, slides=slides, iterations=2
    )
    path = path.rename(tmp_path / "lesson.tex")
    engine = re.search(r"program = (\w+)", path.read_text("utf-8"))[1]
    assert word in text_of(compiled(path, engine))


def test_bare_tables_need_only_booktabs(tmp_path):
    lessons()["run"].save(tmp_path / "tables.tex", bare=True)
    (tmp_path / "main.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{tables}\end{document}"
    )
    assert "Probability" in text_of(compiled(tmp_path / "main.tex", "pdflatex"))


def test_markdown_has_its_figures(tmp_path):
    links = re.findall(
        r"\]\((.*)\)$", km.run("tie").save(tmp_path / "a b.md").read_text("utf-8"), re.M
    )
    assert len(links) > 5 and all((tmp_path / link).is_file() and " " not in link for link in links)


LIVE = [
    {},
    {"metric": "manhattan", "tie": "last", "weights": [1, 2, 0, 1, 3, 1, 1, 0.5, 1, 1]},
    {"scale": "zscore"},
    {"scale": "minmax", "metric": "sqeuclidean"},
    {"carry": True, "rounding": "truncate"},
    {"init": [[5, 3], [900, 900]]},
]


def test_the_workbook_recomputes_as_the_engine_does(tmp_path):
    points = km.load("ten-points").values
    changed = np.vstack([points[:4], [[95, 5]], points[5:]])
    starts = [{"init": points[:2]} | options for options in LIVE]
    for index, options in enumerate(starts):
        book = openpyxl.load_workbook(km.run(points, **options).save(tmp_path / f"{index}.xlsx"))
        row = next(row for row in book.active if [cell.value for cell in row[:3]] == [5, 30, 45])
        row[1].value, row[2].value = 95, 5
        book.save(tmp_path / f"{index}.xlsx")  # this drops every stored value
    office("xlsx", *tmp_path.glob("*.xlsx"), folder=tmp_path / "done")

    for index, options in enumerate(starts):
        run = km.run(changed, **options)
        rows = list(
            openpyxl.load_workbook(
                tmp_path / "done" / f"{index}.xlsx", data_only=True
            ).active.values
        )
        firsts = [row[0] for row in rows]
        assert rows[firsts.index("Converged?") + 1][:2] == ("yes", len(run))
        for step in run:
            at = firsts.index(f"Iteration {step.number}") + 2
            table = np.array([row[1:4] for row in rows[at : at + 10]])
            assert table[:, :2] == pytest.approx(step.distances, abs=1e-6)
            assert (table[:, 2] - 1 == step.labels).all()
            assert np.array([row[1:3] for row in rows[at + 12 : at + 14]]) == pytest.approx(
                step.new_centroids
            )
            assert rows[at + 16][1] == pytest.approx(step.new_inertia)


def test_a_workbook_shows_values_and_says_when_it_is_not_live(tmp_path):
    live = openpyxl.load_workbook(km.run("ten-points").save(tmp_path / "a.xlsx"), data_only=True)
    assert ("c2", 70.2, 74.2) in [row[:3] for row in live.active.values]
    assert "update=median" in text_of(
        km.run("ten-points", update="median").save(tmp_path / "b.xlsx")
    )


def test_missing_letters_are_an_error_and_never_boxes(tmp_path, monkeypatch):
    need_hangul()
    run = km.run("tie", lang="ko")
    fonts = {
        font["/BaseFont"]
        for font in pypdf.PdfReader(run.save(tmp_path / "a.pdf"))
        .pages[0]["/Resources"]["/Font"]
        .values()
        for font in [font.get_object()]
    }
    assert any("DejaVu" not in font and "NewCM" not in font for font in fonts)
    monkeypatch.setattr("stepkmeans.writers.fonts._installed", lambda: [])
    for suffix in (".pdf", ".png", ".pptx"):
        with pytest.raises(ValueError, match=r"fonts-nanum.*--font"):
            run.save(tmp_path / f"b{suffix}")


@pytest.mark.parametrize("lang", languages()[1:])
def test_the_catalogue_has_every_sentence(lang):
    keywords = {"say": None, "later": None, "plural": (1, 2), "pgettext": ((1, "c"), 2)}
    found = [
        message for _, _, message, _, _ in extract_from_dir(ROOT / "stepkmeans", keywords=keywords)
    ]
    catalogue = polib.pofile(str(ROOT / f"stepkmeans/locales/{lang}.po"))
    assert {e.msgid for e in catalogue.translated_entries()} == {
        m if isinstance(m, str) else m[0] for m in found
    }
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    for entry in catalogue:
        texts = list(entry.msgstr_plural.values()) or [entry.msgstr]
        fields = [
            {field for _, field, _, _ in Formatter().parse(text)} - {None}
            for text in (entry.msgid, *texts)
        ]
        assert all(f == fields[0] for f in fields) and len(texts) == (
            forms if entry.msgid_plural else 1
        )


@pytest.mark.parametrize("lang", languages()[1:])
def test_no_english_is_left_in_a_lesson(lang):
    for lesson in lessons(lang).values():
        document = lesson._document(lesson._view._replace(pictures=True, clickable=True))
        spoken = [s.notes + (s.scene.alt if s.scene else "") for s in document.sections]
        text = re.sub(r"stepkmeans/\S+", "", " ".join([*document.texts(), *spoken]))
        assert set(re.findall("[a-z]{4,}", text)) <= {"inertia"}  # Korean glosses this term once
