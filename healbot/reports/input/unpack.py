"""A report's content, within the limits. Zips are read in memory, so the names in them never become paths."""

import codecs
import io
import json
import lzma
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from healbot.reports.input.sources import MAX_BYTES, Report, may_be_output

MAX_ENTRIES = 10_000
_MAX_DEPTH = 3
_BINARY = re.compile(rb"[\x00-\x06\x10-\x19]")
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
# zipfile reports damage, passwords and unknown methods through all of these.
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)
_TOO_LARGE = f"passes the limit of {MAX_BYTES >> 20} MB for a report. Keep only the contract tests' output."


class Unpacker:
    """Reads one report. What it must leave out it explains in `problems`."""

    def __init__(self, report: Report) -> None:
        self.problems: list[str] = []
        self._report = report
        self._bytes_left = MAX_BYTES
        self._entries_left = MAX_ENTRIES

    def documents(self) -> Iterator[tuple[str, bytes]]:
        """The name and content of each text in the report."""
        name = self._report.name
        try:
            with self._report.open() as stream:
                if stream.seek(0, io.SEEK_END) > MAX_BYTES:
                    self.problems.append(f"The report {name} {_TOO_LARGE}")
                else:
                    yield from self._read(name, stream, 0)
        except OSError as error:
            self.problems.append(f"The report {name} cannot be read: {error.strerror}.")

    def _read(self, name: str, stream: BinaryIO, depth: int) -> Iterator[tuple[str, bytes]]:
        stream.seek(0)
        head = stream.read(64)
        stream.seek(0)
        if head.startswith(_ZIP_STARTS):
            yield from self._unzip(name, stream, depth)
            return
        # Windows PowerShell's `>` writes UTF-16. The text is copied in pieces, so that it is never held twice.
        text = codecs.EncodedFile(stream, "utf-8", json.detect_encoding(head), errors="replace")
        start = text.read(64)
        if _BINARY.search(start):
            self.problems.append(f"The report {name} is binary. Give the output as text, or in a zip.")
            return
        content = io.BytesIO()
        content.write(start)
        shutil.copyfileobj(text, content)
        yield name, content.getvalue()

    def _unzip(self, name: str, stream: BinaryIO, depth: int) -> Iterator[tuple[str, bytes]]:
        try:
            with zipfile.ZipFile(stream) as archive:
                files = [entry for entry in archive.infolist() if not entry.is_dir()]
                entries = [entry for entry in files if may_be_output(entry.filename)]
                if refusal := self._charge(len(files), sum(entry.file_size for entry in entries), depth):
                    self.problems.append(f"The report {name} {refusal}")
                    return
                if not entries and depth == 0:
                    self.problems.append(f"The report {name} holds no test output. Check what the job uploads.")
                for entry in entries:
                    with archive.open(entry) as member:
                        content = member.read(entry.file_size)  # no more than was charged, whatever it holds
                    yield from self._read(f"{name}:{entry.filename}", io.BytesIO(content), depth + 1)
        except _ZIP_FAULTS as error:
            self.problems.append(f"The report {name} is a zip that cannot be read ({error}). Create it again.")

    def _charge(self, entries: int, size: int, depth: int) -> str | None:
        """Count a zip against the limits, which nested zips share, or say which one it passes."""
        if depth >= _MAX_DEPTH:
            return f"passes the limit of {_MAX_DEPTH} zips inside each other. Zip the output once."
        if entries > self._entries_left:
            return f"passes the limit of {MAX_ENTRIES:,} files in a zip. Keep only the contract tests' output."
        if size > self._bytes_left:
            return f"unpacked {_TOO_LARGE}"
        self._entries_left -= entries
        self._bytes_left -= size
        return None
