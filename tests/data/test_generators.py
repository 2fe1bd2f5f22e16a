"""What holds for every generator."""

import hashlib
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from labkit import data

# Lessons quote these draws, and graders redraw them: a changed checksum breaks both.
CHECKSUMS = {
    "advertising": "a59dfbd71abcabfe",
    "devices": "c7360633406549bb",
    "line": "790facc545e0408e",
    "loyalty": "8120434b52845230",
    "posts": "f286592e5b2d4c28",
    "power_grid": "32ebd816a1c491ea",
    "purchases": "97e7e57c4ec9667b",
    "shoppers": "75c19b5baf6caaea",
    "stores": "b4b53009eb6eb059",
}
every_generator = pytest.mark.parametrize("generate", [getattr(data, name) for name in CHECKSUMS])


def checksum(table):
    digest = hashlib.sha256()
    for name, column in table.items():
        digest.update(name.encode())
        if pd.api.types.is_numeric_dtype(column):
            digest.update(column.to_numpy().astype("<f8").tobytes())
        else:
            digest.update(",".join(column.tolist()).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("name", CHECKSUMS)
def test_default_draw_is_pinned(name):
    assert checksum(getattr(data, name)()) == CHECKSUMS[name]


@every_generator
@pytest.mark.parametrize("n", [1, 2, 7, np.int64(501)])
def test_any_size_gives_a_complete_table(generate, n):
    table = generate(n=n, seed=np.uint32(2**32 - 1))
    assert table.index.equals(pd.RangeIndex(n))
    assert table.notna().all(axis=None)


@every_generator
def test_the_seed_alone_decides_the_draw(generate):
    first = generate(n=50, seed=3)
    assert first.equals(generate(n=50, seed=3))
    assert not first.equals(generate(n=50, seed=4))


@every_generator
def test_docstring_says_simulated_and_names_every_column(generate):
    for word in ["Simulated", "True model", *generate(n=1).columns]:
        assert word in generate.__doc__


@every_generator
@pytest.mark.parametrize(
    ("argument", "value", "error"),
    [
        ("n", 0, ValueError),
        ("n", 10**12, ValueError),
        ("n", 2.5, TypeError),
        ("n", "100", TypeError),
        ("n", True, TypeError),
        ("seed", -1, ValueError),
        ("seed", 2**32, ValueError),
        ("seed", None, TypeError),
    ],
)
def test_bad_arguments_are_named(generate, argument, value, error):
    with pytest.raises(error, match=f"^{argument} must be a whole number"):
        generate(**{argument: value})


def test_import_adds_no_library_to_numpy_and_pandas():
    script = (
        "import sys, numpy.random, pandas; before = set(sys.modules); import labkit.data;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"labkit"]
