//! Lists, tuples, dicts and sets.

mod adaptors;
mod editing;
mod hashed_keys;
mod mapping;
mod methods;
mod ordering;
mod primitives;
mod sequence;
mod set_layout;
mod set_order;
mod sets;
mod shortcuts;
mod slicing;
mod table;
mod walking;

pub(crate) use methods::METHODS;
pub(crate) use primitives::NATIVES;
pub(crate) use shortcuts::SHORTCUTS;
pub(crate) use slicing::Window;
pub(crate) use table::{Entry, Found, Table};
pub(crate) use walking::Walk;
