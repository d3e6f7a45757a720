//! The flags that add properties to check, with the meanings that they have in ESBMC.

use clap::Args;

#[derive(Args, Clone, Debug, Default)]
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
    pub fn wanted(&self) -> checker::Checks {
        checker::Checks {
            overflow: self.overflow_check,
            nan: self.nan_check,
            strict_types: self.strict_types,
            is_instance: self.is_instance_check,
            reads_contracts: false,
            enforced_contracts: self.enforce_contract.clone(),
            replaced_contracts: self.replace_call_with_contract.clone(),
        }
    }
}
