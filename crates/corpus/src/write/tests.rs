//! Whole tables, written and read back.

use std::fs;
use std::io::Read;
use std::path::Path;

use super::{ColumnType, Output, OutputColumn, OutputValue, TableFormat, TableWriter};
use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use ninefold_core::grid::Grid;

/// Writes `rows` to a file of this name, in chunks of the given lengths in turn, and returns its bytes.
fn written(
    name: &str,
    columns: &[OutputColumn],
    rows: &[Vec<OutputValue>],
    cuts: &[usize],
) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let format = TableFormat::of_path(&path).unwrap().unwrap();
    let write = || {
        let mut table = TableWriter::new(Output::create(Some(&path), &[])?, format, columns)?;
        let (mut chunk, mut rest) = (table.rows(), rows);
        for (turn, &cut) in cuts.iter().cycle().enumerate() {
            let Some(next) = rest.split_off(..cut.min(rest.len())).filter(|next| !next.is_empty()) else {
                break;
            };
            next.iter().for_each(|row| chunk.row(row.iter().copied()));
            if turn % 3 == 1 {
                table.backlog().work_off();
            }
            table.write(&mut chunk)?;
        }
        table.finish()
    };
    write().map(|()| fs::read(&path).unwrap()).map_err(|error| error.to_string())
}

fn columns(kinds: &[ColumnType]) -> Vec<OutputColumn> {
    kinds.iter().zip(["a", "b", "c", "d"]).map(|(&kind, name)| OutputColumn::new(name, kind)).collect()
}

/// Grids with no repeats, which need not keep the rules.
fn noise(count: usize) -> Vec<Grid> {
    let mut state = 1u64;
    let mut cell = |_| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        ((state >> 33) % 10) as u8
    };
    (0..count).map(|_| Grid::from_values(std::array::from_fn(&mut cell)).unwrap()).collect()
}

#[test]
fn the_bytes_do_not_depend_on_where_chunks_are_cut() {
    let grids = noise(48_000);
    let columns = columns(&[ColumnType::Integer, ColumnType::Grid, ColumnType::Word, ColumnType::Grid]);
    // The last rows repeat, so that both efforts of compression are used.
    let row = |row: usize| {
        let word = (!row.is_multiple_of(7)).then_some(OutputValue::Word("unique"));
        vec![
            row.into(),
            OutputValue::from(&grids[row.min(40_000)]),
            word.into(),
            OutputValue::from(&grids[row * 7 % 48_000]),
        ]
    };
    let rows: Vec<_> = (0..48_000).map(row).collect();
    let plain = written("x.csv", &columns, &rows, &[5000]).unwrap();
    for name in ["x.csv.gz", "x.csv.zst", "x.parquet"] {
        let whole = written(name, &columns, &rows, &[usize::MAX]).unwrap();
        assert!(whole == written(name, &columns, &rows, &[1, 700, 13, 9001]).unwrap(), "{name}");
        assert!(whole.len() < plain.len() / 2, "{name}");
        let mut back = Vec::new();
        match name {
            "x.csv.gz" => drop(flate2::read::GzDecoder::new(&whole[..]).read_to_end(&mut back).unwrap()),
            "x.csv.zst" => back = zstd::decode_all(&whole[..]).unwrap(),
            _ => continue,
        }
        assert!(back == plain, "{name}");
    }
}

#[test]
fn repeats_are_still_found_where_there_are_many() {
    let grids = noise(20);
    let rows: Vec<_> = grids.iter().cycle().take(5000).map(|grid| vec![OutputValue::from(grid)]).collect();
    for name in ["x.csv.gz", "x.csv.zst"] {
        assert!(
            written(name, &columns(&[ColumnType::Grid]), &rows, &[999]).unwrap().len() < 10_000,
            "{name}"
        );
    }
}

#[test]
fn an_empty_compressed_file_is_valid() {
    let empty = |name| written(name, &columns(&[ColumnType::Text]), &[], &[1]).unwrap();
    let gzip = empty("x.jsonl.gz");
    assert_eq!(flate2::read::GzDecoder::new(&gzip[..]).read_to_end(&mut Vec::new()).unwrap(), 0);
    assert!(empty("x.jsonl.zst").starts_with(b"\x28\xb5\x2f\xfd"));
}

#[test]
fn tsv_quotes_tabs_and_not_commas() {
    let columns = columns(&[ColumnType::Text, ColumnType::Text, ColumnType::Grid]);
    let rows = [vec!["x,y".into(), "x\ty".into(), OutputValue::Cells(&[0, 9, 10, 25])]];
    assert_eq!(written("x.TSV", &columns, &rows, &[1]).unwrap(), b"a\tb\tc\nx,y\t\"x\ty\"\t.9AP\n");
}

#[test]
fn arrays_have_the_shape_and_type_of_their_columns() {
    let check = |kinds: &[ColumnType], row: Vec<OutputValue>, description: [&str; 2], body: &[u8]| {
        let rows = vec![row; 3];
        let file = written("x.npy", &columns(kinds), &rows, &[2]).unwrap();
        let header = String::from_utf8_lossy(&file[10..128]);
        assert!(description.iter().all(|part| header.contains(part)), "{header}");
        assert_eq!(file[128..], body.repeat(3));
        let spooled = written("x.npy.zst", &columns(kinds), &rows, &[2]).unwrap();
        assert_eq!(zstd::decode_all(&spooled[..]).unwrap(), file);
    };
    let (grid, small) = (&noise(1)[0], OutputValue::Cells(&[3; 16]));
    check(&[ColumnType::Grid], vec![grid.into()], ["'|u1'", "(3, 81)"], grid.values());
    check(&[ColumnType::Grid; 2], vec![small; 2], ["'|u1'", "(3, 2, 16)"], &[3; 32]);
    check(&[ColumnType::Integer], vec![OutputValue::Integer(17)], ["'<i8'", "(3,)"], &17i64.to_le_bytes());
    let body = [1.2, f64::NAN].map(f64::to_le_bytes).concat();
    check(
        &[ColumnType::Decimal; 2],
        vec![OutputValue::Decimal(1.23, 1), OutputValue::Empty],
        ["'<f8'", "(3, 2)"],
        &body,
    );
}

#[test]
fn an_array_refuses_what_it_cannot_hold_and_names_the_row() {
    let grid = OutputValue::from(&Grid::EMPTY);
    for (misfit, cause) in [
        (OutputValue::Empty, "is empty"),
        (OutputValue::Text("oops"), "is not a grid but \"oops\""),
        (OutputValue::Cells(&[1; 16]), "has 16 cells, but earlier grids have 81"),
    ] {
        for cut in 1..5 {
            let rows = [grid, grid, misfit, grid, OutputValue::Empty].map(|value| vec![value]);
            let error = written("x.npy", &columns(&[ColumnType::Grid]), &rows, &[cut]).unwrap_err();
            assert!(error.contains(&format!("x.npy: in row 3, `a` {cause}")), "{error}");
        }
    }
    let mixed = written("x.npy", &columns(&[ColumnType::Grid, ColumnType::Integer]), &[], &[1]);
    assert!(mixed.unwrap_err().contains("not a,b"));
}

#[test]
fn names_of_other_formats_are_refused() {
    for name in ["x.arrow", "x.Feather", "x.xlsx.gz", "x.pdf"] {
        assert!(TableFormat::of_path(Path::new(name)).is_err(), "{name}");
    }
    assert!(matches!(TableFormat::of_path(Path::new("x.txt.gz")), Ok(None)));
}

#[test]
fn a_table_in_memory_keeps_types_nulls_and_order() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let columns = columns(&[ColumnType::Integer, ColumnType::Decimal, ColumnType::Word]);
    let mut table =
        TableWriter::in_memory(&columns, move |rows| sender.send(rows).map_err(std::io::Error::other))
            .unwrap();
    let mut rows = table.rows();
    table.write_row([OutputValue::Integer(1), OutputValue::Empty, OutputValue::Word("")]).unwrap();
    rows.row([OutputValue::Empty, OutputValue::Decimal(2.04, 1), OutputValue::Empty]);
    rows.row([OutputValue::Integer(3), OutputValue::Integer(3), OutputValue::Word("easy")]);
    table.write(&mut rows).unwrap();
    table.finish().unwrap();
    let batches = Vec::from_iter(receiver);
    assert_eq!(batches[0].num_rows(), 0);
    let mut values = Vec::new();
    for batch in &batches {
        assert_eq!(batch.schema(), batches[0].schema());
        let integers = batch.column(0).as_primitive::<Int64Type>().iter();
        let decimals = batch.column(1).as_primitive::<Float64Type>();
        values.extend(integers.zip(decimals).zip(batch.column(2).as_string::<i32>()));
    }
    let expected =
        [((Some(1), None), Some("")), ((None, Some(2.0)), None), ((Some(3), Some(3.0)), Some("easy"))];
    assert_eq!(values, expected);
}
