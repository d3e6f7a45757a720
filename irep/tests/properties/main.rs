//! Seeded property tests. Everything that `irep` claims is compared with plain evaluation on sampled inputs.

mod paths;
mod pool;
mod rules;
mod structures;

/// The seeds of a test. `IREP_SEEDS=50` runs 50 times as many.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("IREP_SEEDS").map_or(1, |factor| factor.parse().expect("IREP_SEEDS is a number"))
}
