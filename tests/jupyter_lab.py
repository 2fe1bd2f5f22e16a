"""A real JupyterLab, as a command opens it for someone whose Jupyter has no settings."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace
from uuid import uuid4

import psutil
from playwright.sync_api import expect


@contextmanager
def jupyter_lab(home, *command, python=sys.executable, draws_every_cell=True):
    (home / "config").mkdir()
    # Drawing every cell, on the screen or off it, lets the tests find cells by their text.
    settings = home / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    if draws_every_cell:
        (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}', "utf-8")
    no_window = {"ServerApp": {"open_browser": False}, "LabApp": {"open_browser": False}}
    (home / "config/jupyter_server_config.json").write_text(json.dumps(no_window), "utf-8")
    places = {f"JUPYTER_{n.upper()}_DIR": str(home / n) for n in ("config", "data", "runtime")}
    own = {n: v for n, v in os.environ.items() if n != "PYTHONPATH" or python == sys.executable}
    with open(home / "log", "wb") as log:
        process = psutil.Popen(
            [python, "-m", *command],
            cwd=home, env=own | places, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
        )  # fmt: skip
    try:
        deadline = time.monotonic() + 180
        while b"to stop this server" not in (said := (home / "log").read_bytes()):
            assert process.poll() is None and time.monotonic() < deadline, said.decode()
            time.sleep(0.2)
        [record] = home.glob("runtime/jpserver-*.json")
        yield SimpleNamespace(**json.loads(record.read_bytes()), folder=home / "my-course")
    finally:
        family = [process, *process.children(recursive=True)] if process.poll() is None else []
        for member in family:
            member.kill()
        psutil.wait_procs(family, timeout=30)


def open_notebook(page, server, name):
    """In a workspace of its own, with its kernel ready."""
    page.goto(f"{server.url}lab/workspaces/{uuid4().hex}/tree/{name}?token={server.token}")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")


def run_all(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


def drag_and_see_a_change(page, explorer):
    picture, readout = explorer.locator("img.widget-image"), explorer.locator(".labkit-readout")
    expect(picture).to_have_js_property("naturalWidth", 900)
    before, numbers = picture.screenshot(), readout.text_content()
    handle = explorer.locator(".noUi-handle, .ui-slider-handle").first  # ipywidgets 8, or 7
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 90, box["y"] + box["height"] / 2, steps=5)
    page.mouse.up()
    expect(readout).not_to_have_text(numbers)
    deadline = time.monotonic() + 60
    while picture.screenshot() == before:
        assert time.monotonic() < deadline, "The picture did not change."


def look(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")
