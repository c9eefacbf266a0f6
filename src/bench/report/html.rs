//! The results as one HTML page that loads nothing and runs no script.

use super::charts;
use super::method::{Items, TITLE, introduction, sections};
use crate::bench::plan::{Plan, Results};
use crate::bench::row::Row;
use crate::bench::table::{cells, footnotes, headings, note};
use ninefold_corpus::write::escape_markup;

/// The page for all the corpora.
pub(crate) fn html(plan: &Plan, corpora: &[Results]) -> String {
    let throughput = figures(corpora, "Throughput", "", |title, results| {
        Some(charts::throughput(title, &results.rows) + &notes(results))
    });
    let advice = "Neither bitboard nor dlx was timed.";
    let latency = figures(corpora, "Latency", advice, |title, results| charts::latency(title, &results.rows));
    let advice = "No solver ran at several thread counts. Try <code>--threads 1,2,4</code>.";
    let scaling = figures(corpora, "Scaling", advice, |title, results| {
        charts::scaling(title, &results.rows, &plan.threads)
    });
    let tables: String =
        corpora.iter().map(|results| heading(results) + &table(results) + &notes(results)).collect();
    let sections: String = sections(plan, corpora).into_iter().map(section).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{TITLE}</title>
<style>{style}</style>
</head>
<body>
<h1>{TITLE}</h1>
<p>{introduction}</p>
<h2>Throughput</h2>
<p>Puzzles per second in the best run, on a logarithmic axis: each line is ten times the last.
Compare bars of one colour.</p>
<p class="key"><span><i class="in-memory"></i> timed in memory</span>
<span><i class="whole-process"></i> a whole process</span></p>
{throughput}
<h2>Latency</h2>
<p>The time of each puzzle, for the engines that solve one at a time. In a batch or in another
process, no puzzle has a time that can be measured.</p>
{latency}
<h2>Thread scaling</h2>
{scaling}
<h2>All figures</h2>
{tables}
{sections}</body>
</html>
"#,
        style = include_str!("style.css"),
        introduction = introduction(plan),
    )
}

/// A chart for each corpus that has one, or else the sentence `otherwise`.
fn figures(
    corpora: &[Results],
    subject: &str,
    otherwise: &str,
    draw: impl Fn(&str, &Results) -> Option<String>,
) -> String {
    let figure = |results: &Results| {
        let chart = draw(&format!("{subject} on {}", results.corpus.name), results)?;
        Some(format!("<figure>{}{chart}</figure>", heading(results)))
    };
    let figures: String = corpora.iter().filter_map(figure).collect();
    if figures.is_empty() {
        format!("<p>{otherwise}</p>")
    } else {
        format!("<div class=\"charts\">{figures}</div>")
    }
}

fn heading(results: &Results) -> String {
    format!("\n<h3>{}</h3>\n", escape_markup(&results.corpus.name))
}

fn notes(results: &Results) -> String {
    let doubts = results.doubts.iter().map(|doubt| format!("Warning: {doubt}"));
    let notes = footnotes(results).into_iter().chain(doubts);
    notes.map(|note| format!("<p class=\"footnote\">{}</p>\n", escape_markup(&note))).collect()
}

fn table(results: &Results) -> String {
    let headings = headings(results);
    let line = |row: &Row| {
        let cells: String =
            cells(results, row).iter().map(|cell| format!("<td>{}</td>", escape_markup(cell))).collect();
        let class = if row.is_right() && !row.has_lost_speed() { "ok" } else { "failed" };
        let note = note(results, row).map(|note| {
            format!(
                "<tr class=\"note\"><td colspan=\"{}\"><p>{}</p></td></tr>\n",
                headings.len(),
                escape_markup(&note)
            )
        });
        format!("<tr class=\"{class}\">{cells}</tr>\n{}", note.unwrap_or_default())
    };
    let lines: String = results.rows.iter().map(line).collect();
    let headings: String = headings.iter().map(|heading| format!("<th>{heading}</th>")).collect();
    format!("<div class=\"wide\"><table>\n<tr>{headings}</tr>\n{lines}</table></div>")
}

fn section((heading, is_code, items): (&str, bool, Items)) -> String {
    let item = |(name, text): (_, String)| {
        format!("<dt>{}</dt><dd>{}</dd>\n", escape_markup(name), escape_markup(&text))
    };
    let class = if is_code { " class=\"commands\"" } else { "" };
    format!("<h2>{heading}</h2>\n<dl{class}>\n{}</dl>\n", items.into_iter().map(item).collect::<String>())
}
