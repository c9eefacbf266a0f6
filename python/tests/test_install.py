"""The package as users get it. `scripts/test` builds the wheel with pip, from a local git URL."""

import os
import shutil
import sys
import venv
from pathlib import Path

import pytest

from support import ROOT, SAMPLE, SOLUTION, UNIQUE, command, lacks, run


def test_the_wheel_asks_no_feature_of_a_crate_that_the_command_lacks() -> None:
    """Otherwise Cargo compiles that crate again for the wheel, with all that depends on it."""
    if not shutil.which("cargo"):
        lacks("cargo")

    def crates(package: str) -> set[str]:
        tree = ["cargo", "tree", "--locked", "--edges=normal,build", "--prefix=none", "--format={p} {f}"]
        return set(run(*tree, "--package", package, cwd=ROOT).replace(" (*)", "").splitlines())

    assert crates("ninefold") - crates("ninefold-python") == set()


def test_a_lacking_program_fails_a_test_only_in_ci(monkeypatch: pytest.MonkeyPatch) -> None:
    for value, outcome in [("true", pytest.fail.Exception), ("", pytest.skip.Exception)]:
        monkeypatch.setenv("CI", value)
        with pytest.raises((pytest.fail.Exception, pytest.skip.Exception)) as raised:
            lacks("a program")
        assert raised.type is outcome


def test_the_wheel_works_alone_in_a_clean_environment(tmp_path: Path) -> None:
    if "NINEFOLD_WHEEL" not in os.environ:
        lacks("NINEFOLD_WHEEL to name a wheel, as in scripts/test")
    wheel = Path(os.environ["NINEFOLD_WHEEL"]).absolute()
    assert "-abi3-" in wheel.name

    venv.create(tmp_path / "clean", symlinks=True)
    python = tmp_path / "clean" / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel)
    assert run(python.with_name("ninefold"), "solve", SAMPLE, cwd=tmp_path) == command("solve", SAMPLE)
    script = f"import ninefold; print(ninefold.solve_many(['{UNIQUE}'])['solution'][0])"
    assert run(python, "-c", script, cwd=tmp_path) == f"{SOLUTION}\n"

    script = "try:\n import ninefold.dask\nexcept ImportError as error:\n print(error)"
    assert "pip install 'ninefold[dask]'" in run(python, "-c", script, cwd=tmp_path)
    shipped = {path.name for path in tmp_path.glob("clean/lib/*/site-packages/ninefold/*")}
    assert {"py.typed", "_native.pyi"} <= shipped
    [about] = tmp_path.glob("clean/lib/*/site-packages/ninefold-*.dist-info")
    assert {"LICENSE-MIT", "LICENSE-APACHE", "OFL.txt"} <= {path.name for path in about.rglob("*")}
    assert "License-Expression: (MIT OR Apache-2.0) AND OFL-1.1" in (about / "METADATA").read_text()
