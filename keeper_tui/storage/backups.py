"""A few rotating copies of a campaign, in a folder beside it."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from keeper_tui.storage.files import beside, explained, unused, write_atomically

KEPT = 5


def backups_of(path: Path) -> list[Path]:
    """Newest first."""
    found = [copy for copy in beside(path.resolve(), ".backups").glob("*.json") if re.fullmatch("[0-9]+", copy.stem)]
    return sorted(found, key=lambda copy: int(copy.stem), reverse=True)


def back_up(path: Path) -> None:
    """Does nothing if the newest backup is this very file, so that reopening never pushes older ones out."""
    with explained("No backup could be made"):
        copies, status = backups_of(path), path.stat()
        if copies and (copies[0].stat().st_size, copies[0].stat().st_mtime_ns) == (status.st_size, status.st_mtime_ns):
            return
        folder = beside(path, ".backups")
        folder.mkdir(exist_ok=True)
        partial = folder / "partial.tmp"
        try:
            shutil.copy2(path, partial)
            partial.replace(folder / f"{int(copies[0].stem) + 1 if copies else 1:04}.json")
        finally:
            with suppress(OSError):
                partial.unlink()
        for old in copies[KEPT - 1 :]:
            old.unlink()


def set_aside(path: Path, why: str) -> Path | None:
    """Copy a file that is about to be replaced to a name of its own."""
    if not path.exists():
        return None
    kept = unused(path.with_stem(f"{path.stem}.{why}"))
    shutil.copy2(path, kept)
    return kept


def put_back(path: Path, backup: Path) -> Path | None:
    kept = set_aside(path, "replaced")
    write_atomically(path, [backup.read_bytes()])
    return kept
