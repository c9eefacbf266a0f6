//! What each thread does with a chunk.

use std::ops::ControlFlow;
use std::time::Instant;

use super::answer::{Answer, Field};
use super::stats::Figures;
use super::{Method, default_csv};
use crate::cli::batch::Page;
use crate::cli::columns::{Columns, RowWriter};
use crate::cli::exit::Result;
use crate::cli::flags::Format;
use crate::engine::Solver;
use crate::grid::{Grid, Marks};
use crate::read::{Puzzle, Records};
use crate::run::{Answers, Turn};
use crate::write::{Rows, csv_field};

/// `--all` finds this many solutions before it writes any, so that their rows can state the count.
const LOOKAHEAD: usize = 100_000;

pub(super) struct Worker<'a> {
    method: Method,
    columns: &'a Columns<Field>,
    answers: Answers,
    nanos: Vec<Option<u64>>,
    /// Present for `--all`.
    lister: Option<Lister>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(method: Method, columns: &'a Columns<Field>) -> Self {
        // `--all` first asks only which puzzles have more than one solution.
        let limit = if method.all { method.limit.min(2) } else { method.limit };
        let lister = method.all.then(|| Lister { solver: method.solver(method.limit), found: Vec::new() });
        Self { method, columns, answers: Answers::new(method.solver(limit)), nanos: Vec::new(), lister }
    }

    pub(super) fn solve(&mut self, records: &Records, page: &mut Turn<Page<Figures>>) -> Result<()> {
        let started = Instant::now();
        if self.method.timing {
            self.answers.solve_timed(records, &mut self.nanos);
        } else {
            self.answers.solve(records);
        }
        let mut figures = Figures::of_chunk(records, &self.answers);
        figures.nanos.extend(self.nanos.iter().flatten());

        let printer = Printer::new(self.columns, records, self.method.limit)?;
        let answer = |(index, record)| {
            Answer::new(record, self.answers.of(record), self.nanos.get::<usize>(index).copied().flatten())
        };
        let answers = records.iter().enumerate().map(answer);
        if let Some(lister) = &mut self.lister {
            for answer in answers {
                let ControlFlow::Continue(listed) = lister.list(answer, &printer, page) else { break };
                figures.cut_short += u64::from(listed == self.method.limit);
            }
        } else if printer.format == Format::Csv && self.columns.is_default() {
            let (file, mut rest) = (printer.file.as_bytes(), records.iter());
            default_csv::reserve(page.rows.text(), file, records.len());
            while let Some(record) = self.method.simd.enable(
                #[inline(always)]
                || default_csv::write_run(page.rows.text(), file, &mut rest, &self.answers),
            ) {
                printer.print(&Answer::new(record, self.answers.of(record), None), &mut page.rows);
            }
        } else if printer.format == Format::Lines {
            let out = page.rows.text();
            answers.for_each(|answer| answer.write_line(out));
        } else {
            answers.for_each(|answer| printer.print(&answer, &mut page.rows));
        }
        figures.busy = started.elapsed();
        page.tally = figures;
        Ok(())
    }
}

/// Writes the answers of one chunk in the chosen format.
struct Printer<'a> {
    format: Format,
    writer: RowWriter<'a, Field>,
    /// What names the chunk's file at the start of a row or heading, if anything does.
    file: String,
    limit: u64,
}

impl<'a> Printer<'a> {
    fn new(columns: &'a Columns<Field>, records: &'a Records, limit: u64) -> Result<Self> {
        let (format, name) = (columns.format(), records.part().name());
        let file = match format {
            _ if !columns.names_files() => String::new(),
            Format::Csv => csv_field(name) + ",",
            _ => format!("{name}, "),
        };
        Ok(Self { format, writer: columns.of(records)?, file, limit })
    }

    fn print(&self, answer: &Answer, rows: &mut Rows) {
        match self.format {
            Format::Csv | Format::Jsonl | Format::Parquet => answer.write_row(&self.writer, rows),
            Format::Lines => answer.write_line(rows.text()),
            Format::Grid => answer.write_picture(&self.file, self.limit, rows.text()),
            Format::Codegolf => answer.write_codegolf(rows.text()),
        }
    }
}

/// Lists every solution of a puzzle, in flat memory.
struct Lister {
    solver: Solver,
    found: Vec<Grid>,
}

impl Lister {
    /// Returns how many solutions it wrote, or breaks if the run has ended.
    fn list(
        &mut self,
        answer: Answer,
        printer: &Printer,
        page: &mut Turn<Page<Figures>>,
    ) -> ControlFlow<(), u64> {
        let marks = match answer.record.puzzle() {
            Puzzle::Grid(grid) if answer.solutions > 1 => Marks::from(grid),
            Puzzle::Marks(marks) if answer.solutions > 1 => *marks,
            _ => {
                printer.print(&answer, &mut page.rows);
                return ControlFlow::Continue(answer.solutions);
            }
        };
        let mut solutions = 0;
        let mut write = |found: &mut Vec<Grid>| {
            solutions += found.len() as u64;
            found.drain(..).try_for_each(|solution| {
                printer.print(&Answer { solution: Some(&solution), solutions, ..answer }, &mut page.rows);
                if page.rows.is_full() { page.flush() } else { ControlFlow::Continue(()) }
            })
        };
        let mut flow = ControlFlow::Continue(());
        self.solver.for_each_solution(&marks, &mut |solution| {
            self.found.push(*solution);
            if self.found.len() == LOOKAHEAD {
                flow = write(&mut self.found);
            }
            flow
        });
        flow?;
        write(&mut self.found)?;
        ControlFlow::Continue(solutions)
    }
}
