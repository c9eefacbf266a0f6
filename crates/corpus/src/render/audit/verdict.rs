//! An audit in a few lines.

use crate::ops::audit::{AuditFigures, AuditReport, STATUSES};
use crate::ops::words::{commas, counted};
use crate::render::markdown::escape;
use crate::write::printable;
use ninefold_core::logic::Difficulty;

pub(super) const SHORT_PATHS: &str = "The commands leave out the files' folders; add yours.";
pub(super) const LAST_STEP: &str = "Run those in order, and then audit the result:";

/// The figures, then each finding. Findings that one command fixes share it.
pub(super) fn audit_verdict(report: &AuditReport) -> String {
    let mut lines: Vec<_> = overview(report).iter().map(|(name, text)| format!("{name:<12}{text}")).collect();
    lines.extend([String::new(), headline(report)]);
    for findings in report.steps() {
        lines.extend(findings.iter().map(|finding| format!("- {}", finding.message())));
        lines.extend(findings[0].fix().lines().map(|command| format!("    {command}")));
    }
    if let Some(last) = report.recipe().last() {
        lines.extend([LAST_STEP.into(), format!("    {last}")]);
    }
    lines.iter().map(|line| format!("{}\n", printable(line))).collect()
}

/// The same as Markdown, for a dataset's card.
pub(super) fn audit_markdown(report: &AuditReport) -> String {
    let mut text = String::from("# Audit\n\n");
    for (name, figures) in overview(report) {
        text += &format!("- **{name}:** {figures}\n");
    }
    text += &format!("\n## {}\n", headline(report).trim_end_matches([':', '.']));
    for findings in report.steps() {
        for finding in findings {
            text += &format!("\n{}\n", escape(finding.message()));
        }
        text.push('\n');
        text.extend(findings[0].fix().lines().map(|command| format!("    {}\n", printable(command))));
    }
    if let Some(last) = report.recipe().last() {
        text += &format!("\n{LAST_STEP}\n\n    {}\n", printable(last));
    }
    if report.lacks_folders {
        text += &format!("\n{SHORT_PATHS}\n");
    }
    text
}

pub(super) fn headline(report: &AuditReport) -> String {
    match report.findings().len() {
        0 => "Nothing to fix.".into(),
        count => format!("{} to fix:", counted(count as u64, "thing")),
    }
}

/// A line on each subject.
pub(super) fn overview(report: &AuditReport) -> Vec<(&'static str, String)> {
    let AuditFigures { files, census, overlaps, bias } = &report.figures;
    let statuses = list(census.statuses.iter().map(|status| status.count).zip(STATUSES));
    let solutions = match census.stated_solutions {
        0 => "none stated".into(),
        stated => format!("{} stated, {} wrong", commas(stated), commas(census.wrong_solutions.count)),
    };
    let clues = census.clue_range().map_or("none".into(), |range| match range {
        (least, _, most) if least == most => format!("{least} in every puzzle"),
        (least, mean, most) => format!("{least} to {most}, mean {mean:.1}"),
    });
    let by_sense = |counts: [u64; 3]| match counts.map(commas) {
        _ if counts == [0; 3] => "none".into(),
        [exact, isomorph, grid] => format!("{exact} exact, {isomorph} as isomorphs, {grid} by solution grid"),
    };
    let tests = [
        (&bias.digits, "clue digits"),
        (&bias.cells, "clue positions"),
        (&bias.solutions, "solution digits"),
    ];
    let biased: Vec<_> = tests.iter().filter(|test| test.0.outlier().is_some()).map(|test| test.1).collect();

    let mut lines = vec![
        (
            "Records",
            format!("{} in {}: {statuses}", commas(report.records()), counted(files.len() as u64, "file")),
        ),
        ("Solutions", solutions),
        ("Clues", clues),
        ("Difficulty", list(census.difficulties.into_iter().zip(Difficulty::ALL.map(Difficulty::name)))),
        ("Duplicates", by_sense(overlaps.each_ref().map(|overlap| overlap.duplicates))),
        ("Grids", counted(report.distinct_grids(), "distinct solution grid")),
    ];
    if files.len() > 1 {
        let leaky =
            (0..files.len()).filter(|&file| overlaps.iter().any(|all| all.in_other_files[file] > 0)).count();
        lines.push((
            "Leakage",
            if leaky == 0 { "none".into() } else { format!("{leaky} files have puzzles or grids in common") },
        ));
    }
    lines.push((
        "Bias",
        if biased.is_empty() { "none found".into() } else { format!("in {}", biased.join(", ")) },
    ));
    lines
}

/// `1,200 unique, 3 multiple`.
fn list(counts: impl Iterator<Item = (u64, &'static str)>) -> String {
    let items: Vec<_> =
        counts.filter(|item| item.0 > 0).map(|(count, name)| format!("{} {name}", commas(count))).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}
