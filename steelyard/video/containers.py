"""Whether a file ends where its container says that it should.

FFmpeg reads most cut-off files to their last whole frame, and reports nothing.
"""

import os
from pathlib import Path
from typing import BinaryIO

_MATROSKA = b"\x1a\x45\xdf\xa3"
_MAX_BOXES = 1_000_000


def is_cut_off(path: Path) -> bool:
    with path.open("rb") as file:
        size, head = os.fstat(file.fileno()).st_size, file.read(8)
        if head.startswith(b"GIF8"):
            file.seek(max(0, size - 64))
            return not file.read().rstrip(b"\0\r\n").endswith(b"\0;")
        if head.startswith(_MATROSKA):
            return _segment_end(file) > size
        return head[4:] in (b"ftyp", b"moov", b"mdat", b"wide") and _lacks_part_of_a_box(file, size)


def _segment_end(file: BinaryIO) -> int:
    """A file that was written as a stream does not state its length, and gives 0."""
    file.seek(len(_MATROSKA))
    header = _length(file) or 0
    file.seek(min(header, 4096) + 4, os.SEEK_CUR)
    segment = _length(file)
    return 0 if segment is None else file.tell() + segment


def _length(file: BinaryIO) -> int | None:
    """Leading zeros count an EBML number's further bytes, and all ones mean unknown."""
    first = file.read(1)
    width = 9 - int.from_bytes(first).bit_length()
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(first + file.read(width - 1)) & unknown
    return None if length == unknown else length


def _lacks_part_of_a_box(file: BinaryIO, size: int) -> bool:
    start = 0
    for _ in range(_MAX_BOXES):
        file.seek(start)
        head = file.read(16)
        length = int.from_bytes(head[:4])
        length = int.from_bytes(head[8:]) if length == 1 else length
        if length < 8 or start + length >= size:
            # Some phones append data of their own, which is no box.
            return start + length > size and head[4:8] in (b"mdat", b"moov", b"moof")
        start += length
    return False
