"""What the text reader reads without help, what it asks about, and what it refuses. A / stands for a line end."""

import re
import shlex
from random import Random

import pytest

from mazeviz import BadInput, solve
from mazeviz.files.formats.txt import write_text
from mazeviz.files.plausibility import entrances
from mazeviz.files.reading import ReadOptions, parse_legend, shell_word
from mazeviz.files.text.reader import read_text
from tests.files.text_styles import known_maze
from tests.plain import drawn


def reading(text, **options):
    return read_text(text.replace("/", "\n").encode(), ReadOptions(**options))


def reread(text, **options):
    result = reading(text, **options)
    assert result.question is None
    return write_text(result.maze).decode().rstrip("\n").replace("\n", "/")


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ("0100/0001/1011/1000", " #  /   #/# ##/#   "),
        ("00000/01000/00010/00000/00000", "...../.#.../...#./...../....."),
        ("1,1,1,1,1/1,2,0,3,1/1,1,1,1,1", "#####/#S G#/#####"),
        ("[[1 1 1 1]/ [1 0 0 1]/ [1 1 1 1]]", "####/#  #/####"),
        ("#####/#S.*#/#####", "#####/#S G#/#####"),
        ("#####/#S.../#####", "#####/#S  G/#####"),
        (" v/# ###/#   #/### #/   v", "#S###/#   #/###G#"),
        ("#######/>.....#/#.....>/#######", "#######/S     #/#     G/#######"),
        ("  ###/###.#/#S..#/#G###/###/###", "#####/### #/#S  #/#G###/#####/#####"),
        ("1 0 -1 -1/-1 0 0 -1/-1 -1 2 -1", "S ##/#  #/##G#"),
        ("**X*/X**X/*X**/X*X*", "  # /#  #/ #  /# # "),
        ("+ +-+/|p o|/+-+ +", "#S###/#   #/###G#"),
        ("# ###/#  X#/#####", "#S###/#  G#/#####"),
        ("S**/..*/..G", "S../.../..G"),
        ("S*./.*./..G", "S#./.#./..G"),
        ("+-+-+/|S 7|/+-+ +/|G k|/+-+-+", "#####/#S  #/### #/#G  #/#####"),
        ("+-----+---+/|Start    |/+-----+   +/| end     |/+-----+---+", "#####/#S  #/### #/#G  #/#####"),
        ("  G/+   +---+/| * * * |/+---+ * +/|     *   <- S/+---+---+", "#G###/#   #/### #/#   S/#####"),
        ("+ - + - +/|       |/+ - +   +/|       |/+ - + - +", "#####/#   #/### #/#   #/#####"),
        ("+--+--+/|     |/+  +  +//+  +--+/|     |/+--+--+", "#####/#...#/#.#.#/S...G/#.###/#...#/#####"),
        ("#####/#   #/# # #/#####//#####/# # #/#   #/#####", "#####/#   #/# # #/#####"),
        ("3 4/1111/1001/1111/3 5/11111/10001/11111", "####/#  #/####"),
        ("Maze:/+ +-+/|   |/+-+ +/Solved:/+ +-+/|* *|/+-+ +", "#S###/#   #/###G#"),
        ("%%%%%/%P_.%/%___%/%%%%%", "#####/#S G#/#   #/#####"),
        ("%%%%%/%P *%/%%%%%", "#####/#S G#/#####"),
        ("11111/10001/11121/11111", "#####/#   #/###G#/#####"),
        ("syyxy/yxxyy/yyyyt", "S..#./.##../....G"),
        ("3x5* o12/*1***/*   */***2*", "#S###/#   #/###G#"),
        ("000/010/000", ".../.#./..."),
        ("##  ######/##      ##/##  ##  ##/##SS##G ##/##########", "# ###/#   #/# # #/#S#G#/#####"),
        ("#@###/#...#/###$#", "#S###/#   #/###G#"),
        (" 0000000/   0   0/0 00 0 0/0    0 0/000000  ", "S#######/   #   #/# ## # #/#    # #/###### G"),
        ("$$$ $$$/$     $/$$$$$ $", "###S###/#     #/#####G#"),
        ("XXXXX/XD..X/XXX.A/XXXXX", "#####/#S  #/### G/#####"),
        ("int maze[3][4] = {/  {1, 1, 1, 1},/  {1, 0, 0, 1},/  {1, 1, 1, 1}/};", "####/#  #/####"),
        ("1 0 E 3 1/*****/*S F*/*****", "#####/#S G#/#####"),
        ("########/#S.....#/###.###/#G....#/########", "########/#S     #/### ####/#G    ##/########"),
        ("#######/#S....#/ .### ./#....G#/#######", "#######/#S    #/  ###  /#    G#/#######"),
        ("*  *  .  ./.  * .  ./. . . */s  *  e .", "##  / #  /   #/S#G "),
        ("sssss/saaas/aasaa/sssss", "#####/#   #/S # G/#####"),
        ("######/#P.G.#/#.G..#/######", "######/#S ! #/# !  #/######"),
        ('```json/{"maze": ["#####", "#S G#", "#####"]}/```', "#####/#S G#/#####"),
        ('String[] maze = {"#####",/  "#S G#",/  "#####"};', "#####/#S G#/#####"),
        ("# 1 = open, 0 = blocked/maze = [[1,0,0],/[1,1,0],/[0,0,0],/[0,1,1]]", " ##/  #/###/#  "),
        ("1 = wall/1100/0110/1001/0101", "##  / ## /#  #/ # #"),
        (",0,1,2,3/0,1,1,1,1/1,1,Start,0,1/2,1,0,End,1/3,1,1,1,1", "####/#S #/# G#/####"),
        ("x,x,x,x,x/x,,,,End/x,,x,x,x/Start,,,x,x", "#####/#   G/# ###/S  ##"),
        ("#####/#$ G#/#####", "#####/#$ G#/#####"),
        ("#####/# $ #/#####", "#####/# $ #/#####"),
        ("╔═╦═══╗/║ ╚══ ║/╚═════╝", "#######/# #   #/# ### #/#     #/#######"),
        ("S131#/3#1#3/1313G", "S 1 3 1 #/3 # 1 # 3/1 3 1 3 G"),
        ("S . 3/. *9 G3", "S  1  3/ 1  9 G3".rjust(17)),
        ("9 3/12 6", "#####/#   #/# # #/#   #/#####"),
        ('{"start": [3.0, 1.0], "end": {"x": 1, "y": 1}, "maze": ["#####", "#...#", "#####"]}', "#####/#G S#/#####"),
        ("XX..XXXXXX/XX......XX/XX..XX..XX/XXXXXX..XX", "#S###/#   #/# # #/###G#"),
        ("6C/39", "#####/#   #/# # #/#   #/#####"),
        ("start: x=3, y=1/goal: x=1, y=1/#####/#...#/#####", "#####/#G S#/#####"),
        ("1 3/1 1/#####/#...#/#####", "#####/#G S#/#####"),
        (",M,,,/,M,,M,M/,,,M,/,M,,,/,M,,M,", " #   / # ##/   # / #   / # # "),
        (",,x,x,x,x/,,x,S,G,x/,,x,x,x,x", "####/#SG#/####"),
        ("#####/#C.R#/#####", "#####/#G S#/#####"),
        ("22222/21002/22202/23002/22222", "#####/#S  #/### #/#G  #/#####"),
        ("11111/1y0x1/11111", "#####/#G S#/#####"),
        ("####/####/    /####", "####/####/S  G/####"),
        ("10x3/1111111111/i00000000f/111111111f", "##########/S        G/#########G"),
        ("10x3* o12 /*1********/*        */********2*", "#S########/#        #/########G#"),
        ("*****/*a-f*/*---*/*****", "#####/#S G#/#   #/#####"),
        ("XXXXXXX/P     X/X XXX X/X     K/XXXXXXX", "#######/S     #/# ### #/#     G/#######"),
        ("_S__/_XXX/_XG_/_X__/____", " S  / ###/ #G / #  /    "),
        ("S----/-x-x-/-x-x-/--x-G", "S    / # # / # # /  # G"),
        ("type octile/height 2/width 4/map/.GS./@OTW", "..../####"),
    ],
)
def test_each_is_read_as_its_author_meant(text, ours):
    assert reread(text).replace(".", " ") == ours.replace(".", " ")


SETTLED_BY_OPTIONS = [
    ("XXXXX/+   X/XXX -/XXXXX", "may mark an end"),
    ("#####/   ##/##  @/#####", "@ may mark an end"),
    ("1111111/1i0000S/1111111", "i may mark an end"),
    ("88888/83128/81118/88888", "may mark an end"),
    ("5,0,1/1,0,1/1,0,3", "may mark an end"),
    ("1,1,1,1,1/1,200,0,201,1/1,1,1,1,1", "may mark an end"),
    ("H...#/.#.../...#$", "may mark an end"),
    ("+-+-+/|b c|/+-+-+", "may mark an end"),
    ("D.#./#.../..#S", "D may mark an end"),
    ("1000001/1011101/1010201/1010111/1000001", "2 may mark an end"),
    ("o../.../..*", r"\* may be wall or the goal"),
    ("0001000/0001000/0001000/1111000/0000000/0000000", "either 1 or 0 may be wall"),
    ("oo##oo/@###oo/ooo##%/ooo#oo", "either # or o may be wall"),
    ("S**** /  * * /  * F / **   ", r"either \* or space may be wall"),
    ("T.K.../.XXXX./..XT../X.XXXX/...T..", "unknown symbols from line 1 on: T, K"),
    ("XXXXX/XSxGX/XXXXX", "unknown symbols from line 2 on: x"),
    ("#########/#S k D G#/# ##### #/#########", "unknown symbols"),
    ("#########/#S7     #/####### #/#G7     #/#########", "unknown symbols"),
    ("1,1,1/1,0.5,1/1,1,1", "0.5"),
    ("1 1 1 1 1/1 0 2 2 1/1 2 0 2 1/1 2 0 2 1/1 1 1 1 1", "unknown symbols from line 2 on: 2"),
    ("3 1 5 2/2 0 0 3/1 4 5 6", "0 may be wall"),
    ("99999/91239/93459/99999", "9 runs round the border"),
    ("+--+--+/|  #  |/+--+  +/|S   G|/+--+--+", "in a doorway, # may be wall"),
    ("+--+--+/|   | |/+--+  +/|     |/+--+--+", "no even rooms"),
    ("+----+/|S#..|/|.#.#|/|...G|/+----+", "no even rooms"),
    ("#######/#o...*#/#.###.#/#*....#/#######", r"unknown symbols from line 2 on: \*"),
    ("1,2,1,1/1,1,1,1", "may be costs"),
    ("1 1 2 1/2 1 2 1/1 1 1 2/1 2 1 1", "may be costs"),
    ("0 = parede/0100/0001/1011/1000", "another meaning to 0"),
    ("f = 10/fffff/f...f/fffff", "another meaning to f"),
    ("0 1/2 1/.../.../...", "x,y or row,column"),
    ("5 6/0 1/4 4/3 1 5 2 4 1/2 0 0 3 5 2/1 4 5 0 1 3/4 2 0 3 2 5/5 1 3 4 1 0", "0 may be wall.*row,column"),
]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        *SETTLED_BY_OPTIONS,
        ('"# " "# " "# "/"# " "S " "G "/"# " "  " "# "/"# " "# " "# "', "quotes"),
        ("########/#S.....#/###.###/#G.....#/########", "line 3 has fewer squares"),
        ("[[0, 1, 1, 1], [0, 0, 1], [1, 0, 0, 0]]", "fewer squares"),
        ("#######/#S# #/# # #G#/#######", "no route, and line 2 is short"),
        (" ##### /#     #/# ### #/#     #/ ##### ", "no route between its corners"),
        ("S #//# G/  #", "line 2 is blank"),
        ("### /#S  /### /#G  /### ", "margin"),
        ("     S###/    ##   /     G ##", "margin"),
        ("1 0 1/0 1 1/0 0 1//0 1 0/1 0 0/1 1 1", "line 5 looks like a row"),
        ("#######/#S    #/##### #/hello/#    G#/#######", "line 5 looks like a row"),
        (" # . # . ./. # . . #/ # . . # ./. . # . .", "hexagons"),
        ("# # # # # #/# S       #/ #   # #   #/#       G #/# # # # # #", "rows do not line up"),
        ('{"a": ["###", "# #", "###"], "b": ["###", "###", "###"]}', "2 lists of rows"),
        ("maze = [[0, 1, 0], [0, 0, 0], [0, 1, 0]]/start = (2, 0)", "its header may give the ends"),
        ('{"start": [0.5, 1], "end": [2, null], "maze": ["...", "...", "..."]}', "its header may give the ends"),
        ("1 1/3 3/.../.#./...", "its header may give the ends"),
        ("#.###.###/#.#...###/#.#.#####/#.#...###/#.###.###", "its gaps may be the ends"),
        ("11E11/00001/11011/11011", "no start is marked"),
        ("+--+--+/|     |/+- +  +/|     |/+--+--+", "half drawn"),
        ("+-+/| |/+ +-+ +/|     |/+-+ +-+/|      /+-+-+-+", "outer wall is missing"),
        ("B9513953/AC7AC696/A93A9547/C6AAC393/B92C146A/C4456556", "rooms disagree"),
    ],
)
def test_what_is_in_doubt_raises_a_question(text, doubt):
    assert re.search(doubt, reading(text).question.doubt)


def advised_options(advice, meanings):
    """The first of each option in the advice, with each ? filled in from `meanings`."""
    advised = re.findall(r"""--(legend|start|goal) ('[^']*'|"[^"]*"|\d+,\d+)""", advice)
    given = {name: shlex.split(value)[0] for name, value in reversed(advised)}
    ends = {name: tuple(map(int, given[name].split(","))) for name in given.keys() & {"start", "goal"}}
    blanks = parse_legend(given["legend"].replace("=?", "=1")) if "legend" in given else {}
    assert given.get("legend", "").count("=?") == len(blanks)  # it holds no guess
    legend = {symbol: meanings[symbol] for symbol in blanks}
    return {"legend": legend, "start": ends.get("start"), "goals": (ends["goal"],) if "goal" in ends else ()}


@pytest.mark.parametrize("text", [text for text, _ in SETTLED_BY_OPTIONS])
def test_advice_holds_no_guess_and_filling_it_in_settles_the_question(text):
    best = reading(text)
    settled = reading(text, **advised_options(best.question.advice, best.symbols))
    assert settled.question is None and write_text(settled.maze) == write_text(best.maze)


def test_advice_repeats_what_the_user_has_said():
    assert shell_word("W=wall,k=?") in reading("WWWWW/WSkGW/W   W/WWWWW", legend={"W": "wall"}).question.advice


def test_a_question_mark_in_a_legend_is_refused_with_what_to_write():
    with pytest.raises(BadInput, match=r"replace the \? with what 4 means: wall, floor"):
        parse_legend("W=wall,4=?")
    assert parse_legend("?=wall") == {"?": "wall"}


def test_several_starts_are_listed_for_the_user_to_choose():
    text = "#####/#S S#/#  G#/#####"
    assert reading(text).question.doubt == "it has several starts, at 1,1, 3,1"
    assert reread(text, start=(3, 1)) == "#####/#  S#/#  G#/#####"


def test_a_question_about_walls_shows_the_reading_that_has_a_route():
    assert reading("11011/01100/10111/10001").symbols["0"] == "wall"


KEYED = {"grid": "#####/#E S#/#####", "digits": "1,1,1,1,1/1,E,0,S,1/1,1,1,1,1", "drawing": "+-+-+/|E S|/+-+-+"}


@pytest.mark.parametrize("maze", KEYED.values(), ids=KEYED)
@pytest.mark.parametrize(
    "key",
    [
        "E = entrada, S = saida",
        "E: Eingang",
        "entrée = E",
        "Entrada: E, Salida: S",
        "E - way in",
        "E -> inicio",
        "// 'E' is the entrance",
        "Note that E marks the start",
        "Start at E and find the way",
        "The entrance (E) is on the left",
    ],
)
def test_a_key_that_the_reading_does_not_bear_out_raises_a_question(maze, key):
    for text in f"{key}/{maze}", f"{maze}//{key}":
        assert "another meaning to E" in reading(text).question.doubt
        assert reread(text, legend={"E": "start", "S": "goal"}) == "#####/#S G#/#####"


@pytest.mark.parametrize("maze", KEYED.values(), ids=KEYED)
@pytest.mark.parametrize(
    "title",
    [
        "S = start, E = exit",
        "Key: S is the starting point, E is the end",
        "Legend: # = wall, space = open, 1 = wall, 0 = path",
        "Start: S, End: E",
        "Q = quit, R = restart",
        "Level: 1",
        "Maze 1: the cellar",
        "Maze 1 - the cellar",
        "Level 1 is easy",
        "# for week three",
        "seed = 0",
        "Author: E. Smith",
    ],
)
def test_a_key_that_agrees_or_any_other_title_makes_no_difference(maze, title):
    assert reread(f"{title}/{maze}") == "#####/#G S#/#####"


@pytest.mark.parametrize(
    ("header", "maze", "start"),
    [
        ("start: 2,2/goal: 4,2", "...../...../.....", None),
        ("0-based/start: 2,2/goal: 4,2", "...../...../.....", (2, 2)),
        ("start: 0,2/goal: 4,2", "...../...../.....", (0, 2)),
        ("start: 2,2/goal: 4,2", "...../.#.../.....", (2, 2)),
        ("start: 1,1/goal: 2,1", "+-+-+-+/|     |/+ +-+-+/|     |/+-+-+-+", None),
    ],
)
def test_a_header_that_may_count_from_1_raises_a_question(header, maze, start):
    result = reading(f"{header}/{maze}")
    assert result.maze.start == start and not result.question if start else "from 1" in result.question.doubt


def test_a_question_points_at_the_squares_in_doubt():
    assert reading("#######/#S k G#/#  k  #/#######").question.squares == ((3, 1), (3, 2))


def test_a_reading_has_its_source_and_its_symbols():
    result = reading("Maze/XXXXX/Xa.bX/XXXXX/")
    assert result.lines == ("Maze", "XXXXX", "Xa.bX", "XXXXX")
    assert result.symbols == {"X": "wall", ".": "floor", "a": "start", "b": "goal"}


@pytest.mark.parametrize(
    ("text", "legend", "ours"),
    [
        ("1100/0110/1001/0101", "0=wall", "..##/#..#/.##./#.#."),
        ("1100/0110/1001/0101", "1=floor", "..##/#..#/.##./#.#."),
        ("#####/#S~G#/#####", "~=9", "# # # # #/# S 9 G #/# # # # #"),
        ("WWWWW/WwfFW/WWWWW", "W=wall,w=start,f=floor,F=goal", "#####/#S G#/#####"),
        ("1 2 1 1/0 0 0 1/2 2 0 2", "2=wall", "####/S  #/##G#"),
        ("+-+-+/|x y|/+-+ +", "y=start,x=goal", "#####/#G S#/### #"),
    ],
)
def test_a_legend_holds_and_other_symbols_mean_what_they_usually_do(text, legend, ours):
    assert reread(text, legend=parse_legend(legend)) == ours


@pytest.mark.parametrize("legend", ["", "W", "W=mud", "f=0", "f=256", "W=wall,W=floor", "W=wall,,"])
def test_a_bad_legend_is_refused(legend):
    with pytest.raises(BadInput, match="legend"):
        parse_legend(legend)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3, 1/1, 2/north is red/south is black/east is blue", "holds no maze"),
        ("5,5/0,1/4,4/0,0/1,2/2,2/3,2", "pairs of numbers"),
        ("Dear all,/the maze is in the other file./...", "holds no maze"),
        ('{"rooms": [{"exits": ["north"]}]}', "holds no maze"),
        ("[[1, 1, 1], [1, 0, 1], [1, 1", "cut short"),
        ("type octile/height 3/width 2/map/../..", "2 rows of 2 squares, but its header says 3"),
        ('cell,E,W,N,S/"(1, 1)",1,0,0,0/"(2, 2)",0,1,0,0', "some are missing"),
    ],
)
def test_what_is_no_maze_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        reading(text)


@pytest.mark.parametrize("rooms", [3, 4, 5, 8])
def test_a_maze_with_no_outer_wall_is_not_read_as_its_negative(rooms):
    for seed in range(100):
        walls = known_maze(Random(seed), False, (rooms, rooms))[0][1:-1, 1:-1]
        result = reading("/".join("".join(str(int(square)) for square in row) for row in walls))
        assert (result.maze.walls == walls).all(), seed


def test_a_symbol_that_only_the_legend_has_is_told():
    assert "the legend names w, which the maze does not have" in reading("WWW/W W/WWW", legend={"w": "wall"}).notes


def test_a_guess_is_told():
    assert reading("111/101/111").notes == ("took 1 for wall and 0 for floor; --invert swaps them",)


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ("111/101/111", ".../.#./..."),
        ("S#./.#G", "S.#/#.G"),
        ("0001000/0001000/1111000/0000000", "###S###/###.###/G...###/#######"),
    ],
)
def test_invert_swaps_wall_and_floor(text, ours):
    assert reread(text, invert=True).replace(" ", ".") == ours


@pytest.mark.parametrize("pad", [0, 14])
@pytest.mark.parametrize("ends", ["SG", "  "])
def test_no_route_goes_round_the_outside_of_an_outline(ends, pad):
    rows = "#########/#       #/# ##### {}/# #######/#       {}/#########/############".format(*ends).split("/")
    assert solve(read_text("\n".join(row.ljust(pad) for row in rows).encode()).maze).length == 18


def test_open_ground_round_an_enclosure_stays_floor():
    rows = ["S           ", "  ########  ", "  #      #  ", *["  # #### #  "] * 4, "  ########  ", "           G"]
    assert solve(read_text("\n".join(rows).encode()).maze).length == 19


def test_a_drawing_cannot_be_inverted():
    with pytest.raises(BadInput, match="cannot be inverted"):
        reread("+-+-+/|   |/+-+-+", invert=True)


@pytest.mark.parametrize(
    ("rows", "ends"),
    [
        (["#####", "#    ", "#   #", "    #", "#####"], ((4, 1), (0, 3))),
        (["  ####", "#    #", "#    #", "#     ", "##### "], ((0, 0), (5, 4))),
        (["# ###", "#    ", "#    ", "#    ", "## ##"], ((1, 0), (2, 4))),
    ],
)
def test_two_gaps_are_the_ends_in_reading_order(rows, ends):
    assert entrances(drawn(rows).walls) == ends
