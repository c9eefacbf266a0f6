//! Reading the commonest ways to store a grid straight from their values.

use parquet::basic::{LogicalType, Type};

use super::field::ParquetField;
use super::leaf::Entries;
use super::plan::{LeafSet, Selector};
use crate::read::layout::Cells;
use ninefold_core::grid::Grid;

/// How a grid is stored, where it can be read with no text made of it.
pub(super) enum PlainGrid {
    String(usize),
    /// Integers, in one list or in a list of rows.
    List {
        leaf: usize,
        depth: i16,
    },
    /// An integer in each of 81 leaves.
    Cells(Vec<usize>),
}

impl PlainGrid {
    pub(super) fn of(selectors: &[Selector]) -> Option<Self> {
        let leaf = |selector: &Selector| selector.field.leaves.start;
        match (selectors.len(), plain_type(&selectors.first()?.field)?) {
            (1, (Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY, 0)) => {
                Some(Self::String(leaf(&selectors[0])))
            }
            (1, (Type::INT32 | Type::INT64, depth @ (1 | 2))) => {
                Some(Self::List { leaf: leaf(&selectors[0]), depth })
            }
            (81, _)
                if selectors
                    .iter()
                    .all(|cell| matches!(plain_type(&cell.field), Some((Type::INT32 | Type::INT64, 0)))) =>
            {
                Some(Self::Cells(selectors.iter().map(leaf).collect()))
            }
            _ => None,
        }
    }

    /// `read` takes 81 characters. Anything unusual is left for the general way.
    #[inline(always)]
    pub(super) fn read(
        &self,
        leaves: &LeafSet,
        row: usize,
        read: impl Fn(&[u8]) -> Option<Cells>,
    ) -> Option<Grid> {
        let mut cells = [0; 81];
        match *self {
            Self::String(leaf) => {
                let (strings, first) = leaves.0[leaf].as_ref()?;
                return read(strings.only_string(first + row).filter(|text| text.len() == 81)?)
                    .map(Cells::grid);
            }
            Self::List { leaf, depth } => {
                let entries = leaves.row(leaf, row)?;
                let is_row = |row: &[i16]| row[0] < 2 && row[1..] == [2; 8];
                (entries.repeated().len() == 81 && (depth == 1 || entries.repeated().chunks(9).all(is_row)))
                    .then_some(())?;
                narrow(&entries, &mut cells)?;
            }
            Self::Cells(ref all) => {
                all.iter()
                    .zip(cells.chunks_mut(1))
                    .try_for_each(|(&leaf, cell)| narrow(&leaves.row(leaf, row)?, cell))?;
            }
        }
        Grid::from_values(cells)
    }
}

/// Copies as many integers as there are `cells`, unless one is null.
#[inline]
fn narrow(entries: &Entries, cells: &mut [u8]) -> Option<()> {
    let numbers = Some(entries.numbers()).filter(|numbers| numbers.len() == entries.width() * cells.len())?;
    match entries.width() {
        4 => cells
            .iter_mut()
            .zip(numbers.as_chunks().0)
            .for_each(|(cell, &n)| *cell = u32::from_ne_bytes(n).min(255) as u8),
        _ => cells
            .iter_mut()
            .zip(numbers.as_chunks().0)
            .for_each(|(cell, &n)| *cell = u64::from_ne_bytes(n).min(255) as u8),
    }
    Some(())
}

/// The physical type and the depth in lists of a field that is only plain strings or integers.
fn plain_type(field: &ParquetField) -> Option<(Type, i16)> {
    let column = field.only_leaf()?;
    let is_plain =
        matches!(column.logical_type_ref(), None | Some(LogicalType::String | LogicalType::Integer(_)));
    is_plain.then(|| (column.physical_type(), column.max_rep_level()))
}
