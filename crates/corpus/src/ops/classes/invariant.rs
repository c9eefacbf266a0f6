//! A number that isomorphs share, for sizes whose canonical form would take too long to find.
//!
//! Two grids that are not isomorphic can share it too. That is no harm to a split, which only keeps them together,
//! and little to a training set, which loses a record.
//! Stored splits depend on every step here.

use crate::ops::fingerprint::mix;

/// The same for any order of the rows and columns, any labels of the digits, and the transpose.
pub(crate) fn invariant(cells: &[u8]) -> u64 {
    let size = cells.len().isqrt();
    let transposed: Vec<u8> = (0..cells.len()).map(|cell| cells[cell % size * size + cell / size]).collect();
    let (rows, columns) = (colours_of_rows(cells, size), colours_of_rows(&transposed, size));
    let mut digits = vec![0_u64; size + 1];
    for (cell, &value) in cells.iter().enumerate() {
        let digit = &mut digits[usize::from(value)];
        *digit = digit.wrapping_add(mix(rows[cell / size].wrapping_add(columns[cell % size])));
    }
    unordered(digits.into_iter())
}

/// For each row, a hash of how it relates to each row.
fn colours_of_rows(cells: &[u8], size: usize) -> Vec<u64> {
    let colour = |row: &[u8]| {
        let mut column_of = vec![None; size + 1];
        (0..size)
            .filter(|&column| row[column] != 0)
            .for_each(|column| column_of[usize::from(row[column])] = Some(column));
        // From a column, go to the one in which this row has the other row's digit, until the path ends or closes.
        let path = |other: &[u8], start: usize| {
            let next = |&column: &usize| column_of[usize::from(other[column])].filter(|&next| next != start);
            let length = std::iter::successors(Some(start), next).take(size).count() as u64;
            4 * length + 2 * u64::from(row[start] != 0) + u64::from(other[start] != 0)
        };
        unordered(cells.chunks(size).map(|other| unordered((0..size).map(|start| path(other, start)))))
    };
    cells.chunks(size).map(colour).collect()
}

fn unordered(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.map(mix).fold(0, u64::wrapping_add)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use ninefold_core::canon::Transform;
    use ninefold_core::engine::Solver;
    use ninefold_core::grid::Grid;

    #[test]
    fn isomorphs_share_it_and_other_puzzles_and_grids_do_not() {
        let mut grids: Vec<Grid> = include_str!("../../../../../data/sample.txt")
            .lines()
            .map(|line| line.parse().unwrap())
            .collect();
        grids.extend_from_within(50..);
        grids[100..].iter_mut().for_each(|grid| *grid = *Solver::new().solve(grid).solution().unwrap());
        for (index, grid) in (0..).zip(&grids) {
            assert_eq!(invariant(Transform::seeded(1, index).apply(grid).values()), invariant(grid.values()));
        }
        assert_eq!(grids.iter().map(|grid| invariant(grid.values())).collect::<HashSet<_>>().len(), 150);
    }
}
