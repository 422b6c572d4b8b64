"""A reason, one step at a time. The board beside it does the pointing."""

from collections.abc import Callable

import traitlets

from minelab.coach.messages import Remark
from minelab.look import Looks
from minelab.solver.reasons.explanation import Explanation, drawn_on, ways_html
from minelab.views import STATIC, guarded_script
from minelab.views.live_panel import LivePanel
from minelab.views.panel import Echoing, message_html

_WAY_HEIGHT = 80  # pixels


class ReasonView(Echoing):
    """Unseen until it is given a reason. It calls `redraw` when the reader changes the step."""

    _esm = guarded_script("reason.js")
    _css = STATIC / "reason.css"

    story = traitlets.Dict().tag(sync=True)
    step = traitlets.Int(0).tag(sync=True)

    def __init__(self, redraw: Callable[[], object]) -> None:
        super().__init__()
        self.explanation: Explanation | None = None
        self.observe(lambda _: self.explanation and redraw(), "step")

    def show(self, found: Explanation | None, footer: str = "") -> None:
        """Begin at the first step of this reason, or show nothing."""
        self.explanation = None  # the caller draws next, so going back to step 0 need not
        with self.hold_sync():
            self.step, self.story = 0, _story(found, footer) if found else {}
        self.explanation = found

    def drawn_on(self, looks: Looks) -> Looks:
        """These looks with the present step's rings and pencil marks, if a reason is on show."""
        if not (found := self.explanation):
            return looks
        last = len(found.frames) - 1  # a press may arrive late, from a longer reason
        return drawn_on(looks, found.frames[min(self.step, last)], found.cell)


class ReasonPanel(LivePanel):
    """A panel that can show a reason in place of its message.

    Subclasses put `reason` among their children, and pass their looks through `reason.drawn_on`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.reason = ReasonView(self.redraw)

    def say(self, text: str, *, error: bool = False) -> None:
        self.reason.show(None)
        super().say(text, error=error)

    def tell(self, remark: Remark) -> None:
        """Show a remark, and keep its marks for the next drawing."""
        self.message.value = message_html(
            "" if remark.reason else remark.text, footer=remark.footer
        )
        self.reason.show(remark.reason, remark.footer)
        self.marks = dict(remark.marks)


def _story(found: Explanation, footer: str) -> dict[str, object]:
    """What reason.js shows. Only `ways` is HTML."""
    return {
        "headline": found.headline,
        "footer": footer,
        "ways": ways_html(found, _WAY_HEIGHT) if found.ways else "",
        "steps": [
            {"words": f.pointing or f.text, "supposing": f.supposing, "pattern": f.pattern}
            for f in found.frames
        ],
    }
