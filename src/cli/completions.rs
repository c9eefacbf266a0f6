//! `ninefold completions`.

use std::io::{self, Write};

use super::exit::{Exit, Result};

const EXAMPLES: &str = "\
Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish";

/// Write a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub(super) fn run(args: Args, mut command: clap::Command) -> Result {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ninefold", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}
