"""Write an output so that a failure leaves the old file, never half of a new one."""

import os
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autograder.errors import CourseError


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    if path.exists() and not path.is_file():
        raise CourseError(f"{path} is a folder or a device. Give the name of a file.")
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(path)
    except OSError as error:
        raise CourseError(
            f"Cannot write {path}: {error.strerror}. "
            "Close any program that has it open, or choose another place."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    with _replacing(path) as partial:
        partial.write_bytes(content)


@contextmanager
def new_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    if path.is_file() and path.suffix.lower() != ".zip":
        raise CourseError(f"{path} exists and is no zip. Give a name that ends in .zip.")
    with _replacing(path) as partial, zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as zipped:
        yield zipped
        for info in zipped.infolist():
            if not stat.S_IFMT(info.external_attr >> 16):  # `writestr` makes a file private.
                info.external_attr = (stat.S_IFREG | 0o644) << 16
