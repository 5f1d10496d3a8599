"""Menus, buttons, hints, the palette and text fields."""

from pathlib import Path

import pygame
import pytest

from mazeviz.app.commands.table import COMMANDS, MENUS, command_for, menu_items
from mazeviz.view.widgets.text_buffer import TextBuffer
from tests.driver import Driver
from tests.sight import Sight

SITUATIONS = [
    "",
    "play.end",
    "play.end cursor.activate",
    "play.end cursor.activate play.end",
    "play.end search.all_routes",
    "play.end tool.wall",
    "play.end walk.toggle",
    "mode.compare",
    "mode.compare play.end",
    "mode.endless",
    "mode.endless view.escape",
    "daily.today",
    "play.loop",
    "maze.settings",
    "talk.outline",
]


def ids_in(items):
    for item in items:
        yield from [item] if isinstance(item, str) else ids_in(item.items)


def test_every_listed_command_is_in_a_menu_or_has_a_control():
    elsewhere = {"cursor.activate", "view.escape", "help.menus", "help.context_menu", "daily.restart"}
    elsewhere |= {"talk.pause_timer", "talk.reset_timer"}  # beside the timer
    in_menus = {name for items in MENUS.values() for name in ids_in(items)}
    missing = [name for name, command in COMMANDS.items() if command.listed and name not in in_menus | elsewhere]
    assert all(name.startswith("marker.") for name in missing), missing  # those are in a square's own menu


def longest_menu(items):
    return max([len(items), *(longest_menu(item.children) for item in items)])


@pytest.mark.parametrize("commands", [*SITUATIONS, "talk.present", "talk.add_story talk.next"])
def test_no_menu_has_more_than_ten_items(commands):
    app = Driver(size=(400, 300), eased=False).run(commands, draw=False).app
    assert all(0 < longest_menu(menu_items(app, items)) <= 10 for items in MENUS.values())


def test_the_talk_menu_has_the_presenting_commands_only_while_presenting():
    def labels(driver):
        return {item.entry.label for item in menu_items(driver.app, MENUS["Talk"])}

    at_desk, on_stage = labels(Driver()), labels(Driver().run("talk.present"))
    assert "Stop presenting" in on_stage - at_desk and "Add a stop here…" in at_desk - on_stage


@pytest.mark.parametrize("commands", SITUATIONS)
def test_at_most_five_hints_show_and_each_key_does_what_it_says(commands):
    driver = Driver(size=(400, 300), eased=False).run(commands, draw=False)
    assert 0 < len(driver.ui.scene().controls.hints.children) <= 5
    for hint in [] if driver.dialog else driver.app.controller.hints():
        if hint.command:
            assert command_for(driver.app, hint.keys or COMMANDS[hint.command].chords[0]).id == hint.command


@pytest.mark.parametrize("commands", SITUATIONS)
def test_every_control_has_a_label_or_a_tooltip(commands):
    controls = Driver(eased=False).run(commands).ui.scene().controls
    buttons = [leaf for row in (controls.transport, controls.actions, controls.tabs) for leaf in row.leaves()]
    assert all(button.tooltip if button.icon else button.label for button in buttons)


def test_a_newcomer_can_do_the_basics_by_mouse_alone():
    Path("a.txt").write_text("#####\n#S G#\n#####", "utf-8")
    driver = Driver()
    assert driver.click_on("Play or pause").player.paused
    driver.click_on("Maze menu", "Size, seed and style…")
    assert driver.click_on("Next size", "Done").chapter.settings.width == 28
    assert driver.click_on("Compare").chapter.compare == "solvers"
    assert "a.txt" in driver.click_on("File menu", "Open…", "a.txt").rest().title
    assert driver.click_on("File menu", "Save as…", "Save").rest().app.user_session.document.file
    assert driver.click_on("Talk", "Present").app.look.present


def test_the_menus_work_by_keyboard_alone():
    driver = Driver().press("F10 Right Right Right Enter Down Down Enter")
    assert driver.chapter.solver == "astar" and not driver.dialog


def test_a_menu_shows_keys_checks_and_what_is_disabled():
    entries = {entry.label: entry for entry in Driver().press("F10 Right").dialog.list.entries}
    assert (entries["Undo"].aside, entries["Undo"].enabled) == ("Ctrl+Z", False)


def test_a_double_click_within_one_frame_does_not_reach_a_dialog_that_has_closed():
    driver = Driver().click_on("Maze menu")
    at = driver.ui.mouse.rect_of("New maze").center
    for kind in [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP] * 2:
        driver.send(kind, pos=at, button=1)
    assert len(driver.app.session.undo_stack) == 1


def test_the_menu_bar_works_while_a_dialog_is_open():
    assert Driver().run("talk.outline").click_on("Talk menu").dialog.name == "Talk"


def test_a_talk_can_be_given_and_left_by_mouse_alone():
    driver = Driver().run("talk.present")
    assert driver.click((640, 360)).app.controller.placed.stop.at == "words"
    assert not driver.click_on("End (Shift+Esc)").app.look.present


def test_a_right_click_offers_start_here_first():
    driver = Driver().run("play.end")
    assert driver.click(driver.pixel((9, 9)), button=3).dialog.list.entries[0].label == "Start here"


def test_a_resting_mouse_brings_a_tooltip():
    driver = Driver()
    driver.send(pygame.MOUSEMOTION, pos=driver.ui.mouse.rect_of("Play or pause").center)
    assert driver.tick(1).ui.scene().controls.tooltip.text == "Play or pause (Space)"


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("save", "Save"),
        ("present", "Present from the beginning"),
        ("UNF", "Unfold the tree"),
        ("slideshow", "Present from the beginning"),
        ("exit", "Quit"),
        ("texture", "Tile weights…"),
        ("textu", "Tile weights…"),
        ("solve", "Goal here, or pick by hand"),
        ("harder", "Size, seed and style…"),
        ("dark mode", "Dark theme"),
        ("new game", "New maze"),
        ("dijk", "Dijkstra"),
    ],
)
def test_the_palette_puts_the_likeliest_command_first(typed, label):
    assert Driver().run("help.palette").write(typed).dialog.matches[0].entry.label == label


def test_the_palette_opens_a_file():
    Path("my maze.txt").write_text("#####\n#S G#\n#####", "utf-8")
    assert "my maze.txt" in Driver().run("help.palette").write("open my").press("Enter").rest().title


def test_the_first_page_of_keys_is_short_and_has_the_games():
    labels = [hint.label for column in Driver().run("help.keys").dialog.pages[0] for hint in column]
    assert len(labels) <= 14 and "daily run" in str(labels) and "endless maze" in str(labels)


def test_escape_puts_one_thing_away_at_a_time():
    driver = Driver().run("view.fullscreen play.end walk.toggle help.keys")
    seen = [(bool(driver.press("Escape").dialog), driver.mode.walk.is_active, driver.app.fullscreen) for _ in range(3)]
    assert seen == [(False, True, True), (False, False, True), (False, False, False)]


@pytest.mark.parametrize(
    ("text", "keys", "left"),
    [
        ("go 🇺🇦", "Backspace", "go "),
        ("a👩‍👩‍👧b", "Left Left Delete", "ab"),
        ("cafe\N{COMBINING ACUTE ACCENT}", "Backspace", "caf"),
        ("one two three", "Ctrl+Backspace", "one two "),
        ("one two three", "Home Ctrl+Right Ctrl+Delete", "one three"),
        ("one two three", "Ctrl+Shift+Left Ctrl+Shift+Left Backspace", "one "),
        ("one two", "Ctrl+A Delete Ctrl+Z", "one two"),
        ("one two", "Backspace Ctrl+Z Ctrl+Y", "one tw"),
    ],
)
def test_a_text_field_edits_as_others_do(text, keys, left):
    buffer = TextBuffer(text)
    assert all(map(buffer.key, keys.split())) and buffer.text == left


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
def test_a_refusal_does_not_look_like_good_news(theme):
    driver = Driver(theme=theme)

    def has_badge():
        box = driver.target("message")
        return Sight(driver).mask("error")[box.left : box.right, box.top : box.bottom].any()

    assert driver.run("edit.undo").message == "Nothing to undo." and has_badge()
    assert driver.run("maze.new edit.undo").message == "Undone." and not has_badge()
