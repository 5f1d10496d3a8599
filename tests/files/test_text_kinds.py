"""The judgements of each reader, and what it refuses to judge."""

from contextlib import suppress
from random import Random

import pytest

from mazeviz import BadInput, Maze, solve
from mazeviz.files.formats.txt import write_text
from mazeviz.files.plausibility import entrances
from mazeviz.files.reading import ReadOptions
from mazeviz.files.text.reader import read_text
from tests.drawing import carved
from tests.plain import drawn


def reread(text, **options):
    """Rows are parted by / here."""
    maze = read_text(text.replace("/", "\n").encode(), ReadOptions(**options)).maze
    return write_text(maze).decode().rstrip("\n").replace("\n", "/")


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
        ("   #####/->     #/   ### #/   #     ->/   #####", "#####/S   #/### #/#   G/#####"),
        ("#######/>.....#/#.....>/#######", "#######/S     #/#     G/#######"),
        ("#####/#Sv #/# >G#/#####", "#####/#S  #/#  G#/#####"),
        ("  ###/###.#/#S..#/#G###/###/###", "#####/### #/#S  #/#G###/#####/#####"),
        ("       #####/       #    <-END/       # ###/start->    #/       #####", "#####/#   G/# ###/S   #/#####"),
        ("S x  /x    /x  x /  xF ", "S.#../#..../#..#./..#G."),
        ("1 0 -1 -1/-1 0 0 -1/-1 -1 2 -1", "S ##/#  #/##G#"),
        ("**X*/X**X/*X**/X*X*", "  # /#  #/ #  /# # "),
        ("+-+-+/|b c|/+-+-+", "#####/#S G#/#####"),
        ("+ +-+/|p o|/+-+ +", "#S###/#   #/###G#"),
        ("# ###/#  X#/#####", "#S###/#  G#/#####"),
        ("S**/..*/..G", "S../.../..G"),
        ("S*./.*./..G", "S#./.#./..G"),
        ("+-+-+/|S 7|/+-+ +/|G k|/+-+-+", "#####/#S  #/### #/#G  #/#####"),
        ("+-----+---+/|Start    |/+-----+   +/| end     |/+-----+---+", "#####/#S  #/### #/#G  #/#####"),
        ("  G/+   +---+/| * * * |/+---+ * +/|     *   <- S/+---+---+", "#G###/#   #/### #/#   S/#####"),
        ("+ - + - +/|       |/+ - +   +/|       |/+ - + - +", "#####/#   #/### #/#   #/#####"),
        ("+--+--+/|     |/+  +  +//+  +--+/|     |/+--+--+", "#####/#...#/#.#.#/S...G/#.###/#...#/#####"),
        ("+-+/| |/+ +-+ +/|     |/+-+ +-+/|      /+-+-+-+", "#######/# #####/# ###S#/#     #/### ###/#     G/#######"),
        ("#####/#   #/# # #/#####//#####/# # #/#   #/#####", "#####/#   #/# # #/#####"),
        ("3 4/1111/1001/1111/3 5/11111/10001/11111", "####/#  #/####"),
        ("Maze:/+ +-+/|   |/+-+ +/Solved:/+ +-+/|* *|/+-+ +", "#S###/#   #/###G#"),
        ("+-+-+/H   |/+-+ +/|   Z/+-+-+", "#####/S   #/### #/#   G/#####"),
        ("1000/1101/0100/1111", ".###/..#./#.##/...."),
        ("%%%%%/%P_.%/%___%/%%%%%", "#####/#S G#/#   #/#####"),
        ("%%%%%/%P *%/%%%%%", "#####/#S G#/#####"),
        ("11E11/00001/11011/11011", "##S##/G   #/## ##/##G##"),
        ("XXXXX/+   X/XXX -/XXXXX", "#####/S   #/### G/#####"),
        ("11111/10001/11121/11111", "#####/#   #/###G#/#####"),
        (",M,,,/,M,,M,/,,,M,", ".#../.#.#/...#"),
        ("syyxy/yxxyy/yyyyt", "S..#./.##../....G"),
        ("3x5* o12/*1***/*   */***2*", "#S###/#   #/###G#"),
        ("SOXO/XXOX/OOXG", "S # /## #/  #G"),
        ("##  ######/##      ##/##  ##  ##/##SS##G ##/##########", "# ###/#   #/# # #/#S#G#/#####"),
        ("S131#/3#1#3/1313G", "S...#/.#.#./....G"),
        ("#######/#S c  #/##### #/#G  ~ #/#######", "#######/#S    #/##### #/#G    #/#######"),
        ("5,0,1/1,0,1/1,0,3", "S #/# #/# G"),
        ("#@###/#...#/###$#", "#S###/#   #/###G#"),
        (" 0000000/   0   0/0 00 0 0/0    0 0/000000  ", "S#######/   #   #/# ## # #/#    # #/###### G"),
        ("$$$ $$$/$     $/$$$$$ $", "###S###/#     #/#####G#"),
        ("XXXXX/XD..X/XXX.A/XXXXX", "#####/#S  #/### G/#####"),
        ("1,1,1,1,1/1,200,0,201,1/1,1,1,1,1", "#####/#S G#/#####"),
        ("int maze[3][4] = {/  {1, 1, 1, 1},/  {1, 0, 0, 1},/  {1, 1, 1, 1}/};", "####/#  #/####"),
        (
            '{"start": [1, 1], "coins": [[1, 1], [2, 1], [3, 1]], "maze": ["#####", "#...#", "#####"]}',
            "#####/#   #/#####",
        ),
        ("1 0 E 3 1/*****/*S F*/*****", "#####/#S G#/#####"),
        ("+----+/|S#..|/|.#.#|/|...G|/+----+", "######/#S#  #/# # ##/#   G#/######"),
        ("|-----|/|p |  |/|-- | |/|--  g|/|-----|", "#######/#S #  #/### # #/###  G#/#######"),
        ("1111111/10x0001/111110x/1x00001/1111111", "#######/#     #/#####  /#     #/#######"),
        ("########/#S.....#/###.###/#G....#/########", "########/#S     #/### ####/#G    ##/########"),
        ("#######/#S    #/# ####/#    G#/#######", "#######/#S    #/# #####/#    G#/#######"),
        ("#######/#S....#/ .### ./#....G#/#######", "#######/#S    #/  ###  /#    G#/#######"),
        ("H...#/.#.../...#$", "S...#/.#.../...#G"),
        ("4444444/4211014/4101014/4101114/4111034/4444444", "#######/#S  # #/# # # #/# #   #/#   #G#/#######"),
        ("000010/011111/010000/011111/000001", "#### #/#     /# ####/#     /##### "),
        ("*  *  .  ./.  * .  ./. . . */s  *  e .", "##  / #  /   #/S#G "),
        ("sssss/saaas/aasaa/sssss", "#####/#   #/S # G/#####"),
        ("#######/#P...D#/#E.E.E#/#######", "#######/#S   G#/#     #/#######"),
        ("######/#P.G.#/#.G..#/######", "######/#S ! #/# !  #/######"),
        ('```json/{"maze": ["#####", "#S G#", "#####"]}/```', "#####/#S G#/#####"),
        ('String[] maze = {"#####",/  "#S G#",/  "#####"};', "#####/#S G#/#####"),
        ("XXXXXXX/XP---FX/X----FX/XXXXXXX", "#######/#S   G#/#    G#/#######"),
        ("# 1 = open, 0 = blocked/maze = [[1,0,0],/[1,1,0],/[0,0,0],/[0,1,1]]", " ##/  #/###/#  "),
        ("1 = wall/1100/0110/1001/0101", "##  / ## /#  #/ # #"),
        (",0,1,2,3/0,1,1,1,1/1,1,Start,0,1/2,1,0,End,1/3,1,1,1,1", "####/#S #/# G#/####"),
        ("x,x,x,x,x/x,,,,End/x,,x,x,x/Start,,,x,x", "#####/#   G/# ###/S  ##"),
        ("#####/#$ G#/#####", "#####/#$ G#/#####"),
        ("#####/# $ #/#####", "#####/# $ #/#####"),
        ("╔═╦═══╗/║ ╚══ ║/╚═════╝", "#######/# #   #/# ### #/#     #/#######"),
    ],
)
def test_each_is_read_as_its_author_meant(text, ours):
    assert reread(text) == ours


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1100/0110/1001/0101", "does not show whether 1 or 0 is wall"),
        ("1110111/1010101/1011101/1000001/1110111/0010100/1110111", "does not show whether 1 or 0 is wall"),
        ("0000000/1111110/0000000", "does not show whether 1 or 0 is wall"),
        ("0100000000000/0111111101110/0000000001000", "does not show whether 1 or 0 is wall"),
        ("S1111/11111/11111/00000/1111E", "does not show whether 1 or 0 is wall"),
        ("3, 1/1, 2/north is red/south is black/east is blue", "holds no maze"),
        ("########/#S.....#/###.###/#G.....#/########", "line 3 has 7 squares"),
        ("0001000/0001000/0001000/1111000/0000000/0000000", "does not show whether 1 or 0 is wall"),
        ("1 0 1/0 1 1/0 0 1//0 1 0/1 0 0/1 1 1", "line 4 is blank"),
        ("T.K.../.XXXX./..XT../X.XXXX/...T..", "unknown character 'T'"),
        ("oo##oo/@###oo/ooo##%/ooo#oo", "does not show whether # or O is wall"),
        ("S**** /  * * /  * F / **   ", r"does not show whether \* or space is wall"),
        ("#########/  #   #/  #   ##/  ###/    #", "no outer wall, no ends"),
        ("XXXXX/XSxGX/XXXXX", "both X and x"),
        ("1 1 1 1 1/1 0 2 2 1/1 2 0 2 1/1 2 0 2 1/1 1 1 1 1", "whether 2 or 0 is wall"),
        (" # . # . ./. # . . #/ # . . # ./. . # . .", "hexagons"),
        ("ooo###/ooo#oo/@####%/oooooo/oooooo", "does not show whether # or O is wall"),
        ("+-----+/|f   s|/|*   *|/|*   *|/|*****|/+-----+", r"does not show whether \* or space is wall"),
        ("####       /   #  #### /   ####  # /   #     # / ###  #### /      #    /      ###$ ", "they may be paths"),
        ("7 7 #########     ## ### ##   # #########", "unknown character '7'"),
        ("1,2/12,9", "a text maze is a grid"),
        ('{"rooms": [{"exits": ["north"]}]}', "no lists of rows"),
        ('{"a": ["###", "# #", "###"], "b": ["###", "###", "###"]}', "2 lists of rows"),
        ('{"maze": [[1, 1, 1], [1, 0', "JSON is damaged"),
        ("1,1,1/1,0.5,1/1,1,1", "line 2: '0.5' is not one symbol"),
        ("[[1, 1, 1], [1, 0, 1], [1, 1", "brackets do not pair up"),
        ("[[0, 1, 1, 1], [0, 0, 1], [1, 0, 0, 0]]", "has 3 squares"),
        ("# # # # # #/# S       #/ #   # #   #/#       G #/# # # # # #", "rows do not line up"),
        ("#######/#S x G#/# ### #/#     #/#######", "line 2, column 4: unknown character 'x'"),
        ("#########/#S k D G#/# ##### #/#########", "unknown character 'k'"),
        ("#########/#S7     #/####### #/#G7     #/#########", "unknown character '7'"),
        ("type octile/height 3/width 2/map/../..", "2 rows, but its header says 3"),
        ("+--+--+/|     |/+- +  +/|     |/+--+--+", "line 3, column 2: a wall is only half drawn"),
        ("+--+--+/|   | |/+--+  +/|     |/+--+--+", "line 2, column 5: '|' may be out of line"),
        ("+--+--+/|  #  |/+--+  +/|S   G|/+--+--+", "neither a line nor a gap"),
        ("+ +/| |/+ +-+-+/|     |/+-+ +-+/|      /+-+-+-+", "line 2, column 1: a wall runs on"),
        ("+--+--+/|a |b |/+--+--+/|c |d |/+--+--+", "a table"),
        ("Dear all,/the maze is in the other file./...", "holds no maze"),
    ],
)
def test_what_is_in_doubt_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        reread(text)


def test_a_maze_with_no_outer_wall_is_not_read_as_its_negative():
    read = 0
    for seed in range(200):
        walls = carved(Random(seed), 8, 8, 0)[1:-1, 1:-1]
        text = "\n".join("".join(str(int(square)) for square in row) for row in walls)
        with suppress(BadInput):
            assert (read_text(text.encode()).maze.walls == walls).all(), text
            read += 1
    assert read > 170


def test_a_judgement_is_told_and_invert_overrules_it():
    assert read_text(b"111\n101\n111").notes == ("took 1 for wall and 0 for floor; --invert swaps them",)
    assert not read_text(b"###\n# #\n###").notes
    assert reread("111/101/111", invert=True) == ".../.#./..."
    assert reread("S#./.#G", invert=True) == "S #/# G"
    assert reread("1100/0110/1001/0101", invert=True) == "  ##/#  #/ ## /# # "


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


def test_moving_ai_maps_follow_their_specification():
    assert reread("type octile/height 2/width 4/map/.GS./@OTW") == "..../####"


def test_our_own_stripes_are_not_taken_for_spacing():
    maze = Maze(drawn(["# # # # #"] * 3).walls)
    assert (read_text(write_text(maze)).maze.walls == maze.walls).all()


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


def test_positions_beside_a_grid_are_not_passed_over_in_silence():
    notes = read_text(b"maze = [[0, 1, 0], [0, 0, 0], [0, 1, 0]]\nstart = (2, 0)").notes
    assert any("give --start and --goal" in note for note in notes)
