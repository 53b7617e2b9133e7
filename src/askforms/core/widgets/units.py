"""A number with its unit."""


def with_unit(text: str, unit: str | None) -> str:
    """`12 epochs`, but `12%`. No value has no unit either."""
    if not text or not unit:
        return text
    return f"{text}{unit}" if unit[0] in " %‰°′″×/" else f"{text} {unit}"
