"""Throws seeded random input at the real app. Set MONKEY_INPUTS for a longer run."""

import os
import random
from copy import copy
from pathlib import Path

import pygame
import pytest

from mazeviz import Maze, Settings, solve
from mazeviz.app.input.table import KEYS, MODAL
from mazeviz.files.opening import open_file
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.moment import BEGINNING, END
from mazeviz.model.talk import Talk
from tests import plain
from tests.app.witness import Witness
from tests.driver import Driver, key_event

INPUTS, EACH = int(os.environ.get("MONKEY_INPUTS", 3000)), 250
CHORDS = sorted({name for keys in (KEYS | MODAL).values() for key in keys for name in key.actions} - {"Ctrl+Q"})
OFTEN = ["End", "Enter", "Escape", "PageDown", "Shift+X", "X", "Left", "Up", "Down", "Right"]
WORK = ["T", "H", "G", "K", "Ctrl+S", "Ctrl+Z", "Home X X Enter Enter", "End Up T", "End Left E Enter Escape"]
WORK += ["K Enter", "Shift+O A Escape", "Shift+O Down Delete Escape", "1", "Escape 1"]
MOVES = {"key": 40, "often": 25, "work": 8, "hold": 2, "click": 10, "down": 5, "up": 4, "move": 12, "wheel": 4}
MOVES |= {"resize": 1, "drop": 2, "text": 4}
TEXTS = [
    "a",
    "un",
    "open",
    "12,-7",
    "9" * 30,
    "Привет",
    "長い",
    "שלום",
    "e\N{COMBINING ACUTE ACCENT}",
    "\0\n",
    "w " * 600,
    "$length $",
]
DROPS = {
    "open.txt": b"S $\n ! \n$ G",
    "sealed.txt": b"#####\n#S#G#\n#####",
    "one.txt": b".",
    "bad.txt": b"#?#",
    "bad.png": b"\x89PNG\r\n\x1a\n\0",
    "show.mazeviz": (plain.DATA / "version-1.mazeviz").read_bytes(),
    "other.mazeviz": (plain.DATA / "version-1.mazeviz").read_bytes().replace(b"Here they come", b"Another talk"),
}


class Monkey:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        random.seed(seed)  # for new mazes
        size = chance.choice([(1, 1), (2, 30), (8, 5), (28, 16), (28, 16), (130, 70), (420, 300)])
        style = chance.choice(["connected", "winding", "classic"])
        chapter = Chapter(Settings(*size, seed, chance.randint(1, 4), style, chance.choice([0, 5, 400])))
        look = {"present": chance.random() < 0.3, "eased": chance.random() < 0.8}
        chapter = chance.choice(
            [chapter] * 4
            + [Chapter(Plane(seed)), Talk((chapter, Chapter(Settings(9, 5), compare="depths"), Chapter(Plane(1))))]
        )
        self.driver = Driver(chapter, (900, 600), patient=False, looping=chance.random() < 0.1, **look)
        self.witness = Witness(self.driver.state)

    def somewhere(self):
        chance, driver = self.chance, self.driver
        maze, rect = driver.state.board.maze, driver.surface.get_rect().inflate(40, 40)
        if maze and chance.random() < 0.2:
            return driver.pixel(chance.choice([maze.start, *maze.goals, *maze.treasures]))
        if driver.app.pointer.targets and chance.random() < 0.4:
            rect = chance.choice(driver.app.pointer.targets)[0]
        return chance.randint(rect.left, rect.right), chance.randint(rect.top, rect.bottom)

    def act(self):
        chance, driver = self.chance, self.driver
        kind = chance.choices(list(MOVES), list(MOVES.values()))[0]
        button = chance.choice([1, 1, 1, 1, 2, 3])
        if kind in ("key", "often", "work"):
            for chord in chance.choice({"key": CHORDS, "often": OFTEN, "work": WORK}[kind]).split():
                driver.app.handle(event := key_event(chord))
                driver.send(pygame.KEYUP, scancode=event.scancode)
                self.witness.look(chord)
        elif kind == "hold":
            for event in [key_event(chord := chance.choice(OFTEN))] * 8:
                driver.app.handle(event)
                self.witness.look(chord)
            driver.send(pygame.WINDOWFOCUSLOST)
        elif kind in ("click", "down", "up"):
            at = self.somewhere()
            for event in (pygame.MOUSEBUTTONDOWN,) * (kind != "up") + (pygame.MOUSEBUTTONUP,) * (kind != "down"):
                driver.send(event, pos=at, button=button)
        elif kind == "move":
            driver.send(pygame.MOUSEMOTION, pos=self.somewhere())
        elif kind == "text":
            driver.send(chance.choice([pygame.TEXTINPUT] * 3 + [pygame.TEXTEDITING]), text=chance.choice(TEXTS))
        elif kind == "wheel":
            driver.send(pygame.MOUSEWHEEL, y=chance.randint(-9, 9))
        elif kind == "resize":
            sides = [chance.choice([chance.randint(1, 330), chance.randint(500, 1100), 800]) for _ in "wh"]
            driver.surface = pygame.Surface(sides, 0, 32)
        else:
            name = chance.choice([*DROPS, *map(str, Path().glob("*.mazeviz"))])
            if not Path(name).exists():
                Path(name).write_bytes(DROPS[name])
            driver.send(pygame.DROPFILE, file=name)
        self.witness.look(removing=kind in ("click", "down", "up", "move", "text"))
        if chance.random() < 0.8:  # or else the next input comes within the same frame
            driver.tick(chance.choice([0, 0.016, 0.016, 0.1, 1000]))
            self.witness.look()
        if driver.state.desk.recording and chance.random() < 0.3:
            driver.state.desk.recording.cancel()

    def check_route(self):
        for board in self.driver.state.timeline.boards:
            if (solution := board.solution) and solution.route:
                self.check_solution(board, solution)

    def check_solution(self, board, solution):
        maze, route, chapter = board.maze, solution.route, board.chapter
        assert chapter.plane or (maze.walls == chapter.walls(board.base)).all()
        assert plain.is_walk(maze, route) and route[0] == maze.start and route[-1] in maze.goals
        assert chapter.rule == "shortest" or not set(route) & set(maze.hazards)
        if chapter.rule == "shortest" and maze.walls.size < 3000:
            assert board.cheapest_cost == solve(Maze(maze.walls), maze.start, maze.goals).length

    def check_seeking(self):
        driver, player = self.driver, self.driver.state.player
        driver.state.session.wait(everything=True)

        def picture():
            scene = driver.app.scene()
            scene.progress, scene.camera = None, copy(scene.camera)  # boards that split apart move it
            driver.app.renderer.draw(driver.surface, scene)
            return pygame.image.tobytes(driver.surface, "RGB")

        wanted, before = player.wanted, picture()
        for player.wanted in (BEGINNING, END, wanted):
            after = picture()
        assert before == after


@pytest.mark.parametrize("seed", range(INPUTS // EACH))
def test_no_input_breaks_the_show(seed):
    monkey = Monkey(seed)
    try:
        for count in range(EACH - monkey.chance.randrange(10)):
            monkey.act()
            monkey.check_route()
            if count % 25 == 24:
                monkey.check_seeking()
    finally:
        monkey.driver.state.close()
    monkey.witness.check([open_file(path) for path in Path().rglob("*.mazeviz")])
    assert not list(Path().rglob("*.part"))
