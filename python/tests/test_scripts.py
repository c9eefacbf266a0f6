"""The scripts that fetch the corpora and write the side-by-side table. No test uses the network."""

import io
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

import compare
import download_corpora
from download_corpora import Download, git_name
from support import NINEFOLD, SAMPLE, run


def test_downloads_are_checked_unpacked_and_not_repeated(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("data/first", "1")
        files.writestr("data/second", "2")
    (tmp_path / "data.zip").write_bytes(archive.getvalue())
    (tmp_path / "plain").write_text("hello\n")
    downloads = [
        Download("plain", git_name(b"something else"), {"changed.txt": None}),
        Download("absent", "", {"absent.txt": None}),
        Download("data.zip", git_name(archive.getvalue()), {"a.txt": "first", "b.txt": "second"}),
        Download("plain", "ce013625030ba8dba906f756967f9e9ca394464a", {"c.txt": None}),
    ]
    monkeypatch.setattr(download_corpora, "DOWNLOADS", downloads)

    def download(*names: str) -> tuple[int, dict[str, str]]:
        monkeypatch.setattr(sys, "argv", ["", f"--mirror={tmp_path.as_uri()}", str(tmp_path / "out"), *names])
        return download_corpora.main(), {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}

    assert download("b.txt") == (0, {"b.txt": "2"})
    (tmp_path / "out" / "b.txt").write_text("kept")
    assert download() == (3, {"a.txt": "1", "b.txt": "kept", "c.txt": "hello\n"})
    assert "plain: the download is not the expected file" in capsys.readouterr().err


def test_compare_times_pencil_marks_only_on_the_peers_that_read_them(tmp_path: Path) -> None:
    marks = tmp_path / "marks.txt"
    marks.write_text("12345678." + "123456789" * 80 + "\n")
    flags = [
        f"--ninefold={NINEFOLD}",
        "--puzzles=8",
        "--marks-puzzles=2",
        "--runs=1",
        f"--marks=marks={marks}",
    ]
    flags += [f"--peer=twin={NINEFOLD} solve -j1", "--peer=mute=true", "--reads-marks=twin"]
    table = run(sys.executable, compare.__file__, *flags, f"sample={SAMPLE}")

    last_cells = {row[1].strip(): row[-2].strip() for row in (line.split("|") for line in table.splitlines())}
    assert last_cells["mute"] == "-"
    assert float(last_cells["twin"].replace(",", "")) > 0


def test_compare_writes_a_table_and_a_chart(tmp_path: Path) -> None:
    page, chart = tmp_path / "page.md", tmp_path / "chart.svg"
    page.write_text(f"before\n{compare.START}\nold\n{compare.END}\nafter\n")
    peers = [f"--peer=<twin>={NINEFOLD} solve -j1", "--peer=mute=true"]
    flags = [f"--ninefold={NINEFOLD}", "--puzzles=8", "--runs=1", f"--table={page}", f"--chart={chart}"]
    table = run(sys.executable, compare.__file__, *peers, *flags, f"sample={SAMPLE}")

    assert page.read_text() == f"before\n{compare.START}\n\n{table}\n{compare.END}\nafter\n"
    cells = dict(line.strip("|").split(" | ") for line in reversed(table.splitlines()))
    assert cells[" mute"] == "wrong "
    ours, twin = (float(cells[name].replace(",", "")) for name in [" Ninefold", " <twin>"])
    assert float(cells[" Ninefold over the fastest peer"].strip(" *×")) == pytest.approx(
        ours / twin, abs=0.1, rel=0.02
    )
    assert {"sample", "Ninefold", "<twin>", "wrong"} <= set(ElementTree.parse(chart).getroot().itertext())
