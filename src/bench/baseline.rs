//! Comparing this run's rows with an earlier run's.

use anyhow::{Context, Result, anyhow, ensure};

use super::figures::whole;
use super::row::{Comparison, SolverRow};
use ninefold_corpus::ops::words::counted;
use ninefold_corpus::read::{NamedFields, Source, read_small_table};

const NEEDED: &str =
    "expected a table that `ninefold bench` wrote, with the columns solver and best_per_second";

/// One row of an earlier table. A column that it lacks, or left empty, is `None`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct BaselineRow {
    corpus: Option<String>,
    solver: String,
    threads: usize,
    /// Puzzles per second in the fastest and the slowest run. `None` if the solver failed or was wrong.
    speeds: Option<[f64; 2]>,
    puzzles: Option<usize>,
    limit: Option<u64>,
    timing: Option<String>,
    checksum: Option<String>,
    machine: Option<String>,
}

impl BaselineRow {
    fn of(fields: &NamedFields) -> Result<Self> {
        let text = |column: &str| fields.get(column).filter(|text| !text.is_empty()).cloned();
        let number = |column: &str| -> Result<Option<f64>> {
            let Some(text) = text(column) else { return Ok(None) };
            let number = text.trim().parse().unwrap_or(f64::NAN);
            ensure!(number.is_finite() && number >= 0.0, "{column} is {text:?}, not a number");
            Ok(Some(number))
        };
        let is_ok = text("status").is_none_or(|status| status == "ok");
        let slowest = number("slowest_per_second")?.or(number("median_per_second")?);
        let best = number("best_per_second")?.filter(|&best| is_ok && best > 0.0);
        Ok(Self {
            corpus: text("corpus"),
            solver: text("solver").context(NEEDED)?,
            threads: number("threads")?.map_or(1, |threads| threads as usize),
            speeds: best.map(|best| [best, slowest.unwrap_or(best)]),
            puzzles: number("puzzles")?.map(|puzzles| puzzles as usize),
            limit: number("limit")?.map(|limit| limit as u64),
            timing: text("timing"),
            checksum: text("corpus_checksum"),
            machine: text("machine"),
        })
    }

    /// Whether `row`, on the puzzles with this checksum, is this one's solver doing the same work.
    pub(super) fn is_repeated_by(&self, row: &SolverRow, checksum: &str) -> bool {
        self.is_counterpart_of(row)
            && self.checksum.as_ref().is_none_or(|then| then == checksum)
            && self.timing.as_ref().is_none_or(|then| then == row.timing.name())
            && self.limit.zip(row.limit).is_none_or(|(then, now)| then == now)
    }

    fn is_counterpart_of(&self, row: &SolverRow) -> bool {
        self.solver == row.solver && self.threads == row.threads
    }
}

/// An earlier run, and how much of its speed a solver may lose.
#[derive(Debug)]
pub(crate) struct Baseline {
    pub(super) name: String,
    rows: Vec<BaselineRow>,
    /// A share, from 0 to 1.
    pub(super) tolerance: f64,
}

impl Baseline {
    /// Reads a table that `bench` wrote, in any of its formats.
    pub(crate) fn read(source: &Source, tolerance: f64) -> Result<Self> {
        let mut rows = Vec::new();
        for (fields, number) in read_small_table(source)?.iter().zip(1..) {
            rows.push(BaselineRow::of(fields).map_err(|cause| anyhow!("row {number}: {cause}"))?);
        }
        ensure!(rows.iter().any(|row| row.speeds.is_some()), "no row has a speed; {NEEDED}");
        Ok(Self { name: source.name(), rows, tolerance })
    }

    /// Names each row that has a speed, and is not among those that were `timed` again.
    pub(super) fn untimed(&self, timed: &[&BaselineRow]) -> Vec<String> {
        let mut names = Vec::new();
        for row in &self.rows {
            if row.speeds.is_some() && !timed.contains(&row) {
                let corpus = row.corpus.as_ref().map_or(String::new(), |corpus| format!("{corpus}: "));
                names.push(corpus + &label(&row.solver, row.threads));
            }
        }
        names
    }

    /// The earlier rows for a corpus: those of the same puzzles, else of the same name, else those
    /// of the only corpus, if this run has only one too.
    pub(super) fn of_corpus(&self, name: &str, checksum: &str, is_only_corpus: bool) -> Vec<&BaselineRow> {
        let is_named = |earlier: &BaselineRow| earlier.corpus.as_deref() == Some(name);
        let is_same = |earlier: &BaselineRow| earlier.checksum.as_deref() == Some(checksum);
        let has_one = self.rows.iter().all(|earlier| earlier.corpus == self.rows[0].corpus);
        let tests: [&dyn Fn(&BaselineRow) -> bool; 4] =
            [&|earlier| is_same(earlier) && is_named(earlier), &is_same, &is_named, &|_| {
                has_one && is_only_corpus
            }];
        let matching = tests.map(|test| self.rows.iter().filter(|earlier| test(earlier)).collect::<Vec<_>>());
        matching.into_iter().find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    /// `row`'s speed over that of its earlier self, if both have one.
    pub(super) fn compare(&self, earlier: &[&BaselineRow], row: &SolverRow) -> Option<Comparison> {
        if !row.is_right() {
            return None;
        }
        let [best, slowest] = earlier.iter().find(|then| then.is_counterpart_of(row))?.speeds?;
        let ratio = row.best()? / best;
        let (low, high) = (row.slowest()? / best, row.best()? / slowest.min(best));
        Some(Comparison { ratio, low, high, is_loss: ratio < 1.0 - self.tolerance })
    }
}

fn label(solver: &str, threads: usize) -> String {
    format!("{solver} on {}", counted(threads as u64, "thread"))
}

/// Whatever makes the comparison of one corpus's `rows` unsound or incomplete.
pub(super) fn doubts(
    earlier: &[&BaselineRow],
    rows: &[SolverRow],
    checksum: &str,
    machine: &str,
) -> Vec<String> {
    let Some(first) = earlier.first() else { return vec!["the baseline has no row for this corpus".into()] };
    let mut doubts = Vec::new();
    match first.machine.as_deref() {
        None => doubts.push("the baseline does not say which machine it ran on".into()),
        Some(then) if then != machine => {
            doubts.push(format!("the machine differs from the baseline's: {machine}, against {then}"))
        }
        Some(_) => {}
    }
    let are_other_puzzles = first.checksum.as_deref().is_some_and(|then| then != checksum);
    if are_other_puzzles {
        doubts.push(
            "the puzzles differ from the baseline's; use the same file, --sample, --shuffle and --fill"
                .into(),
        );
    } else if first.checksum.is_none() {
        doubts.push("the baseline has no checksum of its puzzles, so they may differ".into());
    }
    for row in rows {
        let doubt = match earlier.iter().find(|then| then.is_counterpart_of(row)) {
            None => "is not in the baseline".into(),
            Some(then) if then.speeds.is_none() => "has no speed in the baseline".into(),
            Some(then) if then.timing.as_ref().is_some_and(|timing| timing != row.timing.name()) => {
                format!("is timed {}, and was not in the baseline", row.timing.name())
            }
            Some(then) if then.limit.zip(row.limit).is_some_and(|(then, now)| then != now) => {
                "has another --limit than in the baseline".into()
            }
            Some(&&BaselineRow { puzzles: Some(then), .. }) if then != row.puzzles && !are_other_puzzles => {
                format!(
                    "is timed on {} puzzles, and was on {} in the baseline",
                    whole(row.puzzles),
                    whole(then)
                )
            }
            Some(_) => continue,
        };
        doubts.push(format!("{} {doubt}", label(&row.solver, row.threads)));
    }
    doubts
}
