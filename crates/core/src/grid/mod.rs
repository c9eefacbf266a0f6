//! The vocabulary of the puzzle.
//!
//! A *grid* has 81 *cells*, each blank or holding a *digit*. A filled cell of a puzzle is a *clue*
//! (or *given*). Rows, columns and boxes are *units*; two cells that share a unit are *peers*.
//! Three boxes side by side are a *band*, three above each other a *stack*. A digit that a cell may
//! still take is a *candidate*, and the candidates of all cells are a puzzle's pencil *marks*.

mod cell;
mod digit;
mod marks;
mod rules;
mod set;
mod text;
mod unit;
mod values;

pub use cell::Cell;
pub(crate) use cell::CellSet;
pub use digit::Digit;
pub use digit::DigitSet;
pub use marks::Marks;
pub(crate) use rules::Clash;
pub use text::ParseGridError;
pub(crate) use unit::Unit;
pub(crate) use unit::UnitKind;
pub use values::Grid;
