//! An audit as one HTML page that loads nothing and runs no script.

use std::cmp::Reverse;

use super::charts::{self, BLUE, ORANGE};
use super::verdict::{headline, overview};
use crate::ops::audit::{AuditReport, Evenness, Figures, Leak, STATUSES};
use crate::ops::classes::Match;
use crate::ops::words::{commas, percent};
use crate::write::{escape_markup, printable};
use ninefold_core::logic::Difficulty;

/// A table shows this many rows at most. The JSON has them all.
const MOST_ROWS: usize = 40;

pub fn audit_page(report: &AuditReport) -> String {
    let figures = &report.figures;
    let subject = match &figures.files[..] {
        [] => "an empty input".into(),
        [only] => plain(&only.name),
        [one, other] => format!("{} and {}", plain(&one.name), plain(&other.name)),
        files => format!("{} files", commas(files.len() as u64)),
    };
    let overview: String =
        overview(report).iter().map(|(name, text)| format!("<dt>{name}</dt><dd>{text}</dd>\n")).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Audit of {subject}</title>
<style>{style}</style>
</head>
<body>
<h1>Audit of {subject}</h1>
<dl>
{overview}</dl>
{findings}
{contents}
{leakage}
{bias}
<h2>Files</h2>
{files}
<footer>Made by <code>ninefold audit</code> {version}.</footer>
</body>
</html>
"#,
        style = include_str!("style.css"),
        findings = findings(report),
        contents = contents(figures),
        leakage = leakage(figures),
        bias = bias(figures),
        files = files(figures),
        version = env!("CARGO_PKG_VERSION"),
    )
}

/// Text that may hold anything.
fn plain(text: &str) -> String {
    escape_markup(&printable(text)).to_string()
}

fn findings(report: &AuditReport) -> String {
    let mut html = format!("<h2>{}</h2>\n", headline(report).trim_end_matches([':', '.']));
    for findings in report.findings().chunk_by(|a, b| a.fix() == b.fix()) {
        let messages: String =
            findings.iter().map(|finding| format!("<p>{}</p>", plain(finding.message()))).collect();
        html += &format!("<div class=\"finding\">{messages}<pre>{}</pre></div>\n", plain(findings[0].fix()));
    }
    if report.findings().is_empty() {
        html += "<p>Every puzzle has exactly one solution, none repeats another, and no bias was found.</p>";
    }
    html
}

fn figure(title: &str, chart: impl FnOnce(&str) -> String, caption: &str) -> String {
    format!("<figure><h3>{title}</h3>{}<figcaption>{caption}</figcaption></figure>\n", chart(title))
}

fn contents(Figures { census, overlaps, .. }: &Figures) -> String {
    let (records, unique) = (census.records(), census.statuses[0].count);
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
        figure(
            "Difficulty",
            |title| charts::shares(title, &bands, unique),
            "Unique puzzles, by their hardest step on Sudoku Explainer's scale: under 1.5, under 2.5, under 5.0, and above.",
        ),
        figure(
            "Clues",
            |title| charts::histogram(title, *clues.start(), &census.clues[clues.clone()]),
            "Puzzles with each number of clues.",
        ),
        figure(
            "Duplicates",
            |title| charts::shares(title, &duplicates, records),
            "Records that match an earlier one: exactly; as an isomorph, with rows and columns reordered and digits \
             relabelled; or by having an isomorphic solution grid. Each count includes the matches above it, except \
             that only unique puzzles have a grid.",
        ),
    ];
    format!("<h2>Contents</h2>\n<div class=\"charts\">\n{}</div>", figures.concat())
}

fn leakage(figures: &Figures) -> String {
    let mut leaks = figures.leaks();
    leaks.retain(|leak| leak.most() > 0);
    leaks.sort_by_key(|leak| Reverse(u128::from(leak.most()) * 1_000_000 / u128::from(leak.file.records)));
    let row = |Leak { file, against, counts }: &Leak| {
        let cell = |count| {
            format!(
                "<td class=\"number\">{}<small>{}</small></td>",
                commas(count),
                percent(count, file.records)
            )
        };
        let against = against.map_or("any other file".into(), |against| plain(&against.name));
        format!("<td>{}<small>in {against}</small></td>{}", plain(&file.name), counts.map(cell).concat())
    };
    let headings =
        ["Exact", "Isomorph", "Grid"].map(|name| format!("<th class=\"number\">{name}</th>")).concat();
    match (figures.files.len(), leaks.len()) {
        (..2, _) => String::new(),
        (_, 0) => "<h2>Leakage</h2>\n<p>No puzzle or solution grid is in more than one file.</p>".into(),
        _ => format!(
            "<h2>Leakage</h2>\n{}",
            table(&format!("<th>Records that have a match</th>{headings}"), leaks.iter().map(row))
        ),
    }
}

fn bias(Figures { bias, census, .. }: &Figures) -> String {
    if census.statuses[..3].iter().all(|status| status.count == 0) {
        return String::new();
    }
    let caption = |evenness: &Evenness, text| {
        let verdict = if evenness.outlier().is_some() { "Biased." } else { "No bias found." };
        format!("<strong>{verdict}</strong> {text}")
    };
    let puzzles: u64 = census.statuses[..3].iter().map(|status| status.count).sum();
    let share_of_clues =
        |cell: usize| (cell, format!("{:.0}", 100.0 * bias.cells.counts[cell] as f64 / puzzles as f64));
    let commonest = |cell: usize| {
        let index =
            (9 * cell..9 * cell + 9).rev().max_by_key(|&index| bias.solutions.counts[index]).unwrap_or(0);
        let stands_out =
            bias.solutions.counts[index] as f64 > bias.solutions.expected + bias.solutions.margin;
        (index, if stands_out { (index % 9 + 1).to_string() } else { String::new() })
    };
    let figures = [
        figure(
            "Clue positions",
            |title| charts::board(title, &bias.cells, share_of_clues),
            &caption(
                &bias.cells,
                "The percentage of puzzles with a clue in each cell. Orange is above the mean and blue below; pale cells are within chance.",
            ),
        ),
        figure(
            "Solution digits",
            |title| charts::board(title, &bias.solutions, commonest),
            &caption(
                &bias.solutions,
                "A digit is shown where the solutions have it more often than chance allows. A model can learn those without solving.",
            ),
        ),
        figure(
            "Clue digits",
            |title| charts::digits(title, &bias.digits),
            &caption(
                &bias.digits,
                "Each digit's percentage of the clues. The line is an even share, and the band is what chance allows.",
            ),
        ),
    ];
    format!("<h2>Bias</h2>\n<div class=\"charts\">\n{}</div>", figures.concat())
}

fn files(figures: &Figures) -> String {
    let rows = figures.files.iter().map(|file| {
        format!(
            "<td>{}<small>{}</small></td><td class=\"number\">{}</td>",
            plain(&file.name),
            plain(&file.layout),
            commas(file.records)
        )
    });
    table("<th>File, and how it was read</th><th class=\"number\">Records</th>", rows)
}

fn table(headings: &str, rows: impl ExactSizeIterator<Item = String>) -> String {
    let more = match rows.len().saturating_sub(MOST_ROWS) {
        0 => String::new(),
        more => format!("<p>And {} more, which <code>--format json</code> lists.</p>", commas(more as u64)),
    };
    let rows: String = rows.take(MOST_ROWS).map(|row| format!("<tr>{row}</tr>\n")).collect();
    format!("<table>\n<tr>{headings}</tr>\n{rows}</table>{more}")
}
