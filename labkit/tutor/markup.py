"""The little Markdown that a card needs, since a student's Python may have no Markdown library."""

import re
from html import escape

_FENCE = re.compile(r"(?ms)^```\w*\n(.*?)^```$")
_LITERAL = re.compile(r"\\([^\w\s]|_)|(?<!`)(`+)(?!`)(.+?)(?<!`)\2(?!`)", re.DOTALL)
_ITEM = re.compile(r"(?m)^(?:\d+\.|[-*]) +")


def to_html(markdown: str) -> str:
    """Paragraphs, lists, code, bold and italics. Links and HTML stay text."""
    blocks = []
    for place, part in enumerate(_FENCE.split(markdown)):
        if place % 2:
            blocks.append(f"<pre><code>{_text(part)}</code></pre>")
            continue
        for block in filter(None, map(str.strip, re.split(r"\n\s*\n", part))):
            lead, *items = _ITEM.split(block)
            kind = "ol" if re.search(r"(?m)^\d+\. ", block) else "ul"
            listed = "".join(f"<li>{_inline(item.strip())}</li>" for item in items)
            blocks += [f"<p>{_inline(lead.strip())}</p>"] * bool(lead)
            blocks += [f"<{kind}>{listed}</{kind}>"] * bool(items)
    return "\n".join(blocks)


def _inline(text: str) -> str:
    literals = []

    def set_aside(found: re.Match[str]) -> str:
        literals.append(_text(found[1]) if found[1] else f"<code>{_text(found[3])}</code>")
        return "\0"

    text = _text(_LITERAL.sub(set_aside, text.replace("\0", "")))
    text = re.sub(r"(?s)\*\*(?=\S)(.+?)(?<=\S)\*\*", r"<strong>\1</strong>", text)
    text = re.sub(r"\*(?=[^\s*])([^*]+)(?<=\S)\*", r"<em>\1</em>", text)
    return re.sub("\0", lambda _: literals.pop(0), text)


def _text(text: str) -> str:
    return escape(text, quote=False)
