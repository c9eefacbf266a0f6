//! Opening an item: unpacking it, settling its layout, and finding a shard's start in it.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::archive;
use super::chunk::Cutter;
use super::cursor::{Cursor, detect_format};
use super::error::Failure;
use super::file::OpenFile;
use super::item::{Item, Stored};
use super::npy::NpyFile;
use super::options::ReadOptions;
use super::rows::{RowCutter, RowTable};
use super::stream::{Counter, Stream};
use super::text::TextCutter;
use super::unpack::{MOST_LAYERS, Unpacked, unpack};
use super::window::Window;
use crate::read::layout::{Origin, count_lines};
use crate::read::records::Part;

pub(super) enum Opened {
    Archive(Vec<Item>),
    Part {
        part: Arc<Part>,
        cutter: Box<dyn Cutter>,
        /// The file that its chunks may have mapped.
        file: Option<Arc<OpenFile>>,
    },
}

pub(super) fn open(item: &Item, options: &ReadOptions) -> Result<Opened, Failure> {
    if let Stored::Rows(array) = &item.stored {
        let solution = array.solution_field().map_or(0..0, |field| field..field + 1);
        let part = Part::of_rows(item.name.clone(), item.input, "rows".into(), array.field_names(), solution);
        return Ok(of_rows(item, (part.with_size(array.size()), array.clone())));
    }
    let counter = Counter::default();
    match unpack(item.open(&counter)?)? {
        Unpacked::Text(stream, encoding) => open_text(item, stream, encoding, counter, options),
        Unpacked::Zip(_) if item.depth == MOST_LAYERS => {
            Err(Failure::Unreadable(format!("it is inside more than {MOST_LAYERS} archives")))
        }
        Unpacked::Zip(file) => Ok(Opened::Archive(item.inner_items(archive::members(&file)?))),
        Unpacked::Npy(file) => Ok(of_rows(item, NpyFile::open(file, item, options)?)),
        Unpacked::Parquet(file) => {
            Ok(of_rows(item, super::parquet::ParquetTable::open(&file, item, options)?))
        }
    }
}

fn of_rows(item: &Item, (part, table): (Part, impl RowTable + 'static)) -> Opened {
    Opened::Part { part: Arc::new(part), cutter: Box::new(RowCutter::new(table, item)), file: None }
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
    let origin = if matches!(item.stored, Stored::Text(_)) { Origin::Argument } else { Origin::File };
    let format = Arc::new(detect_format(&mut window, &options.hints(origin))?);
    if format.is_only_prose && item.depth > 0 {
        return Err(Failure::Foreign("it holds no puzzles".into()));
    }
    let share = item.share_of(match &file {
        Some(file) => file.length,
        // Only unpacking it once tells where in its text a share lies.
        None if item.is_divided() => match unpack(item.open(&Counter::default())?)? {
            Unpacked::Text(stream, _) => stream.length()?,
            _ => return Err(Failure::Unreadable("the file changed while it was being read".into())),
        },
        None => 0,
    });
    window.advance(format.header.len());
    let mut cursor = Cursor::new(&format, window, if share.is_empty() { 0 } else { share.end });
    let mut line = 1 + count_lines(&format.header);
    if !share.is_empty() {
        line = cursor.skip_to(share.start, line, !options.no_line_numbers)?;
    }
    let part = Arc::new(Part::of_text(item.name.clone(), item.input, encoding, format));
    Ok(Opened::Part {
        cutter: Box::new(TextCutter::new(part.clone(), cursor, line, counter, options.map)),
        part,
        file,
    })
}
