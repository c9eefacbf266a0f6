//! Reading the values of flags.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fundu::{DurationParser, TimeUnit};

use ninefold_core::engine::{Engine, Simd};
use ninefold_core::generate::Symmetry;
use ninefold_core::logic::Scale;
use ninefold_corpus::ops::OutputFormat;
use ninefold_corpus::ops::classes::Match;
use ninefold_corpus::read::Layout;
use ninefold_corpus::write::TableFormat;

/// The cells of the largest grid.
pub(super) const MOST_CELLS: usize = 25 * 25;

/// Takes one of the `choices` by its name.
pub(super) fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (impl Into<PossibleValue>, T)>,
) -> impl TypedValueParser<Value = T> {
    let (names, values): (Vec<PossibleValue>, Vec<T>) =
        choices.into_iter().map(|(name, value)| (name.into(), value)).unzip();
    PossibleValuesParser::new(names.clone()).map(move |chosen| {
        values[names.iter().position(|name| name.matches(&chosen, false)).expect("clap checked it")].clone()
    })
}

/// Takes every table format, and `others`.
pub(super) fn tables_and(others: &[OutputFormat]) -> impl TypedValueParser<Value = OutputFormat> + use<> {
    let formats = [
        ("csv", OutputFormat::CSV),
        ("tsv", OutputFormat::Table(TableFormat::Tsv)),
        ("jsonl", OutputFormat::Table(TableFormat::Jsonl)),
        ("parquet", OutputFormat::Table(TableFormat::Parquet)),
        ("npy", OutputFormat::Table(TableFormat::Npy { offset: 0 })),
        ("npz", OutputFormat::Table(TableFormat::Npz { offset: 0 })),
        ("lines", OutputFormat::Lines),
        ("grid", OutputFormat::Grid),
        ("codegolf", OutputFormat::Codegolf),
    ];
    let mut offered = Vec::from(formats);
    offered.retain(|(_, format)| format.is_table() || others.contains(format));
    one_of(offered)
}

pub(super) fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    one_of(Engine::ALL.map(|engine| (engine.name(), engine)))
}

pub(super) fn layout_parser() -> impl TypedValueParser<Value = Layout> {
    one_of(
        Layout::ALL.map(|(layout, name, aliases, help)| {
            (PossibleValue::new(name).aliases(aliases).help(help), layout)
        }),
    )
}

pub(super) fn simd_parser() -> impl TypedValueParser<Value = Simd> {
    one_of([("auto", Simd::detect())].into_iter().chain(Simd::ALL.map(|simd| (simd.name(), simd)))).try_map(
        |simd| if simd.is_supported() { Ok(simd) } else { Err("this CPU does not have it; try auto") },
    )
}

pub(super) fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    one_of(Symmetry::ALL.map(|symmetry| (symmetry.name(), symmetry)))
}

pub(super) fn scale_parser() -> impl TypedValueParser<Value = Scale> {
    one_of(Scale::ALL.map(|scale| (scale.name(), scale)))
}

pub(super) fn match_parser() -> impl TypedValueParser<Value = Match> {
    one_of(Match::ALL.map(|by| (PossibleValue::new(by.name()).help(by.description()), by)))
}

/// Reads a number of clues: `A..B` with both ends included, `A..`, `..B` or `N`.
pub(super) fn clue_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let range = range_up_to(text, MOST_CELLS);
    range.ok_or("expected A..B, A.., ..B or N, rising and at most 625, such as 22..28".into())
}

/// Reads a number of solutions, likewise.
pub(super) fn solution_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    range_up_to(text, u64::MAX).ok_or("expected A..B, A.., ..B or N, rising, such as 2..16")
}

fn range_up_to<N: Copy + Default + Ord + FromStr>(text: &str, most: N) -> Option<RangeInclusive<N>> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let (low, high) = (end(low, N::default())?, end(high.strip_prefix('=').unwrap_or(high), most)?);
    (low <= high && high <= most && !text.is_empty()).then_some(low..=high)
}

/// The text of the file that `name` names, if there is one. It is to hold one grid.
pub(super) fn grid_file(name: &str) -> Result<Option<String>, String> {
    /// Far more than 625 cells need.
    const LONGEST: u64 = 1 << 16;
    match Path::new(name).metadata() {
        Ok(file) if file.len() > LONGEST => Err("that file is too long to be one grid".into()),
        Ok(_) => std::fs::read_to_string(name).map(Some).map_err(|error| error.to_string()),
        Err(_) => Ok(None),
    }
}

/// Reads a number of seconds, or a number with the unit `ms`, `s`, `m` or `h`.
pub(super) fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let units = [TimeUnit::MilliSecond, TimeUnit::Second, TimeUnit::Minute, TimeUnit::Hour];
    let parser = DurationParser::builder().time_units(&units).disable_infinity().build();
    let limit = parser.parse(text).ok().and_then(|limit| Duration::try_from(limit).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a time above zero, such as 30, 2.5s, 10m or 1h")
}

/// Reads `512MiB`, `200MB`, `1.5G` or a number of bytes. A bare letter is binary, as for `sort` and Slurm.
pub(super) fn memory_size(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().trim_start_matches('+').to_ascii_lowercase();
    let spelled = match text.strip_suffix("ib").unwrap_or(&text) {
        binary if binary.ends_with(['k', 'm', 'g', 't']) => format!("{binary}ib"),
        other => format!("{}b", other.strip_suffix('b').unwrap_or(other)),
    };
    match spelled.parse().or(Err("expected a size such as 512MiB or 2GB"))? {
        ByteSize(..0x1_0000) => Err("the least is 64KiB"),
        ByteSize(bytes) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_may_have_a_unit() {
        let read = |text| time_limit(text).ok().map(|limit| limit.as_millis());
        assert_eq!(
            ["2.5", "250ms", "3s", "2m", "1.5h"].map(read),
            [2500, 250, 3000, 120_000, 5_400_000].map(Some)
        );
        assert_eq!([".5", "2.s", "+1", "1e3ms", "1E-1m"].map(read), [500, 2000, 1000, 1000, 6000].map(Some));
        assert_eq!(["0", "-1", "nan", "inf", "soon", ""].map(read), [None; 6]);
    }

    #[test]
    fn sizes_take_binary_and_decimal_units() {
        let sizes = ["1MiB", "1m", "1.5 GiB", "200MB", "64K", "100000", "100000B"].map(memory_size);
        assert_eq!(sizes, [1 << 20, 1 << 20, 3 << 29, 200_000_000, 1 << 16, 100_000, 100_000].map(Ok));
        assert_eq!(["+1.M", " 1 mIb", "1048576.0", "1048576ib"].map(memory_size), [Ok(1 << 20); 4]);
        assert_eq!(memory_size(".5g"), Ok(1 << 29));
        for wrong in ["", "MiB", "1", "-1G", "1XB", "1e9", "nan", "1 2M"] {
            assert!(memory_size(wrong).is_err(), "{wrong}");
        }
    }
}
