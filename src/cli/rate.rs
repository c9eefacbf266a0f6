//! `ninefold rate`.

use super::exit::Result;
use super::flags::{BatchArgs, RecordTableArgs};
use super::input::{open_table, write_table};
use super::scale::ScaleArgs;
use super::summary::Summary;
use ninefold_core::engine::Status;
use ninefold_core::logic::{Difficulty, ParseError, Rater, Rating, Technique, TechniqueSet};
use ninefold_corpus::ops::OutputFormat;
use ninefold_corpus::ops::rate::{HardestPuzzle, Rate, RateTally};
use ninefold_corpus::ops::words::{commas, counted};
use ninefold_corpus::run::usage;

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, status, rating, technique, difficulty, steps
  (after file, for several inputs)
  On request: pearl (EP), diamond (ED), depth (of trial and error, 0 to 3), file, clues,
  detail, and the name of any technique (how many steps use it)

Difficulties:
  easy (under 1.5), medium (under 2.5), hard (under 5.0), diabolical

Examples:
  ninefold rate puzzles.txt -o rated.csv
  ninefold rate hardest.txt --scale classic --up-to 11.9 --columns puzzle,rating,pearl,diamond
  ninefold rate hardest.txt --columns puzzle,depth
  ninefold rate puzzles.txt --counts -o rated.parquet
  ninefold rate puzzles.txt --columns line,rating,x-wing,swordfish
  ninefold rate puzzles.txt --techniques singles,pointing,naked-pair";

const UP_TO_HELP: &str = "The highest rating to give; the scale ends at 11.9, and past 9.4 a puzzle can take seconds [default: 9.4]";

/// The length of the longest bar in the summary.
const BAR_WIDTH: u64 = 36;

/// Rate how hard puzzles are for a person
///
/// Solves each unique puzzle with human techniques, the easiest first, and rates its hardest step on
/// Sudoku Explainer's scale. A puzzle that rates above --up-to has no rating, and `beyond` as its technique.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("up_to", |arg| arg.help(UP_TO_HELP)))]
pub(super) struct Args {
    #[command(flatten)]
    scale: ScaleArgs,

    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = technique_group)]
    #[arg(help = "Use only these techniques, to see whether they are enough", long_help = techniques_help())]
    techniques: Vec<Vec<Technique>>,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    table: RecordTableArgs,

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
    let rater = args.scale.rater().with_set(allowed);
    let mut listed = args.techniques.iter().flatten();
    if let Some(technique) =
        listed.find(|&&technique| !TechniqueSet::of_scale(rater.scale).contains(technique))
    {
        return Err(usage(format!("the {} scale has no {technique}; use --scale sukaku", rater.scale)));
    }
    let mut job = Rate { counts: args.counts, ..Rate::new().with_rater(rater) };
    let run = open_table(&mut job, &args.batch, &args.table, OutputFormat::CSV)?;
    let (summary, tally) = write_table(run, &args.batch)?;
    summary.print(&tally.statuses);
    if tally.statuses.get(Status::Unique.name()) > 0 {
        if !job.depth_only {
            print_ratings(&tally, &summary, rater, args.batch.shard.shard.is_none());
        }
        if job.depth {
            summary.say("Depth of trial and error with singles:");
            print_bars(
                &summary,
                (0..).zip(tally.depths).map(|(depth, count)| (format!("depth {depth}"), count)).collect(),
            );
        }
    }
    Ok(summary.exit())
}

/// Names the scale, draws a bar for each difficulty or whole point, and says what became of the puzzles with no rating.
fn print_ratings(tally: &RateTally, summary: &Summary, rater: Rater, has_lines: bool) {
    let Rater { scale, ceiling, techniques } = rater;
    let is_chosen = techniques != TechniqueSet::ALL;
    summary.say(format_args!("Ratings on the {scale} scale, up to {ceiling}:"));
    let lower = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(Difficulty::ratings);
    let points = (5..=11).map(|point| Rating::from_tenths(10 * point)..=Rating::from_tenths(10 * point + 9));
    let bands = lower.into_iter().chain(points).filter(|band| *band.start() <= ceiling).map(|band| {
        let (low, high) = (*band.start(), ceiling.min(*band.end()));
        (low.difficulty().name(), format!("{low}-{high}"), tally.rated.range(band).map(|it| it.1).sum())
    });
    let unrated = match (rater.leaves_only_diabolical(), is_chosen) {
        (true, _) => Difficulty::Diabolical.name(),
        (false, true) => "unsolved",
        (false, false) => "harder",
    };
    let bars = bands.chain([(unrated, "beyond".into(), tally.beyond)]);
    print_bars(
        summary,
        bars.map(|(name, range, count)| (format!("{name:<10}  {range:<7}"), count)).collect(),
    );
    if let Some(HardestPuzzle { rating, place, puzzle }) = &tally.hardest {
        let title = if tally.beyond > 0 { "Hardest with a rating" } else { "Hardest" };
        let place = if has_lines { format!(" at {place}") } else { String::new() };
        summary.say(format_args!("{title}, {rating}{place}: {puzzle}"));
    }
    if is_chosen {
        let unique = tally.statuses.get(Status::Unique.name());
        let (solved, all) = (commas(unique - tally.beyond), counted(unique, "unique puzzle"));
        summary.say(format_args!("These techniques are enough for {solved} of {all}."));
    }
    let goes_further = Technique::ALL
        .iter()
        .any(|&it| techniques.contains(it) && it.ratings().any(|rating| rating > ceiling));
    if tally.beyond > 0 && goes_further {
        let (beyond, highest) = (counted(tally.beyond, "puzzle"), Rating::MAX);
        summary.say(format_args!(
            "No rating for {beyond} beyond {ceiling}. To go further, use --up-to {highest}; the hardest take about a second each."
        ));
    }
}

/// Draws a labelled bar for each count. At least one must be above 0.
fn print_bars(summary: &Summary, bars: Vec<(String, u64)>) {
    let counts = || bars.iter().map(|&(_, count)| count);
    let (tallest, total) = (counts().fold(1, u64::max), counts().sum::<u64>());
    let (width, label_width) =
        (commas(tallest).len(), bars.iter().fold(0, |most, (label, _)| label.len().max(most)));
    for (label, count) in &bars {
        let bar = "█".repeat((count * BAR_WIDTH).div_ceil(tallest) as usize);
        let percent = 100.0 * *count as f64 / total as f64;
        summary.say(
            format!("  {label:<label_width$}  {:>width$}  {percent:>5.1}%  {bar}", commas(*count)).trim_end(),
        );
    }
}
