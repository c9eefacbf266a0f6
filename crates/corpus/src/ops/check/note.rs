//! All that the report needs of one record, packed into bytes so that it can wait in a temporary file.
//!
//! ```text
//! [ raw record ][ puzzle ][ problem ][ detail ][ [ field ][ field ]… ]
//! ```
//!
//! Each piece follows its length, in 4 bytes.

use super::problem::{Problem, Problems};
use crate::ops::answers::puzzle_value;
use crate::read::Record;

pub(super) struct Note<'a> {
    pub(super) raw: &'a [u8],
    gravest: Option<Problem>,
    puzzle: &'a [u8],
    detail: &'a [u8],
    fields: &'a [u8],
}

impl<'a> Note<'a> {
    pub(super) fn write(
        out: &mut Vec<u8>,
        record: Record,
        problems: &Problems,
        raw: bool,
        fields: &[Vec<u8>],
    ) {
        write_piece(out, |out| out.extend_from_slice(if raw { record.raw() } else { &[] }));
        write_piece(out, |out| puzzle_value(record).write_bare(out));
        write_piece(out, |out| out.extend(problems.gravest().map(|problem| problem as u8)));
        write_piece(out, |out| out.extend_from_slice(problems.detail().as_bytes()));
        write_piece(out, |out| {
            for field in fields {
                write_piece(out, |out| out.extend_from_slice(field));
            }
        });
    }

    /// Reads the note at the start of `bytes`.
    pub(super) fn read(bytes: &'a [u8]) -> Self {
        let mut pieces = pieces(bytes);
        let [raw, puzzle, problem, detail, fields] = [(); 5].map(|()| pieces.next().unwrap_or_default());
        let gravest = problem.first().map(|&index| Problem::ALL[usize::from(index)]);
        Self { raw, gravest, puzzle, detail, fields }
    }

    pub(super) fn puzzle(&self) -> &'a str {
        text(self.puzzle)
    }

    pub(super) fn problems(&self) -> Problems {
        Problems::of(self.gravest, text(self.detail))
    }

    pub(super) fn fields(&self) -> Vec<&'a [u8]> {
        pieces(self.fields).collect()
    }
}

fn write_piece(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    out.extend([0; 4]);
    write(out);
    let length = (out.len() - start - 4) as u32;
    out[start..start + 4].copy_from_slice(&length.to_le_bytes());
}

fn pieces(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        bytes = rest;
        bytes.split_off(..u32::from_le_bytes(*length) as usize)
    })
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("this piece was written from text")
}
