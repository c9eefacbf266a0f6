//! Writing puzzles in every layout, and wrapping the text in every way.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use super::typed::styles;
use super::{S, drawn, spaced};
use ninefold_core::random::Random;

/// A puzzle with 1 to 80 clues, which need not have a solution.
pub(super) fn puzzle(random: &mut Random) -> String {
    let mut cells = [b'.'; 81];
    for _ in 0..[1, 17, 30, 80][random.below(4)] {
        cells[random.below(81)] = b'1' + random.below(9) as u8;
    }
    String::from_utf8(cells.into()).unwrap()
}

/// How many layouts [`write`] knows.
pub(super) const LAYOUTS: usize = 12 + 17;

pub(super) fn write(puzzles: &[String], layout: usize, random: &mut Random) -> String {
    let blank = [".", "0", "_", "*", "-", "x", "X"][random.below(7)];
    let rows = |between: &str, row: &dyn Fn(usize, &str) -> String| {
        let rows = puzzles.iter().enumerate().map(|(id, puzzle)| row(id, &puzzle.replace('.', blank)));
        rows.collect::<Vec<_>>().join(between)
    };
    let matrix = |p: &str| drawn(&p.replace(blank, "0"), &["[#,#,#,#,#,#,#,#,#]"; 9].join(",\n"));
    match layout {
        0 => rows("\n", &|_, p| p.into()),
        1 => format!("{}\n{}\n", puzzles.len(), rows("\n", &|id, p| format!("{id:x} {p} ED=1.2/{id}"))),
        2 => format!("# set\n{}\n", rows("\n\n", &|_, p| format!("https://example.org/?p={p}"))),
        3 => format!("quizzes,solutions\n{}\n", rows("\n", &|_, p| format!("{p},{S}"))),
        4 => format!(
            "Title\n\n\"a\";\"b\";\"c\"\n{}\n",
            rows("\n", &|id, p| format!("\"{S}\";\"{id}\";\"{p}\""))
        ),
        5 => format!("note,puzzle\n{}\n", rows("\n", &|id, p| format!("\"{id},\n\"\"\n,\",{p}"))),
        6 => rows("\n", &|id, p| format!("{id}\t{p}\t\"\"\t{S}")),
        7 => rows("\n", &|_, p| spaced(p, ",")),
        8 => rows("\n", &|id, p| format!("{{\"id\": {id}, \"puzzle\": \"{p}\", \"note\": \"}}\\\"\"}}")),
        9 => format!("[{}]", rows(",", &|_, p| format!("{{\"answer\":\"{S}\",\"question\":\"{p}\"}}"))),
        10 => format!(
            "{{\"all\": [\n {}\n]}}\n",
            rows(",\n ", &|_, p| format!("{{\"grid\": [{}]}}", matrix(p)))
        ),
        11 => format!("[\n{}\n]\n", rows(",\n", &|_, p| format!("\"{p}\""))),
        _ => {
            let between = ["\n", "\n\n", "Next\n", "\n# next\n"][random.below(4)];
            puzzles
                .iter()
                .map(|puzzle| styles(puzzle).swap_remove(layout - 12))
                .collect::<Vec<_>>()
                .join(between)
        }
    }
}

/// Ends lines in LF, CRLF or CR, or in a mix that cannot be taken for fewer lines.
pub(super) fn with_line_ends(text: &str, random: &mut Random) -> String {
    match random.below(4) {
        3 => text
            .split_inclusive('\n')
            .map(|line| line.replace('\n', ["\n", "\r\n"][random.below(2)]))
            .collect(),
        kind => text.replace('\n', ["\n", "\r\n", "\r"][kind]),
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(super) fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// How many ways [`wrap`] knows. Those from [`FIRST_PACKED`] on have a checksum.
pub(super) const WRAPPINGS: usize = 8;
pub(super) const FIRST_PACKED: usize = 4;

pub(super) fn wrap(text: &str, wrapping: usize) -> Vec<u8> {
    let (marked, (head, tail)) = (format!("\u{feff}{text}"), text.as_bytes().split_at(text.len() / 2));
    match wrapping {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        4 => [gzip(head), gzip(tail)].concat(),
        5 => {
            let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
            encoder.include_checksum(true).and_then(|()| encoder.write_all(text.as_bytes())).unwrap();
            encoder.finish().unwrap()
        }
        6 => zip(&[
            ("README", b"Some puzzles.\n"),
            ("puzzles", text.as_bytes()),
            ("__MACOSX/._puzzles", b"\0\x05"),
        ]),
        _ => zip(&[("puzzles.gz", &gzip(text.as_bytes()))]),
    }
}
