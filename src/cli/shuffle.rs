//! `ninefold shuffle`.

use clap::value_parser;

use super::batch::{Batch, Needs, Page};
use super::columns::{ColumnArgs, Columns, RowWriter, puzzle_value};
use super::exit::{Exit, Result};
use super::flags::{BatchArgs, Format, OutputArgs};
use super::seed::SeedArgs;
use super::summary::{Tally, counted};
use super::warnings::Warnings;
use crate::canon::Transform;
use crate::grid::Grid;
use crate::random::Random;
use crate::read::{Part, Puzzle, Record, Records};
use crate::run::{ChunkSize, Turn};
use crate::write::{ColumnType, Rows, Value, printable};

const EXAMPLES: &str = "\
Columns:
  By default: line (of the original), puzzle, solution (after file, for several inputs)
  On request: file, copy (from 1), original, detail (why a record is malformed)

Examples:
  ninefold shuffle puzzles.txt --seed 1 -o shuffled.txt
  ninefold shuffle train.csv --seed 7 --copies 100 --keep-columns -o augmented.csv.gz";

/// Write random isomorphs of each puzzle, with solutions to match
///
/// Each copy is transposed or not, has its rows and columns reordered, and has its digits relabelled.
/// A solution that the input states is transformed in the same way. The same seed and input always give
/// the same output.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How many isomorphs to write for each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    copies: u64,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// How to write the results [default: what the name after -o implies, else csv if the input states
    /// solutions, else lines]
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[Format::Lines]))]
    format: Option<Format>,
    #[command(flatten)]
    columns: ColumnArgs,
}

#[derive(Clone, Copy)]
enum Field {
    Puzzle,
    Solution,
    Copy,
    Original,
    Detail,
}

const COLUMNS: &[(&str, ColumnType, Field)] = &[
    ("puzzle", ColumnType::Text, Field::Puzzle),
    ("solution", ColumnType::Text, Field::Solution),
    ("copy", ColumnType::Integer, Field::Copy),
    ("original", ColumnType::Text, Field::Original),
    ("detail", ColumnType::Text, Field::Detail),
];

pub(super) fn run(args: Args) -> Result {
    let seed = args.seed.resolve(&args.batch.shard)?;
    // Chunks shrink as copies multiply, so that a chunk's rows seldom wait for their turn.
    let most = (ChunkSize::QUICK.max as u64 / args.copies).max(1) as usize;
    let size = ChunkSize { min: ChunkSize::QUICK.min.min(most), max: most };
    let mut batch = Batch::open(&args.batch, size, Needs::ALL)?;

    let states_solutions = batch.first_part()?.is_some_and(|part| !part.solution_fields().is_empty());
    let default = if states_solutions || args.columns.are_given() { Format::Csv } else { Format::Lines };
    let format = args.output.format(args.format, default)?;
    let mut columns = args.columns.choose(format, "line,puzzle,solution", COLUMNS)?;
    columns.leave_out(Part::solution_fields);
    let table = batch.table(&args.output, &mut columns)?;

    seed.announce();
    let shuffler = Shuffler { seed: seed.value, copies: args.copies, columns: &columns };
    let (summary, figures) = batch.tabulate(table, || {
        |records: &Records, page: &mut Turn<Page<Figures>>| shuffler.shuffle(records, page)
    })?;
    figures.warnings.print();
    summary.print(format_args!("{} written", counted(figures.isomorphs, "isomorph")));
    Ok(Exit::flagged_if(summary.malformed > 0 || figures.lost_solution))
}

#[derive(Default)]
struct Figures {
    isomorphs: u64,
    /// Whether a stated solution was not a grid.
    lost_solution: bool,
    warnings: Warnings,
}

impl Tally for Figures {
    fn merge(&mut self, other: Self) {
        self.isomorphs += other.isomorphs;
        self.lost_solution |= other.lost_solution;
        self.warnings.merge(other.warnings);
    }
}

struct Shuffler<'a> {
    seed: u64,
    copies: u64,
    columns: &'a Columns<Field>,
}

/// What one row says.
struct Isomorph<'a> {
    puzzle: Puzzle<'a>,
    solution: Option<Grid>,
    copy: Option<u64>,
}

impl Shuffler<'_> {
    fn shuffle(&self, records: &Records, page: &mut Turn<Page<Figures>>) -> Result<()> {
        let writer = self.columns.of(records)?;
        for record in records.iter() {
            if let puzzle @ Puzzle::Malformed(_) = record.puzzle() {
                self.write(&writer, &mut page.rows, record, &Isomorph { puzzle, solution: None, copy: None });
                continue;
            }
            let solution = record.solution().transpose().unwrap_or_else(|fault| {
                let (file, line) = (records.part().name(), record.line());
                page.tally
                    .warnings
                    .add(format_args!("{file}:{line}: the stated solution is left out: {fault}"));
                page.tally.lost_solution = true;
                None
            });
            let mut random = Random::new(self.seed, stream(records.part().input(), record));
            for copy in 1..=self.copies {
                let transform = Transform::random(&mut random);
                let puzzle = match record.puzzle() {
                    Puzzle::Grid(grid) => Puzzle::Grid(&transform.apply(grid)),
                    Puzzle::Marks(marks) => Puzzle::Marks(&transform.apply_to_marks(marks)),
                    malformed => malformed,
                };
                let solution = solution.map(|solution| transform.apply(&solution));
                self.write(&writer, &mut page.rows, record, &Isomorph { puzzle, solution, copy: Some(copy) });
                page.tally.isomorphs += 1;
                if page.rows.is_full() && page.flush().is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn write(&self, writer: &RowWriter<Field>, rows: &mut Rows, record: Record, isomorph: &Isomorph) {
        if self.columns.format().is_table() {
            return writer.row(rows, record, |field| match field {
                Field::Puzzle => puzzle_value(isomorph.puzzle),
                Field::Solution => isomorph.solution.as_ref().into(),
                Field::Copy => isomorph.copy.into(),
                Field::Original => puzzle_value(record.puzzle()),
                Field::Detail => match isomorph.puzzle {
                    Puzzle::Malformed(fault) => Value::Display(fault),
                    _ => Value::Empty,
                },
            });
        }
        let line = rows.text();
        match isomorph.puzzle {
            Puzzle::Malformed(fault) => line.extend_from_slice(printable(fault.text()).as_bytes()),
            puzzle => puzzle_value(puzzle).write_bare(line),
        }
        if let Some(solution) = &isomorph.solution {
            line.push(b',');
            Value::Grid(solution).write_bare(line);
        }
        line.push(b'\n');
    }
}

/// The random stream of a record: FNV-1a of its input's position, its line and its puzzle. Those are known
/// to any thread and any shard, and the puzzle tells apart the records of one line. Stored seeds depend on it.
fn stream(input: usize, record: Record) -> u64 {
    let hash = |start: u64, bytes: &[u8]| {
        bytes.iter().fold(start, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    let place =
        hash(hash(0xcbf2_9ce4_8422_2325, &(input as u64).to_le_bytes()), &record.line().to_le_bytes());
    match record.puzzle() {
        Puzzle::Grid(grid) => hash(place, grid.values()),
        Puzzle::Marks(marks) => hash(place, &marks.to_ascii()),
        Puzzle::Malformed(_) => place,
    }
}
