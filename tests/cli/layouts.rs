//! Every layout of input.
