//! `ninefold print`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;
use clap::{ValueEnum, ValueHint, value_parser};

use super::batch::Batch;
use super::exit::{Exit, Result, usage};
use super::flags::{InputArgs, RunArgs};
use super::summary::{Summary, counted, say};
use super::warnings::Warnings;
use crate::engine::{Outcome, Solver, Status};
use crate::grid::Grid;
use crate::logic::{self, Difficulty};
use crate::read::{Puzzle, Records};
use crate::render::sheet::{self, Booklet, Entry, Paper, PerPage, Side};
use crate::run::{Answers, ChunkSize, Turn};
use crate::write::format_extension;

const AFTER_HELP: &str = "\
Examples:
  ninefold generate -n 12 --difficulty hard | ninefold print -o book.pdf
  ninefold print puzzles.txt --title 'Sudokus d’été' --per-page 6 --answers -o book.pdf
  ninefold print puzzles.txt --paper letter --per-page 1 -o large.pdf
  ninefold generate | ninefold print -o puzzle.svg";

/// Lay puzzles out as a PDF booklet, or draw one as SVG
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    run: RunArgs,

    /// The heading of each page; '' for none [default: Sudoku, or none in an SVG]
    #[arg(long, value_name = "TEXT", help_heading = "Pages")]
    title: Option<String>,

    /// The size of the paper
    #[arg(long, default_value = "a4", ignore_case = true, help_heading = "Pages")]
    paper: Paper,

    /// How many puzzles a page holds
    #[arg(long, value_name = "N", default_value = "4", help_heading = "Pages")]
    per_page: PerPage,

    /// Add pages of answers, with the givens in bold; in an SVG, draw the answer
    #[arg(long, help_heading = "Pages")]
    answers: bool,

    /// Refuse to make a longer booklet than this
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..), help_heading = "Pages")]
    max_pages: u32,

    /// Write to this .pdf or .svg file, whole or not at all
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,

    /// What to write [default: what the name after -o implies, else pdf]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Pdf,
    Svg,
}

impl Args {
    fn format(&self) -> Result<Format> {
        match (self.format, self.output.as_deref().and_then(format_extension)) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Format::Pdf),
            (None, Some(extension)) => Format::from_str(&extension, true)
                .map_err(|_| usage(format!("cannot draw a .{extension} file: name a .pdf or an .svg"))),
        }
    }

    fn booklet(&self) -> Booklet {
        let title = self.title.clone().unwrap_or_else(|| "Sudoku".into());
        Booklet { title, paper: self.paper, per_page: self.per_page, answers: self.answers }
    }
}

pub(super) fn run(args: Args) -> Result {
    let (format, booklet) = (args.format()?, args.booklet());
    let mut batch = Batch::new(args.input.sources(), args.input.options(), &args.run, ChunkSize::SLOW)?;
    let mut output = batch.output(args.output.as_deref())?;
    if format == Format::Pdf && output.is_terminal() {
        return Err(usage("a PDF cannot be shown here: add -o book.pdf"));
    }
    let (summary, contents) = gather(batch, &args, format)?;
    contents.warnings.print();
    summary.notes.iter().for_each(|note| summary.say(note));
    let Some(first) = contents.entries.first() else { bail!("there is no puzzle to print") };
    let result = match format {
        Format::Pdf => {
            output.write_all(&booklet.pdf(&contents.entries)?)?;
            warn_of_title(&booklet.title);
            let pages = booklet.pages(contents.entries.len()) as u64;
            format!("{} on {}", counted(contents.entries.len() as u64, "puzzle"), counted(pages, "page"))
        }
        Format::Svg => {
            let side = if args.answers { Side::Answer } else { Side::Puzzle };
            output.write_all(sheet::svg(first, side, args.title.as_deref().unwrap_or("")).as_bytes())?;
            if summary.records - summary.malformed > 1 {
                say("warning: an SVG shows only the first puzzle; write a .pdf to get them all");
            }
            "1 puzzle drawn".to_owned()
        }
    };
    output.finish()?;
    if summary.malformed > 0 {
        say(format_args!("warning: {} left out", counted(summary.malformed, "malformed record")));
    }
    summary.say(result);
    Ok(Exit::flagged_if(summary.malformed > 0 || contents.has_omissions))
}

/// What goes on the pages.
#[derive(Default)]
struct Contents {
    entries: Vec<Entry>,
    warnings: Warnings,
    has_omissions: bool,
}

/// A well-formed record: its file and line, and what to print unless it is pencil marks.
type Item = (String, Option<(Entry, Status)>);

/// Reads, solves and rates the puzzles. It fails as soon as they need too many pages.
fn gather(batch: Batch, args: &Args, format: Format) -> Result<(Summary, Contents)> {
    let (booklet, mut contents) = (args.booklet(), Contents::default());
    let room = if format == Format::Svg { 1 } else { usize::MAX };
    let new_worker = || {
        let mut answers = Answers::new(Solver::new());
        move |records: &Records, items: &mut Turn<Vec<Item>>| {
            answers.solve(records);
            let well_formed = records.iter().filter_map(|record| Some((record, answers.of(record).ok()?)));
            items.extend(well_formed.take(room).map(|(record, outcome)| {
                let place = format!("{}:{}", records.part().name(), record.line());
                let Puzzle::Grid(puzzle) = record.puzzle() else { return (place, None) };
                (place, Some((entry(puzzle, outcome), outcome.status())))
            }));
            Ok(())
        }
    };
    let summary = batch.run(Vec::new, new_worker, |items| {
        items.drain(..).take(room - contents.entries.len()).for_each(|item| contents.add(item));
        if format == Format::Pdf && booklet.pages(contents.entries.len()) > args.max_pages as usize {
            return Err(usage(format!(
                "the booklet would have more than {}; print fewer puzzles, as in `head -n 100 FILE | \
                 ninefold print -o book.pdf`, or raise --max-pages",
                counted(args.max_pages.into(), "page")
            )));
        }
        Ok(())
    })?;
    Ok((summary, contents))
}

impl Contents {
    fn add(&mut self, (place, printable): Item) {
        let Some((entry, status)) = printable else {
            self.has_omissions = true;
            return self.warnings.add(format_args!("{place}: left out: pencil marks cannot be printed"));
        };
        if status != Status::Unique {
            let number = self.entries.len() + 1;
            self.warnings.add(format_args!("{place}: puzzle {number} is not unique: {}", entry.remark));
        }
        self.entries.push(entry);
    }
}

fn entry(puzzle: &Grid, outcome: &Outcome) -> Entry {
    let remark = match outcome.status() {
        Status::Unique => logic::rate_unique(puzzle).difficulty().map_or("", Difficulty::name),
        Status::Multiple | Status::Solved => "several solutions",
        Status::Unsolvable => "no solution",
        Status::Invalid => "clues clash",
        Status::Timeout => "not solved in time",
    };
    Entry { puzzle: *puzzle, solution: outcome.solution().copied(), remark }
}

fn warn_of_title(title: &str) {
    let lacking: Vec<String> = sheet::unprintable(title).iter().map(char::to_string).collect();
    if !lacking.is_empty() {
        say(format_args!("warning: the PDF's font lacks {}, so the title shows ? there", lacking.join(" ")));
    }
}
