import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazeviz import BadInput, Pick, Settings, solve
from mazeviz.engine.generate import build
from mazeviz.engine.weights import PRESETS
from mazeviz.files.contents import Contents
from mazeviz.files.opening import read
from mazeviz.files.saved.write_show import write_show
from mazeviz.model.chapter import Chapter
from mazeviz.model.edits import with_user_solver
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.model.placed_stops import placed_stops
from mazeviz.model.timeline import Timeline
from mazeviz.model.walk import Walk
from mazeviz.usercode.script import built_in_script
from mazeviz.usercode.solver import UserSolver
from tests import plain

VERSION_1 = (plain.DATA / "version-1.mazeviz").read_bytes()
VERSION_2 = (plain.DATA / "version-2.mazeviz").read_bytes()
VERSION_3 = (plain.DATA / "version-3.mazeviz").read_bytes()
FIELDS = json.loads(VERSION_1)


def opened(**changes):
    return read(json.dumps(FIELDS | changes).encode(), "talk.mazeviz")


@pytest.mark.parametrize("data", [VERSION_1, b"\xef\xbb\xbf" + VERSION_1.replace(b"\n", b"\r\n")])
def test_a_version_1_show_opens_whole(data):
    contents = read(data, "talk.mazeviz")
    chapter = contents.chapter
    assert chapter.settings == Settings(12, 7, 7, picks=(Pick(8, 4, 5, 4),))
    assert (contents.theme, contents.moment, contents.notes) == ("light", Moment(Phase.SEARCH, 9), ())
    assert (chapter.rule, chapter.edits[0].squares, len(chapter.treasures), len(chapter.hazards)) == (
        "collect",
        ((12, 8),),
        2,
        1,
    )
    assert solve(contents.finished().maze(), rule=chapter.rule).length == 66
    timeline = Timeline(chapter)
    list(timeline.work())
    assert {"Who can see a way? <b>$5 ✓", "Here they come."} <= {
        placed.stop.caption for placed in placed_stops(timeline, chapter.stops)
    }
    ours = [(stop.at if isinstance(stop.at, str) else "own", stop.caption) for stop in chapter.stops]
    theirs = [(stop["at"] if isinstance(stop["at"], str) else "own", stop["caption"]) for stop in FIELDS["stops"]]
    assert len(contents.talk.chapters) == 1 and sorted(ours) == sorted(theirs)
    moments = [stop.moment for stop in placed_stops(timeline, chapter.stops)]
    assert moments == sorted(moments) and read(write_show(contents), "again.mazeviz").talk == contents.talk


def test_a_version_2_talk_opens_whole_and_is_written_back_the_same():
    contents = read(VERSION_2, "talk.mazeviz")
    first, race, endless = contents.talk.chapters
    assert (first.title, first.stops[0].title, first.stops[1].view.solver) == ("Growth", "Mazes", "astar")
    assert first.stops[1].view.shot and first.stops[1].view.overlays.code_panel and first.edits and first.treasures
    assert (race.compare, endless.plane.at, contents.talk.index, endless.walk.progress.score) == (
        "solvers",
        (-40, 12),
        2,
        100,
    )
    assert solve(contents.from_the_top().finished().maze()).length == 38
    assert json.loads(write_show(contents).replace(b', "weights": [1, 1, 1, 1, 1, 1, 1, 1]', b"")) == json.loads(
        VERSION_2
    ) | {"version": 4}


def test_a_version_3_talk_opens_whole_and_is_written_back_the_same():
    contents = read(VERSION_3, "talk.mazeviz")
    shaped, board, costly, endless = contents.talk.chapters
    assert (shaped.settings.weights, shaped.settings.mask.shape, shaped.terrain_seed) == (PRESETS["long"], (9, 12), 5)
    assert (shaped.stops[0].notes, shaped.stops[0].view.rule, shaped.stops[0].at) == ("Pause here.", "safe", END)
    assert (board.costs[1].tolist(), board.compare, board.walk) == (
        [1, 1, 3, 9, 1, 1],
        "bfs,dijkstra",
        Walk("UR", None, True, True),
    )
    assert (costly.costs.max(), endless.plane.weights, endless.walk.progress.leg_treasures) == (200, "mixed", 1)
    assert (contents.verified().grown.walls == build(shaped.settings).walls).all()
    assert write_show(contents) == VERSION_3.replace(b'"version": 3', b'"version": 4')


def test_a_version_4_talk_opens_whole_and_is_written_back_the_same():
    saved = (plain.DATA / "version-4.mazeviz").read_bytes()
    contents = read(saved, "talk.mazeviz")
    drawn, searched = contents.talk.chapters
    assert np.shape(drawn.own_sample) == (10, 10) and drawn.stops[0].view.cursor == (5, 3)
    assert [stop.question for stop in searched.stops] == [True, False, False]
    assert "def search(" in searched.user_solver.script.source and not searched.user_solver.may_run
    assert (contents.verified().grown.walls == build(searched.settings).walls).all()
    assert write_show(contents) == saved


def test_a_solver_that_may_not_run_keeps_its_runs_while_the_goal_is_elsewhere():
    contents = read((plain.DATA / "version-4.mazeviz").read_bytes(), "talk.mazeviz")
    moved = contents.with_chapter(replace(contents.chapter, goals=(contents.finished().maze().start,)))
    assert read(write_show(moved), "talk.mazeviz").chapter.user_solver.runs == contents.chapter.user_solver.runs != {}


def test_the_saved_maze_outlives_a_change_to_the_generator():
    contents = opened(settings=FIELDS["settings"] | {"seed": 8}).verified()
    assert np.array_equal(contents.finished().maze().walls, opened().finished().maze().walls)
    assert contents.chapter.settings is None and "without its growth" in contents.notes[0]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 5, "new": 1}, "version 5 show"),
        ({"goal": []}, "unknown field `goal`"),
        ({"goals": [[0, 0]]}, "goal 0,0 is on a wall"),
        ({"edits": [[-1, 3]]}, "outside the maze"),
        ({"stops": [{"at": "nowhere"}]}, "no stop called 'nowhere'"),
        ({"maze": FIELDS["maze"] | {"width": 4097}}, "4096"),
        ({"maze": FIELDS["maze"] | {"height": 3}}, "damaged"),
        ({"settings": None, "maze": None}, "neither"),
    ],
)
def test_a_bad_show_is_refused_with_its_cause(changes, cause):
    with pytest.raises(BadInput, match=cause):
        opened(**changes)


def test_a_slip_in_an_editor_is_named_by_its_line():
    with pytest.raises(BadInput, match=r"damaged.*\(line 8\)"):
        read(VERSION_1.replace(b'"tiles",', b'"tiles"'), "talk.mazeviz")


VALUES = st.recursive(
    st.none() | st.integers(-3, 30) | st.integers() | st.floats(allow_nan=False) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["at", "phase", "step"]), inner),
)
CHANGED = st.builds(lambda name, value: FIELDS | {name: value}, st.sampled_from(list(FIELDS)), VALUES) | st.builds(
    lambda name, value: FIELDS | {"settings": FIELDS["settings"] | {name: value}},
    st.sampled_from(list(FIELDS["settings"])),
    VALUES,
)
CUT = st.builds(
    lambda at, junk: VERSION_1[:at] + junk + VERSION_1[at + 1 :], st.integers(0, 3000), st.binary(max_size=2)
)


TALK = json.loads(VERSION_3)
CHANGED |= st.builds(
    lambda index, name, value: TALK | {"chapters": [TALK["chapters"][index] | {name: value}], "chapter": 0, "walk": ""},
    st.integers(0, 3),
    st.sampled_from(sorted({name for chapter in TALK["chapters"] for name in chapter})),
    VALUES,
) | st.builds(lambda name, value: TALK | {name: value}, st.sampled_from(list(TALK)), VALUES)


@given(CHANGED.map(lambda fields: json.dumps(fields).encode()) | CUT)
def test_any_show_is_read_or_clearly_refused(data):
    try:
        assert solve(read(data, "talk.mazeviz").finished().maze()).tree
    except BadInput as error:
        assert str(error)


def test_the_position_in_an_endless_chapter_is_read_and_written_back():
    fields = json.loads(VERSION_2) | {"position": {"phase": "search", "step": 30}}
    contents = read(json.dumps(fields).encode(), "talk.mazeviz")
    assert contents.moment == Moment(Phase.SEARCH, 30)
    assert json.loads(write_show(contents))["position"] == fields["position"]


def test_saving_a_solver_does_not_wait_for_a_maze_that_is_still_growing(monkeypatch):
    monkeypatch.setattr("mazeviz.model.tracks.generation.Generation.compute", lambda _: pytest.fail("it was grown"))
    chapter = with_user_solver(Chapter(Settings(9, 9, 1)), UserSolver.running(built_in_script("bfs")))
    saved = read(write_show(Contents.of(chapter)), "talk.mazeviz")
    assert saved.chapter.user_solver.script.source == built_in_script("bfs").source
