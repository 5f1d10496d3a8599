import json
import os
import subprocess
import sys
from math import comb, log10
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from mazeviz import Settings, build, solve
from mazeviz.cli import main
from mazeviz.files.document import Document
from mazeviz.files.formats.saved.writer import write_show
from mazeviz.model.chapter import Chapter
from mazeviz.model.stop import Stop
from tests import plain

MAZEVIZ = [sys.executable, str(Path(__file__).parents[1] / "main.py")]
MARKED = "#######\n#S ! G#\n# ### #\n#  $  #\n#######\n"


@pytest.fixture
def mazeviz(capfd):
    def call(line):
        return main(line.split()), *capfd.readouterr()

    Path("marked.txt").write_text(MARKED)
    return call


def test_generate_pipes_into_solve_across_processes():
    text = subprocess.check_output([*MAZEVIZ, "generate", "--size", "20x9", "--seed", "7"])
    answer = json.loads(subprocess.check_output([*MAZEVIZ, "solve", "-", "--json"], input=text))
    assert list(map(tuple, answer["route"])) == solve(build(Settings(20, 9, 7))).route


def test_a_chosen_seed_is_shown_and_gives_the_maze_again(mazeviz):
    _, maze, told = mazeviz("generate --size 5")
    assert mazeviz(f"generate --size 5x5 --seed {told.split()[-1]}") == (0, maze, "")


def test_solve_draws_the_route_that_the_rule_asks_for(mazeviz):
    assert mazeviz("solve marked.txt") == (0, MARKED.replace("S ! G", "S*!*G"), "")
    assert mazeviz("solve marked.txt --route safe")[1].count("*") == 6
    answer = json.loads(mazeviz("solve marked.txt --route collect --json --goal 1,2")[1])
    assert (answer["length"], answer["routes"], answer["routes_log10"]) == (7, None, None)


@pytest.mark.parametrize("side", [29, 30])
def test_the_count_of_routes_is_exact_up_to_two_to_the_53(mazeviz, side):
    Path("open.txt").write_text(("." * side + "\n") * side)
    _, out, told = mazeviz("solve open.txt --json")
    count, answer = comb(2 * side - 2, side - 1), json.loads(out)
    assert answer["routes"] == (count if side == 29 else None)
    assert answer["routes_log10"] == pytest.approx(log10(count))
    assert "no start is marked" in told and "no goal is marked" in told


def test_no_route_is_status_1(mazeviz):
    Path("sealed.txt").write_text("S#G")
    status, out, told = mazeviz("solve sealed.txt --json")
    answer = json.loads(out)
    assert (status, answer["length"], answer["route"], answer["routes"]) == (
        1,
        None,
        None,
        0,
    ) and "no route" in told


@pytest.mark.parametrize("suffix", ["txt", "png", "mazeviz"])
def test_what_is_written_solves_the_same(mazeviz, suffix):
    assert mazeviz(f"solve marked.txt -o out.{suffix}") == (0, "", "")
    assert mazeviz(f"solve out.{suffix} --json") == mazeviz("solve marked.txt --json")


def test_a_file_is_replaced_only_with_force(mazeviz):
    assert mazeviz("generate -o marked.txt")[0] == 2 and Path("marked.txt").read_text() == MARKED
    assert mazeviz("generate -o marked.txt --force")[0] == 0 and Path("marked.txt").read_text() != MARKED


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate --size 0", "width"),
        ("generate --size 4x2001", "height"),
        ("generate --size big", "'big'"),
        ("generate --depth 9", "depth"),
        ("generate --style round", "'round'"),
        ("generate --seed 1 --pick 99,0,0,0", "pick"),
        ("generate -o maze.doc", ".svg"),
        ("generate --size 2000 -o nowhere/maze.txt", "cannot write"),
        ("generate --seed 1 --scale 999 -o maze.png", "scale"),
        ("solve", "FILE"),
        ("solve missing.txt", "cannot read"),
        ("solve .", "cannot read"),
        ("solve marked.txt --start 0,0", "on a wall"),
        ("solve marked.txt --goal 9,9", "outside"),
        ("solve marked.txt --goal 3", "X,Y"),
        ("record -o show.mp4 --resolution 101x100", "even"),
        ("record -o show.gif --seconds nan", "--seconds"),
        ("marked.txt --seed 3", "--seed"),
        ("--seed 3 generate", "command must come first"),
        ("solve marked.txt --solver dfs --route collect", "needs the solver bfs"),
        ("record --compare solvers --size 501x3 -o a.gif", "up to 500x500"),
        ("record marked.txt --compare depths -o a.gif", "does not grow"),
        ("--endless --size 9", "--size"),
        ("--endless --at 3000000000,0", "position"),
        ("--at 1,1", "needs --endless"),
        ("--resume", "no kept work"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(mazeviz, line, cause):
    status, out, told = mazeviz(line)
    assert (status, out, told.count("\n")) == (2, "", 1) and cause in told
    assert [path.name for path in Path().iterdir()] == ["marked.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("display", ["", "no-such-display"])
def test_no_display_is_bad_input(display):
    environment = {"PATH": os.environ["PATH"], "DISPLAY": display}
    result = subprocess.run(MAZEVIZ, env=environment, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (
        2,
        "",
        1,
    ) and "no display" in result.stderr


@pytest.mark.parametrize("line", ["--help", "generate -h", "solve -h", "record -h", "--version"])
def test_help_has_examples_and_version_a_number(line, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(line.split())
    assert ("mazeviz 1." if "version" in line else "examples:") in capsys.readouterr().out


def test_invert_swaps_wall_and_floor(mazeviz):
    Path("ring.txt").write_text("000\n010\n000\n")
    lengths = {json.loads(mazeviz(f"solve ring.txt --json {option}")[1])["length"] for option in ("", "--invert")}
    assert lengths == {0, 4}


@pytest.mark.parametrize("solver", ["dfs", "astar", "greedy"])
def test_other_solvers_report_their_work_and_no_count_of_routes(mazeviz, solver):
    answer = json.loads(mazeviz(f"solve marked.txt --solver {solver} --json")[1])
    assert (answer["solver"], answer["length"], answer["expanded"], answer["routes"]) == (solver, 4, 5, None)


def test_solve_reads_a_talks_first_chapter(mazeviz):
    assert json.loads(mazeviz(f"solve {plain.DATA / 'version-2.mazeviz'} --json")[1])["length"] == 38


@pytest.mark.parametrize("options", ["--compare depths --size 9x5", "--endless --at -5,7", "talk.mazeviz --present"])
def test_each_scene_can_be_recorded(mazeviz, options):
    short = Chapter(Settings(5, 3), stops=(Stop("title", "", "Hello"), Stop("grown", "There.")))
    Path("talk.mazeviz").write_bytes(write_show(Document.of(short)))
    assert mazeviz(f"record {options} --seconds 2 --fps 5 --resolution 320x240 -o film.gif")[0] == 0
    frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(Image.open("film.gif"))]
    assert len(frames) == 10 and len(set(frames)) > 3
