//! Tables.

use super::*;
use crate::read::encoding_named;

#[test]
fn columns_are_found_by_name_else_by_content() {
    assert_reads(&[
        ("SOLUTION\tQuiz\n<S>\t<P>\n", "P"),
        ("a;b;c\n1,5;<S>;<Z>\n", "P"),
        ("<S>,<P>\n", "P"),
        ("puzzle,givens\n17,<P>\n18,<Q>\n", "PQ"),
        ("grid,clues\n<S>,<P>\n", "P"),
        ("puzzle_id,puzzleString,solvedBoard\n1,<P>,<S>\n", "P"),
        ("line,puzzle,canonical\n1,,\n2,<P>,<Q>\n", "!P"),
        ("puzzle,solution\n<S>,<S>\n", "S"),
        (",puzzle\n0,<P>\n1,<Q>\n", "PQ"),
        ("#,puzzle\n#1,<P>\n# a comment\n", "P"),
        ("# puzzle,solution\n<P>,<S>\n", "P"),
        ("puzzle\n<P>\n\"\"\nHard\n<Q>\n", "P!Q"),
        ("id|puzzle\n1|<P>\n", "P"),
        ("name,link\nfirst,https://example.org/?p=<Z>\n", "P"),
        ("puzzle,solution\n", ""),
    ]);
}

#[test]
fn what_spreadsheets_add_is_passed_over() {
    assert_reads(&[
        ("seed,1234567890123456789\nid,puzzle,n\n1,<P>,28\nTotal,,28\n", "P"),
        ("sep=;\nid;puzzle\n1;<P>\n;\n;\n", "P"),
        ("My puzzles,,\n,,\nExported,2020-01-15,\nid,puzzle,solution\n1,<P>,<S>\n", "P"),
        ("Puzzles, hard\n\nid,puzzle\n1,<P>\n\u{feff}ID,Puzzle\n2,<Q>\n", "PQ"),
        ("id, puzzle, note\n1, \"<P>\", \"a, b\"\n2, <Q> , c\n", "PQ"),
        ("puzzle,n\n'<Z>,1\n\"=\"\"<Z>\"\"\",2\n=\"<Z>\",3\n", "PPP"),
        (&format!("id,puzzle\n1,{}\n2,\"{}\"\n", P.replace('.', " "), spaced(Q, ",")), "PQ"),
        (&format!("puzzle,n\n\"{}\",1\n<Q>,2\n", drawn(P, &["### ### ###"; 9].join("\n"))), "PQ"),
        (
            &format!(
                "puzzle,n\n\"{}\",1\n",
                drawn(P, &vec!["###|###|###\n".repeat(3); 3].join("---+---+---\n"))
            ),
            "P",
        ),
        ("\"two\nlines\",<P>\n\"and\nmore\",<Q>\n", "PQ"),
    ]);
}

#[test]
fn a_solution_never_stands_in_for_its_puzzle() {
    assert_reads(&[
        ("puzzle,solution\n,<S>\n<80>,<S>\n<Q>,\n", "!!Q"),
        ("<80>,<S>\n,<S>\n<P>,<S>\n", "!!P"),
        ("6.0E+79,2.7E+80\n<P>,<S>\n", "!P"),
        ("n,g\n1,\n2,<P>\n", "!P"),
        ("puzzle,solution\n<P>,<S>\nsolution,puzzle\n<S>,<P>\n", "P!!"),
        ("puzzle,solution\n,\n1,2\nx,y\n", "!!"),
    ]);
    assert!(refusal("id,solution\n1,<S>\n").contains("--puzzle-column \"solution\""));
}

#[test]
fn wrong_quotes_spoil_only_their_row() {
    assert_reads(&[
        ("note,puzzle\n\"open,<P>\nplain,<Q>\n\"shut\",<P>\n", "!QP"),
        ("puzzle,note\n\"<80>\n<Q>,6\" tall\n", "!Q"),
    ]);
}

#[test]
fn a_column_for_each_cell_is_a_puzzle_a_row() {
    let names = |prefix: &str| (0..81).map(|at| format!("{prefix}{at}")).collect::<Vec<_>>().join(",");
    let (p, q, s) = (spaced(P, ",").replace('.', "0"), spaced(Q, ",").replace('.', ""), spaced(S, ","));
    assert_reads(&[
        (&format!("{p}\n{q}\n"), "PQ"),
        (&format!("{}\n{p},\n{p},\n", names("")), "PP"),
        (&format!(",{}\n0,{p}\n1,{q}\n", names("")), "PQ"),
        (&format!("id,{},level\n1,{p},3\n", names("cell_")), "P"),
        (&format!("{},{}\n{s},{p}\n", names("s"), names("p")), "P"),
        (&format!("{}\n", spaced(P, ".0;").replace("..0", "").trim_end_matches('.')), "P"),
        (&format!("{p}\n{}\n{p},5\n{}\n{q}\n", &p[2..], p.replacen('6', "16", 1)), "P!!!Q"),
        (&format!("{}\n{p}\n{q}\n", &p[2..]), "!PQ"),
    ]);
    assert_eq!(read(&format!("{p},{s}\n")).records[0].solution.as_deref(), Some(S));
    assert!(refusal(&format!("5,{p}\n")).contains("--puzzle-column"));
    assert_eq!(letters(&read_with(&format!("5,{p}\n"), &column("2")).unwrap()), "P");
}

#[test]
fn two_puzzle_columns_need_the_flag() {
    let text = "before,after\n<P>,<Q>\n";
    assert!(
        refusal(text)
            .contains("columns 1 (\"before\") and 2 (\"after\") both hold puzzles; choose one with --p")
    );
    assert_eq!(letters(&read_with(text, &column("AFTER")).unwrap()), "Q");
    assert_eq!(letters(&read_with(text, &column("1")).unwrap()), "P");
    assert!(read_with(text, &column("other")).unwrap_err().contains("\"before\", \"after\""));
    assert_eq!(letters(&read_with("puzzle,solution\n<P>,<S>\n", &column("solution")).unwrap()), "S");
}

#[test]
fn the_layout_can_be_forced() {
    let forced = |layout| ReadOptions { layout: Some(layout), ..ReadOptions::default() };
    let text = "id,puzzle\n1,<P>\n<Q>\n";
    assert_eq!(letters(&read(text)), "P!");
    assert_eq!(letters(&read_with(text, &forced(Layout::Lines)).unwrap()), "PQ");
    assert_eq!(letters(&read_with("<P>\n<Q>\n", &forced(Layout::Table)).unwrap()), "PQ");
    assert_eq!(letters(&read_with("<P>\nsee above\n", &forced(Layout::Grid)).unwrap()), "P");
}

#[test]
fn rows_state_their_solution_and_other_fields() {
    let read = read(
        "Title\nid,Puzzle,solutions,solution,note\n1,<P>,1,<S>,\"a \"\"b\"\"\nc\"\n2,<Q>,0\n3,<P>,1,123,\n",
    );
    let shown: Vec<_> = read.records.iter().map(|seen| (seen.line, seen.solution.as_deref())).collect();
    assert_eq!(shown, [(3, Some(S)), (5, None), (6, Some("!3 cells, expected 81"))]);
    assert_eq!(read.records[0].fields, ["1", "1", S, "a \"b\"\nc"]);
    let summary = "FILE: CSV, puzzles in column \"Puzzle\", solutions in column \"solution\"; skipped 1 line";
    assert!(read.summary[0].starts_with(summary), "{:?}", read.summary);
}

#[test]
fn an_archive_passes_over_members_with_no_puzzles() {
    let table = expand("a,b\n<P>,<Q>\n");
    let members: [(&str, &[u8]); 3] =
        [("NOTES", b"About."), ("logo", b"\0\x01\x02\x03"), ("set", table.as_bytes())];
    let read = |members| read_files(&[&writers::zip(members)], &column("b"), 1, &|_| false);
    let whole = read(&members).unwrap();
    assert_eq!(letters(&whole), "Q");
    assert!(whole.summary[0].starts_with("FILE/NOTES: skipped; it holds no puzzles"));
    assert_eq!(read(&members[..2]).unwrap_err(), "FILE: no member of the zip archive holds puzzles");
}

#[test]
fn other_encodings_pass_as_they_are_unless_one_is_named() {
    let text = [b"name,puzzle\nZo\xeb,", P.as_bytes()].concat();
    for encoding in [None, encoding_named("latin1").ok()] {
        let read = read_files(&[&text], &ReadOptions { encoding, ..stating() }, 1, &|_| true).unwrap();
        assert_eq!((letters(&read).as_str(), read.records[0].fields == ["Zoë"]), ("P", encoding.is_some()));
        assert_eq!(read.copy.unwrap(), text);
    }
}

#[test]
fn files_are_copied_under_one_header_only_if_they_fit_it() {
    let copy = |templates: [&str; 3]| {
        let texts = templates.map(expand);
        let read = read_files(&texts.each_ref().map(String::as_bytes), &ReadOptions::default(), 1, &|_| true);
        read?.copy.map(|copy| String::from_utf8(copy).unwrap())
    };
    assert_eq!(copy(["", "id,puzzle\n1,<P>", "ID,Puzzle\n2,<Q>\n"]), Ok(expand("id,puzzle\n1,<P>\n2,<Q>\n")));
    assert!(
        copy(["id,puzzle\n1,<P>\n", "", "puzzle,id\n<Q>,2\n"]).unwrap_err().contains("the layouts differ")
    );
}

#[test]
fn an_archive_passes_over_its_readme_and_metadata() {
    let [readme, set] = ["An example:\n<Q>\nand so on\n", "[\"<P>\"]"].map(expand);
    let members: [(&str, &[u8]); 3] =
        [("set/README.md", readme.as_bytes()), ("about.json", b"{\"rows\": 1}"), ("set", set.as_bytes())];
    let read = read_files(&[&writers::zip(&members)], &ReadOptions::default(), 1, &|_| false).unwrap();
    assert_eq!((letters(&read).as_str(), read.summary.len()), ("P", 3));
}

#[test]
fn a_damaged_row_is_never_taken_for_a_comment_or_a_title() {
    assert_reads(&[
        ("puzzle,solution\n#VALUE!,<S>\n<P>,<S>\n#N/A,#N/A\n#NAME?\n#TODO\n", "!P!!"),
        ("id,puzzle\n#1,<P>\n#2,<80>\n#3,\n# one, two\n#4,<Q>\n", "P!!Q"),
        ("1,,easy\n2,lost,easy\n3,<P>,hard\n", "!!P"),
    ]);
    assert_causes(&[("puzzle\n#DIV/0!\n<P>\n", "a spreadsheet left the error #DIV/0!")]);
}

#[test]
fn no_row_hides_inside_another() {
    assert_reads(&[
        ("puzzle,steps\n<P>,\"first\n<Q>\n<Q>\"\n", "P"),
        ("puzzle,solution\n<P>,<S>\n<P>,<S><Q>,<S>\n<Q>,\n", "P!Q"),
        ("id,puzzle,n\n1,<P>,2\n2,<P>,33,<Q>,4\n4,<Q>,1\n", "P!Q"),
        ("puzzle,n\n<P>,1\n<P>,1,<S>\n", "PP"),
    ]);
}

#[test]
fn tables_from_r_databases_and_documents_are_read() {
    let names = (0..81).map(|at| format!("c{at},")).collect::<String>();
    let wide = format!("{names}solution\n{},<S>\n", spaced(P, ","));
    assert_reads(&[
        (" id | puzzle\n----+----\n  1 | <P>\n  2\n", "P!"),
        ("| id | puzzle |\n|---|---|\n| 1 | <P> |\n", "P"),
        (&wide, "P"),
    ]);
    assert_eq!(read(&wide).records[0].solution.as_deref(), Some(S));
}

#[test]
fn a_table_of_solutions_alone_is_refused_but_passed_over_in_an_archive() {
    let (puzzles, solutions) = (expand("id,puzzle\n1,<P>\n"), expand("id,solution\n1,<S>\n"));
    assert!(refusal(&solutions).contains("pass --puzzle-column \"solution\""));
    let archive = writers::zip(&[("answers.csv", solutions.as_bytes()), ("test.csv", puzzles.as_bytes())]);
    let read = read_files(&[&archive], &ReadOptions::default(), 64, &|_| false).unwrap();
    assert_eq!(letters(&read), "P");
    assert!(read.summary[0].starts_with("FILE/answers.csv: skipped; the grids of column"));
}

#[test]
fn a_row_with_no_header_states_its_solution_however_damaged() {
    let stated = |text: &str| read(text).records.pop().unwrap().solution;
    assert!(stated(&format!("<P>,{}\n", &S[..80])).unwrap().contains("80 cells"));
    assert!(stated("<P>,2.69583E+80\n").unwrap().contains("spreadsheet"));
    assert_eq!(stated(&("<P>,\n".repeat(40) + "<P>,<S>\n")).as_deref(), Some(S));
    assert_eq!(stated("<P>,3.5,703d5578a9a6\n"), None);
}

#[test]
fn a_row_of_sums_is_no_record_and_na_is_a_blank() {
    let cells = spaced(P, ",").replace('.', "NA");
    let names: Vec<_> = (1..=81).map(|column| format!("\"V{column}\"")).collect();
    assert_reads(&[
        ("id,puzzle,solution\n1,<P>,<S>\nTotal,,1\n", "P"),
        (&format!("{}\n{cells}\n", names.join(",")), "P"),
    ]);
}

#[test]
fn a_row_as_long_as_a_pair_is_not_always_one() {
    let (head, tail) = S.split_at(40);
    assert_reads(&[
        ("puzzle,solution\n<P>,<S>\n<Q>,<S>\n<P>,<S>\n<80>x1<S>\n<P>,<S>\n", "PQP!P"),
        (&format!("puzzle,solution\n<P>,<S>\n<P>,{head}\n{}\n<Q>,<S>\n", &tail[1..]), "PP!Q"),
    ]);
}
