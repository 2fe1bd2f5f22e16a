"""A process that does not start costs one submission at most, unless none ever does."""

import json
from contextlib import closing

import pytest

from labkit.cli import main
from labkit.grading import watch
from labkit.grading.batch import Batch, Journal, judges
from labkit.grading.runner import Runner
from labkit.grading.submissions import collect


def stall(monkeypatch, times):
    """Make the first few processes of student "slow" miss their time to start."""
    follow, left = Runner._follow, iter(range(times))

    def follow_unless_stalled(runner, watcher, folder):
        cells = json.loads((folder / "job.json").read_text(encoding="utf-8"))["cells"]
        if '"slow"' not in cells[1] or next(left, None) is None:
            follow(runner, watcher, folder)

    monkeypatch.setattr(Runner, "_follow", follow_unless_stalled)


def test_a_slow_start_is_tried_again_then_reviewed_and_not_remembered(
    course, confinement, tmp_path, monkeypatch
):
    files = {"a.ipynb": course.cells("slow"), "b.ipynb": course.cells("b")}
    folder = course.folder(tmp_path / "in", files)
    stall(monkeypatch, times=3)
    runner = Runner(watch.Limits(), confined=True, secret=[], data={})
    with closing(runner), collect(folder, tmp_path) as (found, _), judges(course.source, 1) as pool:

        def grade():
            runner.stop.clear()
            batch = Batch(course.source, pool, runner, Journal(tmp_path / "journal", ""))
            return batch.grade_all(found, 1, lambda done: None)[0]

        slow, other = grade()
        assert (slow.status, other.score) == ("review", 4)
        assert "did not start" in slow.reason
        assert [result.score for result in grade()] == [4, 4]

        runner.stop.clear()
        runner._server.kill()
        assert runner.run(["1", "2"], {}).events[-1]["event"] == "end"


@pytest.mark.parametrize("count", [1, 30])
def test_a_runner_that_starts_nothing_stops_the_command(
    course, tmp_path, monkeypatch, capsys, count
):
    start, calls = Runner._start, []

    def start_broken(runner, call, pipe):
        calls.append(call)
        return start(runner, call, pipe)

    monkeypatch.setattr(Runner, "_start", start_broken)
    broken = course.folder(tmp_path / "path", {"psutil.py": "raise SystemExit('It is broken.')"})
    monkeypatch.setenv("PYTHONPATH", str(broken))
    folder = course.folder(tmp_path / "in", {f"{n}.ipynb": course.cells(n) for n in range(count)})
    arguments = [course.path, folder, "--out", tmp_path / "out", "--no-sandbox", "--jobs", 1]
    assert main(["grade", *map(str, arguments)]) == 1
    message = capsys.readouterr().err
    assert "could not start" in message and "It is broken." in message
    assert len(calls) <= 8
