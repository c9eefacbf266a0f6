//! The members of a zip archive.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::error::Failure;
use super::item::{Counter, Item, Section, Stored, Stream, counted};
use super::shard::spread;
use super::unpack::{MOST_LAYERS, READ_BYTES, described, zstd};

/// The zip format's numbers for the ways of packing that can be read.
const STORED: u16 = 0;
const DEFLATE: u16 = 8;
const ZSTD: u16 = 93;

/// Where a member lies. The `zip` crate's own reader borrows the archive, so could not be kept between chunks.
pub(super) struct Member {
    file: Arc<File>,
    packed: Range<u64>,
    method: u16,
    checksum: u32,
}

impl Member {
    pub(super) fn open(&self, counter: &Counter) -> io::Result<Stream> {
        let packed = counted(Section::new(self.file.clone(), self.packed.clone()), counter);
        let unpacked = match self.method {
            DEFLATE => Box::new(DeflateDecoder::new(BufReader::with_capacity(READ_BYTES, packed))),
            ZSTD => zstd(packed)?,
            _ => packed,
        };
        Ok(described("zip", Verified { stream: CrcReader::new(unpacked), checksum: self.checksum }))
    }
}

struct Verified {
    stream: CrcReader<Stream>,
    checksum: u32,
}

impl Read for Verified {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.stream.read(buffer)? {
            0 if !buffer.is_empty() && self.stream.crc().sum() != self.checksum => {
                Err(io::Error::other("its checksum does not match"))
            }
            count => Ok(count),
        }
    }
}

/// Whether a member is a folder, or one of the files that systems add of their own accord.
fn is_clutter(name: &str) -> bool {
    let is_hidden = |step: &str| step == "__MACOSX" || (step.starts_with('.') && step != "." && step != "..");
    name.ends_with(['/', '\\']) || name.split(['/', '\\']).any(is_hidden)
}

/// Whether a member is a README, in which any puzzle is only an example.
pub(super) fn is_readme(name: &str) -> bool {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    ["readme", "readme.md", "readme.txt", "readme.rst"].iter().any(|known| file.eq_ignore_ascii_case(known))
}

/// The members of the archive that `parent` unpacks to, in its order, each with its share of the shard.
pub(super) fn members(parent: &Item, file: &Arc<File>) -> Result<Vec<Item>, Failure> {
    let damaged =
        |error: ZipError| Failure::Unreadable(format!("the zip archive is cut short or corrupt ({error})"));
    let refuse = |cause: String| Err(Failure::Unreadable(cause));
    if parent.depth == MOST_LAYERS {
        return refuse(format!("it is inside more than {MOST_LAYERS} archives"));
    }
    let mut archive = ZipArchive::new(BufReader::new(&**file)).map_err(damaged)?;
    if ["[Content_Types].xml", "META-INF/manifest.xml"]
        .iter()
        .any(|name| archive.index_for_name(name).is_some())
    {
        return Err(Failure::Foreign(
            "it is a spreadsheet or an office document; save it as CSV or text".into(),
        ));
    }
    if archive.has_duplicate_names() {
        return refuse("the zip archive has two members of the same name".into());
    }
    let mut items = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?;
        #[allow(deprecated, reason = "the methods that are not compiled in have no other name")]
        let method = entry.compression().to_u16();
        match (method, entry.data_start()) {
            _ if is_clutter(&name) => {}
            _ if entry.encrypted() => return refuse(format!("{name:?} is encrypted; unzip it first")),
            (STORED | DEFLATE | ZSTD, Some(start)) => {
                let packed = start..start.saturating_add(entry.compressed_size());
                let size = Some(packed.end - packed.start);
                let stored =
                    Stored::Member(Member { file: file.clone(), packed, method, checksum: entry.crc32() });
                let (name, depth) = (format!("{}/{name}", parent.name), parent.depth + 1);
                items.push(Item { name, input: parent.input, stored, size, share: None, depth });
            }
            _ => return refuse(format!("{name:?} is packed by zip method {method}; unzip it first")),
        }
    }
    if parent.share.is_some() {
        let sizes: Vec<u64> = items.iter().filter_map(|item| item.size).collect();
        let whole = parent.share_of(sizes.iter().fold(0, |sum, &size| sum.saturating_add(size)));
        items
            .iter_mut()
            .zip(spread(whole, sizes.into_iter()))
            .for_each(|(item, share)| item.share = Some(share));
    }
    Ok(items)
}
