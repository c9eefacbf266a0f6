"""A write that the system refuses raises the `OSError` that Python's own `open` or `write` would."""

import errno
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ninefold
from support import SAMPLE, run

PUZZLES = SAMPLE.read_text().split()


def audit(path):
    ninefold.audit(PUZZLES, report=path)


def split(path):
    ninefold.split(SAMPLE, {"all": "rest"}, output=str(path).replace("all.txt", "{}.txt"))


@pytest.mark.parametrize("write", [audit, split])
@pytest.mark.parametrize(
    ("name", "error", "number"),
    [
        ("missing/all.txt", FileNotFoundError, errno.ENOENT),
        ("file/all.txt", NotADirectoryError, errno.ENOTDIR),
        ("folder/all.txt", IsADirectoryError, errno.EISDIR),
        ("missing/all.txt/", IsADirectoryError, errno.EISDIR),
    ],
)
def test_a_path_that_cannot_be_written(tmp_path, write, name, error, number):
    (tmp_path / "file").touch()
    (tmp_path / "folder" / "all.txt").mkdir(parents=True)
    with pytest.raises(error, match=r"cannot write .*all\.txt") as raised:
        write(f"{tmp_path}/{name}")
    assert raised.value.errno == number


@pytest.mark.parametrize(
    "call",
    [
        "audit(Path('in.txt'), report='out.html')",
        "split(Path('in.txt'), {'out': 'rest'}, output='{}.txt')",
        "split(Path('in.txt'), {'out': 'rest'}, output='{}.txt.gz')",
        "split(Path('in.parquet'), {'out': 'rest'}, output='{}.parquet')",
    ],
)
def test_a_write_that_fails_midway(tmp_path, call):
    (tmp_path / "in.txt").write_text(SAMPLE.read_text())
    pq.write_table(pa.table({"puzzle": PUZZLES}), tmp_path / "in.parquet")
    script = f"""
import ninefold, resource
from pathlib import Path
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
try:
    ninefold.{call}
except OSError as error:
    print(error.errno)"""
    assert run(sys.executable, "-c", script, cwd=tmp_path) == f"{errno.EFBIG}\n"
    assert {path.name for path in tmp_path.iterdir()} == {"in.txt", "in.parquet"}


@pytest.mark.parametrize(
    "call",
    [
        lambda puzzles: ninefold.duplicates(puzzles, by="exact", memory=1 << 20),
        lambda puzzles: ninefold.split(puzzles, {"a": 0.5, "b": 0.5}, by="exact", memory=1 << 16),
        lambda puzzles: ninefold.audit(puzzles[:3000], memory=1 << 16),
    ],
    ids=["duplicates", "split", "audit"],
)
def test_a_temporary_file_that_cannot_be_made(tmp_path, monkeypatch, call):
    puzzles = ninefold.shuffle_many(PUZZLES[:1], copies=50_000, seed=1)["puzzle"]
    monkeypatch.setenv("TMPDIR", str(tmp_path / "missing"))
    with pytest.raises(FileNotFoundError, match="temporary file") as raised:
        call(puzzles)
    assert raised.value.errno == errno.ENOENT


def test_an_output_that_is_an_input_is_a_wrong_argument(tmp_path: Path):
    path = tmp_path / "in.txt"
    path.write_text(SAMPLE.read_text())
    with pytest.raises(ValueError, match="also an input"):
        ninefold.audit(path, report=path)
