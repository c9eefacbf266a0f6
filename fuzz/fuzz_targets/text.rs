//! Any text gives the same records however it arrives and wherever it is cut.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    ninefold_corpus::read::test_harness::assert_cuts_do_not_matter(
        text,
        1 + text.len() % 61,
        1 + text.len() % 199,
    );
});
