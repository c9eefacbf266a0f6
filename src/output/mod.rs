//! Tables and atomic files.
