//! `ninefold explain`.

use std::io::Write;
use std::path::Path;
use std::{env, mem};

use clap::{ColorChoice, ValueEnum, value_parser};

use super::exit::{Exit, Result, usage};
use super::flags::{BatchArgs, OutputArgs};
use super::input::Input;
use crate::engine::Solver;
use crate::grid::Cell;
use crate::logic::Language;
use crate::ops::{Counts, Needs, Tally};
use crate::read::Records;
use crate::render::explain::{self, Medium, Origin, Question, Style, Subject};
use crate::run::{ChunkSize, Turn};
use crate::write::format_extension;

const EXAMPLES: &str = "\
Examples:
  ninefold explain puzzle.txt
  ninefold explain puzzle.txt --hint --grids
  ninefold explain puzzle.txt --cell r5c5
  ninefold explain puzzle.txt --lang es -o lesson.html
  ninefold explain puzzles.txt --line 7 --format json
  ninefold explain \\
      -p .73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.";

/// The most puzzles on one page. Each adds up to 100 kB.
const PAGE_LIMIT: usize = 200;

/// Walk through a solution, step by step
///
/// Names each step's technique, says why it is right, and shows what it places or eliminates. For a puzzle
/// with no solution it shows the dead end, and for one with several, two of them.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Give only the next step
    #[arg(long)]
    hint: bool,

    /// Show what one cell sees and can be, such as r5c5
    #[arg(long, value_name = "CELL", value_parser = cell, conflicts_with = "hint")]
    cell: Option<Cell>,

    /// The language: en or es
    #[arg(long, value_name = "LANG", default_value = "en")]
    lang: Language,

    #[command(flatten)]
    batch: BatchArgs,

    /// Explain only the record that starts on this line
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help_heading = "Input")]
    line: Option<u64>,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the steps [default: what the name after -o implies, else text]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,

    /// Give the candidate grid at each step
    #[arg(long, help_heading = "Output")]
    grids: bool,

    /// When to colour text; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    color: ColorChoice,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Html,
    #[value(alias = "jsonl")]
    Json,
}

impl Format {
    /// The format that a file's name implies. A name that promises another kind of file is refused.
    fn of_path(path: Option<&Path>) -> Result<Self> {
        match path.and_then(format_extension).as_deref() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("json" | "jsonl" | "ndjson") => Ok(Self::Json),
            Some(kind @ ("pdf" | "svg" | "png" | "csv" | "parquet" | "xls" | "xlsx")) => {
                Err(usage(format!("cannot write steps as a .{kind} file: name a .txt, .html or .json")))
            }
            _ => Ok(Self::Text),
        }
    }
}

fn cell(text: &str) -> std::result::Result<Cell, &'static str> {
    let cell = match *text.trim().to_ascii_lowercase().as_bytes() {
        [b'r', row, b'c', column] => Cell::new(row.wrapping_sub(b'0'), column.wrapping_sub(b'0')),
        _ => None,
    };
    cell.ok_or("expected a row and a column, each from 1 to 9, such as r5c5")
}

impl Args {
    fn question(&self) -> Question {
        match self.cell {
            Some(cell) => Question::Cell(cell),
            None if self.hint => Question::NextStep,
            None => Question::AllSteps,
        }
    }

    fn style(&self, format: Format, on_terminal: bool) -> Style {
        let is_unwanted = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || env::var_os("TERM").is_some_and(|name| name == "dumb");
        let colour = match self.color {
            ColorChoice::Auto => on_terminal && !is_unwanted,
            choice => choice == ColorChoice::Always,
        };
        let medium = match format {
            Format::Text => Medium::Terminal { colour },
            Format::Html => Medium::Html,
            Format::Json => Medium::Json,
        };
        Style { medium, language: self.lang, grids: self.grids }
    }
}

/// The explanations of one chunk.
#[derive(Default)]
struct Sheaf {
    text: String,
    puzzles: usize,
    malformed: bool,
    statuses: Counts,
}

pub(super) fn run(args: Args) -> Result {
    let format = args.format.map_or_else(|| Format::of_path(args.output.path()), Ok)?;
    let size = ChunkSize::new(1, if args.line.is_some() { ChunkSize::QUICK.max } else { 16 });
    let mut input = Input::open(&args.batch, size, Needs { line_numbers: true, ..Needs::default() })?;
    let mut output = input.outputs.bytes(args.output.path())?;
    let style = args.style(format, output.is_terminal());

    let mut total = Sheaf { text: explain::opening(style), ..Sheaf::default() };
    let new_worker = || {
        let (args, mut solver) = (&args, Solver::new());
        move |records: &Records, sheaf: &mut Turn<Sheaf>| {
            explain_all(records, args, style, &mut solver, sheaf);
            Ok(())
        }
    };
    let consume = |sheaf: &mut Sheaf| {
        let sheaf = mem::take(sheaf);
        total.puzzles += sheaf.puzzles;
        total.malformed |= sheaf.malformed;
        total.statuses.merge(sheaf.statuses);
        total.text += &sheaf.text;
        // A page is held back until it is known to be whole.
        if style.medium != Medium::Html {
            output.write_all(mem::take(&mut total.text).as_bytes())?;
            output.publish()?;
        } else if total.puzzles > PAGE_LIMIT {
            return Err(usage(format!(
                "a page holds at most {PAGE_LIMIT} puzzles: choose one with --line, or use --format json"
            )));
        }
        Ok(())
    };
    let (summary, ()) = input.run(|pass| Ok((pass.run(Sheaf::default, new_worker, consume)?, ())))?;
    if let (Some(line), 0) = (args.line, total.puzzles) {
        return Err(usage(format!("no record starts on line {line}; `ninefold rate` lists each one's line")));
    }
    output.write_all((total.text + &explain::closing(style)).as_bytes())?;
    output.finish()?;

    // One explanation speaks for itself.
    if total.puzzles != 1 || total.malformed {
        summary.print(&total.statuses);
    }
    Ok(Exit::flagged_if(total.malformed))
}

fn explain_all(records: &Records, args: &Args, style: Style, solver: &mut Solver, sheaf: &mut Sheaf) {
    for record in records.iter().filter(|record| args.line.is_none_or(|line| line == record.line())) {
        let subject = Subject::new(record.puzzle(), args.question(), solver);
        let origin = match args.batch.input.puzzle.len() {
            0 => Origin::File(records.part().name(), record.line()),
            count => Origin::Argument { line: record.line(), alone: count == 1 },
        };
        sheaf.text += &explain::render(&subject, origin, style);
        sheaf.puzzles += 1;
        sheaf.malformed |= subject.is_malformed();
        sheaf.statuses.add(subject.status(), 1);
    }
}
