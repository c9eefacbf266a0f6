//! `ninefold print`.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, ValueHint, value_parser};

use super::exit::{Exit, Result, usage};
use super::flags::{InputArgs, RunArgs};
use super::input::Input;
use super::summary::{Summary, say, warn};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::engine::Status;
use ninefold_core::geometry::Answer;
use ninefold_core::logic::{Language, NEVER, Rater};
use ninefold_corpus::ops::Warnings;
use ninefold_corpus::ops::words::counted;
use ninefold_corpus::read::{ReadOptions, Records};
use ninefold_corpus::render::sheet::{self, Booklet, Entry, Fonts, Paper, PerPage, Side};
use ninefold_corpus::run::{ChunkSize, Turn};
use ninefold_corpus::write::format_extension;

/// A caption needs only the band, and all from 5.0 up is one band.
const RATER: Rater = Rater::DIFFICULTY_ONLY;

const AFTER_HELP: &str = "\
Examples:
  ninefold generate -n 12 --difficulty hard | ninefold print -o book.pdf
  ninefold print puzzles.txt --title 'Sudokus d’été' --per-page 6 --answers -o book.pdf
  ninefold print puzzles.txt --paper letter --per-page 1 -o large.pdf
  ninefold print puzzles.txt --title 数独 --font NotoSansSC-Bold.ttf -o book.pdf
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

    /// A .ttf, .otf or .ttc font for a PDF's title, for scripts other than Latin, Greek and Cyrillic
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Pages")]
    font: Option<PathBuf>,

    /// The language of the captions: en or es
    #[arg(long, value_name = "LANG", default_value = "en", help_heading = "Pages")]
    lang: Language,

    /// The size of the paper
    #[arg(long, default_value = "a4", value_parser = paper(), ignore_case = true, help_heading = "Pages")]
    paper: Paper,

    /// How many puzzles a page holds
    #[arg(long, value_name = "N", default_value = "4", value_parser = per_page(), help_heading = "Pages")]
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
    format: Option<Drawing>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Drawing {
    Pdf,
    Svg,
}

fn paper() -> impl TypedValueParser<Value = Paper> {
    PossibleValuesParser::new([
        PossibleValue::new("a4").help("210 × 297 mm"),
        PossibleValue::new("letter").help("8.5 × 11 inches"),
    ])
    .map(|name| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter })
}

fn per_page() -> impl TypedValueParser<Value = PerPage> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).map(|count| match &*count {
        "1" => PerPage::One,
        "2" => PerPage::Two,
        "4" => PerPage::Four,
        _ => PerPage::Six,
    })
}

impl Args {
    fn format(&self) -> Result<Drawing> {
        match (self.format, self.output.as_deref().and_then(format_extension)) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Drawing::Pdf),
            (None, Some(extension)) => Drawing::from_str(&extension, true)
                .map_err(|_| usage(format!("cannot draw a .{extension} file: name a .pdf or an .svg"))),
        }
    }

    fn booklet(&self) -> Booklet {
        let title = self.title.clone().unwrap_or_else(|| "Sudoku".into());
        Booklet {
            title,
            paper: self.paper,
            per_page: self.per_page,
            answers: self.answers,
            language: self.lang,
        }
    }
}

pub(super) fn run(args: Args) -> Result {
    let (format, booklet) = (args.format()?, args.booklet());
    if format == Drawing::Svg && args.font.is_some() {
        return Err(usage(
            "--font is for a PDF; an SVG keeps every character, and its viewer supplies the font",
        ));
    }
    let about_font = || format!("cannot use the font {}", args.font.clone().unwrap_or_default().display());
    let font_file = args.font.as_ref().map(std::fs::read).transpose().with_context(about_font)?;
    let fonts = font_file
        .as_deref()
        .map_or(Ok(Fonts::built_in()), Fonts::with_title_font)
        .with_context(about_font)?;
    let options = ReadOptions { any_rules: true, ..args.input.options()? };
    let mut input = Input::new(args.input.sources(), options, &args.run, ChunkSize::SLOW)?;
    let mut output = input.outputs.bytes(args.output.as_deref())?;
    if format == Drawing::Pdf && output.is_terminal() {
        return Err(usage("a PDF cannot be shown here: add -o book.pdf"));
    }
    let (summary, contents) = gather(input, &args, format)?;
    warn(&contents.warnings);
    summary.print_notes();
    let Some(first) = contents.entries.first() else { bail!("there is no puzzle to print") };
    let result = match format {
        Drawing::Pdf => {
            output.write_all(&booklet.pdf(&contents.entries, &fonts)?)?;
            warn_of_title(&booklet.title, &fonts);
            let pages = booklet.pages(contents.entries.len()) as u64;
            format!("{} on {}", counted(contents.entries.len() as u64, "puzzle"), counted(pages, "page"))
        }
        Drawing::Svg => {
            let side = if args.answers { Side::Answer } else { Side::Puzzle };
            output.write_all(
                sheet::svg(first, side, args.title.as_deref().unwrap_or(""), args.lang).as_bytes(),
            )?;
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
    /// The number of the first puzzle that has each answer.
    answers: HashMap<Vec<u8>, usize>,
    warnings: Warnings,
    has_omissions: bool,
}

/// A well-formed record: its file and line, and what to print unless it is pencil marks.
type Item = (String, Option<Entry>);

/// Reads, solves and rates the puzzles. It fails as soon as they need too many pages.
fn gather(input: Input, args: &Args, format: Drawing) -> Result<(Summary, Contents)> {
    let (booklet, mut contents) = (args.booklet(), Contents::default());
    let room = if format == Drawing::Svg { 1 } else { usize::MAX };
    let new_worker = || {
        let mut solver = AnySolver::default();
        move |records: &Records, items: &mut Turn<Vec<Item>>| {
            solver.solve_batch(records.batch());
            let well_formed =
                records.iter().filter_map(|record| Some((record, record.solved(&solver).ok()?)));
            items.extend(well_formed.take(room).map(|(record, (puzzle, answer))| {
                let place = format!("{}:{}", records.part().name(), record.line());
                (place, entry(puzzle, answer))
            }));
            Ok(())
        }
    };
    let consume = |items: &mut Vec<Item>| {
        items.drain(..).take(room - contents.entries.len()).for_each(|item| contents.add(item));
        if format == Drawing::Pdf && booklet.pages(contents.entries.len()) > args.max_pages as usize {
            return Err(usage(format!(
                "the booklet would have more than {}; print fewer puzzles, as in `head -n 100 FILE | \
                 ninefold print -o book.pdf`, or raise --max-pages",
                counted(args.max_pages.into(), "page")
            )));
        }
        Ok(())
    };
    let (summary, ()) = input.run(|pass| Ok((pass.run(Vec::new, new_worker, consume)?, ())))?;
    Ok((summary.in_language(args.lang), contents))
}

impl Contents {
    fn add(&mut self, (place, printable): Item) {
        let Some(entry) = printable else {
            self.has_omissions = true;
            return self.warnings.add(format_args!("{place}: left out: pencil marks cannot be printed"));
        };
        let number = self.entries.len() + 1;
        if let (Status::Unique, Some(solution)) = (entry.status, &entry.solution) {
            let first = *self.answers.entry(solution.clone()).or_insert(number);
            // Small grids are so few that answers repeat by chance.
            if first != number && entry.geometry.size() >= 8 {
                let advice = "generate each list with a --seed of its own";
                self.warnings.add(format_args!(
                    "{place}: puzzle {number} has the same answer as puzzle {first}; {advice}"
                ));
            }
        } else {
            let remark = entry.remark(Language::English);
            self.warnings.add(format_args!("{place}: puzzle {number} is not unique: {remark}"));
        }
        self.entries.push(entry);
    }
}

/// `None` for pencil marks.
fn entry(puzzle: AnyPuzzle, answer: Answer) -> Option<Entry> {
    let AnyPuzzle::Cells(geometry, givens) = puzzle else { return None };
    let (status, solution) = (answer.status(), answer.solution().map(Vec::from));
    let difficulty = match (puzzle.classic_givens(), status) {
        (Some(grid), Status::Unique) => RATER.rate_solved(&grid, status, NEVER).difficulty(),
        _ => None,
    };
    Some(Entry { geometry: geometry.clone(), givens: givens.into(), solution, status, difficulty })
}

fn warn_of_title(title: &str, fonts: &Fonts) {
    let lacking: Vec<String> = fonts.lacking(title).iter().map(|c| c.escape_debug().to_string()).collect();
    if !lacking.is_empty() {
        let lacking = lacking.join(" ");
        say(format_args!(
            "warning: the PDF's font lacks {lacking}, so the title shows ? there; name another with --font FILE"
        ));
    }
    if fonts.needs_shaping(title) {
        say(
            "warning: the title's script joins or reorders its letters, and the PDF shows them one by one; an SVG shows them rightly",
        );
    }
}
