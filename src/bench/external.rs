//! Anyone's solver, timed as a whole process.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::Stdio;
use std::str::FromStr;
use std::time::Duration;

use super::corpus::Corpus;
use super::judge::{self, Mistake};
use super::process::{GuardedShell, ProcessEnd, ProcessLimits};
use super::row::{Failure, FailureKind};

const FILE: &str = "{}";
const THREADS: &str = "{threads}";
const LIMIT: &str = "{limit}";

/// A solver may print this much, and [`BYTES_PER_PUZZLE`] more for each puzzle.
const BYTES_IN_ANY_CASE: u64 = 64 << 20;
const BYTES_PER_PUZZLE: u64 = 1 << 10;

/// A named shell command. It parses from `NAME=COMMAND`.
#[derive(Clone, Debug)]
pub(crate) struct ExternalSolver {
    pub(crate) name: String,
    pub(super) command: String,
    /// Which field of an answer's line holds the count of solutions, from 1.
    pub(crate) count_field: Option<usize>,
    pub(crate) version: Option<String>,
}

impl FromStr for ExternalSolver {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=') {
            Some((name, command)) if !name.trim().is_empty() && !command.trim().is_empty() => {
                Ok(Self { name: name.into(), command: command.into(), count_field: None, version: None })
            }
            _ => Err("expected NAME=COMMAND, such as 'qqwing=qqwing --solve --one-line'"),
        }
    }
}

/// What to fill in for one run of a command, and how long to wait for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct CommandSettings {
    pub(super) threads: usize,
    pub(super) limit: u64,
    pub(super) timeout: Duration,
}

/// One run of a command.
#[derive(Debug)]
pub(super) struct ExternalRun {
    pub(super) wall_time: Duration,
    pub(super) cpu_time: Duration,
    pub(super) mistakes: Vec<Mistake>,
    pub(super) failure: Option<Failure>,
}

impl ExternalSolver {
    pub(super) fn takes_threads(&self) -> bool {
        self.command.contains(THREADS)
    }

    pub(super) fn takes_limit(&self) -> bool {
        self.command.contains(LIMIT)
    }

    /// Runs the command once and judges its answers. An error is our failure, never the solver's.
    pub(super) fn pass(&self, corpus: &Corpus, settings: CommandSettings) -> io::Result<ExternalRun> {
        // Each run gets a new file, because a solver may change or remove it.
        let guarded = GuardedShell::new()?;
        let input = guarded.folder().join("puzzles.txt");
        write_puzzles(corpus, &input)?;
        let stdin = if self.command.contains(FILE) { Stdio::null() } else { File::open(&input)?.into() };
        let script = (self.command.replace(THREADS, &settings.threads.to_string()))
            .replace(LIMIT, &settings.limit.to_string())
            .replace(FILE, &input.to_string_lossy());
        let bytes = BYTES_IN_ANY_CASE + BYTES_PER_PUZZLE * corpus.len() as u64;
        let limits = ProcessLimits { time: settings.timeout, bytes };

        let mut run = guarded.run(&script, stdin, limits)?;
        run.stdout.rewind()?;
        // A flood has already failed, so only as much of it as answers could fill is worth reading.
        let judged =
            if matches!(run.end, ProcessEnd::TooMuchOutput) { bytes - BYTES_IN_ANY_CASE } else { bytes };
        let output = BufReader::with_capacity(1 << 16, run.stdout.take(judged));
        let mistakes = judge::mistakes(corpus, output, self.count_field)?;
        let failure = failure(run.end, limits, &mut run.stderr)?;
        Ok(ExternalRun { wall_time: run.wall_time, cpu_time: run.cpu_time, mistakes, failure })
    }
}

fn write_puzzles(corpus: &Corpus, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 16, File::create(path)?);
    for index in 0..corpus.len() {
        writeln!(file, "{}", corpus.text(index))?;
    }
    file.flush()
}

fn failure(end: ProcessEnd, limits: ProcessLimits, stderr: &mut File) -> io::Result<Option<Failure>> {
    let (kind, detail) = match end {
        ProcessEnd::Exited(status) if status.success() => return Ok(None),
        ProcessEnd::Exited(status) => {
            let last_words = last_line(stderr)?.map(|line| format!("; it said: {line}"));
            (FailureKind::Crashed, format!("{status}{}", last_words.unwrap_or_default()))
        }
        ProcessEnd::OutOfTime => {
            (FailureKind::Timeout, format!("stopped after {} s", limits.time.as_secs_f64()))
        }
        ProcessEnd::TooMuchOutput => {
            (FailureKind::Flooded, format!("printed over {} MiB", limits.bytes >> 20))
        }
    };
    Ok(Some(Failure { kind, detail }))
}

/// The last line that is not empty, within the file's last 200 bytes.
fn last_line(file: &mut File) -> io::Result<Option<String>> {
    const TAIL: u64 = 200;
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL)))?;
    file.take(TAIL).read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail).trim().lines().last().map(Into::into))
}
