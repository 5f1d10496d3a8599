"""The finish: doors and joins, which attach the loose parts that growth leaves."""
