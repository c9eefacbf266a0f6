//! Judging a solver's answers and counts, and saying what is wrong with each that fails.

use std::collections::HashSet;
use std::io::{self, BufRead};

use super::corpus::Corpus;
use super::fields::{Claim, for_each_claim};
use ninefold_core::any_rules::AnySolver;
use ninefold_core::engine::SolverOptions;
use ninefold_corpus::ops::words::counted;

/// How many puzzles in a row a solver may skip in silence before its later answers are lost.
const LOOK_AHEAD: usize = 64;

/// A count beyond the limit is confirmed up to this, so that a wild one cannot stall the judge.
const MOST_CONFIRMED: u64 = 1000;

/// A puzzle whose answer is wrong or missing.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mistake {
    /// The puzzle's place in the corpus.
    pub(super) index: usize,
    pub(super) kind: MistakeKind,
}

/// What a solver did wrong.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum MistakeKind {
    NoAnswer,
    NotASolution(Box<[u8]>),
    /// It claimed a solution to a puzzle that has none.
    Invented,
    NoCount {
        field: usize,
    },
    /// `is_exact` is false if the puzzle may have more than `truth`.
    FalseCount {
        said: u64,
        truth: u64,
        is_exact: bool,
    },
}

impl Mistake {
    /// The cause, in words.
    pub(super) fn why(&self, corpus: &Corpus) -> String {
        match &self.kind {
            MistakeKind::NoAnswer => "no answer".into(),
            MistakeKind::NotASolution(answer) => match corpus.puzzle(self.index).check_solution(answer) {
                Err(flaw) => format!("not a solution: {flaw}"),
                Ok(()) => "the answer is out of order".into(),
            },
            MistakeKind::Invented => "a solution is claimed, but the puzzle has none".into(),
            MistakeKind::NoCount { field } => format!("no count of solutions in field {field}"),
            MistakeKind::FalseCount { said, truth, is_exact } => {
                let bound = if *is_exact { "" } else { "at least " };
                format!("the count is {said}, but the puzzle has {bound}{}", counted(*truth, "solution"))
            }
        }
    }
}

/// Sorts mistakes, each of another puzzle, by their places in the corpus.
pub(super) fn sort_mistakes(mistakes: &mut [Mistake]) {
    mistakes.sort_unstable_by_key(|mistake| mistake.index);
}

/// The puzzles of `corpus` that have a wrong answer or count in `output`, or lack one, in order.
pub(super) fn mistakes(
    corpus: &Corpus,
    output: impl BufRead,
    count_field: Option<usize>,
) -> io::Result<Vec<Mistake>> {
    let solvable: Vec<_> = corpus.solvable().collect();
    let mut judge = Judge {
        corpus,
        count_field,
        solvable: &solvable,
        next: 0,
        strays: Vec::new(),
        false_solutions: 0,
        recounter: None,
        mistakes: Vec::new(),
    };
    let jigsaws =
        (0..corpus.len()).map(|index| corpus.puzzle(index).geometry()).filter(|it| it.boxes().is_none());
    let regions: HashSet<_> = jigsaws.map(|geometry| geometry.regions_text().into_bytes()).collect();
    for_each_claim(
        output,
        corpus.geometry().size(),
        count_field,
        |run| regions.contains(run),
        |claim| judge.hear(claim),
    )?;
    judge.skip_to(corpus.len(), judge.solvable.len());
    Ok(judge.mistakes)
}

/// Pairs answers with puzzles, in order. A right answer shows which puzzle it belongs to, so one
/// missing or extra line does not spoil those after it.
struct Judge<'a> {
    corpus: &'a Corpus,
    count_field: Option<usize>,
    /// The puzzle after the last one that was answered rightly.
    next: usize,
    /// The puzzles from `next` on that have a solution. The others need no answer.
    solvable: &'a [usize],
    /// The lines since the last right answer, which solve no puzzle near their place.
    strays: Vec<Claim>,
    /// How many of them claim a solution.
    false_solutions: usize,
    recounter: Option<(u64, AnySolver)>,
    mistakes: Vec<Mistake>,
}

impl Judge<'_> {
    fn hear(&mut self, claim: Claim) {
        let from = |start| (start..self.solvable.len()).take(LOOK_AHEAD);
        // Where neighbours share a solution, the likeliest place is one on for each false solution.
        let mut near = from(self.false_solutions)
            .take(1)
            .chain(from(0))
            .chain(from(self.strays.len().saturating_sub(LOOK_AHEAD / 2)));
        let solved = claim
            .answer
            .as_ref()
            .and_then(|answer| near.find(|&place| self.corpus.accepts(self.solvable[place], answer)));
        let Some(missed) = solved else {
            // A line that says "no solution" is no evidence of anything, and a flood need not be kept.
            if (claim.answer.is_some() || claim.claims_a_solution()) && self.strays.len() <= self.corpus.len()
            {
                self.false_solutions += usize::from(claim.claims_a_solution());
                self.strays.push(claim);
            }
            return;
        };
        let index = self.solvable[missed];
        self.skip_to(index, missed);
        (self.next, self.solvable) = (index + 1, &self.solvable[missed + 1..]);
        let kind = self.judge_count(index, claim.count);
        self.mistakes.extend(kind.map(|kind| Mistake { index, kind }));
    }

    /// A count must be exact below the limit. From there on a solver may stop wherever it likes,
    /// but may not claim more solutions than there are.
    fn judge_count(&mut self, index: usize, said: Option<u64>) -> Option<MistakeKind> {
        let field = self.count_field?;
        let Some(said) = said else { return Some(MistakeKind::NoCount { field }) };
        let (truth, limit) = (self.corpus.known[index].count, self.corpus.limit);
        if said.min(limit) != truth {
            return Some(MistakeKind::FalseCount { said, truth, is_exact: truth < limit });
        }
        let wanted = said.min(MOST_CONFIRMED);
        if wanted <= limit {
            return None;
        }
        self.recounter.take_if(|(limit, _)| *limit != wanted);
        let (_, solver) = self.recounter.get_or_insert_with(|| {
            (wanted, AnySolver::new(SolverOptions { limit: wanted, ..SolverOptions::default() }))
        });
        let truth = solver.solve(self.corpus.puzzle(index)).solutions();
        (truth < wanted).then_some(MistakeKind::FalseCount { said, truth, is_exact: true })
    }

    /// Judges the puzzles before `end`, none of which got a right answer. The `missed` that have a
    /// solution are wrong; the others only as far as a claimed solution is left over for them.
    fn skip_to(&mut self, end: usize, missed: usize) {
        let has_a_line_each = self.strays.len() == end - self.next;
        let mut spare = std::mem::take(&mut self.false_solutions).saturating_sub(missed);
        let mut strays = self.strays.drain(..);
        for index in self.next..end {
            let kind = if self.corpus.known[index].solution.is_some() {
                let answer = strays.next().and_then(|claim| claim.answer);
                answer.map_or(MistakeKind::NoAnswer, MistakeKind::NotASolution)
            } else if (has_a_line_each || spare > 0)
                && strays.next().is_some_and(|claim| claim.claims_a_solution())
            {
                spare = spare.saturating_sub(1);
                MistakeKind::Invented
            } else {
                continue;
            };
            self.mistakes.push(Mistake { index, kind });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ninefold_core::canon::Transform;
    use ninefold_core::geometry::to_text;
    use ninefold_core::grid::{Cell, Grid};

    const FULL: &str = "269583147834271956175496328642739815583124769791865432418952673327618594956347281";

    fn corpus_of(puzzles: Vec<Grid>) -> (Corpus, Vec<String>) {
        let mut corpus = Corpus::default();
        puzzles.iter().for_each(|puzzle| corpus.push(puzzle.into(), 0));
        corpus.solve(2);
        let lines = corpus
            .known
            .iter()
            .map(|known| known.solution.as_deref().map_or("none".into(), to_text))
            .collect();
        (corpus, lines)
    }

    /// Puzzles, of which those at `unsolvable` have no solution, and a right line for each.
    fn case(count: u64, unsolvable: &[u64]) -> (Corpus, Vec<String>) {
        let puzzles = (0..count).map(|index| {
            let text = if unsolvable.contains(&index) { &FULL.replace('1', "2") } else { FULL };
            let mut puzzle = Transform::seeded(1, index).apply(&text.parse().unwrap());
            puzzle.set(Cell::new(1, 1).unwrap(), None);
            puzzle
        });
        corpus_of(puzzles.collect())
    }

    fn judged(corpus: &Corpus, lines: &[String], count_field: Option<usize>) -> Vec<Mistake> {
        mistakes(corpus, io::BufReader::with_capacity(50, lines.join("\n").as_bytes()), count_field).unwrap()
    }

    fn wrong(corpus: &Corpus, lines: &[String]) -> Vec<usize> {
        judged(corpus, lines, None).iter().map(|mistake| mistake.index).collect()
    }

    #[test]
    fn the_last_field_of_81_digits_is_the_answer() {
        let (corpus, lines) = case(1, &[]);
        let (right, other) = (&lines[0], "1".repeat(81));
        assert!(wrong(&corpus, &[format!("7,{other},{right},12\r")]).is_empty());
        assert!(wrong(&corpus, &["a,header".into(), format!("\"{right}\":1"), "unique".into()]).is_empty());
        assert_eq!(wrong(&corpus, &[format!("{right} {other}")]), [0]);
        assert_eq!(wrong(&corpus, &[format!("{right}1")]), [0]);
        assert_eq!(wrong(&corpus, &[]), [0]);
    }

    #[test]
    fn one_fault_counts_once() {
        let (corpus, mut lines) = case(500, &[]);
        lines[3] = "1".repeat(81);
        lines[100..300].fill("2".repeat(81));
        lines.drain(400..410);
        lines.insert(450, lines[449].clone());
        lines.pop();
        assert_eq!(
            wrong(&corpus, &lines),
            [3..4, 100..300, 400..410, 499..500].into_iter().flatten().collect::<Vec<_>>()
        );
    }

    #[test]
    fn an_unsolvable_puzzle_is_wrong_only_if_a_solution_is_claimed() {
        let (corpus, mut lines) = case(300, &(2..200).collect::<Vec<_>>());
        assert!(wrong(&corpus, &lines).is_empty());
        lines[2] = "0".repeat(81);
        assert!(wrong(&corpus, &lines).is_empty());
        lines[3] = FULL.into();
        assert_eq!(wrong(&corpus, &lines), [3]);
    }

    #[test]
    fn a_count_is_exact_below_the_limit_and_never_too_high() {
        // The first has one solution, the second six ways to name its three missing digits, or more.
        let puzzles = [FULL.replace('1', "."), FULL.replace(['1', '2', '3'], "."), FULL.replace('1', "2")];
        let (corpus, lines) = corpus_of(puzzles.map(|text| text.parse().unwrap()).into());
        let why = |counts: [&str; 3]| -> Vec<String> {
            let lines: Vec<_> =
                lines.iter().zip(counts).map(|(line, count)| format!("{line}:{count}")).collect();
            judged(&corpus, &lines, Some(2)).iter().map(|mistake| mistake.why(&corpus)).collect()
        };
        assert!(why(["1", "2", "0"]).is_empty() && why(["1", "6", ""]).is_empty());
        assert_eq!(why(["1", "1", "0"]), ["the count is 1, but the puzzle has at least 2 solutions"]);
        assert_eq!(why(["2", "2", "0"]), ["the count is 2, but the puzzle has 1 solution"]);
        assert_eq!(why(["yes", "2", "0"]), ["no count of solutions in field 2"]);
        assert_eq!(why(["1", "2", "1"]), ["a solution is claimed, but the puzzle has none"]);
        assert!(why(["1", "99999", "0"])[0].starts_with("the count is 99999, but"));
    }
}
