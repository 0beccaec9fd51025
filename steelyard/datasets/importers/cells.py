"""The columns that tables of answers, measurements and recordings read alike."""

from collections.abc import Mapping

from steelyard.datasets.importers.base import Source, stem_of
from steelyard.datasets.tables import Table, column_key
from steelyard.digests import to_json
from steelyard.errors import InputError


def has_fields(source: Source, *fields: str) -> bool:
    mapping = source.settings.columns
    return all(column_key(mapping.get(name, name)) in source.table.columns for name in fields)


class Cells:
    """A table's cells by field and row. A column that the table lacks is blank."""

    def __init__(
        self, source: Source, columns: Mapping[str, str], table: Table | None = None
    ) -> None:
        self._source, self._table, self._columns = source, table or source.table, columns

    def text(self, index: int, field: str) -> str | None:
        cell = self._table.rows[index].get(self._columns.get(field, ""))
        return cell if isinstance(cell, str | None) else to_json(cell)

    def name(self, index: int, field: str) -> str | None:
        return (self.text(index, field) or "").strip() or None

    def number(self, index: int, field: str) -> float | None:
        return self._table.number(index, self._columns[field]) if field in self._columns else None

    def amount(self, index: int, field: str) -> float | None:
        amount = self.number(index, field)
        if amount is not None and amount < 0:
            raise self.fault(index, field, "is negative. Correct it, or leave it blank")
        return amount

    def whole(self, index: int, field: str) -> int | None:
        amount = self.amount(index, field)
        if amount is not None and not (amount.is_integer() and amount < 2**31):
            raise self.fault(index, field, "is not a whole number below 2³¹. Correct it")
        return None if amount is None else int(amount)

    def agents(self, default: str | None = None) -> list[str]:
        """Each row's agent. --agent names the rows that name none, or renames a file's only one."""
        given = self._source.agent
        written = [self.name(index, "agent") for index in range(len(self._table.rows))]
        if not any(written) or (given and len(set(written)) == 1):
            return [given or default or stem_of(self._source.path)] * len(written)
        if not given and None in written:
            raise self.fault(written.index(None), "agent", "is blank. Fill it in, or pass --agent")
        return [name or given or "" for name in written]

    def fault(self, index: int, field: str, problem: str) -> InputError:
        written = (self.text(index, field) or "")[:60]
        shown = f' "{written}"' if written else ""
        return InputError(f"{self._table.place(index)}: {field}{shown} {problem}.")
