//! What a report says of how its figures came about. Each item is a name and plain text.

use crate::bench::baseline::Baseline;
use crate::bench::figures::whole;
use crate::bench::machine::VERSION;
use crate::bench::plan::{BenchPlan, CorpusResults};

pub(super) const TITLE: &str = "Sudoku solver benchmark";

type Items<'a> = Vec<(&'a str, String)>;

/// The sentence under the title.
pub(super) fn introduction(plan: &BenchPlan) -> String {
    let date = plan.machine.date.replace('T', " at ").replace('Z', " UTC");
    format!("Measured on {date} by Ninefold {VERSION}, with {}.", plan.task())
}

/// The closing sections, each with its heading, and whether its texts are code. None is empty.
pub(super) fn sections<'a>(
    plan: &'a BenchPlan,
    corpora: &'a [CorpusResults],
) -> Vec<(&'static str, bool, Items<'a>)> {
    let versions = plan
        .externals
        .iter()
        .map(|external| (&*external.name, external.version.clone().unwrap_or_else(|| "not stated".into())));
    let commands = plan.externals.iter().map(|external| (&*external.name, external.command.clone()));
    let puzzles = |results: &'a CorpusResults| {
        let count = whole(results.corpus.len());
        (&*results.corpus.name, format!("{count} puzzles, {}", results.checksum))
    };
    let sections = [
        ("Machine", false, plan.machine.facts.to_vec()),
        ("Versions", false, [("Ninefold", VERSION.into())].into_iter().chain(versions).collect()),
        ("Commands", true, commands.collect()),
        ("Corpora", false, corpora.iter().map(puzzles).collect()),
        ("Method", false, method(plan)),
    ];
    sections.into_iter().filter(|section| !section.2.is_empty()).collect()
}

fn method(plan: &BenchPlan) -> Items<'static> {
    let selection = plan.selection;
    let sample = selection.sample.map(|count| format!("At most {count} from each input, drawn at random. "));
    let shuffle =
        selection.shuffle.map(|seed| format!("Each is replaced by a random isomorph, seed {seed}."));
    let fill = selection.fill.map(|count| format!(" Further isomorphs fill a smaller corpus to {count}."));
    let puzzles = sample.unwrap_or_default()
        + shuffle.as_deref().unwrap_or("Each is as it stands in its file.")
        + &fill.unwrap_or_default();
    let runs = format!("A warm-up, then {} timed; the solvers take turns in each.", plan.runs);
    let budget = format!(
        "A solver that needs over {} s for a pass gets fewer puzzles, evenly spaced.",
        plan.budget.as_secs_f64()
    );
    let answers = "Each is checked by the rules, outside the timed part. A missing answer counts as wrong, \
                   and so does a false count of solutions, unless the solver is marked †.";
    let engines = "Timed in memory, on parsed puzzles. Guesses and latency come from a separate pass.";
    let externals = format!(
        "Timed from the start of the shell to its exit, from a file to a file, and stopped after {} s. \
         Only a command with {{limit}} or {{threads}} in it is told those.",
        plan.timeout.as_secs_f64()
    );
    let mut items =
        vec![("Puzzles", puzzles), ("Runs", runs), ("Budget", budget), ("Answers", answers.into())];
    if !plan.engines.is_empty() {
        items.push(("Engines", engines.into()));
    }
    if !plan.externals.is_empty() {
        items.push(("External solvers", externals));
    }
    if let Some(Baseline { name, tolerance, .. }) = &plan.baseline {
        let percent = (tolerance * 1e4).round() / 1e2;
        items.push((
            "Baseline",
            format!("{name}. A solver fails if its best run lost more than {percent}% of its speed."),
        ));
    }
    items
}
