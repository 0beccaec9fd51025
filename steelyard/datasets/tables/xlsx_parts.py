"""What a workbook's XML says and its values do not: its size, and which cells are broken."""

import io
import re
import zipfile
from xml.etree import ElementTree

from steelyard.datasets.tables.source import MAX_BYTES, MAX_CELLS, SAVE_AS, Source

_REFERENCE = re.compile(rb"""\sr=["']([A-Za-z]+)([0-9]+)["']""")
_HAS_FORMULA_OR_ERROR = re.compile(rb"""[<:]f[\s>/]|t=["']e["']""")
_CELL = re.compile(rb"<(?:\w+:)?c(\s[^<>]*)?(?<!/)>(.*?)(?:</(?:\w+:)?c>|\Z)", re.DOTALL)
_TYPE = re.compile(rb"""\st=["'](\w+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_VALUE = re.compile(rb"<(?:\w+:)?v(?:\s[^<>]*)?>([^<]+)")
_NO_VALUE = "a formula with no stored value. Open the workbook in a spreadsheet and save it"


class Parts:
    def __init__(self, source: Source, data: bytes) -> None:
        self.source = source
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        if "xl/workbook.xml" not in self.archive.namelist():
            raise source.fault(f"this zip archive is not an xlsx workbook. {SAVE_AS}")
        if sum(part.file_size for part in self.archive.infolist()) > MAX_BYTES:
            raise source.too_large()
        # The checksums also prove that no part is larger than it claims.
        if self.archive.testzip():
            raise zipfile.BadZipFile
        workbook = self.archive.read("xl/workbook.xml")
        self.never_calculated = b'fullCalcOnLoad="1"' in workbook
        links = ElementTree.fromstring(self.archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self.paths = {
            sheet.get("name"): "xl/" + targets[link].removeprefix("/").removeprefix("xl/")
            for sheet in ElementTree.fromstring(workbook).iterfind(".//{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id")
        }

    def check_extent(self, sheet: str) -> None:
        """Calamine allots the whole rectangle, so one far-off value can exhaust memory."""
        xml = self.archive.read(self.paths[sheet])
        letters, height = set(), 0
        for cell in re.finditer(_REFERENCE.pattern + rb"[^<>]*+(?<!/)>", xml):
            letters.add(cell[1])
            height = max(height, int(cell[2]))
        if height * max(map(_column, letters), default=0) > MAX_CELLS:
            raise self.source.too_large()

    def broken_cells(self, sheet: str) -> list[tuple[int, int, str]]:
        """The row, column and fault of each cell that would pass for blank, or for zero."""
        xml = self.archive.read(self.paths[sheet])
        if not _HAS_FORMULA_OR_ERROR.search(xml):
            return []
        broken, zeros, has_results = [], [], False
        for cell in _CELL.finditer(xml):
            attributes = cell[1] or b""
            kind = found[1] if (found := _TYPE.search(attributes)) else b"n"
            if kind != b"e" and not _FORMULA.search(cell[2]):
                continue
            value = found[1].decode() if (found := _VALUE.search(cell[2])) else None
            at = _REFERENCE.search(attributes)
            row, column = (int(at[2]), _column(at[1])) if at else (0, 0)
            if kind == b"e":
                broken.append((row, column, f"the error {value}. Correct or clear it"))
            elif value is None and kind not in (b"str", b"inlineStr"):
                broken.append((row, column, _NO_VALUE))
            elif value == "0":
                zeros.append((row, column, _NO_VALUE))
            else:
                has_results = True
        # Libraries that cannot calculate store 0 for every formula, and ask Excel to redo them.
        return broken + zeros if self.never_calculated and not has_results else broken


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number
