//! Comparing this run's rows with an earlier run's.

use super::figures::whole;
use super::row::{Comparison, Row};

/// One row of an earlier table. A column that it lacks, or left empty, is `None`.
#[derive(Clone, Debug)]
pub(super) struct Earlier {
    pub(super) corpus: Option<String>,
    pub(super) solver: String,
    pub(super) threads: usize,
    /// Puzzles per second in the fastest and the slowest run. `None` if the solver failed or was wrong.
    pub(super) speeds: Option<[f64; 2]>,
    pub(super) puzzles: Option<usize>,
    pub(super) limit: Option<u64>,
    pub(super) timing: Option<String>,
    pub(super) checksum: Option<String>,
    pub(super) machine: Option<String>,
}

/// An earlier run, and how much of its speed a solver may lose.
#[derive(Debug)]
pub(crate) struct Baseline {
    pub(super) name: String,
    pub(super) rows: Vec<Earlier>,
    /// A share, from 0 to 1.
    pub(super) tolerance: f64,
}

impl Baseline {
    /// Whether some row has this solver at this thread count.
    pub(super) fn has(&self, solver: &str, threads: usize) -> bool {
        self.rows.iter().any(|earlier| earlier.solver == solver && earlier.threads == threads)
    }

    /// The earlier rows for a corpus: those of the same puzzles, else of the same name, else those
    /// of the only corpus, if this run has only one too.
    pub(super) fn of_corpus(&self, name: &str, checksum: &str, is_only_corpus: bool) -> Vec<&Earlier> {
        let is_named = |earlier: &Earlier| earlier.corpus.as_deref() == Some(name);
        let is_same = |earlier: &Earlier| earlier.checksum.as_deref() == Some(checksum);
        let has_one = self.rows.iter().all(|earlier| earlier.corpus == self.rows[0].corpus);
        let tests: [&dyn Fn(&Earlier) -> bool; 4] =
            [&|earlier| is_same(earlier) && is_named(earlier), &is_same, &is_named, &|_| {
                has_one && is_only_corpus
            }];
        let matching = tests.map(|test| self.rows.iter().filter(|earlier| test(earlier)).collect::<Vec<_>>());
        matching.into_iter().find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    /// `row`'s speed over that of its earlier self, if both have one.
    pub(super) fn compare(&self, earlier: &[&Earlier], row: &Row) -> Option<Comparison> {
        let [best, slowest] = counterpart(earlier, row)?.speeds.filter(|_| row.is_right())?;
        let ratio = row.best()? / best;
        let (low, high) = (row.slowest()? / best, row.best()? / slowest.min(best));
        Some(Comparison { ratio, low, high, is_loss: ratio < 1.0 - self.tolerance })
    }
}

fn counterpart<'a>(earlier: &[&'a Earlier], row: &Row) -> Option<&'a Earlier> {
    earlier.iter().copied().find(|earlier| earlier.solver == row.solver && earlier.threads == row.threads)
}

/// Whatever makes the comparison of one corpus's `rows` unsound or incomplete.
pub(super) fn doubts(earlier: &[&Earlier], rows: &[Row], checksum: &str, machine: &str) -> Vec<String> {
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
    let label = |solver: &str, threads: usize| {
        format!("{solver} on {threads} thread{}", if threads == 1 { "" } else { "s" })
    };
    for row in rows {
        let doubt = match counterpart(earlier, row) {
            None => "is not in the baseline".into(),
            Some(then) if then.speeds.is_none() => "has no speed in the baseline".into(),
            Some(then) if then.timing.as_ref().is_some_and(|timing| timing != row.timing.name()) => {
                format!("is timed {}, and was not in the baseline", row.timing.name())
            }
            Some(then) if then.limit.zip(row.limit).is_some_and(|(then, now)| then != now) => {
                "has another --limit than in the baseline".into()
            }
            Some(&Earlier { puzzles: Some(then), .. }) if then != row.puzzles && !are_other_puzzles => {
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
    let is_gone =
        |then: &&&Earlier| !rows.iter().any(|row| row.solver == then.solver && row.threads == then.threads);
    let gone = earlier.iter().filter(is_gone);
    doubts.extend(
        gone.map(|then| {
            format!("{} is in the baseline, but was not timed", label(&then.solver, then.threads))
        }),
    );
    doubts
}
