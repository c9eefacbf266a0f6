//! The options of rating and explaining.

use super::rating::{Rating, Scale};
use super::technique::{Technique, TechniqueSet};

/// Rates and explains puzzles on a chosen scale, up to a chosen rating.
///
/// ```
/// use ninefold::logic::{Rater, Rating, Scale};
///
/// let puzzle = "...8..1.96.4...........4.7..1..7..2...7.36..5......6........3..2.8......9..52.7.8".parse()?;
/// let classic = Rater::new().with_scale(Scale::Classic);
/// assert!(classic.with_ceiling(Rating::from_tenths(70)).rate(&puzzle).is_beyond());
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rater {
    #[doc(hidden)]
    pub scale: Scale,
    #[doc(hidden)]
    pub ceiling: Rating,
    #[doc(hidden)]
    pub techniques: TechniqueSet,
}

impl Rater {
    /// The highest rating below the nested chains, which take up to seconds where the rest take milliseconds.
    #[doc(hidden)]
    pub const DEFAULT_CEILING: Rating = Rating::from_tenths(94);

    /// Goes just far enough to tell every puzzle's difficulty, and so never searches for a chain.
    #[doc(hidden)]
    pub const DIFFICULTY_ONLY: Self = Self::new().with_ceiling(Rating::from_tenths(49));

    /// Every technique of the `sukaku` scale, up to a rating of 9.4.
    pub const fn new() -> Self {
        Self { scale: Scale::Sukaku, ceiling: Self::DEFAULT_CEILING, techniques: TechniqueSet::ALL }
    }

    /// Rates on this scale, as `--scale` does.
    pub const fn with_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Takes no step that rates higher, as `--up-to` does. A puzzle that needs one is
    /// [beyond](super::Assessment::is_beyond).
    pub const fn with_ceiling(self, ceiling: Rating) -> Self {
        Self { ceiling, ..self }
    }

    /// Uses only these techniques, in the usual order, as `--techniques` does.
    pub fn with_techniques(self, techniques: &[Technique]) -> Self {
        self.with_set(techniques.iter().copied().collect())
    }

    #[doc(hidden)]
    pub const fn with_set(self, techniques: TechniqueSet) -> Self {
        Self { techniques, ..self }
    }

    /// The techniques that a walk tries. A technique above the ceiling is among them if it comes before
    /// one that is not, because a step that it finds ends the walk.
    #[inline]
    pub(super) fn tried(self) -> TechniqueSet {
        let tried =
            self.techniques & TechniqueSet::of_scale(self.scale) & TechniqueSet::reaching(self.ceiling);
        // Wherever direct claiming applies, one of these two has been found first.
        if tried.contains(Technique::HiddenSingle) && tried.contains(Technique::DirectPointing) {
            return tried.without(&[Technique::DirectClaiming]);
        }
        tried
    }

    /// Whether a puzzle that it cannot finish is sure to rate 5.0 or more.
    #[doc(hidden)]
    pub fn leaves_only_diabolical(self) -> bool {
        let needed = TechniqueSet::BASIC & TechniqueSet::of_scale(self.scale);
        self.techniques & needed == needed && self.ceiling >= Self::DIFFICULTY_ONLY.ceiling
    }
}

impl Default for Rater {
    fn default() -> Self {
        Self::new()
    }
}

/// Says whether to give up. A walk asks it every few milliseconds of a search for chains.
pub type Interrupt<'a> = &'a dyn Fn() -> bool;

/// The interrupt of a walk that runs to its end.
pub const NEVER: Interrupt<'static> = &|| false;
