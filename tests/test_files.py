"""Files are written whole or not at all, and nobody's work is replaced or removed."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from labkit.errors import LabkitError
from labkit.files import OutputFolder

OLD = {"grades.csv": b"old", "feedback/ada.html": b"old"}
NEW = {"grades.csv": b"new", "feedback/ada.html": b"new", "more/bo.html": b"new"}
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix files and limits")


def contents(folder):
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path.is_file() and path.read_bytes() for name, path in paths.items()}


@pytest.fixture
def marks(tmp_path):
    folder = OutputFolder(tmp_path, "grade")
    folder.write(OLD)
    return folder


def fail_once(monkeypatch, method, error, when):
    """Make a method of Path raise on the first call for which `when` holds."""
    real, errors = getattr(Path, method), [error]

    def failing(*arguments, **options):
        if errors and when(*arguments):
            raise errors.pop()
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, failing)


@unix_only
def test_a_full_disk_changes_nothing(marks):
    before = contents(marks.path)
    script = (
        "import pathlib, resource, sys; from labkit.files import OutputFolder;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000));"
        f"files = {NEW!r} | {{'grades.csv': b'new', 'report.html': bytes(9000)}};"
        "OutputFolder(pathlib.Path(sys.argv[1]), 'grade').write(files)"
    )
    run = subprocess.run([sys.executable, "-c", script, marks.path], capture_output=True, text=True)
    assert "report.html could not be written" in run.stderr and "has room" in run.stderr
    assert contents(marks.path) == before


def test_ctrl_c_among_the_drafts_changes_nothing(marks, monkeypatch):
    before = contents(marks.path)
    fail_once(monkeypatch, "open", KeyboardInterrupt, lambda path, *_: path.parent.name == "more")
    with pytest.raises(KeyboardInterrupt):
        marks.write(NEW)
    assert contents(marks.path) == before


def test_ctrl_c_among_the_renames_lets_them_finish(marks, monkeypatch):
    fail_once(monkeypatch, "replace", KeyboardInterrupt, lambda _, to: to.name == "ada.html")
    with pytest.raises(KeyboardInterrupt):
        marks.write(NEW)
    assert NEW.items() <= contents(marks.path).items() and not list(marks.path.rglob("*.draft"))


def test_a_locked_file_is_named_before_anything_changes(marks, monkeypatch):
    before, locked = contents(marks.path), PermissionError(13, "Permission denied")
    fail_once(monkeypatch, "open", locked, lambda p, *mode: (p.stem, *mode) == ("ada", "r+b"))
    with pytest.raises(LabkitError, match=r"ada\.html could not be written.*open in Excel"):
        marks.write(NEW)
    assert contents(marks.path) == before


def test_after_a_failed_rename_old_and_new_files_are_both_ours(marks, monkeypatch):
    locked = PermissionError(13, "Permission denied")
    fail_once(monkeypatch, "replace", locked, lambda _, to: to.name == "ada.html")
    with pytest.raises(LabkitError, match="close it"):
        marks.write(NEW)
    assert not list(marks.path.rglob("*.draft"))
    third = dict.fromkeys(NEW, b"third")
    marks.write(third)
    assert third.items() <= contents(marks.path).items()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("feedback", "feedback is a folder"),
        ("grades.csv/a", "grades.csv is a file"),
        ("mine.csv", "mine.csv is in the way"),
        ("feedback/ada.html", "ada.html is in the way"),
        ("../outside", "would lie outside"),
    ],
)
def test_what_is_in_the_way_is_named_and_nothing_changes(marks, name, message):
    (marks.path / "mine.csv").write_bytes(b"mine")
    (marks.path / "feedback/ada.html").write_bytes(b"edited")
    before = contents(marks.path)
    with pytest.raises(LabkitError, match=message):
        marks.check([name])
    with pytest.raises(LabkitError, match=message):
        marks.write({"grades.csv": b"new", name: b"new"})
    assert contents(marks.path) == before


def test_only_our_own_stale_files_are_removed(marks):
    marks.write({"gradebook.csv": b"1", "feedback/bo.html": b"1", "other": b"1"})
    (marks.path / "feedback/bo.html").write_bytes(b"edited")
    left = marks.write({"grades.csv": b"new"}, tidy=["gradebook.csv", "feedback/*.html"])
    assert left == [marks.path / "feedback/bo.html"]
    names = {".labkit-grade", "grades.csv", "other", "feedback", "feedback/bo.html"}
    assert contents(marks.path).keys() == names


def test_a_file_may_change_its_letter_case(marks):
    marks.write({"feedback/Ada.html": b"new"}, tidy=["feedback/*"])
    assert list(contents(marks.path / "feedback").values()) == [b"new"]


def test_the_callers_test_judges_only_files_that_are_not_listed(tmp_path):
    folder = OutputFolder(tmp_path, "grade", lambda path: path.read_bytes().startswith(b"signed"))
    for name in ("a", "stale"):
        (tmp_path / name).write_bytes(b"signed")
    folder.write({"a": b"signed again"}, tidy=["*"])
    assert contents(tmp_path).keys() == {"a", ".labkit-grade"}
    (tmp_path / "a").write_bytes(b"signed again, and edited")
    with pytest.raises(LabkitError, match="in the way"):
        folder.write({"a": b"new"})


def test_a_list_written_on_windows_is_read(tmp_path):
    (tmp_path / "my deck.html").write_bytes(b"old")
    listing = f"{hashlib.sha256(b'old').hexdigest()} my deck.html\r\n"
    (tmp_path / ".labkit-slides").write_bytes(listing.encode())
    OutputFolder(tmp_path, "slides").write({"my deck.html": b"new"})
    assert (tmp_path / "my deck.html").read_bytes() == b"new"


def test_unlisted_files_leave_no_list(tmp_path):
    OutputFolder(tmp_path, "build").write({"a": b"1"}, unlisted=["a"])
    assert contents(tmp_path) == {"a": b"1"}


@unix_only
def test_new_files_have_normal_permissions_and_replaced_ones_keep_theirs(marks):
    (marks.path / "plain").touch()
    (marks.path / "grades.csv").chmod(0o600)
    marks.write(NEW)
    assert (marks.path / "more/bo.html").stat().st_mode == (marks.path / "plain").stat().st_mode
    assert (marks.path / "grades.csv").stat().st_mode & 0o777 == 0o600


@unix_only
def test_a_link_is_somebodys_work(marks):
    os.symlink(marks.path / "missing", marks.path / "link")
    with pytest.raises(LabkitError, match="in the way"):
        marks.write({"link": b"new"})


@unix_only
def test_a_name_that_the_system_cannot_spell_is_refused_before_any_file_changes(tmp_path):
    with pytest.raises(LabkitError, match="PYTHONUTF8"):
        OutputFolder(tmp_path, "grade").write({"a.html": b"a", "Zo\ud800.html": b"z"})
    assert not list(tmp_path.iterdir())
