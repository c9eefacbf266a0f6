//! `ninefold shuffle`.

use super::exit::{Exit, Result, usage};
use super::flags::{BatchArgs, RecordTableArgs, more_formats};
use super::input::{Input, write_table};
use super::seed::SeedArgs;
use super::summary::warn;
use ninefold_corpus::ops::shuffle::Shuffle;
use ninefold_corpus::ops::words::counted;
use ninefold_corpus::ops::{Job, OutputFormat, TableRun};

const EXAMPLES: &str = "\
Columns:
  By default: line (of the original), puzzle, solution (after file, for several inputs)
  On request: file, copy (from 1), original, detail (why a record is malformed)

Examples:
  ninefold shuffle puzzles.txt --seed 1 -o shuffled.txt
  ninefold shuffle train.csv --copies 9 --keep-original -o train.npz
  ninefold shuffle train.csv --seed 7 --copies 100 --keep-columns -o augmented.csv.gz";

/// Write random isomorphs of each puzzle, with solutions to match
///
/// Each copy is transposed or not, has its rows and columns reordered, and has its digits relabelled.
/// Its solution is transformed in the same way; for a table, one that the input does not state is solved for.
/// The same seed and input always give the same output.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", more_formats(&[OutputFormat::Lines], "csv if the input states solutions, else lines")))]
pub(super) struct Args {
    /// How many isomorphs to write for each puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    copies: u64,
    /// Also write each puzzle as it is, before its isomorphs, as copy 0
    #[arg(long)]
    keep_original: bool,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    table: RecordTableArgs,
}

pub(super) fn run(args: Args) -> Result {
    if args.copies == 0 && !args.keep_original {
        return Err(usage("--copies 0 writes nothing without --keep-original"));
    }
    let seed = args.seed.resolve(&args.batch.shard)?;
    let mut job =
        Shuffle { copies: args.copies, keeps_original: args.keep_original, ..Shuffle::new(seed.value) };
    args.table.request(OutputFormat::CSV, &args.batch.input)?;
    // The default format depends on the input, so this is opened first.
    let mut pass = Input::open(&args.batch, job.chunk_size(), job.needs())?.pass;
    let needs_table = pass.first_part()?.is_some_and(|part| {
        part.states_solutions() || !part.solution_fields().is_empty() || part.roles().has_own_rules()
    });
    let default = if needs_table { OutputFormat::CSV } else { OutputFormat::Lines };
    let run = TableRun::open(&mut job, args.table.request(default, &args.batch.input)?, |_, _| Ok(pass))?;
    seed.announce();

    let (summary, tally) = write_table(run, &args.batch)?;
    warn(&tally.lost_solutions);
    summary.print(format_args!("{} written", counted(tally.isomorphs, "isomorph")));
    if tally.unlabelled > 0 {
        let puzzles = counted(tally.unlabelled, "puzzle");
        summary.say(format_args!("The solution is empty for {puzzles} without exactly one."));
    }
    Ok(Exit::flagged_if(summary.malformed > 0 || !tally.lost_solutions.is_empty()))
}
