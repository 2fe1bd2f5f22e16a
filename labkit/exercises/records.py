"""The shapes in which an answer is stored and judged. Each is plain JSON, told apart by `kind`."""

from typing import Any, Literal, NotRequired, TypedDict

# A check stores its answer in the cell's output under this type, for `labkit grade --saved`.
ANSWER_TYPE = "application/vnd.labkit.answer+json"
ANSWER_FORMAT = 2  # Format 1 lacks the fields that are marked as new in 2.

Cell = Any  # a number, text, True, False or None


class Blank(TypedDict):
    kind: Literal["blank"]


class Single(TypedDict):
    kind: Literal["single"]
    value: Cell


class Several(TypedDict):
    kind: Literal["list", "set"]
    values: list[Cell]
    labels: NotRequired[list[Cell] | None]


class Table(TypedDict):
    kind: Literal["table"]
    rows: list[list[Cell]]
    labels: list[Cell] | None
    columns: list[Cell] | None


class Model(TypedDict):
    kind: Literal["model"]
    family: str
    terms: list[str]
    numbers: list[float]  # the coefficients, or a tree's node sizes and impurities
    intercept: NotRequired[bool]
    rows: NotRequired[int]
    penalised: NotRequired[bool]
    # From statsmodels:
    errors: NotRequired[list[float]]
    robust: NotRequired[str]
    fitted: NotRequired[list[float]]  # enough to recognise the model under another dummy coding
    data: NotRequired[list[Any] | None]  # new in 2: packed row labels, outcome and design
    meant: NotRequired["Model"]  # new in 2: the fit that an optimiser stopped short of
    # From scikit-learn, all new in 2:
    columns: NotRequired[list[str]]
    classes: NotRequired[list[str]]
    nodes: NotRequired[list[Any] | None]


class Predictions(TypedDict):
    """Any fitted model, by what it predicts for the trial rows."""

    kind: Literal["predictions"]
    values: list[Cell]
    probabilities: list[list[float]] | None  # a column for each class, in sorted order
    model: str  # the name of its class
    outcome: str  # what it was fitted to, if it knows


Shape = Literal["points", "line", "bars", "boxes", "grid"]


class Mark(TypedDict):
    """Something drawn. A bar is its centre, width and length, and a box its two quartiles."""

    shape: Shape
    data: list[Any] | None  # packed
    names: NotRequired[list[str]]  # each bar's or box's category
    groups: NotRequired[list[int]]  # how many there are of each colour
    is_turned: NotRequired[bool]


class Panel(TypedDict):
    marks: list[Mark]
    labels: list[str]  # of both axes, as if any bars or boxes stood upright
    scales: list[str]
    view: list[float]


class Plot(TypedDict):
    kind: Literal["plot"]
    panels: list[Panel]


class Calls(TypedDict):
    """A function, by its results on the trial inputs."""

    kind: Literal["calls"]
    results: list["Plain"]
    reads: NotRequired[str]  # a variable of the notebook's that it uses


class Error(TypedDict):
    """A function, or one of the key's mistakes, that raised."""

    kind: Literal["error"]
    what: str
    lacks_something: NotRequired[bool]  # new in 2: a file or a package
    reads: NotRequired[str]


Oddity = Literal["none", "function", "unfitted", "object", "unreadable"]


class Other(TypedDict):
    """Something that can be no answer. `what` is for showing, and `oddity` for deciding."""

    kind: Literal["other"]
    what: str
    oddity: NotRequired[Oddity]  # new in 2
    type_name: NotRequired[str]  # new in 2


Values = Single | Several | Table
Plain = Blank | Values | Model | Predictions | Plot | Calls | Error | Other


class SavedAnswer(TypedDict):
    """What a check leaves in the notebook."""

    format: int
    lab: str
    student_id: str
    name: str
    answer: Plain
    status: str
    made_by: NotRequired[list[str]]  # new in 2: see lineage.py
