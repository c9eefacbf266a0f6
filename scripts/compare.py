#!/usr/bin/env python3
"""Time Ninefold beside solvers that you have installed, and write a Markdown table and a chart.

Every solver runs on one thread, on the same random isomorphs. Give each peer the flags that make it
prove uniqueness. This script fetches and builds nothing.
"""

import argparse
import csv
import html
import io
import math
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

OURS = {"batch": "Ninefold", "bitboard": "Ninefold, bitboard", "dlx": "Ninefold, dlx"}
Pairs = list[tuple[str, str]]
START, END = "<!-- side-by-side -->", "<!-- /side-by-side -->"


@dataclass(frozen=True)
class Results:
    """The rows that `ninefold bench` wrote, by the label of the corpus and then by solver."""

    corpora: dict[str, dict[str, dict[str, str]]]
    peers: list[str]

    def rate(self, corpus: str, solver: str) -> float | None:
        """Puzzles per second in the best run, if every answer was right."""
        row = self.corpora[corpus].get(solver)
        return float(row["best_per_second"]) if row and row["status"] == "ok" else None

    def lead(self, corpus: str) -> str:
        """Ninefold's speed over that of the fastest peer, both as whole processes."""
        ours = self.rate(corpus, OURS["batch"])
        theirs = max((self.rate(corpus, peer) or 0 for peer in self.peers), default=0)
        return f"{ours / theirs:.1f}×" if ours and theirs else "-"

    def cell(self, corpus: str, solver: str) -> str:
        """The rate to three significant digits, or why there is none."""
        rate = self.rate(corpus, solver)
        if rate is None:
            return self.corpora[corpus].get(solver, {}).get("status", "-")
        return f"{round(rate, 2 - math.floor(math.log10(rate))):,.10g}"


def named(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not name or not value:
        raise argparse.ArgumentTypeError(f"expected a name, = and a value, not {text!r}")
    return name, value


def measure(args: argparse.Namespace, corpora: Pairs, peers: Pairs, puzzles: int) -> str:
    """Run `ninefold bench`, and return its CSV."""
    solve = f"{shlex.quote(args.ninefold)} solve -q -j1 --limit {{limit}} --columns solutions,solution"
    externals = [(name, f"{solve} --engine {engine} {{}}") for engine, name in OURS.items()] + peers
    count_fields = {**dict.fromkeys(OURS.values(), "1"), **dict(args.count_field)}
    command = [args.ninefold, "bench", "--threads=1", "--limit=2", f"--shuffle={args.seed}"]
    command += [f"--sample={puzzles}", f"--fill={puzzles}"]
    command += [f"--runs={args.runs}", f"--budget={args.budget}"]
    command += [f"--external={name}={line}" for name, line in externals]
    command += [f"--count-field={name}={count_fields[name]}" for name, _ in externals if name in count_fields]
    command += ["--", *(path for _, path in corpora)]
    print(shlex.join(command), file=sys.stderr)
    bench = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    # Exit code 1 means that some row failed, which the table shows.
    if bench.returncode not in (0, 1):
        sys.exit(bench.returncode)
    return bench.stdout


def parse(text: str, corpora: Pairs, peers: Pairs) -> dict[str, dict[str, dict[str, str]]]:
    rows = iter(csv.DictReader(io.StringIO(text)))
    solvers = [*OURS, *OURS.values(), *dict(peers)]
    return {label: {solver: next(rows) for solver in solvers} for label, _ in corpora}


def table(results: Results) -> str:
    def line(first: str, cells: list[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in [first, *cells]) + " |\n"

    def rates(name: str, solver: str) -> str:
        return line(name, [results.cell(corpus, solver) for corpus in corpora])

    corpora = list(results.corpora)
    blank = [""] * len(corpora)
    lines = [line("Puzzles per second, one thread", corpora), line("---", ["---:"] * len(corpora))]
    lines += [line("**As a whole process**", blank)]
    lines += [rates(solver, solver) for solver in [*OURS.values(), *results.peers]]
    if results.peers:
        lines += [
            line("Ninefold over the fastest peer", [f"**{results.lead(corpus)}**" for corpus in corpora])
        ]
    lines += [line("**In memory**", blank)]
    lines += [rates(name, engine) for engine, name in OURS.items()]
    return "".join(lines)


def chart(results: Results) -> str:
    """A group of bars for each corpus, scaled to its fastest solver."""
    width, names, bars, longest, pitch = 760, 230, 238, 430, 17

    def text(x: float, y: float, words: str, style: str = "") -> str:
        return f'<text x="{x:.0f}" y="{y}" {style}>{html.escape(words)}</text>'

    title = "Puzzles per second on one thread, as a whole process, proving uniqueness"
    parts = [text(16, 28, title, 'font-size="15" font-weight="600"')]
    top = 44
    for corpus in results.corpora:
        solvers = [solver for solver in [OURS["batch"], *results.peers] if solver in results.corpora[corpus]]
        fastest = max(results.rate(corpus, solver) or 1 for solver in solvers)
        parts += [f'<path d="M16 {top}H{width - 16}" stroke="#dde1e7"/>']
        top += 9
        parts += [text(16, top + 11, corpus, 'font-size="14" font-weight="600"')]
        if len(solvers) > 1:
            parts += [text(16, top + 11 + pitch, f"{results.lead(corpus)} the best peer", 'fill="#5b6574"')]
        for solver in solvers:
            length = max(1, longest * (results.rate(corpus, solver) or 0) / fastest)
            colour = "#2b7bba" if solver == solvers[0] else "#aab1bc"
            parts += [
                text(names, top + 11, solver, 'text-anchor="end"'),
                f'<rect x="{bars}" y="{top}" width="{length:.1f}" height="13" fill="{colour}"/>',
                text(bars + length + 6, top + 11, results.cell(corpus, solver)),
            ]
            top += pitch
        top += 5
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" viewBox="0 0 {width} {top + 6}" role="img"'
        f' font-family="system-ui, sans-serif" font-size="12" fill="#1c2330">\n<title>{title}</title>\n'
        '<rect width="100%" height="100%" rx="6" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def around_table(page: Path) -> tuple[str, str]:
    """The text of `page` up to its first marker, and from its second."""
    before, _, rest = page.read_text(encoding="utf-8").partition(START)
    _, end, after = rest.partition(END)
    if not end:
        raise OSError(f"{page} needs the lines {START} and {END} around its table")
    return f"{before}{START}\n\n", f"\n{END}{after}"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corpora", nargs="+", type=named, metavar="LABEL=FILE", help="a column of the table")
    add("--peer", action="append", default=[], type=named, metavar="NAME=COMMAND", help="as for --external")
    add("--count-field", action="append", default=[], type=named, metavar="NAME=N", help="as for bench")
    add("--marks", action="append", default=[], type=named, metavar="LABEL=FILE", help="pencil marks to add")
    add("--reads-marks", action="append", default=[], metavar="NAME", help="a peer to time on pencil marks")
    add("--ninefold", default="ninefold", metavar="PATH", help="the binary (default: from PATH)")
    add("--puzzles", type=int, default=500_000, metavar="N", help="in each corpus (default: %(default)s)")
    add("--marks-puzzles", type=int, default=1000, metavar="N", help="of marks (default: %(default)s)")
    add("--runs", type=int, default=5, metavar="N", help="timed runs (default: %(default)s)")
    add("--budget", type=float, default=1, metavar="SECONDS", help="for one pass (default: %(default)s)")
    add("--seed", type=int, default=1, help="of the isomorphs (default: %(default)s)")
    add("--table", type=Path, metavar="PAGE.md", help="also put the table between this page's markers")
    add("--chart", type=Path, metavar="FILE.svg", help="draw the chart")
    add("--csv", type=Path, metavar="FILE.csv", help="keep the output of ninefold bench")
    args = parser.parse_args()
    if len(dict(args.corpora + args.marks)) < len(args.corpora + args.marks):
        parser.error("two corpora have the same label")
    return args


def main() -> None:
    args = arguments()
    if args.table:
        around_table(args.table)  # Fail now, not after minutes of timing.
    rows = measure(args, args.corpora, args.peer, args.puzzles)
    corpora = parse(rows, args.corpora, args.peer)
    if args.marks:
        peers = [peer for peer in args.peer if peer[0] in args.reads_marks]
        more = measure(args, args.marks, peers, args.marks_puzzles)
        corpora |= parse(more, args.marks, peers)
        rows += more.partition("\n")[2]
    results = Results(corpora, list(dict(args.peer)))
    print(table(results), end="")
    if args.csv:
        args.csv.write_text(rows, encoding="utf-8")
    if args.chart:
        args.chart.write_text(chart(results), encoding="utf-8")
    if args.table:
        args.table.write_text(table(results).join(around_table(args.table)), encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(3)
