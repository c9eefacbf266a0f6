//! The options of a list of puzzles.

use std::ops::{Range, RangeInclusive};

use super::goal::Goal;
use super::pattern::Pattern;
use super::puzzles::Puzzles;
use super::request::{ImpossibleRequest, PuzzleRequest};
use super::symmetry::Symmetry;
use crate::logic::{Difficulty, Rating, Scale, Technique};

/// A seed and options, which together stand for an endless list of puzzles.
///
/// With no options, the puzzles are unique and minimal, and have no symmetry. Other options give other solution grids.
///
/// ```
/// use ninefold::generate::Generator;
///
/// let generator = Generator::new(7);
/// let ten: Vec<_> = generator.puzzles(0..10)?.collect();
/// let last_four: Vec<_> = generator.puzzles(6..10)?.collect();
/// assert_eq!(ten[6..], last_four);
/// # Ok::<(), ninefold::generate::ImpossibleRequest>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    request: PuzzleRequest,
}

impl Generator {
    /// The list that `ninefold generate --seed` prints for this seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, request: PuzzleRequest::default() }
    }

    /// Gives the clues a symmetry. Minimal then means that no clue can go together with its images.
    pub fn with_symmetry(mut self, symmetry: Symmetry) -> Self {
        self.request.symmetry = symmetry;
        self
    }

    /// Asks for a number of clues. A range that starts at 27 or more gives puzzles that need not be
    /// minimal, because few minimal puzzles have so many.
    ///
    /// ```
    /// let mut puzzles = ninefold::generate::Generator::new(7).with_clues(36..=36).puzzles(0..5)?;
    /// assert!(puzzles.all(|made| made.puzzle().clues() == 36));
    /// # Ok::<(), ninefold::generate::ImpossibleRequest>(())
    /// ```
    pub fn with_clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.request.clues = Some(clues);
        self
    }

    /// Asks for clues in exactly these cells. The puzzles need not be minimal.
    ///
    /// ```
    /// let pattern = "x.x.x.x.x.x.x.x.x.".repeat(5)[..81].parse()?;
    /// let mut puzzles = ninefold::generate::Generator::new(7).with_pattern(pattern).puzzles(0..2)?;
    /// assert!(puzzles.all(|made| made.puzzle().clues() == 41));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_pattern(mut self, pattern: Pattern) -> Self {
        self.request.pattern = Some(pattern);
        self
    }

    /// Asks for puzzles with a number of solutions, rather than one. The range is cut at 100 times its start,
    /// and at a million.
    ///
    /// ```
    /// let mut puzzles = ninefold::generate::Generator::new(7).with_solutions(2..=16).puzzles(0..5)?;
    /// assert!(puzzles.all(|made| (2..=16).contains(&made.solutions())));
    /// # Ok::<(), ninefold::generate::ImpossibleRequest>(())
    /// ```
    pub fn with_solutions(mut self, solutions: RangeInclusive<u64>) -> Self {
        self.request.solutions = Some(solutions);
        self
    }

    /// Judges ratings, difficulties and techniques on this scale, rather than on `sukaku`.
    ///
    /// ```
    /// use ninefold::generate::Generator;
    /// use ninefold::logic::{Scale, Technique};
    ///
    /// let skyscrapers = Generator::new(7).with_technique(Technique::Skyscraper);
    /// assert!(skyscrapers.with_scale(Scale::Classic).puzzles(0..1).is_err());
    /// ```
    pub fn with_scale(mut self, scale: Scale) -> Self {
        self.request.scale = scale;
        self
    }

    /// Asks for a rating.
    ///
    /// ```
    /// use ninefold::logic::{self, Rating};
    ///
    /// let wanted = Rating::from_tenths(26)..=Rating::from_tenths(30);
    /// for made in ninefold::generate::Generator::new(7).with_rating(wanted.clone()).puzzles(0..2)? {
    ///     assert!(wanted.contains(&logic::rate(made.puzzle()).rating().unwrap()));
    /// }
    /// # Ok::<(), ninefold::generate::ImpossibleRequest>(())
    /// ```
    pub fn with_rating(mut self, rating: RangeInclusive<Rating>) -> Self {
        self.request.rating = Some(rating);
        self
    }

    /// Asks for a difficulty. Easy puzzles need not be minimal.
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        self.request.difficulty = Some(difficulty);
        self
    }

    /// Asks for puzzles whose hardest step is this technique, as `--needs` does.
    ///
    /// ```
    /// use ninefold::logic::{self, Technique};
    ///
    /// for made in ninefold::generate::Generator::new(7).with_technique(Technique::XyWing).puzzles(0..2)? {
    ///     assert_eq!(logic::rate(made.puzzle()).technique(), Some(Technique::XyWing));
    /// }
    /// # Ok::<(), ninefold::generate::ImpossibleRequest>(())
    /// ```
    pub fn with_technique(mut self, technique: Technique) -> Self {
        self.request.technique = Some(technique);
        self
    }

    /// The puzzles with these numbers, counted from 0. They are made as the iterator is used.
    ///
    /// A request that can be seen to be impossible is an error. One that is merely very rare searches
    /// for as long as it takes, unless you set a deadline with [`Puzzles::until`].
    pub fn puzzles(&self, indices: Range<u64>) -> Result<Puzzles, ImpossibleRequest> {
        Ok(Puzzles::new(self.request.mixed_into(self.seed, 81), Goal::new(&self.request)?, indices, None))
    }
}
