//! The loop of the lanes: load puzzles, sweep, collect solutions, guess or go back.

use super::board::{LaneBoard, MOST_DIGITS};
use super::history::History;
use crate::engine::{LaneBytes, Limits, WithWord, Word, step};
use crate::geometry::search::answers::Answers;
use crate::geometry::search::backtrack::patience;
use crate::geometry::search::network::Network;

/// Past this size a board of all lanes outgrows the cache.
pub(in crate::geometry::search) const LARGEST_SIZE: usize = MOST_DIGITS;

/// With fewer puzzles than this left, one at a time is faster.
const STRAGGLERS: usize = 10;

/// The cells that one [`LaneBytes`] holds.
const PAGE: usize = 96;

/// A puzzle that the lanes did not finish.
pub(in crate::geometry::search) struct Leftover {
    pub(in crate::geometry::search) index: usize,
    /// It ran out of patience before its first solution.
    pub(in crate::geometry::search) has_stalled: bool,
}

/// The lanes, whatever their word.
pub(in crate::geometry::search) trait LaneEngine: Send + Sync {
    /// Counts the solutions of each puzzle into `answers`, or else lists it in `leftovers`. `batch` is the
    /// puzzles, and the index of the first to solve.
    fn run(
        &mut self,
        network: &Network,
        batch: (&[u8], usize),
        limits: Limits<'_>,
        answers: &mut Answers,
        leftovers: &mut Vec<Leftover>,
    );
}

impl WithWord for Box<dyn LaneEngine> {
    type Output = fn(&Network) -> Box<dyn LaneEngine>;

    fn with<W: Word>() -> Self::Output {
        |network| {
            Box::new(Rounds::<W> {
                board: LaneBoard::new(network),
                history: History::new(),
                pages: (0..network.cells.div_ceil(PAGE)).map(|_| LaneBytes::new()).collect(),
                puzzle_of: vec![0; W::LANES],
                busy: W::none(),
                dead: W::none(),
            })
        }
    }
}

struct Rounds<W> {
    board: LaneBoard<W>,
    history: History<W>,
    /// The cells of each lane as bytes, on their way in or out.
    pages: Vec<LaneBytes<W>>,
    /// The index of each busy lane's puzzle.
    puzzle_of: Vec<usize>,
    busy: W,
    /// The lanes whose board has no solution.
    dead: W,
}

impl<W: Word> LaneEngine for Rounds<W> {
    fn run(
        &mut self,
        network: &Network,
        (puzzles, mut next): (&[u8], usize),
        limits: Limits<'_>,
        answers: &mut Answers,
        leftovers: &mut Vec<Leftover>,
    ) {
        self.busy = W::none();
        while !limits.is_cancelled() {
            step!(W, Load, self.load(network, puzzles, &mut next));
            if self.busy.count() < STRAGGLERS {
                break;
            }
            let settled = step!(W, Sweep, self.sweep(network));
            let solved = step!(W, Collect, self.collect(network, settled, answers));
            step!(W, Branch, self.branch(network, settled.without(solved), answers, leftovers));
        }
        let unfinished =
            self.busy.lanes().map(|lane| self.puzzle_of[lane]).chain(next..puzzles.len() / network.cells);
        leftovers.extend(unfinished.map(|index| Leftover { index, has_stalled: false }));
    }
}

impl<W: Word> Rounds<W> {
    /// Gives the idle lanes the puzzles from `next` on, once there are enough to be worth a transpose.
    #[inline(always)]
    fn load(&mut self, network: &Network, puzzles: &[u8], next: &mut usize) {
        let (cells, idle, mut fresh) = (network.cells, W::all().without(self.busy), W::none());
        if idle.count() < W::LANES / 16 || *next * cells == puzzles.len() {
            return;
        }
        for (lane, puzzle) in idle.lanes().zip(puzzles[*next * cells..].chunks_exact(cells)) {
            for piece in 0..cells.div_ceil(16) {
                let bytes = &puzzle[piece_start(piece, cells)..][..16];
                self.pages[piece / (PAGE / 16)].piece(lane, piece % (PAGE / 16)).copy_from_slice(bytes);
            }
            self.puzzle_of[lane] = *next;
            *next += 1;
            fresh.insert(lane);
        }
        for (number, page) in self.pages.iter_mut().enumerate() {
            page.scatter(
                PAGE.min(cells.next_multiple_of(16) - number * PAGE),
                #[inline(always)]
                |at, bits| self.board.set_cell(network, cell_at(number * PAGE + at, cells), bits, fresh),
            );
        }
        self.history.clear(fresh);
        (self.busy, self.dead) = (self.busy | fresh, self.dead.without(fresh));
    }

    /// Sweeps until two in five lanes have come to rest, and returns those of them that are not dead.
    #[inline(always)]
    fn sweep(&mut self, network: &Network) -> W {
        loop {
            let swept = self.board.sweep(network);
            self.dead = self.dead | swept.dead;
            let alive = self.busy.without(self.dead);
            if 5 * (alive & swept.changed).count() <= 3 * self.busy.count() {
                return alive.without(swept.changed);
            }
        }
    }

    /// Counts the solutions among the `settled` lanes, and returns their lanes.
    #[inline(always)]
    fn collect(&mut self, network: &Network, settled: W, answers: &mut Answers) -> W {
        let (cells, solved) = (network.cells, settled & self.board.full());
        if solved.count() == 0 {
            return solved;
        }
        for (number, page) in self.pages.iter_mut().enumerate() {
            page.gather(
                PAGE.min(cells.next_multiple_of(16) - number * PAGE),
                #[inline(always)]
                |at| self.board.cell(network, cell_at(number * PAGE + at, cells)),
            );
        }
        for lane in solved.lanes() {
            let index = self.puzzle_of[lane];
            if let Some(solution) = answers.next_solution(index) {
                for piece in 0..cells.div_ceil(16) {
                    let bytes = self.pages[piece / (PAGE / 16)].piece(lane, piece % (PAGE / 16));
                    solution[piece_start(piece, cells)..][..16].copy_from_slice(bytes);
                }
            }
            self.busy.remove_if(lane, answers.count(index, 1).is_break());
        }
        self.dead = self.dead | solved;
        solved
    }

    /// Guesses in the `stuck` lanes, and goes back in the dead ones.
    #[inline(always)]
    fn branch(&mut self, network: &Network, stuck: W, answers: &mut Answers, leftovers: &mut Vec<Leftover>) {
        let too_deep = self.history.is_full();
        for lane in stuck.lanes() {
            let index = self.puzzle_of[lane];
            let tally = &mut answers.tallies[index];
            let is_late = tally.guesses == patience(network);
            tally.guesses += 1;
            if is_late || too_deep.has(lane) {
                leftovers.push(Leftover { index, has_stalled: is_late && tally.solutions == 0 });
                self.busy.remove(lane);
            }
        }
        self.busy = self.busy.without(self.dead.without(self.history.has_guess()));
        let (trying, refusing) = (stuck & self.busy, self.dead & self.busy);
        self.dead = W::none();
        if (trying | refusing).count() > 0 {
            self.history.exchange(&mut self.board.candidates, trying, refusing);
            self.board.branch(network, trying, refusing);
        }
    }
}

/// The first cell of a piece of sixteen. The last piece overlaps the one before, so that all are whole.
#[inline(always)]
fn piece_start(piece: usize, cells: usize) -> usize {
    (16 * piece).min(cells - 16)
}

/// The cell that a lane's byte holds.
#[inline(always)]
fn cell_at(byte: usize, cells: usize) -> usize {
    piece_start(byte / 16, cells) + byte % 16
}
