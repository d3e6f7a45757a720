//! What a proof by induction rests on.

use serde::{Deserialize, Serialize};

use crate::Place;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invariant {
    /// `loop`, or the `calls` or the `results` of a recursive function.
    pub of: String,
    /// What was inferred, as an expression.
    pub python: String,
    /// Whether the source gives an invariant too.
    pub is_given: bool,
    /// Whether more was inferred, about values that the source has no name for.
    pub is_partial: bool,
    #[serde(flatten)]
    pub place: Place,
}

impl Invariant {
    pub fn sentence(&self) -> String {
        let is_empty = self.python == "True";
        let statement = match (self.of.as_str(), self.is_given) {
            ("loop", true) if is_empty => "the given invariant holds".to_owned(),
            ("loop", true) => format!("the given invariant holds, and loop_invariant({})", self.python),
            ("loop", false) => format!("loop_invariant({})", self.python),
            ("calls", _) => format!("every call has {}", self.python),
            _ => format!("every return has {}", self.python),
        };
        statement + if self.is_partial { "  # and more, about values that have no name here" } else { "" }
    }

    /// With its place.
    pub fn line(&self) -> String {
        format!("{}: {}", self.place.label(), self.sentence())
    }
}
