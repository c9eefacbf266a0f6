//! Deflate (RFC 1951) with Huffman codes alone.
//!
//! Rows of grids have next to no repeats, so this packs them as well as zlib's search for repeats does. With
//! `flate2` at level 2, solving Kaggle's puzzles to a `.csv.gz` takes four times as long; at level 1 it takes
//! nearly three times as long, and the file is half as large again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The 256 bytes, then the end of the block.
const SYMBOLS: usize = 257;

/// Four codes of this length and seven bits left over fit in a `u64`.
const LONGEST_CODE: u8 = 14;

/// `data` as a block that is not the last and that ends on a byte boundary, so that more can follow.
///
/// ```text
/// | header | length of each code, 4 bits each | a code for each byte | end | empty stored block |
/// ```
pub(super) fn deflate(data: &[u8]) -> Vec<u8> {
    let counts = count_symbols(data);
    let lengths = code_lengths(counts);
    let codes = codes(&lengths);
    let data_bits: usize =
        counts.iter().zip(lengths).map(|(count, length)| count * usize::from(length)).sum();
    let mut out = BitWriter::with_room(data_bits / 8 + SYMBOLS);

    write_header(&mut out, &lengths);
    let (fours, rest) = data.as_chunks::<4>();
    for four in fours {
        four.iter().for_each(|&byte| out.hold(codes[usize::from(byte)], lengths[usize::from(byte)]));
        out.release();
    }
    for symbol in rest.iter().map(|&byte| usize::from(byte)).chain([SYMBOLS - 1]) {
        out.write(codes[symbol], lengths[symbol]);
    }
    out.write(0, 3);
    let mut bytes = out.finish();
    bytes.extend([0, 0, 0xff, 0xff]);
    bytes
}

fn count_symbols(data: &[u8]) -> [usize; SYMBOLS] {
    // With one table, each count of a frequent byte would wait for the one before.
    let mut tables = [[0u32; 256]; 8];
    let (eights, rest) = data.as_chunks::<8>();
    let mut count = |bytes: &[u8]| {
        tables.iter_mut().zip(bytes).for_each(|(table, &byte)| table[usize::from(byte)] += 1);
    };
    eights.iter().for_each(|eight| count(eight));
    count(rest);
    std::array::from_fn(|symbol| match symbol {
        0..256 => tables.iter().map(|table| table[symbol] as usize).sum(),
        _ => 1,
    })
}

/// Huffman's lengths, with the rarest symbols counted as more frequent until no code is too long.
fn code_lengths(counts: [usize; SYMBOLS]) -> [u8; SYMBOLS] {
    let with_floor = |floor: usize| {
        let used = (0..SYMBOLS).filter(|&symbol| counts[symbol] > 0);
        let mut trees: BinaryHeap<_> =
            used.map(|symbol| (Reverse(counts[symbol].max(floor)), vec![symbol])).collect();
        let mut lengths = [0; SYMBOLS];
        while let (Some((Reverse(a), mut leaves)), Some((Reverse(b), more))) = (trees.pop(), trees.pop()) {
            leaves.extend(more);
            leaves.iter().for_each(|&symbol| lengths[symbol] += 1);
            trees.push((Reverse(a + b), leaves));
        }
        lengths
    };
    let mut attempts = (0..usize::BITS).map(|power| with_floor(1 << power));
    let fitting = attempts.find(|lengths| lengths.iter().all(|&length| length <= LONGEST_CODE));
    fitting.expect("equal counts give codes of at most 9 bits")
}

/// The canonical codes of these lengths, with their bits in the order in which they are written.
fn codes(lengths: &[u8; SYMBOLS]) -> [u16; SYMBOLS] {
    let (mut codes, mut next) = ([0; SYMBOLS], 0);
    for length in 1..=LONGEST_CODE {
        for symbol in (0..SYMBOLS).filter(|&symbol| lengths[symbol] == length) {
            codes[symbol] = reversed(next, length);
            next += 1;
        }
        next *= 2;
    }
    codes
}

fn reversed(code: u16, length: u8) -> u16 {
    code.reverse_bits() >> (16 - length)
}

fn write_header(out: &mut BitWriter, lengths: &[u8; SYMBOLS]) {
    // Dynamic codes; 257 symbols; two distances, as some readers want a full tree; 19 length codes.
    for (value, bits) in [(0b100, 3), (0, 5), (1, 5), (15, 4)] {
        out.write(value, bits);
    }
    // The three codes for runs come first and are unused. Each length from 0 to 15 takes four bits.
    (0..19).for_each(|code| out.write(if code < 3 { 0 } else { 4 }, 3));
    lengths.iter().chain(&[1, 1]).for_each(|&length| out.write(reversed(length.into(), 4), 4));
}

/// Packs bits into bytes, lowest first.
struct BitWriter {
    bytes: Vec<u8>,
    /// How many of the bytes are complete.
    complete: usize,
    held: u64,
    held_bits: u32,
}

impl BitWriter {
    fn with_room(bytes: usize) -> Self {
        Self { bytes: vec![0; bytes + size_of::<u64>()], complete: 0, held: 0, held_bits: 0 }
    }

    #[inline(always)]
    fn hold(&mut self, code: u16, length: u8) {
        self.held |= u64::from(code) << self.held_bits;
        self.held_bits += u32::from(length);
    }

    /// Stores all that is held, and goes on holding the bits of an incomplete byte.
    #[inline(always)]
    fn release(&mut self) {
        self.bytes[self.complete..self.complete + 8].copy_from_slice(&self.held.to_le_bytes());
        self.complete += self.held_bits as usize / 8;
        self.held >>= self.held_bits / 8 * 8;
        self.held_bits %= 8;
    }

    #[inline(always)]
    fn write(&mut self, code: u16, length: u8) {
        self.hold(code, length);
        self.release();
    }

    #[inline(always)]
    fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.complete + usize::from(self.held_bits > 0));
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn zlib_reads_back_every_length_and_skew() {
        let every_byte = Vec::from_iter(0..=255);
        // Counts that double give Huffman's longest codes.
        let skewed: Vec<u8> = (0..18).flat_map(|power| vec![power; 1 << power]).collect();
        let short = (1..20).map(|length| &b"53..7....6..195....9"[..length]);
        for data in short.chain([&every_byte[..], &skewed, &[7; 1000]]) {
            let stream = [deflate(data), deflate(data), vec![3, 0]].concat();
            let mut back = Vec::new();
            flate2::read::DeflateDecoder::new(&stream[..]).read_to_end(&mut back).unwrap();
            assert_eq!(back, data.repeat(2));
        }
    }
}
