//! A seeded hash that never changes: stored splits depend on every step here.

/// Mixes in the seed, the length, and then the bytes as little-endian words, the last padded with zeros.
pub(super) fn fingerprint(seed: u64, bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    let start = mix(mix(seed) ^ bytes.len() as u64);
    words.iter().chain([&last]).fold(start, |hash, &word| mix(hash ^ u64::from_le_bytes(word)))
}

/// One step of Steele, Lea and Flood's SplitMix64: each bit of the result depends on every bit of `state`.
pub(super) fn mix(state: u64) -> u64 {
    let state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ state >> 31
}
