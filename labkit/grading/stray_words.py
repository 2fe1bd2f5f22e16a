"""Find what a student typed for an exercise where no check could see it."""

import re
from collections import defaultdict

from labkit.exercises import Source
from labkit.grading.notebook import Notebook

# What the handout puts before a prompt or an option, and after a prompt.
_TRIMMINGS = re.compile(
    r"^(\*\*(Exercise|Question) \d.*?\*\*|- \*\*\(.\)\*\*"
    r"|(You may round to|Your model is scored by|More than one option is right).*)"
)


class StrayWords:
    """Knows the handout's own words, so that it can tell a student's from them."""

    def __init__(self, source: Source) -> None:
        exercises = source.exercises.values()
        self._prose = {_squeezed(cell.text) for cell in source.all_cells if cell.kind != "code"}
        texts = [cell.text for cell in source.all_cells if cell.kind != "code"]
        texts += [e.prompt for e in exercises] + [
            o.text for e in exercises for o in e.options.values()
        ]
        self._lines = {_squeezed(line) for text in texts for line in text.splitlines()}
        self._prompts = {e.name: _squeezed(e.prompt) for e in exercises}
        self._written = {e.name for e in exercises if e.kind == "written"}

    def find(self, notebook: Notebook) -> dict[str, str]:
        """The Markdown in each exercise's place, and for a written one the text in its code too."""
        found, current = defaultdict(list), list[str]()
        for is_code, text in notebook.page:
            squeezed = _squeezed(text)
            asked = [name for name, prompt in self._prompts.items() if prompt in squeezed]
            named = [name for name in self._prompts if name in text and answers(name, text)]
            # An earlier edition's own words are not in the source, and are no student's either.
            is_ours = squeezed in self._prose or text in notebook.built_prose
            is_retired = not asked and (_TRIMMINGS.match(text) or text in notebook.built_prompts)
            if not is_code and (is_ours or is_retired):
                current = []
                continue
            current = named or asked or current
            for name in current:
                if not is_code and text not in notebook.built_prompts:
                    lines = [_TRIMMINGS.sub("", line) for line in text.splitlines()]
                    own = "\n".join(line for line in lines if _squeezed(line) not in self._lines)
                    found[name].append(_without_code(name, own) if name in self._written else own)
                elif is_code and name in self._written and named == [name]:
                    found[name].append(_without_code(name, text))
        words = {name: "\n".join(parts).strip() for name, parts in found.items()}
        return {name: text for name, text in words.items() if re.search(r"\w", text)}


def answers(name: str, text: str) -> bool:
    """Whether `text` holds code that answers or checks the exercise."""
    pattern = rf"""^[ \t]*(?:{name} *=|def {name}\b)|\.check\(\s*["']{name}["']"""
    return bool(re.search(pattern, text, re.MULTILINE))


def _without_code(name: str, text: str) -> str:
    code = rf"""(?m)^[ \t]*(?:{name} *= *|# *|\.\.\.[ \t]*$|lab\.\w+\(.*)|\"\"\"|'''"""
    return re.sub(code, "", text).strip().removeprefix("...").strip(" \n\"'")


def _squeezed(text: str) -> str:
    return " ".join(text.split())
