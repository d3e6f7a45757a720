//! What a report says beside its verdict. Nothing here can change a verdict.

mod comments;
mod coverage;
mod dead_code;
mod endless;
mod leaks;
mod narrowed;
mod remarks;
mod uncalled;

pub(crate) use self::coverage::Edge;
