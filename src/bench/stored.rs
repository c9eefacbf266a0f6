//! Reading back a table that `bench` wrote, in any of its formats.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use super::baseline::{Baseline, Earlier};

/// A row's values as text, by the names of their columns. An empty value is left out.
type Values = HashMap<String, String>;
type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const NEEDED: &str =
    "expected a table that `ninefold bench` wrote, with the columns solver and best_per_second";

/// The table at `path`, as a baseline that allows the loss of a share `tolerance` of a speed.
pub(crate) fn read_baseline(path: &Path, tolerance: f64) -> Result<Baseline> {
    let table = rows(std::fs::read(path)?)?;
    let row = |(values, number): (&Values, usize)| {
        earlier(values).map_err(|cause| format!("row {number}: {cause}"))
    };
    let rows = table.iter().zip(1..).map(row).collect::<std::result::Result<Vec<_>, _>>()?;
    if rows.iter().all(|row| row.speeds.is_none()) {
        return Err(format!("no row has a speed; {NEEDED}").into());
    }
    Ok(Baseline { name: path.display().to_string(), rows, tolerance })
}

fn earlier(values: &Values) -> Result<Earlier> {
    let text = |column: &str| values.get(column).cloned();
    let number = |column: &str| -> Result<Option<f64>> {
        let Some(text) = values.get(column) else { return Ok(None) };
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
        Ok(Some(number.ok_or_else(|| format!("{column} is {text:?}, not a number"))?))
    };
    let is_ok = text("status").is_none_or(|status| status == "ok");
    let slowest = number("slowest_per_second")?.or(number("median_per_second")?);
    let best = number("best_per_second")?.filter(|&best| is_ok && best > 0.0);
    Ok(Earlier {
        corpus: text("corpus"),
        solver: text("solver").ok_or(NEEDED)?,
        threads: number("threads")?.map_or(1, |threads| threads as usize),
        speeds: best.map(|best| [best, slowest.unwrap_or(best)]),
        puzzles: number("puzzles")?.map(|puzzles| puzzles as usize),
        limit: number("limit")?.map(|limit| limit as u64),
        timing: text("timing"),
        checksum: text("corpus_checksum"),
        machine: text("machine"),
    })
}

fn rows(bytes: Vec<u8>) -> Result<Vec<Values>> {
    match bytes[..] {
        [0x1f, 0x8b, ..] => {
            text_rows(&std::io::read_to_string(flate2::read::MultiGzDecoder::new(&bytes[..]))?)
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] => text_rows(&String::from_utf8(zstd::decode_all(&bytes[..])?)?),
        [b'P', b'A', b'R', b'1', ..] => parquet_rows(bytes),
        _ => text_rows(str::from_utf8(&bytes).map_err(|_| NEEDED)?),
    }
}

fn values(pairs: impl Iterator<Item = (String, String)>) -> Values {
    pairs.filter(|(_, value)| !value.is_empty()).collect()
}

fn text_rows(text: &str) -> Result<Vec<Values>> {
    if text.starts_with('{') {
        let as_text = |value: serde_json::Value| match value {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => text,
            number => number.to_string(),
        };
        let objects = serde_json::Deserializer::from_str(text).into_iter::<serde_json::Map<_, _>>();
        return objects
            .map(|object| Ok(values(object?.into_iter().map(|(name, value)| (name, as_text(value))))))
            .collect();
    }
    let separator = text.bytes().find(|byte| b",\t;".contains(byte)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new().delimiter(separator).from_reader(text.as_bytes());
    let names = reader.headers()?.clone();
    // The writer puts an apostrophe before what a spreadsheet would take for a formula.
    let bare = |field: &str| {
        field
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(field)
            .to_owned()
    };
    reader
        .records()
        .map(|record| Ok(values(names.iter().map(String::from).zip(record?.iter().map(bare)))))
        .collect()
}

fn parquet_rows(bytes: Vec<u8>) -> Result<Vec<Values>> {
    use parquet::file::reader::{FileReader, SerializedFileReader};
    use parquet::record::Field;

    let as_text = |field: Field| match field {
        Field::Null => String::new(),
        Field::Str(text) => text,
        number => number.to_string(),
    };
    let file = SerializedFileReader::new(bytes::Bytes::from(bytes))?;
    let rows = file.get_row_iter(None)?;
    rows.map(|row| Ok(values(row?.into_columns().into_iter().map(|(name, field)| (name, as_text(field))))))
        .collect()
}
