"""Find what slides and the site are made from."""

from collections import Counter
from pathlib import Path

import matplotlib

from labkit.course.build import lesson_paths
from labkit.errors import LabkitError
from labkit.exercises import Source, find_source

ASSETS = Path(__file__).with_name("assets")


def find_lessons(names: list[str]) -> list[Source]:
    """The lessons that these paths or names stand for; with none, all of the course's own."""
    matplotlib.use("agg")  # A solution may draw, and no window should open for it.
    paths = [find_source(name).resolve() for name in names] or lesson_paths()
    sources = [Source(path) for path in dict.fromkeys(paths)]
    for source in sources:
        if source.is_homework:
            raise LabkitError(
                f"{source.path.name} is homework, and slides and the site show every answer. "
                "Hand it out with `labkit release`."
            )
    for name, count in Counter(source.name.lower() for source in sources).items():
        if count > 1:
            raise LabkitError(f"Two sources are called {name}.py. Rename one.")
    return sources
