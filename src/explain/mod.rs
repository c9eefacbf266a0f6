//! Walks through a solution, drawn for a terminal, a browser or a program.
