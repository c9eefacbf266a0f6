//! Explanations drawn for a terminal, as a web page, or as JSON.

// A module imports only from those listed above it.
mod reply;

mod panels;

mod html;
mod json;
mod terminal;

mod style;

pub use reply::{Origin, Question, Reply};
pub use style::{LessonStyle, Medium};
