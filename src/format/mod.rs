//! The layouts that puzzles are saved in.
