"""TinyDB's storage for a campaign: one atomic write per transaction, and the journal kept as bytes until it is read."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import orjson
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document, Table

from keeper_tui.engine.errors import Refusal
from keeper_tui.storage.files import explained, write_atomically

CAMPAIGN_LIMIT = 200_000_000

Tables = dict[str, dict[str, Any]]  # a document is a dictionary or, packed, its JSON


class Unreadable(Refusal):
    """The file is there, but is no campaign that this version can open."""

    def __init__(self, reason: str, backup_may_help: bool = True) -> None:
        super().__init__(reason)
        self.backup_may_help = backup_may_help


class NotSaved(Refusal):
    pass


class ChangedOnDisk(Refusal):
    pass


def signature(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def pack(document: Any) -> bytes:
    # The copy drops the spare room that orjson leaves in its result.
    return bytes(memoryview(orjson.dumps(document)))


def serialise(tables: Tables) -> list[bytes]:
    """Plain JSON with one document a line, so that it can be read back a document at a time."""
    pieces = [b"{\n"]
    for place, (name, table) in enumerate(tables.items(), 1):
        pieces.append(orjson.dumps(name) + b":{\n")
        for key, document in table.items():
            pieces += (b'"%b":' % key.encode(), document, b",\n")
        if table:
            pieces[-1] = b"\n"
        pieces.append(b"},\n" if place < len(tables) else b"}\n")
    return [*pieces, b"}\n"]


def _read_by_line(file: BinaryIO) -> Tables:
    """Checks each document and keeps only its bytes, so a long journal costs little more than its size in memory."""
    tables: Tables = {}
    if file.readline() != b"{\n":
        raise ValueError
    while (heading := file.readline()).endswith(b":{\n"):
        table = tables[str(orjson.loads(heading[:-3]))] = {}
        while (line := file.readline()).startswith(b'"'):
            key, _, document = line.rstrip(b",\n")[1:].partition(b'":')
            if not isinstance(orjson.loads(document), dict):
                raise ValueError
            table[key.decode()] = document
        if line not in (b"},\n", b"}\n"):
            raise ValueError
    if heading != b"}\n" or file.read(1):
        raise ValueError
    return tables


def _read_whole(file: BinaryIO, name: str) -> Tables:
    """For the same JSON laid out by another program."""
    content = file.read().removeprefix(b"\xef\xbb\xbf")
    if not content.strip():
        raise Unreadable(f"{name} is empty")
    try:
        tables = orjson.loads(content)
    except orjson.JSONDecodeError as error:
        if b'"keeper-campaign"' not in content and not b'{\n"meta":{\n"1":{"kind":"keeper-campaign"'.startswith(
            content
        ):
            raise Unreadable(f"{name} is not a Keeper campaign") from None
        cut_off = "end of data" in error.msg or not content.rstrip().endswith(b"}")
        raise Unreadable(
            f"{name} is damaged: {'it is cut off' if cut_off else f'bad JSON in line {error.lineno}'}"
        ) from None
    if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
        raise Unreadable(f"{name} is not a Keeper campaign")
    return {name: {key: pack(document) for key, document in table.items()} for name, table in tables.items()}


class AtomicStorage(Storage):
    def __init__(self, path: Path) -> None:
        self.path = path
        with explained(f"Can't read {path}"):
            if path.exists() and not path.is_file():
                raise Refusal(f"{path} is not a file")
            with path.open("rb") as file:
                status = os.fstat(file.fileno())
                if status.st_size > CAMPAIGN_LIMIT:
                    raise Refusal(f"{path.name} is too large: a campaign has at most {CAMPAIGN_LIMIT // 10**6} MB")
                try:
                    self._tables = _read_by_line(file)
                except ValueError:
                    file.seek(0)
                    self._tables = _read_whole(file, path.name)
        self.signature = signature(status)

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        """Only in memory: the transaction around it writes the file."""
        self._tables = data

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # TinyDB replaces a table that it changes, so a shallow copy is enough to go back to.
        saved = dict(self._tables)
        try:
            with explained("Not saved, so not done", NotSaved):
                self._refuse_if_changed_on_disk()
                yield
                self.save()
        except BaseException:
            self._tables = saved
            raise

    def save(self) -> None:
        for table in self._tables.values():
            for key in [key for key, document in table.items() if type(document) is not bytes]:
                table[key] = pack(table[key])
        pieces = serialise(self._tables)
        if sum(map(len, pieces)) > CAMPAIGN_LIMIT:
            raise NotSaved(f"Not saved, so not done: a campaign has at most {CAMPAIGN_LIMIT // 10**6} MB")
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        write_atomically(self.path, pieces)
        self.signature = signature(self.path.stat())

    def _refuse_if_changed_on_disk(self) -> None:
        if not self.path.exists():
            raise ChangedOnDisk(f"{self.path.name} is no longer on disk")
        touched = signature(self.path.stat()) != self.signature
        if touched and self.path.read_bytes() != b"".join(serialise(self._tables)):
            raise ChangedOnDisk(f"{self.path.name} was changed on disk by something else")


class _Unpacked(Document):
    def __init__(self, value: Any, doc_id: int) -> None:
        document = orjson.loads(value) if isinstance(value, bytes) else value
        if not isinstance(document, dict):
            raise Refusal("it is no JSON object")
        super().__init__(document, doc_id)


class _PackedTable(Table):
    document_class = _Unpacked


class Database(TinyDB):
    table_class = _PackedTable
