//! An audit as one HTML page that loads nothing and runs no script.

use std::cmp::Reverse;

use maud::{Markup, Render, html};

use super::charts::{self, BLUE, ORANGE};
use super::verdict::{LAST_STEP, SHORT_PATHS, headline, overview};
use crate::ops::audit::{AuditFigures, AuditReport, Evenness, Leak, STATUSES};
use crate::ops::classes::Match;
use crate::ops::words::{commas, percent};
use crate::render::markup::{definitions, page};
use ninefold_core::logic::Difficulty;

/// A table shows this many rows at most. The JSON has them all.
const MOST_ROWS: usize = 40;

pub(super) fn audit_page(report: &AuditReport) -> String {
    let figures = &report.figures;
    let subject = match &figures.files[..] {
        [] => "an empty input".into(),
        [only] => only.name.clone(),
        [one, other] => format!("{} and {}", one.name, other.name),
        files => format!("{} files", commas(files.len() as u64)),
    };
    let body = html! {
        (definitions(&overview(report)))
        (findings(report))
        (contents(figures))
        (leakage(figures))
        (bias(figures))
        (files(figures))
        footer { "Made by " code { "ninefold audit" } " " (env!("CARGO_PKG_VERSION")) "." }
    };
    page(&format!("Audit of {subject}"), include_str!("style.css"), body)
}

fn findings(report: &AuditReport) -> Markup {
    html! {
        h2 { (headline(report).trim_end_matches([':', '.'])) }
        @for findings in report.steps() {
            .finding {
                @for finding in findings { p { (finding.message()) } }
                @for command in findings[0].fix().lines() { pre { (command) } }
            }
        }
        @if let Some(last) = report.recipe().last() {
            .finding { p { (LAST_STEP) } pre { (last) } }
            @if report.lacks_folders { small { (SHORT_PATHS) } }
        } @else {
            p { "Every puzzle has exactly one solution, none repeats another, and no bias was found." }
        }
    }
}

fn figure(title: &str, chart: impl FnOnce(&str) -> Markup, caption: impl Render) -> Markup {
    html! { figure { h3 { (title) } (chart(title)) figcaption { (caption) } } }
}

/// What stands for a figure whose chart would be empty.
fn no_figure(title: &str, words: impl Render) -> Markup {
    html! { figure { h3 { (title) } figcaption { (words) } } }
}

fn section(heading: &str, figures: &[Markup]) -> Markup {
    html! { h2 { (heading) } .charts { @for figure in figures { (figure) } } }
}

fn contents(AuditFigures { census, overlaps, .. }: &AuditFigures) -> Markup {
    let (records, unique) = (census.records(), census.statuses[0].count);
    if records == 0 {
        return Markup::default();
    }
    let colour = |name| if name == STATUSES[0] { BLUE } else { ORANGE };
    let statuses: Vec<_> =
        STATUSES.iter().zip(&census.statuses).map(|(&name, all)| (name, all.count, colour(name))).collect();
    let bands = Difficulty::ALL.map(|band| (band.name(), census.difficulties[band as usize], BLUE));
    let duplicates = Match::ALL.map(|by| (by.name(), overlaps[by as usize].duplicates, ORANGE));
    // A few empty columns on each side keep a narrow range from filling the chart.
    let (least, most) = census.clue_range().map_or((17, 30), |(least, _, most)| (least, most));
    let padding = 10_usize.saturating_sub(most - least).div_ceil(2);
    let clues = least.saturating_sub(padding)..=(most + padding).min(81);
    let figures = [
        figure(
            "Status",
            |title| charts::shares(title, &statuses, records),
            "A sound puzzle is unique: it has exactly one solution.",
        ),
        if unique == 0 {
            no_figure("Difficulty", "No puzzle is unique, so none is rated.")
        } else {
            figure(
                "Difficulty",
                |title| charts::shares(title, &bands, unique),
                "Unique puzzles, by their hardest step on Sudoku Explainer's scale: under 1.5, under 2.5, under 5.0, and above.",
            )
        },
        if census.clue_range().is_none() {
            no_figure("Clues", "No record is a puzzle.")
        } else {
            figure(
                "Clues",
                |title| charts::histogram(title, *clues.start(), &census.clues[clues.clone()]),
                "Puzzles with each number of clues.",
            )
        },
        if duplicates.iter().all(|&(_, count, _)| count == 0) {
            no_figure("Duplicates", "No record matches an earlier one.")
        } else {
            figure(
                "Duplicates",
                |title| charts::shares(title, &duplicates, records),
                "Records that match an earlier one: exactly; as an isomorph, with rows and columns reordered and digits \
             relabelled; or by having an isomorphic solution grid. Each count includes the matches above it, except \
             that only unique puzzles and stated solutions give a grid.",
            )
        },
    ];
    section("Contents", &figures)
}

fn leakage(figures: &AuditFigures) -> Markup {
    let mut leaks = figures.leaks();
    leaks.retain(|leak| leak.most() > 0);
    leaks.sort_by_key(|leak| Reverse(u128::from(leak.most()) * 1_000_000 / u128::from(leak.file.records)));
    let row = |Leak { file, against, counts }: &Leak| {
        html! {
            td { (file.name) small { "in " (against.map_or("any other file", |against| &against.name)) } }
            @for &count in counts { td.number { (commas(count)) small { (percent(count, file.records)) } } }
        }
    };
    html! {
        @if figures.files.len() > 1 {
            h2 { "Leakage" }
            @if leaks.is_empty() {
                p { "No puzzle or solution grid is in more than one file." }
            } @else {
                (table("Records that have a match", &["Exact", "Isomorph", "Grid"], leaks.iter().map(row)))
            }
        }
    }
}

fn bias(AuditFigures { bias, census, .. }: &AuditFigures) -> Markup {
    let puzzles: u64 = census.statuses[..3].iter().map(|status| status.count).sum();
    if puzzles == 0 {
        return Markup::default();
    }
    let caption = |evenness: &Evenness, text| {
        html! { strong { (if evenness.outlier().is_some() { "Biased." } else { "No bias found." }) } " " (text) }
    };
    let share_of_clues =
        |cell: usize| (cell, format!("{:.0}", 100.0 * bias.cells.counts[cell] as f64 / puzzles as f64));
    let oddest_digit = |cell: usize| {
        let distance = |index: usize| (bias.solutions.counts[index] as f64 - bias.solutions.expected).abs();
        let index =
            (9 * cell..9 * cell + 9).rev().max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        let stands_out = distance(index) > bias.solutions.margin;
        (index, if stands_out { (index % 9 + 1).to_string() } else { String::new() })
    };
    let figures = [
        figure(
            "Clue positions",
            |title| charts::board(title, &bias.cells, share_of_clues),
            caption(
                &bias.cells,
                "The percentage of puzzles with a clue in each cell. Orange is above the mean and blue below; pale cells are within chance.",
            ),
        ),
        figure(
            "Clue digits",
            |title| charts::digits(title, &bias.digits),
            caption(
                &bias.digits,
                "Each digit's percentage of the clues. The line is an even share, and the band is what chance allows.",
            ),
        ),
        if bias.solutions.outlier().is_none() {
            no_figure(
                "Solution digits",
                caption(&bias.solutions, "No cell has a digit more or less often than chance allows."),
            )
        } else {
            figure(
                "Solution digits",
                |title| charts::board(title, &bias.solutions, oddest_digit),
                caption(
                    &bias.solutions,
                    "A digit is shown where the solutions have it more often (orange) or less often (blue) than chance allows. A model can learn those without solving.",
                ),
            )
        },
    ];
    section("Bias", &figures)
}

fn files(figures: &AuditFigures) -> Markup {
    let rows = figures.files.iter().map(|file| {
        html! { td { (file.name) small { (file.layout) } } td.number { (commas(file.records)) } }
    });
    html! { h2 { "Files" } (table("File, and how it was read", &["Records"], rows)) }
}

/// A table whose first column is about `subject`, and whose others are `numbers`.
fn table(subject: &str, numbers: &[&str], rows: impl ExactSizeIterator<Item = Markup>) -> Markup {
    let more = rows.len().saturating_sub(MOST_ROWS) as u64;
    html! {
        table {
            tr { th { (subject) } @for heading in numbers { th.number { (heading) } } }
            @for row in rows.take(MOST_ROWS) { tr { (row) } }
        }
        @if more > 0 { p { "And " (commas(more)) " more, which " code { "--format json" } " lists." } }
    }
}
