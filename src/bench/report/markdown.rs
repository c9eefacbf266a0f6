//! The results as Markdown, for a README, a pull request or a CI summary.

use super::method::{TITLE, introduction, sections};
use crate::bench::plan::{BenchPlan, CorpusResults};
use crate::bench::table::{cells, footnotes, headings, note};
use ninefold_corpus::render::markdown::{code, escape};

/// The document for all the corpora.
pub(crate) fn markdown(plan: &BenchPlan, corpora: &[CorpusResults]) -> String {
    let mut blocks = vec![format!("# {TITLE}"), introduction(plan)];
    for results in corpora {
        blocks.extend([format!("## {}", escape(&results.corpus.name)), table(results)]);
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
