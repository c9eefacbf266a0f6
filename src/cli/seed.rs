//! `--seed`, for the commands that draw at random.

use std::hash::{BuildHasher, RandomState};

use super::exit::{Result, usage};
use super::flags::ShardArgs;
use super::summary::say;

#[derive(clap::Args)]
pub(super) struct SeedArgs {
    /// The same seed gives the same output, anywhere [default: a new one, printed on stderr]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    /// The seed that was given, or a new one.
    pub(super) fn resolve(&self, shard: &ShardArgs) -> Result<Seed> {
        match self.seed {
            Some(value) => Ok(Seed { value, is_new: false }),
            None if shard.shard.is_some() => Err(usage("--shard needs --seed, the same for every shard")),
            // 53 bits pass unharmed through JSON and anything else that holds numbers as doubles.
            None => Ok(Seed { value: RandomState::new().hash_one(()) >> 11, is_new: true }),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub(super) value: u64,
    is_new: bool,
}

impl Seed {
    /// Prints a new seed, even with `--quiet`: the run cannot be repeated without it.
    pub(super) fn announce(self) {
        if self.is_new {
            say(format_args!("seed {}", self.value));
        }
    }
}
