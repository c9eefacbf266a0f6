//! Opening an item: unpacking it, planning how to read it, and finding a shard's start in it.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use encoding_rs::Encoding;

use super::archive;
use super::chunk::Cutter;
use super::cursor::Cursor;
use super::file::OpenFile;
use super::item::{Item, Stored};
use super::npy::NpyTable;
use super::parquet::ParquetTable;
use super::rows::{RowCutter, RowTable};
use super::stream::{Counter, Stream};
use super::text::TextCutter;
use super::unpack::{MOST_LAYERS, Unpacked, unpack};
use super::window::Window;
use crate::read::error::Failure;
use crate::read::options::ReadOptions;
use crate::read::part::Part;
use crate::read::roles::{SAMPLE_ROWS, Sample};
use crate::read::rows::PuzzleRows;
use crate::read::text::{
    BOM, DOCUMENT_LIMIT, Document, SAMPLE_BYTES, TextPlan, count_lines, plan, plan_document,
};

/// How long a pipe may take to fill the sample. After that, the lines that have come will do, so that a program
/// that waits for each answer gets its first.
const SAMPLE_WAIT: Duration = Duration::from_millis(250);

pub(super) enum Opened {
    Archive(Vec<Item>),
    Part {
        part: Part,
        cutter: Box<dyn Cutter>,
        /// The file that its chunks may have mapped.
        file: Option<Arc<OpenFile>>,
    },
}

pub(super) fn open(item: &Item, options: &ReadOptions) -> Result<Opened, Failure> {
    if let Stored::Rows(array) = &item.stored {
        return Ok(of_rows(item, (array_part(item, &**array, options)?, array.clone())));
    }
    let counter = Counter::default();
    match unpack(item.open(&counter)?, options.encoding)? {
        Unpacked::Text(stream, encoding) => open_text(item, stream, encoding, counter, options),
        Unpacked::Zip(_) if item.depth == MOST_LAYERS => {
            Err(Failure::Unreadable(format!("it is inside more than {MOST_LAYERS} archives")))
        }
        Unpacked::Zip(file) => {
            let members = archive::members(&file)?;
            let is_array = |name: &str| name.ends_with(".npy") && !name.contains('/');
            if members.is_empty() || !members.iter().all(|(name, _)| is_array(name)) {
                return Ok(Opened::Archive(item.inner_items(members)));
            }
            let mut arrays = Vec::new();
            for (name, member) in members {
                arrays.push((name.trim_end_matches(".npy").into(), member.open(&counter)?.into_file()?));
            }
            Ok(of_rows(item, NpyTable::open(arrays, item, options)?))
        }
        Unpacked::Npy(file) => Ok(of_rows(item, NpyTable::open(vec![(String::new(), file)], item, options)?)),
        Unpacked::Parquet(file) => Ok(of_rows(item, ParquetTable::open(&file, item, options)?)),
    }
}

fn of_rows(item: &Item, (part, table): (Part, impl RowTable + 'static)) -> Opened {
    Opened::Part { part, cutter: Box::new(RowCutter::new(table, item)), file: None }
}

/// The part for a caller's array, which says itself what its columns are.
fn array_part(item: &Item, array: &dyn PuzzleRows, options: &ReadOptions) -> Result<Part, Failure> {
    let names = array.names();
    let solution_column = names.iter().find(|name| *name == "solution").cloned();
    let options = ReadOptions { puzzle_column: Some(names[0].clone()), solution_column, ..options.clone() };
    let fields_of = |row| (0..names.len()).map(|column| array.field(row, column)).collect();
    let rows = (0..array.len().min(SAMPLE_ROWS)).map(fields_of).collect();
    let roles = Sample::new(names, rows).choose(&options, &options.rules)?;
    let mut as_text = TextPlan::of_csv(roles, b"\n".into());
    as_text.frame = None;
    Ok(Part::of_rows(&item.name, item.input, "rows", as_text, None))
}

/// Plans how to read the text that `window` starts. `None` for JSON that must be read whole.
fn plan_text(
    window: &mut Window,
    options: &ReadOptions,
    may_be_json: bool,
    is_argument: bool,
) -> Result<Option<TextPlan>, Failure> {
    if window.file().is_some() {
        window.top_up(SAMPLE_BYTES)?;
    } else {
        window.extend()?;
    }
    let started = Instant::now();
    while !window.view().complete && window.view().bytes.len() < SAMPLE_BYTES {
        if window.is_ready() {
            window.top_up((2 * window.view().bytes.len() + 1).min(SAMPLE_BYTES))?;
        } else if started.elapsed() < SAMPLE_WAIT {
            std::thread::sleep(Duration::from_millis(1));
        } else {
            match plan(window.view(), options, may_be_json, is_argument) {
                Ok(Some(plan)) if plan.is_by_line() && plan.has_records => return Ok(Some(plan)),
                _ => window.extend()?,
            }
        }
    }
    let planned = plan(window.view(), options, may_be_json, is_argument);
    window.check()?;
    planned
}

fn read_document(window: &mut Window, options: &ReadOptions) -> Result<Document, Failure> {
    let is_too_long = |window: &Window| {
        window.view().bytes.len() > DOCUMENT_LIMIT
            || window.file().is_some_and(|file| file.length > DOCUMENT_LIMIT as u64)
    };
    while !window.view().complete && !is_too_long(window) {
        window.extend()?;
    }
    if is_too_long(window) {
        let cause = "JSON that is not a list of records is read whole, up to 64 MiB; save it as JSON Lines, or as one array";
        return Err(Failure::Usage(cause.into()));
    }
    let json = window.view().bytes;
    Document::new(json, if json.starts_with(BOM) { BOM.len() } else { 0 }, options)
}

fn open_text(
    item: &Item,
    stream: Stream,
    encoding: &'static Encoding,
    counter: Counter,
    options: &ReadOptions,
) -> Result<Opened, Failure> {
    if item.depth > 0 && archive::is_readme(&item.name) {
        return Err(Failure::Foreign("it describes the archive".into()));
    }
    let (file, mut window) = (stream.file.clone(), Window::new(stream, false));
    let (mut length, is_argument) =
        (file.as_ref().map(|file| file.length), matches!(item.stored, Stored::Text(_)));
    let plan = match plan_text(&mut window, options, true, is_argument)? {
        Some(plan) => plan,
        None => match read_document(&mut window, options)
            .and_then(|it| Ok((plan_document(&it, options)?, it.list)))
        {
            Ok((plan, list)) => {
                length = Some(list.len() as u64);
                window = Window::new(Stream::new(io::Cursor::new(list)), false);
                window.extend()?;
                plan
            }
            Err(failure @ (Failure::Usage(_) | Failure::OnlySolutions(_))) => return Err(failure),
            Err(failure) if options.layout.is_some() || opens_object(window.view().bytes) => {
                return Err(failure);
            }
            // A text may start with a bracket, and not be JSON.
            Err(failure) => {
                let as_text = plan_text(&mut window, options, false, is_argument).ok().flatten();
                as_text.filter(|plan| plan.has_records).ok_or(failure)?
            }
        },
    };
    if item.depth > 0 && !plan.has_records && plan.roles.names.len() == 1 {
        return Err(Failure::Foreign("it holds no puzzles".into()));
    }
    let share = item.share_of(match length {
        Some(length) => length,
        // Only unpacking it once tells where in its text a share lies.
        None if item.is_divided() => match unpack(item.open(&Counter::default())?, options.encoding)? {
            Unpacked::Text(stream, _) => stream.length()?,
            _ => return Err(Failure::Unreadable("the file changed while it was being read".into())),
        },
        None => 0,
    });
    let (mut line, plan) = (1 + count_lines(&window.view().bytes[..plan.start]), Arc::new(plan));
    window.advance(plan.start);
    let mut cursor = Cursor::new(&plan, window, if share.is_empty() { 0 } else { share.end });
    if !share.is_empty() {
        line = cursor.skip_to(share.start, line, !options.no_line_numbers)?;
    }
    let cutter = Box::new(TextCutter::new(cursor, line, counter, options.map));
    Ok(Opened::Part { part: Part::of_text(&item.name, item.input, plan, encoding), cutter, file })
}

/// Whether a text that opens with a bracket goes on with an object's key.
fn opens_object(text: &[u8]) -> bool {
    let mut marks = text.iter().filter(|byte| byte.is_ascii_graphic() && **byte != b'[');
    marks.next() == Some(&b'{') && marks.next() == Some(&b'"')
}
