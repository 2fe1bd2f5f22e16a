"""Explain code that Python cannot read."""

import re

from labkit.exercises.verdict import quoted

# Each is a pattern in the faulty line, outside its quotes, and what to say. The first fit wins.
_IN_LINE = [
    (
        r"^[^=(\[]*[-+*/](?:[^=(]|\([^=()]*\))*(?<![-+*/<>!])=[^=]",
        "has a calculation on the left of `=`. Python cannot solve an equation: rearrange it "
        "yourself, with only a name on the left.",
    ),
    (
        r"[=<>] *\d+\.[a-z]+\(",
        "calls a method on a number. Put round brackets about the whole comparison first.",
    ),
    (
        r"^[^{]*[(,] *\"\" *:",
        'has `"name": value` pairs with no curly brackets about them: `{"name": value}`.',
    ),
    (
        r"[-+*/(,=] *\.[a-zA-Z]",
        "has a dot with nothing before it. Say whose part you want each time, as in `fit.params`.",
    ),
    (r"[“”‘’]", 'has curly quotes, as a word processor makes them. Type straight ones: `"`.'),
    (r"[²³×÷−–√]", "has a maths symbol. Python writes `**2`, `*`, `/`, `-` and `np.sqrt(...)`."),
    (r"[\w)] *~", 'has a formula with no quotes round it. Write it as text: `"y ~ x"`.'),
    (r"\w\$\w", 'picks a column with `$`, as R does. In Python it is `table["column"]`.'),
    (r"\$", "has a `$`. Give the bare number, with no unit."),
    (r"%>%|\|>|%\*%|%in%", "has an operator from R. Python chains its steps with a dot."),
    (r"[-+*/(=] *\|[^|]+\|", "has bars for an absolute value. Python writes `np.abs(...)`."),
    (r" in +\w+:\w+ *:", "has a range as R writes it. Python writes `range(first, last + 1)`."),
    (r"=>|=<|<>", "has a comparison that Python lacks. It writes `>=`, `<=` and `!=`."),
    (r"&&|\|\|", "has `&&` or `||`. Join comparisons with a single `&` or `|`."),
    (r"![^=]", 'has `!` for "not". For a column of true and false, Python writes `~`.'),
    (r"\d *% *($|[,)\]])", "has a `%` sign. Write a percentage as a fraction, such as `0.25`."),
    (r"\.\.\. *[\w(\[\"]|[\w)\]\"] *\.\.\.", "still has the `...`. Your answer replaces the dots."),
    (r"^[\w ]+= *=", "has two `=` where one is enough."),
    (r"^[\w ]+= *$", "has nothing after its `=`."),
    (r"\b(AND|OR)\b", "has `AND` or `OR`. Join comparisons with `&` or `|`, each in brackets."),
    (
        r"\b\d+\.?\d*(?![eE][-+]?\d)[a-zA-Z]",
        "has a number against a name. Python needs a `*` to multiply, and takes no units.",
    ),
    (r"\. *[\[(]", "has a dot before a bracket. Leave the dot out."),
    (r"\[ *,|, *\]\]?\.|\[ *\]", 'has a gap inside square brackets. Write `:` for "all rows".'),
]
# Patterns in Python's own message.
_IN_MESSAGE = [
    (r"was never closed|incomplete input|EOF", "opens a bracket that is never closed. Count them."),
    (r"unmatched", "closes a bracket that was never opened. Count them."),
    (
        r"does not match opening",
        "closes a bracket with one of another kind. Pair each `(` with a `)`, and each `[` with a "
        "`]`.",
    ),
    (
        r"unterminated",
        "opens a quote that is never closed. Text needs the same quote at both ends.",
    ),
    (r"expected ':'", "needs a `:` at its end."),
    (
        r"expected an indented block",
        "must be indented, since it belongs to the line that ends in `:`.",
    ),
    (
        r"unexpected indent|unindent|inconsistent use",
        "has the wrong number of spaces before it. Line it up with the lines that it belongs with.",
    ),
    (
        r"'return' outside",
        "has `return` outside a function. Indent it under the `def`, or assign with `=`.",
    ),
    (
        r"positional argument follows",
        "has an argument with no name after one that has a name. Name it too, as in `data=...`.",
    ),
    (r"keyword argument repeated", "gives the same argument twice."),
    (
        r"leading zeros",
        "has a number that starts with 0. Write numbers without commas, as in `55000`.",
    ),
    (
        r"instead of '='|cannot contain assignment",
        "has a single `=` where Python expects none. `==` compares, a dictionary uses `:`, and "
        "`=` may follow only a plain name.",
    ),
    (r"cannot assign to", "has a calculation on the left of `=`. The name goes on the left."),
    (
        r"':' expected after dictionary key",
        'mixes up a dictionary, which is written `{"name": value}`.',
    ),
    (
        r"forgot a comma",
        "has two things side by side. A comma or an operator is missing between them, or a "
        "bracket is not closed.",
    ),
]
_LAST = [
    (
        r"^\s*(?!(def|for|if|return|import|from|while)\b)\w+ +\w+ *=",
        "has a space in a name. Use `_` in its place.",
    ),
    (
        r"(?<![\w.])(?!(def|for|if|in|is|not|and|or|as|else|return|import|from"
        r"|lambda)\b)\w+ +(?!(for|if|in|is|not|and|or|as|else|import)\b)\w",
        "has words side by side. Text needs quotes round it, and multiplying needs a `*`.",
    ),
    (
        r"[-+*/&|,] *$|^\s*[*/&|.]",
        "is one part of a calculation that runs over two lines. Put round brackets about the "
        "whole of it.",
    ),
    (
        r"[)\]] *[\w\"]",
        "has two things side by side. A comma or an operator is missing between them.",
    ),
]


def explain_syntax(error: SyntaxError, cell: str) -> str:
    lines = cell.splitlines()
    line = (error.text or "".join(lines[(error.lineno or 1) - 1 :][:1])).strip("\n")
    line = line.splitlines()[0] if line else ""
    bare = re.sub(r""""[^"]*"|'[^']*'""", '""', line).partition("#")[0].rstrip()
    found = [say for pattern, say in _IN_LINE if re.search(pattern, bare)]
    told = [say for pattern, say in _IN_MESSAGE if re.search(pattern, error.msg)]
    found = told + found if re.search("unterminated|indent", error.msg) else found + told
    found += [say for pattern, say in _LAST if re.search(pattern, bare)]
    shown = line.strip() if len(line) < 70 else f"{line.strip()[:60]} …"
    if found:
        return f"The line {quoted(shown)} {found[0]}"
    near = line[max((error.offset or 1) - 1, 0) :][:15]
    place = f", from {quoted(near)} on" if near.strip() else ""
    return (
        f"Python cannot read the line {quoted(shown)}{place}. Check its brackets, commas and "
        "quotes."
    )


def comma_in_number(code: str) -> str:
    """Python reads `4,000` as two numbers, and goes on."""
    bare = re.sub(r""""[^"\n]*"|'[^'\n]*'|#.*|\[[\d,]*\]""", "", code)
    found = re.search(r"(?<![\w.,])\d{1,3}(,\d{3})+(?![\d,])", bare)
    if not found or not re.search(rf"[-+*/=<>] *{found[0]}|{found[0]}[.\d]* *[-+*/<>]", bare):
        return ""
    return f"Python reads `{found[0]}` as separate numbers. Write it with no comma."
