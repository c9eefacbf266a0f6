//! Explanations drawn for a terminal, as a web page, or as JSON.

// A module imports only from those listed above it.
mod player;
mod subject;

mod lesson;

mod html;
mod json;
mod terminal;

mod style;

pub use json::hint as hint_json;
pub use player::read_board;
pub use style::{Medium, Style, to_html, to_json};
pub use subject::{Origin, Question, Subject};
