"""Grade one submission inside Gradescope's autograder."""

import json
import os
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from labkit.errors import LabkitError
from labkit.exercises import Source
from labkit.exercises.data_files import data_files
from labkit.files import write_whole
from labkit.grading import sandbox
from labkit.grading.batch import Batch, judges
from labkit.grading.identity import check_against_account
from labkit.grading.result import FULL, Result
from labkit.grading.runner import Runner
from labkit.grading.submissions import Submission, collect
from labkit.grading.watch import Limits

# Gradescope's default is 768 MB for the grader, the libraries and the student's code together.
LIMITS = Limits(cell_seconds=35, memory_mb=250)
_NOBODY = 65534


def grade_submission(source: Source, root: Path) -> Result:
    confined = not sandbox.why_unavailable()
    if not confined and os.geteuid() != 0:
        raise LabkitError("Student code can be neither confined nor run as another user here.")
    with collect(root / "submission", ignore=root / "results") as (found, _):
        files = [file for submission in found for file in submission.files]
        if not files:
            reason = "No notebook was handed in. Upload your .ipynb file."
            return Result("student", unreadable=True, doubts=[reason])
        secret, user = [root / "source", root / "submission"], None if confined else _NOBODY
        runner = Runner(
            LIMITS, confined=confined, secret=secret, data=data_files(source), user=user
        )
        with closing(runner), judges(source, 1) as pool:
            result = Batch(source, pool, runner).grade(Submission("student", files))
            runner.check_that_it_starts()
            return result


def uploaders_identifiers(root: Path) -> list[str]:
    """The email address and student ID of each member. Gradescope says that the file may change."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
        return [str(user[key]) for user in users for key in ("sid", "email") if user.get(key)]
    return []


def confinement_warning() -> str:
    """What the instructor must know if student code cannot be confined here, or else ""."""
    reason = sandbox.why_unavailable()
    return reason and (
        f"WEAKER CONFINEMENT, because {reason}. Student code runs as an unprivileged user: it "
        "cannot read the key or write the results, but it can use the network, start programs "
        "and read any file that is open to all users. For full confinement, download the "
        "submissions and run `labkit grade` on Linux."
    )


def to_results(source: Source, result: Result, about_id: str, warning: str) -> dict[str, Any]:
    """Gradescope's results.json. Until grades are published it shows nothing that depends on the
    key, or a student could upload guesses until one passed."""
    tests: list[dict[str, Any]] = []
    if warning:  # Not "hidden", which would hide the student's total too.
        tests.append({"name": "For the instructor: weaker confinement", "output": warning})
    if result.marks and result.doubts:
        output = f"The marks below are provisional. {result.reason}"
        tests.append({"name": "Needs review", "status": "failed", "output": output})
    for name, mark in result.marks.items():
        exercise = source.exercises[name]  # A written one's points belong to a manual question.
        tests.append(
            {
                "name": name,
                "score": mark.points,
                "max_score": 0 if exercise.kind == "written" else exercise.points,
                "status": "passed" if mark.status in (*FULL, "recorded") else "failed",
                "output": f"{mark.headline()}. {mark.message or mark.text}".strip(),
            }
        )
    if result.marks:
        lines = ["Your notebook was run. Marks appear when grades are published."]
        if source.is_homework:
            lines.append(f"Student ID: {result.student_id or 'MISSING. Type it in and resubmit.'}")
        lines += [f"{about_id} If it is mistyped, mend it and resubmit."] if about_id else []
        empty = [name for name, mark in result.marks.items() if mark.is_empty]
        lines += [f"No answer to: {', '.join(empty)}."] if empty else []
        lines += result.errors[:20]
    else:
        lines = ["NOT GRADED, so this 0 is not a mark.", *result.doubts]
    return {
        "score": result.run_score or 0,
        "output": "\n".join(lines),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [test | {"visibility": "after_published"} for test in tests],
        "extra_data": {
            "status": result.status,
            "reason": result.reason,
            "student_id": result.student_id,
            "confinement": "weaker" if warning else "full",
        },
    }


def main(root: Path, check_only: bool) -> None:
    source = Source(next((root / "source" / "homework").glob("*.py")))
    if warning := confinement_warning():
        print(warning, flush=True)  # To the set-up log, or to the output that only staff see.
    if check_only:
        import matplotlib.font_manager  # noqa: F401  Lists the fonts now, not on every run.

        with judges(source, 1):
            return
    result = grade_submission(source, root)
    about_id = check_against_account(result, uploaders_identifiers(root))
    results = to_results(source, result, about_id, warning)
    write_whole(root / "results" / "results.json", json.dumps(results).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), check_only="--check" in sys.argv)
