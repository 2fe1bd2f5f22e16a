"""`labkit release`: a homework's handout, together with its Gradescope bundle."""

from pathlib import Path

from labkit.course.audit import audit
from labkit.course.build import build, notes_for_author
from labkit.errors import LabkitError
from labkit.exercises import Source, find_source
from labkit.exercises.data_files import data_files, require_portable
from labkit.grading.bundling import make_bundle
from labkit.paths import SOURCES

# Enough IDs to catch a homework that often draws unsuitable data, in a few seconds.
TRIAL_IDS = [f"trial{number:03}" for number in range(25)]


def release(homework: str, folder: Path) -> None:
    """Write both into `folder`, and say who is to have each file."""
    source = Source(find_source(homework))
    if not source.is_homework:
        raise LabkitError(
            f"{source.path.name} is a lesson, and a lesson's checks hold its answers. Hand it out "
            "with `labkit build`, or make it homework with `lab = labkit.Homework(...)`."
        )
    audit(source, TRIAL_IDS)
    require_portable(source)
    bundle = folder / f"{source.name}_gradescope.zip"
    handout = build(source, folder, also={bundle.name: make_bundle(source)})
    print(f"For students:   {handout}")
    for name in data_files(source):
        print(f"                {folder / name} (a copy; the notebook holds it too)")
    print(f"For Gradescope: {bundle} (it holds the key, so never hand it out)")
    if source.path.parent == SOURCES / "homework":
        print(
            "This homework is open practice: anyone can read its key in the course's public files. "
            "For marks that count, write your own, as docs/grading.md shows."
        )
    for note in notes_for_author(source, folder):
        print(note)
