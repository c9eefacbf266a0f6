#!/usr/bin/env python3
"""Write the folder that the Hierarchical Reasoning Model's loader reads, from files of puzzles.

It needs NumPy and the `ninefold` command. The folders train/ and test/ each get these files:

  all__inputs.npy, all__labels.npy  puzzles and solutions, each cell plus one, since 0 is the padding
  all__group_indices.npy            the first row of each puzzle's group of isomorphs, then the number of rows
  all__puzzle_indices.npy           0 to the number of rows, as each row is a puzzle with one example
  all__puzzle_identifiers.npy       a zero for each row
  dataset.json                      the sizes, and the identifiers for padding

HRM's own build_sudoku_dataset.py draws other isomorphs, and stores int64 cells. Its loader reads both.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np


def write_split(ninefold: str, source: Path, folder: Path, copies: int, seed: int) -> None:
    """Each puzzle of `source` becomes a group: itself, and then `copies` isomorphs."""
    folder.mkdir(parents=True, exist_ok=True)
    flags = [f"--seed={seed}", f"--copies={copies}", "--keep-original", "--offset=1", "-q"]
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        both = Path(scratch, "both.npz")
        if subprocess.call([ninefold, "shuffle", source, *flags, "-o", both]):
            sys.exit(f"cannot convert {source}; `ninefold check` lists any damaged records")
        with np.load(both) as arrays:
            np.save(folder / "all__inputs.npy", arrays["puzzle"])
            np.save(folder / "all__labels.npy", arrays["solution"])
            rows, group = len(arrays["line"]), copies + 1
    if rows == 0:
        sys.exit(f"{source} has no puzzles")

    np.save(folder / "all__puzzle_identifiers.npy", np.zeros(rows, dtype=np.int32))
    np.save(folder / "all__puzzle_indices.npy", np.arange(rows + 1, dtype=np.int32))
    np.save(folder / "all__group_indices.npy", np.arange(0, rows + 1, group, dtype=np.int32))
    tokens = {"seq_len": 81, "vocab_size": 11, "pad_id": 0, "ignore_label_id": 0}
    identifiers = {"blank_identifier_id": 0, "num_puzzle_identifiers": 1}
    groups = {"total_groups": rows // group, "mean_puzzle_examples": 1.0, "sets": ["all"]}
    (folder / "dataset.json").write_text(json.dumps(tokens | identifiers | groups))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("train", type=Path, help="the training set, in any layout that ninefold reads")
    parser.add_argument("test", type=Path, help="the test set, which is not augmented")
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("--copies", type=int, default=0, help="the isomorphs to add to each training puzzle")
    parser.add_argument("--seed", type=int, default=1, help="the seed of the isomorphs")
    parser.add_argument("--ninefold", default="ninefold", help="the command, if it is not on the PATH")
    args = parser.parse_args()
    write_split(args.ninefold, args.train, args.folder / "train", args.copies, args.seed)
    write_split(args.ninefold, args.test, args.folder / "test", 0, args.seed)
    (args.folder / "identifiers.json").write_text(json.dumps(["<blank>"]))


if __name__ == "__main__":
    main()
