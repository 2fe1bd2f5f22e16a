"""Imports run one way, and `import labkit` loads nothing that a student does not need."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "labkit"
SHARED = {"cases", "errors", "files", "jupyter", "paths", "prose", "style", "worked"}
MAY_IMPORT = {
    "data": set(),
    "analysis": {"data"},
    "explore": {"analysis", "data"},
    "exercises": {"data"},
    "mistakes": {"exercises"},
    "tutor": {"exercises"},
    "course": {"exercises", "explore", "data"},
    "grading": {"exercises", "data"},
    "release": {"course", "grading", "exercises"},
    "cli": {"course", "grading", "release"},
    "__main__": {"cli"},
    "__init__": set(),
    **{name: set() for name in SHARED},
}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} uses a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("labkit."))


@pytest.mark.parametrize("part", sorted({p.stem for p in PACKAGE.iterdir()} - {"__pycache__"}))
def test_imports_run_one_way(part):
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        assert set(imported_parts(path)) <= MAY_IMPORT[part] | SHARED | {part}, path


def test_a_student_never_loads_the_instructors_tools():
    script = (
        "import sys, labkit; [getattr(labkit, name) for name in labkit.__all__];"
        "labkit.Lab('01_simple_regression'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "labkit.exercises" in loaded
    assert not {"labkit.course", "labkit.grading", "labkit.prose", "jupytext", "nbformat"} & set(
        loaded
    )


def test_no_files_import_each_other():
    """Imports for type checking and inside functions count too."""
    files = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
        if path.stem != "__init__"
    }
    graph = {}
    for name, path in files.items():
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
        named = {f"{node.module}.{alias.name}" for node in imports for alias in node.names}
        graph[name] = (named | {node.module for node in imports}) & files.keys()
    order = list(TopologicalSorter(graph).static_order())  # A circle raises CycleError.
    assert order.index("labkit.exercises.key") < order.index("labkit.exercises.source")
