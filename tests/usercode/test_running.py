"""Whatever the user's code does, a record comes back and no process is left."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
import pytest

from mazeviz import BadInput, Maze, Settings, build
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from mazeviz.usercode import CHILD_OPTION, limits, process
from mazeviz.usercode.record import Problem, named_values, packed, unpacked
from mazeviz.usercode.running import Runner, run_script
from mazeviz.usercode.script import Script, built_in_script, read_script
from tests.usercode.scripts import OPEN, RECURSIVE, changed, ran, search_of

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
SWALLOWS = "while True:\n    try:\n        graph.neighbors(start)\n    except:\n        pass"


@pytest.mark.parametrize("traced", [False, True])
@pytest.mark.parametrize(
    ("body", "kind", "line", "message"),
    [
        ("pass", "none", None, ""),
        ("x = 1\n{}[start]", "exception", 3, "KeyError: (0, 0)"),
        ("input('go?')", "exception", 2, "EOFError: a search has no keyboard"),
        ("raise KeyboardInterrupt", "exception", 2, "KeyboardInterrupt"),
        ("raise ValueError('a\\n\\udc80' * 10**6)", "exception", 2, "ValueError: a ?a"),
        ("class Odd(Exception):\n    __str__ = None\nraise Odd", "exception", 4, "Odd"),
        ("return search(graph, start, goal)", "exception", 2, "RecursionError"),
        ("graph.neighbors((-1, 0))", "exception", 2, "was given (-1, 0), which is not floor"),
        ("graph.neighbors((3, start))", "exception", 2, "needs a square (x, y), not (3, (0, 0))"),
        ("graph.cost(start, (0.0, 1.0))", "exception", 2, "graph.cost needs a square"),
        ("x = (", "syntax error", 2, "never closed"),
        ("import sys\nsys.exit(0)", "exit", 3, ""),
        ("import os\nos._exit(3)", "killed", None, "status 3"),
        ("while True: graph.neighbors(start)", "expansions", 2, ""),
        (SWALLOWS, "expansions", 4, ""),
        ("x = bytearray(2**60)", "memory", 2, ""),
        ("return 7", "not a route", None, "7"),
        ("return []", "not a route", None, "an empty list"),
        ("return {start: None}", "not a route", None, "dict of 1"),
        ("return [start], 0", "not a route", None, "a tuple whose item 0 is list of 1"),
        ("return [start, (10**99, 0)]", "not a route", None, "item 1"),
        ("return reversed([list(goal), start])", "route", None, ""),
        ("import sys\nsys.stdout.close()\nsys.stdout = None\nbreakpoint()", "none", None, ""),
        ("import threading, time\nthreading.Thread(target=time.sleep, args=[99]).start()", "none", None, ""),
    ],
)
def test_each_ending_is_told_with_its_line(body, kind, line, message, traced):
    record = ran(search_of(body), traced=traced)
    assert (record.ending.kind, record.ending.line) == (kind, line) and message in record.ending.message
    assert unpacked(packed(record), Script(record.name, record.source)) == record


@pytest.mark.parametrize("loop", ["while True: pass", "time.sleep(99)", "sum(itertools.repeat(0))"])
def test_time_runs_out_at_a_line_even_inside_one_call(loop):
    record = ran(search_of(f"import itertools, time\nprint('hi'); time.sleep(0.1)\n{loop}"), seconds=0.6)
    assert (record.ending.kind, record.ending.line, record.ending.message) == ("time", 4, "0.6 s")
    assert record.printed == "hi\n"


def test_runaway_memory_is_stopped():
    ending = ran(search_of("hoard = []\nwhile True: hoard.append(b'x' * 2**24)"), seconds=120).ending
    assert (ending.kind, ending.line) == ("memory", 3)


def test_memory_is_watched_from_outside_where_no_limit_holds(monkeypatch):
    monkeypatch.setattr(process, "ASK_MEMORY_EVERY", 0.05)
    monkeypatch.setattr(process, "MAX_MEMORY", 2**27)
    assert ran(search_of("hoard = b'x' * 2**28\nwhile True: pass")).ending.kind == "memory"


@posix
@pytest.mark.parametrize(("name", "line"), [("SIGKILL", None), ("SIGSEGV", 3)])
def test_a_killed_child_is_told(name, line):
    ending = ran(search_of(f"import signal\nsignal.raise_signal(signal.{name})")).ending
    assert (ending.kind, ending.message, ending.line) == ("killed", name, line)


def test_printing_of_any_kind_is_kept_up_to_a_limit(capfd):
    record = ran(search_of("import os, sys\nprint('é', file=sys.stderr)\nos.write(1, b'raw')\nreturn [start]"))
    assert (record.printed, record.is_printed_cut) == ("é\nraw", False)
    for flood in "print('x' * 999)", "os.write(1, b'x' * 999)":
        record = ran(search_of(f"import os\nfor _ in range(5000): {flood}\nreturn [start]"))
        assert (record.ending.kind, len(record.printed), record.is_printed_cut) == ("route", limits.MAX_PRINTED, True)
    assert capfd.readouterr() == ("", "")


def test_the_trace_has_lines_variables_and_printing_over_time():
    body = (
        "class Odd:\n    __repr__ = None\nodd, big = Odd(), [0] * 27\nprint('a')\nnear = graph.neighbors(start)\n1 / 0"
    )
    record = ran(search_of(body), traced=True)
    last, before = record.traced_line(-1), record.traced_line(record.rows_after(0)[-1])
    assert (before.line, before.expansions, before.printed, record.traced_line(0).printed) == (6, 0, "a\n", "")
    assert last.variables == {
        "start": "(0, 0)",
        "goal": "(3, 2)",
        "odd": "Odd",
        "big": str([0] * 27),
        "near": "[(1, 0), (0, 1)]",
    }
    assert (last.line, last.expansions) == (7, 1) and named_values(record.ending.variables) == last.variables
    assert not record.is_trace_cut


@pytest.mark.skipif((3, 12) <= sys.version_info < (3, 14), reason="these Pythons have a fixed limit on calls through C")
def test_a_deep_recursion_works_and_its_trace_is_cut():
    record = ran(RECURSIVE, Task.of(Maze(np.zeros((201, 201), bool)), goal=(100, 100)), traced=True)
    assert len(record.route) > 20_000 and record.is_trace_cut and len(record.trace) == limits.MAX_TRACED


def test_an_endless_search_keeps_its_beginning_and_its_count():
    task = Task.of(Maze(np.zeros((9, 9), bool)))
    record = ran(search_of("while True: graph.neighbors(start)"), task)
    assert (record.calls, len(record.squares)) == (81 * limits.EXPANSIONS_PER_SQUARE, limits.KEPT_OF_STOPPED)


def test_a_board_that_is_too_large_is_not_run():
    assert ran(RECURSIVE, Task.of(Maze(np.zeros((1025, 1024), bool)))).ending.kind == "not run"


@pytest.mark.parametrize(
    ("head", "encoding"), [("", "utf-8-sig"), ("", "utf-16"), ("# coding: latin-1", "latin-1"), ("", "utf-8")]
)
def test_files_in_any_encoding_run_with_their_siblings_afresh(head, encoding):
    folder = Path("é x")
    folder.mkdir()
    (folder / "helper.py").write_text("calls = []", encoding="utf-8")
    lines = [head, "import helper", "def search(*_):", " helper.calls += 'é'", " print(*helper.calls)"]
    (folder / "mine.py").write_bytes("\r\n".join([*lines, "if __name__ == '__main__': 1 / 0"]).encode(encoding))
    with closing(Runner(read_script(folder / "mine.py"))) as runner:
        assert [run(runner.run(Problem.of(OPEN))).printed for _ in range(2)] == ["é\n", "é\n"]
    assert sorted(path.name for path in folder.iterdir()) == ["helper.py", "mine.py"]


@pytest.mark.parametrize("source", ["", "search = 3", "1 / 0", "\0"])
def test_a_file_may_not_get_as_far_as_its_search(source):
    assert ran(Script("mine.py", source)).ending.is_loading


def test_the_packaged_app_can_be_the_child(monkeypatch):
    monkeypatch.setattr(process, "command", lambda: [sys.executable, str(ROOT / "main.py"), CHILD_OPTION])
    assert ran(search_of("import sys\nprint('numpy' in sys.modules)")).printed == "False\n"


def stuck(loop):
    return search_of(
        f"import itertools, os, pathlib\npathlib.Path('p').write_text(str(os.getpid()))\nos.rename('p', 'pid')\n{loop}"
    )


def is_running(pid):
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(pid))
        except OSError:
            return False
        state = _winapi.WaitForSingleObject(handle, 0)
        _winapi.CloseHandle(handle)
        return state == _winapi.WAIT_TIMEOUT
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def assert_child_ends():
    for _ in range(100):
        if not is_running(Path("pid").read_text("ascii")):
            return
        time.sleep(0.05)
    pytest.fail("the child is still running")


def starts_a_process():
    code = "import os, time; open('p', 'w').write(str(os.getpid())); os.rename('p', 'pid'); time.sleep(99)"
    return search_of(f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {code!r}])")


@pytest.mark.parametrize("script", [stuck("while True: pass"), starts_a_process()], ids=["child", "grandchild"])
def test_closing_the_generator_kills_the_child_and_what_it_started(script):
    with closing(run_script(script, Problem.of(OPEN), seconds=99)) as steps:
        while not Path("pid").exists():
            next(steps)
        assert is_running(Path("pid").read_text("ascii"))
    assert_child_ends()


@pytest.mark.parametrize(
    "loop", ["while True: pass", "sum(itertools.repeat(0))"][: 1 if sys.platform == "darwin" else 2]
)
def test_no_child_outlives_a_killed_parent(loop):
    Path("mine.py").write_text(stuck(loop).source, encoding="utf-8")
    command = [sys.executable, ROOT / "main.py", "generate", "--draw-route", "--solver", "mine.py"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as parent:
        while not os.path.lexists("pid"):
            assert parent.poll() is None
            time.sleep(0.02)
        parent.kill()
    assert_child_ends()


def test_a_damaged_record_is_refused():
    record = ran(changed("bfs"), traced=True)
    fields = msgspec.structs.asdict(record)
    wrongs = [
        {"size": (2, 2)},
        {"calls": 1},
        {"source": ""},
        {"packed_expansions": b"abc"},
        {"packed_trace": b"abcd"},
        {"packed_variables": ""},
        {"ending": {"kind": "route"}},
        {"ending": {"kind": "won"}},
        {"printed": 3},
        {"extra": 1},
    ]
    for wrong in wrongs:
        forged = msgspec.defstruct("Forged", list(fields | wrong))(**fields | wrong)
        with pytest.raises(BadInput, match="damaged"):
            unpacked(packed(forged), Script(forged.name, forged.source))
    saved = packed(record)
    for data in b"", saved[:-5], saved[::-1]:
        with pytest.raises(BadInput, match="damaged"):
            unpacked(data, Script(record.name, record.source))


def test_a_saved_run_of_the_default_maze_is_small():
    record = ran(built_in_script("astar"), Task.of(build(Settings(seed=7))), traced=True)
    assert not record.is_trace_cut and len(packed(record)) < 150_000
