//! The files that a benchmark writes beside its table. Each is opened before any timing.

use std::io::Write;
use std::path::Path;

use super::plan::{BenchPlan, CorpusResults};
use super::report::{html, markdown};
use super::table::{mistake_columns, write_mistaken_puzzles, write_mistakes};
use ninefold_corpus::ops::Outputs;
use ninefold_corpus::ops::short_paths::{short_paths, without_own_folders};
use ninefold_corpus::run::{Result, usage};
use ninefold_corpus::write::{Closed, Output, TableFormat, TableWriter, document_format, format_extension};

/// The file that `--report` names.
pub(crate) struct ReportFile {
    output: Output,
    is_markdown: bool,
}

impl ReportFile {
    pub(crate) fn create(path: &Path, outputs: &mut Outputs) -> Result<Self> {
        let is_markdown =
            document_format(path, &[("html", false), ("md", true)]).map_err(usage)? == Some(true);
        Ok(Self { output: outputs.bytes(Some(path))?, is_markdown })
    }

    pub(crate) fn write(mut self, mut plan: BenchPlan, mut corpora: Vec<CorpusResults>) -> Result<Closed> {
        shorten_paths(&mut plan, &mut corpora);
        let text = if self.is_markdown { markdown(&plan, &corpora) } else { html(&plan, &corpora) };
        self.output.write_all(text.as_bytes())?;
        Ok(self.output.close()?)
    }
}

/// A report is made to be published, so it does not show where the user's files are.
fn shorten_paths(plan: &mut BenchPlan, corpora: &mut [CorpusResults]) {
    let mut names: Vec<_> = corpora.iter_mut().map(|results| &mut results.corpus.name).collect();
    names.extend(plan.baseline.as_mut().map(|baseline| &mut baseline.name));
    let paths: Vec<String> = names.iter().map(|name| name.to_string()).collect();
    let short = short_paths(paths.iter().map(String::as_str));
    for name in names {
        *name = short[name.as_str()].into();
    }
    for external in &mut plan.externals {
        external.command = without_own_folders(&external.command);
        external.version = external.version.as_deref().map(without_own_folders);
    }
    for row in corpora.iter_mut().flat_map(|results| &mut results.rows) {
        if let Some(failure) = &mut row.failure {
            failure.detail = without_own_folders(&failure.detail);
        }
    }
}

/// The file that `--wrong` names.
pub(crate) enum WrongFile {
    Puzzles(Output),
    Table(Output, TableFormat),
}

impl WrongFile {
    pub(crate) fn create(path: &Path, outputs: &mut Outputs) -> Result<Self> {
        let format =
            TableFormat::of_path(path).map_err(|cause| usage(cause.to_string()))?.unwrap_or(TableFormat::Csv);
        format.check(&mistake_columns()).map_err(|cause| usage(cause.to_string()))?;
        let output = outputs.bytes(Some(path))?;
        Ok(if format_extension(path).as_deref() == Some("txt") {
            Self::Puzzles(output)
        } else {
            Self::Table(output, format)
        })
    }

    pub(crate) fn write(self, corpora: &[CorpusResults]) -> Result<Closed> {
        match self {
            Self::Puzzles(mut output) => {
                corpora.iter().try_for_each(|results| write_mistaken_puzzles(results, &mut output))?;
                Ok(output.close()?)
            }
            Self::Table(output, format) => {
                let mut table = TableWriter::new(output, format, &mistake_columns())?;
                corpora.iter().try_for_each(|results| write_mistakes(results, &mut table))?;
                Ok(table.close()?)
            }
        }
    }
}
