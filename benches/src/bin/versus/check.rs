//! Verifies that a peer draws the same frame as the engine.

use anyhow::{Result, ensure};

/// The largest channel difference between two matching pixels. Each renderer's blend may be 1/255
/// from exact rounding, and those errors accumulate where translucent pixels overlap.
const CHANNEL_TOLERANCE: u8 = 8;
/// The fraction of pixels that may exceed the tolerance, under many layers of spells.
const MAX_MISMATCH_FRACTION: f64 = 0.001;

/// Compares the colour channels of two frames of `0xAARRGGBB` words.
pub fn check_frames_match(expected: &[u32], actual: &[u32]) -> Result<()> {
    let is_match = |(a, b): &(&u32, &u32)| {
        let mut channels = a.to_le_bytes().into_iter().zip(b.to_le_bytes()).take(3);
        channels.all(|(a, b)| a.abs_diff(b) <= CHANNEL_TOLERANCE)
    };
    let match_count = expected.iter().zip(actual).filter(is_match).count();
    let mismatch_fraction = 1.0 - match_count as f64 / expected.len() as f64;
    ensure!(
        mismatch_fraction <= MAX_MISMATCH_FRACTION,
        "{:.2}% of the pixels differ from isoframe's by more than {CHANNEL_TOLERANCE}",
        mismatch_fraction * 100.0
    );
    Ok(())
}
