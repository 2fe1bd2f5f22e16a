"""Find saved answers that the notebook's code, as it now stands, did not make."""

from collections import defaultdict

from labkit.exercises.lineage import Lineage, Statements, variables_in
from labkit.grading.notebook import Notebook, Record


def out_of_date(notebook: Notebook, records: dict[str, Record], full: set[str]) -> list[str]:
    """`records` are the checks that count, and `full` the exercises that lost no points."""
    by_cell = defaultdict(list)
    for name, record in records.items():
        by_cell[record["cell"]].append(name)
    replayed = _replay(notebook, by_cell)
    page, stale, made_by = Lineage(), set(), {}
    for index, code in enumerate(notebook.cells):
        page.read(code)
        for name in by_cell[index]:
            needed = page.checked.get(name, page.behind.get(name, frozenset()))
            stored = records[name].get("made_by")
            if stored and isinstance(stored, list):
                made_by[name] = frozenset(map(str, stored))
            elif name in replayed and name not in full:
                made_by[name] = replayed[name]
            else:
                continue
            if name in full:  # A right answer stands, unless its own code or the ID has changed.
                own = {name, "lab"}
                needed = frozenset(
                    s for s in needed if s in page.newest or variables_in([s]) <= own
                )
            # With nothing that makes it, the cell was emptied or no longer parses.
            if not needed or not needed <= made_by[name]:
                stale.add(name)
    for name in records.keys() - full:
        deleted = {s for s in made_by.get(name, ()) if "=" in s} - page.statements
        if deleted or records[name].get("status") == "stale":
            stale.add(name)
    return [name for name in records if name in stale]


def _replay(notebook: Notebook, by_cell: dict[int, list[str]]) -> dict[str, Statements]:
    """Format 1 does not say what made an answer, but the cells' numbers give their order."""
    kernel, made_by = Lineage(), dict[str, Statements]()
    for _, index in sorted((count, index) for index, count in notebook.counts.items()):
        kernel.read(notebook.cells[index])
        made_by |= {name: kernel.checked[name] for name in by_cell[index] if name in kernel.checked}
    return made_by
