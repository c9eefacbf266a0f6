//! `ninefold audit`.

use std::io::Write;
use std::path::PathBuf;

use clap::ValueHint;

use super::exit::Result;
use super::flags::{InputArgs, MemoryArgs, OutputArgs, RunArgs};
use super::input::Input;
use super::values::one_of;
use ninefold_corpus::ops::audit::Audit;
use ninefold_corpus::render::audit::AuditFormat;
use ninefold_corpus::write::Closed;

const EXAMPLES: &str = "\
Examples:
  ninefold audit sudoku.csv.zip
  ninefold audit train.csv test.csv --report audit.html
  ninefold audit data/*.parquet --format json | jq .duplicates";

/// Survey a corpus, and give the commands that fix it
///
/// One pass counts records by status, wrong solutions, clues, difficulties, duplicates, distinct solution
/// grids and leakage between the files, and tests digits and cells for bias. Findings do not change the
/// exit code: `ninefold check` is the gate.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the results [default: what the name after -o implies, else text]
    #[arg(long, value_parser = one_of(FORMATS), help_heading = "Output")]
    format: Option<AuditFormat>,

    /// Also write a page with charts that needs no other file; or for those names, .md, .txt or .json
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    report: Option<PathBuf>,

    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    run: RunArgs,
}

const FORMATS: [(&str, AuditFormat); 4] = [
    ("text", AuditFormat::Text),
    ("json", AuditFormat::Json),
    ("html", AuditFormat::Html),
    ("markdown", AuditFormat::Markdown),
];

pub(super) fn run(args: Args) -> Result {
    let mut job = Audit::new().with_memory(args.memory.memory);
    job.reading_flags = args.input.reading_flags();
    let mut input = Input::new(
        args.input.sources(),
        Audit::NEEDS.applied_to(args.input.options()?),
        &args.run,
        Audit::CHUNK_SIZE,
    )?;
    let mut outputs = Vec::new();
    if let Some(path) = args.report.as_deref() {
        let format = AuditFormat::of_path(path, AuditFormat::Html)?;
        outputs.push((input.outputs.bytes(Some(path))?, format));
    }
    let format = match (args.format, args.output.path()) {
        (None, Some(path)) => AuditFormat::of_path(path, AuditFormat::Text)?,
        (chosen, _) => chosen.unwrap_or(AuditFormat::Text),
    };
    outputs.push((input.outputs.bytes(args.output.path())?, format));

    let (summary, report) = input.run(|pass| job.run(pass))?;
    summary.print("");
    let mut closed = Vec::new();
    for (mut output, format) in outputs {
        output.write_all(format.write(&report).as_bytes())?;
        closed.push(output.close()?);
    }
    closed.into_iter().try_for_each(Closed::commit)?;
    Ok(summary.exit())
}
