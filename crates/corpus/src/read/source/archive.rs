//! The members of a zip archive.

use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use flate2::CrcReader;
use memchr::memmem;
use zip::ZipArchive;
use zip::result::ZipError;

use super::codec::{Codec, described};
use super::file::OpenFile;
use super::stream::{Counter, Stream};
use crate::read::error::Failure;

/// Where a member lies. The `zip` crate's own reader borrows the archive, so could not be kept between chunks.
#[derive(Clone)]
pub(super) struct Member {
    file: Arc<OpenFile>,
    pub(super) packed: Range<u64>,
    codec: Option<Codec>,
    checksum: u32,
}

impl Member {
    pub(super) fn open(&self, counter: &Counter) -> io::Result<Stream> {
        let mut bytes = Stream::new(self.file.section(self.packed.clone())).counted(counter).bytes;
        if let Some(codec) = self.codec {
            bytes = codec.decoder(bytes)?;
        }
        Ok(Stream::new(described("zip", Verified { stream: CrcReader::new(bytes), checksum: self.checksum })))
    }
}

struct Verified {
    stream: CrcReader<Box<dyn Read + Send>>,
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

/// The members of an archive, in its order, with their names.
pub(super) fn members(file: &Arc<OpenFile>) -> Result<Vec<(String, Member)>, Failure> {
    let damaged =
        |error: ZipError| Failure::Unreadable(format!("the zip archive is cut short or corrupt ({error})"));
    let refuse = |cause: String| Err(Failure::Unreadable(cause));
    let mut archive = ZipArchive::new(BufReader::new(&file.file)).map_err(damaged)?;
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
    let (mut members, mut last_listed) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?.to_string();
        last_listed = last_listed.max(entry.central_header_start());
        #[allow(deprecated, reason = "the methods that are not compiled in have no other name")]
        let codec = match entry.compression().to_u16() {
            _ if is_clutter(&name) => continue,
            _ if entry.encrypted() => return refuse(format!("{name:?} is encrypted; unzip it first")),
            0 => None,
            8 => Some(Codec::Deflate),
            9 => Some(Codec::Deflate64),
            12 => Some(Codec::Bzip2),
            14 => Some(Codec::ZipLzma(entry.size())),
            93 => Some(Codec::Zstd),
            95 => Some(Codec::Xz),
            method => return refuse(format!("{name:?} is packed by zip method {method}; unzip it first")),
        };
        let start = entry.data_start().ok_or(ZipError::FileNotFound).map_err(damaged)?;
        let packed = start..start.saturating_add(entry.compressed_size());
        members.push((name, Member { file: file.clone(), packed, codec, checksum: entry.crc32() }));
    }
    if archive.offset() > 0 || is_followed(file, last_listed)? {
        return refuse(
            "it is a zip archive joined to another, or to other data; give each as its own file".into(),
        );
    }
    Ok(members)
}

/// Whether anything but padding follows the archive whose directory has its last entry at `last_listed`.
fn is_followed(file: &Arc<OpenFile>, last_listed: u64) -> io::Result<bool> {
    let tail = file.bytes(last_listed..last_listed.saturating_add(1 << 20))?;
    // The record that ends an archive has 22 bytes. Its last two give the length of a comment after it.
    let ending = memmem::find(&tail, b"PK\x05\x06").and_then(|at| tail[at..].split_first_chunk::<22>());
    let rest =
        ending.and_then(|(&[.., low, high], rest)| rest.get(usize::from(u16::from_le_bytes([low, high]))..));
    Ok(rest.is_some_and(|rest| rest.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace())))
}
