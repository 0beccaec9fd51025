"""The conversation as one long page, measured down from a question's top."""

from bisect import bisect_right

from steelyard.video.history import History
from steelyard.video.lines import Line, Placed
from steelyard.video.marks import Mark
from steelyard.video.submits import Submit


class Page:
    def __init__(self, history: History, submit: Submit, echo: Line, end: int) -> None:
        self._history = history
        anchor = max(echo.marks, key=lambda mark: (_is_kept(mark, end), mark.width))
        left_at = anchor.at(end).frame
        was_left = not _is_kept(anchor, end) and history.seconds(submit.frame, left_at) > 1.5
        self.end = left_at - 1 if was_left else end
        """The turn's last frame. It comes early if the user goes to another screen."""
        left = min(echo.left, submit.typed.left)
        scrolls = {
            shift.frame: shift.dy
            for shift in sorted(history.shifts_in(submit.frame, end), key=lambda shift: shift.ink)
            if shift.left < echo.right and shift.right > left
        }
        inset = anchor.at(submit.seen).y - echo.top
        self._frames, self._tops = [0], [anchor.track[0].y - inset]
        for frame in sorted({*scrolls, *(s.frame for s in anchor.track if s.frame <= end)}):
            at = anchor.at(frame)
            self._frames.append(frame)
            self._tops.append(
                at.y - inset if at.visible else self._tops[-1] + scrolls.get(frame, 0)
            )

    def place(self, mark: Mark) -> Placed:
        """Where it was when last seen."""
        at = mark.at(self.end)
        frame = self.end if at.visible else at.frame - 1
        return Placed(mark, at.x, at.y - self._tops[bisect_right(self._frames, frame) - 1])

    def keeps(self, mark: Mark) -> bool:
        """Whether it is still on the page at the end, in view or scrolled out of it."""
        at = mark.at(self.end)
        return at.visible or (at.scrolled_away and self._history.seconds(mark.born, at.frame) > 0.3)


def _is_kept(mark: Mark, end: int) -> bool:
    at = mark.at(end)
    return at.visible or at.scrolled_away
