"""Colonies, cell by cell."""

from tests.plain import rules

LEFT_UP_RIGHT_DOWN = [(-1, 0), (0, -1), (1, 0), (0, 1)]


class Colonies:
    """A field with the colony `of` each touched cell. Each step gives those of the `cells` that it changed."""

    def __init__(self, cells):
        self.cells, self.field, self.of, self.founders = dict.fromkeys(cells), {}, {}, []

    def adjust(self):
        after = rules.adjust(self.field) | self.field  # a pick does not narrow its superposed neighbours
        for x, y in after.keys() - self.field.keys():
            self.of[x, y] = next(
                self.of[x + dx, y + dy]
                for dx, dy in LEFT_UP_RIGHT_DOWN
                for theirs in self.field.get((x + dx, y + dy), [])
                if any((ours, theirs, dx, dy) in rules.JOINED for ours in after[x, y])
            )
        return self.become(after)

    def decide(self, after):
        """A collapse or a pick."""
        for x, y in [cell for cell in self.cells if cell in after and cell not in self.field]:
            beside = [(x + dx, y + dy) for dx, dy in LEFT_UP_RIGHT_DOWN]
            touched = [cell for cell in beside if cell in self.field and cell in self.cells]
            self.of[x, y] = self.of[touched[0]] if touched else len(self.founders)
            self.founders += [] if touched else [(x, y)]
        return self.become(after)

    def become(self, after):
        changed = {cell: self.of[cell] for cell in self.cells if after.get(cell) != self.field.get(cell)}
        self.field = after
        return changed
