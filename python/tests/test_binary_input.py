"""Parquet, `.npy` and compressed input, as pyarrow, NumPy and Python's own modules write them."""

import bz2
import datetime
import decimal
import gzip
import io
import json
import lzma
import struct
import subprocess
import uuid
import zipfile
import zlib

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support import NINEFOLD, SOLUTION, UNIQUE, command, digits, rows

WRONG = SOLUTION[1] + SOLUTION[0] + SOLUTION[2:]
PUZZLES = [SOLUTION[: n % 81] + "." + SOLUTION[n % 81 + 1 :] for n in range(300)]
CELLS = np.array([digits(puzzle) for puzzle in PUZZLES])


def matrix(grid):
    return [digits(grid[at : at + 9]) for at in range(0, 81, 9)]


def save(folder, columns, name="in.parquet", **options):
    pq.write_table(pa.table(columns), folder / name, **options)
    return folder / name


def column(name, *args, code=0):
    return [row[name] for row in rows(command(*args, code=code))]


def refusal(*args, code=3):
    done = subprocess.run([NINEFOLD, *map(str, args)], capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stderr
    return done.stderr


def chat(puzzle, answer):
    turns = [("system", "Be brief."), ("user", f"Solve this:\n{puzzle}"), ("assistant", answer)]
    return [{"role": role, "content": text} for role, text in turns if text]


SHAPES = {
    "strings": lambda p, s: {"puzzle": p, "solution": s},
    "lists": lambda p, s: {"puzzle": digits(p), "solution": digits(s)},
    "matrices": lambda p, s: {"puzzle": matrix(p), "solution": matrix(s)},
    "struct": lambda p, s: {"id": 1, "game": {"board": p, "more": {"solution": matrix(s)}}},
    "chat": lambda p, s: {"messages": chat(p, s)},
    "cells": lambda p, s: {
        f"{kind}{at}": cell for kind, grid in [("p", p), ("s", s)] for at, cell in enumerate(digits(grid))
    },
}
SMALL_PAGES = {"data_page_size": 1, "write_batch_size": 7, "row_group_size": 130}


@pytest.mark.parametrize("options", [{}, SMALL_PAGES, {**SMALL_PAGES, "data_page_version": "2.0"}])
@pytest.mark.parametrize("shape", SHAPES)
def test_check_finds_a_wrong_solution_in_any_shape(tmp_path, shape, options):
    records = [SHAPES[shape](p, WRONG if n in (0, 290) else SOLUTION) for n, p in enumerate(PUZZLES)]
    path = save(tmp_path, pa.Table.from_pylist(records), **options)
    assert column("line", "check", path, code=1) == ["1", "291"]
    shards = [column("puzzle", "solve", "--shard", f"{k}/3", path) for k in (1, 2, 3)]
    assert [puzzle for shard in shards for puzzle in shard] == PUZZLES


def test_an_answer_that_first_appears_late_is_judged(tmp_path):
    path = save(tmp_path, {"messages": [chat(p, WRONG if n == 299 else "") for n, p in enumerate(PUZZLES)]})
    assert column("line", "check", path, code=1) == ["300"]
    pairs = [[("puzzle", UNIQUE), ("solution", WRONG)]]
    path = save(tmp_path, {"game": pa.array(pairs, pa.map_(pa.string(), pa.string()))})
    assert column("problem", "check", path, code=1) == ["wrong-solution"]


def test_irregular_lists_are_malformed_and_nulls_are_blanks(tmp_path):
    ragged, nulls, high = matrix(UNIQUE), matrix(UNIQUE), matrix(UNIQUE)
    ragged[1].append(ragged[0].pop())
    nulls[0][1], high[0][1] = None, 256
    path = save(tmp_path, {"puzzle": [ragged, nulls, high, [], None]})
    assert column("status", "solve", path, code=1) == ["malformed", "unique", *["malformed"] * 3]


TYPED = {
    "id": pa.array([uuid.UUID(int=255).bytes, None], pa.uuid()),
    "at": pa.array([1_600_000_000_123_456_789, -1], pa.timestamp("ns")),
    "until": pa.array([2**63 - 1, 0], pa.timestamp("us", "UTC")),
    "half": pa.array(np.array([1.5, -2], np.float16)),
    "big": pa.array([2**64 - 1, 0], pa.uint64()),
    "price": [decimal.Decimal("-1.50"), None],
    "day": [datetime.date(2020, 1, 15), None],
    "flag": [True, False],
    "tags": [["a", None, 'b"'], []],
    "about": [{"size": 9, "steps": [{"cell": 1}, None]}, None],
    "puzzle": [UNIQUE, UNIQUE],
}


def test_kept_columns_are_text(tmp_path):
    first, second = rows(command("solve", "--keep-columns", "--columns", "line", save(tmp_path, TYPED)))
    assert first == {
        "line": "1",
        "id": "00000000-0000-0000-0000-0000000000ff",
        "at": "2020-09-13 12:26:40.123456789",
        "until": str(2**63 - 1),
        "half": "1.5",
        "big": str(2**64 - 1),
        "price": "-1.50",
        "day": "2020-01-15",
        "flag": "true",
        "tags": '["a",null,"b\\""]',
        "about.size": "9",
        "about.steps": '[{"cell":1},null]',
    }
    assert (second["at"], second["tags"], second["about.steps"]) == (
        "1969-12-31 23:59:59.999999999",
        "[]",
        "",
    )


def test_kept_columns_keep_their_types(tmp_path):
    path, output = save(tmp_path, TYPED), tmp_path / "out.parquet"
    for job in ["solve"], ["shuffle", "--seed", "1"], ["rate"]:
        command(*job, "--keep-columns", path, "-o", output)
        assert pq.read_table(output).select(list(TYPED)[:-1]).equals(pq.read_table(path).drop(["puzzle"]))
    row = json.loads(
        command(
            "check", "--distinct", "--keep-columns", "--format", "jsonl", path, path, code=1
        ).splitlines()[1]
    )
    assert (row["half"], row["flag"], row["about"]) == (1.5, True, {"size": 9, "steps": [{"cell": 1}, None]})
    (tmp_path / "in.jsonl").write_text(json.dumps({"puzzle": UNIQUE, "n": 3, "s": "3", "list": [1.5]}))
    row = json.loads(command("solve", "--keep-columns", "--format", "jsonl", tmp_path / "in.jsonl"))
    assert (row["n"], row["s"], row["list"]) == (3, "3", [1.5])
    other = save(tmp_path, {"puzzle": [UNIQUE], "flag": [1]}, "other.parquet")
    command("solve", "--keep-columns", path, other, "-o", output)
    mixed = pq.read_table(output, columns=["flag", "big"]).to_pydict()
    assert (mixed["flag"], mixed["big"]) == (["true", "false", "1"], [2**64 - 1, 0, None])


def test_copies_of_parquet_keep_its_schema(tmp_path):
    path, output = save(tmp_path, TYPED), tmp_path / "out.parquet"
    command("dedupe", path, "-o", output)
    assert pq.read_table(output).equals(pq.read_table(path).slice(0, 1), check_metadata=True)
    command("check", path, "--pass", output, "--fail", tmp_path / "none.parquet")
    assert pq.read_table(output).equals(pq.read_table(path))
    assert pq.read_table(tmp_path / "none.parquet").equals(pq.read_table(path).slice(0, 0))
    assert column("puzzle", "dedupe", path) == [UNIQUE]
    other = save(tmp_path, {"puzzle": PUZZLES}, "other.parquet")
    assert "columns or types differ" in refusal("dedupe", path, other, "-o", output)
    command(
        "split", other, "--by", "exact", "--parts", "a=0.5,b=0.5", "--seed", 1, "-o", tmp_path / "{}.parquet"
    )
    parts = [pq.read_table(tmp_path / f"{name}.parquet")["puzzle"].to_pylist() for name in "ab"]
    assert sorted(parts[0] + parts[1]) == sorted(PUZZLES)


def test_parquet_over_a_limit_is_refused_unless_that_column_is_unused(tmp_path):
    shared = pa.DictionaryArray.from_arrays(np.zeros(300, np.int32), ["x" * (2 << 20)])
    path = save(tmp_path, {"puzzle": PUZZLES, "image": shared}, compression="zstd")
    assert column("puzzle", "solve", path) == PUZZLES
    assert "row 1 is longer than the limit" in refusal("solve", "--keep-columns", path)
    path = save(tmp_path, {"puzzle": ["." * (140 << 20)]}, compression="zstd", write_statistics=False)
    assert "expands to 140 MiB" in refusal("solve", path)


def test_parquet_that_expands_as_it_is_decoded_is_refused(tmp_path):
    repeats = pa.DictionaryArray.from_arrays(np.zeros(300_000, np.int32), ["x" * 100_000])
    lists = pa.ListArray.from_arrays([0, len(repeats)], repeats)
    path = save(tmp_path, {"puzzle": [UNIQUE], "notes": lists}, compression="zstd")
    assert "row 1 is longer than the limit" in refusal("dedupe", path)
    path = save(tmp_path, {"puzzle": pa.ListArray.from_arrays([0, 20_000_000], np.zeros(20_000_000, "i1"))})
    assert "past the limit" in refusal("solve", path)
    prefixes = {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY", "compression": "zstd"}
    path = save(tmp_path, {"puzzle": PUZZLES}, **prefixes)
    assert column("puzzle", "solve", path) == PUZZLES
    path = save(tmp_path, {"puzzle": ["." * 500_000] * 300}, **prefixes, data_page_size=1 << 30)
    assert "past the limit" in refusal("solve", path)


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("use_dictionary", [False, True])
def test_page_checksums_are_verified(tmp_path, version, use_dictionary):
    options = {"compression": "none", "write_page_checksum": True, "write_statistics": False}
    path = save(
        tmp_path, {"puzzle": [UNIQUE]}, **options, data_page_version=version, use_dictionary=use_dictionary
    )
    assert column("puzzle", "solve", path) == [UNIQUE]
    path.write_bytes(path.read_bytes().replace(b"8.....", b"......"))
    assert "corrupt (Page CRC checksum mismatch)" in refusal("solve", path)


@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_threads_share_one_large_row_group(tmp_path, version):
    numbers = np.arange(40_000)
    lengths = numbers % 7 * (numbers % 11)
    steps = pa.ListArray.from_arrays([0, *lengths.cumsum()], np.arange(lengths.sum()))
    puzzles = pa.FixedSizeListArray.from_arrays(CELLS[numbers % 300].astype("u1").ravel(), 81)
    table = pa.table({"puzzle": puzzles, "steps": steps, "id": numbers})
    path = save(tmp_path, table, data_page_size=5000, write_batch_size=100, data_page_version=version)
    copies = [tmp_path / f"{threads}.parquet" for threads in (1, 4)]
    for copy in copies:
        command("check", path, "--pass", copy, "-j", copy.stem)
    assert pq.read_table(copies[0]).equals(pq.read_table(path))
    assert copies[0].read_bytes() == copies[1].read_bytes()


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i2", "<i4", "<i8", ">u8", "<f4", ">f8"])
def test_npy_of_any_type_shape_and_order(tmp_path, dtype):
    for shape, order in ((-1, 81), "C"), ((-1, 81), "F"), ((-1, 9, 9), "F"):
        np.save(tmp_path / "in.npy", np.array((CELLS + 1).reshape(shape), dtype, order=order))
        assert column("puzzle", "solve", "--offset", 1, tmp_path / "in.npy") == PUZZLES


def test_npy_that_cannot_be_read_says_why(tmp_path):
    path = tmp_path / "in.npy"
    for array, words, code in [
        (CELLS + 1, "pass --offset 1", 2),
        (np.zeros((5, 80)), "the shape [5, 80]", 3),
    ]:
        np.save(path, array)
        assert words in refusal("solve", path, code=code)
    np.save(path, CELLS)
    assert "leave out --offset" in refusal("solve", "--offset", 1, path, code=2)
    path.write_bytes(path.read_bytes()[:-1])
    assert "cut short" in refusal("solve", path)
    np.save(path, np.vstack([CELLS, CELLS[:1] * 100]))
    assert column("detail", "solve", path, code=1)[-1].startswith("100 at r1c2 is neither")


def test_npy_in_archives_in_other_sizes_and_copied(tmp_path):
    np.savez_compressed(tmp_path / "in.npz", ids=np.arange(300), inputs=CELLS, labels=CELLS[:1])
    assert "differ in length" in refusal("solve", tmp_path / "in.npz", code=2)
    assert column("puzzle", "solve", tmp_path / "in.npz", "--puzzle-column", "inputs") == PUZZLES
    assert "may hold solutions" in refusal("check", tmp_path / "in.npz", "--puzzle-column", "inputs", code=2)
    np.save(tmp_path / "in.npy", np.array(PUZZLES))
    assert column("puzzle", "solve", tmp_path / "in.npy") == PUZZLES
    small = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]]
    np.save(tmp_path / "in.npy", [small])
    for path in tmp_path / "in.npy", save(tmp_path, {"puzzle": [small]}):
        assert column("solution", "solve", path) == ["1234341221434321"]
    array = np.asfortranarray(CELLS.reshape(-1, 9, 9).astype(">i2"))
    np.save(tmp_path / "in.npy", array)
    command("dedupe", "--by", "exact", tmp_path / "in.npy", "-o", tmp_path / "out.npy")
    copied = np.load(tmp_path / "out.npy")
    assert (copied.dtype, copied.tolist()) == (array.dtype, array[:81].tolist())
    assert command("dedupe", "--by", "exact", tmp_path / "in.npy").split() == PUZZLES[:81]


TEXT = "\n".join(PUZZLES).encode()


def zipped(method, packed=None):
    """An archive of `TEXT`. For a method that Python lacks, `packed` bytes are stored and relabelled."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_STORED if packed else method) as archive:
        archive.writestr("a.txt", packed or TEXT)
    data = bytearray(file.getvalue())
    for at in (8, data.rindex(b"PK\x01\x02") + 10) if packed else ():
        struct.pack_into("<H", data, at, method)
        struct.pack_into("<I", data, at + 6, zlib.crc32(TEXT))
        struct.pack_into("<I", data, at + 14, len(TEXT))
    return bytes(data)


def test_every_compression_is_read(tmp_path):
    # With no matches, Deflate and Deflate64 are the same.
    literals = zlib.compressobj(wbits=-15, strategy=zlib.Z_HUFFMAN_ONLY)
    for data in [
        zipped(zipfile.ZIP_BZIP2),
        zipped(zipfile.ZIP_LZMA),
        zipped(9, literals.compress(TEXT) + literals.flush()),
        zipped(95, lzma.compress(TEXT)),
        bz2.compress(TEXT),
        lzma.compress(TEXT),
        gzip.compress(TEXT[:99]) + bytes(512) + gzip.compress(TEXT[99:]) + bytes(100_000),
    ]:
        (tmp_path / "in").write_bytes(data)
        assert column("puzzle", "solve", tmp_path / "in") == PUZZLES


def test_joined_archives_are_refused(tmp_path):
    one, other = zipped(zipfile.ZIP_DEFLATED), zipped(zipfile.ZIP_STORED)
    for data in one + one, one + other, other + one, one + TEXT:
        (tmp_path / "in").write_bytes(data)
        assert "joined" in refusal("solve", tmp_path / "in")


@pytest.mark.parametrize(
    ("stored", "names"),
    [
        ([b"\x84Gru\xdf\x93", *[b"\x80"] * 20], ["„Gruß“", *["€"] * 20]),
        ([b"Ann"] * 300 + [b"Zo\xeb"], ["Ann"] * 300 + ["Zoë"]),
    ],
)
def test_text_is_decoded_and_copied_unchanged(tmp_path, stored, names):
    path = tmp_path / "in.csv"
    path.write_bytes(b"name,puzzle\n" + b"".join(b"%s,%s\n" % (name, SOLUTION.encode()) for name in stored))
    assert "--encoding" in refusal("solve", "--keep-columns", path)
    assert column("name", "solve", "--keep-columns", "--encoding", "windows-1252", path) == names
    command("check", path, "--pass", tmp_path / "copy.csv")
    assert (tmp_path / "copy.csv").read_bytes() == path.read_bytes()
