//! Writing records back as they were read.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use encoding_rs::{UTF_8, UTF_16BE};

use super::part::Part;
use super::printable::{decode, is_formula};
use super::rows::write_csv;
use super::rules::RuleChoice;
use super::text::{BOM, Format};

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
    /// The line that gives the rules, if it is to take the place of any in the header.
    pub(crate) comment: Option<String>,
    /// What the header row gains, if the records are given more columns.
    pub(crate) more_names: Option<Vec<u8>>,
}

fn refusal<T>(cause: String) -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::InvalidData, cause))
}

/// Where the line ends at the end of a text start.
pub(crate) fn line_end(text: &[u8]) -> usize {
    text.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1)
}

fn with_comment(header: &[u8], comment: &str) -> Vec<u8> {
    let (mark, lines) = header.split_at(if header.starts_with(BOM) { BOM.len() } else { 0 });
    let lines = lines.split_inclusive(|&byte| byte == b'\n');
    let others = lines.filter(|line| RuleChoice::of_comment(&decode(line.trim_ascii())).is_none());
    [mark, comment.as_bytes()].into_iter().chain(others).flatten().copied().collect()
}

impl Copier {
    /// Writes the part's header, unless one is already written. Call it for every chunk, so that a file
    /// with no records selected still has its header.
    pub fn begin(&mut self, part: &Arc<Part>, out: &mut dyn Write) -> io::Result<()> {
        if self.current.as_ref().is_some_and(|current| Arc::ptr_eq(current, part)) {
            return Ok(());
        }
        self.current = Some(part.clone());
        let Some([header, _]) = &part.plan().frame else {
            let name = part.name();
            return refusal(format!(
                "records of {name} cannot be copied, since it has several lists or columns; save it as one list of records"
            ));
        };
        match &self.first {
            // An empty file has no layout to impose.
            None if part.is_empty() => {}
            None => {
                self.first = Some(part.clone());
                let mut header =
                    self.comment.as_ref().map_or_else(|| header.clone(), |line| with_comment(header, line));
                let end = line_end(&header);
                header.splice(end..end, self.more_names.clone().unwrap_or_default());
                self.write(&header, out)?;
                if part.plan().is_by_line() && !matches!(&header[..], b"" | BOM) {
                    self.end_line(&header);
                }
            }
            // The last grid of a file has nothing after it to separate it from the next file's first.
            Some(first) if first.plan().format == Format::Typed => self.pending.push(b'\n'),
            Some(_) => {}
        }
        Ok(())
    }

    /// Writes the [raw bytes](super::Record::raw) of one record of the part last begun. Fails if that
    /// part's layout cannot share a file with the first one's.
    pub fn record(&mut self, raw: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let Some(current) = self.current.as_ref().filter(|_| !raw.is_empty()) else { return Ok(()) };
        let first = self.first.get_or_insert_with(|| current.clone());
        if !Arc::ptr_eq(first, current) && !first.plan().can_join(current.plan()) {
            let (first, other) = (first.name(), current.name());
            return refusal(format!(
                "records of {other} cannot be written after those of {first}: the layouts differ"
            ));
        }
        let (format, mut line) = (first.plan().format, Vec::new());
        if let Some(schema) = current.schema() {
            let mut texts = schema.texts(raw);
            for text in texts.iter_mut().filter(|text| str::from_utf8(text).is_ok_and(is_formula)) {
                text.to_mut().insert(0, b'\'');
            }
            write_csv(texts, &mut line);
        }
        if format == (Format::JsonList { is_keyed: true })
            && let Some((key, _)) = current.plan().json_member(raw)
            && !self.keys.insert(key.to_vec())
        {
            let (name, key) = (current.name(), decode(key));
            return refusal(format!(
                "records of {name} cannot be copied, since the key {key} would be written twice; save them as a list"
            ));
        }
        let raw = if line.is_empty() { raw } else { &line };
        if !self.pending.is_empty() {
            self.write(&self.pending, out)?;
            self.pending.clear();
        }
        self.write(raw, out)?;
        match format {
            Format::JsonList { .. } => self.pending.push(b','),
            _ => self.end_line(raw),
        }
        Ok(())
    }

    /// Closes the file's structure, such as a JSON array.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        match self.first.as_ref().and_then(|first| first.plan().frame.as_ref()) {
            Some([_, footer]) => self.write(footer, out),
            None => Ok(()),
        }
    }

    fn end_line(&mut self, written: &[u8]) {
        if !matches!(written.last(), Some(b'\n' | b'\r')) {
            self.pending.push(b'\n');
        }
    }

    /// Writes text in the encoding that the first part was decoded from.
    fn write(&self, bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
        match self.first.as_ref().map_or(UTF_8, |first| first.encoding) {
            encoding if encoding == UTF_8 => out.write_all(bytes),
            encoding if encoding.is_ascii_compatible() => out.write_all(&encoding.encode(&decode(bytes)).0),
            wide => {
                let store = if wide == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
                out.write_all(&decode(bytes).encode_utf16().flat_map(store).collect::<Vec<u8>>())
            }
        }
    }
}
