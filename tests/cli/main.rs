//! Tests of the real binary, in one crate so that they link once.

#![cfg(feature = "cli")]

mod support;
mod trace;

mod audit;
mod bench;
mod canon;
mod check;
mod dedupe;
mod docs;
mod explain;
mod gate;
mod generate;
mod input_faults;
mod layouts;
mod library;
mod minimize;
mod near;
mod output;
mod print;
mod rate;
mod reading;
mod score;
mod shuffle;
mod solve;
mod split;
mod variants;
