#!/usr/bin/env python3
"""Download the public Sudoku corpora that Ninefold is tested and timed on.

Each download comes from a fixed commit and is checked against its Git object name. Files that are
already in the folder are kept. docs/bench.md lists the corpora and the people who made them.
"""

import argparse
import hashlib
import http.client
import io
import sys
import urllib.request
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Download:
    """One file of a public repository, and the corpora in it."""

    path: str
    """OWNER/REPOSITORY/COMMIT/FILE."""
    git_name: str
    corpora: dict[str, str | None]
    """For each corpus, its member of the zip archive, or None if it is the whole file."""


TDOKU = "t-dillon/tdoku/af426180dc53aef89b82868e7b3fdfcf42165654"
CODE_GOLF = "maxbergmark/sudoku-solver/efc3794124e14dbc1696b3fd5c1e8a82b9937ed8"
BANK = "grantm/sudoku-exchange-puzzle-bank/d8c8ebaee0c08c412cfba96af1923dfa61c83317"
BANK_FILES = {
    "easy": "7f7795485929d2a14b48d92e400471ca0d69a5fb",
    "medium": "09d12cd530454a30ebc04127e0061ddc3847524f",
    "hard": "fa8ee5ead4ab7be4e8c1b9af91d859384d5d4cfb",
    "diabolical": "69b8583a8e4064339b85ca567ec57e27433f90cc",
}
DOWNLOADS = [
    Download(
        f"{TDOKU}/data.zip",
        "2ae6e4f8d021d2198069814c7db18bf11fcd9591",
        {
            "kaggle.txt": "puzzles0_kaggle",
            "minimal.txt": "puzzles1_unbiased",
            "17-clue.txt": "puzzles2_17_clue",
            "top1465.txt": "puzzles3_magictour_top1465",
            "forum-hardest-11plus.txt": "puzzles5_forum_hardest_1905_11+",
            "forum-hardest-1106.txt": "puzzles6_forum_hardest_1106",
            "serg-multiple.txt": "puzzles7_serg_benchmark",
        },
    ),
    Download(
        f"{CODE_GOLF}/data-sets/all_17_clue_sudokus.txt",
        "779f562769fde7a1b82f06e17924ae8d918f19fb",
        {"codegolf-17-clue.txt": None},
    ),
    *(
        Download(f"{BANK}/{level}.txt", git_name, {f"exchange-{level}.txt": None})
        for level, git_name in BANK_FILES.items()
    ),
]


def git_name(content: bytes) -> str:
    """What `git hash-object` prints for a file."""
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


def member(archive: bytes, name: str) -> bytes:
    """The file called `name`, in whichever folder of a zip archive."""
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        for path in files.namelist():
            if PurePosixPath(path).name == name:
                return files.read(path)
    raise OSError(f"the archive has no {name}")


def save(download: Download, names: Iterable[str], mirror: str, folder: Path) -> None:
    """Fetch `download` and write the corpora called `names`, each whole or not at all."""
    with urllib.request.urlopen(f"{mirror}/{download.path}", timeout=60) as response:
        content = response.read()
    if git_name(content) != download.git_name:
        raise OSError("the download is not the expected file")
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        inner, draft = download.corpora[name], folder / f".{name}.tmp"
        draft.write_bytes(content if inner is None else member(content, inner))
        print(draft.replace(folder / name))


def main() -> int:
    known = [name for download in DOWNLOADS for name in download.corpora]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the corpora go")
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(known)}; by default all")
    parser.add_argument("--mirror", default=GITHUB, metavar="URL", help=f"in place of {GITHUB}")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in known]:
        parser.error(f"no corpus is called {unknown[0]}; choose from {', '.join(known)}")

    wanted = {name for name in args.names or known if not (args.folder / name).exists()}
    code = 0
    for download in DOWNLOADS:
        try:
            if names := [name for name in download.corpora if name in wanted]:
                save(download, names, args.mirror, args.folder)
        except (OSError, http.client.HTTPException) as error:
            print(f"error: {args.mirror}/{download.path}: {error}", file=sys.stderr)
            code = 3
    return code


if __name__ == "__main__":
    sys.exit(main())
