"""The making of a maze: it deals the engine's steps out to the tracks of growth and of the finish."""

from collections.abc import Generator

from mazeviz.engine.finish.parts import Mend, Survey
from mazeviz.engine.generation import history
from mazeviz.engine.growth.rounds import GrowthStep
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.steps import watch
from mazeviz.playback.histories.history import History
from mazeviz.playback.tracks.finish import FinishTrack
from mazeviz.playback.tracks.growth import GrowthTrack


class Making(History):
    def __init__(self, settings: Settings) -> None:
        self.growth = GrowthTrack(settings)
        self.finishes = [FinishTrack(name) for name in STYLES[settings.style].finishes]
        self.maze: Maze | None = None
        self._open: GrowthTrack | FinishTrack = self.growth

    def record(self) -> Generator[object, None, None]:
        maze = yield from watch(history(self.growth.settings), self._add)
        self._open.close()
        self.maze, self.done = maze, True

    def _add(self, step: GrowthStep | Survey | Mend | None) -> None:
        match step, self._open:
            case GrowthStep(), GrowthTrack() as growth if step.x.size:
                growth.add(step)
            case Mend(), FinishTrack() as finish:
                finish.add(step)
            case Survey(), ended:
                self._open = next(finish for finish in self.finishes if not finish.length)
                self._open.begin(step, ended.close())
