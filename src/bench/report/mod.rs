//! The results as a document that people can cite: a web page with charts, or Markdown.

mod method;
mod svg;

mod charts;

mod html;
mod markdown;

pub(crate) use html::html;
pub(crate) use markdown::markdown;
