"""The commands that make and hand out course material. Each loads its own code when it is run."""

from argparse import Namespace
from pathlib import Path
from typing import Any


def add_commands(commands: Any) -> None:
    """Add `start`, `build`, `pack`, `slides` and `site` to the command line."""
    start = commands.add_parser("start", help="copy the lessons to a folder and open JupyterLab")
    start.add_argument(
        "folder", nargs="?", type=Path, default=Path("my-course"), metavar="DIR",
        help="where your work is kept (default: my-course)",
    )  # fmt: skip
    start.add_argument("--no-launch", action="store_true", help="copy the lessons and stop")
    start.set_defaults(run=_start)

    build = commands.add_parser("build", help="make notebooks from their sources")
    build.add_argument("--out", type=Path, metavar="DIR", help="write student notebooks in DIR")
    build.add_argument("--solutions", type=Path, metavar="DIR", help="write solutions in DIR too")
    build.set_defaults(run=_build)

    pack = commands.add_parser("pack", help="write notebooks that each run alone, for a class")
    pack.set_defaults(run=_pack)
    slides = commands.add_parser("slides", help="export lessons as slides that open offline")
    slides.set_defaults(run=_slides)
    site = commands.add_parser("site", help="export lessons as a static website")
    site.set_defaults(run=_site)
    for command, folder in ((pack, "class-pack"), (slides, "slides"), (site, "site")):
        command.add_argument(
            "--out", type=Path, default=Path(folder), metavar="DIR",
            help=f"where to write (default: {folder})",
        )  # fmt: skip
    for command in (build, pack, slides, site):
        command.add_argument(
            "sources", nargs="*", metavar="SOURCE",
            help="a source file or a lesson's name (default: every lesson of the course)",
        )  # fmt: skip


def _start(arguments: Namespace) -> int:
    from labkit.course.copies import copy_lessons
    from labkit.jupyter import launch
    from labkit.paths import NOTEBOOKS
    from labkit.worked import PROGRESS

    news = copy_lessons(arguments.folder)
    print(f"Your notebooks are in {arguments.folder.resolve()}")
    for verb, names in news.items():
        print(f"{verb}: {', '.join(names)}")
    if arguments.no_launch:
        return 0
    print(
        "Opening JupyterLab. Leave this window open; to stop, choose File > Shut Down.", flush=True
    )
    folder, first = arguments.folder, min(lesson.name for lesson in NOTEBOOKS.glob("*.ipynb"))
    (folder / PROGRESS).mkdir(exist_ok=True)  # so that lessons in subfolders find the top
    is_new = (folder / first).exists() and not (folder / ".ipynb_checkpoints").exists()
    return launch(folder, first if is_new else "")


def _build(arguments: Namespace) -> int:
    from labkit.course.build import build_all, lesson_paths, notes_for_author
    from labkit.errors import LabkitError
    from labkit.exercises import Source, find_source

    jobs, notes = [], []
    for path in [find_source(name) for name in arguments.sources] or lesson_paths():
        source = Source(path)
        folder = arguments.out or source.folder
        if arguments.solutions and arguments.solutions.resolve() == folder.resolve():
            raise LabkitError("Solutions would replace the student notebooks. Name another folder.")
        if Path(__file__).resolve().parents[1] in folder.resolve().parents:
            print(f"{source.name} is installed ready-made; --out DIR writes a new copy.")
        else:
            jobs.append((source, folder, False))
            notes += notes_for_author(source, folder)
        if arguments.solutions:
            jobs.append((source, arguments.solutions, True))
    for path in build_all(jobs):
        print(f"Wrote {path}", flush=True)
    for note in notes:
        print(note)
    return 0


def _pack(arguments: Namespace) -> None:
    from labkit.course.build import lesson_paths
    from labkit.course.class_pack import write_pack
    from labkit.exercises import Source, find_source

    paths = [find_source(name) for name in arguments.sources] or lesson_paths()
    for path in write_pack([Source(path) for path in paths], arguments.out):
        print(f"Wrote {path}")
    print(
        "Give your class this folder. A lesson holds its own solutions, and a handout holds none."
    )


def _slides(arguments: Namespace) -> None:
    from labkit.course.cells import make_notebook
    from labkit.course.export import find_lessons
    from labkit.course.slide_marks import lecture_minutes
    from labkit.course.slides import write_decks

    sources = find_lessons(arguments.sources)
    for source, deck in zip(sources, write_decks(sources, arguments.out), strict=True):
        minutes = lecture_minutes(make_notebook(source).cells, source)
        print(f"Wrote {deck}, a lecture of about {minutes:.0f} minutes")
    print("Open a deck in a browser, and press S for the speaker view.")


def _site(arguments: Namespace) -> None:
    from labkit.course.export import find_lessons
    from labkit.course.site import write_site

    front_page = write_site(find_lessons(arguments.sources), arguments.out)
    print(f"Wrote the site. Open {front_page} in a browser, or host the whole folder.")
