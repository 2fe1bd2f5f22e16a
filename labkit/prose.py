"""Markdown and maths as HTML that needs no network, for slides, the site and grading's pages."""

import re
from collections.abc import Callable
from html import escape

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from labkit.errors import LabkitError


def mathml(latex: str, is_block: bool) -> str:
    """Maths as MathML, which browsers draw by themselves."""
    # latex2mathml knows the aligned environment under its other name only.
    latex = latex.replace("{aligned}", "{align*}")
    try:
        maths = convert(latex, display="block" if is_block else "inline")
    except Exception as error:  # its errors share no base class
        raise LabkitError(f"This maths cannot be read. Check its braces: {latex}") from error
    # Browsers leave no room round a sign between two texts, or round a function's name.
    maths = re.sub("<mtext>([^<]*)</mtext>", r'<mi mathvariant="normal">\1</mi>', maths)
    return re.sub("<mi>(?=(?:log|ln|exp|min|max)<)", '<mi style="padding:0 0.15em">', maths)


def lesson_reader(highlight: Callable[[str, str, str], str]) -> MarkdownIt:
    """Reads all that JupyterLab does. A bad formula is an error, for its author to mend."""
    return _with_maths(_reader(highlight=highlight), mathml)


def message_reader() -> MarkdownIt:
    """A message may quote a student, so its HTML, links and dollar signs stay text."""
    return _reader(html=False).disable(["link", "image", "autolink"])


def prompt_reader() -> MarkdownIt:
    """As for a message, with maths. A bad formula stays as typed: none is worth a class's marks."""
    return _with_maths(message_reader(), _mathml_or_text)


def _reader(**options: object) -> MarkdownIt:
    return MarkdownIt("commonmark", options).enable(["table", "strikethrough"])


def _with_maths(reader: MarkdownIt, draw: Callable[[str, bool], str]) -> MarkdownIt:
    return reader.use(
        dollarmath_plugin,
        allow_digits=False,  # "$5 or $10" is money.
        double_inline=True,
        renderer=lambda latex, options: draw(latex, options["display_mode"]),
    )


def _mathml_or_text(latex: str, is_block: bool) -> str:
    try:
        return mathml(latex, is_block)
    except LabkitError:
        return escape(latex)
