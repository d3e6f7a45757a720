//! The flags that add properties to check, with the meanings that they have in ESBMC.

use clap::Args;
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::job::Job;
use crate::program::Program;

#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(next_help_heading = "Extra checks")]
pub struct Checks {
    /// Fail when int arithmetic leaves the range of --int-bits, or finite floats give an infinity
    #[arg(long, alias = "unsigned-overflow-check")]
    pub overflow_check: bool,
    /// Fail when float arithmetic gives NaN
    #[arg(long)]
    pub nan_check: bool,
    /// Fail when an argument does not have its parameter's annotated type
    #[arg(long)]
    pub strict_types: bool,
    /// Fail when an annotated variable or parameter is given a value of another class
    #[arg(long)]
    pub is_instance_check: bool,
    /// Assume this function's __ESBMC_requires and check its __ESBMC_ensures; * means every function
    #[arg(long, value_name = "NAME")]
    pub enforce_contract: Vec<String>,
    /// Let this function's contract stand in for its calls; * means every function
    #[arg(long, value_name = "NAME")]
    pub replace_call_with_contract: Vec<String>,
}

impl Checks {
    pub fn apply(&self, job: &mut Job) {
        job.set("overflow_check", self.overflow_check);
        job.set("nan_check", self.nan_check);
        job.set("strict_types", self.strict_types);
        job.set("is_instance_check", self.is_instance_check);
        job.set("enforced_contracts", self.enforce_contract.clone());
        job.set("replaced_contracts", self.replace_call_with_contract.clone());
        job.set("has_hooks", self.overflow_check || self.nan_check || self.named().next().is_some());
    }

    /// Refuses a name that is no function of the program, since the flag would otherwise check nothing.
    pub fn check_names(&self, program: &Program) -> Result<(), Diagnostic> {
        self.named().filter(|name| *name != "*").try_for_each(|name| program.resolve(name).map(drop))
    }

    fn named(&self) -> impl Iterator<Item = &String> {
        self.enforce_contract.iter().chain(&self.replace_call_with_contract)
    }
}
