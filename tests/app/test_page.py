"""The talk as a web page: what the file holds, and then how it behaves in a real browser."""

import os
import re
import shutil
import threading
import weakref
from base64 import b64decode
from dataclasses import replace
from html import unescape
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pygame import Rect

from mazeviz.app.page_film import PageFilm
from mazeviz.cli import main
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Settings
from mazeviz.engine.steps import run
from mazeviz.files.contents import Contents
from mazeviz.files.saved.write_show import write_show
from mazeviz.files.video.avif import write_avif
from mazeviz.files.video.page import opening_words, table_of_contents
from mazeviz.files.video.record import record
from mazeviz.files.video.stills import as_image
from mazeviz.model.built_in_talk import built_in_talk
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.edits import with_user_solver
from mazeviz.model.stop import Stop
from mazeviz.model.talk import Talk
from mazeviz.usercode.solver import UserSolver
from mazeviz.view import description
from mazeviz.view.chrome import cards
from mazeviz.view.layout import Look
from tests.usercode.scripts import search_of

HOSTILE = (
    '</script></p><img src=//example.invalid/a onerror=alert(1)> <!-- "it\'s" &amp;\n'
    "$stops ${script} $clips {{title}} {0} %s \\1\n متاهة מבוך\u200f 迷路 👩‍👩‍👧"
)
NOTES = "Only for <b>me</b>: $length steps."
MAZE = Chapter(Settings(5, 4, 7))
STOPS = (
    Stop("title", "def f():\n    pass", "</title><i>A card"),
    Stop("grown", HOSTILE, notes=NOTES),
    Stop("goal", "How long is the route?", question=True),
    Stop("end", "Surprise: $length steps."),
)
TALK = Talk((replace(MAZE, title="<u>First</u>", stops=STOPS), replace(MAZE, stops=(Stop("title"),))))
SIZES = (390, 844), (844, 390), (1280, 720), (1920, 1080)


def film_of(talk, **options):
    return PageFilm(talk.chapter, Look(), (320, 180), 5, contents=Contents(talk), **options)


@pytest.fixture(scope="module")
def film():
    return film_of(TALK, with_notes=True)


@pytest.fixture(scope="module")
def path(film, tmp_path_factory):
    return run(record(film, tmp_path_factory.mktemp("page") / "talk.html"))


def error(one, other):
    return abs(np.asarray(one.convert("RGB")).astype(int) - np.asarray(other.convert("RGB"))).mean()


def test_stills_and_clips_are_the_renderers_frames(film, path):
    html, stop = path.read_text("utf-8"), film.stops[1]
    still = Image.open(BytesIO(b64decode(re.search(r'(?s)id="2".*?base64,([^"]*)', html)[1])))
    clip = Image.open(BytesIO(b64decode(re.search(r'id="clip-2"[^>]*>([^<]*)', html)[1])))
    assert clip.n_frames == len(stop.frames) > 5
    for place, number in enumerate(stop.frames):
        clip.seek(place)
        assert error(clip, as_image(film.frame(number))) < 4
    assert error(still, as_image(film.frame(stop.frames[-1]))) < 3 < error(still, as_image(film.frame(stop.frames[0])))


@pytest.mark.parametrize("stop", [Stop("end", "Words"), Stop("opening", "Words", "Title")])
def test_no_picture_holds_the_words_of_its_stop(stop):
    stills = []
    for each in stop, replace(stop, caption="Other\nwords\n" * 4, title=stop.title * 2):
        run((film := film_of(Talk((replace(MAZE, stops=(each,)),)))).prepare())
        stills.append(as_image(film.frame(film.stops[0].frames[-1])))
    assert error(*stills) == 0


def test_nothing_private_is_in_the_file(tmp_path):
    Path("secret-maze.txt").write_text("#####\n#S G#\n#####\n", "utf-8")
    Path("secret-talk.mazeviz").write_bytes(write_show(Contents.of(replace(MAZE, stops=(Stop("title", notes=NOTES),)))))
    for line in "secret-maze.txt -o a.html", "secret-talk.mazeviz -o b.html", "secret-talk.mazeviz --notes -o c.html":
        assert main(f"record --present --resolution 160x90 --fps 2 {line}".split()) == 0
        html = Path(line.split()[-1]).read_text("utf-8")
        assert "secret-" not in html and tmp_path.name not in html and ("Only for" in html) == ("--notes" in line)


def test_neither_the_list_nor_a_question_gives_its_answer_away(film, path):
    assert path.read_text("utf-8").count("Surprise") == 1
    stops = Stop("end", "How long?", question=True), Stop("end", "So.")
    run((asking := film_of(Talk((replace(MAZE, stops=stops),)))).prepare())
    assert ["steps long" in stop.description for stop in asking.stops] == [False, True]


def test_a_question_that_ends_its_chapter_makes_no_answer_of_the_next_chapter():
    talk = Talk((replace(MAZE, stops=(Stop("title", "Why?", question=True),)), replace(MAZE, stops=STOPS[2:])))
    run((film := film_of(talk)).prepare())
    labels = re.findall("<bdi>(.*?)</bdi>", "".join(table_of_contents(film.stops)))
    assert labels == ["Why?", "How long is the route?", "The answer"]


def test_a_label_is_cut_by_its_letters_and_not_by_their_accents():
    word = "e\N{COMBINING ACUTE ACCENT}" * 15
    assert opening_words(f"{word} {word}") == f"{word} {word}"
    assert opening_words(f"{word} {word} {word}") == f"{word} {word}…"


def test_what_a_solver_raises_stays_text_in_the_description_of_a_picture():
    message = '"><b onclick="x">&amp;'
    solver = UserSolver.running(search_of(f"raise ValueError({message!r})"))
    chapter = with_user_solver(replace(MAZE, stops=(Stop("end", "It fails."),)), solver)
    html = run(record(film_of(Talk((chapter,))), Path("talk.html"))).read_text("utf-8")
    assert message in unescape(re.search('alt="([^"]*)"', html)[1])


def test_every_kind_of_picture_has_a_description():
    assert description.FIGURES.keys() == cards.FIGURES.keys()
    story = built_in_talk(MAZE).chapter
    run((film := film_of(Talk((story, replace(MAZE, compare="bfs,astar"), Chapter(Plane(7)))))).prepare())
    said = [stop.description for stop in film.stops]
    assert all(said) and len(set(said)) > 0.8 * len(said)
    assert "Breadth-first and A*" in said[-3] and "endless" in said[-1]
    assert not re.search("click|press", " ".join(said + [stop.caption for stop in film.stops]), re.IGNORECASE)


def test_a_talk_that_would_be_too_large_is_refused_before_any_clip_is_encoded(path, monkeypatch):
    monkeypatch.setattr("mazeviz.files.video.page.MAX_BYTES", path.stat().st_size // 2)
    monkeypatch.setattr("mazeviz.files.video.page.write_avif", None)
    with pytest.raises(BadInput, match="split it"):
        run(record(film_of(TALK), Path("talk.html")))
    assert not list(Path().iterdir())


def test_cancelling_within_a_clip_leaves_no_file_and_no_thread():
    before, shares = set(threading.enumerate()), []
    steps = record(film_of(Talk((replace(MAZE, stops=(Stop("end"),)),))), Path("talk.html"))
    while not shares or shares[-1] < 0.5:
        shares.append(next(steps))
    steps.close()
    assert shares == sorted(shares) and not list(Path().iterdir()) and set(threading.enumerate()) <= before


def test_a_long_clip_holds_only_a_few_frames_at_a_time():
    made, file = [], BytesIO()

    def frames():
        for shade in range(100):
            made.append(weakref.ref(frame := Image.new("RGB", (32, 32), (shade, 0, 0))))
            yield frame

    held = [sum(frame() is not None for frame in made) for _ in write_avif(file, frames(), 100, 20)]
    assert max(held) <= 6 and Image.open(file).n_frames == 100


def test_a_failing_encoder_is_reported_and_not_waited_for(monkeypatch):
    monkeypatch.setattr("mazeviz.files.video.avif.ENCODING", {"quality": -1})
    with pytest.raises(ValueError, match="quality"):
        run(write_avif(BytesIO(), (Image.new("RGB", (32, 32)) for _ in range(20)), 20, 20))


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the browser group")
    if not (chromium := shutil.which("chromium")) and not os.environ.get("CI"):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, path):
    """Whatever a test does, the page must make no request and log no error, such as one of its security policy."""
    pages, faults = [], []

    def visit(address="", **options):
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda sent: sent.url.startswith((path.as_uri(), "blob:", "data:")) or faults.append(sent))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(path.as_uri() + address)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults


def wait_for_stop(page, number):
    page.wait_for_selector(f'section[id="{number}"]:not([hidden])')
    assert page.url.endswith(f"#{number}") and page.locator(".caption:visible").count() == 1


@pytest.mark.browser
class TestInABrowser:
    def test_keys_buttons_links_and_addresses_move_and_reduced_motion_has_only_stills(self, visit):
        page = visit("#3", reduced_motion="reduce")
        keys = {"ArrowRight": 4, "PageUp": 3, "ArrowUp": 2, "ArrowDown": 3, "End": 5, "PageDown": 5, "ArrowLeft": 4}
        for key, number in (keys | {"Home": 1, "Space": 2}).items():
            page.keyboard.press(key)
            wait_for_stop(page, number)
            assert not page.locator(".clip").count()
        for name, number in ("Next stop", 3), ("Previous stop", 2):
            page.get_by_role("button", name=name).click()
            wait_for_stop(page, number)
        page.keyboard.press("Space")
        wait_for_stop(page, 3)
        assert not page.locator("nav a:visible").count()
        page.get_by_text("Contents").click()
        assert page.locator("nav h3").all_inner_texts() == ["<u>First</u>", "Chapter 2"]
        page.get_by_role("link", name="The answer").click()
        wait_for_stop(page, 4)
        assert not page.locator("nav a:visible").count()
        for address, number in ("#0", 1), ("#99", 5), ("#nonsense", 1):
            wait_for_stop(visit(address), number)

    def test_forward_plays_then_cuts_and_back_goes_at_once(self, visit):
        page = visit("#1")
        page.keyboard.press("ArrowRight")
        first = page.wait_for_selector('[id="2"] .clip').screenshot()
        assert any(page.locator('[id="2"] figure').screenshot() != first for _ in range(50))
        page.keyboard.press("ArrowLeft")
        assert page.url.endswith("#1") and not page.locator(".clip").count()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowRight")
        wait_for_stop(page, 2)
        assert not page.locator(".clip").count()

    def test_a_press_is_not_lost_if_the_last_clip_ends_while_the_next_is_decoded(self, visit):
        press_as_it_ends = """async () => {
            const timers = [];
            window.setTimeout = (action) => timers.push(action);
            window.clearTimeout = (number) => delete timers[number - 1];
            await go(1, { plays: true });
            const decoding = go(2, { plays: true });
            timers.forEach((action) => action());
            await decoding;
            return location.hash;
        }"""
        assert visit("#1").evaluate(press_as_it_ends) == "#3"

    def test_every_frame_from_one_stop_to_the_next_has_one_picture_that_is_ready(self, visit):
        watch = """async () => {
            const seen = [], isShown = (image) => image.checkVisibility({ opacityProperty: true });
            document.getElementById("next").click();
            while (seen.at(-1) !== "3") {
                await new Promise(requestAnimationFrame);
                const shown = [...document.images].filter((image) => isShown(image) && image.naturalWidth);
                seen.push(shown.map((image) => image.closest("section").id + image.className).join());
            }
            return seen.filter((each, place) => each !== seen[place - 1]);
        }"""
        assert visit("#2").evaluate(watch) in (["2", "3clip", "3"], ["3clip", "3"])

    def test_a_clip_has_the_colours_of_its_still(self, visit):
        page = visit("#2")
        page.keyboard.press("ArrowRight")
        page.wait_for_selector(".clip")
        figure = page.locator('[id="3"] figure').bounding_box()
        margin = {"x": figure["width"] / 2 - 300, "y": 4, "width": 600, "height": 4}
        while_playing = page.screenshot(clip=margin)
        page.wait_for_selector(".clip", state="detached")
        assert error(Image.open(BytesIO(while_playing)), Image.open(BytesIO(page.screenshot(clip=margin)))) < 4

    def test_a_swipe_moves_but_a_scroll_does_not(self, visit):
        page = visit("#3", has_touch=True, is_mobile=True, reduced_motion="reduce")
        touch = page.context.new_cdp_session(page)
        for (x, y), number in ((100, 310), 4), ((320, 100), 4), ((500, 290), 3):
            for kind, points in ("Start", [{"x": 300, "y": 300}]), ("Move", [{"x": x, "y": y}]), ("End", []):
                touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
            wait_for_stop(page, number)

    def test_on_an_upright_phone_a_tap_enlarges_the_picture_and_another_restores_it(self, visit):
        page = visit("#2", viewport={"width": 390, "height": 844})
        widths = []
        for _ in range(3):
            widths.append(page.locator("img:visible").bounding_box()["width"])
            page.locator("figure:visible").click()
        assert widths[0] == widths[2] == 390 and widths[1] > 800

    def test_users_text_stays_text(self, visit):
        page = visit("#2")
        assert page.locator(".caption:visible").inner_text() == HOSTILE and page.title() == STOPS[0].title
        assert re.fullmatch(r"Only for <b>me</b>: \d+ steps.", page.locator("aside:visible").inner_text())
        assert not page.locator("b, i, u, img:not([src^='data:'])").count()

    def test_a_search_of_the_text_reaches_a_stop_that_is_not_shown(self, visit):
        wait_for_stop(visit("#:~:text=Surprise"), 4)

    @pytest.mark.parametrize("size", SIZES)
    def test_picture_words_and_buttons_fit_the_screen_and_do_not_overlap(self, visit, size):
        page = visit("#2", viewport={"width": size[0], "height": size[1]})
        parts = page.locator("img:visible, .words:visible, aside:visible, button, summary").all()
        boxes = [Rect(*map(round, part.bounding_box().values())).inflate(-2, -2) for part in parts]
        assert len(boxes) == 6 and max(box.w for box in boxes) > 0.6 * size[0]
        assert all(Rect((0, 0), size).contains(box) and len(box.collidelistall(boxes)) == 1 for box in boxes)

    def test_in_print_and_without_scripts_it_has_every_stop(self, visit):
        (printed := visit("#2")).emulate_media(media="print")
        for page in printed, visit(java_script_enabled=False):
            assert page.locator(".caption:visible").count() == 5 and page.locator("img:visible").count() == 4
            assert not page.locator("button:visible").count()
