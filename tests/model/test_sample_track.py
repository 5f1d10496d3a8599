"""The track of the sample rule holds the field as the engine had it at every step and ring."""

import random

import numpy as np
import pytest

from mazeviz import Settings, generate
from mazeviz.engine.sample import members
from mazeviz.engine.steps import run
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.sample_rule import history
from mazeviz.model.tracks.sample_rule.track import SampleTrack

TANGLE = Settings(16, 11, 97, style="classic", sample="tangle")


@pytest.fixture
def track(monkeypatch):
    monkeypatch.setattr(history, "KEYFRAME_EVERY", 500)
    track = SampleTrack(TANGLE)
    run(track.record())
    track.complete = True
    return track


def fields_by_ring():
    field, fields = {}, [{}]
    for step in generate(TANGLE):
        for ring in step.rings:
            fields.append(field := field | ring)
    return fields


def moments(track):
    for step in range(track.length - 1):
        yield from (Moment(Phase.GROW, step, part) for part in range(track.parts(step + 1) + 1))
    yield Moment(Phase.GROW, track.length - 1)


def test_each_ring_has_its_moment_and_any_order_of_looking_gives_its_field(track):
    pairs, patterns, width = list(zip(moments(track), fields_by_ring(), strict=True)), track.patterns, 34
    assert track.contradictions
    for moment, field in random.Random(1).sample(pairs, 40):
        position = track.position_at(moment)
        _, counts, chances = track.history.field_at(position)
        for y, x in np.argwhere(track.inside)[::7].tolist():
            left = field.get(y * width + x, patterns.all)
            weights = [(patterns.weights[n], patterns.shows_wall[n]) for n in members(left)]
            chance = sum(weight for weight, is_wall in weights if is_wall) / max(sum(each[0] for each in weights), 1)
            assert track.patterns_at((x, y), position) == left
            assert counts[y, x] == len(weights)
            assert chances[y, x] == pytest.approx(chance)


def test_each_choice_by_entropy_is_of_a_square_with_the_fewest(track):
    for step, summary in enumerate(track.summaries):
        if (summary.kind, summary.cause) == ("choice", "entropy"):
            counts = track.history.field_at(track.summaries[step - 1].position).counts[track.inside]
            assert track.options(step).bit_count() == counts[counts > 1].min()
        if summary.kind in ("choice", "backtrack", "removal"):
            assert summary.pattern in members(track.options(step))


def test_a_backtrack_gives_back_a_field_with_no_contradiction(track):
    first = track.contradictions[0]
    before, during, after = (
        track.history.field_at(each.position).counts for each in track.summaries[first - 1 : first + 2]
    )
    assert during[track.summaries[first].contradiction[::-1]] == 0
    assert (before == after).all() and track.summaries[first + 1].kind == "backtrack"


def test_seams_are_counted_once_they_are_left_and_a_contradiction_is_none(track):
    counts = [track.seam_count(step, summary.position) for step, summary in enumerate(track.summaries)]
    giving_way = [step for step, summary in enumerate(track.summaries) if summary.cause == "giving way"]
    assert counts == sorted(counts) and counts[giving_way[0] - 1] == 0 and counts[giving_way[-1]] == counts[-1] == 11


def test_time_runs_evenly_and_slows_for_the_opening_and_a_contradiction(track):
    seconds = np.diff(track.times)
    assert (seconds > 0).all() and 8 < track.seconds < 22
    assert min(seconds[0], *seconds[track.contradictions[0] - 1 :][:3]) > 0.6
    for step in np.linspace(0, track.length, 37):
        assert track.step_at_share(track.share_at(step)) == pytest.approx(step)
