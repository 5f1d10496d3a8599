"""The Export dialog: what each choice writes, and that its preview is true."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, PdfParser

from mazeviz.app.dialogs.prompts import ConfirmDialog
from mazeviz.app.exports import CHOICES, EXPORTS
from mazeviz.engine.settings import Settings
from mazeviz.files.autosave import autosaves
from mazeviz.files.formats.export import FORMATS
from mazeviz.files.opening import open_file
from mazeviz.files.video.record import FILM_FORMATS
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.moment import Phase
from mazeviz.model.stop import Stop
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.theme import load_theme
from tests.driver import Driver
from tests.picture import Picture

DARK = load_theme("dark")
SOLVE = "play.end cursor.activate play.end"
CHAPTER = Chapter(Settings(14, 8, 7))


def choose(driver, key):
    choice = next(choice for choice in CHOICES if key in choice.formats)
    driver.run("file.export").click_on(choice.title)
    return driver.click_on(EXPORTS[key].label if len(choice.formats) > 1 else "1920 px")


def export(driver, name="out"):
    driver.click_on("Export…").write(name).press("Enter").rest()
    assert not driver.dialog
    return next(Path().glob(f"{name}.*"))


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def route_share(path):
    return (abs(pixels(path) - rgb(DARK.route)) < 40).all(axis=2).mean()


def difference(surface, image):
    """The mean difference of two pictures, seen small."""
    shown = Picture(surface).image
    assert shown.width / shown.height == pytest.approx(image.width / image.height, rel=0.02)
    one, other = (np.asarray(each.convert("RGB").resize((90, 54), Image.Resampling.BOX)) for each in (shown, image))
    return abs(one.astype(int) - other).mean()


def test_every_format_of_the_command_line_is_in_one_choice():
    assert sorted(key for choice in CHOICES for key in choice.formats) == sorted(EXPORTS)
    assert {export.suffix for export in EXPORTS.values()} == {*FORMATS, *FILM_FORMATS, ".json"} - {".mazeviz"}


def test_three_keys_export_the_solved_maze_in_an_even_margin():
    Driver().run(SOLVE).rest().press("Ctrl+E Enter Enter").rest()
    picture = pixels("mazeviz-seed-7.png")
    ys, xs = np.nonzero((abs(picture - rgb(DARK.background)) > 24).any(axis=2))
    height, width, _ = picture.shape
    margins = xs.min(), ys.min(), width - 1 - xs.max(), height - 1 - ys.max()
    assert width == 3840 and max(margins) - min(margins) < 30 and 80 < min(margins) < 200
    assert route_share("mazeviz-seed-7.png") > 0.01


@pytest.mark.parametrize("commands", ["view.fit", "view.zoom_in view.zoom_in"])
def test_the_picture_is_the_moment_and_the_part_on_screen(commands):
    driver = Driver().run(SOLVE).rest().run(commands).hold(Phase.SEARCH, 20)
    camera = driver.camera
    on_screen = driver.surface.subsurface(camera.rect(0, 0, *camera.size).clip(camera.area)).copy()
    picture = Image.open(export(choose(driver, "picture")))
    ratio = on_screen.width / on_screen.height
    margin = round((ratio * picture.height - picture.width) / (2 * ratio - 2))
    assert difference(on_screen, picture.crop((margin, margin, picture.width - margin, picture.height - margin))) < 5


def test_the_route_can_be_had_before_any_search_and_left_out_after_one():
    driver = Driver().hold(Phase.GROW, 5)
    assert route_share(export(choose(driver, "picture").click_on("With the route"), "with")) > 0.01
    assert not driver.chapter.has_goal and driver.player.moment.phase == Phase.GROW
    driver.run(SOLVE).rest()
    assert route_share(export(choose(driver, "picture").click_on("With the route"), "bare")) < 0.003


def test_a_zoomed_view_can_give_the_whole_maze():
    driver = Driver().run(SOLVE).rest()
    whole = pixels(export(choose(driver, "picture"), "fitted"))
    driver.run("view.zoom_in view.zoom_in").rest()
    assert np.array_equal(pixels(export(choose(driver, "picture").click_on("Whole maze"))), whole)


@pytest.mark.parametrize("key", ["picture", "png"])
@pytest.mark.parametrize("compare", ["", "bfs,astar", "depths"])
def test_the_preview_is_the_file(key, compare):
    driver = choose(Driver(replace(CHAPTER, compare=compare)).run(SOLVE).rest(), key).rest()
    preview = driver.dialog.preview.picture
    assert difference(preview, Image.open(export(driver))) < 3


def test_the_preview_of_an_svg_has_the_walls_of_the_maze():
    driver = choose(Driver(replace(CHAPTER, terrain_seed=3)).hold(Phase.GOAL, 1), "svg").rest()
    preview, walls = driver.dialog.preview.picture, driver.board.maze.walls
    y, x = ((np.indices(walls.shape) + 0.5) * preview.width / walls.shape[1]).astype(int)
    is_wrong = (pygame.surfarray.array3d(preview)[x, y].max(axis=2) < 100) != walls
    assert is_wrong.sum() <= 2  # the letters of the start and the goal


@pytest.mark.parametrize("key", ["txt", "png"])
def test_an_export_has_the_default_goal_that_is_on_screen(key):
    driver = choose(Driver().run("play.end"), key)
    assert open_file(export(driver)).chapter.origin.goals == (driver.board.maze.default_goal,)


def test_the_keys_alone_reach_every_option():
    driver = Driver().run("play.end").press("Ctrl+E Up Right Right Right Right Space Down Up Enter Enter").rest()
    driver.press("Ctrl+E Up Right Right Space Up Down Right Right Space Left Left Enter Enter").rest()
    route = json.loads(Path("mazeviz-seed-7.json").read_text("utf-8"))["route"]
    assert Path("mazeviz-seed-7.txt").read_text("utf-8").count("*") == len(route) - 2 > 0


def test_a_talk_is_exported_as_a_pdf():
    driver = choose(Driver().add_stop("One").add_stop("Two"), "pdf").rest()
    assert driver.dialog.preview.picture.size == (1920, 1080)
    with PdfParser.PdfParser(str(export(driver))) as pdf:
        assert len(pdf.pages) == 2


@pytest.mark.parametrize("with_notes", [False, True])
def test_a_talk_is_exported_as_a_web_page_with_its_notes_only_if_asked(with_notes):
    stops = Stop("title", "Hello", notes="Smile"), Stop("title", "Bye")
    driver = Driver(replace(CHAPTER, stops=stops)).run("file.export").click_on("Web page", "Light theme")
    if with_notes:
        driver.click_on("With the notes")
    assert driver.rest().dialog.preview.picture.get_at((0, 0))[:3] == rgb(load_theme("light").background)
    assert ("no notes" in driver.dialog._note()) != with_notes
    page = export(driver).read_text("utf-8")
    assert ">Bye<" in page and "color-scheme: light; --" in page and (">Smile<" in page) == with_notes


def test_a_gif_has_the_size_and_phases_chosen_and_its_preview_is_its_last_frame():
    driver = choose(Driver(Chapter(Settings(4, 3, 7))), "gif").click_on("540p", "Grow", "Search", "Route", "Doors")
    assert "at least one phase" in driver.dialog.error
    preview = driver.rest().dialog.preview.picture
    with Image.open(export(driver)) as gif:
        gif.seek(gif.n_frames - 1)
        assert gif.size == (960, 540) and difference(preview, gif) < 2


def test_the_endless_maze_says_what_it_cannot_give():
    driver = Driver(Chapter(Plane(7))).run("file.export").rest()
    assert (
        "searched it" in driver.dialog._note() and driver.click_on("With the route").dialog.options.with_route is None
    )
    assert driver.click_on("Data").dialog.format == "picture"
    assert driver.press("Down").dialog.format == "pdf" and "no edge" in driver.dialog._note()
    assert driver.press("Down Down Down").dialog.format == "picture"
    assert pixels(export(driver)).shape[1] == 3840


def test_a_file_is_replaced_only_when_asked():
    Path("mine.png").write_text("mine", "utf-8")
    driver = Driver().press("Ctrl+E Enter").write("mine").press("Enter")
    assert isinstance(driver.dialog, ConfirmDialog)
    assert driver.press("Enter Escape").dialog.title == "Export" and Path("mine.png").read_text("utf-8") == "mine"


def test_a_maze_is_named_after_its_word_for_as_long_as_it_has_that_shape():
    driver = Driver().run("maze.shape").write("Hi. Yo").press("Enter").run("maze.new").rest()
    assert driver.press("Ctrl+E Enter").dialog.name.text == "hi-yo"
    driver.press("Escape Escape").quit()
    assert autosaves()[0].label == "Autosave: hi yo"
    driver = Driver(open_file(autosaves()[0].path))
    assert driver.press("Ctrl+E Enter").dialog.name.text == "hi-yo"
    driver.press("Escape Escape").run("maze.shape").click_on("No shape")
    assert driver.press("Ctrl+E Enter").dialog.name.text.startswith("mazeviz-seed-")


@pytest.mark.parametrize("size", [(640, 400), (800, 600), (1920, 1080)])
def test_every_option_is_on_screen(size):
    driver = Driver(size=size).run(SOLVE).run("view.zoom_in view.zoom_in").hold(Phase.SEARCH, 9).run("file.export")
    for _ in CHOICES:
        assert all(
            driver.ui.mouse.rect_of(button.label) for row in driver.dialog._option_rows() for button in row.leaves()
        )
        driver.press("Down")


def test_enter_exports_from_an_option_too():
    Driver().run("play.end file.export").press("Up Right Right Space Enter Enter").rest()
    assert [path.suffix for path in Path().glob("mazeviz-*")] == [".json"]


@pytest.mark.parametrize(("presses", "files"), [(1, 1), (2, 0)])
def test_quitting_waits_for_an_export_unless_it_is_asked_twice(presses, files):
    driver = Driver().run("play.end file.export").press("Enter")
    with driver.app.jobs.suspended():
        for chord in "Enter", *["Ctrl+Q"] * presses:
            driver.ui.press(chord)
    driver.until(lambda: not driver.app.running).quit()
    assert len(list(Path().glob("*.png"))) == files
