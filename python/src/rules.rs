//! Other sizes and variants: the keywords, and reading puzzles under them.

use pyo3::prelude::*;

use super::error::{exception, value_error};
use ninefold_core::geometry::Geometry;
use ninefold_core::grid::Grid;
use ninefold_corpus::ops::RuleChoice;
use ninefold_corpus::read::{PartRules, ReadOptions, Value, grid_of_field};
use ninefold_corpus::run::usage;

/// `RuleChoice` of `python/ninefold/_rules.py`.
pub(crate) type Rules = (Option<usize>, Option<(usize, usize)>, Vec<String>, Option<String>, Option<String>);

pub(crate) fn rule_choice(
    (size, boxes, variants, regions, region_column): Rules,
) -> anyhow::Result<RuleChoice> {
    let variants = variants.iter().map(|name| name.parse()).collect::<Result<_, _>>().map_err(usage)?;
    Ok(RuleChoice { size, boxes, variants, regions, region_column })
}

/// One puzzle's rules and cells. Unless `rules` give the size, it is detected.
pub(crate) fn any_puzzle(text: &str, rules: Option<Rules>) -> PyResult<(Geometry, Vec<u8>)> {
    if let (None, Some(grid)) = (&rules, text.as_bytes().try_into().ok().and_then(Grid::from_ascii)) {
        return Ok((Geometry::classic(), grid.values().to_vec()));
    }
    let choice = rules.map(rule_choice).transpose().map_err(exception)?.unwrap_or_default();
    let options = choice.applied_to(ReadOptions::default()).map_err(exception)?;
    let notation = options.notation_of(&[text]).map_err(value_error)?;
    let cells = match notation.read_other(text.as_bytes()) {
        Some(Ok(Value::Other(cells))) => cells,
        Some(Err(fault)) => return Err(value_error(fault)),
        _ => grid_of_field(text.as_bytes()).map_err(value_error)?.values().to_vec(),
    };
    match options.rules_at(notation.size()).map_err(value_error)? {
        PartRules::Shared(geometry) => Ok((geometry, cells)),
        PartRules::OwnRegions { .. } => Err(value_error("one puzzle has no region column; pass regions")),
    }
}
