//! Sudoku's symmetries, and the canonical form of a grid under them.
