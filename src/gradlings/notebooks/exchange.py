"""Two of nbgrader's exchange commands, mended for links and for renamed notebooks."""

import glob
import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback
from nbgrader.utils import notebook_hash

from gradlings.notebooks.handed_in import RENAMED

_IN_PLACE_OF_A_LINK = (
    'raise ImportError("This file was handed in as a link, which is never followed")\n'
)


class Collect(ExchangeCollect):
    """A link would be followed with the instructor's rights, to the model answers, say."""

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        if os.path.islink(src):
            self.log.warning("%s is a link, so it is not collected", src)
            return
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copytree(src, Path(folder, "copy"), symlinks=True))
            for link in [path for path in copy.rglob("*") if path.is_symlink()]:
                self.log.warning(
                    "%s is a link, so it is not followed", Path(src, link.relative_to(copy))
                )
                link.unlink()
                link.write_text(_IN_PLACE_OF_A_LINK)
            super().do_copy(str(copy), dest, log)


class ReleaseFeedback(ExchangeReleaseFeedback):
    """`fetch_feedback` asks for each page under the name that the student submitted."""

    def copy_files(self) -> None:
        super().copy_files()
        for path in map(Path, glob.glob(os.path.join(self.src_path, RENAMED))):
            secret = path.with_name("submission_secret.txt").read_text()
            for name, others in json.loads(path.read_bytes()).items():
                page, *copies = (
                    Path(self.dest_path, f"{notebook_hash(secret=secret, notebook_id=each)}.html")
                    for each in (name, *others)
                )
                for copy in copies if page.exists() else ():
                    shutil.copy(page, copy)
