//! The branches of a program, and whether an input reaches each.

use serde::{Deserialize, Serialize};

use super::Place;

/// One outcome of a test in the source. For a `for` loop, `taken` means that there is another item.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Branch {
    #[serde(flatten)]
    pub place: Place,
    pub condition: String,
    pub taken: bool,
    pub coverage: Coverage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Coverage {
    /// A replay has taken it.
    Reached,
    /// No input within the bounds takes it.
    Unreachable,
    Undecided,
}

impl Branch {
    pub fn sentence(&self) -> String {
        let coverage = match self.coverage {
            Coverage::Reached => "reached",
            Coverage::Unreachable => "unreachable within the bounds",
            Coverage::Undecided => "undecided",
        };
        format!("`{}` being {} is {coverage}", self.condition, self.taken)
    }
}
