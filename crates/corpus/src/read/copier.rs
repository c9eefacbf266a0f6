//! Writing records back as they were read.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use encoding_rs::{UTF_16BE, WINDOWS_1252};

use super::layout::decode;
use super::records::Part;

/// Writes any selection of records, byte for byte, as a valid file of their layout.
#[derive(Debug, Default)]
pub(crate) struct Copier {
    /// The part whose header was written, and whose layout the file has.
    first: Option<Arc<Part>>,
    current: Option<Arc<Part>>,
    /// What must be written before another record.
    pending: Vec<u8>,
    /// The keys written, if the records are the members of a JSON object.
    keys: HashSet<Vec<u8>>,
}

impl Copier {
    /// Writes the part's header, unless one is already written. Call it for every chunk, so that a file
    /// with no records selected still has its header.
    pub fn begin(&mut self, part: &Arc<Part>, out: &mut dyn Write) -> io::Result<()> {
        self.current.iter().chain([part]).try_for_each(|part| refuse_other_lists(part))?;
        if self.current.as_ref().is_some_and(|current| Arc::ptr_eq(current, part)) {
            return Ok(());
        }
        self.current = Some(part.clone());
        let Some((format, _)) = part.text() else {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "the rows of an array cannot be copied"));
        };
        match self.first.as_ref().and_then(|first| first.text()) {
            // An empty file has no layout to impose.
            None if format.is_only_prose && format.header.is_empty() => {}
            None => {
                self.first = Some(part.clone());
                let header = &format.header;
                self.write(header, out)?;
                if format.has_header_row() {
                    self.end_line(header);
                }
            }
            // The last grid of a file has nothing after it to separate it from the next file's first.
            Some((first, _)) if first.is_multiline() && !first.is_document() => self.pending.push(b'\n'),
            Some(_) => {}
        }
        Ok(())
    }

    /// Writes the [raw bytes](super::Record::raw) of one record of the part last begun. Fails if that
    /// part's layout cannot share a file with the first one's.
    pub fn record(&mut self, raw: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let Some(current) = self.current.as_ref().filter(|_| !raw.is_empty()) else { return Ok(()) };
        let first = self.first.get_or_insert_with(|| current.clone());
        if !Arc::ptr_eq(first, current)
            && !first.text().zip(current.text()).is_some_and(|(a, b)| a.0.can_join(b.0))
        {
            let (first, other) = (first.name(), current.name());
            let cause =
                format!("records of {other} cannot be written after those of {first}: the layouts differ");
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        let mut line = Vec::new();
        current.schema().inspect(|schema| schema.write_line(raw, &mut line));
        let raw = if line.is_empty() { raw } else { &line };
        let is_document = first.text().is_some_and(|(format, _)| format.is_document());
        let (key, raw) = current
            .text()
            .filter(|_| is_document)
            .map_or((&[][..], raw), |(format, _)| format.as_json_member(raw));
        if !key.is_empty() && !self.keys.insert(key.to_vec()) {
            let (name, key) = (current.name(), decode(key));
            let cause = format!(
                "records of {name} cannot be copied, since the key {key} would be written twice; save them as a list"
            );
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        if !self.pending.is_empty() {
            self.write(&self.pending, out)?;
            self.pending.clear();
        }
        self.write(raw, out)?;
        match self.first.as_ref().and_then(|first| first.text()?.0.separator_and_footer()) {
            Some((separator, _)) => self.pending.extend_from_slice(separator),
            _ => self.end_line(raw),
        }
        Ok(())
    }

    /// Closes the file's structure, such as a JSON array.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.current.iter().try_for_each(|part| refuse_other_lists(part))?;
        match self.first.as_ref().and_then(|first| first.text()?.0.separator_and_footer()) {
            Some((_, footer)) => self.write(footer, out),
            _ => Ok(()),
        }
    }

    fn end_line(&mut self, written: &[u8]) {
        if !matches!(written.last(), Some(b'\n' | b'\r')) {
            self.pending.push(b'\n');
        }
    }

    /// Writes text in the encoding that it was read in. A file that starts in UTF-16 stays in it.
    fn write(&self, bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let encoding = |part: &Option<Arc<Part>>| Some(part.as_ref()?.text()?.1);
        if let Some(wide) = encoding(&self.first).filter(|encoding| !encoding.is_ascii_compatible()) {
            let store = if wide == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            return out.write_all(&decode(bytes).encode_utf16().flat_map(store).collect::<Vec<u8>>());
        }
        match encoding(&self.current) == Some(WINDOWS_1252) {
            true => out.write_all(&WINDOWS_1252.encode(&decode(bytes)).0),
            false => out.write_all(bytes),
        }
    }
}

/// Fails for JSON with several lists, as far as it has been cut: one list of copies cannot stand for them.
fn refuse_other_lists(part: &Part) -> io::Result<()> {
    if !part.surroundings().has_other_lists {
        return Ok(());
    }
    let cause = format!(
        "records of {} cannot be copied, since its JSON has several lists or columns; save it as one list of records",
        part.name()
    );
    Err(io::Error::new(io::ErrorKind::InvalidData, cause))
}
