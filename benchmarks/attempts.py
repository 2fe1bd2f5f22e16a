"""What reply does each thing that a beginner types get, errors included?

    python benchmarks/attempts.py [FOLDER] [--lessons 01 05] [--replies FILE.json]

FOLDER (by default `attempts/`) has a TOML file for each lesson, which lists attempts under their
exercise's name:

    [[slope_by_hand]]
    thinking = "takes the correlation for the slope"
    code = "slope_by_hand = x.corr(y)"

Each runs as a cell at that point of the notebook, in a copy of a real IPython in which the
earlier exercises are solved. An attempt may also have `before`, a scratch cell; `unsolved`,
exercises left as `...`; and `not_run`, a piece of a lecture cell that was skipped. Linux and macOS.
"""

import argparse
import json
import os
import pickle
import re
import tempfile
import time
import tomllib
import warnings
from collections import Counter
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"  # A fork hangs if boosting has used threads before it.

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from labkit.course.cells import make_notebook, without_claims
from labkit.exercises import Source, find_source
from labkit.exercises.givens import drawing_aside
from labkit.exercises.records import ANSWER_TYPE
from labkit.tutor.code import made_in

KINDS = ["error explained", "mistake named", "step found", "not specific", "passed"]
# Replies that say that something is wrong, but neither where nor why.
VAGUE = re.compile(
    r"Try `lab\.hint|Python cannot read the line|You typed the value in"
    r"|\. (Python stopped at|You gave \d|Your table has|Nothing here is wrong"
    r"|All that belongs|Some values are NaN|This builds on|These are the right values)[^\n]*$"
)


def in_copy(work):
    """What `work` returns when it is done in a fork, so that it changes nothing here."""
    with tempfile.TemporaryFile() as file:
        if (pid := os.fork()) == 0:
            try:
                pickle.dump(work(), file)
                file.flush()
            finally:
                os._exit(0)
        os.waitpid(pid, 0)
        file.seek(0)
        return pickle.load(file)


def run(shell, code):
    with capture_output() as shown, drawing_aside():
        result = shell.run_cell(code, store_history=True)
    cards = [output.data for output in shown.outputs if "text/html" in output.data]
    statuses = [card[ANSWER_TYPE]["status"] for card in cards if ANSWER_TYPE in card]
    return "\n\n".join(card["text/plain"] for card in cards), statuses, not result.success


def attempt(shell, cells, name, typed):
    for code in cells:
        if typed.get("not_run", "\0").strip() in code and "lab.check" not in code:
            shell.run_cell(f"for _name in {[*made_in(code)]}: globals().pop(_name, None)")
    for other in typed.get("unsolved", []):
        is_function = callable(shell.user_ns.get(other))
        blank = f"def {other}(*args):\n    return ..." if is_function else f"{other} = ..."
        run(shell, f'{blank}\nlab.check("{other}", {other})')
    run(shell, typed.get("before", ""))
    start = time.perf_counter()
    reply, statuses, raised = run(shell, f'{typed["code"].strip()}\n\nlab.check("{name}", {name})')
    seconds, first = time.perf_counter() - start, reply.partition("\n\nOne of the lesson's")[0]
    if statuses == ["right"]:
        kind = "passed"
    elif not reply or VAGUE.search(first):
        kind = "not specific"
    elif raised:
        kind = "error explained"
    else:
        kind = "step found" if shell.user_ns["_verdict"].mistake == "faulty_step" else KINDS[1]
    return typed | {"exercise": name, "reply": reply, "kind": kind, "seconds": seconds}


def lesson(path):
    warnings.simplefilter("ignore")
    source, typed = Source(find_source(path.stem)), tomllib.loads(path.read_text(encoding="utf-8"))
    config = Config(HistoryManager={"hist_file": ":memory:"}, InteractiveShell={"xmode": "Minimal"})
    shell = InteractiveShell.instance(config=config)
    shell.ast_node_interactivity = "last_expr"
    shell.events.register("post_run_cell", lambda r: shell.user_ns.update(_verdict=r.result))
    vars(shell.display_formatter)["format"] = lambda *args, **kwargs: ({}, {})
    done, replies = [], []
    for cell in without_claims(make_notebook(source, solved=True).cells):
        name = cell.metadata.get("labkit", {}).get("exercise")
        if cell.cell_type != "code":
            prompt = cell.source
            continue
        for each in typed.get(name, []):
            reply = in_copy(lambda n=name, e=each: attempt(shell, done, n, e))
            replies.append(reply | {"lesson": path.stem, "prompt": prompt})
        run(shell, cell.source)
        done.append(cell.source)
    return replies


def row(name, replies):
    counts = Counter(reply["kind"] for reply in replies)
    specific = sum(counts[kind] for kind in KINDS[:3]) / (len(replies) - counts["passed"])
    return f"{name:28}" + "".join(f"{counts[kind]:>17}" for kind in KINDS) + f"{specific:>10.1%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(__file__).with_name("attempts")
    )
    parser.add_argument(
        "--lessons", nargs="*", default=[""], help="the first letters of their names"
    )
    parser.add_argument("--replies", type=Path, metavar="FILE", help="write every reply as JSON")
    arguments, everything = parser.parse_args(), []
    paths = sorted(arguments.folder.resolve().glob("*.toml"))
    os.environ["MPLBACKEND"] = "agg"
    print(f"{'':28}" + "".join(f"{kind:>17}" for kind in KINDS) + f"{'specific':>10}")
    for path in (path for path in paths if path.name.startswith(tuple(arguments.lessons))):
        with tempfile.TemporaryDirectory() as folder:
            replies = in_copy(lambda f=folder, p=path: os.chdir(f) or lesson(p))
        print(row(path.stem, replies), flush=True)
        everything += replies
    print(row("all", everything))
    print(f"The slowest reply took {max(reply['seconds'] for reply in everything):.2f} s.")
    if arguments.replies:
        arguments.replies.write_text(json.dumps(everything, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
