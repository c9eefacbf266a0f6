//! The few vector operations that the commonest records need. Over so few bytes they beat `memchr`,
//! whose choice of instruction set costs a call.

use wide::u8x16;

use crate::read::arrow::GridEntry;
use ninefold_core::grid::Grid;

const LANES: usize = 16;

#[inline(always)]
fn load(bytes: &[u8]) -> u8x16 {
    u8x16::from_array(std::array::from_fn(|lane| bytes[lane]))
}

/// The values of 16 digits and dots. Any other byte gives a value over 9.
#[inline(always)]
fn values(text: &[u8]) -> u8x16 {
    let bytes = load(text);
    (bytes - u8x16::splat(b'0')) & !bytes.simd_eq(u8x16::splat(b'.'))
}

/// Eighty-one digits and dots, as values that stay in registers until they are stored.
#[derive(Clone, Copy)]
pub struct Cells {
    vectors: [u8x16; 5],
    last: u8,
}

impl Cells {
    /// Reads the 81 bytes that start `text`.
    #[inline(always)]
    pub(super) fn read(text: &[u8]) -> Option<Self> {
        let text = text.first_chunk::<81>()?;
        let vectors: [u8x16; 5] = std::array::from_fn(|at| values(&text[at * LANES..][..LANES]));
        let last = if text[80] == b'.' { 0 } else { text[80].wrapping_sub(b'0') };
        Self::checked(vectors, last)
    }

    /// Reads a row of an array, if it is a 9×9 grid that is written in the commonest ways.
    #[inline(always)]
    pub fn of(entry: GridEntry) -> Option<Self> {
        match entry {
            GridEntry::Text(text) if text.len() == 81 => Self::read(text),
            GridEntry::Cells(cells) if cells.len() == 81 => {
                Self::checked(std::array::from_fn(|at| load(&cells[at * LANES..][..LANES])), cells[80])
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn checked(vectors: [u8x16; 5], last: u8) -> Option<Self> {
        let nine = u8x16::splat(9);
        let most = vectors.into_iter().fold(nine, u8x16::max);
        (most == nine && last <= 9).then_some(Self { vectors, last })
    }

    #[inline(always)]
    pub(crate) fn has_blank(self) -> bool {
        let least = self.vectors.into_iter().fold(u8x16::splat(9), u8x16::min);
        least.simd_eq(u8x16::splat(0)).to_bitmask() != 0 || self.last == 0
    }

    #[inline(always)]
    pub fn grid(self) -> Grid {
        let mut values = [self.last; 81];
        for (values, vector) in values.chunks_exact_mut(LANES).zip(self.vectors) {
            values.copy_from_slice(&vector.to_array());
        }
        Grid::from_valid_values(values)
    }
}

/// Reads `text`, the digits and dots of a grid from 4×4 to 9×9, into `cells`. Returns whether it has a blank.
#[inline(always)]
pub(super) fn small_grid(text: &[u8], size: u8, cells: &mut [u8; 81]) -> Option<bool> {
    let (mut least, mut most) = (u8x16::splat(size), u8x16::splat(size));
    for at in (0..text.len()).step_by(LANES).map(|at| at.min(text.len() - LANES)) {
        let vector = values(&text[at..at + LANES]);
        (least, most) = (least.min(vector), most.max(vector));
        cells[at..at + LANES].copy_from_slice(&vector.to_array());
    }
    (most == u8x16::splat(size)).then(|| least.simd_eq(u8x16::splat(0)).to_bitmask() != 0)
}

/// The position of the first control character or one of `others` from `at`. The last few bytes are not searched.
#[inline(always)]
pub(super) fn control_or(others: [u8; 2], bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let vector = load(bytes.get(at..at + LANES)?);
        let is = |byte| vector.simd_eq(u8x16::splat(byte));
        let is_control = vector.simd_eq(vector.min(u8x16::splat(0x1f)));
        match (is_control | is(others[0]) | is(others[1])).to_bitmask() {
            0 => at += LANES,
            found => return Some(at + found.trailing_zeros() as usize),
        }
    }
}
