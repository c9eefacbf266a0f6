//! `ninefold print`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, ValueHint, value_parser};

use super::exit::{Exit, Result, usage};
use super::flags::{InputArgs, RunArgs};
use super::input::Input;
use super::summary::{say, warn};
use ninefold_core::logic::Language;
use ninefold_corpus::ops::words::counted;
use ninefold_corpus::read::ReadOptions;
use ninefold_corpus::render::sheet::{Booklet, Fonts, Paper, PerPage, Print};
use ninefold_corpus::run::ChunkSize;
use ninefold_corpus::write::format_extension;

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

    /// The language of the captions and rules: en or es
    #[arg(long, value_name = "LANG", default_value = "en", help_heading = "Pages")]
    lang: Language,

    /// The size of the paper
    #[arg(long, default_value = "a4", value_parser = paper(), ignore_case = true, help_heading = "Pages")]
    paper: Paper,

    /// How many puzzles a page holds [default: 4; on a5 and 6x9 paper 2, or 1 for grids over 12×12]
    #[arg(long, value_name = "N", value_parser = per_page(), help_heading = "Pages")]
    per_page: Option<PerPage>,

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
        PossibleValue::new("a5").help("148 × 210 mm"),
        PossibleValue::new("6x9").help("6 × 9 inches"),
    ])
    .map(|name| match &*name.to_lowercase() {
        "a4" => Paper::A4,
        "letter" => Paper::Letter,
        "a5" => Paper::A5,
        _ => Paper::SixByNine,
    })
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

    fn booklet(&self, is_svg: bool) -> Booklet {
        let title = self.title.clone().unwrap_or_else(|| if is_svg { "" } else { "Sudoku" }.into());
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
    let is_svg = args.format()? == Drawing::Svg;
    if is_svg && args.font.is_some() {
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
    let booklet = args.booklet(is_svg);
    if !is_svg {
        require_printable(&booklet.title, &fonts)?;
    }
    let options = ReadOptions { any_rules: true, ..args.input.options()? };
    let mut input = Input::new(args.input.sources(), options, &args.run, ChunkSize::SLOW)?;
    let mut output = input.outputs.bytes(args.output.as_deref())?;
    if !is_svg && output.is_terminal() {
        return Err(usage("a PDF cannot be shown here: add -o book.pdf"));
    }
    let job = Print { booklet, is_svg, max_pages: args.max_pages as usize, fonts };
    let (summary, contents) = input.run(|pass| job.gather(pass))?;
    let summary = summary.in_language(args.lang);
    warn(&contents.warnings);
    summary.print_notes();
    output.write_all(&job.draw(&contents)?)?;
    let result = if is_svg {
        "1 puzzle drawn".to_owned()
    } else {
        let pages = job.pages(&contents) as u64;
        format!("{} on {}", counted(contents.puzzles() as u64, "puzzle"), counted(pages, "page"))
    };
    output.finish()?;
    if summary.malformed > 0 {
        say(format_args!("warning: {} left out", counted(summary.malformed, "malformed record")));
    }
    summary.say(result);
    Ok(Exit::flagged_if(summary.malformed > 0 || contents.has_omissions))
}

/// Fails if a PDF would garble the title.
fn require_printable(title: &str, fonts: &Fonts) -> Result<()> {
    let lacking: Vec<String> = fonts.lacking(title).iter().map(|c| c.escape_debug().to_string()).collect();
    if !lacking.is_empty() {
        let lacking = lacking.join(" ");
        return Err(usage(format!(
            "the PDF's font lacks {lacking} of the title; name another with --font FILE"
        )));
    }
    if fonts.needs_shaping(title) {
        return Err(usage(
            "the title's script joins or reorders its letters, which a PDF cannot show; an SVG can",
        ));
    }
    Ok(())
}
