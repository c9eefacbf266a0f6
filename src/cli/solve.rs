//! `ninefold solve`.

use super::exit::{Result, usage};

const EXAMPLES: &str = "\
Examples:
  ninefold solve";

/// Solve puzzles and count their solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

pub(super) fn run(_args: Args) -> Result {
    Err(usage("this command is not built yet"))
}
