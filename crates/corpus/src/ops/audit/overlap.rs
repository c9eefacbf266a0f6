//! Repeats within a corpus, and between its files, in one sense of "the same".

use super::bias::Repeats;
use crate::ops::classes::Form;
use crate::ops::spill::{Sorter, SpillError};

/// With more files than this, they are not compared two by two.
const MOST_PAIRED_FILES: usize = 32;

/// The bits of an entry that hold its file's number, and below that [`ONLY_STATED`].
const FILE: u64 = (1 << 24) - 1;

/// Marks a grid that a record states for a puzzle that is not unique. It can leak, but counts for nothing else.
const ONLY_STATED: u64 = 1;

/// 104 bits that stand for a class. Among a billion classes, two share them once in 10¹³ corpora.
#[derive(Clone, Copy)]
pub(super) struct ClassId([u64; 2]);

impl ClassId {
    pub(super) fn of(form: &Form) -> Self {
        Self([form.fingerprint(1), form.fingerprint(2) & !FILE])
    }

    pub(super) fn only_stated(self) -> Self {
        Self([self.0[0], self.0[1] | ONLY_STATED])
    }
}

/// Takes the class and file of each record.
pub(super) struct OverlapCounter(Sorter<[u64; 2]>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Overlap {
    pub classes: u64,
    /// How many records are not the first of their class.
    pub duplicates: u64,
    /// For each file, how many of its records repeat an earlier one of its own.
    pub(super) in_own_file: Vec<u64>,
    /// For each file, how many of its records have a match in some other file.
    pub(crate) in_other_files: Vec<u64>,
    /// `[a][b]` is how many records of file `a` have a match in file `b`. Empty if there are many files.
    pub(crate) in_file: Vec<Vec<u64>>,
    pub(super) repeats: Repeats,
}

impl OverlapCounter {
    pub(super) const MOST_FILES: usize = FILE as usize / 2 + 1;

    pub(super) fn new(memory: usize) -> Self {
        Self(Sorter::new(memory))
    }

    pub(super) fn push(&mut self, ClassId([high, low]): ClassId, file: usize) -> Result<(), SpillError> {
        self.0.push([high, low | (file as u64) << 1])
    }

    pub(super) fn finish(self, files: usize) -> Result<Overlap, SpillError> {
        let paired = if files <= MOST_PAIRED_FILES { files } else { 0 };
        let (in_other_files, in_file) = (vec![0; files], vec![vec![0; paired]; paired]);
        let mut overlap =
            Overlap { in_own_file: vec![0; files], in_other_files, in_file, ..Overlap::default() };
        let sorted = self.0.finish()?;
        let (mut reader, mut class, mut counted) = (sorted.read()?, Vec::new(), 0);
        while let Some(([high, low], records)) = reader.next_group(|a, b| a == b)? {
            let file = (low & FILE) as usize >> 1;
            match class.last_mut() {
                Some((last, in_file)) if *last == file => *in_file += records,
                _ => class.push((file, records)),
            }
            if low & ONLY_STATED == 0 {
                counted += records;
                overlap.in_own_file[file] += records - 1;
            }
            if reader.peek().is_none_or(|next| next[0] != high || next[1] ^ low > FILE) {
                overlap.add_class(&class, std::mem::take(&mut counted));
                class.clear();
            }
        }
        Ok(overlap)
    }
}

impl Overlap {
    /// Takes the files that have records of one class, each with their number, and how many of the records count.
    fn add_class(&mut self, class: &[(usize, u64)], counted: u64) {
        if counted > 0 {
            self.classes += 1;
            self.duplicates += counted - 1;
            self.repeats.add_class(counted);
        }
        if class.len() == 1 {
            return;
        }
        for &(file, records) in class {
            self.in_other_files[file] += records;
            if let Some(row) = self.in_file.get_mut(file) {
                class.iter().filter(|other| other.0 != file).for_each(|other| row[other.0] += records);
            }
        }
    }
}
