"""The `labkit` command."""

import argparse
import io
import os
import sys
from pathlib import Path

import labkit
from labkit.course import commands as course_commands
from labkit.errors import LabkitError
from labkit.grading import commands as grading_commands


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every encoding can write every name or path.
    # Whoever came through course.py has no `labkit` on their path.
    typed = os.environ.get("LABKIT_COMMAND", "labkit")
    parser = argparse.ArgumentParser(prog=typed, description="Take, teach and grade the course.")
    parser.add_argument("--version", action="version", version=labkit.__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    course_commands.add_commands(commands)
    release = commands.add_parser("release", help="write a handout and its Gradescope bundle")
    release.add_argument("source", metavar="SOURCE", help="a homework's source file or name")
    release.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    release.set_defaults(run=_release)
    grading_commands.add_commands(commands)

    arguments = parser.parse_args(argv)
    # nbformat's validator would spend a second loading this optional grammar, and never use it.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        return arguments.run(arguments) or 0
    except (LabkitError, OSError) as error:
        print(f"labkit: {error}".replace("`labkit ", f"`{typed} "), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _release(arguments: argparse.Namespace) -> None:
    from labkit.release import release

    release(arguments.source, arguments.out)
