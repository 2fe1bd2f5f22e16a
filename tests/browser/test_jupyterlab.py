"""A student uses the first lecture in the JupyterLab that `labkit start` opens."""

import json
import os
import re
import shutil
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from jupyter_lab import drag_and_see_a_change, jupyter_lab, look, open_notebook, run_all
from playwright.sync_api import expect

from labkit.cli import main
from labkit.paths import NOTEBOOKS

LESSON = "01_simple_regression.ipynb"
fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """`labkit start` for a newcomer, whose Jupyter has no settings yet."""
    home = tmp_path_factory.mktemp("home")
    with jupyter_lab(home, "labkit", "start") as server:
        yield server


@pytest.fixture
def lesson(server, page, request):
    """A fresh copy of the lesson, open, with its kernel ready."""
    name = f"{request.node.name}.ipynb"
    shutil.copy(server.folder / LESSON, server.folder / name)
    open_notebook(page, server, name)
    return page


def cell_with(page, code):
    return page.locator(".jp-CodeCell").filter(has=page.locator(".cm-content", has_text=code)).first


def run_up_to(page, cell):
    cell.locator(".jp-InputPrompt").click()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+Enter")
    expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"))


def type_in(page, cell, code):
    """Run code in a cell's place, and return its outputs. A comment keeps the cell findable."""
    check = re.search(r'lab\.check\("\w+"', cell.locator(".cm-content").text_content())[0]
    cell.locator(".cm-content").fill(code if check in code else f"# {check}\n{code}")
    page.keyboard.press("ControlOrMeta+Enter")
    return cell.locator(".jp-OutputArea")


def answer(page, cell, name, value):
    type_in(page, cell, f'{name} = {value}\n\nlab.check("{name}", {name})')


def call(server, address, method="GET"):
    headers = {"Authorization": f"token {server.token}"}
    return fetch(Request(server.url + address, headers=headers, method=method))


def test_the_server_needs_its_token_and_listens_on_loopback_only(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    with pytest.raises(HTTPError, match="403"):
        fetch(f"{server.url}api/contents")
    assert len(server.token) >= 32
    assert LESSON in call(server, "api/contents").read().decode()


def test_a_newcomer_lands_in_the_first_lesson(server, page):
    page.goto(f"{server.url}?token={server.token}")
    first = json.loads(min(NOTEBOOKS.glob("*.ipynb")).read_bytes())["metadata"]["title"]
    expect(page.locator(".jp-Notebook h1")).to_contain_text(first)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    settings = json.loads(page.locator("#jupyter-config-data").text_content())
    assert settings["extensionManager"]["can_install"] is False


def test_a_student_strays_stops_and_comes_back(server, lesson):
    cell = cell_with(lesson, 'lab.check("mean_residuals"')
    run_up_to(lesson, cell)
    feedback = cell.locator(".jp-OutputArea")
    expect(feedback).to_contain_text("Not attempted")
    answer(lesson, cell, "mean_residuals", "revenue.mean() - revenue")
    expect(feedback).to_contain_text("Not yet. You took the forecast minus the actual value")

    answer(lesson, cell, "mean_residuals", "revenue - revenue.mean")
    expect(feedback).to_contain_text("Your code stopped. revenue.mean is a method")
    expect(feedback.locator("details pre")).to_be_hidden()
    feedback.locator("summary").click()
    expect(feedback.locator("details pre")).to_contain_text("Traceback")
    look(lesson, "error")

    answer(lesson, cell, "mean_residuals", "revenue = revenue / 1000")
    expect(feedback).to_contain_text("This cell changed revenue")
    answer(lesson, cell, "mean_residuals", "revenue - revenue.mean()")
    expect(feedback).to_contain_text("revenue no longer holds the lesson's value")
    look(lesson, "overwritten")
    expect(type_in(lesson, cell, "lab.restore()")).to_contain_text("Restored")
    answer(lesson, cell, "mean_residuals", "revenue - revenue.mean()")
    expect(feedback).to_contain_text("Right.")

    explorer = cell_with(lesson, "labkit.explore.fit_line")
    run_up_to(lesson, explorer)
    drag_and_see_a_change(lesson, explorer)
    with lesson.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        lesson.keyboard.press("ControlOrMeta+s")

    # The next day, with the kernel gone.
    for session in json.load(call(server, "api/sessions")):
        call(server, f"api/sessions/{session['id']}", "DELETE")
    lesson.reload()
    expect(lesson.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    expect(explorer).to_contain_text("Run this cell again to get its sliders back")
    expect(explorer.locator(".jp-RenderedImage img")).to_have_js_property("complete", True)
    later = cell_with(lesson, 'lab.check("slope_by_hand"')
    expect(type_in(lesson, later, "revenue.mean()")).to_contain_text("This kernel is new")
    expect(type_in(lesson, later, "lab.resume()")).to_contain_text("Back where you stopped")
    look(lesson, "resumed")
    shown = type_in(lesson, later, "lab.progress()\nlab.course()\nlen(mean_residuals)")
    expect(shown).to_contain_text(re.compile("✓ Exercise 1.*The whole course: 1 of.*564"))
    look(lesson, "progress")


@pytest.mark.skipif("OTHER_PYTHON" not in os.environ, reason="OTHER_PYTHON names no Python")
def test_a_packed_lessons_sliders_move_on_other_versions(page, tmp_path):
    name = "04_logistic_regression"
    assert main(["pack", name, "--out", str(tmp_path)]) == 0
    command = ["jupyterlab", "--allow-root", "--ip=127.0.0.1", "--LabApp.news_url=None"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command += ["--LabApp.extension_manager=readonly"]
    with jupyter_lab(tmp_path, *command, python=os.environ["OTHER_PYTHON"]) as server:
        open_notebook(page, server, f"{name}.ipynb")
        run_all(page)
        explorers = page.locator(".jp-OutputArea", has=page.locator(".labkit-readout"))
        expect(explorers).to_have_count(3)
        for explorer in explorers.all():
            drag_and_see_a_change(page, explorer)
        look(page, "other_versions")
