//! `ninefold explain`.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::{io, mem};

use clap::{ColorChoice, ValueEnum, value_parser};

use super::exit::{Exit, Result, usage};
use super::flags::{BatchArgs, OutputArgs};
use super::input::Input;
use super::scale::ScaleArgs;
use ninefold_core::engine::Solver;
use ninefold_core::grid::Cell;
use ninefold_core::logic::{Extent, Interrupt, Language, PlayerBoard, Rater, Rating};
use ninefold_corpus::ops::words::counted;
use ninefold_corpus::ops::{Counts, Needs, Tally};
use ninefold_corpus::read::{Records, Source};
use ninefold_corpus::render::explain::{Medium, Origin, Question, Style, Subject, read_board};
use ninefold_corpus::run::{ChunkSize, Turn};
use ninefold_corpus::write::format_extension;

const EXAMPLES: &str = "\
Examples:
  ninefold explain puzzle.txt
  ninefold explain puzzle.txt --hint --grids
  ninefold explain puzzle.txt --progress board.txt --hint
  ninefold explain hardest.txt --line 1 --up-to 11.9 -o lesson.html
  ninefold explain puzzle.txt --cell r5c5
  ninefold explain puzzle.txt --lang es -o lesson.html
  ninefold explain puzzles.txt --line 7 --format json
  ninefold explain \\
      -p .73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.";

/// The most puzzles on one page. Each adds about 100 kB, and one with nested chains many MB.
const PAGE_LIMIT: usize = 200;
const PAGE_BYTES: usize = 256 << 20;

/// A worker passes its text on once it has this much.
const SHEAF_BYTES: usize = 1 << 20;

/// Walk through a solution, step by step
///
/// Names each step's technique, says why it is right, and shows what it places or eliminates. For a puzzle
/// with no solution it shows the dead end, and for one with several, two of them.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Give only the next step; with --progress, the next digit and just the steps that lead to it
    #[arg(long)]
    hint: bool,

    /// Start from a game in progress, and name any wrong entry: your digits or your pencil marks, as text or a
    /// file. Give it twice for both
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, conflicts_with = "cell")]
    progress: Vec<String>,

    /// Show what one cell sees and can be, such as r5c5
    #[arg(long, value_name = "CELL", value_parser = cell, conflicts_with = "hint")]
    cell: Option<Cell>,

    /// The language: en or es
    #[arg(long, value_name = "LANG", default_value = "en")]
    lang: Language,

    #[command(flatten)]
    scale: ScaleArgs,

    #[command(flatten)]
    batch: BatchArgs,

    /// Explain only the record that starts on this line
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help_heading = "Input")]
    line: Option<u64>,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the steps [default: what the name after -o implies, else text]
    #[arg(long, help_heading = "Output")]
    format: Option<StepsAs>,

    /// Give the candidate grid at each step
    #[arg(long, help_heading = "Output")]
    grids: bool,

    /// When to colour text; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    color: ColorChoice,
}

#[derive(Clone, Copy, ValueEnum)]
enum StepsAs {
    Text,
    Html,
    #[value(alias = "jsonl")]
    Json,
}

impl StepsAs {
    /// The format that a file's name implies. A name that promises another kind of file is refused.
    fn of_path(path: Option<&Path>) -> Result<Self> {
        match path.and_then(format_extension).as_deref() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("json" | "jsonl" | "ndjson") => Ok(Self::Json),
            Some(kind @ ("pdf" | "svg" | "png" | "csv" | "tsv" | "parquet" | "npy" | "xls" | "xlsx")) => {
                Err(usage(format!(
                    "cannot write steps as a .{kind} file: name a .txt, .html or .json, or get a table from `ninefold trace`"
                )))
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

/// The boards of `--progress`, in any layout.
fn player_board(texts: &[String]) -> Result<Option<PlayerBoard>> {
    let mut board = PlayerBoard::default();
    for text in texts {
        let (source, problem) = if Path::new(text).exists() {
            (Source::File(text.into()), format!("{text} is not a board"))
        } else {
            (Source::Text(text.clone()), "names no file, and is not a board".into())
        };
        read_board(&source, &mut board).map_err(|cause| usage(format!("--progress {problem}: {cause}")))?;
    }
    Ok((!texts.is_empty()).then_some(board))
}

impl Args {
    fn question<'a>(&self, board: Option<&'a PlayerBoard>) -> Question<'a> {
        match (self.cell, self.hint, board) {
            (Some(cell), ..) => Question::Cell(cell),
            (None, true, Some(_)) => Question::Steps(Extent::NextPlacement, board),
            (None, true, None) => Question::Steps(Extent::NextStep, None),
            (None, false, _) => Question::Steps(Extent::Whole, board),
        }
    }

    /// A player cannot check a search, so a hint for a game has the whole scale unless told otherwise.
    fn rater(&self) -> Rater {
        let is_unlimited = self.hint && !self.progress.is_empty() && self.scale.up_to.is_none();
        if is_unlimited { self.scale.rater().with_ceiling(Rating::MAX) } else { self.scale.rater() }
    }

    fn style(&self, format: StepsAs, on_terminal: bool) -> Style {
        let colour = match self.color {
            ColorChoice::Auto => {
                on_terminal && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
            }
            choice => choice == ColorChoice::Always,
        };
        let medium = match format {
            StepsAs::Text => Medium::Terminal { colour },
            StepsAs::Html => Medium::Html,
            StepsAs::Json => Medium::Json,
        };
        Style { medium, language: self.lang, grids: self.grids }
    }
}

/// The explanations of one chunk.
#[derive(Default)]
struct Sheaf {
    text: String,
    puzzles: usize,
    beyond: u64,
    malformed: bool,
    statuses: Counts,
}

impl Sheaf {
    fn add(&mut self, next: Self) {
        self.text += &next.text;
        self.puzzles += next.puzzles;
        self.beyond += next.beyond;
        self.malformed |= next.malformed;
        self.statuses.merge(next.statuses);
    }
}

pub(super) fn run(args: Args) -> Result {
    let board = player_board(&args.progress)?;
    let format = args.format.map_or_else(|| StepsAs::of_path(args.output.path()), Ok)?;
    let size = match args.line {
        Some(_) => ChunkSize::new(1, ChunkSize::QUICK.max),
        None => ChunkSize::new(1, if args.rater().ceiling > Rater::DEFAULT_CEILING { 1 } else { 16 }),
    };
    let mut input = Input::open(&args.batch, size, Needs { line_numbers: true, ..Needs::default() })?;
    let mut output = input.outputs.bytes(args.output.path())?;
    let style = args.style(format, output.is_terminal());

    let (question, stop) = (args.question(board.as_ref()), input.pass.stop_flag());
    let mut total = Sheaf { text: style.opening(), ..Sheaf::default() };
    let new_worker = || {
        let (args, stop, mut solver) = (&args, &stop, Solver::new().with_cancel(stop.clone()));
        move |records: &Records, sheaf: &mut Turn<Sheaf>| {
            explain_all(
                records,
                args,
                (question, style),
                &mut solver,
                &|| stop.load(Ordering::Relaxed),
                sheaf,
            )
        }
    };
    let consume = |sheaf: &mut Sheaf| {
        total.add(mem::take(sheaf));
        if board.is_some() && total.puzzles > 1 {
            return Err(usage(
                "--progress is for one puzzle, and the input has several: choose one with --line",
            ));
        }
        // A page, or help with a game, is held back until it is known to be whole.
        if style.medium != Medium::Html && board.is_none() {
            output.write_all(mem::take(&mut total.text).as_bytes())?;
            output.publish()?;
        } else if total.puzzles > PAGE_LIMIT || (total.puzzles > 1 && total.text.len() > PAGE_BYTES) {
            return Err(usage(format!(
                "a page holds at most {PAGE_LIMIT} puzzles and {} MiB: choose one with --line, or use --format json",
                PAGE_BYTES >> 20
            )));
        }
        Ok(())
    };
    let (summary, ()) = input.run(|pass| Ok((pass.run(Sheaf::default, new_worker, consume)?, ())))?;
    let summary = summary.in_language(args.lang);
    if let (Some(line), 0) = (args.line, total.puzzles) {
        return Err(usage(format!("no record starts on line {line}; `ninefold rate` lists each one's line")));
    }
    output.write_all((total.text + &style.closing()).as_bytes())?;
    output.finish()?;

    // One explanation speaks for itself.
    if total.puzzles != 1 || total.malformed {
        summary.print(&total.statuses);
    }
    let (ceiling, most) = (args.rater().ceiling, Rating::MAX);
    if total.beyond > 0 && ceiling < most {
        let puzzles = counted(total.beyond, "puzzle");
        summary.say(format_args!(
            "Search stands in for steps above {ceiling} in {puzzles}; --up-to {most} explains them too."
        ));
    }
    Ok(Exit::flagged_if(total.malformed))
}

fn explain_all(
    records: &Records,
    args: &Args,
    (question, style): (Question, Style),
    solver: &mut Solver,
    interrupt: Interrupt,
    sheaf: &mut Turn<Sheaf>,
) -> Result<()> {
    for record in records.iter().filter(|record| args.line.is_none_or(|line| line == record.line())) {
        let subject = Subject::new(record.puzzle(), question, args.rater(), solver, interrupt);
        let origin = match args.batch.input.puzzle.len() {
            0 => Origin::File(records.part().name(), record.line()),
            count => Origin::Argument { line: record.line(), alone: count == 1 },
        };
        sheaf.text += &style.render(&subject, origin);
        sheaf.puzzles += 1;
        sheaf.beyond += u64::from(subject.is_beyond());
        sheaf.malformed |= subject.is_malformed();
        sheaf.statuses.add(subject.status(), 1);
        if sheaf.text.len() > SHEAF_BYTES { sheaf.flush()? } else { sheaf.check()? }
    }
    Ok(())
}
