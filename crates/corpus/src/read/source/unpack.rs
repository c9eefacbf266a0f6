//! What stored bytes are, known by how they start: compressed, an archive, a binary table or text.

use std::io::Read;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::codec::Codec;
use super::file::OpenFile;
use super::stream::Stream;
use crate::read::error::Failure;

/// The most layers of compression or archiving that are undone.
pub(super) const MOST_LAYERS: usize = 4;

pub(super) enum Unpacked {
    /// A text, and the encoding that it was decoded from.
    Text(Stream, &'static Encoding),
    Zip(Arc<OpenFile>),
    Parquet(Arc<OpenFile>),
    Npy(Arc<OpenFile>),
}

pub(super) fn unpack(mut stream: Stream, encoding: Option<&'static Encoding>) -> Result<Unpacked, Failure> {
    for _ in 0..=MOST_LAYERS {
        let head = stream.head()?;
        let foreign = |cause: &str| Err(Failure::Foreign(cause.into()));
        let codec = match head[..] {
            [0x1f, 0x8b, ..] => Codec::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Codec::Zstd,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Codec::Bzip2,
            [0xfd, b'7', b'z', b'X', ..] => Codec::Xz,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => return Ok(Unpacked::Zip(stream.into_file()?)),
            _ if head.starts_with(b"PAR1") => return Ok(Unpacked::Parquet(stream.into_file()?)),
            _ if head.starts_with(b"\x93NUMPY") => return Ok(Unpacked::Npy(stream.into_file()?)),
            _ if head.starts_with(b"%PDF") => return foreign("it is a PDF, not text with puzzles"),
            _ if head.starts_with(b"ARROW1") || head.starts_with(b"\xff\xff\xff\xff") => {
                return foreign("it is a binary file, probably Arrow or Feather; save it as Parquet");
            }
            _ => return Ok(as_utf8(stream, &head, encoding)),
        };
        stream = Stream { bytes: codec.decoder(stream.bytes)?, file: None, pipe: stream.pipe };
    }
    Err(Failure::Unreadable(format!("it is compressed more than {MOST_LAYERS} times over")))
}

/// Decodes a text by its byte-order mark, which stays in it, or else by the encoding that was `given`.
fn as_utf8(stream: Stream, head: &[u8], given: Option<&'static Encoding>) -> Unpacked {
    let marked = Encoding::for_bom(head).map(|(encoding, _)| encoding);
    let encoding = marked.or(given).unwrap_or(UTF_8);
    if encoding == UTF_8 {
        return Unpacked::Text(stream, encoding);
    }
    let mark = if marked.is_some() { "\u{feff}" } else { "" };
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(stream.bytes);
    Unpacked::Text(Stream { pipe: stream.pipe, ..Stream::new(mark.as_bytes().chain(text)) }, encoding)
}
