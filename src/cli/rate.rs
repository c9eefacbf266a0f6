//! `ninefold rate`.

use super::batch::{Batch, Page};
use super::columns::ColumnArgs;
use super::exit::Result;
use super::flags::{BatchArgs, Format, OutputArgs};
use super::summary::{Counts, Summary, Tally, commas, counted};
use crate::engine::{Solver, Status};
use crate::logic::{self, Assessment, Difficulty, ParseError, Technique, TechniqueSet};
use crate::ops::classes::{Form, Unclassed};
use crate::read::{Puzzle, Record, Records};
use crate::run::{Answers, ChunkSize, MALFORMED, Turn, givens};
use crate::write::{ColumnType, Value};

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
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[]))]
    format: Option<Format>,

    #[command(flatten)]
    columns: ColumnArgs,

    /// Add a column for each technique, with the number of steps that use it
    #[arg(long, conflicts_with = "columns", help_heading = "Output")]
    counts: bool,
}

fn techniques_help() -> String {
    let names: Vec<&str> = Technique::ALL.iter().map(|technique| technique.name()).collect();
    format!(
        "Use only these techniques, parted by commas, to see whether they are enough\n\n\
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

#[derive(Clone, Copy)]
enum Field {
    Status,
    Rating,
    Technique,
    Difficulty,
    Steps,
    Clues,
    Detail,
    Count(Technique),
}

pub(super) fn run(args: Args) -> Result {
    let allowed = match args.techniques.concat() {
        listed if listed.is_empty() => TechniqueSet::ALL,
        listed => listed.into_iter().collect(),
    };
    let mut offered = vec![
        ("status", ColumnType::Text, Field::Status),
        ("rating", ColumnType::Decimal, Field::Rating),
        ("technique", ColumnType::Text, Field::Technique),
        ("difficulty", ColumnType::Text, Field::Difficulty),
        ("steps", ColumnType::Integer, Field::Steps),
    ];
    let mut default: Vec<&str> =
        ["line", "puzzle"].into_iter().chain(offered.iter().map(|own| own.0)).collect();
    offered
        .extend([("clues", ColumnType::Integer, Field::Clues), ("detail", ColumnType::Text, Field::Detail)]);
    for &technique in Technique::ALL {
        offered.push((technique.name(), ColumnType::Integer, Field::Count(technique)));
        default.extend((args.counts && allowed.contains(technique)).then_some(technique.name()));
    }
    let format = args.output.format(args.format, Format::Csv)?;
    let mut columns = args.columns.choose(format, &default.join(","), &offered)?;

    let size = ChunkSize { min: ChunkSize::SLOW.min, max: 2048 };
    let mut batch = Batch::open(&args.batch, size, columns.needs())?;
    let table = batch.table(&args.output, &mut columns)?;
    let (summary, histogram) = batch.tabulate(table, || {
        let (columns, mut answers) = (&columns, Answers::new(Solver::new()));
        move |records: &Records, page: &mut Turn<Page<Histogram>>| {
            answers.solve(records);
            let writer = columns.of(records)?;
            for record in records.iter() {
                let assessment = assess(record, &answers, allowed);
                page.tally.add(assessment.as_ref());
                let is_flawed =
                    assessment.as_ref().is_none_or(|assessment| assessment.status() == Status::Invalid);
                let flaw = if is_flawed { Form::of(record.puzzle()).err() } else { None };
                writer.row(&mut page.rows, record, |field| {
                    value(record, assessment.as_ref(), flaw.as_ref(), field)
                });
            }
            Ok(())
        }
    })?;
    histogram.print(&summary, allowed);
    Ok(summary.exit())
}

/// `None` if the record is malformed.
fn assess(record: Record, answers: &Answers, allowed: TechniqueSet) -> Option<Assessment> {
    let status = answers.of(record).ok()?.status();
    match record.puzzle() {
        Puzzle::Grid(grid) => Some(logic::rate_solved(grid, status, allowed)),
        Puzzle::Marks(marks) => Some(logic::rate_marks(marks, status, allowed)),
        Puzzle::Malformed(_) => None,
    }
}

fn status_name(assessment: Option<&Assessment>) -> &'static str {
    assessment.map_or(MALFORMED, |assessment| assessment.status().name())
}

fn value<'a>(
    record: Record,
    assessment: Option<&Assessment>,
    flaw: Option<&'a Unclassed>,
    field: Field,
) -> Value<'a> {
    match (field, assessment.filter(|assessment| assessment.status() == Status::Unique)) {
        (Field::Status, _) => Value::Word(status_name(assessment)),
        (Field::Clues, _) => givens(record.puzzle()).map(|givens| givens.clues()).into(),
        (Field::Detail, _) => flaw.map_or(Value::Empty, |flaw| Value::Display(flaw)),
        (_, None) => Value::Empty,
        (Field::Rating, Some(unique)) => {
            unique.rating().map(|rating| Value::Decimal(rating.value(), 1)).into()
        }
        (Field::Technique, Some(unique)) => unique.technique_name().map(Value::Word).into(),
        (Field::Difficulty, Some(unique)) => unique.difficulty().map(|band| Value::Word(band.name())).into(),
        (Field::Steps, Some(unique)) => unique.steps().into(),
        (Field::Count(technique), Some(unique)) => unique.count(technique).into(),
    }
}

/// How many records have each status, and how the unique ones are rated.
#[derive(Default)]
struct Histogram {
    statuses: Counts,
    /// By [`Difficulty`], the puzzles that have a rating.
    rated: [u64; Difficulty::ALL.len()],
    beyond: u64,
}

impl Tally for Histogram {
    fn merge(&mut self, other: Self) {
        self.statuses.merge(other.statuses);
        self.rated.iter_mut().zip(other.rated).for_each(|(total, count)| *total += count);
        self.beyond += other.beyond;
    }
}

impl Histogram {
    /// The length of the longest bar.
    const WIDTH: u64 = 36;

    fn add(&mut self, assessment: Option<&Assessment>) {
        self.statuses.add(status_name(assessment), 1);
        self.beyond += u64::from(assessment.is_some_and(Assessment::is_beyond));
        if let Some(rating) = assessment.and_then(Assessment::rating) {
            self.rated[rating.difficulty() as usize] += 1;
        }
    }

    fn print(&self, summary: &Summary, allowed: TechniqueSet) {
        summary.print(&self.statuses);
        let unique = self.statuses.get(Status::Unique.name());
        if unique == 0 {
            return;
        }
        let beyond = if allowed == TechniqueSet::ALL { Difficulty::Diabolical.name() } else { "unsolved" };
        let bands = Difficulty::ALL.map(|band| {
            let (low, high) = band.ratings().into_inner();
            (band.name(), format!("{low}-{high}"), self.rated[band as usize])
        });
        let tallest = self.rated.into_iter().fold(self.beyond, u64::max);
        for (name, range, count) in bands.into_iter().chain([(beyond, "beyond".into(), self.beyond)]) {
            let bar = "█".repeat((count * Self::WIDTH).div_ceil(tallest) as usize);
            let (width, percent) = (commas(tallest).len(), 100.0 * count as f64 / unique as f64);
            let line = format!("  {name:<10}  {range:<7}  {:>width$}  {percent:>5.1}%  {bar}", commas(count));
            summary.say(line.trim_end());
        }
        if allowed != TechniqueSet::ALL {
            let (solved, all) = (commas(unique - self.beyond), counted(unique, "unique puzzle"));
            summary.say(format_args!("These techniques are enough for {solved} of {all}."));
        }
    }
}
