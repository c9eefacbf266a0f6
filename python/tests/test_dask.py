"""`ninefold.dask` on a real cluster: two worker processes on loopback."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster

import ninefold.dask
from support import INVALID, SAMPLE, UNIQUE, command, rows, wait_until


@pytest.fixture(scope="module")
def client(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Client]:
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def corpus(tmp_path: Path) -> Path:
    path = tmp_path / "corpus.txt"
    path.write_text(f"{SAMPLE.read_text()}{INVALID}\n{UNIQUE[1:]}\n")
    return path


def joined(result: ninefold.dask.Result) -> list[dict[str, str]]:
    return [row for part in result.parts for row in rows(part.read_text())]


def test_the_parts_and_statistics_equal_one_run(client: Client, corpus: Path, tmp_path: Path) -> None:
    result = ninefold.dask.run([corpus, SAMPLE], tmp_path / "out", shards=5, options=["--limit", "3"])
    whole = command("solve", corpus, SAMPLE, "--limit=3", "--stats", tmp_path / "stats.csv", code=1)
    assert joined(result) == rows(whole)
    assert (result.skipped, result.exit_code) == (0, 1)
    assert result.parts == sorted((tmp_path / "out").glob("part-*"))

    total = rows((tmp_path / "stats.csv").read_text())[-1]
    for name in ["records", "unique", "multiple", "unsolvable", "invalid", "malformed"]:
        assert result.stats[name] == int(total[name]) > 0
    assert 0 < result.stats["mean_guesses"] < result.stats["max_guesses"]


def test_killing_a_worker_changes_nothing(client: Client, corpus: Path, tmp_path: Path) -> None:
    corpus.write_text(corpus.read_text() * 200)
    folder = tmp_path / "out"
    workers = client.run(os.getpid)
    with ThreadPoolExecutor() as background:
        run = background.submit(ninefold.dask.run, corpus, folder, shards=24, client=client)
        # Once two parts are done and two are being drafted, each worker is in the middle of a task.
        wait_until(
            lambda: len(list(folder.glob("part-*"))) >= 2 and sum(map(Path.is_dir, folder.iterdir())) == 2
        )
        os.kill(min(workers.values()), signal.SIGKILL)
        assert len(list(folder.glob("part-*"))) < 24
        result = run.result(120)
    assert joined(result) == rows(command("solve", corpus, code=1))
    assert result.stats["records"] == 102 * 200
    assert len(list(folder.iterdir())) == 2 * 24, "only parts and receipts are left"
    client.wait_for_workers(2, timeout=60)


def test_a_rerun_skips_only_what_is_unchanged(client: Client, corpus: Path, tmp_path: Path) -> None:
    def run(**options: Any) -> ninefold.dask.Result:
        return ninefold.dask.run(corpus, tmp_path / "out", **{"shards": 3, **options})

    first = run()
    assert run() == ninefold.dask.Result(first.parts, 3, 1, first.stats)

    first.parts[0].unlink()
    first.parts[1].write_text("cut")
    assert run().skipped == 1
    assert joined(first) == rows(command("solve", corpus, code=1))

    before = corpus.stat()
    corpus.write_text(corpus.read_text().replace(INVALID, UNIQUE))
    os.utime(corpus, ns=(before.st_atime_ns, before.st_mtime_ns))
    edited = run()
    assert (edited.skipped, edited.stats["invalid"]) == (0, 0)

    assert run(options=["--limit=1"]).skipped == 0
    (tmp_path / "out" / "notes.txt").touch()
    (tmp_path / "out" / f".{first.parts[0].name}.done").write_text("the receipt of version 0.1.0")
    fewer = run(shards=2)
    assert len(list((tmp_path / "out").glob(".*"))) == 2
    assert sorted((tmp_path / "out").glob("[!.]*")) == [tmp_path / "out" / "notes.txt", *fewer.parts]


def test_other_commands_and_formats(client: Client, tmp_path: Path) -> None:
    result = ninefold.dask.run(str(SAMPLE), tmp_path, command="canon", extension="parquet", shards=3)
    expected = [row["canonical"] for row in rows(command("canon", SAMPLE))]
    assert pq.read_table(tmp_path)["canonical"].to_pylist() == expected
    assert pl.read_parquet(tmp_path)["canonical"].to_list() == expected
    assert (result.exit_code, result.stats) == (0, {})
    with pytest.raises(ValueError, match="is an input"):
        ninefold.dask.run(result.parts, tmp_path)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"options": ["--no-such-flag"]}, RuntimeError, "exit code 2.*--no-such-flag"),
        ({"options": ["--stats=x.csv"]}, ValueError, "its own part"),
        ({"options": "--all"}, TypeError, "a list"),
        ({"command": "dedupe"}, ValueError, "one of solve"),
        ({"folder": "s3://bucket/out"}, ValueError, "is a URL"),
        ({"inputs": [Path("gs://bucket/in.txt")]}, ValueError, "is a URL"),
        ({"inputs": "missing.txt"}, FileNotFoundError, "missing.txt"),
    ],
)
def test_a_failure_is_a_clear_exception_and_leaves_no_part(
    client: Client, tmp_path: Path, options: dict[str, Any], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        ninefold.dask.run(**{"inputs": SAMPLE, "folder": tmp_path, "shards": 2, **options})
    assert not list(tmp_path.glob("part-*"))
