"""A search that the user wrote: running it in a child process, the record of a run, and judging it."""

CHILD_OPTION = "--be-search-process"  # which makes the packaged app the child
# What `check` tests, each with what it means.
PROMISES = {
    "any": "it ends, with a route that can be walked exactly when there is one",
    "shortest": "it takes the fewest moves, on boards without costs",
    "cheapest": "it finds a cheapest route",
}
