//! The results as one HTML page that loads nothing and runs no script.

use maud::{Markup, Render, html};

use super::charts;
use super::method::{TITLE, introduction, sections};
use crate::bench::plan::{BenchPlan, CorpusResults};
use crate::bench::table::{BEST_SPEED, cells, footnotes, headings, note};
use ninefold_corpus::render::markup::{definitions, page};

/// The page for all the corpora.
pub(crate) fn html(plan: &BenchPlan, corpora: &[CorpusResults]) -> String {
    let throughput = figures(corpora, "Throughput", "", |title, results| {
        Some(html! { (charts::throughput(title, &results.rows)) (notes(results)) })
    });
    let advice = "Neither bitboard nor dlx was timed.";
    let latency = figures(corpora, "Latency", advice, |title, results| charts::latency(title, &results.rows));
    let advice = html! { "No solver ran at several thread counts. Try " code { "--threads 1,2,4" } "." };
    let scaling = figures(corpora, "Scaling", advice, |title, results| {
        charts::scaling(title, &results.rows, &plan.threads)
    });
    let body = html! {
        p { (introduction(plan)) }
        h2 { "Throughput" }
        p {
            "Puzzles per second in the best run, on a logarithmic axis: each line is ten times the last. \
             Compare bars of one colour."
        }
        p.key { span { i.in-memory {} " timed in memory" } " " span { i.whole-process {} " a whole process" } }
        (throughput)
        h2 { "Latency" }
        p {
            "The time of each puzzle, for the engines that solve one at a time. In a batch or in another \
             process, no puzzle has a time that can be measured."
        }
        (latency)
        h2 { "Thread scaling" }
        (scaling)
        h2 { "All figures" }
        @for results in corpora { h3 { (results.corpus.name) } (table(results)) (notes(results)) }
        @for (heading, is_code, items) in sections(plan, corpora) {
            h2 { (heading) }
            .commands[is_code] { (definitions(&items)) }
        }
    };
    page(TITLE, include_str!("style.css"), body)
}

/// A chart for each corpus that has one, or else the sentence `otherwise`.
fn figures(
    corpora: &[CorpusResults],
    subject: &str,
    otherwise: impl Render,
    draw: impl Fn(&str, &CorpusResults) -> Option<Markup>,
) -> Markup {
    let figure = |results: &CorpusResults| {
        let chart = draw(&format!("{subject} on {}", results.corpus.name), results)?;
        Some(html! { figure { h3 { (results.corpus.name) } (chart) } })
    };
    let figures: Vec<_> = corpora.iter().filter_map(figure).collect();
    html! {
        @if figures.is_empty() { p { (otherwise) } } @else { .charts { @for figure in figures { (figure) } } }
    }
}

fn notes(results: &CorpusResults) -> Markup {
    html! {
        @for note in footnotes(results) { p.footnote { (note) } }
        @for doubt in &results.doubts { p.footnote { "Warning: " (doubt) } }
    }
}

fn table(results: &CorpusResults) -> Markup {
    // A phone shows only the first few columns, so the best speed moves up beside the solver.
    let headings = headings(results);
    let speed = headings.iter().position(|heading| heading == BEST_SPEED).unwrap_or(1);
    let speed_first = |mut cells: Vec<String>| {
        cells[1..=speed].rotate_right(1);
        cells
    };
    let headings = speed_first(headings);
    html! {
        .wide { table {
            tr { @for heading in &headings { th { (heading) } } }
            @for row in &results.rows {
                tr class=(if row.is_right() && !row.has_lost_speed() { "ok" } else { "failed" }) {
                    @for cell in speed_first(cells(results, row)) { td { (cell) } }
                }
                @if let Some(note) = note(results, row) { tr.note { td colspan=(headings.len()) { p { (note) } } } }
            }
        } }
    }
}
