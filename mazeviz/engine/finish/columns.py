"""Many things of one kind, held as one named array for each fact about them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from mazeviz.engine.arrays import Ints, Mask


@dataclass(frozen=True)
class Columns:
    """The base of a dataclass whose fields are arrays of one length."""

    @classmethod
    def gathered(cls, lots: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(lot).values() for lot in lots), strict=True)))

    def take(self, which: Ints) -> Self:
        return type(self)(*(column.take(which) for column in vars(self).values()))

    def where(self, wanted: Mask) -> Self:
        return self.take(np.flatnonzero(wanted))
