//! Compressing one block, with a search for repeats only where a sample shows that it pays.

use std::io::{self, Write};
use std::path::Path;

use flate2::write::DeflateEncoder;
use zstd::zstd_safe::{CParameter, ParamSwitch};

use super::huffman;

const SAMPLE_BYTES: usize = 16 << 10;

/// Searching for repeats takes 3 to 10 times as long, so it must save this share of the size.
const WORTHWHILE_SAVING: f64 = 0.08;

/// A compression format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Codec {
    Gzip,
    Zstd,
}

#[derive(Clone, Copy)]
enum Effort {
    HuffmanOnly,
    FindRepeats,
}

impl Codec {
    /// The compression that a file's name asks for.
    pub(super) fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// A whole zstd frame, or deflate blocks that more can follow. Neither refers to earlier data.
    pub(super) fn compress(self, data: &[u8]) -> io::Result<Vec<u8>> {
        self.compress_with(self.effort_for(data)?, data)
    }

    fn effort_for(self, data: &[u8]) -> io::Result<Effort> {
        if data.len() < 8 * SAMPLE_BYTES {
            return Ok(Effort::FindRepeats);
        }
        let sample = &data[data.len() / 2..][..SAMPLE_BYTES];
        let size = |effort| self.compress_with(effort, sample).map(|packed| packed.len() as f64);
        let saving = 1.0 - size(Effort::FindRepeats)? / size(Effort::HuffmanOnly)?;
        Ok(if saving < WORTHWHILE_SAVING { Effort::HuffmanOnly } else { Effort::FindRepeats })
    }

    fn compress_with(self, effort: Effort, data: &[u8]) -> io::Result<Vec<u8>> {
        match (self, effort) {
            (Self::Gzip, Effort::HuffmanOnly) => Ok(huffman::deflate(data)),
            (Self::Gzip, Effort::FindRepeats) => {
                let mut encoder = DeflateEncoder::new(Vec::new(), flate2::Compression::new(2));
                encoder.write_all(data)?;
                encoder.flush_finish()
            }
            (Self::Zstd, _) => {
                let mut compressor = zstd::bulk::Compressor::new(1)?;
                compressor.include_checksum(true)?;
                if let Effort::HuffmanOnly = effort {
                    // At the fastest level, the target length is the step between tries at a match.
                    compressor.set_parameter(CParameter::TargetLength(1 << 17))?;
                    compressor.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
                }
                compressor.compress(data)
            }
        }
    }
}
