//! Human solving techniques: steps as data, and ratings.
