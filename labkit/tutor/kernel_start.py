"""`labkit start` names this file in PYTHONSTARTUP, so that each new kernel runs it."""


def _start_labkit() -> None:
    import builtins
    import contextlib
    import os

    if own := os.environ.get("LABKIT_OWN_STARTUP"):
        with contextlib.suppress(OSError), open(own, "rb") as file:
            exec(compile(file.read(), own, "exec"), globals())
    # Another Python may be the kernel, or this may be a prompt in JupyterLab's terminal.
    with contextlib.suppress(ImportError):
        from labkit.tutor.fresh import watch

        if get_ipython := getattr(builtins, "get_ipython", None):
            watch(get_ipython())


_start_labkit()
del _start_labkit
