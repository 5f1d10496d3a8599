"""The camera, when nobody is there: it dives to the front, drifts along it, pulls back, and follows the route home."""

from math import exp, log

import numpy as np

from mazeviz.engine.arrays import Floats
from mazeviz.engine.box import Box
from mazeviz.model.board import Board
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.view.camera import Camera

DIVE = 0.14, 0.6  # the part of growth that is seen close up
FOLLOW = 0.03, 0.86  # and of the trace
SQUARES_HIGH = 44  # in view, on a dive
REACH = 24  # cells: how far it looks for the front
DRIFT = 1.6  # cells a second, along the front
LAG = 0.9  # seconds that the camera takes to catch up with its subject


class AutoCamera:
    def __init__(self) -> None:
        self.subject: Floats | None = None  # a cell on the front
        self.aim: Floats | None = None  # x, y and the logarithm of the view's width, as they chase the shot

    def update(self, camera: Camera, board: Board, moment: Moment, seconds: float) -> None:
        track = board.tracks[moment.phase]
        share, fit = track.share_at(moment.step), camera.fit_scale
        centre, scale, lag = np.divide(camera.size, 2), fit, LAG
        if board.growth and track is board.growth and DIVE[0] < share < DIVE[1]:
            centre = 2 * self._front(board.growth, moment, seconds) + 2
            scale = max(round(min(camera.area.h / SQUARES_HIGH, 14 * fit)), round(1.8 * fit), fit)
        elif board.trace and track is board.trace and FOLLOW[0] < share < FOLLOW[1]:
            route = board.trace.answer.route[:: 1 if board.trace.solution.legs else -1]
            centre, scale, lag = route[int(min(share + 0.1, 1) * (len(route) - 1))] + 0.5, 2.2 * fit, LAG / 2
        # The camera eases towards an aim that eases itself, so that a move begins as gently as it ends.
        shot = np.array([*centre, log(1 / scale)])
        aim = np.array([*camera.view[:2], log(1 / camera.scale)]) if self.aim is None else self.aim
        self.aim = shot + (aim - shot) * exp(-seconds / lag)
        arrived = abs(self.aim[2] - shot[2]) < 0.01
        camera.aim((self.aim[0], self.aim[1]), scale if arrived else exp(-self.aim[2]), rate=3 / lag)

    def _front(self, growth: GrowthTrack, moment: Moment, seconds: float) -> Floats:
        """Keep to the front, and slide along it. If it has died out here, go to wherever there is one."""
        step = max(moment.current, 1)
        if self.subject is not None:
            left, top = (self.subject - REACH).clip(0).astype(int).tolist()
            cells = growth.front(step, Box(left, top, 2 * REACH, 2 * REACH))
            if len(cells) > 3:
                distances = np.hypot(*(cells - self.subject).T)
                towards = cells[distances <= np.quantile(distances, 0.3)].mean(axis=0) - self.subject
                along = np.array([-towards[1], towards[0]]) / max(np.hypot(*towards), 1)
                self.subject += towards * min(4 * seconds, 1) + along * DRIFT * seconds
                return self.subject
        cells, middle = growth.changed_cells(step), np.divide((growth.settings.width, growth.settings.height), 2)
        wanted = middle if self.subject is None else self.subject
        self.subject = cells[np.hypot(*(cells - wanted).T).argmin()].astype(float) if len(cells) else wanted
        return self.subject
