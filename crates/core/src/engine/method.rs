//! The choice of engine.

/// A way of searching. All give the same statuses and counts.
///
/// ```
/// use ninefold::{Engine, Grid, Solver, Status};
///
/// for engine in [Engine::Batch, Engine::Bitboard, Engine::Dlx] {
///     assert_eq!(Solver::new().with_engine(engine).solve(&Grid::EMPTY).status(), Status::Multiple);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Hundreds of puzzles at once, one in each bit of a vector. A handful go to the bitboard.
    #[default]
    Batch,
    /// One puzzle at a time, on bit masks.
    Bitboard,
    /// One puzzle at a time, by dancing links.
    Dlx,
}

impl Engine {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Batch, Self::Bitboard, Self::Dlx];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Batch => "batch",
            Self::Bitboard => "bitboard",
            Self::Dlx => "dlx",
        }
    }
}
