//! Exact arithmetic on concrete numbers.

pub mod rounding;
pub mod special;
mod whole;

pub use whole::Whole;
