//! What a command says on stderr.

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Deref;

use super::exit::Exit;
use ninefold_core::logic::Language;
use ninefold_corpus::ops::words::{duration, pace};
use ninefold_corpus::ops::{Counts, Warnings};
use ninefold_corpus::render::fault::translated;
use ninefold_corpus::run::Totals;
use ninefold_corpus::write::printable;

/// Writes one line to stderr. Control characters are spelled out, and a closed stderr is no error.
pub(super) fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", printable(&line.to_string())).as_bytes());
}

/// Prints warnings, even with `--quiet`.
pub(super) fn warn(warnings: &Warnings) {
    warnings.lines().for_each(|warning| say(format_args!("warning: {warning}")));
}

/// The totals of a pass, and whether to show them.
pub(super) struct Summary {
    pub(super) quiet: bool,
    pub(super) totals: Totals,
}

impl Summary {
    /// Has the causes of malformed records told in `language`.
    pub(super) fn in_language(mut self, language: Language) -> Self {
        self.totals.faults.iter_mut().for_each(|(_, fault)| *fault = translated(fault, language));
        self
    }

    /// Prints what the reader has to say, and the first few malformed records.
    pub(super) fn print_notes(&self) {
        self.notes.iter().for_each(|note| self.say(note));
        self.faults.iter().for_each(|(place, fault)| self.say(format_args!("{place}: malformed: {fault}")));
    }

    /// Prints the notes, then the pace with the command's `results`, such as its counts.
    pub(super) fn print(&self, results: impl Display) {
        self.print_notes();
        let pace = pace(self.records, "record", self.elapsed.as_secs_f64());
        match results.to_string() {
            results if results.is_empty() => self.say(pace),
            results => self.say(format_args!("{pace}: {results}")),
        }
        if env::var_os("NINEFOLD_SERIAL_TIME").is_some() {
            let share = |time: std::time::Duration| {
                format!(
                    "{} ({:.2}%)",
                    duration(time.as_secs_f64()),
                    100.0 * time.div_duration_f64(self.elapsed)
                )
            };
            let (reading, writing) = (share(self.serial.taking), share(self.serial.consuming));
            self.say(format_args!("One thread at a time: {reading} reading, {writing} writing"));
        }
    }

    /// Says what may be wrong if most puzzles have no one solution. `counts` has their statuses.
    pub(super) fn suggest_rules(&self, counts: &Counts) {
        let failed: u64 = ["invalid", "unsolvable", "multiple"].map(|status| counts.get(status)).iter().sum();
        if self.records > 1 && failed * 2 > self.records {
            self.say(
                "Most puzzles do not have one solution. If they follow other rules, see --variant and --box.",
            );
        }
    }

    /// Prints one more line, unless `--quiet`.
    pub(super) fn say(&self, line: impl Display) {
        if !self.quiet {
            say(line);
        }
    }

    /// Exit code 1 if a record was malformed.
    pub(super) fn exit(&self) -> Exit {
        Exit::flagged_if(self.malformed > 0)
    }
}

impl Deref for Summary {
    type Target = Totals;

    fn deref(&self) -> &Totals {
        &self.totals
    }
}
