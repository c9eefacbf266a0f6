"""Run a command over a corpus on an existing Dask cluster, a task for each shard.

Every worker needs Ninefold installed, and must see the inputs and the output folder at the same paths.
The client need not see them.
"""

import csv
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

try:
    from distributed import Client, get_client
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("ninefold.dask needs Dask: pip install 'ninefold[dask]'") from error

from ._convert import whole_number
from ._native import __version__
from ._receipts import Receipt, merge_stats, stamp

__all__ = ["Result", "run"]

_COMMANDS = ("solve", "check", "rate", "canon", "minimize")
# Flags that are set for each task, or that would have all tasks write one file.
_RESERVED = re.compile(r"-q?o.*|--(output|shard|stats|pass|fail)?(=.*)?")
# A part, its receipt, or the folder in which a task drafts them.
_OURS = re.compile(r"\.?part-\d+-of-\d+\..+")
# `s3://bucket`, `simplecache::s3://bucket`, or the `s3:/bucket` that `Path` makes of the first.
_URL = re.compile(r"[A-Za-z][\w+.-]+:[:/]")

_FEWEST_SHARDS = 16
_SHARD_BYTES = 256 << 20


@dataclass(frozen=True, slots=True)
class Result:
    """What a run leaves."""

    parts: list[Path]
    """The part files, in the order of the input."""
    skipped: int
    """How many of them an earlier run had finished."""
    exit_code: int
    """1 if a record was malformed or a check failed, else 0."""
    stats: dict[str, float]
    """For `solve`: the counts of `--stats` over all parts, their `seconds` added up, and the guesses."""


@dataclass(frozen=True)
class _Job:
    """All that decides what the parts hold."""

    command: str
    options: tuple[str, ...]
    inputs: tuple[Path, ...]
    folder: Path
    extension: str
    shards: int

    def part(self, shard: int) -> Path:
        width = max(5, len(str(self.shards)))
        return self.folder / f"part-{shard:0{width}}-of-{self.shards:0{width}}.{self.extension}"

    def fingerprint(self) -> str:
        """Changes with the options, the version of Ninefold, or any write to an input."""
        # A tool can put back the time of modification, but not the time of the last change of status.
        files = [(str(path), *stamp(path), path.stat().st_ctime_ns) for path in self.inputs]
        return hashlib.sha256(
            json.dumps([__version__, self.command, self.options, files]).encode()
        ).hexdigest()


def run(
    inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    folder: str | os.PathLike[str],
    *,
    command: str = "solve",
    options: Sequence[str] = (),
    extension: str = "csv",
    shards: int | None = None,
    client: Client | None = None,
) -> Result:
    """Run `ninefold COMMAND OPTIONS INPUTS` in `shards` parts, and write them into `folder`.

    `extension`, such as `csv.gz` or `parquet`, chooses the format as a name after `-o` does. By default
    there is a shard for each 256 MiB of input, and 16 at least. `client` defaults to the current one.

    A part that an earlier run finished is kept, if the inputs and options are unchanged. Once all are
    done, the parts of any other run are removed. A task that fails raises RuntimeError.
    """
    paths = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    job = _Job(
        command=command,
        options=tuple(map(str, options)),
        inputs=tuple(_local_path(path) for path in paths),
        folder=_local_path(folder),
        extension=extension,
        shards=0 if shards is None else whole_number("shards", shards, 1),
    )
    if isinstance(options, str):
        raise TypeError("options must be a list, such as ['--limit', '10']")
    _check(job)

    client = client or get_client()
    job, fingerprint = client.submit(_prepare, job, pure=False).result()
    numbers = range(1, job.shards + 1)
    tasks = [client.submit(_run_shard, job, shard, fingerprint, pure=False) for shard in numbers]
    try:
        receipts, skipped = zip(*client.gather(tasks), strict=True)
    finally:
        client.cancel(tasks)
    client.submit(_tidy, job, fingerprint, pure=False).result()
    return Result(
        parts=[job.part(shard) for shard in numbers],
        skipped=sum(skipped),
        exit_code=max(receipt.exit_code for receipt in receipts),
        stats=merge_stats(receipts) if command == "solve" else {},
    )


def _local_path(path: str | os.PathLike[str]) -> Path:
    if _URL.match(name := os.fspath(path)):
        raise ValueError(f"{name} is a URL; give a path that every worker sees, such as a mounted bucket")
    return Path(name).absolute()


def _check(job: _Job) -> None:
    if job.command not in _COMMANDS:
        raise ValueError(f"command must be one of {', '.join(_COMMANDS)}, not {job.command!r}")
    if not job.inputs:
        raise ValueError("there are no inputs")
    if not re.fullmatch(r"\w+(\.\w+)*", job.extension):
        raise ValueError(f"extension must be like 'csv' or 'jsonl.gz', not {job.extension!r}")
    if reserved := next(filter(_RESERVED.fullmatch, job.options), None):
        raise ValueError(f"{reserved} cannot be among the options: each task writes its own part")


def _prepare(job: _Job) -> tuple[_Job, str]:
    """On a worker: the job with its number of shards settled, and its fingerprint."""
    for path in job.inputs:
        if _OURS.fullmatch(path.resolve().name) and path.resolve().parent == job.folder.resolve():
            raise ValueError(f"{path} is an input, and the run would replace it; choose another folder")
    size = sum(path.stat().st_size for path in job.inputs)
    job.folder.mkdir(parents=True, exist_ok=True)
    return replace(job, shards=job.shards or max(_FEWEST_SHARDS, size // _SHARD_BYTES)), job.fingerprint()


def _run_shard(job: _Job, shard: int, fingerprint: str) -> tuple[Receipt, bool]:
    """On a worker: make one part unless it is there. Returns its receipt, and whether it was there."""
    part = job.part(shard)
    if receipt := Receipt.find(part, fingerprint):
        return receipt, True
    # A task may run twice at once, because a killed worker's command lives on. So each has its own folder.
    drafts = job.folder / f".{part.name}.{uuid.uuid4().hex}"
    drafts.mkdir()
    try:
        receipt = _run_command(job, shard, drafts / part.name)
        if job.fingerprint() != fingerprint:
            raise RuntimeError("an input changed during the run, or the workers' versions of Ninefold differ")
        with (drafts / part.name).open("rb+") as draft:
            os.fsync(draft.fileno())  # Or a power cut could leave a receipt for a part that was never stored.
        receipt_name = receipt.file_name(drafts / part.name, fingerprint)
        (drafts / part.name).replace(part)
        (job.folder / receipt_name).touch()
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
    return receipt, False


def _run_command(job: _Job, shard: int, draft: Path) -> Receipt:
    """Run the command in a process of its own, since it handles signals, and on the task's one thread."""
    stats = draft.with_name("stats.csv") if job.command == "solve" else None
    words = [sys.executable, "-P", "-m", "ninefold", job.command, *job.options]
    words += [] if any(re.match("-j|--threads", option) for option in job.options) else ["-j1"]
    words += [f"--shard={shard}/{job.shards}", f"--output={draft}", *([f"--stats={stats}"] if stats else [])]
    done = subprocess.run([*words, *job.inputs], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode not in (0, 1) or not draft.exists():
        message = done.stderr.decode(errors="replace").strip()
        raise RuntimeError(f"shard {shard}/{job.shards} ended with exit code {done.returncode}: {message}")
    return Receipt.of(done.returncode, _total_row(stats) if stats else {})


def _total_row(stats: Path) -> dict[str, str]:
    with stats.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))[-1]


def _tidy(job: _Job, fingerprint: str) -> None:
    """On a worker: remove the parts and receipts of other runs, and the drafts of killed tasks."""
    wanted = {job.part(shard) for shard in range(1, job.shards + 1)}
    for path in list(job.folder.iterdir()):
        if not (path.name.startswith(".") and _OURS.fullmatch(path.name)):
            continue
        if path.suffix != ".done":
            shutil.rmtree(path, ignore_errors=True)
            continue
        # Only a receipt shows that a part is ours to remove.
        part = Receipt.part_of(path)
        if part not in wanted:
            part.unlink(missing_ok=True)
        if not Receipt.read(path, fingerprint):
            path.unlink(missing_ok=True)
