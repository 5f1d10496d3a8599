"""What a user's search may take, and how much of it is recorded. docs/own-search.md states the same numbers."""

MAX_BOARD = 1024 * 1024  # squares
MAX_SECONDS = 10.0
MAX_MEMORY = 2**30  # bytes
EXPANSIONS_PER_SQUARE = 500  # of floor: room for iterative deepening
MAX_EXPANSIONS = 5_000_000

MAX_TRACED = 30_000  # lines that ran
DETAILED_BOARD = 100  # squares, up to which the items of a list, a set or a dict are recorded
DETAILED_LINES = 2_000  # that ran there, after which only the first few items are
MAX_PRINTED = 20_000  # characters
MAX_MESSAGE = 200  # characters of an exception's
KEPT_OF_STOPPED = 20_000  # expansions, of a search that had to be stopped

STACK = 200 * 2**20  # bytes, beside `MAX_MEMORY`. Recursion through a generator or a decorator needs the C stack.
