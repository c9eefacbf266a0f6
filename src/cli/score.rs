//! `ninefold score`.

use std::path::PathBuf;

use clap::ValueHint;

use super::exit::Result;
use super::flags::{BatchArgs, RecordTableArgs};
use super::input::{open_table, show_progress};
use super::summary::Summary;
use ninefold_corpus::ops::score::{AnswerVerdict, Score, ScoreTally, Scorecard};
use ninefold_corpus::ops::words::{commas, counted, percent};
use ninefold_corpus::ops::{Counts, MALFORMED, OutputFormat};

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, verdict, cell_accuracy, detail (after file, for several inputs)
  On request: file, correct (1 or 0), answer (the grid that was found), attempt (its number in a list)

Verdicts, of which the first that applies is given:
  no-answer, incomplete, changed-given, breaks-rule, correct

Examples:
  ninefold score answers.jsonl -o scores.csv
  ninefold score answers.jsonl --by model,difficulty --summary accuracy.csv -o /dev/null
  ninefold score runs.parquet --answer-column output --keep-columns -o scores.parquet";

/// How many labels the summary shows.
const LABELS_SHOWN: usize = 60;

/// Judge a model's answers by the rules
///
/// Any valid solution is correct. An answer may be free text: the last <answer> tag counts if there is
/// one, and the last grid in any case, however it is written. The summary gives the accuracy with its 95%
/// interval.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Also give the accuracy for each difficulty, number of clues, file, or value of a column
    #[arg(long, value_name = "difficulty|clues|file|COLUMN", value_delimiter = ',')]
    by: Vec<String>,

    #[command(flatten)]
    batch: BatchArgs,

    /// Take answers from this column: its name, or its number from 1 [default: the one that is a model's]
    #[arg(long, value_name = "COLUMN", conflicts_with = "solution_column", help_heading = "Input")]
    answer_column: Option<String>,

    #[command(flatten)]
    table: RecordTableArgs,

    /// Write the accuracies as a table too, with a row for all answers and one for each label of --by
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    summary: Option<PathBuf>,
}

pub(super) fn run(mut args: Args) -> Result {
    args.batch.input.solution_column = args.answer_column.or(args.batch.input.solution_column);
    let mut job = Score { by: args.by };
    let mut run = open_table(&mut job, &args.batch, &args.table, OutputFormat::CSV)?;
    let header = ScoreTally::summary_header();
    let accuracies = args.summary.map(|path| run.outputs.side_table(&path, &header)).transpose()?;

    let quiet = args.batch.run.quiet;
    show_progress(&mut run.pass, &run.outputs, quiet);
    let (totals, tally, table) = run.run()?;
    if let Some(mut accuracies) = accuracies {
        tally.write_summary(&mut accuracies)?;
        accuracies.finish()?;
    }
    table.commit()?;
    let summary = Summary { quiet, totals };
    print(&tally, &summary, &job.by.join(" / "));
    Ok(summary.exit())
}

fn print(tally: &ScoreTally, summary: &Summary, by: &str) {
    let mut counts = Counts::default();
    for (verdict, count) in AnswerVerdict::ALL.iter().zip(tally.all.verdicts) {
        counts.add(verdict.name(), count);
    }
    counts.add(MALFORMED, summary.malformed);
    summary.print(counts);

    if tally.all.answers() == 0 {
        return;
    }
    let [answers, accuracy, interval, cells] = figures(&tally.all);
    summary.say(format_args!(
        "Accuracy: {accuracy} of {answers} (95% interval: {interval}). Cell accuracy: {cells}."
    ));
    if tally.all.answers() > tally.all.puzzles {
        let (share, puzzles) =
            (percent(tally.all.solved, tally.all.puzzles), counted(tally.all.puzzles, "puzzle"));
        summary.say(format_args!("At least one answer is correct for {share} of {puzzles}."));
    }
    if tally.unsolvable > 0 {
        let count = counted(tally.unsolvable, "answer");
        summary.say(format_args!(
            "{count} cannot be correct, as the puzzle has no solution. `ninefold check` lists such puzzles."
        ));
    }

    let labels = tally.by_label();
    let heading = (by, ["answers", "accuracy", "95% interval", "cells"].map(String::from));
    let named = |label| if str::is_empty(label) { "(empty)" } else { label };
    let rows = labels.iter().take(LABELS_SHOWN).map(|&(label, card)| (named(label), figures(card)));
    let rows: Vec<_> = (!labels.is_empty()).then_some(heading).into_iter().chain(rows).collect();
    let width = rows.iter().map(|row| row.0.chars().count().min(40)).max().unwrap_or(0);
    for (label, [answers, accuracy, interval, cells]) in rows {
        summary.say(format_args!(
            "  {label:<width$.width$}  {answers:>9}  {accuracy:>8}  {interval:>18}  {cells:>7}"
        ));
    }
    if labels.len() > LABELS_SHOWN {
        summary.say(format_args!(
            "  and {} more, which --summary lists",
            commas((labels.len() - LABELS_SHOWN) as u64)
        ));
    }
}

/// The number of answers, the accuracy, its interval, and the cell accuracy.
fn figures(card: &Scorecard) -> [String; 4] {
    let share = |share: f64| format!("{:.2}%", 100.0 * share);
    let [_, low, high] = card.accuracy().unwrap_or_default().map(share);
    let cells = card.cell_accuracy().map_or("none".into(), share);
    [commas(card.answers()), percent(card.correct(), card.answers()), format!("{low} to {high}"), cells]
}
