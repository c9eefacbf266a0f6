//! `ninefold rate`.

use super::exit::Result;
use super::flags::{BatchArgs, ColumnArgs, OutputArgs};
use super::input::tabulate;
use super::summary::Summary;
use super::values::tables_and;
use crate::engine::Status;
use crate::logic::{Difficulty, ParseError, Technique, TechniqueSet};
use crate::ops::OutputFormat;
use crate::ops::rate::{Rate, RateTally};
use crate::ops::words::{commas, counted};

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, status, rating, technique, difficulty, steps
  (after file, for several inputs)
  On request: file, clues, detail, and the name of any technique (how many steps use it)

Difficulties:
  easy (under 1.5), medium (under 2.5), hard (under 5.0), diabolical

Examples:
  ninefold rate puzzles.txt -o rated.csv
  ninefold rate puzzles.txt --counts -o rated.parquet
  ninefold rate puzzles.txt --columns line,rating,x-wing,swordfish
  ninefold rate puzzles.txt --techniques singles,pointing,naked-pair";

/// The length of the longest bar in the summary.
const BAR_WIDTH: u64 = 36;

/// Rate how hard puzzles are for a person
///
/// Solves each unique puzzle with human techniques, the easiest first, and rates its hardest step on
/// Sudoku Explainer's scale. A puzzle that they cannot finish has no rating, and `beyond` as its technique.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = technique_group)]
    #[arg(help = "Use only these techniques, to see whether they are enough", long_help = techniques_help())]
    techniques: Vec<Vec<Technique>>,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the results [default: what the name after -o implies, else csv]
    #[arg(long, help_heading = "Output", value_parser = tables_and(&[]))]
    format: Option<OutputFormat>,

    #[command(flatten)]
    columns: ColumnArgs,

    /// Add a column for each technique, with the number of steps that use it
    #[arg(long, conflicts_with = "columns", help_heading = "Output")]
    counts: bool,
}

fn techniques_help() -> String {
    let names: Vec<&str> = Technique::ALL.iter().map(|technique| technique.name()).collect();
    format!(
        "Use only these techniques, separated by commas, to see whether they are enough\n\n\
         Techniques: {}\n\n\
         Groups: singles (full-house, hidden-single, naked-single); core (singles, pointing, naked-pair, \
         x-wing, swordfish, xy-wing)",
        names.join(", ")
    )
}

/// One technique, or the members of a named group.
fn technique_group(name: &str) -> std::result::Result<Vec<Technique>, ParseError> {
    use Technique::{FullHouse, HiddenSingle, NakedPair, NakedSingle, Pointing, Swordfish, XWing, XyWing};
    Ok(match name.trim().to_ascii_lowercase().as_str() {
        "singles" => vec![FullHouse, HiddenSingle, NakedSingle],
        "core" => vec![FullHouse, HiddenSingle, NakedSingle, Pointing, NakedPair, XWing, Swordfish, XyWing],
        _ => vec![name.parse()?],
    })
}

pub(super) fn run(args: Args) -> Result {
    let allowed = match args.techniques.concat() {
        listed if listed.is_empty() => TechniqueSet::ALL,
        listed => listed.into_iter().collect(),
    };
    let mut job = Rate { allowed, counts: args.counts };
    let format = args.output.format(args.format, OutputFormat::CSV)?;
    let (summary, tally) = tabulate(&mut job, &args.batch, (&args.output, format, &args.columns))?;
    print(&tally, &summary, allowed);
    Ok(summary.exit())
}

/// Prints the summary, with a bar for each difficulty.
fn print(tally: &RateTally, summary: &Summary, allowed: TechniqueSet) {
    summary.print(&tally.statuses);
    let unique = tally.statuses.get(Status::Unique.name());
    if unique == 0 {
        return;
    }
    let beyond = if allowed == TechniqueSet::ALL { Difficulty::Diabolical.name() } else { "unsolved" };
    let bands = Difficulty::ALL.map(|band| {
        let (low, high) = band.ratings().into_inner();
        (band.name(), format!("{low}-{high}"), tally.rated[band as usize])
    });
    let tallest = tally.rated.into_iter().fold(tally.beyond, u64::max);
    for (name, range, count) in bands.into_iter().chain([(beyond, "beyond".into(), tally.beyond)]) {
        let bar = "█".repeat((count * BAR_WIDTH).div_ceil(tallest) as usize);
        let (width, percent) = (commas(tallest).len(), 100.0 * count as f64 / unique as f64);
        let line = format!("  {name:<10}  {range:<7}  {:>width$}  {percent:>5.1}%  {bar}", commas(count));
        summary.say(line.trim_end());
    }
    if allowed != TechniqueSet::ALL {
        let (solved, all) = (commas(unique - tally.beyond), counted(unique, "unique puzzle"));
        summary.say(format_args!("These techniques are enough for {solved} of {all}."));
    }
}
