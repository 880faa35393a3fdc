"""Write the course's own files whole or not at all."""

from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file so that an interruption leaves the old one or the new one, never a part."""
    if isinstance(content, str):
        content = content.encode("utf-8", errors="replace")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)


def write_new(path: Path, content: bytes) -> None:
    """Write `path` only if it does not exist."""
    if not path.exists():
        write_whole(path, content)
