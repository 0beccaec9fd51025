"""Finding an answer whose text is known, because Steelyard drove the app or was told."""

from collections.abc import Iterator, Sequence

from steelyard.video import texts
from steelyard.video.answers import Answer, answers_to
from steelyard.video.lines import Transcript
from steelyard.video.pages import Page, Row
from steelyard.video.questions import Question
from steelyard.video.replies import Reply
from steelyard.video.row_kinds import is_bracket


def find_given(
    seen: Transcript, question: Question, following: Question | None, text: str
) -> Answer | None:
    """The rows from the one that starts the text to the one that ends it."""
    found = [each for each in answers_to(seen, question, following) if each]
    if found and _is_whole(rows := found[-1].rows, text):
        return Answer(rows, found[-1].page, is_as_given=True)
    if found and len(texts.key(text)) < 12 and texts.is_within(text, found[-1].text):
        # So little may be only the answer's upshot.
        return found[-1]
    best: Answer | None = None
    for page in _pages(Reply(seen, question, following)):
        rows = _span([row for row in page.rows if row.born >= question.frame], text)
        is_later = best is None or (
            rows and rows[-1].grown > best.page.frame and rows[-1].is_streamed
        )
        if rows and is_later:
            best = Answer(rows, page, is_as_given=True)
    return best


def _pages(reply: Reply) -> Iterator[Page]:
    yield from reply.pages()
    # The answer may stand beside the question, or above it.
    yield reply.last_screen()


def _span(rows: list[Row], text: str) -> list[Row]:
    rows = [row for row in rows if row.look.reading.confidence > 0.6 or is_bracket(row)]
    size = len(texts.key(text))
    for last in reversed(range(len(rows))):
        if texts.key(rows[last].text) and _ends(rows[: last + 1], text):
            # Reasoning may quote the answer, and the answer may repeat its own start.
            firsts = [n for n in range(last + 1) if texts.starts(rows[n].text, text)]
            misfit = {
                n: abs(sum(len(texts.key(row.text)) for row in rows[n : last + 1]) - size)
                for n in firsts
            }
            if firsts:
                first = min(firsts, key=lambda n: (misfit[n], -n))
                while first and is_bracket(rows[first - 1]) and text.lstrip("`json \n")[:1] in "{[":
                    first -= 1
                while (
                    last + 1 < len(rows)
                    and is_bracket(rows[last + 1])
                    and text.rstrip("` \n")[-1] in "}]);"
                ):
                    last += 1
                return rows[first : last + 1]
    return []


def _is_whole(rows: Sequence[Row], text: str) -> bool:
    said = [row for row in rows if texts.key(row.text)]
    return bool(said) and texts.starts(said[0].text, text) and _ends(said, text)


def _ends(rows: Sequence[Row], text: str) -> bool:
    return texts.ends(" ".join(row.text for row in rows[-4:]), text) and texts.is_within(
        texts.key(rows[-1].text)[-6:], text[-60:]
    )
