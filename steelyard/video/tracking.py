"""Following each line of text from frame to frame, as it grows, scrolls and goes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import cv2
import numpy as np

from steelyard.video import ink
from steelyard.video.frames import Gray
from steelyard.video.ink import Rect
from steelyard.video.lines import Line, Look, Sighting, Transcript
from steelyard.video.ocr import Reader

CHANGED, CLEARLY_CHANGED = 20, 48
ALIKE, SURELY_ALIKE = 0.55, 0.8
FLICKER_S = 0.6
# More lines than this that come and go within two frames are a film or a transition.
TURMOIL = 40

Move = tuple[int, int]
"""Pixels across and down."""
STILL, NOWHERE = (0, 0), (0.0, (0, 0))


@dataclass(eq=False, slots=True)
class _Live:
    """A line on the screen, with what it takes to know it again."""

    line: Line
    box: Rect
    look: Look
    soft: Gray
    earlier: tuple[tuple[Look, Gray], ...] = ()
    _pattern: Any = None

    def likeness(self, soft: Gray, move: Move) -> float:
        there = self.box.moved(move[1], move[0]).of(soft)
        if there.shape != self.soft.shape:
            return 0.0
        if self._pattern is None:
            self._pattern = _pattern(self.soft)
        return float(self._pattern @ _pattern(there))


def _pattern(soft: Gray) -> Any:
    """Any two lines are alike in their rows, so only what differs along a row is compared."""
    values = soft.astype(np.float32)
    is_long = soft.shape[1] > 2 * soft.shape[0]
    values -= cv2.reduce(values, 1, cv2.REDUCE_AVG) if is_long else cv2.mean(values)[0]
    return values.ravel() / (cv2.norm(values) + 1e-6)


class Tracker:
    def __init__(self) -> None:
        self.transcript = Transcript()
        self.size_bytes, self._reader = 0, Reader()
        self._live: list[_Live] = []
        self._lately_gone: list[_Live] = []
        self._screen = self._ink = self._soft = np.zeros((0, 0), np.uint8)
        self._faintest, self._surveyed_s = ink.FAINTEST, -1e9

    def see(self, time_s: float, screen: Gray) -> list[Rect]:
        """Takes the next frame, and returns where it has changed."""
        self.transcript.times.append(time_s)
        if self._screen.size:
            changed = self._changes(screen)
        else:
            self._screen = screen.copy()
            self._ink, self._soft = np.zeros_like(self._screen), np.zeros_like(self._screen)
            self.transcript.size = width, height = screen.shape[1], screen.shape[0]
            changed = [Rect(0, 0, width, height)]
        if changed:
            for area in changed:
                self._ink_again(screen, area)
            if time_s - self._surveyed_s >= 1:
                self._survey(time_s, screen)
            self._follow([area.grown(6, 4) for area in changed])
        return changed

    def _changes(self, screen: Gray) -> list[Rect]:
        """Against what was last taken in, so that a slow fade adds up."""
        difference: Any = cv2.absdiff(screen, self._screen)
        areas, clear = [], []
        for top, bottom in _stretches(difference.max(axis=1), 60):
            for left, right in _stretches(difference[top:bottom].max(axis=0), 160):
                rows = np.flatnonzero(difference[top:bottom, left:right].max(axis=1) > CHANGED)
                areas.append(area := Rect(left, top + int(rows[0]), right, top + int(rows[-1]) + 1))
                area.of(self._screen)[:] = area.of(screen)
                clear += _blots(area.of(difference), area)
        if clear:
            self.transcript.changes[self.transcript.last] = clear
        return areas

    def _ink_again(self, screen: Gray, area: Rect) -> None:
        inner = area.grown(20, 16)
        outer = inner.grown(*ink.REACH)
        x, y = max(0, outer.left) // 2 * 2, max(0, outer.top) // 10 * 10
        fresh = ink.ink_of(screen[y : outer.bottom, x : outer.right])
        part = Rect(inner.left - x, inner.top - y, inner.right - x, inner.bottom - y)
        inner.of(self._ink)[:] = part.of(fresh)
        inner.of(self._soft)[:] = part.of(np.asarray(cv2.blur(fresh, (3, 3)), np.uint8))

    def _survey(self, time_s: float, screen: Gray) -> None:
        if not self.transcript.dividers:
            self._faintest = ink.faintest_in(self._ink)
        rows = screen[:: max(1, len(screen) // 40)].astype(np.int16)
        steps = np.sort(rows[:, 2:] - rows[:, :-2], axis=0)
        is_edge = (steps[len(rows) // 4] >= 3) | (steps[-1 - len(rows) // 4] <= -3)
        columns = (np.flatnonzero(is_edge) + 1).tolist()
        if not self.transcript.dividers or self.transcript.dividers[-1][1] != columns:
            self.transcript.dividers.append((self.transcript.last, columns))
        self._surveyed_s = time_s

    def _follow(self, changed: list[Rect]) -> None:
        boxes, touched = self._boxes_in(changed)
        heirs, scroll = self._heirs(touched, boxes)
        frame, kept = self.transcript.last, {live for live, _ in heirs.values()}
        gone = [live for live in touched if live not in kept and not self._is_missed(live, boxes)]
        for box, (live, move) in heirs.items():
            self._update(live, box, move)
        for live in gone:
            live.line.sightings.append(Sighting(frame, live.box, None))
        self._live = [live for live in self._live if live.line.gone is None]
        self._lately_gone = [
            live
            for live in self._lately_gone
            if self.transcript.seconds(live.line.sightings[-1].frame, frame) <= FLICKER_S
        ]
        for box in boxes:
            if box not in heirs:
                self._live.append(self._back_again(box) or self._born(box, gone, scroll))
        self._lately_gone += self._without_turmoil(gone)

    def _is_missed(self, live: _Live, boxes: list[Rect]) -> bool:
        """A line can be overlooked when a frame or the pointer touches it. Its pixels are there."""
        core = live.box.grown(-live.box.height, -live.box.height // 3)
        return (
            live.box.width > 3 * live.box.height
            and not any(map(core.meets, boxes))
            and _is_same(live.soft, live.box.of(self._soft))
        )

    def _boxes_in(self, changed: list[Rect]) -> tuple[list[Rect], list[_Live]]:
        """The lines that these areas hold now, and those that they held."""
        boxes: dict[Rect, None] = {}
        for area in changed:
            held = [area, *(live.box for live in self._live if live.box.meets(area))]
            around = reduce(Rect.joined, held)
            near = (box for box in self._boxes_around(area, around) if box.meets(around))
            boxes |= dict.fromkeys(box for box in near if any(map(box.meets, held)))
        reach = [*changed, *boxes]
        return list(boxes), [live for live in self._live if any(map(live.box.meets, reach))]

    def _boxes_around(self, area: Rect, around: Rect) -> list[Rect]:
        top, left = max(0, area.top - ink.TALLEST - 4), max(0, around.left - 2 * ink.TALLEST)
        part = Rect(left, top, around.right + 2 * ink.TALLEST, area.bottom + ink.TALLEST + 4)
        found = [box.moved(top, left) for box in ink.line_boxes(part.of(self._ink), self._faintest)]
        safe = around.grown(ink.TALLEST, 0)
        is_cut = any(
            box.meets(area) and (box.left < safe.left or box.right > safe.right) for box in found
        )
        whole_width = around._replace(left=0, right=self.transcript.size[0])
        return self._boxes_around(area, whole_width) if is_cut and around != whole_width else found

    def _heirs(
        self, touched: list[_Live], boxes: list[Rect]
    ) -> tuple[dict[Rect, tuple[_Live, Move]], Move]:
        """The line that each box goes on, with how far it has moved, and how far most have."""
        found: dict[_Live, tuple[float, Move]] = {}
        common = Counter[Move]()
        for live in sorted(touched, key=lambda live: -live.box.width):
            found[live] = live.likeness(self._soft, STILL), STILL
            if found[live][0] < SURELY_ALIKE:
                likeness, move = found[live] = max(found[live], self._sought(live, boxes, common))
                if move != STILL and likeness >= ALIKE and live.box.is_wide:
                    common[move] += 1
        scroll, movers = common.most_common(1)[0] if common else (STILL, 0)
        claims = []
        for live, (likeness, move) in found.items():
            # Where a chat repeats itself, a line that scrolls may leave its twin in its place.
            is_twinned = movers > 1 and move == STILL and abs(scroll[1]) > live.box.height
            if is_twinned and live.likeness(self._soft, scroll) > 0.9:
                move = scroll
            others = sum(n for each, n in common.items() if _is_near(each, move)) - live.box.is_wide
            # A question that leaves its box is born anew in the conversation.
            is_leap = abs(move[1]) > (2 if move[0] else 7) * live.box.height
            if likeness >= ALIKE and (others > 0 or not is_leap):
                claims.append((live, move))
        heirs: dict[Rect, tuple[_Live, Move]] = {}
        for live, move in sorted(claims, key=lambda claim: not _is_near(claim[1], scroll)):
            there = live.box.moved(move[1], move[0])
            held = (box for box in boxes if box.meets(there) and box.shares_row(there))
            box = max(
                held,
                key=lambda b: min(b.right, there.right) - max(b.left, there.left),
                default=None,
            )
            if box and not _has_swallowed(box, there):
                heirs.setdefault(box, (live, move))
        return heirs, scroll

    def _sought(self, live: _Live, boxes: list[Rect], common: Counter[Move]) -> tuple[float, Move]:
        """How well a line is found elsewhere, and how far away."""
        old = live.box

        def best_of(moves: Iterable[Move]) -> tuple[float, Move]:
            tried = ((live.likeness(self._soft, move), move) for move in moves)
            return max(
                tried, key=lambda each: (round(each[0], 1), -abs(each[1][1])), default=NOWHERE
            )

        for (x, y), _ in common.most_common(2):
            for moves in ([(x, y)], [(x, y - 1), (x, y + 1)]):
                if (best := best_of(moves))[0] >= SURELY_ALIKE:
                    return best
        edges = set()
        for box in boxes:
            across, down = box.left - old.left, box.top - old.top
            if abs(box.height - old.height) > max(box.height, old.height) / 2:
                continue
            if abs(across) <= 2 + old.height // 8 and box.width >= old.width - 1.5 * old.height:
                if old.is_wide or abs(down) < 7 * old.height:
                    edges |= {(0, down), (0, box.bottom - old.bottom)}
            elif (
                old.is_wide
                and abs(box.width - old.width) <= 2
                and min(abs(across) / 8, abs(down)) <= 3
            ):
                edges.add((across, down))
        likeness, (x, y) = best = best_of(edges)
        if likeness >= 0.4:
            near = [(x, y - 1), (x, y + 1), *([(x - 1, y), (x + 1, y)] if x else ())]
            best = max(best, *((live.likeness(self._soft, move), move) for move in near))
        if best[0] < (0.75 if old.is_wide else 0.9) and not any(
            _is_near(best[1], each) for each in common
        ):
            best = NOWHERE
        return best if best[0] >= SURELY_ALIKE else max(best, self._slid(live, boxes))

    def _slid(self, live: _Live, boxes: list[Rect]) -> tuple[float, Move]:
        """Text slides along its row in a full input box, and in a bubble that grows leftwards."""
        old = live.box
        box = next((b for b in boxes if b.meets(old) and b.shares_row(old)), None)
        if box is None or old.width < 3 * old.height:
            return NOWHERE
        start = old.width // 3
        piece = live.soft[:, start : min(old.width - old.height // 2, start + 160)]
        band = Rect(box.left, old.top, box.right, old.bottom).of(self._soft)
        if band.shape[0] < piece.shape[0] or band.shape[1] < piece.shape[1]:
            return NOWHERE
        _, score, _, (x, _) = cv2.minMaxLoc(cv2.matchTemplate(band, piece, cv2.TM_CCOEFF_NORMED))
        return (SURELY_ALIKE, (box.left + x - start - old.left, 0)) if score > 0.88 else NOWHERE

    def _update(self, live: _Live, box: Rect, move: Move) -> None:
        x = live.look.x + box.left - live.box.left - move[0]
        y = live.look.y + box.top - live.box.top - move[1]
        for look, soft in ((live.look, live.soft), *live.earlier):
            left, top = box.left + look.x - x, box.top + look.y - y
            there = Rect(left, top, left + look.width, top + look.height)
            is_same_size = max(abs(there.left - box.left), abs(there.right - box.right)) <= 1
            if (
                is_same_size
                and abs(look.height - box.height) <= 2
                and _is_same(soft, there.of(self._soft))
            ):
                box = there
                break
        else:
            look, soft = self._look(box, x, y), box.of(self._soft).copy()
        if look is not live.look:
            live.earlier = ((live.look, live.soft), *(e for e in live.earlier if e[0] is not look))[
                :3
            ]
            live.soft, live._pattern = soft, None
        if look is not live.look or box != live.box or live.line.gone is not None:
            live.line.sightings.append(Sighting(self.transcript.last, box, look))
            self.size_bytes += 200
        live.look, live.box = look, box

    def _back_again(self, box: Rect) -> _Live | None:
        for live in self._lately_gone:
            is_there = live.box.meets(box) and live.box.shares_row(box)
            if (
                is_there
                and live.box.width <= box.width + box.height
                and live.likeness(self._soft, STILL) >= SURELY_ALIKE
            ):
                self._lately_gone.remove(live)
                self._update(live, box, STILL)
                return live
        return None

    def _born(self, box: Rect, gone: list[_Live], scroll: Move) -> _Live:
        before = (
            live.line
            for across, down in dict.fromkeys((scroll, STILL))
            for live in gone
            if (there := live.box.moved(down, across)).grown(box.height, 0).meets(box)
            and there.shares_row(box)
        )
        look = self._look(box, 0, 0)
        line = Line([Sighting(self.transcript.last, box, look)], next(before, None))
        self.transcript.lines.append(line)
        return _Live(line, box, look, box.of(self._soft).copy())

    def _look(self, box: Rect, x: int, y: int) -> Look:
        look = Look(ink.lettering(box.of(self._screen), box.of(self._ink)), x, y, self._reader)
        self.size_bytes += look.size_bytes
        return look

    def _without_turmoil(self, gone: list[_Live]) -> list[_Live]:
        brief = {live.line for live in gone if live.line.born >= self.transcript.last - 2}
        if len(brief) <= TURMOIL:
            return gone
        recent = self.transcript.born_in(self.transcript.last - 2, self.transcript.last + 1)
        self.transcript.lines[-len(recent) :] = [line for line in recent if line not in brief]
        for line in recent:
            line.replaced = None if line.replaced in brief else line.replaced
        self.size_bytes -= sum(look.size_bytes for line in brief for look in line.looks())
        return [live for live in gone if live.line not in brief]


def _stretches(differences: Any, gap: int) -> list[tuple[int, int]]:
    """The runs of rows or columns that have changed, across gaps of up to so many."""
    changed = np.flatnonzero(differences > CHANGED)
    runs = np.split(changed, np.flatnonzero(np.diff(changed) > gap) + 1) if len(changed) else []
    return [(int(run[0]), int(run[-1]) + 1) for run in runs]


def _is_near(one: Move, other: Move) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1


def _has_swallowed(box: Rect, old: Rect) -> bool:
    """Whether new text has come up against a caret, an icon or a button."""
    if old.is_wide:
        return old.left - box.left > max(old.width, 3 * old.height)
    return box.width > old.width + 1.6 * box.height


def _is_same(old: Gray, new: Gray) -> bool:
    return old.shape == new.shape and cv2.norm(old, new, cv2.NORM_INF) < 0.35 * old.max()


def _blots(difference: Gray, area: Rect) -> list[Rect]:
    """The few separate things that have clearly changed, or else one box around them all."""
    mask = cv2.threshold(difference, CLEARLY_CHANGED, 255, cv2.THRESH_BINARY)[1]
    mask = cv2.erode(mask, np.ones((3, 1), np.uint8), borderValue=(0,))
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((1, 15), np.uint8))
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    found = map(cv2.boundingRect, outlines if len(outlines) <= 6 else [mask])
    return [
        Rect(area.left + x, area.top + y, area.left + x + w, area.top + y + h)
        for x, y, w, h in found
    ]
