"""Each explorer has one name, and the package's files import one another in one direction."""

import ast
import pkgutil
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

from labkit import explore
from labkit.explore import gallery


def modules_in(package):
    return {module.name for module in pkgutil.iter_modules(package.__path__)}


@pytest.mark.parametrize("name", explore.__all__)
def test_file_class_and_function_share_a_name(name):
    module = import_module(f"labkit.explore.gallery.{name}")
    assert getattr(gallery, name) is module
    assert getattr(explore, name) is getattr(module, name.title().replace("_", ""))


def test_every_explorer_is_public_and_no_module_can_shadow_one():
    assert modules_in(gallery) == set(explore.__all__)
    assert not modules_in(explore) & set(explore.__all__)


def imported_by(module):
    """Every import, wherever in the file it stands."""
    path = Path(import_module(module).__file__)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_import_runs_in_a_circle():
    modules = [found.name for found in pkgutil.walk_packages(explore.__path__, "labkit.explore.")]
    graph = {module: set(imported_by(module)) for module in modules}
    order = list(TopologicalSorter(graph).static_order())  # A circle raises CycleError.
    assert order.index("labkit.explore.panel") < order.index("labkit.explore.explorer")
