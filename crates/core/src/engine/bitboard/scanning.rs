//! Whether a puzzle is easy, without the list of steps that a rating takes.

use super::board::PackedBoard;
use super::fields::{
    DIGITS, NOTHING, band_neighbours, fill_if_any, is_zero, stack_neighbours, without_lowest,
};
use crate::engine::boxes::{Bits, at_least_two, triads};
use crate::grid::Grid;

impl Grid {
    /// Whether hidden singles in boxes, and the last cells of lines, fill a grid that has a solution. That is
    /// what it takes to be unique and [easy](crate::logic::Difficulty::Easy).
    #[doc(hidden)]
    pub fn is_solved_by_scanning(&self) -> bool {
        let mut placed = PackedBoard::from_grid(self).0;
        let mut blank = [NOTHING; 9];
        for place in 0..9 {
            blank[place] = fill_if_any(without_lowest(placed[place]));
            placed[place] = placed[place].without(blank[place]);
        }
        loop {
            // For each triad, the digits that its line lacks, and that digit if it lacks only one.
            let own = triads(&placed);
            let (mut lacking, mut last) = ([NOTHING; 6], [NOTHING; 6]);
            for triad in 0..6 {
                let [p, q] =
                    if triad < 3 { band_neighbours(own[triad]) } else { stack_neighbours(own[triad]) };
                lacking[triad] = DIGITS.without(own[triad] | p | q);
                last[triad] = lacking[triad].without(fill_if_any(without_lowest(lacking[triad])));
            }
            let mut places = blank;
            for place in 0..9 {
                places[place] &=
                    (lacking[place / 3] & lacking[3 + place % 3]).without(own[0] | own[1] | own[2]);
            }
            let (spread, mut changed, mut left) = (at_least_two(&places), NOTHING, NOTHING);
            for place in 0..9 {
                let found =
                    places[place].without(spread) | (places[place] & (last[place / 3] | last[3 + place % 3]));
                placed[place] |= found;
                blank[place] = blank[place].without(fill_if_any(found));
                (changed, left) = (changed | found, left | blank[place]);
            }
            if is_zero(changed) || is_zero(left) {
                return is_zero(left);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::generate::{Generator, full_grid};
    use crate::grid::Cell;
    use crate::logic::{Difficulty, rate};

    #[test]
    fn scanning_solves_exactly_the_puzzles_that_rate_as_easy() {
        let mut easy = 0;
        for made in Generator::new(5).puzzles(0..600).unwrap() {
            let mut puzzle = *made.puzzle();
            for cell in (0..made.index() as usize % 24).map(|at| Cell::from_index(at * 7 % 81)) {
                puzzle.set(cell, made.solution().get(cell));
            }
            let is_easy = rate(&puzzle).difficulty() == Some(Difficulty::Easy);
            assert_eq!(puzzle.is_solved_by_scanning(), is_easy, "{puzzle}");
            easy += usize::from(is_easy);
        }
        assert!((60..540).contains(&easy), "{easy}");
        assert!(full_grid(1, 0).is_solved_by_scanning());
    }
}
