//! Aligned exclusion: list the ways to fill two or three cells, and strike out those that repeat a digit in
//! cells that see each other, or that leave a *witness*, a cell that sees them all, with no candidate.
//! A candidate that is in none of the rest is false.

use crate::grid::{Cell, CellSet, Digit, DigitSet};
use crate::logic::board::LogicBoard;
use crate::logic::candidates::CandidateSet;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::rating::Scale;
use crate::logic::shapes::Alignment;
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, members, size};

/// The first pair, by its later cell and then its earlier, that loses a candidate.
pub(crate) fn pair(board: &LogicBoard) -> Option<Deduction> {
    let (empty, small) = (board.all_candidates().cells(), board.cells_of_size::<2>());
    let mut first: Option<(Cell, Cell)> = None;
    for digit in Digit::all() {
        let witnesses = small & board.cells_with(digit);
        for cell in (seeing_two(witnesses) & board.cells_with(digit)).iter() {
            // By digit, the cells that cannot take it if this cell takes its own.
            let mut barred = CandidateSet::EMPTY;
            barred[digit] = cell.peers();
            for witness in (witnesses & cell.peers()).iter() {
                barred[(board.candidates(witness) - DigitSet::only(digit)).first()?] |= witness.peers();
            }
            for other in (empty - (*board.all_candidates() - barred).cells()).iter() {
                let pair = (cell.max(other), cell.min(other));
                if first.is_none_or(|first| pair < first) && (small & cell.peers() & other.peers()).len() >= 2
                {
                    first = Some(pair);
                }
            }
        }
    }
    let (later, earlier) = first?;
    let witnesses = small & later.peers() & earlier.peers();
    let mut kept = [0; 2];
    for digit in board.candidates(earlier).iter().map(|digit| DigitSet::only(digit).bits()) {
        let seen = if earlier.peers().contains(later) { digit } else { 0 };
        let barred = witnesses
            .iter()
            .fold(seen, |barred, cell| barred | last_of(board.candidates(cell).bits() & !digit));
        let left = board.candidates(later).bits() & !barred;
        kept = [kept[0] | if left == 0 { 0 } else { digit }, kept[1] | left];
    }
    deduction(Technique::AlignedPair, board, &[earlier, later], &kept, witnesses)
}

/// The first triple that loses a candidate. Its first two cells go as in [`pair`]. The third has two or
/// three candidates, and is a peer of the earlier or else of the later.
pub(crate) fn triple(board: &LogicBoard, scale: Scale, scope: Scope) -> Option<Deduction> {
    let changed = scope.cells();
    let (empty, small) =
        (board.all_candidates().cells(), board.cells_of_size::<2>() | board.cells_of_size::<3>());
    for later in empty.iter() {
        let before_later = CellSet::from_bits((1 << later.index()) - 1);
        for earlier in (seeing_two(small & later.peers()) & empty & before_later).iter() {
            let shared = small & earlier.peers() & later.peers();
            let pair = CellSet::only(earlier) | CellSet::only(later);
            let mut thirds = (small & (earlier.peers() | later.peers())) - pair;
            // A triple is worth another look only if one of its cells or witnesses has changed.
            if (pair & changed).is_empty() {
                thirds &= (shared & changed).iter().fold(changed, |cells, witness| cells | witness.peers());
            }
            if thirds.is_empty() {
                continue;
            }
            thirds &= seeing_two(shared);
            let found = thirds.iter().filter_map(|third| {
                let (cells, witnesses) = ([earlier, later, third], shared & third.peers());
                let kept = kept_of_three(board, cells, witnesses)?;
                Some((third, deduction(Technique::AlignedTriple, board, &cells, &kept, witnesses)?))
            });
            if let Some((_, first)) =
                found.min_by_key(|&(third, _)| peer_order(scale, [earlier, later], third))
            {
                return Some(first);
            }
        }
    }
    None
}

/// When `third` comes up among the peers of the two cells. The classic scale lists a cell's peers by its
/// box, row and column.
fn peer_order(scale: Scale, cells: [Cell; 2], third: Cell) -> (bool, Option<usize>, Cell) {
    let is_late = !cells[0].peers().contains(third);
    let [row, column, square] = cells[usize::from(is_late)].units();
    let unit = [square, row, column].iter().position(|unit| unit.cells().contains(third));
    (is_late, if scale == Scale::Classic { unit } else { None }, third)
}

/// By cell, the candidates that are in some filling; or `None` if that is all of them.
#[inline]
fn kept_of_three(board: &LogicBoard, cells: [Cell; 3], witnesses: CellSet) -> Option<[u16; 3]> {
    let all = cells.map(|cell| board.candidates(cell).bits());
    // Only a witness whose candidates the cells have can be left with none.
    let (mut masks, mut count) = ([0; 20], 0);
    for witness in witnesses.iter() {
        masks[count] = board.candidates(witness).bits();
        count += usize::from(masks[count] & !(all[0] | all[1] | all[2]) == 0);
    }
    if count == 0 {
        return None;
    }
    let if_peers = |a: usize, b: usize| if cells[a].peers().contains(cells[b]) { u16::MAX } else { 0 };
    let (first_second, first_third, second_third) = (if_peers(0, 1), if_peers(0, 2), if_peers(1, 2));
    let mut kept = [0; 3];
    for first in members(all[0]).map(|at| 1 << at) {
        for second in members(all[1] & !(first & first_second)).map(|at| 1 << at) {
            let seen = (first & first_third) | (second & second_third);
            let barred =
                masks[..count].iter().fold(seen, |barred, mask| barred | last_of(mask & !(first | second)));
            let thirds = all[2] & !barred;
            let survives = if thirds == 0 { 0 } else { u16::MAX };
            kept = [kept[0] | (first & survives), kept[1] | (second & survives), kept[2] | thirds];
        }
    }
    (kept != all).then_some(kept)
}

/// The digits that one more cell must not take from a witness that has only `left`.
#[inline(always)]
fn last_of(left: u16) -> u16 {
    [u16::MAX, left, 0][size(left).min(2)]
}

/// The cells that see at least two of `cells`.
#[inline]
fn seeing_two(cells: CellSet) -> CellSet {
    let add = |(one, two): (CellSet, CellSet), cell: Cell| (one | cell.peers(), two | (one & cell.peers()));
    cells.iter().fold((CellSet::EMPTY, CellSet::EMPTY), add).1
}

fn deduction(
    technique: Technique,
    board: &LogicBoard,
    cells: &[Cell],
    kept: &[u16],
    witnesses: CellSet,
) -> Option<Deduction> {
    let lost =
        |(&cell, &kept): (&Cell, &u16)| CandidateSet::of(CellSet::only(cell), DigitSet::from_bits(!kept));
    let effect = Effect::eliminating_each(board, cells.iter().zip(kept).map(lost).reduce(|a, b| a | b)?)?;
    let alignment = Alignment { cells: cells.iter().copied().collect(), witnesses };
    Some(Deduction::new(technique, Pattern::Aligned(alignment), effect))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::test_sketch::found;

    #[test]
    fn a_candidate_that_always_empties_a_witness_is_false() {
        let sketch = "r1c1=123 r5c5=45 r1c5=14 r5c1=15";
        assert_eq!(found(|board, _| pair(board), sketch), "6.2: 1 from r1c1");
        assert_eq!(found(|board, _| pair(board), &sketch.replace("=45", "=456")), "nothing");
    }

    #[test]
    fn three_cells_can_empty_a_witness_with_three_candidates() {
        let sketch = "r1c1=19 r1c2=23 r1c4=23 r1c5=123 r1c6=78";
        assert!(
            found(|board, scope| triple(board, Scale::Sukaku, scope), sketch).starts_with("7.5: 1 from r1c1")
        );
    }
}
