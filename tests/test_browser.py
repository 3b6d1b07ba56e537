"""The player in Chromium, and the widget in JupyterLab."""

import json
import os
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

import stepkmeans as km

CURRENT = "section:not(.away)"
HOSTILE = ["<img src=x onerror=alert(1)>", "</script><script>alert(1)</script>", '" onfocus="x']


@pytest.fixture
def visit(browser, tmp_path):
    """Open a lesson's player. Any error, dialog or request fails the test."""
    page, trouble = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", trouble.append)
    page.on("dialog", trouble.append)
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith("file:") or trouble.append(request.url)
    )

    def go(lesson, address=""):
        path = tmp_path / "lesson.html"
        path.write_text(lesson, "utf-8") if isinstance(lesson, str) else lesson.save(path)
        page.goto(path.as_uri() + address)
        return page

    yield go
    page.close()
    assert trouble == []


def test_stepping(visit, tmp_path):
    page = visit(km.run("ten-points"), "#4")
    title = page.locator(f"{CURRENT} h2")
    assert (tmp_path / "lesson.html").stat().st_size < 200_000
    expect(title).to_have_text("Iteration 1: assign")
    page.click("#next")
    expect(title).to_have_text("Iteration 1: update")
    page.keyboard.press("ArrowRight")
    assert page.url.endswith("#6")
    page.click("#back")
    page.keyboard.press("ArrowLeft")
    expect(title).to_have_text("Iteration 1: assign")
    page.keyboard.press("End")
    expect(title).to_have_text("The result")
    page.fill("#slider", "2")
    page.click("#play")
    expect(title).to_have_text("The start")
    page.click("#full")
    page.wait_for_function("() => document.fullscreenElement")


def test_pointing_and_clicking(visit):
    page = visit(km.run("ten-points"), "#4")
    page.hover(f"{CURRENT} td:has-text('(30, 45)')")
    expect(page.locator(f"{CURRENT} .current .spot.lit")).to_have_attribute("data-point", "4")
    page.hover(f"{CURRENT} .current .spot[data-point='9']")
    expect(page.locator(f"{CURRENT} td.lit")).to_contain_text(
        ["10", "(80, 91)", "115.62", "103.32"]
    )
    page.click(f"{CURRENT} button:has-text('48.88')")
    expect(page.locator(f"{CURRENT} .detail")).to_contain_text("√2389 ≈ 48.88")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(f"{CURRENT} .detail")).to_contain_text("√1300 ≈ 36.06")


def test_the_quiz_hides_each_answer_until_asked(visit):
    page = visit(km.run("ten-points"), "#4")
    page.check("#quiz")
    first, second = (page.locator(f"{CURRENT} td.answer").nth(n) for n in (0, 1))
    unseen = "rgba(0, 0, 0, 0)"
    expect(first).to_have_css("color", unseen)
    expect(page.locator(f"{CURRENT} svg.current")).to_be_hidden()
    first.click()
    expect(first).not_to_have_css("color", unseen)
    expect(second).to_have_css("color", unseen)
    page.keyboard.press("ArrowRight")
    expect(second).not_to_have_css("color", unseen)


def test_phone_and_print(visit):
    page = visit(km.run("ten-points", lang="ru"))
    page.set_viewport_size({"width": 360, "height": 640})
    for _ in range(13):
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 360
        page.keyboard.press("ArrowRight")
    page.emulate_media(media="print")
    expect(page.locator("section:visible")).to_have_count(13)
    expect(page.locator("nav")).to_be_hidden()


def test_hostile_names_are_text(visit):
    page = visit(km.run(dict(zip(HOSTILE, [(1, 1), (2, 2), (8, 9)])), 2, title=HOSTILE[1]), "#4")
    expect(page.locator(f"{CURRENT} td")).to_contain_text(HOSTILE)
    page.locator(f"{CURRENT} td button").first.click()
    expect(page.locator(f"{CURRENT} .detail")).to_contain_text(HOSTILE[0])
    assert page.locator("img").count() == 0 and page.locator("script").count() == 1


def test_players_share_a_page(visit):
    page = visit('<meta charset="utf-8">' + km.run("tie").player()._repr_html_() * 2)
    first, second = (page.locator("iframe").nth(n).content_frame for n in (0, 1))
    first.locator("#next").click()
    expect(first.locator(f"{CURRENT} h2")).to_have_text("The algorithm")
    expect(second.locator(f"{CURRENT} h2")).to_have_text("The problem")


def test_the_widget_recomputes_and_keeps_a_picture():
    widget = km.explore("medicines")
    widget.act("move", 1, (4.02, 3.01))
    assert widget.run[0].centroids.tolist() == [[1, 1], [4.02, 3.01]] and len(widget.run) == 2
    widget.act("add", at=(9, 9))
    widget.act("k", 3)
    widget.act("remove", 0)
    assert widget.run.labels.tolist() == [0, 1, 1, 2]
    widget.act("frame", 2)
    assert "Iteration 1: update" in widget.shown["text"]
    assert widget._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")


@pytest.fixture
def lab(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folders = {
        f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    token = os.urandom(12).hex()
    command = [
        sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1",
        f"--port={port}", f"--IdentityProvider.token={token}", "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]  # fmt: skip
    server = subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | folders, stderr=subprocess.DEVNULL
    )
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                break
        time.sleep(0.2)
    yield f"http://127.0.0.1:{port}/lab/tree/drag.ipynb?token={token}"
    server.terminate()
    server.wait()


def test_dragging_a_centroid_in_jupyterlab(browser, lab, tmp_path):
    cells = [
        "import stepkmeans as km\nw = km.explore('ten-points')\nw",
        "print('start', w.run[0].centroids.tolist())",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "drag.ipynb")
    page = browser.new_page(viewport={"width": 1500, "height": 1100})
    page.set_default_timeout(90_000)
    page.goto(lab)
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    page.locator(".explore .status", has_text="iteration 4").wait_for()
    page.locator(".explore .handle[data-index='1'] circle").hover()
    page.mouse.down()
    target = page.locator(".explore .spot[data-point='6']").bounding_box()
    page.mouse.move(target["x"] + target["width"] / 2, target["y"] + target["height"] / 2)
    page.mouse.up()
    page.locator(".explore .status", has_text="iteration 2").wait_for()
    page.locator(".jp-CodeCell .cm-content").nth(1).click()
    page.keyboard.press("Shift+Enter")
    printed = page.locator(".jp-OutputArea-output pre", has_text="start").inner_text()
    assert json.loads(printed.removeprefix("start")) == [[5, 3], pytest.approx([71, 80], abs=1)]
    page.screenshot(path=tmp_path / "lab.png")
    page.close()
