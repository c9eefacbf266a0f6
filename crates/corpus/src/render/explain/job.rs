//! Writing a lesson for each record.

use std::io::Write;
use std::mem;
use std::sync::atomic::Ordering;

use crate::ops::{Counts, Tally};
use crate::read::{Record, Records};
use crate::render::fault::translated;
use crate::run::{ChunkSize, Pass, Result, Totals, Turn, usage};
use crate::write::{Output, printable};
use ninefold_core::any_rules::AnyPuzzle;
use ninefold_core::engine::{Solver, SolverOptions};
use ninefold_core::logic::{Interrupt, LessonStyle, Medium, Origin, Question, Rater, Reply};

/// The most puzzles on one page. Each adds about 100 kB, and one with nested chains many MB.
const PAGE_LIMIT: usize = 200;
const PAGE_BYTES: usize = 256 << 20;

/// A worker passes its text on once it has this much.
const WORKER_BYTES: usize = 1 << 20;

/// What to explain.
pub struct Explain<'a> {
    pub question: Question<'a>,
    pub rater: Rater,
    /// Only the record that starts on this line.
    pub line: Option<u64>,
    /// How many puzzles stand on the command line; 0 if they come from files.
    pub arguments: usize,
}

/// Some records' lessons, as far as they have yet to be written, and what they came to.
#[derive(Default)]
pub struct ExplainTally {
    text: String,
    pub records: usize,
    /// The unique puzzles that needed search.
    pub beyond: u64,
    pub statuses: Counts,
}

impl Tally for ExplainTally {
    fn merge(&mut self, next: Self) {
        self.text += &next.text;
        self.records += next.records;
        self.beyond += next.beyond;
        self.statuses.merge(next.statuses);
    }
}

impl Explain<'_> {
    pub fn chunk_size(&self) -> ChunkSize {
        match self.line {
            Some(_) => ChunkSize::new(1, ChunkSize::QUICK.max),
            None => ChunkSize::new(1, if self.rater.ceiling > Rater::DEFAULT_CEILING { 1 } else { 16 }),
        }
    }

    /// Writes the lessons to `output`, which the caller finishes.
    pub fn run(&self, pass: Pass, style: LessonStyle, output: &mut Output) -> Result<(Totals, ExplainTally)> {
        let stop = &pass.stop_flag();
        let new_worker = || {
            let mut solver = Solver::with_options(SolverOptions::until(stop.clone()));
            move |records: &Records, turn: &mut Turn<ExplainTally>| {
                for record in
                    records.iter().filter(|record| self.line.is_none_or(|line| line == record.line()))
                {
                    turn.merge(self.lesson(record, style, &mut solver, &|| stop.load(Ordering::Relaxed)));
                    if turn.text.len() > WORKER_BYTES { turn.flush()? } else { turn.check()? }
                }
                Ok(())
            }
        };
        let is_game = matches!(self.question, Question::Steps(_, Some(_)));
        let mut total = ExplainTally { text: style.opening(), ..ExplainTally::default() };
        let consume = |next: &mut ExplainTally| {
            total.merge(mem::take(next));
            if is_game && total.records > 1 {
                return Err(usage(
                    "--progress is for one puzzle, and the input has several: choose one with --line",
                ));
            }
            // A page, or help with a game, is held back until it is known to be whole.
            if style.medium != Medium::Html && !is_game {
                output.write_all(mem::take(&mut total.text).as_bytes())?;
                output.publish()?;
            } else if total.records > PAGE_LIMIT || (total.records > 1 && total.text.len() > PAGE_BYTES) {
                return Err(usage(format!(
                    "a page holds at most {PAGE_LIMIT} puzzles and {} MiB: choose one with --line, or use --format json",
                    PAGE_BYTES >> 20
                )));
            }
            Ok(())
        };
        let totals = pass.run(ExplainTally::default, new_worker, consume)?;
        if let (Some(line), 0) = (self.line, total.records) {
            return Err(usage(format!(
                "no record starts on line {line}; `ninefold rate` lists each one's line"
            )));
        }
        output.write_all((mem::take(&mut total.text) + style.closing()).as_bytes())?;
        Ok((totals, total))
    }

    fn lesson(
        &self,
        record: Record,
        style: LessonStyle,
        solver: &mut Solver,
        interrupt: Interrupt,
    ) -> ExplainTally {
        // A page and JSON escape control characters in their own ways.
        let shown = |text: &str| match style.medium {
            Medium::Terminal { .. } => printable(text).into_owned(),
            Medium::Html | Medium::Json => text.to_owned(),
        };
        let (puzzle, reply) = match record.puzzle() {
            Ok(puzzle) => {
                let marks = puzzle.to_marks().expect("only classic puzzles are explained");
                let outcome = match puzzle {
                    AnyPuzzle::Cells(..) => solver.solve(&marks.givens()),
                    AnyPuzzle::Marks(marks) => solver.solve_marks(marks),
                };
                (puzzle.to_string(), self.question.reply(&marks, &outcome, self.rater, solver, interrupt))
            }
            Err(fault) => (
                fault.text().to_owned(),
                Reply::Malformed(shown(&translated(fault, style.language).to_string())),
            ),
        };
        let name = shown(record.part().name());
        let origin = match self.arguments {
            0 => Origin::File(&name, record.line()),
            count => Origin::Argument { line: record.line(), alone: count == 1 },
        };
        let mut statuses = Counts::default();
        statuses.add(reply.status(), 1);
        ExplainTally {
            text: style.render(&puzzle, origin, &reply),
            records: 1,
            beyond: reply.is_beyond().into(),
            statuses,
        }
    }
}
