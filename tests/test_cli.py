import json
import os
import shlex
import subprocess
import sys
from io import BytesIO
from math import comb, log10
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence, PdfParser

from mazeviz import Settings, build, generate, solve
from mazeviz.cli import main
from mazeviz.cli.options import parse
from mazeviz.cli.subcommands import look_of
from mazeviz.files.contents import Contents
from mazeviz.files.preferences import Preferences, save_preferences
from mazeviz.files.saved.write_show import write_show
from mazeviz.model.chapter import Chapter
from mazeviz.model.stop import Stop
from mazeviz.model.talk import Talk
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.theme import load_theme
from tests import plain

MAZEVIZ = [sys.executable, str(Path(__file__).parents[1] / "main.py")]
MARKED = "#######\n#S ! G#\n# ### #\n#  $  #\n#######\n"


@pytest.fixture
def mazeviz(capfd):
    def call(line):
        return main(line.split()), *capfd.readouterr()

    Path("marked.txt").write_text(MARKED, encoding="utf-8")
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
    Path("open.txt").write_text(("." * side + "\n") * side, encoding="utf-8")
    _, out, told = mazeviz("solve open.txt --json")
    count, answer = comb(2 * side - 2, side - 1), json.loads(out)
    assert answer["routes"] == (count if side == 29 else None)
    assert answer["routes_log10"] == pytest.approx(log10(count))
    assert "no start is marked" in told and "no goal is marked" in told


def test_no_route_is_status_1(mazeviz):
    Path("sealed.txt").write_text("S#G", encoding="utf-8")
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
    assert mazeviz("generate -o marked.txt")[0] == 2 and Path("marked.txt").read_text(encoding="utf-8") == MARKED
    assert mazeviz("generate -o marked.txt --force")[0] == 0
    assert Path("marked.txt").read_text(encoding="utf-8") != MARKED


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
        ("record --compare depths --depth 3 -o a.gif", "--depth has no effect"),
        ("--compare weights --weights long", "--weights has no effect"),
        ("--compare bfs,bfs", "once"),
        ("generate --rounds 5", "--style classic"),
        ("generate --scale 3", "--scale has no effect"),
        ("generate --solver dfs", "--draw-route"),
        ("generate --force", "--output"),
        ("generate --weights 1,2,3", "eight"),
        ("generate --text WORDS --size 3x1", "vanish"),
        ("generate --shape marked.txt", "marked.txt"),
        ("generate --blank 4x4 --depth 3", "--depth cannot"),
        ("generate --blank 4x4 --seed 3", "--terrain"),
        ("--text HI --endless", "--text cannot"),
        ("--endless --terrain", "--terrain cannot"),
        ("--notes", "--present"),
        ("--daily 2027-02-30", "calendar date"),
        ("--daily tomorrow", "calendar date"),
        ("--daily --seed 3", "--seed cannot"),
        ("record --phases grow,dance -o a.gif", "'dance'"),
        ("record marked.txt --phases grow -o a.gif", "none of those phases"),
        ("record -o a.html", "add --present"),
        ("record --present --notes -o a.pdf", "--notes has no effect on .pdf"),
        ("record --present --seconds 5 -o a.html", "--seconds has no effect on .html"),
        ("record --fps 3 -o a.png", "still pictures"),
        ("--resume", "no autosave"),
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
    Path("ring.txt").write_text("000\n010\n000\n", encoding="utf-8")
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
    Path("talk.mazeviz").write_bytes(write_show(Contents.of(short)))
    assert mazeviz(f"record {options} --seconds 2 --fps 5 --resolution 320x240 -o film.gif")[0] == 0
    with Image.open("film.gif") as film:
        frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(film)]
    assert len(frames) == 10 and len(set(frames)) > 3


def test_a_question_is_refused_with_advice_that_works(mazeviz):
    Path("a.txt").write_text(MARKED.replace("!", "q"), "utf-8")
    status, _, told = mazeviz("solve a.txt")
    advice = shlex.split(told[told.index("--legend") :])[:2]
    assert (status, told.count("\n"), advice) == (2, 1, ["--legend", "q=?"])
    status, _, told = mazeviz("solve a.txt --legend q=?")
    assert (status, told.count("\n")) == (2, 1) and "replace the ? with what q means" in told
    assert mazeviz("solve a.txt --legend q=floor")[0] == 0


@pytest.mark.parametrize("suffix", ["txt", "png", "mazeviz"])
@pytest.mark.parametrize("maze", ["--size 9x5", "--blank 12x8", "--text Hi"])
def test_costs_survive_every_export(mazeviz, maze, suffix):
    for name in "first.mazeviz", f"second.{suffix}":
        assert mazeviz(f"generate {maze} --terrain --seed 4 -o {name}")[0] == 0
    first, second = (json.loads(mazeviz(f"solve {name} --json")[1]) for name in ("first.mazeviz", f"second.{suffix}"))
    assert first == second and first["solver"] == "dijkstra" and first["cost"] > first["length"]


def test_weights_reach_the_engine(mazeviz):
    text = mazeviz("generate --size 9x5 --seed 4 --weights 1,1,1,1,9,0,0,9")[1]
    walls = build(Settings(9, 5, 4, weights=(1, 1, 1, 1, 9, 0, 0, 9))).walls
    assert [[symbol == "#" for symbol in line] for line in text.splitlines()] == walls.tolist()


def test_solving_a_talk_grows_only_its_first_chapter(mazeviz, monkeypatch):
    Path("a.mazeviz").write_bytes(write_show(Contents(Talk(tuple(Chapter(Settings(9, 9, n)) for n in range(99)), 5))))
    grown = []
    monkeypatch.setattr("mazeviz.files.contents.build", lambda settings: grown.append(settings.seed) or build(settings))
    status, _, told = mazeviz("solve a.mazeviz")
    assert (status, grown) == (0, [0]) and "first of this talk's 99 chapters" in told


def test_the_commands_ignore_what_the_window_remembers(mazeviz):
    save_preferences(Preferences("light"))
    mazeviz("record --size 4x3 --seed 1 -o a.png")
    assert Image.open("a.png").getpixel((0, 0)) == rgb(load_theme("dark").background)


@pytest.mark.parametrize(("option", "theme"), [([], "light"), (["--theme", "dark"], "dark")])
def test_an_option_beats_a_shows_theme_and_that_beats_what_is_remembered(option, theme):
    contents = Contents(Talk((Chapter(Settings()),)), theme="light")
    assert look_of(parse(option)[1], contents, Preferences("contrast")).theme == theme


def test_a_poster_is_the_last_frame_of_its_phases(mazeviz):
    def shows_route(phases):
        mazeviz(f"record --size 9x5 --seed 1 --clean --resolution 901x503 {phases} --force -o a.png")
        poster = np.asarray(Image.open("a.png"))
        assert poster.shape == (503, 901, 3)
        return (abs(poster - np.array(rgb(load_theme("dark").route))) < 8).all(axis=2).sum() > 3000

    assert shows_route("") and not shows_route("--phases grow,doors")


def test_a_pdf_has_a_page_for_each_stop(mazeviz):
    stops = tuple(Stop("grown", f") /Evil ({number}") for number in range(20))
    Path("a.mazeviz").write_bytes(write_show(Contents.of(Chapter(Settings(5, 3), stops=stops))))
    assert mazeviz("record a.mazeviz --present --resolution 400x300 -o a.pdf")[0] == 0
    with PdfParser.PdfParser("a.pdf") as pdf:
        assert len(pdf.pages) == 20 and b"Evil" not in Path("a.pdf").read_bytes()
        last = pdf.read_indirect(pdf.pages[-1])
        picture = pdf.read_indirect(last[b"Resources"][b"XObject"][b"picture"])
        assert last[b"MediaBox"] == [0, 0, 960, 720] and Image.open(BytesIO(picture.buf)).size == (400, 300)
    assert Path("a.pdf").read_bytes().count(b"/Title") == 1


def test_generate_grows_from_a_sample_by_name_or_from_a_file(mazeviz):
    Path("ring.txt").write_bytes(b"......\r\n.####.\r\n.#..#.\r\n.#..#.\r\n.####.\r\n......\r\n")
    options = "generate --size 9x5 --seed 7 --pattern-size 2 --upright --sample"
    status, text, told = mazeviz(f"{options} RING")
    walls = build(Settings(9, 5, 7, sample="ring", pattern_size=2, upright=True)).walls
    assert (status, told) == (0, "") and (plain.drawn(text.splitlines()).walls == walls).all()
    assert mazeviz(f"{options} ring.txt")[1] == text
    assert mazeviz(f"{options} ring.txt --invert")[1] == mazeviz(f"{options} ring --invert")[1] != text


def test_a_word_is_fitted_within_the_limit_of_a_sample(mazeviz):
    status, text, _ = mazeviz("generate --seed 1 --sample ring --text ILLUMINATION")
    assert status == 0 and max(map(len, text.splitlines())) == 2 * 128 + 2


def test_a_pick_is_named_just_when_its_square_ends_with_another_pattern(mazeviz):
    steps = list(generate(Settings(14, 8, 45, sample="tangle")))
    undone = next(number for number, step in enumerate(steps) if step.kind == "backtrack")
    made = sum(step.kind == "collapse" for step in steps[:undone])
    line = "generate --size 14x8 --seed 45 --sample tangle --pick {},{},{},{}"
    assert "could not take" in mazeviz(line.format(*steps[undone].square, steps[undone].pattern, made - 1))[2]
    assert mazeviz(line.format(*steps[0].square, steps[0].pattern, 5))[2] == ""  # it has that pattern already


def test_a_pattern_that_cannot_be_picked_is_named(mazeviz):
    assert mazeviz("generate --size 3 --seed 1 --sample maze --pick 1,1,5,0")[2] == ""
    assert (
        "could not take pattern 6"
        in mazeviz("generate --size 3 --seed 1 --sample maze --pick 1,1,5,0 --pick 1,1,6,1")[2]
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--sample maze --endless", "--endless"),
        ("generate --sample maze --depth 2", "--depth cannot be used with --sample"),
        ("generate --sample maze --style classic --rounds 5", "--rounds cannot be used with --sample"),
        ("generate --sample maze --weights even", "--weights cannot be used with --sample"),
        ("generate --sample maze --size 129x5", "at most 128 cells a side"),
        ("generate --sample mase", "one of maze, spirals"),
        ("generate --sample gone.txt", "gone.txt"),
        ("generate --upright", "--upright needs --sample"),
        ("record --sample maze --compare depths -o a.png", "depth cannot be used with a sample"),
        ("record --size 200 --compare rules -o a.png", "at most 128 cells a side"),
        ("record marked.txt --sample maze -o a.png", "--sample cannot be used with a FILE"),
    ],
)
def test_what_a_sample_cannot_have_is_refused_in_one_line(mazeviz, line, message):
    status, output, told = mazeviz(line)
    assert (status, output, told.count("\n")) == (2, "", 1) and message in told
