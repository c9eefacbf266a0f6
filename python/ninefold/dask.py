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
from typing import Any

try:
    from distributed import Client, get_client
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("ninefold.dask needs Dask: pip install 'ninefold[dask]'") from error

from ._convert import whole_number
from ._native import __version__

__all__ = ["Result", "run"]

_COMMANDS = ("solve", "check", "rate", "canon", "minimize")
_COUNTS = ("records", "unique", "multiple", "unsolvable", "invalid", "solved", "malformed")
# Flags that are set for each task, or that would have all tasks write one file.
_RESERVED = re.compile(r"-q?o.*|--(output|shard|stats|pass|fail)?(=.*)?")
# A part, its receipt, or the folder in which a task drafts them.
_OURS = re.compile(r"\.?part-\d+-of-\d+\..+")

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

    def receipt(self, shard: int) -> Path:
        return self.folder / f".{self.part(shard).name}.done"

    def fingerprint(self) -> str:
        """Changes with the options, the version of Ninefold, or any write to an input."""
        # A tool can put back the time of modification, but not the time of the last change of status.
        files = [(str(path), *_stamp(path), path.stat().st_ctime_ns) for path in self.inputs]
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
        inputs=tuple(Path(path).absolute() for path in paths),
        folder=Path(folder).absolute(),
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
        receipts = client.gather(tasks)
    finally:
        client.cancel(tasks)
    client.submit(_tidy, job, pure=False).result()
    return Result(
        parts=[job.part(shard) for shard in numbers],
        skipped=sum(receipt["skipped"] for receipt in receipts),
        exit_code=max(receipt["exit_code"] for receipt in receipts),
        stats=_merge([receipt["stats"] for receipt in receipts]) if command == "solve" else {},
    )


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


def _run_shard(job: _Job, shard: int, fingerprint: str) -> dict[str, Any]:
    """On a worker: make one part unless it is there, and return its receipt."""
    if receipt := _valid_receipt(job, shard, fingerprint):
        return {**receipt, "skipped": True}
    # A task may run twice at once, because a killed worker's command lives on. So each has its own folder.
    part = job.part(shard)
    drafts = job.folder / f".{part.name}.{uuid.uuid4().hex}"
    drafts.mkdir()
    try:
        receipt = _run_command(job, shard, drafts / part.name)
        if job.fingerprint() != fingerprint:
            raise RuntimeError("an input changed during the run, or the workers' versions of Ninefold differ")
        with (drafts / part.name).open("rb+") as draft:
            os.fsync(draft.fileno())  # Or a power cut could leave a receipt for a part that was never stored.
        receipt |= {"fingerprint": fingerprint, "part": _stamp(drafts / part.name)}
        (drafts / "receipt").write_text(json.dumps(receipt))
        (drafts / part.name).replace(part)
        (drafts / "receipt").replace(job.receipt(shard))
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
    return {**receipt, "skipped": False}


def _run_command(job: _Job, shard: int, draft: Path) -> dict[str, Any]:
    """Run the command in a process of its own, since it handles signals, and on the task's one thread."""
    stats = draft.with_name("stats.csv") if job.command == "solve" else None
    words = [sys.executable, "-P", "-m", "ninefold", job.command, *job.options]
    words += [] if any(re.match("-j|--threads", option) for option in job.options) else ["-j1"]
    words += [f"--shard={shard}/{job.shards}", f"--output={draft}", *([f"--stats={stats}"] if stats else [])]
    done = subprocess.run([*words, *job.inputs], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode not in (0, 1) or not draft.exists():
        message = done.stderr.decode(errors="replace").strip()
        raise RuntimeError(f"shard {shard}/{job.shards} ended with exit code {done.returncode}: {message}")
    return {"exit_code": done.returncode, "stats": stats and _total_row(stats)}


def _total_row(stats: Path) -> dict[str, str]:
    with stats.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))[-1]


def _valid_receipt(job: _Job, shard: int, fingerprint: str) -> dict[str, Any] | None:
    """The receipt of a part that this very job made, and that nothing has touched since."""
    try:
        receipt: dict[str, Any] = json.loads(job.receipt(shard).read_text())
        is_valid = receipt["fingerprint"] == fingerprint and receipt["part"] == _stamp(job.part(shard))
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return receipt if is_valid else None


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _tidy(job: _Job) -> None:
    """On a worker: remove the parts of other runs, and the drafts of killed tasks."""
    wanted = {path for shard in range(1, job.shards + 1) for path in (job.part(shard), job.receipt(shard))}
    for path in set(job.folder.iterdir()) - wanted:
        if not (path.name.startswith(".") and _OURS.fullmatch(path.name)):
            continue
        if path.suffix == ".done":
            # Only a receipt shows that a part is ours to remove.
            path.with_name(path.stem.removeprefix(".")).unlink(missing_ok=True)
            path.unlink(missing_ok=True)
        else:
            shutil.rmtree(path, ignore_errors=True)


def _merge(rows: list[dict[str, str]]) -> dict[str, float]:
    """Add up the `total` rows of `--stats`."""
    merged: dict[str, float] = {name: sum(int(row[name]) for row in rows) for name in _COUNTS}
    merged["seconds"] = sum(float(row["seconds"]) for row in rows)
    guesses = sum(
        float(row["mean_guesses"] or 0) * (int(row["records"]) - int(row["malformed"])) for row in rows
    )
    merged["mean_guesses"] = guesses / max(1, merged["records"] - merged["malformed"])
    merged["max_guesses"] = max(int(row["max_guesses"] or 0) for row in rows)
    return merged
