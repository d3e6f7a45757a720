//! Tests of the `smt` crate, in one binary so that the solvers are linked once.

mod encodings;
mod generator;
mod scripts;
mod sessions;
mod shrinking;

/// How many cases a property test runs. `VERIFYPY_TEST_SCALE` multiplies it, for a longer hunt.
fn cases(usual: u64) -> u64 {
    usual * std::env::var("VERIFYPY_TEST_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1)
}
