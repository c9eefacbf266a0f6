//! Finding an external solver's answers in its output, and counting the wrong ones.

use std::io::{self, BufRead};

use super::corpus::Corpus;
use crate::grid::Grid;

/// How many puzzles in a row a solver may pass over in silence before its later answers are lost.
const LOOK_AHEAD: usize = 64;

/// How many puzzles of `corpus` have a wrong answer in `output`, or lack one.
pub(super) fn count_wrong(corpus: &Corpus, output: impl BufRead) -> io::Result<usize> {
    let solvable = (0..corpus.len()).filter(|&index| corpus.solutions[index].is_some()).collect::<Vec<_>>();
    let mut judge = Judge { corpus, solvable: &solvable, next: 0, strays: 0, full_strays: 0, wrong: 0 };
    for_each_answer(output, |answer| judge.hear(answer))?;
    judge.pass_over(corpus.len(), judge.solvable.len());
    Ok(judge.wrong)
}

/// Shows `visit` the last run of exactly 81 digits in each line. A line may be of any length.
fn for_each_answer(mut output: impl BufRead, mut visit: impl FnMut(&Grid)) -> io::Result<()> {
    let (mut digits, mut run, mut answer) = ([0; 81], 0, None);
    let mut scan = |byte: u8| {
        if byte.is_ascii_digit() {
            digits[run.min(80)] = byte - b'0';
            run += 1;
            return;
        }
        if std::mem::take(&mut run) == 81 {
            answer = Grid::from_values(digits);
        }
        if let Some(answer) = answer.take_if(|_| byte == b'\n') {
            visit(&answer);
        }
    };
    while let bytes @ [_, ..] = output.fill_buf()? {
        let length = bytes.len();
        bytes.iter().copied().for_each(&mut scan);
        output.consume(length);
    }
    scan(b'\n');
    Ok(())
}

/// Pairs answers with puzzles, in order. A right answer shows which puzzle it belongs to, so one
/// missing or extra line does not spoil those after it.
struct Judge<'a> {
    corpus: &'a Corpus,
    /// The puzzle after the last one that was answered rightly.
    next: usize,
    /// The puzzles from `next` on that have a solution. The others need no answer.
    solvable: &'a [usize],
    /// The answers since the last right one, which solve no puzzle near their place.
    strays: usize,
    /// Those of them with no blank, which claim to be solutions.
    full_strays: usize,
    wrong: usize,
}

impl Judge<'_> {
    fn hear(&mut self, answer: &Grid) {
        let from = |start| (start..self.solvable.len()).take(LOOK_AHEAD);
        let mut near = from(0).chain(from(self.strays.saturating_sub(LOOK_AHEAD / 2)));
        if let Some(missed) = near.find(|&place| self.corpus.accepts(self.solvable[place], answer)) {
            let index = self.solvable[missed];
            self.pass_over(index, missed);
            (self.next, self.solvable) = (index + 1, &self.solvable[missed + 1..]);
        } else {
            self.strays += 1;
            self.full_strays += usize::from(answer.clues() == 81);
        }
    }

    /// Judges the puzzles before `end`, none of which got a right answer. The `missed` that have a
    /// solution are wrong; the others only as far as a claimed solution is left over for them.
    fn pass_over(&mut self, end: usize, missed: usize) {
        self.wrong += self.full_strays.clamp(missed, end - self.next);
        (self.strays, self.full_strays) = (0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::Transform;
    use crate::grid::Cell;

    const FULL: &str = "269583147834271956175496328642739815583124769791865432418952673327618594956347281";

    /// Puzzles, of which those at `unsolvable` have no solution, and a right line for each.
    fn case(count: u64, unsolvable: &[u64]) -> (Corpus, Vec<String>) {
        let puzzles = (0..count).map(|index| {
            let text = if unsolvable.contains(&index) { &FULL.replace('1', "2") } else { FULL };
            let mut puzzle = Transform::seeded(1, index).apply(&text.parse().unwrap());
            puzzle.set(Cell::new(1, 1).unwrap(), None);
            puzzle
        });
        let corpus = Corpus::new(String::new(), puzzles.collect());
        let lines = corpus.solutions.iter().map(|grid| grid.map_or("none".into(), |grid| grid.to_string()));
        let lines = lines.collect();
        (corpus, lines)
    }

    fn wrong(corpus: &Corpus, lines: &[String]) -> usize {
        count_wrong(corpus, io::BufReader::with_capacity(50, lines.join("\n").as_bytes())).unwrap()
    }

    #[test]
    fn the_last_field_of_81_digits_is_the_answer() {
        let (corpus, lines) = case(1, &[]);
        let (right, other) = (&lines[0], "1".repeat(81));
        assert_eq!(wrong(&corpus, &[format!("7,{other},{right},12\r")]), 0);
        assert_eq!(wrong(&corpus, &["a,header".into(), format!("\"{right}\":1"), "unique".into()]), 0);
        assert_eq!(wrong(&corpus, &[format!("{right} {other}")]), 1);
        assert_eq!(wrong(&corpus, &[format!("{right}1")]), 1);
        assert_eq!(wrong(&corpus, &[]), 1);
    }

    #[test]
    fn one_fault_counts_once() {
        let (corpus, mut lines) = case(500, &[]);
        lines[3] = "1".repeat(81);
        lines[100..300].fill("2".repeat(81));
        lines.drain(400..410);
        lines.insert(450, lines[449].clone());
        lines.pop();
        assert_eq!(wrong(&corpus, &lines), 1 + 200 + 10 + 1);
    }

    #[test]
    fn an_unsolvable_puzzle_is_wrong_only_if_a_solution_is_claimed() {
        let (corpus, mut lines) = case(300, &(2..200).collect::<Vec<_>>());
        assert_eq!(wrong(&corpus, &lines), 0);
        lines[2] = "0".repeat(81);
        assert_eq!(wrong(&corpus, &lines), 0);
        lines[3] = FULL.into();
        assert_eq!(wrong(&corpus, &lines), 1);
    }
}
