//! Ways of reading bytes, and what must hold whatever the bytes are. The tests and the fuzz targets share it.

use std::io::Write;
use std::sync::Arc;

use crate::read::copier::Copier;
use crate::read::layout::{Hints, Refusal, Stop, View, count_lines, detect};
use crate::read::records::{Part, Piece, Record, Records};
use crate::read::source::{ReadOptions, Reader, Source};
use ninefold_core::geometry::to_text;

/// All that a record shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub line: u64,
    /// 81 cells, 729 marks, or `!` and the cause.
    pub puzzle: String,
    pub solution: Option<String>,
    pub fields: Vec<String>,
    pub raw: Vec<u8>,
}

impl Seen {
    fn of(record: Record) -> Self {
        let puzzle = record.puzzle().map_or_else(|fault| format!("!{fault}"), |puzzle| puzzle.to_string());
        let solution =
            record.solution().map(|stated| stated.map_or_else(|f| format!("!{f}"), |cells| to_text(&cells)));
        let fields = record.fields().into_iter().map(String::from).collect();
        Self { line: record.line(), puzzle, solution, fields, raw: record.raw().to_vec() }
    }
}

/// The outcome of reading everything.
#[derive(Debug)]
pub struct Read {
    /// In input order.
    pub records: Vec<Seen>,
    /// What the reader has to say of each part.
    pub summary: Vec<String>,
    /// How many lines of the last part were skipped.
    pub skipped: u64,
    /// The columns of the last part that were not judged.
    pub unjudged: Vec<String>,
    /// The records that were kept, as a `Copier` writes them, or its refusal of JSON with several lists.
    pub copy: Result<Vec<u8>, String>,
}

/// Reads files with these contents, in chunks of about `hint` records, and copies those that `keep` picks.
pub(crate) fn read_files(
    files: &[&[u8]],
    options: &ReadOptions,
    hint: usize,
    keep: &dyn Fn(usize) -> bool,
) -> Result<Read, String> {
    let save = |bytes: &&[u8]| {
        tempfile::NamedTempFile::new().and_then(|mut file| file.write_all(bytes).map(|()| file))
    };
    let files: Vec<_> = files.iter().map(|bytes| save(bytes).unwrap()).collect();
    let sources: Vec<_> = files.iter().map(|file| Source::File(file.path().into())).collect();
    let unnamed =
        |text: String| sources.iter().fold(text, |text, source| text.replace(&source.name(), "FILE"));
    let several_lists = |error: std::io::Error| {
        let cause = unnamed(error.to_string());
        assert!(cause.contains("its JSON has several lists"), "not copied: {cause}");
        cause
    };
    let mut reader = Reader::open(&sources, options).map_err(|error| unnamed(error.to_string()))?;
    let (mut records, mut copier) = (Records::default(), Copier::default());
    let (mut seen, mut copy, mut copied) = (Vec::new(), Vec::new(), Ok(()));
    let mut last = None;
    while let Some(chunk) = reader.next_chunk(hint).map_err(|error| unnamed(error.to_string()))? {
        last = Some(chunk.part().clone());
        chunk.parse(&mut records).map_err(|error| unnamed(error.to_string()))?;
        copied = copied.and_then(|()| copier.begin(records.part(), &mut copy).map_err(several_lists));
        for record in records.iter() {
            assert_eq!(record.fields().len(), records.part().field_names().len());
            if copied.is_ok() && keep(seen.len()) {
                copier.record(record.raw(), &mut copy).map_err(|error| unnamed(error.to_string()))?;
            }
            seen.push(Seen::of(record));
        }
        assert!(Some(reader.consumed_bytes()) <= reader.total_bytes());
    }
    let copy = copied.and_then(|()| copier.finish(&mut copy).map_err(several_lists)).map(|()| copy);
    let (skipped, unjudged) = last
        .map_or_else(Default::default, |part: Arc<Part>| (part.skipped_lines().0, part.unjudged_columns()));
    Ok(Read {
        skipped,
        unjudged,
        records: seen,
        summary: reader.finish().unwrap().into_iter().map(unnamed).collect(),
        copy,
    })
}

/// Reads a text as if it arrived `burst` bytes at a time, cutting a chunk as soon as one can be.
pub fn trickle(text: &[u8], burst: usize, target: usize) -> Option<Vec<Seen>> {
    let hints = &Hints::default();
    let view =
        |from: usize, to: usize| View { bytes: &text[from..to.min(text.len())], complete: to > text.len() };
    let mut arrived = burst;
    let format = loop {
        match detect(view(0, arrived), hints) {
            Err(Refusal::More) if arrived <= text.len() => arrived += burst.max(arrived / 8),
            found => break found.inspect_err(|refusal| assert_ne!(*refusal, Refusal::More)).ok()?,
        }
    };
    let (mut at, mut nesting) = (format.header.len(), format.start());
    let mut first_line = 1 + count_lines(&format.header);
    let format = Arc::new(format);
    let part = Arc::new(Part::of_text(String::new(), 0, encoding_rs::UTF_8, format.clone()));
    let (bytes, mut records, mut seen) = (Arc::new(text.to_vec()), Records::default(), Vec::new());
    loop {
        let (view, before) = (view(at, arrived), nesting);
        let length = match format.cut(view, target, &mut nesting) {
            Ok(length) => length,
            Err(Stop::More) if !view.complete => {
                arrived += burst;
                continue;
            }
            Err(Stop::End) => return Some(seen),
            Err(Stop::More) => panic!("more was asked for after the end"),
            Err(Stop::TooLong | Stop::TooDeep | Stop::OtherRules(_)) => return None,
        };
        let (format, bytes, seen_range) = (format.clone(), bytes.clone(), at..at + view.bytes.len());
        let complete = view.complete;
        let piece = Piece { format, bytes, seen: seen_range, complete, length, nesting: before, fault: None };
        let findings = records.read_text(&part, piece).unwrap();
        records.accept(findings, first_line);
        seen.extend(records.iter().map(Seen::of));
        first_line += count_lines(&view.bytes[..length]);
        at += length;
    }
}

/// Checks that a text gives the same records however it arrives and wherever it is cut.
pub fn assert_cuts_do_not_matter(text: &[u8], burst: usize, target: usize) {
    assert_eq!(trickle(text, burst, target), trickle(text, text.len() + 1, usize::MAX));
}

/// Checks that chunk sizes, mapping and sharding change nothing, and returns the records.
pub fn assert_reads_alike(files: &[&[u8]], hint: usize, shards: u64) -> Result<Vec<Seen>, String> {
    let read =
        |options: &ReadOptions, hint| read_files(files, options, hint, &|_| false).map(|read| read.records);
    #[cfg(unix)]
    crate::read::guard_mapped_files();
    let whole = read(&ReadOptions::default(), 4096);
    assert_eq!(read(&ReadOptions { map: true, ..ReadOptions::default() }, hint).ok(), whole.clone().ok());
    for no_line_numbers in [false, true] {
        let shard = |k| ReadOptions {
            shard: format!("{k}/{shards}").parse().ok(),
            no_line_numbers,
            ..Default::default()
        };
        let joined: Result<Vec<_>, _> = (1..=shards).map(|k| read(&shard(k), hint)).collect();
        let comparable = |records: Vec<Seen>| -> Vec<_> {
            records
                .into_iter()
                .map(|seen| Seen { line: if no_line_numbers { 0 } else { seen.line }, ..seen })
                .collect()
        };
        assert_eq!(joined.ok().map(|parts| comparable(parts.concat())), whole.clone().ok().map(comparable));
    }
    whole
}
