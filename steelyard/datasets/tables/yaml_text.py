"""YAML, built from the parser's events so that no scalar is reinterpreted."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from steelyard.datasets.tables.records import Numeral, Pairs, records_table
from steelyard.datasets.tables.shapes import find_rows
from steelyard.datasets.tables.source import MAX_BYTES, MAX_DEPTH, Source
from steelyard.datasets.tables.table import Table

MAX_ALIASED_VALUES = 2_000_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
# 1.10 may be a version, and 12e3 an id: neither would survive as a number.
_NUMBER = re.compile(
    r"-?(?:0|[1-9][0-9]*)(?:\.0|\.[0-9]*[1-9]|(?:\.[0-9]+)?[eE][-+][0-9]+|\.[0-9]+[eE][0-9]+)?"
)
_TAG = re.compile(r"!|tag:yaml\.org,2002:(str|int|float|bool|null|timestamp|map|seq)")


def read_yaml(source: Source, text: str) -> Table:
    try:
        documents = _Builder(source, yaml.parse(text, _LOADER)).documents()
    except yaml.MarkedYAMLError as error:
        unclosed = "quoted" in (error.context or "") or "simple key" in (error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        place = f"line {mark.line + 1}" if mark else None
        if "nesting depth" in (error.problem or ""):
            raise source.too_deep(place) from None
        raise source.fault(
            f"not valid YAML: {error.problem} {error.context or ''}".rstrip()
            + ". Indent with spaces, close every quote, and quote text that holds a colon.",
            place,
        ) from None
    except yaml.YAMLError:
        control = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, control.start() if control else 0) + 1
        raise source.fault("YAML allows no control character. Delete it.", f"line {line}") from None
    rows = []
    for document in documents:
        found = find_rows(source, document)
        rows += [document] if found is None else found
    return records_table(source, "yaml", "item", enumerate(rows, 1))


class _Builder:
    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self.source = source
        self.events = events
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = self.characters = self.aliased_values = 0

    def documents(self) -> list[Any]:
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        built = [self._value(next(self.events), 0) for _ in starts]
        return [document for document in built if document is not None]

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and not _TAG.fullmatch(event.tag):
            raise self._fault(event, f'"{event.tag}" reads as a YAML tag. Put the text in quotes.')
        values, characters = self.values, self.characters
        self.values += 1
        if isinstance(event, yaml.ScalarEvent):
            self.characters += len(event.value)
            value = _scalar(event)
        elif depth > MAX_DEPTH:
            raise self.source.too_deep(f"line {event.start_mark.line + 1}")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._children()]
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - values, self.characters - characters
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> Pairs:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key in self._children():
            if not isinstance(key, yaml.ScalarEvent):
                raise self._fault(key, "a key must be text. Quote text that starts with { or [.")
            if key.value in own:
                raise self._fault(
                    key,
                    f'the key "{key.value[:60]}" comes twice. Delete one, or start a new item '
                    'with "- ".',
                )
            self.characters += len(key.value)
            value = self._value(next(self.events), depth)
            if key.value != "<<" or key.style:
                own[key.value] = value
                continue
            for base in value if type(value) is list else [value]:
                if type(base) is not Pairs:
                    raise self._fault(key, '"<<" merges only mappings. Give it one.')
                merged = dict(base) | merged
        return Pairs((merged | own).items())

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise self._fault(
                event, f'"*{event.anchor}" names no finished anchor. If it is text, quote it.'
            )
        value, values, characters = self.anchors[event.anchor]
        self.values += values
        self.aliased_values += values
        self.characters += characters
        if self.aliased_values > MAX_ALIASED_VALUES or self.characters > MAX_BYTES:
            raise self._fault(
                event,
                f"aliases expand to more than {MAX_ALIASED_VALUES:,} values or "
                f"{MAX_BYTES // 2**20} MiB. Use fewer, or split the file.",
            )
        return value

    def _fault(self, event: Any, message: str) -> Exception:
        return self.source.fault(message, f"line {event.start_mark.line + 1}")


def _scalar(event: Any) -> Any:
    text = event.value
    is_text = event.tag.endswith(("!", ":str")) if event.tag else event.style
    if is_text:
        return text
    if text in _WORDS:
        return _WORDS[text]
    return Numeral(text) if _NUMBER.fullmatch(text) else text
