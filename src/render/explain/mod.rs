//! Explanations drawn for a terminal, as a web page, or as JSON.

// A module imports only from those listed above it.
mod player;
mod subject;

mod lesson;

mod html;
mod json;
mod terminal;

mod style;

#[cfg(feature = "python")]
pub(crate) use json::hint as hint_json;
#[cfg(feature = "cli")]
pub(crate) use player::read_board;
#[cfg(feature = "cli")]
pub(crate) use style::{Medium, Style};
#[cfg(feature = "cli")]
pub(crate) use subject::{Origin, Question, Subject};
