//! `ninefold explain`.

use std::io;
use std::path::Path;

use clap::{ColorChoice, ValueEnum, value_parser};

use super::exit::{Exit, Result, usage};
use super::flags::{BatchArgs, OutputArgs};
use super::input::Input;
use super::scale::ScaleArgs;
use ninefold_core::grid::Cell;
use ninefold_core::logic::{Extent, Language, LessonStyle, Medium, PlayerBoard, Question, Rater, Rating};
use ninefold_corpus::ops::words::counted;
use ninefold_corpus::ops::{MALFORMED, Needs};
use ninefold_corpus::read::Source;
use ninefold_corpus::render::explain::{Explain, read_board};
use ninefold_corpus::write::document_format;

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

/// Walk through a solution, step by step
///
/// Names each step's technique, says why it is right, and shows what it places or eliminates. For a puzzle
/// with no solution it shows the dead end, and for one with several, two of them.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Give only the next step; with --progress, the next digit and just the steps that lead to it, on the whole
    /// scale unless --up-to is given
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
        let Some(path) = path else { return Ok(Self::Text) };
        let offered =
            [("txt", Self::Text), ("html", Self::Html), ("json", Self::Json), ("jsonl", Self::Json)];
        let format = document_format(path, &offered);
        Ok(format
            .map_err(|why| usage(format!("{why}, or get a table from `ninefold trace`")))?
            .unwrap_or(Self::Text))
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

    fn style(&self, format: StepsAs, on_terminal: bool) -> LessonStyle {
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
        LessonStyle { medium, language: self.lang, grids: self.grids }
    }
}

pub(super) fn run(args: Args) -> Result {
    let board = player_board(&args.progress)?;
    let format = args.format.map_or_else(|| StepsAs::of_path(args.output.path()), Ok)?;
    let job = Explain {
        question: args.question(board.as_ref()),
        rater: args.rater(),
        line: args.line,
        arguments: args.batch.input.puzzle.len(),
    };
    let mut input =
        Input::open(&args.batch, job.chunk_size(), Needs { line_numbers: true, ..Needs::default() })?;
    let mut output = input.outputs.bytes(args.output.path())?;
    let style = args.style(format, output.is_terminal());
    let (summary, tally) = input.run(|pass| job.run(pass, style, &mut output))?;
    output.finish()?;

    let (summary, has_malformed) = (summary.in_language(args.lang), tally.statuses.get(MALFORMED) > 0);
    // One explanation speaks for itself.
    if tally.records != 1 || has_malformed {
        summary.print(&tally.statuses);
    }
    let (ceiling, most) = (job.rater.ceiling, Rating::MAX);
    if tally.beyond > 0 && ceiling < most {
        let puzzles = counted(tally.beyond, "puzzle");
        summary.say(format_args!(
            "Search stands in for steps above {ceiling} in {puzzles}; --up-to {most} explains them too."
        ));
    }
    Ok(Exit::flagged_if(has_malformed))
}
