"""A prompt's maths on a feedback page."""

import re

from labkit.course.markup import prose_html

MATHS = r"""$\log x$ and $$\text{TP} + \text{FN}$$ in a line, then

$$
\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}
$$

to end"""


def feedback_for(course, folder, words):
    text = course.path.read_text(encoding="utf-8")
    escaped = words.replace("\\", "\\\\").replace("\n", "\n    ")
    course.folder(folder, {"hw_tiny.py": text.replace("the mean of `values`", escaped)})
    course.folder(folder / "in", {"a.ipynb": course.finished("a", centre=0)})
    rows = course.grade(folder / "in", folder / "out", "--saved", source=folder / "hw_tiny.py")
    assert rows["a"]["status"] == "graded"
    return (folder / "out/feedback/a.html").read_text(encoding="utf-8")


def test_feedback_pages_and_slides_draw_the_same_maths(course, tmp_path):
    on_page, on_slide = (
        re.findall("<math.*?</math>", html, re.DOTALL)
        for html in (feedback_for(course, tmp_path, MATHS), prose_html(MATHS))
    )
    assert on_page == on_slide
    assert ['display="block"' in maths for maths in on_page] == [False, True, True]
    assert "<mtable" in on_page[2]


def test_a_bad_formula_stays_as_typed_and_the_work_is_graded(course, tmp_path):
    assert "a&lt;x^" in feedback_for(course, tmp_path, "$a<x^$")
