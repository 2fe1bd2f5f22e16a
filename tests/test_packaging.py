"""Installed outside the checkout, the course is whole and holds no homework key."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LESSONS = sorted(path.stem for path in (ROOT / "notebooks/source").glob("*.py"))


def run(*command, **options):
    result = subprocess.run(
        [sys.executable, *command], capture_output=True, encoding="utf-8", **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run("-m", "build", "--no-isolation", "--sdist", "--wheel", "--outdir", folder, ROOT)
    return {"wheel": next(folder.glob("*.whl")), "sdist": next(folder.glob("*.tar.gz"))}


def test_wheel_and_sdist_hold_no_homework(built):
    with zipfile.ZipFile(built["wheel"]) as wheel, tarfile.open(built["sdist"]) as sdist:
        files = {name: wheel.read(name) for name in wheel.namelist()}
        files |= {m.name: sdist.extractfile(m).read() for m in sdist if m.isfile()}
    homework = list((ROOT / "notebooks/source/homework").glob("*.py"))
    assert homework
    for source in homework:
        key_line = f'"{source.stem}", student_id='.encode()
        assert key_line in source.read_bytes()
        for name, content in files.items():
            assert source.stem not in name
            assert not (key_line in content and b".mistake" in content), name


@pytest.mark.parametrize("route", ["wheel", "sdist", "git"])
def test_installed_course_is_whole(route, built, tmp_path):
    if route == "git" and not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this copy of the course is not a git checkout")
    site, home = tmp_path / "site", tmp_path / "home"
    home.mkdir()
    package = built.get(route) or f"git+{ROOT.as_uri()}"
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    run("-m", "pip", "install", *options, "--target", site, package)
    outside = {"cwd": home, "env": os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}}

    run("-m", "labkit", "start", "work", "--no-launch", **outside)
    assert sorted(path.stem for path in (home / "work").iterdir()) == LESSONS
    script = (
        "import json, labkit, labkit.paths as p;"
        "labkit.Lab('01_simple_regression').check('slope_by_hand', 0.776);"
        "print(json.dumps([labkit.__file__, len(labkit.data.loyalty(n=100)),"
        " [len(labkit.data.load(f.stem)) for f in p.DATASETS.glob('*.csv')]]))"
    )
    feedback, report = run("-c", script, **outside).splitlines()
    location, loyalty_rows, dataset_rows = json.loads(report)
    assert site in Path(location).parents
    assert "That is the correlation" in feedback
    assert loyalty_rows == 100 and 303 in dataset_rows
    assert len(dataset_rows) == len(list(ROOT.glob("datasets/*.csv")))
