//! Python's data model: classes, attributes and the protocols behind operators.

mod attributes;
mod classes;
mod construction;
mod definition;
mod equality;
mod hashing;
mod items;
mod operators;
mod quick;

pub(crate) use classes::{ClassId, Classes};
pub(crate) use equality::{plain_order, quick_compare};
pub(crate) use hashing::{digest, numeric_hash};
pub(crate) use operators::{quick_binary, quick_int};
