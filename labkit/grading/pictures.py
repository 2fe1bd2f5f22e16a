"""Find the handout's own figures in a submission. Nobody will see them, so they need not run."""

import re

from labkit.exercises import Source
from labkit.exercises.lineage import Lineage


class Pictures:
    def __init__(self, source: Source) -> None:
        cells = [
            cell for cell in source.cells if "alt" in cell.metadata and "given" not in cell.tags
        ]
        # For each figure's code, the variables that it makes or changes.
        self._leaves = {
            cell.text: set(Lineage([cell.text]).behind)
            for cell in cells
            if "import" not in cell.text
        }

    def left_out(self, cells: list[str]) -> list[str]:
        """The cells, with each unchanged figure emptied unless other code names what it leaves."""
        kept = "\n".join(code for code in cells if code not in self._leaves)
        words = set(re.findall(r"\w+", kept))
        # A figure that must run may build on an earlier one.
        for code in reversed(cells):
            if self._leaves.get(code, set()) & words:
                words.update(re.findall(r"\w+", code))
        return [
            "" if code in self._leaves and not self._leaves[code] & words else code
            for code in cells
        ]
