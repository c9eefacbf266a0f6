//! The few vector operations that the commonest records need. Over so few bytes they beat `memchr`,
//! whose choice of instruction set costs a call.

use wide::u8x16;

use crate::grid::Grid;

const LANES: usize = 16;

#[inline(always)]
fn load(bytes: &[u8]) -> u8x16 {
    u8x16::from_array(std::array::from_fn(|lane| bytes[lane]))
}

/// Eighty-one digits and dots, as values that stay in registers until they are stored.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    vectors: [u8x16; 5],
    last: u8,
}

impl Cells {
    /// Reads the 81 bytes that start `text`.
    #[inline(always)]
    pub(super) fn read(text: &[u8]) -> Option<Self> {
        let text = text.first_chunk::<81>()?;
        let vectors: [u8x16; 5] = std::array::from_fn(|at| {
            let bytes = load(&text[at * LANES..][..LANES]);
            (bytes - u8x16::splat(b'0')) & !bytes.simd_eq(u8x16::splat(b'.'))
        });
        let last = if text[80] == b'.' { 0 } else { text[80].wrapping_sub(b'0') };
        let nine = u8x16::splat(9);
        let most = vectors.into_iter().fold(nine, u8x16::max);
        (most == nine && last <= 9).then_some(Self { vectors, last })
    }

    #[inline(always)]
    pub(super) fn has_blank(self) -> bool {
        let least = self.vectors.into_iter().fold(u8x16::splat(9), u8x16::min);
        least.simd_eq(u8x16::splat(0)).to_bitmask() != 0 || self.last == 0
    }

    #[inline(always)]
    pub(crate) fn grid(self) -> Grid {
        let mut values = [self.last; 81];
        for (values, vector) in values.chunks_exact_mut(LANES).zip(self.vectors) {
            values.copy_from_slice(&vector.to_array());
        }
        Grid::from_valid_values(values)
    }
}

/// The position 80 bytes after `at` if no line end or quote can lie between, as in a solution. Else `at`.
#[inline(always)]
pub(super) fn skip_long_field(bytes: &[u8], at: usize) -> usize {
    let Some(text) = bytes.get(at..at + 5 * LANES) else { return at };
    let above_quote = u8x16::splat(b'"' + 1);
    let least = text.chunks_exact(LANES).map(load).fold(above_quote, u8x16::min);
    if least == above_quote { at + text.len() } else { at }
}

/// The position of the first line end or `other` from `at`. The last few bytes of `bytes` are not searched.
#[inline(always)]
pub(super) fn line_end_or(other: u8, bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let vector = load(bytes.get(at..at + LANES)?);
        let is = |byte| vector.simd_eq(u8x16::splat(byte));
        match (is(b'\n') | is(b'\r') | is(other)).to_bitmask() {
            0 => at += LANES,
            found => return Some(at + found.trailing_zeros() as usize),
        }
    }
}
