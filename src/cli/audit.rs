//! `ninefold audit`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};

use super::exit::Result;
use super::flags::{InputArgs, MemoryArgs, OutputArgs, RunArgs};
use super::input::Input;
use ninefold_corpus::ops::audit::{Audit, AuditReport};
use ninefold_corpus::render::audit::{audit_page, audit_verdict};
use ninefold_corpus::write::{Closed, format_extension};

const EXAMPLES: &str = "\
Examples:
  ninefold audit sudoku.csv.zip
  ninefold audit train.csv test.csv --report audit.html
  ninefold audit data/*.parquet --format json | jq .duplicates";

/// Survey a corpus, and name the command that fixes each problem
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
    #[arg(long, help_heading = "Output")]
    format: Option<AuditFormat>,

    /// Also write a page with charts that needs no other file, or JSON if the name ends in .json
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    report: Option<PathBuf>,

    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum AuditFormat {
    Text,
    Json,
    Html,
}

impl AuditFormat {
    fn of_path(path: &Path) -> Option<Self> {
        match format_extension(path)?.as_str() {
            "txt" => Some(Self::Text),
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    fn write(self, report: &AuditReport) -> String {
        match self {
            Self::Text => audit_verdict(report),
            Self::Json => report.to_json(),
            Self::Html => audit_page(report),
        }
    }
}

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
        outputs.push((
            input.outputs.bytes(Some(path))?,
            AuditFormat::of_path(path).unwrap_or(AuditFormat::Html),
        ));
    }
    let format = args.format.or(args.output.path().and_then(AuditFormat::of_path));
    outputs.push((input.outputs.bytes(args.output.path())?, format.unwrap_or(AuditFormat::Text)));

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
