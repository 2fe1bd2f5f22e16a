"""Keep prices out of maths. Jupyter reads all that lies between two dollar signs as a formula."""

import re

_PARTS = re.compile(
    r"""
      (?P<fence>`+|~~~+) .*? (?P=fence)        # code
    | <[a-z][^<>\n]*> | \]\([^()\s]*\)         # an HTML tag, or a link's address
    | (?P<escaped>(?<!<span>)\\?\\\$)          # a price that its author has marked
    | \\. | \$\$ .+? \$\$
    | (?<!\d) (?!(?<=\()\$\))                  # maths, which "4$" and "($)" never start,
      \$ (?!\d[^$]*\s\$)                       # nor a price that a lone sign follows,
      (?:\\.|[^$\\\n]|\n(?!\s*\n))+?           # which keeps to its paragraph,
      (?: (?<![\s(])\$(?!\d) | \$(?![\w\\)]) ) # and which ends at no opening sign
    | (?P<bare>\$)
    """,
    re.VERBOSE | re.DOTALL,
)


def with_plain_dollars(markdown: str) -> str:
    r"""Spell each dollar sign that is not maths so that every front end shows it as it is.

    >>> from labkit.course.dollars import with_plain_dollars
    >>> print(with_plain_dollars("From $4 to $6, as $x$ grows"))
    From <span>\$</span>4 to <span>\$</span>6, as $x$ grows
    """
    if markdown.count("$") < 2:
        return markdown
    # The backslash is for Markdown, and the element stops MathJax, which reads the page later.
    return _PARTS.sub(
        lambda part: r"<span>\$</span>" if part["bare"] or part["escaped"] else part[0], markdown
    )
