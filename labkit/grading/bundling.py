"""Make the zip that Gradescope builds its autograder from. This needs no network."""

import sys
from importlib.metadata import distribution, distributions
from pathlib import Path

from labkit.exercises import Source
from labkit.exercises.data_files import key_files
from labkit.files import zipped
from labkit.paths import DATASETS, DOCS, NOTEBOOKS

_DISTRIBUTION = "regression-classification-course"
_PACKAGE = Path(__file__).resolve().parents[1]
# The bundle installs the versions that the instructor has, so that both give the same grades.
_PINNED = """
    ipython landlockpy matplotlib numpy pandas patsy psutil pyseccomp scikit-learn scipy seaborn
    statsmodels
"""


def make_bundle(source: Source) -> bytes:
    """The scripts, what they are to install, and the homework's key."""
    scripts = Path(__file__).with_name("bundle")
    files = {
        name: (scripts / name).read_text(encoding="utf-8").encode()  # With Unix line ends.
        for name in ("setup.sh", "run_autograder")
    }
    files["requirements.txt"] = "".join(f"{line}\n" for line in _requirements()).encode()
    files["python-version"] = f"{sys.version_info.major}.{sys.version_info.minor}".encode()
    key = source.files | key_files(source)
    files |= {f"homework/{name}": path.read_bytes() for name, path in key.items()}
    package = _package_files(leave_out=[path.resolve() for path in source.files.values()])
    files |= {f"labkit/{name}": path.read_bytes() for name, path in package.items()}
    return zipped(files)


def _requirements() -> list[str]:
    """All that a student has, since their code may import any of it."""
    needed = [line for line in distribution(_DISTRIBUTION).requires or [] if "extra ==" not in line]
    pins = [
        f"{name}=={found.version}"
        for name in _PINNED.split()
        for found in list(distributions(name=name))[:1]
    ]
    return needed + pins


def _package_files(leave_out: list[Path]) -> dict[str, Path]:
    """labkit's code, data sets and licences. Student code can read these, so none holds a key."""
    # An installed package has the lessons and the teaching notes inside it.
    unwanted = [NOTEBOOKS, DOCS, DATASETS, *leave_out]
    files = {
        path.relative_to(_PACKAGE).as_posix(): path
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file()
        and path.parent.name != "__pycache__"
        and not any(path.is_relative_to(place) for place in unwanted)
    }
    for path in sorted([*DATASETS.glob("*.csv"), *DATASETS.glob("*.md")]):
        files[f"datasets/{path.name}"] = path
    for file in distribution(_DISTRIBUTION).files or []:
        if file.parent.name == "licenses":
            files[file.name] = Path(file.locate())
    return files
