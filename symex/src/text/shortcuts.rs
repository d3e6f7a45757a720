//! Faster ways to run the most common text builtins on concrete arguments.

use crate::natives::Shortcut;

pub const SHORTCUTS: &[Shortcut] = &[];
