"""The shape of the project, its manual and its notebooks."""

import ast
import graphlib
import inspect
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pptx
import pytest
from support import ROOT

import stepkmeans as km

BASE = {"arithmetic", "points", "progress", "extras"}
MAY_IMPORT = {
    "engine": BASE,
    "inputs": BASE,
    "document": BASE,
    "locales": set(),
    "writers": BASE | {"document"},
    "lessons": BASE | {"engine", "document", "locales"},
}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports():
    """Each module's imports from the package, other than those for type checking alone."""
    package, graph = ROOT / "stepkmeans", {}
    for path in package.rglob("*.py"):
        parts = path.relative_to(package).with_suffix("").parts
        tree, found = ast.parse(path.read_text("utf-8")), set()
        tree.body = [node for node in tree.body if "if TYPE_CHECKING" not in ast.unparse(node)[:16]]
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                home = (*parts[: -node.level], *filter(None, (node.module or "").split(".")))
                for name in node.names:
                    inner = (*home, name.name)
                    is_module = any(
                        package.joinpath(*inner[:-1], inner[-1] + end).exists()
                        for end in (".py", "/__init__.py")
                    )
                    found.add(inner if is_module and name.name.islower() else home)
        graph[tuple(part for part in parts if part != "__init__")] = found
    return graph


def test_imports_point_one_way():
    graph = imports()
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > 50  # raises on a circle
    for module, used in graph.items():
        if module and module[0] in MAY_IMPORT:
            assert {name[0] for name in used} <= MAY_IMPORT[module[0]] | {module[0]}, module


def test_a_small_run_loads_nothing_heavier_than_numpy():
    code = (
        "import sys; before = set(sys.modules); import stepkmeans as km\n"
        "km.run('ten-points').inertia, km.run('blobs').inertia\n"
        "print(*{n.split('.')[0] for n in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if not name.startswith("_")} == {"numpy", "stepkmeans"}


def test_a_missing_extra_names_the_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    done = cli("run", "tie", "-o", "a.pdf")
    assert done.status == 2 and re.search(r'pip install ".*\[pdf\]', done.err)


def test_every_public_name_has_a_docstring():
    for name in dir(km):
        thing = getattr(km, name)
        members = vars(thing).items() if inspect.isclass(thing) else ()
        ours = [
            m
            for n, m in members
            if not n.startswith("_") and (callable(m) or isinstance(m, property))
        ]
        assert all(each.__doc__ for each in [thing, *ours]), name


@pytest.mark.parametrize("command", ["run", "choose-k", "exercises", "check"])
def test_help_is_grouped_and_has_examples(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    text = capsys.readouterr().out
    assert "\noutput:" in text and f"examples:\n  stepkmeans {command}" in text


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_examples_and_links_work(page, cli):
    people = [f"p{n},{150 + 7 * n % 40},{50 + 11 * n % 37},{20 + n * n % 31}\n" for n in range(8)]
    Path("data.csv").write_text("name,height,weight,age\n" + "".join(people))
    Path("class.csv").write_text("First\nSecond\n")
    Path("answer.csv").write_text(blocks(ROOT / "docs/teaching.md", "csv")[0])
    pptx.Presentation().save("theme.pptx")

    for line in "".join(blocks(page, "console")).splitlines():
        blank_sheets = "submissions" in line
        if blank_sheets:
            shutil.copytree("homework/workbooks", "submissions")
        done = cli(*shlex.split(line.removeprefix("$ stepkmeans")))
        assert done.status == blank_sheets, (line, done.err)
    exec("\n".join(blocks(page, "python")), {})
    for shown in blocks(page, "text") if page.name == "README.md" else ():
        assert shown in cli().out
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8")):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_run_and_are_saved_with_their_outputs(path, tmp_path):
    def printed(notebook):
        outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
        return "".join(output.text for output in outputs if output.get("name") == "stdout")

    saved, fresh = nbformat.read(path, 4), nbformat.read(path, 4)
    nbclient.NotebookClient(fresh, resources={"metadata": {"path": tmp_path}}).execute()
    assert printed(fresh) == printed(saved)
    assert all(cell.outputs for cell in saved.cells if cell.cell_type == "code")
    assert path.stat().st_size < 300_000
