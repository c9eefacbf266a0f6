//! The forms that an audit's report can take.

use std::path::Path;

use super::page::audit_page;
use super::verdict::{audit_markdown, audit_verdict};
use crate::ops::audit::AuditReport;
use crate::run::{Result, usage};
use crate::write::document_format;

#[derive(Clone, Copy)]
pub enum AuditFormat {
    Text,
    Json,
    Html,
    Markdown,
}

impl AuditFormat {
    /// The format that a file's name implies, or else `default`.
    pub fn of_path(path: &Path, default: Self) -> Result<Self> {
        let offered =
            [("html", Self::Html), ("md", Self::Markdown), ("txt", Self::Text), ("json", Self::Json)];
        Ok(document_format(path, &offered).map_err(usage)?.unwrap_or(default))
    }

    /// The forms that are made to be published have short paths. The others have a recipe that runs as it stands.
    pub fn write(self, report: &AuditReport) -> String {
        match self {
            Self::Text => audit_verdict(report),
            Self::Json => report.to_json(),
            Self::Html => audit_page(&report.with_short_paths()),
            Self::Markdown => audit_markdown(&report.with_short_paths()),
        }
    }
}
