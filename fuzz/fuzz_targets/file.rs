//! Any file, packed or not, gives the same records whole and in shards, or fails both ways.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = ninefold_corpus::read::test_harness::assert_reads_alike(&[bytes], 1, 2);
});
