"""A number that remembers how a file wrote it."""


class SpeltNumber(float):
    """For where the spelling is read by a person.

    >>> version = SpeltNumber("3.10")
    >>> str(version), version == 3.1
    ('3.10', True)
    """

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text
