//! Canonical forms, for the geometries whose moves are few enough to list.

use std::collections::HashSet;

use super::error::GeometryError;
use super::moves::{LineMove, basic_moves};
use super::shape::Geometry;

/// The most moves that are listed. 8×8 has 442,368, and 6×6 has 3,456.
const MOST_MOVES: usize = 50_000;

/// Finds the canonical form of a puzzle: the least, cell by cell, of all that a
/// [`Shuffler`](super::Shuffler) can make of it. Two puzzles are isomorphic if their forms are equal.
///
/// ```
/// use ninefold::geometry::{Canonicalizer, Geometry, to_text};
///
/// let geometry = Geometry::new(4)?;
/// let form = Canonicalizer::new(&geometry)?.canonical(&geometry.parse("4... .... .... ..2.")?)?;
/// assert_eq!(to_text(&form), ".......1.....2..");
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
#[derive(Clone)]
pub struct Canonicalizer {
    geometry: Geometry,
    /// For each move, the cell that goes to each cell. They are sorted, so that moves which start alike
    /// stand together and can be ruled out together.
    sources: Vec<u16>,
    /// For each move and cell, the next move that differs from it in that cell or an earlier one.
    skips: Vec<u16>,
}

impl Canonicalizer {
    /// It is an error if the rules allow more than 50,000 moves, as plain boxes do from 8×8 up.
    /// For classic puzzles, see [`canon`](crate::canon).
    pub fn new(geometry: &Geometry) -> Result<Self, GeometryError> {
        let too_many = || {
            GeometryError::new(format!("{geometry} puzzles have too many symmetries to find their isomorphs"))
        };
        let moves = all_moves(&basic_moves(geometry)).ok_or_else(too_many)?;
        let mut sources: Vec<Vec<u16>> = moves
            .iter()
            .map(|moved| moved.sources(geometry.size()).map(|cell| cell as u16).collect())
            .collect();
        sources.sort_unstable();
        let cells = geometry.cells();
        let mut skips = vec![moves.len() as u16; moves.len() * cells];
        for next in (1..moves.len()).rev() {
            let shared = sources[next - 1].iter().zip(&sources[next]).take_while(|(a, b)| a == b).count();
            skips.copy_within(next * cells..next * cells + shared, (next - 1) * cells);
            skips[(next - 1) * cells + shared..next * cells].fill(next as u16);
        }
        Ok(Self { geometry: geometry.clone(), sources: sources.concat(), skips })
    }

    /// The form of a puzzle or a full grid. It is the same in every later release.
    pub fn canonical(&self, grid: &[u8]) -> Result<Vec<u8>, GeometryError> {
        self.geometry.check_fits(grid)?;
        let mut form = vec![0; grid.len()];
        self.write_form(grid, &mut form);
        Ok(form)
    }

    /// As [`Self::canonical`], for a grid that is known to fit.
    pub(crate) fn write_form(&self, grid: &[u8], least: &mut [u8]) {
        let (cells, mut index) = (grid.len(), 0);
        least.fill(u8::MAX);
        'moves: while let Some(sources) = self.sources.get(index * cells..(index + 1) * cells) {
            let (mut labels, mut used, mut is_less) = ([0; 32], 0, false);
            for (cell, (&source, least)) in sources.iter().zip(&mut *least).enumerate() {
                let value = usize::from(grid[usize::from(source)]) % 32;
                let is_first = (value != 0) & (labels[value] == 0);
                used += u8::from(is_first);
                labels[value] |= used * u8::from(is_first);
                if !is_less && labels[value] > *least {
                    index = self.skips[index * cells + cell].into();
                    continue 'moves;
                }
                is_less |= labels[value] < *least;
                *least = labels[value];
            }
            index += 1;
        }
    }
}

/// Every combination of the basic moves, unless there are too many.
fn all_moves(basic: &[LineMove]) -> Option<Vec<LineMove>> {
    let (mut all, mut seen, mut needed) =
        (vec![LineMove::none()], HashSet::from([LineMove::none()]), Vec::new());
    for moved in basic {
        if seen.contains(moved) {
            continue;
        }
        needed.push(moved);
        let mut done = 0;
        while let Some(&known) = all.get(done) {
            all.extend(needed.iter().map(|next| known.then(next)).filter(|&product| seen.insert(product)));
            done += 1;
            if all.len() > MOST_MOVES {
                return None;
            }
        }
    }
    Some(all)
}

impl std::fmt::Debug for Canonicalizer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Canonicalizer").field("geometry", &self.geometry).finish_non_exhaustive()
    }
}
