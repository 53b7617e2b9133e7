"""How one text differs from another, in lines for a person to read."""

from askforms.core.patches.diffing import unified_diff


def changed_lines(before: str, after: str) -> list[str]:
    """The lines of their unified diff."""
    return unified_diff(before, after).split("\n")[:-1]


def tally(lines: list[str] | tuple[str, ...]) -> dict[str, int]:
    """How many of a diff's lines are `added`, and how many `removed`."""
    signs = "".join(line[:1] for line in lines)
    return {"added": signs.count("+"), "removed": signs.count("-")}
