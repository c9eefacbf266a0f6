//! The results as one HTML page that loads nothing and runs no script.

mod chart;
mod figures;
mod machine;

use super::Plan;
use super::row::Row;
use super::table::{HEADINGS, WHOLE_PROCESS_NOTE, cells, note};
use crate::write::escape_markup;

/// The page for `corpora`, each of which is its rows.
pub(crate) fn report(plan: &Plan, corpora: &[Vec<Row>]) -> String {
    let throughput = charts(corpora, "Throughput", "", |title, rows| Some(figures::throughput(title, rows)));
    let latency = charts(corpora, "Latency", "Neither bitboard nor dlx was timed.", figures::latency);
    let advice = "No solver ran at several thread counts. Try <code>--threads 1,2,4</code>.";
    let scaling =
        charts(corpora, "Scaling", advice, |title, rows| figures::scaling(title, rows, &plan.threads));
    let tables: String = corpora.iter().map(|rows| heading(rows) + &table(rows)).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Sudoku solver benchmark</title>
<style>{style}</style>
</head>
<body>
<h1>Sudoku solver benchmark</h1>
<p>With {task}.</p>
<h2>Throughput</h2>
<p>Puzzles per second in the best run. Compare bars of one colour.</p>
<p class="key"><span class="in-memory"></span> timed in memory
<span class="whole-process"></span> * a whole process, with its start and I/O</p>
{throughput}
<h2>Latency</h2>
<p>The time of each puzzle, for the engines that solve one at a time. In a batch or in another
process, no puzzle has a time that can be measured.</p>
{latency}
<h2>Thread scaling</h2>
{scaling}
<h2>All figures</h2>
{tables}
<p>{WHOLE_PROCESS_NOTE}</p>
<h2>Machine</h2>
{machine}
<h2>Method</h2>
{method}
</body>
</html>
"#,
        style = include_str!("style.css"),
        task = plan.task(),
        machine = definitions(machine::facts(plan.simd)),
        method = method(plan),
    )
}

/// A chart for each corpus that has one, or else the sentence `otherwise`.
fn charts(
    corpora: &[Vec<Row>],
    subject: &str,
    otherwise: &str,
    draw: impl Fn(&str, &[Row]) -> Option<String>,
) -> String {
    let chart =
        |rows: &Vec<Row>| Some(heading(rows) + &draw(&format!("{subject} on {}", rows[0].corpus), rows)?);
    let charts: String = corpora.iter().filter_map(chart).collect();
    if charts.is_empty() { format!("<p>{otherwise}</p>") } else { charts }
}

fn heading(rows: &[Row]) -> String {
    format!("\n<h3>{}</h3>\n", escape_markup(&rows[0].corpus))
}

fn table(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let cells = cells(row).map(|cell| format!("<td>{}</td>", escape_markup(&cell))).concat();
        let class = if row.is_ok() { "ok" } else { "failed" };
        let note = note(row).map(|note| {
            format!(
                "<tr class=\"note\"><td colspan=\"{}\">{}</td></tr>\n",
                HEADINGS.len(),
                escape_markup(&note)
            )
        });
        format!("<tr class=\"{class}\">{cells}</tr>\n{}", note.unwrap_or_default())
    };
    let headings = HEADINGS.map(|heading| format!("<th>{heading}</th>")).concat();
    let lines: String = rows.iter().map(line).collect();
    format!("<div class=\"wide\"><table>\n<tr>{headings}</tr>\n{lines}</table></div>")
}

fn method(plan: &Plan) -> String {
    let selection = plan.selection;
    let sample = selection.sample.map(|count| format!("At most {count} from each input, drawn at random. "));
    let shuffle =
        selection.shuffle.map(|seed| format!("Each is replaced by a random isomorph, seed {seed}."));
    let fill = selection.fill.map(|count| format!(" Further isomorphs fill a smaller corpus to {count}."));
    let puzzles = sample.unwrap_or_default()
        + shuffle.as_deref().unwrap_or("Each is as it stands in its file.")
        + &fill.unwrap_or_default();
    let runs = format!("A warm-up, then {} timed; the solvers take turns in each.", plan.runs);
    let budget = format!(
        "A solver that needs over {} s for a pass gets fewer puzzles, evenly spaced.",
        plan.budget.as_secs_f64()
    );
    let answers = "Each is checked by the rules, outside the timed part. A missing answer counts as wrong.";
    let engines = "Timed in memory, on parsed puzzles. Guesses and latency come from a separate pass.";
    let externals = format!(
        "Timed from the start of the shell to its exit, from a file to a file, and stopped after {} s. \
         Only a command with {{limit}} or {{threads}} in it is told those.",
        plan.timeout.as_secs_f64()
    );
    let mut items =
        vec![("Puzzles", puzzles), ("Runs", runs), ("Budget", budget), ("Answers", answers.into())];
    items.extend((!plan.engines.is_empty()).then(|| ("Engines", engines.into())));
    items.extend((!plan.externals.is_empty()).then_some(("External solvers", externals)));
    let commands = plan.externals.iter().map(|external| (&*external.name, external.command.clone()));
    format!("{}\n<div class=\"commands\">{}</div>", definitions(items), definitions(commands))
}

fn definitions<'a>(items: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let item = |(name, text): (_, String)| {
        format!("<dt>{}</dt><dd>{}</dd>\n", escape_markup(name), escape_markup(&text))
    };
    format!("<dl>\n{}</dl>", items.into_iter().map(item).collect::<String>())
}
