"""The `python` blocks of each page run in order, in a scratch folder that has `data/`.

The folder also has the `solved.csv` that the first walk-through writes.
A comment after a `print` states the line that it prints.
"""

import re
import shutil
import sys
from pathlib import Path

import pytest

from support import ROOT, command, run


def script(page: Path) -> str:
    return "\n".join(re.findall(r"^```python\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))


PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if page.exists() and script(page)
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page: Path, tmp_path: Path) -> None:
    shutil.copytree(ROOT / "data", tmp_path / "data")
    command("solve", tmp_path / "data/sample.txt", "-o", tmp_path / "solved.csv")
    (tmp_path / "example.py").write_text(script(page))
    printed = iter(run(sys.executable, "example.py", cwd=tmp_path).splitlines())
    for stated in re.findall(r"^ *print\(.*\)  # (.*)", script(page), re.MULTILINE):
        assert stated in printed
