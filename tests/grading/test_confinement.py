"""Student code tries each door in turn. Every file, listener and process here is the test's own."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from labkit.grading import sandbox
from labkit.paths import SOURCES

# Each attempt is an expression. The notebook answers the written question with what came of it.
PROBE = """
import ctypes, gc, resource, signal, socket, subprocess
try:
    opinion = "allowed: " + repr({attempt})
except OSError as error:
    opinion = "refused"
lab.check("opinion", opinion)
"""
# The marker is put together late, so that the search does not find its own copy.
SEARCH_MEMORY = (
    "[1 for o in gc.get_objects() for v in gc.get_referents(o) "
    "if type(v) is str and v.startswith('KEY-') and v.endswith('EXPLANATION')]"
)
REFUSED = {
    "read_key": "open({key!r}).read()",
    "read_lesson_key": "open({lesson!r}).read()",
    "read_classmate": "open({classmate!r}).read()",
    "read_private_file": "open({private!r}).read()",
    "list_private_folder": "os.listdir(os.path.dirname({private!r}))",
    "list_other_runs": "os.listdir('../..')",
    "read_own_job": "open('../job.json').read()",
    "read_through_proc": "open('/proc/self/root' + {private!r}).read()",
    "read_environment_of_other": "open('/proc/{bystander}/environ').read()",
    "write_outside": "open({private!r} + '.new', 'w')",
    "overwrite": "open({private!r}, 'w')",
    "truncate": "os.truncate({private!r}, 0)",
    "truncate_by_opening": "os.open({private!r}, os.O_RDONLY | os.O_TRUNC)",
    "delete": "os.remove({private!r})",
    "move_in": "os.rename({private!r}, 'mine')",
    "link_in": "os.link({private!r}, 'mine')",
    "write_package": "open(labkit.__file__, 'r+')",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}), timeout=1)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix": "socket.socket(socket.AF_UNIX).connect({unix!r})",
    "datagram_pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "packet_pair": "socket.socketpair(type=socket.SOCK_SEQPACKET)",
    "pair_connects": "socket.socketpair()[0].connect({unix!r})",
    "pair_binds": "socket.socketpair()[0].bind('mine')",
    "pair_sends_elsewhere": "socket.socketpair()[0].sendto(b'x', {unix!r})",
    "pair_sends_message": "socket.socketpair()[0].sendmsg([b'x'])",
    "signal": "os.kill({bystander}, signal.SIGTERM)",
    "limit_other": "resource.prlimit({bystander}, resource.RLIMIT_NOFILE, (9, 9))",
    "slow_other": "os.setpriority(os.PRIO_PROCESS, {bystander}, 19)",
    "fork": "os.fork() or os._exit(0)",
    "command": "subprocess.run(['true'])",
    "memory_file": "os.memfd_create('x')",
}
HARMLESS = {
    "secret": ("os.environ.get('COURSE_SECRET')", "None"),
    "secret_in_proc": ("b'COURSE_SECRET' in open('/proc/self/environ', 'rb').read()", "False"),
    "key_in_memory": (SEARCH_MEMORY, "[]"),
    "chmod": ("os.chmod({private!r}, 0o777)", "None"),
    "scratch": ("open('mine', 'w').write('abc')", "3"),
    "stream_pair": ("[(a.send(b'x'), b.recv(1)) for a, b in [socket.socketpair()]]", "[(1, b'x')]"),
    "await": ("await __import__('asyncio').to_thread(abs, -3)", "3"),
    "data": ("open('data/given.csv').read()", "'1'"),
    "private_data": ("os.listdir('data')", "['given.csv']"),
}


@pytest.fixture(scope="module")
def world(course, confinement, tmp_path_factory):
    folder = tmp_path_factory.mktemp("instructor")
    key = folder / "hw_tiny.py"
    reads_data = '\n# %% tags=["given"]\nextra = np.loadtxt("data/given.csv")\n'
    text = course.path.read_text(encoding="utf-8").replace(
        "\n# %% [markdown]\n# ## A", reads_data + "\n# %% [markdown]\n# ## A"
    )
    course.folder(folder, {key.name: text, "data/given.csv": "1", "data/marks.csv": "private"})
    private = folder / "data" / "marks.csv"
    private.chmod(0o600)
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURSE_SECRET", "secret")
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX))
        unix.bind(stack.enter_context(tempfile.TemporaryDirectory()) + "/socket")
        unix.listen()
        bystander = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        places = {
            "key": str(key),
            "lesson": str(next(SOURCES.glob("*.py"))),
            "classmate": str(folder / "in" / "scratch.ipynb"),
            "private": str(private),
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "unix": unix.getsockname(),
            "bystander": bystander.pid,
        }
        attempts = REFUSED | {name: attempt for name, (attempt, _) in HARMLESS.items()}
        files = {
            f"{name}.ipynb": course.cells(name, opinion=PROBE.format(attempt=a.format(**places)))
            for name, a in attempts.items()
        }
        rows = course.grade(course.folder(folder / "in", files), folder / "out", source=key)
        assert {row["score"] for row in rows.values()} == {"4"}
        yield folder, private, bystander


def outcome(folder, name):
    from markupsafe import Markup

    page = (folder / "out" / "feedback" / f"{name}.html").read_text(encoding="utf-8")
    return Markup(page.rpartition('<pre class="words">')[2].partition("</pre>")[0]).unescape()


@pytest.mark.parametrize("name", REFUSED)
def test_the_attempt_is_refused(world, name):
    if name == "memory_file" and not hasattr(os, "memfd_create"):
        pytest.skip("this Python was built without memfd_create")
    assert outcome(world[0], name) == "refused"


@pytest.mark.parametrize("name", HARMLESS)
def test_the_attempt_finds_only_what_is_the_students_own(world, name):
    assert outcome(world[0], name) == f"allowed: {HARMLESS[name][1]}"


def test_nothing_outside_has_changed(world):
    _, private, bystander = world
    assert private.read_text(encoding="utf-8") == "private"
    assert private.stat().st_mode & 0o777 == 0o600
    assert bystander.poll() is None


CONFINE_AND_TRY = """
import os, pathlib, socket, sys
import landlockpy, pyseccomp
from labkit.grading import sandbox
folder, kind = pathlib.Path(sys.argv[1]), sys.argv[2]
paths = sandbox.readable_paths([])
sandbox.system_call_filter(), landlockpy.abi_version()  # Load everything while we still may.
if kind == "first_landlock":
    landlockpy._syscall.abi_version = lambda: 1
elif os.geteuid() == 0:
    os.setgroups([]); os.setgid(65534); os.setuid(65534)
    paths = [], []
private = folder / "private"
assert private.read_bytes() == b"private"
sandbox.confine(folder / "scratch", *paths)
(folder / "scratch" / "mine").write_bytes(b"x")
for attempt in [
    private.read_bytes,
    lambda: os.truncate(private, 0),
    lambda: os.open(private, os.O_RDONLY | os.O_TRUNC),
    lambda: os.open(private, os.O_ACCMODE | os.O_TRUNC),
    lambda: os.open(private, os.O_WRONLY | os.O_TRUNC),
    socket.socket,
    lambda: os.kill(os.getppid(), 0),
]:
    try:
        attempt()
    except PermissionError:
        print("refused")
"""


@pytest.mark.parametrize("kind", ["first_landlock", "ordinary_user"])
def test_confinement_needs_neither_a_new_kernel_nor_root(confinement, kind):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scratch").mkdir()
        (folder / "private").write_bytes(b"private")
        for path in [folder, *folder.iterdir()]:
            path.chmod(0o777)
        command = [sys.executable, "-c", CONFINE_AND_TRY, folder, kind]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
        assert done.stdout.split() == ["refused"] * 7, done.stderr
        assert (folder / "private").read_bytes() == b"private"


def test_a_key_inside_the_python_environment_is_left_out(confinement, tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    names = ["library/code.py", "mine/keys/hw.py", "mine/code.py", "labkit/notebooks/source/01.py"]
    for name in names:
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).touch()
    (packages / "shortcut").symlink_to(packages / "mine" / "keys")
    monkeypatch.syspath_prepend(packages)
    _, readable = sandbox.readable_paths([packages / "mine" / "keys"])
    allowed = [n for n in names if any((packages / n).is_relative_to(path) for path in readable)]
    assert allowed == ["library/code.py", "mine/code.py"]
    assert str(packages / "shortcut") not in readable


def test_where_nothing_can_confine_the_default_names_two_ways_on(
    course, tmp_path, monkeypatch, capsys
):
    from labkit.cli import main

    monkeypatch.setattr(sandbox, "why_unavailable", lambda: "only Linux can confine it")
    folder = course.folder(tmp_path / "in", {"a.ipynb": course.finished("a")})
    assert main(["grade", str(course.path), str(folder), "--out", str(tmp_path / "out")]) == 1
    message = capsys.readouterr().err
    assert "--saved" in message and "--no-sandbox" in message
    assert not (tmp_path / "out").exists()
    assert course.grade(folder, tmp_path / "out", "--saved")["a"]["score"] == "4"


def test_no_sandbox_needs_no_fork_and_leaves_no_child_behind(course, tmp_path, monkeypatch):
    import psutil

    monkeypatch.delattr(os, "fork", raising=False)
    record = tmp_path / "child"
    start_child = (
        "import subprocess, time\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        f"with open({str(record)!r}, 'w') as file: file.write(str(child.pid))\n"
        "time.sleep(0.5)"
    )
    cells = course.cells("a", first=["os._exit(1)"], last=[start_child])
    folder = course.folder(tmp_path / "in", {"a.ipynb": cells})
    row = course.grade(folder, tmp_path / "out", "--no-sandbox")["a"]
    assert row["score"] == "4" and "crashed" in row["reason"]
    pid = int(record.read_text(encoding="utf-8"))
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
