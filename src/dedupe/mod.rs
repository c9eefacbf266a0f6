//! Finding repeated puzzles in bounded memory.
