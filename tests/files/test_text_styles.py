"""Known mazes, written in random styles of each kind, read back."""

from random import Random

import numpy as np
import pytest

from mazeviz.files.text.reader import read_text
from tests.files import text_styles as styles

MARKABLE = [styles.as_grid, styles.as_list, styles.as_lines, styles.as_box]
KINDS = [*MARKABLE, styles.as_compact_box, styles.as_underscores]


def written(kind, seed):
    chance = Random(seed)
    is_marked = kind in MARKABLE and chance.random() < 0.5
    with_gaps = not is_marked or chance.random() < 0.3
    walls, ends = styles.known_maze(chance, with_gaps)
    letters = chance.choice(styles.ENDS if with_gaps else styles.ENDS + styles.UNUSUAL_ENDS)
    marks = dict(zip(ends, letters, strict=True)) if is_marked else {}
    return styles.as_saved(chance, kind(chance, walls, marks)), walls, ends


@pytest.mark.parametrize("kind", KINDS)
def test_a_maze_in_any_style_reads_back(kind):
    for seed in range(150):
        data, walls, ends = written(kind, seed)
        reading = read_text(data)
        maze = reading.maze
        assert reading.question is None, seed
        assert np.array_equal(maze.walls, walls) and [maze.start, *maze.goals] == ends, seed
