"""Throws seeded random input at two instances of the real app, on one unreliable disk. Set MONKEY_INPUTS for more."""

import random
import weakref
from contextlib import suppress
from pathlib import Path

import pygame
import pytest

from mazeviz.app import solver_files
from mazeviz.app.commands.table import COMMANDS, KEYS, command_for
from mazeviz.app.dialogs import sample_editor
from mazeviz.app.dialogs.file_dialogs import FileDialog
from mazeviz.app.dialogs.prompts import ConfirmDialog
from mazeviz.app.presentation import Presentation
from mazeviz.app.presenter_window import PresenterWindow
from mazeviz.engine.errors import BadInput
from mazeviz.engine.sample import SAMPLE_NAMES
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.solve import solve
from mazeviz.engine.weights import WEIGHT_NAMES
from mazeviz.files.opening import read
from mazeviz.files.preferences import Preferences
from mazeviz.model import built_in_talk as built_in
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.moment import END
from mazeviz.model.talk import Talk
from mazeviz.usercode import check
from mazeviz.usercode.boards import trial_boards
from mazeviz.usercode.script import built_in_script
from tests import plain
from tests.app.disk import Disk, saved_shows
from tests.app.witness import Witness
from tests.conftest import os
from tests.driver import Driver, key_event, on_disk
from tests.picture import Picture
from tests.usercode.scripts import BIDIRECTIONAL, changed, search_of

INPUTS, EACH = int(os.environ.get("MONKEY_INPUTS", "3000")), 250
IDS = sorted(set(COMMANDS) - {"file.quit"})
CHORDS = sorted({*KEYS, "Shift+Tab", "Shift+Enter", "Shift+Delete", "Ctrl+A", "Ctrl+Backspace", "0", "9"} - {"Ctrl+Q"})
OFTEN = ["End", "Enter", "Escape", "Escape", "PageDown", "Tab", "X", "Left", "Up", "Down", "Right", "Shift+Down"]
WORK = [
    *("own.write Enter", "own.check", "own.run Left Enter", "play.end play.fine_back play.fine_back", "own.back"),
    *("marker.treasure", "marker.hazard", "marker.more", "marker.wall", "talk.add_stop", "file.save", "edit.undo"),
    *("play.end cursor.up marker.treasure", "tool.paint stroke.left stroke.up", "maze.weights", "talk.stop mode.maze"),
    *("talk.add_chapter", "talk.present talk.notes", "file.review", "play.beginning play.forward cursor.activate"),
    *("file.save Enter", "file.save Left Enter", "edit.paste", "maze.weights 7", "maze.shape Enter"),
    *("talk.add_stop Tab Tab Enter Escape cursor.activate 2 talk.next", "talk.present talk.next cursor.activate"),
    *("maze.sample Enter Shift+Right Shift+Down", "maze.sample play.contradiction play.fine_forward", "compare.rules"),
    *(
        "maze.sample Escape play.beginning play.forward cursor.left cursor.activate Right Enter",
        "maze.sample Tab Enter",
    ),
]
MOVES = {"command": 22, "key": 14, "often": 22, "work": 9, "hold": 2, "click": 12, "down": 4, "up": 3, "move": 10}
MOVES |= {"wheel": 3, "resize": 1, "drop": 2, "text": 5, "second window": 4, "disk": 2, "outside": 1, "solver": 1}
TEXTS = [
    *("a", "un", "open", "12,-7", "9" * 30, "7x3", "2027-02-28", "Привет", "長い", "שלום", "🇺🇦"),
    *("e\N{COMBINING ACUTE ACCENT}", "\0\n", "w " * 600, "$length $cost $"),
]
SEARCHES = [
    *(
        built_in_script("dfs"),
        BIDIRECTIONAL,
        changed("astar", "tie -= 1", "print('\\t迷')"),
        search_of("return ("),
    ),
    *(changed("bfs", "route[::-1]", "route[::-2]"), changed("bfs", "popleft()", "pop() or {}[0]"), search_of("pass")),
    search_of("for _ in range(9): graph.neighbors(start)\nraise SystemExit"),
]
DROPS = {
    "mine.py": SEARCHES[0].source.encode(),
    "open.txt": b"S $\n ! \n$ G",
    "sealed.txt": b"#####\n#S#G#\n#####",
    "doubtful.txt": b"#######\n#S q G#\n# ### #\n#  z  #\n#######",
    "costs.txt": b"S 3 9\n1 # 2\n1 1 G",
    "one.txt": b".",
    "bad.txt": b"#?#",
    "bad.png": b"\x89PNG\r\n\x1a\n\0",
    "picture.png": (plain.DATA / "pictures" / "thin.png").read_bytes(),
    **{f"version-{n}.mazeviz": (plain.DATA / f"version-{n}.mazeviz").read_bytes() for n in (1, 2, 3, 4)},
}


class Monkey:
    def __init__(self, seed, disk):
        self.disk = disk
        self.chance = chance = random.Random(seed)
        random.seed(seed)  # for new mazes
        size = chance.choice([(1, 1), (2, 30), (8, 5), (8, 5), (28, 16), (28, 16), (130, 70), (300, 220)])
        style, weights = chance.choice(list(STYLES)), chance.choice(["even", "even", *WEIGHT_NAMES])
        chapter = Chapter(Settings(*size, seed, chance.randint(1, 4), style, chance.choice([0, 5, 400]), (), weights))
        if size[0] < 99 and chance.random() < 0.3:
            chapter = Chapter(Settings(*size, seed, style=style, sample=chance.choice(["tangle", *SAMPLE_NAMES])))
        talk = Talk((chapter, Chapter(Settings(9, 5), compare="depths"), Chapter(Plane(1))))
        subject = chance.choice([chapter, chapter, chapter, Chapter.blank(9, 6), Chapter(Plane(seed)), talk])
        self.driver = Driver(subject, (800, 600), patient=False, preferences=Preferences(), eased=chance.random() < 0.8)
        self.app, self.witness = self.driver.app, Witness(self.driver.app)
        disk.watch(self.app)
        self.checked = weakref.WeakSet()  # boards
        self.second, self.second_surface = None, pygame.Surface((700, 420), 0, 32)

    def somewhere(self, targets):
        chance, driver = self.chance, self.driver
        maze, rect = driver.board.maze, driver.surface.get_rect().inflate(40, 40)
        if maze and not driver.chapter.plane and chance.random() < 0.15:
            return driver.pixel(chance.choice([maze.start, *maze.goals, *maze.treasures]))
        if targets and chance.random() < 0.7:
            rect = chance.choice(targets[-15:] if driver.dialog else targets)[0]
        return chance.randint(rect.left, rect.right), chance.randint(rect.top, rect.bottom)

    def command(self, command_id):
        """As a menu would run it, and so with no dialog in the way."""
        if self.driver.dialog and not self.driver.dialog.docked:
            self.app.dialogs.close_all()
            self.witness.look()
        self.driver.ui.run(command_id)
        self.witness.look(command_id)

    def key(self, chord, times=1):
        event = key_event(chord)
        for _ in range(times):
            self.disk.look(self.app)
            command = command_for(self.app, chord)
            self.driver.ui.handle(event)
            self.witness.look(command.id if command else chord, removing=chord in ("Enter", "Space"))
        self.driver.send(pygame.KEYUP, scancode=event.scancode)

    def act(self):
        chance, driver = self.chance, self.driver
        kind = chance.choices(list(MOVES), list(MOVES.values()))[0]
        button, at = chance.choice([1, 1, 1, 1, 2, 3]), self.somewhere(driver.ui.mouse.targets)
        self.disk.look(self.app)
        match kind:
            case "disk":
                self.disk.full = chance.choice([(), (), (), ("state",), ("documents",), ("state", "documents")])
            case "outside":
                self.disk.write_from_outside(chance.choice([*saved_shows(), "theirs.mazeviz"]))
            case "solver":  # a save, and perhaps a drop that is agreed to
                Path("mine.py").write_text(chance.choice(SEARCHES).source, "utf-8")
                if chance.random() < 0.5:
                    driver.send(pygame.DROPFILE, file="mine.py")
                    for chord in ("Left", "Enter") if isinstance(driver.dialog, ConfirmDialog) else ():
                        self.key(chord)
            case "command" | "work":
                for name in chance.choice(IDS if kind == "command" else WORK).split():
                    (self.command if name in COMMANDS else self.key)(name)
            case "key" | "often" | "hold":
                self.key(chance.choice(CHORDS if kind == "key" else OFTEN), 8 if kind == "hold" else 1)
            case "click" | "down" | "up":
                if kind != "up":
                    driver.send(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
                    self.witness.look(kind, removing=True)
                if kind != "down":
                    driver.send(pygame.MOUSEBUTTONUP, pos=at, button=button)
            case "move":
                driver.send(pygame.MOUSEMOTION, pos=at)
            case "text":
                driver.send(chance.choice([pygame.TEXTINPUT] * 3 + [pygame.TEXTEDITING]), text=chance.choice(TEXTS))
            case "wheel":
                driver.send(pygame.MOUSEWHEEL, y=chance.randint(-9, 9))
            case "resize":
                sides = [chance.choice([chance.randint(1, 330), chance.randint(500, 1100), 800]) for _ in "wh"]
                driver.surface, self.second_surface = pygame.Surface(sides, 0, 32), pygame.Surface(sides[::-1], 0, 32)
            case "drop":
                name = chance.choice([*DROPS, *map(str, sorted(Path().glob("*.mazeviz")))])
                with self.disk.lock:  # or the disk could note it half written
                    if not Path(name).exists():
                        Path(name).write_bytes(DROPS[name])
                driver.send(pygame.DROPFILE, file=name)
            case "second window":
                self.use_second_window()
        self.witness.look(kind, removing=kind in ("click", "down", "up", "move", "text"))
        if chance.random() < 0.6:  # or else the next input comes within the same frame
            driver.tick(chance.choice([0, 0.016, 0.016, 0.1, 1000]), draw=chance.random() < 0.5)
            self.witness.look()
        if "export" in self.app.io.tasks and chance.random() < 0.5:
            self.app.io.tasks["export"].job.cancel()
        self.app.running = True

    def use_second_window(self):
        if not isinstance(stage := self.app.controller, Presentation):
            return
        if not self.second or self.second.stage is not stage:
            stage.has_notes_window, self.second = True, PresenterWindow(self.app, stage)
        self.second.draw(self.second_surface, self.driver.surface, is_moving=False)
        kind = self.chance.choice([pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL])
        with self.driver.ui.handling_input():
            event = pygame.Event(kind, pos=self.somewhere(self.second.targets), button=1, y=-2)
            if for_room := self.second.handle(event, 1):
                self.driver.ui.handle_from_presenter(for_room)

    def quit(self):
        """If the user is asked, the disk gets room again. If not, all must be safe as it is."""
        self.command("file.quit")
        if self.app.running and "export" in self.app.io.tasks:  # the first press waits for that
            self.command("file.quit")
        if self.app.running:
            assert "state" in self.disk.full
            self.disk.full = ()
            self.command("file.quit")
        assert not self.app.running
        with suppress(BadInput):  # a save that has failed
            self.driver.quit()

    def check_routes(self):
        for board in [each for each in self.app.timeline.boards if each not in self.checked]:
            if (solution := board.solution) and solution.length is not None and board.maze.walls.size < 3000:
                self.checked.add(board)
                maze, route, chapter = board.maze, solution.route, board.chapter
                assert chapter.plane or (maze.walls == chapter.walls(board.base)).all()
                assert plain.is_walk(maze, route) and route[0] == maze.start and route[-1] in maze.goals
                assert chapter.rule == "shortest" or not set(route) & set(maze.hazards)
                if chapter.rule != "collect" and not chapter.user_solver:  # which gets only the first goal
                    assert board.cheapest_cost in (None, solve(maze, rule=chapter.rule).cost)

    def check_seeking(self):
        driver, player = self.driver, self.app.player
        self.app.session.wait(60, everything=True)

        def picture():
            driver.surface.fill(self.chance.randrange(2**24))  # a frame must leave none of it
            driver.ui.renderer.draw(driver.surface, self.app.scene())
            return Picture(driver.surface)

        wanted, before = player.requested, picture()
        for player.requested in (self.app.timeline.beginning, END, wanted):
            after = picture()
        assert before == after


@pytest.mark.parametrize("seed", range(INPUTS // EACH))
def test_no_input_breaks_the_show(seed, monkeypatch):
    monkeypatch.setattr(built_in, "MILLION", (200, 120))
    monkeypatch.setattr(sample_editor, "MAX_SAMPLE_CELLS", 32)  # to which it shrinks a large maze
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: random.choice([*TEXTS, "S q\n# G", "#####\n#S G#\n#####"]))
    monkeypatch.setattr(FileDialog, "enter", lambda self, _, enter=FileDialog.enter: enter(self, Path.cwd()))
    monkeypatch.setattr(solver_files, "launch", lambda _: None)
    monkeypatch.setattr(check, "trial_boards", lambda: trial_boards()[::40])
    disk = Disk(monkeypatch)
    monkeys = [Monkey(seed, disk), Monkey(seed + 10**6, disk)]
    try:
        for count in range(1, EACH + 1):
            monkey = monkeys[count % 50 > 35]
            monkey.act()
            monkey.check_routes()
            if count % 125 == 0:
                monkey.check_seeking()
    finally:
        for monkey in monkeys:
            monkey.quit()
    # Work that is saved needs no autosave. It is not our loss if the user or another program then replaces that file.
    kept = on_disk() + [read(data, "saved.mazeviz") for data in disk.in_place_of_autosaves]
    for monkey in monkeys:
        monkey.witness.check(kept)
    assert not disk.replaced_unseen and not list(Path().rglob("*.part"))
