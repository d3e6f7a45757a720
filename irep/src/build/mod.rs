//! The constructors of [`crate::Terms`], and the rules by which they fold.
//!
//! Every rule looks a bounded distance into its operands, so building a term takes constant time.

mod arithmetic;
mod bits;
mod boolean;
pub(crate) mod compare;
mod conversion;
mod float;
mod linear;
mod select;
