//! The world as a run sees it: the job, the files that imports read, and an ear for what the harness reports.

mod contracts;
mod files;
mod folders;
mod interpreter;
mod library;
mod placement;
mod transcript;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use frontend::disk::{self, Note, Scope};
use report::Sources;
use serde_json::{Value, json};
use symex::Origin;
use symex::host::{self as request, Message, Uncompiled};

pub(crate) use self::contracts::has_contract_statements;
pub(crate) use self::files::Files;
pub(crate) use self::interpreter::{find_cpython, without_settings};
pub(crate) use self::library::{Library, script_folder, user_path};
pub use self::transcript::{Drawn, Expected, Transcript};
use crate::inputs::Stage;
use crate::job::Setup;
use crate::{Entry, Job};

/// The real streams and clock, for a live run.
pub trait Console {
    fn serve(&mut self, request: request::Console) -> Value;
}

/// Serves one run of a job.
pub(crate) struct Host<'a> {
    job: &'a Job,
    setup: &'a Setup,
    files: &'a mut Files,
    pub console: Option<&'a mut (dyn Console + 'static)>,
    pub transcript: Transcript,
}

impl<'a> Host<'a> {
    pub fn new(job: &'a Job, setup: &'a Setup, files: &'a mut Files, transcript: Transcript) -> Self {
        Self { job, setup, files, console: None, transcript }
    }

    fn find_module(&mut self, folder: &str, name: &str) -> Value {
        // SV-COMP ships a runnable `_sv_verifier.py` beside each program. Its functions are intrinsics all the same.
        let is_hidden = name == "_sv_verifier" && self.setup.arguments.is_none();
        json!(self.files.folders.locate(Path::new(folder), name).filter(|_| !is_hidden))
    }
}

impl symex::Host for Host<'_> {
    fn compile(&mut self, path: &str, origin: Origin) -> Result<Rc<goto::Code>, Uncompiled> {
        let checks = &self.setup.checks;
        let checks = goto::TypeChecks { strict_types: checks.strict_types, is_instance: checks.is_instance };
        self.files.module(path, origin, if origin == Origin::User { checks } else { Default::default() })
    }

    /// Reads nothing of the job but its set-up, by which imports are shared.
    fn about_setup(&mut self, question: request::Setup) -> Value {
        use request::Setup::*;
        let setup = self.setup;
        match question {
            File => json!(setup.file),
            IsLive => json!(setup.arguments.is_some()),
            Arguments => json!(setup.arguments.as_deref().unwrap_or_default()),
            HasHooks => json!(setup.checks.has_hooks()),
            ReadsContracts => json!(setup.checks.reads_contracts),
            EnforcedContracts => json!(setup.checks.enforced_contracts),
            ReplacedContracts => json!(setup.checks.replaced_contracts),
            ChecksOverflow => json!(setup.checks.overflow),
            ChecksNan => json!(setup.checks.nan),
            OverflowBits => json!(setup.overflow_bits),
            ExcusesExceptions => json!(setup.excuses_exceptions),
            ImportsAsInstalled => json!(setup.imports_as_installed),
            DrawsOnImport => json!(setup.draws_on_import),
            HasArbitraryExternals => json!(setup.has_arbitrary_externals),
            ScriptPath => folders(disk::within(Scope::File, || script_folder(&setup.file)).as_slice()),
            UserPath => folders(&user_path(&setup.user_path)),
            ModelPath => folders(&setup.model_path),
            Library => json!(self.files.library()),
        }
    }

    fn about_job(&mut self, question: request::Job) -> Value {
        use request::Job as Question;
        let job = self.job;
        self.transcript.has_texts |= matches!(question, Question::StrLength);
        self.transcript.has_containers |= matches!(question, Question::MostItems);
        self.transcript.has_calls |= matches!(question, Question::MostCalls);
        match question {
            Question::Entry => json!(job.entry.harness()),
            Question::Function => json!(job.function().expect("only the entries of functions ask")),
            Question::SecondFunction => match &job.entry {
                Entry::Equivalence { other_file, other_name, .. } => json!([other_file, other_name]),
                _ => unreachable!("only the entry that compares two functions asks"),
            },
            Question::IntBits => json!(job.bounds.int_bits),
            Question::StrLength => json!(job.bounds.str_length),
            Question::MostItems => json!(job.bounds.items),
            Question::MostDepth => json!(job.bounds.depth),
            Question::MostCalls => json!(job.bounds.calls),
            Question::LastUnwind => json!(job.bounds.unwind.unwrap_or(job.deepest)),
            Question::Types => {
                job.types.iter().map(|(name, annotation)| (name.as_str(), annotation.as_str())).collect()
            }
            Question::NeedsContract => json!(matches!(job.entry, Entry::Contracted { .. })),
            Question::TestPlan => json!(job.test_plan),
            Question::OnlyDraws => {
                json!(matches!(job.entry, Entry::Inputs { .. }) || job.plan.stage == Stage::Building)
            }
            Question::IsPlanning => json!(job.plan.stage != Stage::Settled),
            Question::Planned { key } => json!(self.transcript.planned.get(&key).or(job.plan.entries.get(&key))),
        }
    }

    fn about_source(&mut self, question: request::Source) -> Value {
        let answer = self.answer(question.clone());
        disk::note(|| Note::Request(json!(question).to_string(), answer.to_string()));
        answer
    }

    fn set_shared(&mut self, is_shared: bool) {
        self.files.watch();
        disk::set_shared(is_shared);
    }

    fn console(&mut self, request: request::Console) -> Value {
        self.console.as_mut().expect("only a live run uses the console").serve(request)
    }

    fn tell(&mut self, message: Message) {
        self.transcript.record(message);
    }
}

impl Host<'_> {
    pub fn answer(&mut self, question: request::Source) -> Value {
        disk::within(Scope::Request, || self.consult_files(question))
    }

    fn consult_files(&mut self, question: request::Source) -> Value {
        use request::Source::*;
        match question {
            IsFile { path } => json!(disk::is_file(Path::new(&path))),
            IsDir { path } => json!(disk::is_dir(Path::new(&path))),
            ReadFile { path } => json!(self.files.bytes(Path::new(&path)).ok().map(|bytes| latin1(&bytes))),
            ListFolder { path } => json!(disk::names(Path::new(&path), "", "")),
            Absolute { path } => json!(absolute(Path::new(&path)).to_string_lossy()),
            FindModule { folder, name } => self.find_module(&folder, &name),
            HoldsInstalled { folder } => json!(self.files.folders.holds_installed(Path::new(&folder))),
            Placement { file } => json!(self.files.place(&file, &user_path(&self.setup.user_path))),
            ProjectPath { file } => folders(&self.files.project_path(&file)),
            Line { file, line } => json!(Sources::new(&file).line(&file, line).trim()),
            TypingOnlyImports { file } => {
                let program = file.and_then(|file| self.files.program(&file).ok());
                json!(program.as_ref().map_or(&[][..], |program| &program.outline.typing_only))
            }
            ContractStatements { file, line } => json!(self.files.statements.of(&file, line)),
            ExtractCalls { expression, callee, stem } => json!(contracts::extract_calls(&expression, &callee, &stem)),
            LazyImplications { expression } => json!(contracts::lazy_implications(expression)),
            ParameterUses { file, line, name } => json!(self.files.inputs.uses(&file).in_function(line, &name)),
            Annotated { file, line } => json!(self.files.inputs.annotated(&file, line)),
            HandledAt { file, line } => json!(self.files.inputs.uses(&file).handled_at(line)),
            DeclaredTypes { file, line, module, folders } => {
                json!(self.files.inputs.declared(&file, line, &module, &folders))
            }
            SuggestedTypes { file, line, parameter } => json!(self.files.inputs.suggested(&file, line, &parameter)),
            Mentions { file, name } => json!(self.files.inputs.mentioned(&file, &name)),
            StubStatements { module, name, folders } => json!(self.files.inputs.stubbed(&module, &name, &folders)),
            SharedState { file, entry, words } => {
                json!(self.files.program(&file).map(|it| it.shared_state(entry.as_deref(), words)).unwrap_or_default())
            }
            IsDecorated { file, name } => json!(self.files.program(&file).is_ok_and(|program| {
                let span = program.definition(&name).map(|definition| definition.span);
                span.and_then(|it| program.outline.decorators.get(&(it.line, it.column)))
                    .is_some_and(|it| !it.is_empty())
            })),
        }
    }
}

fn folders(paths: &[PathBuf]) -> Value {
    paths.iter().map(|path| path.to_string_lossy()).collect()
}

fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

fn absolute(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    disk::real(path).or_else(|| std::path::absolute(path).ok()).unwrap_or_else(|| path.to_owned())
}
