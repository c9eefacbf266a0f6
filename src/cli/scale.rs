//! The flags that choose a rating scale and how far up it to go.

use super::values::scale_parser;
use ninefold_core::logic::{Rater, Rating, Scale};

#[derive(clap::Args)]
pub(super) struct ScaleArgs {
    /// The scale: that of Sukaku Explainer 1.18.1, or of Sudoku Explainer 1.2.1, which the forum's lists use
    #[arg(long, default_value = "sukaku", value_parser = scale_parser())]
    scale: Scale,

    /// Search stands in for steps above this; the scale ends at 11.9, and past 9.4 a puzzle can take seconds [default: 9.4]
    #[arg(long, value_name = "RATING")]
    pub(super) up_to: Option<Rating>,
}

impl ScaleArgs {
    pub(super) fn rater(&self) -> Rater {
        Rater::new().with_scale(self.scale).with_ceiling(self.up_to.unwrap_or(Rater::DEFAULT_CEILING))
    }
}
