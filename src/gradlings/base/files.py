"""Writing files: never half of one, and none of ours into the user's repository."""

import os
import uuid
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file in one step. Text is written as UTF-8, with its line endings as given."""
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def ignored_by_git(folder: Path, mode: int = 0o777) -> Path:
    """Make the folder, and keep it out of whatever repository it is in."""
    folder.mkdir(mode, exist_ok=True)
    if not (ignore := folder / ".gitignore").exists():
        ignore.write_text("*\n")
    return folder
