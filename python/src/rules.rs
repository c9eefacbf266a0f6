//! Other sizes and variants: the keywords, and reading puzzles under them.

use pyo3::prelude::*;

use super::error::value_error;
use ninefold_core::geometry::Geometry;
use ninefold_core::grid::Grid;
use ninefold_corpus::read::{Notation, RuleChoice, Value};
use ninefold_corpus::run::usage;

/// `RuleChoice` of `python/ninefold/_rules.py`: the region column, and each other rule with its value.
pub(crate) type Rules = (Option<String>, Vec<(String, String)>);

pub(crate) fn rule_choice((region_column, values): Rules) -> anyhow::Result<RuleChoice> {
    let mut choice = RuleChoice { region_column, ..RuleChoice::default() };
    values.iter().try_for_each(|(name, value)| choice.set(name, value)).map_err(usage)?;
    choice.check().map_err(usage)?;
    Ok(choice)
}

/// One puzzle's cells, where there is no place for pencil marks.
pub(crate) fn cells_of(text: &str, notation: Notation) -> PyResult<Vec<u8>> {
    match notation.read(text.as_bytes()).map_err(value_error)? {
        Value::Cells(cells) => Ok(cells),
        Value::Marks(_) => Err(value_error("729 pencil marks, which only the command line reads")),
    }
}

/// One puzzle's rules and cells. Unless `rules` give the size, it is detected.
pub(crate) fn any_puzzle(text: &str, rules: Option<Rules>) -> PyResult<(Geometry, Vec<u8>)> {
    if let (None, Some(grid)) = (&rules, text.as_bytes().try_into().ok().and_then(Grid::from_ascii)) {
        return Ok((Geometry::classic(), grid.values().to_vec()));
    }
    let choice = rules.map(rule_choice).transpose().map_err(value_error)?.unwrap_or_default();
    if choice.region_column.is_some() {
        return Err(value_error("one puzzle has no region column; pass regions"));
    }
    let notation = Notation::of(&[text.as_bytes()], choice.known_size()).map_err(value_error)?;
    let cells = cells_of(text, notation)?;
    Ok((choice.geometry_at(notation.size).map_err(value_error)?, cells))
}
