//! A gzip or zstd file, compressed in blocks that any thread may take.
//!
//! Every block but the last holds [`BLOCK_BYTES`], so the file does not depend on how the data arrived.
//! A zstd block is a frame. The gzip blocks make one member, as some readers stop after the first.

use std::io::{self, Write};
use std::mem;

use bytes::Bytes;
use flate2::Crc;

use super::backlog::{Backlog, Pending};
use super::codec::Codec;

const BLOCK_BYTES: usize = 1 << 20;

/// Deflate, with no name, no time and an unknown system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

/// An empty deflate block that is marked as the last.
const DEFLATE_END: [u8; 2] = [3, 0];

pub(super) struct Compressor {
    codec: Codec,
    /// The unfinished block.
    pieces: Vec<Bytes>,
    length: usize,
    blocks: Pending<(Vec<u8>, Crc)>,
    /// Of the blocks that have been written, for gzip.
    checksum: Crc,
}

impl Compressor {
    pub(super) fn start(codec: Codec, backlog: Backlog, out: &mut impl Write) -> io::Result<Self> {
        if codec == Codec::Gzip {
            out.write_all(&GZIP_HEADER)?;
        }
        Ok(Self { codec, pieces: Vec::new(), length: 0, blocks: Pending::new(backlog), checksum: Crc::new() })
    }

    /// Takes `data` without copying it, and writes the blocks that are due.
    pub(super) fn append(&mut self, mut data: Bytes, out: &mut impl Write) -> io::Result<()> {
        while !data.is_empty() {
            if self.length == BLOCK_BYTES {
                self.end_block();
            }
            let piece = data.split_to(data.len().min(BLOCK_BYTES - self.length));
            self.length += piece.len();
            self.pieces.push(piece);
        }
        while let Some(block) = self.blocks.next_due()? {
            self.write_block(block, out)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        self.end_block();
        while let Some(block) = self.blocks.next_awaited()? {
            self.write_block(block, out)?;
        }
        if self.codec == Codec::Gzip {
            let (sum, length) = (self.checksum.sum().to_le_bytes(), self.checksum.amount().to_le_bytes());
            out.write_all(&[&DEFLATE_END[..], &sum, &length].concat())?;
        }
        Ok(())
    }

    fn end_block(&mut self) {
        let (codec, pieces) = (self.codec, mem::take(&mut self.pieces));
        self.blocks.queue(mem::take(&mut self.length), move || {
            let data = if let [whole] = &pieces[..] { whole.clone() } else { pieces.concat().into() };
            let mut checksum = Crc::new();
            if codec == Codec::Gzip {
                checksum.update(&data);
            }
            Ok((codec.compress(&data)?, checksum))
        });
    }

    fn write_block(&mut self, (bytes, checksum): (Vec<u8>, Crc), out: &mut impl Write) -> io::Result<()> {
        self.checksum.combine(&checksum);
        out.write_all(&bytes)
    }
}
