//! The results as Markdown, for a README, a pull request or a CI summary.

use super::charts::speed_bars;
use super::method::{TITLE, introduction, sections};
use crate::bench::plan::{BenchPlan, CorpusResults};
use crate::bench::table::{cells, footnotes, headings, note};
use ninefold_corpus::render::markdown::{code, escape};

/// The document for all the corpora.
pub(crate) fn markdown(plan: &BenchPlan, corpora: &[CorpusResults]) -> String {
    let mut blocks = vec![format!("# {TITLE}"), introduction(plan)];
    for results in corpora {
        blocks.extend([format!("## {}", escape(&results.corpus.name)), chart(results), table(results)]);
        let notes =
            results.rows.iter().filter_map(|row| Some(format!("{}: {}", row.solver, note(results, row)?)));
        let doubts = results.doubts.iter().map(|doubt| format!("Warning: {doubt}"));
        let notes = footnotes(results).into_iter().chain(notes).chain(doubts);
        blocks.push(list(notes.map(|note| escape(&note))));
    }
    for (heading, is_code, items) in sections(plan, corpora) {
        let item = |(name, text): (&str, String)| {
            format!("**{}:** {}", escape(name), if is_code { code(&text) } else { escape(&text) })
        };
        blocks.extend([format!("## {heading}"), list(items.into_iter().map(item))]);
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// Bars of block characters, in proportion to the speeds. GitHub drops inline SVG, and few sites draw Mermaid.
fn chart(results: &CorpusResults) -> String {
    // Eight blocks fit on a phone.
    const MOST_EIGHTHS: f64 = 8.0 * 8.0;
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let bars = speed_bars(&results.rows);
    let Some(fastest) = bars.first().and_then(|bar| bar.value) else { return String::new() };
    let mut chart = String::from("| solver | puzzles/s | share of the fastest |\n|---|---:|---|");
    for bar in &bars {
        let length = |value: f64| (10f64.powf(value - fastest) * MOST_EIGHTHS).round().max(1.0) as usize;
        let eighths = bar.value.map_or(0, length);
        let blocks = "█".repeat(eighths / 8) + PARTS[eighths % 8];
        chart += &format!("\n| {} | {} | {blocks} |", escape(&bar.label), bar.caption);
    }
    chart
}

fn table(results: &CorpusResults) -> String {
    let line = |cells: Vec<String>| {
        format!("| {} |", cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule = format!("|---|{}", "---:|".repeat(headings(results).len() - 1));
    let rows = results.rows.iter().map(|row| line(cells(results, row)));
    [line(headings(results)), rule].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}
