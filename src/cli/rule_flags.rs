//! The flags for other sizes and variants.

use std::path::Path;

use super::exit::{Result, usage};
use super::values::grid_file;
use ninefold_corpus::read::RuleChoice;

// The rules of the puzzles.
#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// The number of rows, from 4 to 25, or any for a mixed input [default: that of the input, else 9]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    size: Option<String>,

    /// The rows and columns of a box, such as 3x2 [default: the squarest that is no taller than wide]
    #[arg(long = "box", id = "box", value_name = "RxC", help_heading = "Rules")]
    boxes: Option<String>,

    /// Extra rules, separated by commas: x, windoku, anti-knight, anti-king; or classic, whatever the input says
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Rules")]
    variant: Vec<String>,

    /// Jigsaw regions in place of boxes: a label for each cell, or a file of them
    #[arg(long, value_name = "LABELS", value_parser = labels, conflicts_with = "box", help_heading = "Rules")]
    regions: Option<String>,
}

impl RuleArgs {
    /// `region_column` is the flag of that name, for a command that has it.
    pub(super) fn choice(&self, region_column: Option<String>) -> Result<RuleChoice> {
        let mut choice = RuleChoice { region_column, ..RuleChoice::default() };
        let variant = (!self.variant.is_empty()).then(|| self.variant.join(","));
        for (name, value) in
            [("regions", &self.regions), ("size", &self.size), ("box", &self.boxes), ("variant", &variant)]
        {
            if let Some(value) = value {
                choice.set(name, value).map_err(|cause| usage(format!("--{name}: {cause}")))?;
            }
        }
        choice.check().map_err(usage)?;
        Ok(choice)
    }
}

/// The text itself, or that of the file which it names.
fn labels(text: &str) -> std::result::Result<String, String> {
    match grid_file(text)? {
        Some(labels) => Ok(labels),
        None if Path::new(text).extension().is_some() => Err("there is no such file".into()),
        None => Ok(text.into()),
    }
}

/// `command`, with these flags left out of the help of the commands that only refuse them.
pub(super) fn hidden_where_refused(command: clap::Command) -> clap::Command {
    let hide =
        |flag: clap::Arg| if flag.get_help_heading() == Some("Rules") { flag.hide(true) } else { flag };
    let classic_only = ["rate", "explain", "trace", "audit", "near"];
    command
        .mut_subcommands(|own| if classic_only.contains(&own.get_name()) { own.mut_args(hide) } else { own })
}
