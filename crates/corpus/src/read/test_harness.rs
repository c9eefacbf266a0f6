//! Ways of reading bytes, and what must hold whatever the bytes are. The tests and the fuzz targets share it.

use std::io::Write;
use std::sync::Arc;

use super::copier::Copier;
use super::options::{ReadOptions, SolutionUse};
use super::part::Part;
use super::records::{Record, Records};
use super::source::{Reader, Source};
use super::text::{Piece, Stop, View, count_lines, plan};
use ninefold_core::geometry::to_text;

/// All that a record shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub line: u64,
    /// 81 cells, 729 marks, or `!` and the cause.
    pub puzzle: String,
    pub solution: Option<String>,
    pub other_grids: usize,
    pub fields: Vec<String>,
    pub raw: Vec<u8>,
}

impl Seen {
    fn of(record: Record) -> Self {
        let puzzle = record.puzzle().map_or_else(|fault| format!("!{fault}"), |puzzle| puzzle.to_string());
        let solution =
            record.solution().map(|stated| stated.map_or_else(|f| format!("!{f}"), |cells| to_text(&cells)));
        let (fields, raw) = (record.fields(), record.raw().to_vec());
        assert_eq!(fields.len(), record.part().field_names().len());
        Self { line: record.line(), puzzle, solution, other_grids: record.other_grids().len(), fields, raw }
    }
}

/// The outcome of reading everything.
#[derive(Debug)]
pub struct Read {
    pub records: Vec<Seen>,
    /// What the reader has to say of each part.
    pub summary: Vec<String>,
    /// The records that were kept, as a `Copier` writes them, or its refusal.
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
    let unnamed = |text: &dyn ToString| {
        sources.iter().fold(text.to_string(), |text, source| text.replace(&source.name(), "FILE"))
    };
    let mut reader = Reader::open(&sources, options).map_err(|error| unnamed(&error))?;
    let (mut records, mut copier) = (Records::default(), Copier::default());
    let (mut seen, mut copy, mut copied) = (Vec::new(), Vec::new(), Ok(()));
    while let Some(chunk) = reader.next_chunk(hint).map_err(|error| unnamed(&error))? {
        chunk.parse(&mut records).map_err(|error| unnamed(&error))?;
        copied = copied.and_then(|()| copier.begin(records.part(), &mut copy));
        for record in records.iter() {
            if keep(seen.len()) {
                copied = copied.and_then(|()| copier.record(record.raw(), &mut copy));
            }
            seen.push(Seen::of(record));
        }
        assert!(Some(reader.consumed_bytes()) <= reader.total_bytes());
    }
    let copy = copied.and_then(|()| copier.finish(&mut copy)).map(|()| copy).map_err(|error| unnamed(&error));
    Ok(Read {
        records: seen,
        summary: reader.finish().unwrap().iter().map(|line| unnamed(line)).collect(),
        copy,
    })
}

/// Reads a text as a check does, as if it arrived `burst` bytes at a time, cutting a chunk as soon as one can be.
fn trickle(text: &[u8], burst: usize, target: usize, is_fast: bool) -> Option<Vec<Seen>> {
    let view = |from: usize, to: usize| View {
        bytes: &text[from..to.clamp(from, text.len())],
        complete: to > text.len(),
    };
    let options = ReadOptions { solutions: SolutionUse::Checked, ..ReadOptions::default() };
    let mut plan = plan(view(0, usize::MAX), &options, true, false).ok()??;
    plan.skeleton.take_if(|_| !is_fast);
    let (mut at, mut arrived, plan) = (plan.start, plan.start, Arc::new(plan));
    let part = Arc::new(Part::of_text("", 0, plan.clone(), encoding_rs::UTF_8));
    let (bytes, mut records, mut seen) = (Arc::new(text.to_vec()), Records::default(), Vec::new());
    let mut first_line = 1 + count_lines(&text[..at]);
    loop {
        let view = view(at, arrived);
        let length = match plan.cut(view, target) {
            Ok(length) => length,
            Err(Stop::More) if !view.complete => {
                arrived += burst.max(view.bytes.len() / 8);
                continue;
            }
            Err(Stop::End) => return Some(seen),
            Err(Stop::More) => panic!("more was asked for after the end"),
            Err(Stop::TooLong) => return None,
        };
        let (plan, bytes, complete) = (plan.clone(), bytes.clone(), view.complete);
        let piece = Piece { plan, bytes, seen: at..at + view.bytes.len(), complete, length, fault: None };
        let findings = records.read_text(&part, piece).ok().filter(|findings| findings.fatal.is_none())?;
        assert_eq!(findings.length, length);
        records.accept(findings, first_line);
        seen.extend(records.iter().map(Seen::of));
        first_line += count_lines(&view.bytes[..length]);
        at += length;
    }
}

/// Checks that a text gives the same records wherever it is cut, and without the fast path.
pub fn assert_cuts_do_not_matter(text: &[u8], burst: usize, target: usize) {
    let plain = trickle(text, text.len() + 1, usize::MAX, false);
    assert_eq!(trickle(text, burst, target, true), plain);
    assert_eq!(trickle(text, text.len() + 1, usize::MAX, true), plain);
}

/// Checks that chunk sizes, mapping and sharding change nothing, and returns the records.
pub fn assert_reads_alike(files: &[&[u8]], hint: usize, shards: u64) -> Result<Vec<Seen>, String> {
    let read = |options: ReadOptions, hint| {
        let options = ReadOptions { solutions: SolutionUse::Stated, ..options };
        read_files(files, &options, hint, &|_| false).map(|read| read.records)
    };
    #[cfg(unix)]
    super::guard_mapped_files();
    let whole = read(ReadOptions::default(), 4096);
    assert_eq!(read(ReadOptions { map: true, ..ReadOptions::default() }, hint).ok(), whole.clone().ok());
    for no_line_numbers in [false, true] {
        let shard = |k| ReadOptions {
            shard: format!("{k}/{shards}").parse().ok(),
            no_line_numbers,
            ..Default::default()
        };
        let joined: Result<Vec<_>, _> = (1..=shards).map(|k| read(shard(k), hint)).collect();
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
