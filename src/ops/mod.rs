//! The jobs: what Ninefold does with a corpus.

pub(crate) mod classes;
