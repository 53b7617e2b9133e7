"""What a form needs of a pydantic model, a dataclass, a typed dict or a function."""

from typing import Any, Protocol

from askforms.authoring.schemas.findings import Finding
from askforms.authoring.schemas.pairing import Moves
from askforms.authoring.schemas.starts import Start
from askforms.authoring.values.foreign import is_pydantic_class


class Model(Protocol):
    def schema(self) -> dict[str, Any]:
        """What the form is drawn from."""

    def result_schema(self) -> dict[str, Any]:
        """What an instance is as JSON."""

    def start(self, value: object) -> Start:
        """An instance, or a dict of some of its values, as what the form starts from."""

    def instance(self, value: Any, start: Start | None, moves: Moves) -> tuple[Any, list[Finding]]:
        """What the JSON `value` makes, or why it makes nothing."""


def model_of(source: Any) -> Model:
    """pydantic is imported only for its own classes."""
    if is_pydantic_class(source):
        from askforms.authoring.schemas.models import PydanticModel

        return PydanticModel(source)
    from askforms.authoring.schemas.hints.reading import HintedModel

    return HintedModel(source)
