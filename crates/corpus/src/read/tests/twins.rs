//! Valid files give the same records and fields as the `csv` and `serde_json` crates read in them.

use serde_json::{Map, Value, json};

use super::writers::puzzle;
use super::*;
use ninefold_core::random::Random;

/// Text that tempts a reader to guess: separators, quotes, line ends, comments and whole rows.
fn awkward_text(random: &mut Random) -> String {
    const PIECES: [&str; 16] = [
        ",",
        ";",
        "\t",
        "\"",
        "\"\"",
        "\n",
        "\r\n",
        " ",
        "#",
        "{",
        "}]",
        "\\",
        "é",
        "note",
        "7",
        "\n<Q>,x\n",
    ];
    expand(&(0..random.below(5)).map(|_| PIECES[random.below(PIECES.len())]).collect::<String>())
}

#[test]
fn tables_are_read_as_the_csv_crate_reads_them() {
    for case in 0..300 {
        let random = &mut Random::new(7, case);
        let (delimiter, width) = (b",;\t"[random.below(3)], 2 + random.below(3));
        let place = random.below(width);
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .quote_style([csv::QuoteStyle::Necessary, csv::QuoteStyle::Always][random.below(2)])
            .terminator([csv::Terminator::CRLF, csv::Terminator::Any(b'\n')][random.below(2)])
            .from_writer(Vec::new());
        let names = ["note", "by", "more", "last"];
        writer.write_record((0..width).map(|at| if at == place { "puzzle" } else { names[at] })).unwrap();
        let is_tame = random.below(2) == 0;
        for _ in 0..1 + random.below(12) {
            let mut field = |at| match at == place {
                true => puzzle(random),
                false if is_tame && random.below(8) > 0 => "plain".into(),
                false => awkward_text(random),
            };
            writer.write_record((0..width).map(&mut field)).unwrap();
        }
        let text = writer.into_inner().unwrap();

        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&text[..]);
        let expected: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
        let mut read =
            read_files(&[&text], &ReadOptions::default(), 1 + random.below(4), &|_| false).unwrap();
        read.records.iter_mut().for_each(|seen| seen.fields.insert(place, seen.puzzle.clone()));
        let found: Vec<_> = read.records.into_iter().map(|seen| seen.fields).collect();
        assert_eq!(found, expected, "{}", String::from_utf8_lossy(&text));
        assert_cuts_do_not_matter(&text, 1 + random.below(40), 1 + random.below(400));
    }
}

#[test]
fn json_is_read_as_serde_json_reads_it() {
    for case in 0..300 {
        let random = &mut Random::new(8, case);
        let is_tame = random.below(2) == 0;
        let mut record = |_| {
            let note = if is_tame { "plain".into() } else { awkward_text(random) };
            let values = [json!(random.below(1000)), json!(-1.5), json!(null), json!(true), json!([1, "]"])];
            let id = &values[random.below(if is_tame { 2 } else { 5 })];
            json!({"id": id, "puzzle": puzzle(random), "about": {"note": note}})
        };
        let records: Vec<Value> = (0..2 + case % 9).map(&mut record).collect();
        let keyed: Map<_, _> =
            records.iter().enumerate().map(|(at, it)| (format!("n{at}"), it.clone())).collect();
        let text = match case % 6 {
            0 => records.iter().map(|record| format!("{record}\n")).collect(),
            1 => records.iter().map(|record| format!("{record:#}\n")).collect(),
            2 => json!(records).to_string(),
            3 => format!("{:#}", json!(records)),
            4 => format!("{:#}", json!({"version": 1, "data": {"all": records}})),
            _ => json!(keyed).to_string(),
        };

        let read =
            read_files(&[text.as_bytes()], &ReadOptions::default(), 1 + random.below(4), &|_| false).unwrap();
        assert_eq!(read.records.len(), records.len(), "{text}");
        for (seen, record) in read.records.iter().zip(&records) {
            let [.., id, note] = &seen.fields[..] else { panic!("{seen:?}") };
            let id = if id.is_empty() { Value::Null } else { serde_json::from_str(id).unwrap() };
            assert_eq!(json!({"id": id, "puzzle": seen.puzzle, "about": {"note": note}}), *record, "{text}");
        }
        assert_cuts_do_not_matter(text.as_bytes(), 1 + random.below(40), 1 + random.below(400));
    }
}
