//! What holds for any puzzles in any layout, and for any bytes at all.

use super::test_harness::Seen;
use super::writers::{FIRST_PACKED, LAYOUTS, WRAPPINGS, puzzle, with_line_ends, wrap, write, zip};
use super::*;
use ninefold_core::random::Random;

/// Some puzzles, and a text that holds them.
fn corpus(count: usize, layout: usize, random: &mut Random) -> (Vec<String>, String) {
    let puzzles: Vec<String> = (0..count).map(|_| puzzle(random)).collect();
    let text = write(&puzzles, layout, random);
    (puzzles, with_line_ends(&text, random))
}

fn puzzles_of(records: &[Seen]) -> Vec<String> {
    records.iter().map(|seen| seen.puzzle.clone()).collect()
}

#[test]
fn any_puzzles_read_back_from_any_layout_wherever_it_is_cut() {
    for case in 0..LAYOUTS * 24 {
        let random = &mut Random::new(1, case as u64);
        let (puzzles, text) = corpus(1 + random.below(12), case % LAYOUTS, random);
        let bytes = wrap(&text, random.below(WRAPPINGS));
        let records = assert_reads_alike(&[&bytes], 1 + random.below(5), 1 + random.below(5) as u64);
        assert_eq!(records.as_deref().map(puzzles_of), Ok(puzzles), "{text}");
        assert_cuts_do_not_matter(text.as_bytes(), 1 + random.below(40), 1 + random.below(400));
    }
}

#[test]
fn large_files_read_alike_mapped_streamed_and_sharded() {
    for layout in [0, 1, 3, 4, 5, 8, 9, 12, 15] {
        let random = &mut Random::new(2, layout as u64);
        let (puzzles, text) = corpus(if layout < 12 { 5000 } else { 1500 }, layout, random);
        assert_eq!(puzzles_of(&assert_reads_alike(&[text.as_bytes()], 300, 3).unwrap()), puzzles);
    }
}

#[test]
fn shards_of_several_files_join_in_order() {
    let random = &mut Random::new(3, 0);
    let corpora: Vec<_> = (0..5).map(|at| corpus(7, at * 3, random)).collect();
    let archive = zip(&[("a", corpora[1].1.as_bytes()), ("b", corpora[2].1.as_bytes())]);
    let files = [corpora[0].1.as_bytes(), b"", &archive, &wrap(&corpora[3].1, 4), corpora[4].1.as_bytes()];
    let all: Vec<String> = corpora.iter().flat_map(|(puzzles, _)| puzzles.clone()).collect();
    for shards in [1, 2, 7, 60] {
        assert_eq!(puzzles_of(&assert_reads_alike(&files, 2, shards).unwrap()), all);
    }
}

#[test]
fn any_selection_is_copied_as_a_file_that_reads_back() {
    for case in 0..LAYOUTS * 8 {
        let random = &mut Random::new(4, case as u64);
        let (puzzles, text) = corpus(8, case % LAYOUTS, random);
        let (bytes, chosen) = (wrap(&text, random.below(FIRST_PACKED)), 1 + random.below(255));
        let is_kept = |at: usize| chosen >> at & 1 == 1;
        let copy = read_files(&[&bytes], &ReadOptions::default(), 3, &is_kept).unwrap().copy.unwrap();
        let kept: Vec<String> = (0..8).filter(|&at| is_kept(at)).map(|at| puzzles[at].clone()).collect();
        assert_eq!(puzzles_of(&assert_reads_alike(&[&copy], 1, 1).unwrap()), kept, "{text}");
    }
}

#[test]
fn damaged_text_still_reads_alike_wherever_it_is_cut() {
    const MARKS: &[u8] = b"\n\r\",;\t |-+.05#{}[]:\\e\0\xc3";
    for case in 0..LAYOUTS * 24 {
        let random = &mut Random::new(5, case as u64);
        let mut bytes = corpus(1 + random.below(5), case % LAYOUTS, random).1.into_bytes();
        for _ in 0..1 + random.below(4) {
            let start = random.below(bytes.len() + 1);
            let end = bytes.len().min(start + [0, 1, 12, 90][random.below(4)]);
            bytes.splice(start..end, (0..random.below(3)).map(|_| MARKS[random.below(MARKS.len())]));
        }
        assert_cuts_do_not_matter(&bytes, 1 + random.below(9), 1 + random.below(200));
        let _ = assert_reads_alike(&[&bytes], 1, 2);
    }
}

#[test]
fn a_cut_or_corrupt_archive_never_reads_as_other_puzzles() {
    for wrapping in FIRST_PACKED..WRAPPINGS {
        let (puzzles, text) = corpus(6, 3, &mut Random::new(6, 0));
        let whole = wrap(&text, wrapping);
        let read = |bytes: &[u8]| read_files(&[bytes], &ReadOptions::default(), 64, &|_| false);
        let is_between_gzip_members = |at: usize| wrapping == 4 && whole[at..].starts_with(&[0x1f, 0x8b]);
        for at in 4..whole.len() {
            assert!(read(&whole[..at]).is_err() || is_between_gzip_members(at), "{wrapping} cut at {at}");
            let mut corrupt = whole.clone();
            corrupt[at] ^= 0x10;
            assert!(
                read(&corrupt).ok().is_none_or(|read| puzzles_of(&read.records) == puzzles),
                "{wrapping} at {at}"
            );
        }
    }
}
