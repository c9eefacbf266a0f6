//! The command line. It is public only so that the binary can call it.
//!
//! Each command is a module with an `Args` struct, which carries its help text, and a `run`.

// A module imports only from those listed above it.
mod exit;
mod overview;
mod process;
mod progress;
mod values;

mod flags;
mod stats;
mod summary;

mod input;
mod rule_flags;
mod scale;
mod seed;

mod audit;
mod bench;
mod canon;
mod check;
mod completions;
mod dedupe;
mod explain;
mod generate;
mod minimize;
mod near;
mod print;
mod rate;
mod score;
mod shuffle;
mod solve;
mod split;
mod trace;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

pub use self::process::take_over_process;

const AFTER_HELP: &str = "\
Examples:
  ninefold solve puzzles.txt -o solved.csv
  ninefold check puzzles.csv
  ninefold audit train.csv test.csv --report audit.html
  ninefold generate -n 12 --difficulty hard | ninefold print -o book.pdf

Each command has its own --help, with examples.

Exit codes:
  0  Done
  1  A record was malformed (all rows are still written), or a check failed
  2  The command line is wrong
  3  Input or output failed";

/// Solve, check, rate, generate and deduplicate Sudoku corpora
#[derive(Parser)]
#[command(name = "ninefold", bin_name = "ninefold", version, max_term_width = 100, after_help = AFTER_HELP)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Rate(rate::Args),
    Explain(explain::Args),
    Trace(trace::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    Near(near::Args),
    Print(print::Args),
    Canon(canon::Args),
    Dedupe(dedupe::Args),
    Shuffle(shuffle::Args),
    Audit(audit::Args),
    Split(split::Args),
    Score(score::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the command that `args` name, and returns its exit code.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let command = rule_flags::hidden_where_refused(Command::command());
    let matches = overview::grouped(command).try_get_matches_from(args);
    exit::code(match matches.and_then(|mut matches| Command::from_arg_matches_mut(&mut matches)) {
        Ok(Command::Solve(args)) => solve::run(args),
        Ok(Command::Check(args)) => check::run(args),
        Ok(Command::Rate(args)) => rate::run(args),
        Ok(Command::Explain(args)) => explain::run(args),
        Ok(Command::Trace(args)) => trace::run(args),
        Ok(Command::Generate(args)) => generate::run(args),
        Ok(Command::Minimize(args)) => minimize::run(args),
        Ok(Command::Near(args)) => near::run(args),
        Ok(Command::Print(args)) => print::run(args),
        Ok(Command::Canon(args)) => canon::run(args),
        Ok(Command::Dedupe(args)) => dedupe::run(args),
        Ok(Command::Shuffle(args)) => shuffle::run(args),
        Ok(Command::Audit(args)) => audit::run(args),
        Ok(Command::Split(args)) => split::run(args),
        Ok(Command::Score(args)) => score::run(args),
        Ok(Command::Bench(args)) => bench::run(args),
        Ok(Command::Completions(args)) => completions::run(args, Command::command()),
        Err(error) => Err(error.into()),
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn flags_are_consistent() {
        super::Command::command().debug_assert();
    }

    #[test]
    fn the_help_lists_every_command_once() {
        let help = super::overview::grouped(super::Command::command()).render_help().to_string();
        for command in super::Command::command().get_subcommands() {
            assert_eq!(help.matches(&format!("\n  {} ", command.get_name())).count(), 1, "{command}");
        }
    }
}
