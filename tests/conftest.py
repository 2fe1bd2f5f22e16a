import os

import pytest

# Test workers share the cores; threads inside each one would only fight over them.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")


@pytest.fixture
def student(tmp_path, monkeypatch):
    """Someone with a fresh kernel and an empty folder. Their figures are built, but not painted."""
    import matplotlib.pyplot as plt
    from student import Student

    plt.switch_backend("module://labkit.grading.backend")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    with plt.rc_context():
        someone = Student(tmp_path)
        yield someone
        someone.stop()
    plt.switch_backend("agg")
