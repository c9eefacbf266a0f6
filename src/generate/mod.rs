//! Seeded generation and minimising of puzzles.
