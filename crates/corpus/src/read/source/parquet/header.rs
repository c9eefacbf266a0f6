//! The header of a page. The `parquet` crate keeps its sizes private, and they are needed before it is expanded.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use crate::read::source::file::OpenFile;

#[derive(Clone, Copy, Default)]
pub(super) struct PageHeader {
    /// Where the page starts, header included, and where it ends.
    pub(super) start: u64,
    pub(super) end: u64,
    pub(super) is_dictionary: bool,
    pub(super) expanded_bytes: u64,
    /// How many values it has, nulls included.
    pub(super) entries: u64,
}

impl PageHeader {
    pub(super) fn read(file: &Arc<OpenFile>, start: u64) -> io::Result<Self> {
        let mut input = BufReader::with_capacity(512, file.section(start..file.length)).take(u64::MAX);
        let mut header = Self { start, end: start, ..Self::default() };
        read_struct(&mut input, &mut Vec::new(), &mut |field, number| match field {
            [1] => header.is_dictionary = number == 2,
            [2] => header.expanded_bytes = number,
            [3] => header.end = start.saturating_add(number),
            [5 | 7 | 8, 1] => header.entries = number,
            _ => {}
        })?;
        Ok(Self { end: header.end.saturating_add(u64::MAX - input.limit()), ..header })
    }
}

/// Reads a struct in Thrift's compact protocol, and reports each integer with the path of its field's numbers.
fn read_struct(
    input: &mut dyn Read,
    path: &mut Vec<u64>,
    found: &mut dyn FnMut(&[u64], u64),
) -> io::Result<()> {
    let mut field = 0;
    while let tag @ 1.. = byte(input)? {
        field = if tag >> 4 == 0 { varint(input)? >> 1 } else { field + u64::from(tag >> 4) };
        path.push(field);
        match tag & 15 {
            1 | 2 => {}
            // The lowest bit is the sign, and no size is negative.
            4..=6 => found(path, varint(input)?.rotate_right(1)),
            8 => _ = varint(input).and_then(|length| io::copy(&mut input.take(length), &mut io::sink()))?,
            12 if path.len() < 4 => read_struct(input, path, found)?,
            _ => return Err(io::Error::other("a page's header makes no sense")),
        }
        path.pop();
    }
    Ok(())
}

fn byte(input: &mut dyn Read) -> io::Result<u8> {
    let mut byte = [0];
    input.read_exact(&mut byte).map(|()| byte[0])
}

fn varint(input: &mut dyn Read) -> io::Result<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = byte(input)?;
        number |= u64::from(byte & 127) << shift;
        if byte < 128 {
            break;
        }
    }
    Ok(number)
}
