"""The widget of an ask that `ask` made, which a queue may put away and draw again."""

from typing import TYPE_CHECKING

from askforms.surfaces.notebook.kernel import Tap
from askforms.surfaces.notebook.line import Line
from askforms.surfaces.notebook.waiter import Waiter

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import AskWidget


class Seat:
    """Each widget serves one ask for life, so an answer cannot land on another."""

    def __init__(self, tap: Tap, waiter: Waiter) -> None:
        self.waiter = waiter
        self.widget: AskWidget | None = None
        self._tap = tap
        self._lines: list[Line] = []

    def draw(self) -> "AskWidget":
        from askforms.surfaces.notebook.widget import AskWidget

        def build(comm_id: str) -> AskWidget:
            return AskWidget._of(self.waiter.pending, model_id=comm_id, waiting=True)

        self._lines.append(Line(self._tap, build, self.waiter.receive))
        # The one before is still heard, since a submit to it may be on its way.
        while len(self._lines) > 2:
            self._lines.pop(0).hang_up()
        self.widget = self._lines[-1].widget
        return self.widget

    def put_away(self) -> None:
        """Close the widget's comm. The ask stays open, and keeps its draft."""
        widget, self.widget = self.widget, None
        if widget is not None:
            widget._release()

    def hang_up(self) -> None:
        """Stop listening. The front of a queue stays drawn until another takes its place."""
        while self._lines:
            self._lines.pop().hang_up()
