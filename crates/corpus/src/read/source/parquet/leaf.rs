//! Decoded rows of one leaf of a Parquet schema.
//!
//! A row has one *entry* for each item of its lists, or just one. Each entry has two levels: how many of the
//! optional or repeated fields above it are `defined`, and the depth of the list that it continues (`repeated`,
//! 0 at the start of a row). Only an entry that is defined all the way down has a value.
//!
//! ```text
//! rows      [5, null]  null  []  [7]
//! defined    3  2      0     1    3
//! repeated   0  1      0     0    0
//! values     5                    7
//! ```

use std::ops::Range;

use bytes::Bytes;
use parquet::basic::Type;
use parquet::data_type::ByteArray;
use parquet::schema::types::ColumnDescriptor;

pub(crate) struct LeafRows {
    pub(crate) defined: Vec<i16>,
    pub(crate) repeated: Vec<i16>,
    /// Numbers as they lie in memory, of `width` bytes each.
    pub(crate) numbers: Vec<u8>,
    /// The values if `width` is 0. They share the bytes of their page or dictionary.
    pub strings: Vec<ByteArray>,
    /// In their place, a page of strings that all take this many bytes, with the 4 of their length.
    even: Option<(Bytes, usize)>,
    pub(super) width: usize,
    /// The greatest weight of a row.
    pub(super) heaviest: usize,
    fully_defined: i16,
    /// The first entry and the first value of each row.
    starts: Vec<(u32, u32)>,
}

impl LeafRows {
    pub fn new(column: &ColumnDescriptor) -> Self {
        let width = match column.physical_type() {
            Type::BOOLEAN => 1,
            Type::INT32 | Type::FLOAT => 4,
            Type::INT64 | Type::DOUBLE => 8,
            Type::INT96 => 12,
            Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY => 0,
        };
        let (defined, repeated, numbers, strings, starts) = Default::default();
        Self {
            defined,
            repeated,
            numbers,
            strings,
            even: None,
            width,
            heaviest: 0,
            fully_defined: column.max_def_level(),
            starts,
        }
    }

    /// Takes plainly encoded strings as they lie, if there are `rows` of them and all are equally long, as grids are.
    pub(super) fn of_even_strings(column: &ColumnDescriptor, values: Bytes, rows: usize) -> Option<Self> {
        let length = *values.first_chunk::<4>()?;
        let stride = u32::from_le_bytes(length) as usize + 4;
        if stride.checked_mul(rows) != Some(values.len())
            || !values.chunks_exact(stride).all(|value| value[..4] == length)
        {
            return None;
        }
        let (defined, repeated) = (vec![column.max_def_level(); rows], vec![0; rows]);
        let starts = (0..rows as u32).map(|row| (row, row)).collect();
        Some(Self {
            defined,
            repeated,
            starts,
            heaviest: stride - 3,
            even: Some((values, stride)),
            ..Self::new(column)
        })
    }

    #[inline(always)]
    fn string(&self, at: usize) -> &[u8] {
        match &self.even {
            Some((values, stride)) => &values[at * stride + 4..(at + 1) * stride],
            None => self.strings[at].data(),
        }
    }

    /// The string of a row that is not a list, unless it is null.
    #[inline(always)]
    pub(super) fn only_string(&self, row: usize) -> Option<&[u8]> {
        (self.defined[row] == self.fully_defined).then(|| self.string(self.starts[row].1 as usize))
    }

    /// Finds where rows start, once the entries are in place.
    pub(super) fn index_rows(&mut self) {
        let mut values = 0;
        self.starts.clear();
        for (entry, (&defined, &repeated)) in (0..).zip(self.defined.iter().zip(&self.repeated)) {
            if repeated == 0 {
                self.starts.push((entry, values));
            }
            values += u32::from(defined == self.fully_defined);
        }
        self.heaviest = (0..self.rows()).map(|row| self.row(row).weight()).max().unwrap_or(0);
    }

    /// How many rows start in it. A page may open with the rest of the last page's last row.
    pub(super) fn rows(&self) -> usize {
        self.starts.len()
    }

    /// The entry and the value at which a row starts, or else those past the last.
    #[inline]
    pub(super) fn start(&self, row: usize) -> (usize, usize) {
        match self.starts.get(row) {
            Some(&(entry, value)) => (entry as usize, value as usize),
            None if self.even.is_some() => (self.defined.len(), self.defined.len()),
            None => {
                (self.defined.len(), self.numbers.len().checked_div(self.width).unwrap_or(self.strings.len()))
            }
        }
    }

    /// Appends what lies between two of the [starts](Self::start) of `other`.
    pub(super) fn extend(&mut self, other: &Self, from: (usize, usize), to: (usize, usize)) {
        self.defined.extend(&other.defined[from.0..to.0]);
        self.repeated.extend(&other.repeated[from.0..to.0]);
        self.numbers.extend(&other.numbers[from.1 * self.width..to.1 * self.width]);
        self.strings.extend_from_slice(other.strings.get(from.1..to.1).unwrap_or_default());
        if let Some((values, _)) = &other.even {
            self.strings.extend((from.1..to.1).map(|at| values.slice_ref(other.string(at)).into()));
        }
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> Entries<'_> {
        let (from, to) = (self.start(row), self.start(row + 1));
        Entries { leaf: self, entries: from.0..to.0, values: from.1..to.1 }
    }

    pub(crate) fn push_null(&mut self) {
        self.defined.push(0);
        self.repeated.push(0);
    }

    /// Appends the row that `packed` starts with, as [`Entries::pack`] wrote it, and moves past it.
    pub(crate) fn unpack(&mut self, packed: &mut &[u8]) {
        let mut take = |length: usize| packed.split_off(..length).expect("a packed row is whole");
        let count = |bytes: &[u8]| bytemuck::pod_read_unaligned::<u32>(bytes) as usize;
        let (entry, value) = self.start(usize::MAX);
        self.starts.push((entry as u32, value as u32));
        let levels = count(take(4));
        let (defined, repeated) = take(2 * levels).split_at(levels);
        self.defined.extend(defined.iter().map(|&level| i16::from(level)));
        self.repeated.extend(repeated.iter().map(|&level| i16::from(level)));
        let values = defined.iter().filter(|&&level| i16::from(level) == self.fully_defined).count();
        self.numbers.extend(take(values * self.width));
        for _ in 0..if self.width == 0 { values } else { 0 } {
            let length = count(take(4));
            self.strings.push(take(length).to_vec().into());
        }
    }
}

/// The entries of one row that have not been taken yet.
pub(super) struct Entries<'a> {
    leaf: &'a LeafRows,
    entries: Range<usize>,
    values: Range<usize>,
}

impl<'a> Entries<'a> {
    pub(super) fn defined(&self) -> &'a [i16] {
        &self.leaf.defined[self.entries.clone()]
    }

    pub(super) fn repeated(&self) -> &'a [i16] {
        &self.leaf.repeated[self.entries.clone()]
    }

    pub(super) fn width(&self) -> usize {
        self.leaf.width
    }

    pub(super) fn numbers(&self) -> &'a [u8] {
        &self.leaf.numbers[self.values.start * self.leaf.width..self.values.end * self.leaf.width]
    }

    #[inline]
    fn strings(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let leaf = self.leaf;
        self.values.clone().take_while(move |_| leaf.width == 0).map(move |at| leaf.string(at))
    }

    /// Takes the next entry, and returns its value if it has one.
    pub(super) fn pop(&mut self) -> Option<&'a [u8]> {
        let LeafRows { defined, fully_defined, numbers, width, .. } = self.leaf;
        let at = (defined[self.entries.next()?] == *fully_defined).then(|| self.values.next())??;
        Some(if *width == 0 { self.leaf.string(at) } else { &numbers[at * width..][..*width] })
    }

    /// About how many bytes it would take as text.
    #[inline]
    pub(super) fn weight(&self) -> usize {
        self.entries.len() + self.strings().map(<[u8]>::len).sum::<usize>()
    }

    /// Appends its count, its levels and its values, as if under `deeper` more optional fields.
    pub(super) fn pack(&self, deeper: u8, out: &mut Vec<u8>) {
        out.extend((self.entries.len() as u32).to_ne_bytes());
        out.extend(self.defined().iter().map(|&level| level as u8 + deeper));
        out.extend(self.repeated().iter().map(|&level| level as u8));
        out.extend(self.numbers());
        for string in self.strings() {
            out.extend((string.len() as u32).to_ne_bytes());
            out.extend(string);
        }
    }
}

impl PartialEq for Entries<'_> {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&[u8], &[u8])| std::ptr::eq(a, b) || a == b;
        (self.defined(), self.repeated(), self.numbers())
            == (other.defined(), other.repeated(), other.numbers())
            && self.strings().zip(other.strings()).all(is_same)
    }
}
