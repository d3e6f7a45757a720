//! What the models told the driver during a run.

use std::collections::{BTreeMap, BTreeSet};

use report::{ImportLink, ImportProblem};
use symex::host::{Exception, ImportFault, ImportStep, Message};

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub inputs: Vec<Drawn>,
    pub call: Option<String>,
    /// What the sources of nondeterminism gave, in order, as Python expressions.
    pub feed: Vec<String>,
    /// The reads of the outside that the import has put off.
    pub deferred: Vec<String>,
    /// How the obstacles start that `--externals arbitrary` would lift.
    pub externals: Vec<String>,
    pub exception: Option<Exception>,
    /// Whether an input was drawn that the bound on strings, or the one on containers, limits.
    pub has_texts: bool,
    pub has_containers: bool,
    /// Whether an object was drawn with calls before the one under test.
    pub has_calls: bool,
    /// What a planning run worked out.
    pub planned: BTreeMap<String, serde_json::Value>,
    /// Whether it has an input whose use may tell more about it.
    pub has_open_inputs: bool,
    /// The keys of the plan that it needs a value for, each with those that the harness offers.
    pub choices: Vec<(String, Vec<serde_json::Value>)>,
    /// How many exceptions may only mean that an input is of the wrong kind.
    pub misfits: usize,
    /// The lines at which the code handles such an exception itself.
    pub handled_misfits: BTreeSet<(String, u32)>,
    /// Why the call is none that the public interface offers.
    pub hidden_entry: Option<String>,
    /// Whether the function was passed over for having no contract.
    pub lacks_contract: bool,
    /// The details of the unknowns that are the fault of a malformed contract.
    pub contract_faults: Vec<String>,
    /// For each precondition that may raise, the assumption that leaves those inputs out, and what it raises.
    pub raising_preconditions: Vec<(String, String)>,
    pub contracts: crate::contracts::Census,
    pub import_problems: Vec<ImportProblem>,
    pub expected: Expected,
}

/// An input of a replay.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// A parameter's name, or the call that gave the value.
    pub name: String,
    pub python: String,
    /// The file and line of that call.
    pub site: Option<(String, u32)>,
}

/// What a generated test may expect of the call.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    /// The name of the function's module, and its globals.
    pub module: Option<(String, Vec<String>)>,
    /// Whether the function is declared to return `None`.
    pub is_procedure: bool,
    pub raises: Option<String>,
    /// Conditions in which a NUL stands for the result.
    pub returns: Option<Vec<String>>,
}

impl Transcript {
    pub(super) fn record(&mut self, message: Message) {
        match message {
            Message::Argument { name, python } => {
                match self.inputs.iter_mut().find(|known| known.site.is_none() && known.name == name) {
                    Some(known) => known.python = python,
                    None => self.inputs.push(Drawn { name, python, site: None }),
                }
            }
            Message::Input { source, python, file, line } => {
                self.inputs.push(Drawn { name: source, python, site: Some((file, line)) });
            }
            Message::Feed { python } => self.feed.push(python),
            Message::Deferred { reading } => self.deferred.push(reading),
            Message::External { obstacle } => self.externals.push(obstacle),
            Message::Call { python } => self.call = Some(python),
            Message::Failure { exception } => self.exception = Some(exception),
            Message::ImportProblem { kind, module, chain } => {
                let kind = match kind {
                    ImportFault::Missing => "missing",
                    ImportFault::Cycle => "cycle",
                };
                let link = |ImportStep { module, file, line }| ImportLink { module, file, line };
                let chain = chain.into_iter().map(link).collect();
                self.import_problems.push(ImportProblem { kind: kind.to_owned(), module, chain });
            }
            Message::Plan { key, value } => drop(self.planned.insert(key, value)),
            Message::OpenInput => self.has_open_inputs = true,
            Message::Choice { key, values } => self.choices.push((key, values)),
            Message::Misfit => self.misfits += 1,
            Message::HandledMisfit { file, line } => drop(self.handled_misfits.insert((file, line))),
            Message::HiddenEntry { why } => self.hidden_entry = Some(why),
            Message::NoContract => self.lacks_contract = true,
            Message::ContractFault { detail } => self.contract_faults.push(detail),
            Message::RaisingPrecondition { assumption, detail } => {
                self.contract_faults.push(detail.clone());
                self.raising_preconditions.push((assumption, detail));
            }
            Message::ContractedName { name } => self.contracts.names.push(name),
            Message::ContractedLine { line } => self.contracts.lines.push(line),
            Message::ContractDecorator { name } => self.contracts.decorators.push(name),
            Message::InheritedFromLibrary { class, base } => self.contracts.library_bases.push((class, base)),
            Message::Module { name, names, is_procedure } => {
                (self.expected.module, self.expected.is_procedure) = (Some((name, names)), is_procedure);
            }
            Message::Raises { class } => self.expected.raises = Some(class),
            Message::Returns { conditions } => self.expected.returns = Some(conditions),
        }
    }
}
