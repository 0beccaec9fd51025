"""A table of measurements: raw values of indicators, for agents or for their cases."""

from steelyard.datasets.columns import locate, missing_column
from steelyard.datasets.importers.base import Imported, ImportedValue, Source
from steelyard.datasets.importers.cells import Cells, has_fields
from steelyard.errors import InputError

FIELDS = ("agent", "indicator", "value", "case_id", "repeat", "explanation")
_FLAGS = {"true": 1.0, "false": 0.0}


class Measurements:
    def recognises(self, source: Source) -> bool:
        return has_fields(source, "indicator", "value")

    def read(self, source: Source) -> Imported:
        table = source.table
        if not table.rows:
            raise InputError(f"{table.path.name} has no rows under its header. Add some.")
        columns = locate(table, FIELDS, source.settings.columns)
        for field in ("indicator", "value", *(() if source.agent else ("agent",))):
            if field not in columns:
                raise missing_column(table, columns, field)
        cells, values = Cells(source, columns), []
        for index, agent in enumerate(cells.agents()):
            indicator = cells.name(index, "indicator")
            if indicator is None:
                raise cells.fault(index, "indicator", "is blank. Fill it in")
            flag = _FLAGS.get((cells.name(index, "value") or "").lower())
            values.append(
                ImportedValue(
                    place=table.place(index),
                    agent=agent,
                    indicator=indicator,
                    value=cells.number(index, "value") if flag is None else flag,
                    case_id=cells.name(index, "case_id"),
                    repeat=cells.whole(index, "repeat"),
                    explanation=cells.text(index, "explanation"),
                )
            )
        return Imported(values=values, notes=list(table.notes))
