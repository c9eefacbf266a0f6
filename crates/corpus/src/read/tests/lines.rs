//! A puzzle a line.

use super::*;

#[test]
fn a_puzzle_is_found_among_any_fields() {
    assert_reads(&[
        ("<P>\n<Q>", "PQ"),
        ("2\n<Z>\n<Q>\n", "PQ"),
        ("0\n", ""),
        ("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 <P> 7.1\n17 <Q>\n", "PQ"),
        ("<S> <P>\n<P>:1:<S>\n<S>\n", "PP!"),
        ("#1 <P>\n#2 <Q>\n# <P>\n#<P>\n", "PQ"),
        ("[1] \"<P>\"\n[2] \"<Q>\"\n", "PQ"),
        ("<a href=\"https://example.org/?p=<Z>&s=<S>\">play</a>\nsee https://example.org/<Q>/\n", "PQ"),
        ("| id | puzzle |\n|---|---|\n| 1 | <P> |\n| 2 | `<Q>` |\n", "PQ"),
        ("[code]<P>[/code]\n\u{201c}<Q>\u{201d}\n", "PQ"),
        ("\u{feff}<P>\n\u{feff}<Q>\u{a0}\n\x1a", "PQ"),
        ("puzzle 1\n<P>\n# level: easy\n-----\n<Q>\n", "PQ"),
        (&(spaced(&P.replace('.', "0"), ".000000000000000000e+00 ") + ".000000000000000000e+00"), "P"),
        ("<set>\n<game data=\"<Z>\"/>\n", "P"),
        ("puzzles = [\n  '<P>',\n  '<Q>',\n]\n", "PQ"),
        ("2020-01-15 12:00:00\nseed 1234567890123456789\n<P>\n", "P"),
        ("```\n<P>\n```\n", "P"),
        ("<P> # easy, they say\n<Q> // hard\n", "PQ"),
        (&format!("{}\n{}\n", spaced(P, " "), spaced(Q, ", ")), "PQ"),
        (&format!("{}\n", drawn(P, &["#########"; 9].join("/"))), "P"),
        (&format!("7: {}\n", drawn(P, &["#########"; 9].join(" "))), "P"),
        (&format!("{}\n{}\n", P.replace('.', " "), Q.replace('.', " ")), "PQ"),
    ]);
}

#[test]
fn damage_is_reported_and_never_mended() {
    assert_reads(&[
        ("<80>\n<P>\n<P>1\n<80> \n", "!P!!"),
        ("<80> <S>\n<S> <80>\n", "!!"),
        ("<80>\n<P>\n.6...31..\n<Q>\n123\n.6...31..8..\n.6...31..8.\n", "!P!Q!!!"),
        ("<P>\nnot a puzzle\nNaN\nERROR: out of memory\n=1+1\n<Q>\n", "P!!!!Q"),
        ("<P> <Q>\n<P><Q>\n", "!!"),
        ("https://example.org/?p=<80>\n<Q>\n", "!Q"),
        (&format!("{}\n<Q>\n", P.replacen('.', "?", 3)), "!Q"),
        (&format!("{} {}\n<Q>\n", &P[..40], &P[41..]), "!Q"),
        (&format!("{}\n<Q>\n", spaced(&P[..80], " ")), "!Q"),
    ]);
}

#[test]
fn causes_name_what_happened() {
    assert_causes(&[
        ("<80>\n", "80 cells, expected 81"),
        ("6.00031E+79\n", "a spreadsheet turned"),
        (&P.replace('.', "0")[1..], "leading zeros"),
        ("1.3..4.2.1.34.2.\n<P>\n", "4×4"),
        (&format!("{:.<256}\n<P>\n", "1A"), "16×16"),
        (&format!("q{}\n", &P[1..]), "'q' at r1c1"),
        (&"123456789".repeat(81)[1..], "728 characters"),
        (&"923456789".repeat(81), "not pencil marks"),
        ("<P> <Q>\n", "--puzzle-column"),
    ]);
}

#[test]
fn text_is_a_title_only_above_the_first_record() {
    let read = read("my collection\n2020-01-15\n\nEasy:\n<P>\n== Hard ==\n<Q>\n");
    assert_eq!(letters(&read), "P!Q");
    assert!(read.records[1].puzzle.contains("start a note with #, or pass --layout grid"));
    assert_eq!(read.records.iter().map(|seen| seen.line).collect::<Vec<_>>(), [5, 6, 7]);
    assert_eq!(read.summary, ["FILE: lines; skipped 3 lines as titles or notes (first: line 1)"]);
}

#[test]
fn a_wrong_count_is_remarked_on_and_like_files_share_a_line() {
    let texts = ["1\n<P>\n", "5\n<P>\n", "<Q>\n"].map(expand);
    let read = read_files(&texts.each_ref().map(String::as_bytes), &ReadOptions::default(), 1, &|_| false);
    let warning = "FILE: lines; its count line says 5, but the number of records is 1";
    assert_eq!(read.unwrap().summary, ["FILE and 1 more: lines", warning]);
}

#[test]
fn a_line_states_its_solution_and_other_fields() {
    let records = read("a1 <P> 2.5\n<P>:1:<S>\nb2 <Q> 3.5 by hand\n").records;
    assert_eq!(
        records.iter().map(|seen| seen.solution.as_deref()).collect::<Vec<_>>(),
        [None, Some(S), None]
    );
    assert_eq!(records[0].fields, ["a1", "2.5"]);
    assert_eq!(records[2].fields, ["b2", "3.5 by hand"]);
}

#[test]
fn a_field_can_be_chosen_by_number() {
    assert_eq!(letters(&read_with("<P> <Q>\n<Q> <P>\n", &column("2")).unwrap()), "QP");
    assert!(read_with("<P>\n", &column("puzzle")).unwrap_err().contains("--puzzle-column"));
}

#[test]
fn an_overlong_line_spoils_only_itself() {
    let text = expand(&format!("<P>\r\n{}\r\n<Q>\r\n", "1".repeat(3 << 20)));
    let records = assert_reads_alike(&[text.as_bytes()], 1, 3).unwrap();
    let shown: Vec<_> = records.iter().map(|seen| (seen.line, seen.puzzle.as_str())).collect();
    assert_eq!(shown, [(1, P), (2, "!the record is longer than the limit of 1 MiB"), (3, Q)]);
}

#[test]
fn the_limit_is_exactly_one_mebibyte() {
    let line = |length: usize| format!("<Q>\n<P> {}\n", "a".repeat(length - 82));
    assert_eq!(letters(&read(&line(1 << 20))), "QP");
    assert_eq!(letters(&read(&line((1 << 20) + 1))), "Q!");
}

#[test]
fn a_damaged_line_is_never_taken_for_a_comment_or_a_title() {
    assert_reads(&[
        ("#NAME?\n<P>\n#N/A\n<Q>\n", "!P!Q"),
        ("#1 <P>\n#2 <80>\n#3 comes next\n#4 <Q>\n", "P!!Q"),
        ("Easy1 <P>\nEasy2 .6...31\nClues 17..28\n", "P!!"),
    ]);
}

#[test]
fn among_pairs_a_lost_puzzle_or_a_cut_solution_is_noticed() {
    assert_reads(&[("<P> <S>\n<P> <S>\n<P> <S>\n <S>\nNA <S>\n<S> <S>\n<Q>\n", "PPP!!SQ")]);
    let records = read(&format!("<P> <S>\n<P> <S>\n<P> <S>\n<Q>\n<P> {}", &S[..30])).records;
    let stated: Vec<_> = records.iter().map(|seen| seen.solution.as_deref()).collect();
    assert_eq!(stated, [Some(S), Some(S), Some(S), None, Some("!30 cells, expected 81")]);
}

#[test]
fn a_puzzle_with_letters_for_blanks_is_no_title() {
    let misread = P.replace('.', "O");
    assert_reads(&[(&format!("{misread}\n<Q>\n{misread}\n"), "!Q!")]);
}
