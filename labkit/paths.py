"""Where the course's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course inside the package; a checkout keeps it beside the package.
_COURSE = _PACKAGE if (_PACKAGE / "datasets").is_dir() else _PACKAGE.parent

DATASETS = _COURSE / "datasets"
DOCS = _COURSE / "docs"
NOTEBOOKS = _COURSE / "notebooks"
SOURCES = NOTEBOOKS / "source"
PACKED = _PACKAGE / "packed"  # a packed notebook's own checks and data files
