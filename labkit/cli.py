"""The `labkit` command."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from labkit.course import commands as course_commands
from labkit.errors import LabkitError
from labkit.grading import commands as grading_commands

# Enough IDs to catch a homework that often draws unsuitable data, in a few seconds.
TRIAL_IDS = [f"trial{number:03}" for number in range(25)]


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    parser = argparse.ArgumentParser(prog="labkit", description="Take, teach and grade the course.")
    parser.add_argument(
        "--version", action="version", version=version("regression-classification-course")
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    course_commands.add_commands(commands)
    release = commands.add_parser("release", help="write a handout and its Gradescope bundle")
    release.add_argument("source", metavar="SOURCE", help="a homework's source file or name")
    release.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    release.set_defaults(run=_release)
    grading_commands.add_commands(commands)

    arguments = parser.parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except (LabkitError, OSError) as error:
        print(f"labkit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _release(arguments: argparse.Namespace) -> None:
    from labkit.course.audit import audit
    from labkit.course.build import build, notes_on_secrets
    from labkit.exercises import Source, find_source
    from labkit.exercises.data_files import data_files, require_portable
    from labkit.grading.gradescope import make_bundle

    source = Source(find_source(arguments.source))
    if not source.is_homework:
        raise LabkitError(
            f"{source.path.name} is a lesson, and a lesson's checks hold its answers. Hand it out "
            "with `labkit build`, or make it homework with `lab = labkit.Homework(...)`."
        )
    audit(source, TRIAL_IDS)
    require_portable(source)
    bundle = arguments.out / f"{source.name}_gradescope.zip"
    handout = build(source, arguments.out, also={bundle.name: make_bundle(source)})
    print(f"For students:   {handout}")
    for name in data_files(source):
        print(
            f"                {arguments.out / name} (keep it in its folder, beside the notebook)"
        )
    print(f"For Gradescope: {bundle} (it holds the key, so never hand it out)")
    for note in notes_on_secrets(source, arguments.out):
        print(note)
