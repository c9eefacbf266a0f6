"""The `ninefold` command that pip installs behaves as the binary does."""

import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ninefold
from support import EMPTY, INVALID, NINEFOLD, SAMPLE, SOLUTION, UNIQUE, command, rows, run, wait_until

ENDLESS = [str(NINEFOLD), "solve", "-q", "-p", EMPTY, "--limit", str(10**18)]


def test_version_and_exit_codes() -> None:
    assert command("--version") == f"ninefold {ninefold.__version__}\n"
    assert run(sys.executable, "-m", "ninefold", "solve", "-p", UNIQUE, "--format=lines") == f"{SOLUTION}\n"
    command("solve", "-p", UNIQUE[1:], code=1)
    command("solve", "--no-such-flag", code=2)
    command("solve", "no such file \udcff", code=3)


def test_a_closed_pipe_ends_it_quietly() -> None:
    with subprocess.Popen([*ENDLESS, "--all"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout
        assert process.stderr
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_and_leaves_the_earlier_file(tmp_path: Path, stop: signal.Signals) -> None:
    output = tmp_path / "out.csv"
    output.write_text("earlier")
    with subprocess.Popen(
        [*ENDLESS, "-o", output],
        stderr=subprocess.PIPE,
        # A test run in the background would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
            process.send_signal(stop)
            assert (process.communicate(timeout=60)[1], process.returncode) == (b"", -stop)
        finally:
            process.kill()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("compression", ["none", "snappy", "zstd", "gzip", "lz4"])
@pytest.mark.parametrize(
    "options",
    [{"use_dictionary": True}, {"use_dictionary": False, "data_page_version": "2.0", "row_group_size": 7}],
)
def test_it_reads_the_parquet_of_pyarrow(tmp_path: Path, compression: str, options: dict[str, Any]) -> None:
    puzzles = [*SAMPLE.read_text().split(), None, INVALID]
    table = pa.table({"id": range(len(puzzles)), "quizzes": pa.array(puzzles, pa.large_string())})
    pq.write_table(table, tmp_path / "in.parquet", compression=compression, **options)
    found = rows(command("solve", tmp_path / "in.parquet", code=1))
    expected = ninefold.solve_many(puzzles)
    assert [row["status"] for row in found] == expected["status"]
    assert [row["detail"] or None for row in found] == expected["detail"]
    assert [row["solution"] or None for row in found] == list(expected["solution"])


@pytest.mark.parametrize("name", ["solve", "rate", "canon"])
def test_pyarrow_reads_its_parquet(tmp_path: Path, name: str) -> None:
    source, output = tmp_path / "in.txt", tmp_path / "out.parquet"
    source.write_text(f"{SAMPLE.read_text()}{INVALID}\n{UNIQUE[1:]}\n")
    command(name, source, "-o", output, code=1)
    table = pq.read_table(output)
    as_text = [
        {key: "" if value is None else str(value) for key, value in row.items()} for row in table.to_pylist()
    ]
    assert as_text == rows(command(name, source, code=1))
    assert pa.types.is_integer(table["line"].type)
    assert [row["puzzle"] for row in rows(command(name, output, code=1))][:-1] == table["puzzle"].to_pylist()[
        :-1
    ]


def test_an_image_column_does_not_hide_the_puzzles(tmp_path: Path) -> None:
    table = pa.table({"image": [b"\x89PNG" * 500_000], "puzzle": [UNIQUE], "answer": [SOLUTION[::-1]]})
    pq.write_table(table, tmp_path / "in.parquet")
    assert [row["solution"] for row in rows(command("solve", tmp_path / "in.parquet"))] == [SOLUTION]
    problems = rows(command("check", tmp_path / "in.parquet", code=1))
    assert [row["problem"] for row in problems] == ["wrong-solution"]
