"""The widget of an ask that `ask` made, which a queue may put away and draw again."""

from typing import TYPE_CHECKING

from askforms.page.session import PageSession, session_for
from askforms.surfaces.notebook.comm_route import CommRoute
from askforms.surfaces.notebook.kernel import Farewells, Tap
from askforms.surfaces.notebook.waiter import Waiter

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import FormWidget


class WidgetSlot:
    """Each widget serves one ask for life, so an answer cannot land on another."""

    def __init__(self, tap: Tap, farewells: Farewells, waiter: Waiter) -> None:
        self.waiter = waiter
        self.widget: FormWidget | None = None
        self._tap = tap
        self._farewells = farewells
        self._session: PageSession | None = None
        self._routes: list[CommRoute] = []

    def draw(self) -> "FormWidget":
        from askforms.surfaces.notebook.widget import FormWidget

        pending = self.waiter.pending
        session = self._session = self._session or session_for(pending)

        def build(comm_id: str) -> FormWidget:
            return FormWidget._of(pending, model_id=comm_id, waiting=True, session=session)

        self._routes.append(CommRoute(self._tap, build, self.waiter.receive))
        # The one before is still heard, since a submit to it may be on its way.
        while len(self._routes) > 2:
            self._routes.pop(0).close()
        self.widget = self._routes[-1].widget
        return self.widget

    def release_widget(self) -> None:
        """Close the widget's comm. The ask stays open, and keeps its draft."""
        widget, self.widget = self.widget, None
        if widget is not None:
            self._farewells.keep(widget.model_id, widget._farewell())
            widget._release()

    def close(self) -> None:
        """Stop listening. The front of a queue stays drawn until another takes its place."""
        while self._routes:
            self._routes.pop().close()
