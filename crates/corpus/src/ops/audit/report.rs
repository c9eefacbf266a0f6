//! The result of an audit, and its JSON.

use std::fmt;

use serde_json::{Value, json};

use super::bias::Evenness;
use super::census::STATUSES;
use super::figures::{AuditFigures, Leak};
use super::findings::{AuditFinding, findings};
use crate::ops::classes::Match;
use ninefold_core::logic::Difficulty;

/// What `Corpus::audit` measured and found.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Audit, Corpus, Match};
///
/// let report = Corpus::files(["data/sample.txt"; 2]).audit(Audit::new())?;
/// assert_eq!((report.records(), report.duplicates(Match::Exact)), (200, 100));
/// assert!(report.to_json().contains(r#""distinct_grids": 95"#));
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone)]
pub struct AuditReport {
    #[doc(hidden)]
    pub figures: AuditFigures,
    reading_flags: Vec<String>,
    findings: Vec<AuditFinding>,
    /// The command that audits the files which the fixes leave.
    pub(crate) last_command: String,
    /// Whether the commands lack folders that the user gave.
    pub(crate) lacks_folders: bool,
}

impl AuditReport {
    pub(super) fn new(figures: AuditFigures, reading_flags: &[String]) -> Self {
        let (findings, last_command) = findings(&figures, reading_flags);
        Self { figures, reading_flags: reading_flags.into(), findings, last_command, lacks_folders: false }
    }

    /// The report to publish, which does not show where the files are.
    pub(crate) fn with_short_paths(&self) -> Self {
        let short = Self::new(self.figures.with_short_paths(), &self.reading_flags);
        Self { lacks_folders: short.recipe() != self.recipe(), ..short }
    }

    /// How many records there are, sound or not.
    pub fn records(&self) -> u64 {
        self.figures.census.records()
    }

    /// How many records match an earlier one in this sense.
    pub fn duplicates(&self, by: Match) -> u64 {
        self.figures.overlaps[by as usize].duplicates
    }

    /// How many solution grids the unique puzzles have, counting isomorphic ones once.
    pub fn distinct_grids(&self) -> u64 {
        self.figures.overlaps[Match::Grid as usize].classes
    }

    /// Each command of the fixes once, in order, and last one that audits the result. Empty if nothing is wrong.
    pub fn recipe(&self) -> Vec<&str> {
        let mut commands: Vec<&str> = self.steps().flat_map(|findings| findings[0].fix().lines()).collect();
        if !commands.is_empty() {
            commands.push(&self.last_command);
        }
        commands
    }

    /// The findings, in runs that share one fix.
    pub(crate) fn steps(&self) -> impl Iterator<Item = &[AuditFinding]> {
        self.findings.chunk_by(|a, b| a.fix() == b.fix())
    }

    /// What is wrong, in the order in which to fix it.
    pub fn findings(&self) -> &[AuditFinding] {
        &self.findings
    }

    /// Every figure, as `ninefold audit --format json` writes it.
    pub fn to_json(&self) -> String {
        let AuditFigures { files, census, overlaps, bias } = &self.figures;
        let files = files
            .iter()
            .map(|file| json!({"name": file.name, "records": file.records, "layout": file.layout}));
        let clue_counts = census.clues.into_iter().enumerate().filter(|&(_, puzzles)| puzzles > 0);
        let range = census.clue_range();
        let findings = self.findings.iter().map(|finding| {
            json!({"name": finding.name(), "count": finding.count(), "message": finding.message(), "fix": finding.fix()})
        });
        let report = json!({
            "records": self.records(),
            "files": Value::from_iter(files),
            "status": object(STATUSES.into_iter().zip(census.statuses.iter().map(|status| status.count))),
            "stated_solutions": census.stated_solutions,
            "wrong_solutions": census.wrong_solutions.count,
            "clues": {
                "min": range.map(|range| range.0),
                "mean": range.map(|range| rounded(range.1)),
                "max": range.map(|range| range.2),
                "counts": object(clue_counts),
            },
            "difficulty": object(Difficulty::ALL.into_iter().zip(census.difficulties)),
            "duplicates": by_sense(overlaps.each_ref().map(|overlap| overlap.duplicates)),
            "distinct_grids": self.distinct_grids(),
            "leakage": Value::from_iter(self.figures.leaks().iter().map(leak)),
            "bias": {
                "digits": evenness(&bias.digits, false),
                "cells": evenness(&bias.cells, false),
                "solutions": evenness(&bias.solutions, true),
            },
            "findings": Value::from_iter(findings),
            "recipe": self.recipe(),
        });
        format!("{report:#}\n")
    }
}

fn object(counts: impl Iterator<Item = (impl ToString, u64)>) -> Value {
    counts.map(|(name, count)| (name.to_string(), count)).collect()
}

fn by_sense(counts: [u64; 3]) -> Value {
    object(Match::ALL.map(Match::name).into_iter().zip(counts))
}

fn leak(leak: &Leak) -> Value {
    let [exact, isomorph, grid] = leak.counts;
    let against = leak.against.map(|against| &against.name);
    json!({"file": leak.file.name, "against": against, "exact": exact, "isomorph": isomorph, "grid": grid})
}

fn evenness(evenness: &Evenness, is_by_cell_and_digit: bool) -> Value {
    let Evenness { counts, expected, margin } = evenness;
    json!({
        "biased": evenness.outlier().is_some(),
        "expected": rounded(*expected),
        "margin": rounded(*margin),
        "counts": if is_by_cell_and_digit { Value::from_iter(counts.chunks(9)) } else { json!(counts) },
    })
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

impl fmt::Debug for AuditReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AuditReport").field("findings", &self.findings).finish_non_exhaustive()
    }
}
