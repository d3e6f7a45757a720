//! The protocol between the models and the driver. A model calls `_prim.host.NAME(...)`, and the driver gets a
//! request. `opmodels/stubs/_prim/host.pyi` documents each one, with the type of its answer.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::code::Origin;
use crate::natives::Native;

/// The world outside a run.
pub trait Host {
    /// Gives the code of a module. A host that gives the same `Rc` again saves linking it again.
    fn compile(&mut self, path: &str, origin: Origin) -> Result<Rc<goto::Code>, Uncompiled>;
    fn about_setup(&mut self, question: Setup) -> Json;
    fn about_job(&mut self, question: Job) -> Json;
    fn about_source(&mut self, question: Source) -> Json;
    fn console(&mut self, request: Console) -> Json;
    fn tell(&mut self, message: Message);
    /// Says whether what happens from now on may be kept for all later runs.
    fn set_shared(&mut self, _is_shared: bool) {}
}

#[derive(Debug)]
pub enum Uncompiled {
    Unreadable(std::io::Error),
    Refused(goto::Diagnostic),
}

/// Declares a group of requests, and the primitive that makes each.
macro_rules! requests {
    ($(#[$doc:meta])* $group:ident, sent by $send:ident {
        $($name:ident => $variant:ident $({ $($field:ident: $type:ty),* })?,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $group {
            $($variant $({ $($field: $type),* })?,)*
        }

        impl $group {
            pub(crate) const NATIVES: &[Native] = &[$(
                Native::raw(stringify!($name), <[&str]>::len(&[$($(stringify!($field)),*)?]), |m, _arguments| {
                    $(let mut given = _arguments.iter();
                    $(let $field = m.sent(given.next().expect("the arguments were counted"))?;)*)?
                    m.$send(Self::$variant $({ $($field),* })?)
                }),
            )*];
        }
    };
}

requests! {
    /// What all the jobs on one [`crate::Image`] have in common.
    Setup, sent by ask_about_setup {
        file => File,
        is_live => IsLive,
        arguments => Arguments,
        has_hooks => HasHooks,
        reads_contracts => ReadsContracts,
        enforced_contracts => EnforcedContracts,
        replaced_contracts => ReplacedContracts,
        checks_overflow => ChecksOverflow,
        checks_nan => ChecksNan,
        overflow_bits => OverflowBits,
        excuses_exceptions => ExcusesExceptions,
        imports_as_installed => ImportsAsInstalled,
        draws_on_import => DrawsOnImport,
        has_arbitrary_externals => HasArbitraryExternals,
        script_path => ScriptPath,
        user_path => UserPath,
        model_path => ModelPath,
        library => Library,
    }
}

requests! {
    /// What differs between runs. An import that asks cannot be shared.
    Job, sent by ask_about_job {
        entry => Entry,
        function => Function,
        second_function => SecondFunction,
        int_bits => IntBits,
        str_length => StrLength,
        most_items => MostItems,
        most_depth => MostDepth,
        most_calls => MostCalls,
        last_unwind => LastUnwind,
        types => Types,
        needs_contract => NeedsContract,
        only_draws => OnlyDraws,
        test_plan => TestPlan,
        is_planning => IsPlanning,
        planned => Planned { key: String },
    }
}

requests! {
    /// About files and their text. The cache asks again to see whether an edit matters, so an answer depends only on
    /// the request, the job and the files, and a `line` has its `file` beside it.
    #[derive(Serialize, Deserialize)]
    Source, sent by ask_about_source {
        is_file => IsFile { path: String },
        is_dir => IsDir { path: String },
        read_file => ReadFile { path: String },
        list_folder => ListFolder { path: String },
        absolute => Absolute { path: String },
        find_module => FindModule { folder: String, name: String },
        holds_installed => HoldsInstalled { folder: String },
        placement => Placement { file: String },
        project_path => ProjectPath { file: String },
        source_line => Line { file: String, line: u32 },
        typing_only_imports => TypingOnlyImports { file: Option<String> },
        contract_statements => ContractStatements { file: String, line: u32 },
        extract_calls => ExtractCalls { expression: String, callee: String, stem: String },
        lazy_implications => LazyImplications { expression: String },
        parameter_uses => ParameterUses { file: String, line: u32, name: String },
        annotated => Annotated { file: String, line: u32 },
        handled_at => HandledAt { file: String, line: u32 },
        declared_types => DeclaredTypes { file: String, line: u32, module: String, folders: Vec<String> },
        suggested_types => SuggestedTypes { file: String, line: u32, parameter: String },
        mentions => Mentions { file: String, name: String },
        stub_statements => StubStatements { module: String, name: String, folders: Vec<String> },
        shared_state => SharedState { file: String, entry: Option<String>, words: Vec<String> },
        is_decorated => IsDecorated { file: String, name: String },
    }
}

requests! {
    /// The real streams and clock, which only a live run has.
    Console, sent by use_console {
        write => Write { stream: Stream, text: String },
        read_line => ReadLine,
        clock => Clock { is_wall: bool },
        is_in_utc => IsInUtc,
        sleep => Sleep { seconds: f64 },
    }
}

requests! {
    /// What the models tell the driver. Values are Python expressions.
    Message, sent by tell_host {
        tell_argument => Argument { name: String, python: String },
        tell_input => Input { source: String, python: String, file: String, line: u32 },
        tell_feed => Feed { python: String },
        tell_deferred => Deferred { reading: String },
        tell_external => External { obstacle: String },
        tell_call => Call { python: String },
        tell_failure => Failure { exception: Exception },
        tell_import_problem => ImportProblem { kind: ImportFault, module: String, chain: Vec<ImportStep> },
        tell_plan => Plan { key: String, value: Json },
        tell_open_input => OpenInput,
        tell_choice => Choice { key: String, values: Vec<Json> },
        tell_misfit => Misfit,
        tell_handled_misfit => HandledMisfit { file: String, line: u32 },
        tell_hidden_entry => HiddenEntry { why: String },
        tell_no_contract => NoContract,
        tell_contract_fault => ContractFault { detail: String },
        tell_raising_precondition => RaisingPrecondition { assumption: String, detail: String },
        tell_contracted_name => ContractedName { name: String },
        tell_contracted_line => ContractedLine { line: u32 },
        tell_contract_decorator => ContractDecorator { name: String },
        tell_inherited_from_library => InheritedFromLibrary { class: String, base: String },
        tell_module => Module { name: String, names: Vec<String>, is_procedure: bool },
        tell_raises => Raises { class: String },
        tell_returns => Returns { conditions: Vec<String> },
    }
}

pub(crate) const NATIVES: &[&[Native]] =
    &[Setup::NATIVES, Job::NATIVES, Source::NATIVES, Console::NATIVES, Message::NATIVES];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    Stdout,
    Stderr,
}

/// The exception that ended a concrete run.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Exception {
    /// As a traceback names the class.
    pub name: String,
    pub message: String,
    pub notes: Vec<String>,
    /// The exit status, for a `SystemExit` with an int.
    pub status: Option<u8>,
    /// The names of the class and its bases.
    pub classes: Vec<String>,
    /// The same, each after its module.
    pub qualified_classes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ImportFault {
    Missing,
    Cycle,
}

/// An import that is under way, and the statement that makes it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct ImportStep {
    pub module: String,
    pub file: String,
    pub line: u32,
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stub_declares_the_same_requests() {
        let stub = frontend::functions(include_str!("../../opmodels/stubs/_prim/host.pyi")).unwrap();
        let declared: Vec<_> = stub.iter().map(|it| (it.qualified_name.as_str(), it.parameters.len())).collect();
        let natives = super::NATIVES.iter().flat_map(|table| table.iter());
        assert_eq!(declared, natives.map(|native| (native.name, native.arity())).collect::<Vec<_>>());
    }
}
