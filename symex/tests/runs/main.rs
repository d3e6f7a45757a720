//! Runs small programs with no solver and no driver.

mod equations;
mod images;

use std::rc::Rc;

use irep::{Example, Oracle, TermId, Terms};
use serde_json::{Value, json};
use symex::Origin;
use symex::host::{Console, Job, Message, Setup, Source, Uncompiled};

/// Serves one file, `prog.py`, as a script or for a call of its function `f`.
struct Host {
    code: Rc<goto::Code>,
    entry: &'static str,
    imports: usize,
}

impl Host {
    fn new(source: &str, entry: &'static str) -> Self {
        Self { code: goto::compile(source, "prog.py", goto::Mode::Module).unwrap(), entry, imports: 0 }
    }
}

impl symex::Host for Host {
    fn compile(&mut self, _: &str, _: Origin) -> Result<Rc<goto::Code>, Uncompiled> {
        self.imports += 1;
        Ok(self.code.clone())
    }

    fn about_setup(&mut self, question: Setup) -> Value {
        match question {
            Setup::File => json!("prog.py"),
            Setup::UserPath => json!(["."]),
            Setup::ModelPath | Setup::ScriptPath => json!([]),
            Setup::Library => json!({
                "standard": [], "sites": [], "installed": [], "mapped": {}, "built_in": [], "fault": null
            }),
            _ => json!(false),
        }
    }

    fn about_job(&mut self, question: Job) -> Value {
        match question {
            Job::Entry => json!(self.entry),
            Job::Function => json!("f"),
            Job::IntBits => json!(8),
            Job::StrLength | Job::MostItems | Job::MostDepth => json!(2),
            Job::MostCalls | Job::LastUnwind => json!(1),
            Job::Types => json!({}),
            Job::Planned { .. } | Job::TestPlan => Value::Null,
            _ => json!(false),
        }
    }

    fn about_source(&mut self, question: Source) -> Value {
        match question {
            Source::Absolute { path } => json!(path),
            Source::DeclaredTypes { .. } | Source::ParameterUses { .. } | Source::FindModule { .. } => Value::Null,
            Source::ProjectPath { .. } => json!([]),
            Source::Placement { .. } => json!({
                "root": ".", "name": "prog", "is_package": false, "is_installed": false, "is_sure": true,
                "inner_root": null
            }),
            Source::SharedState { .. } => json!({ "changed": [], "words": [] }),
            _ => json!(false),
        }
    }

    fn console(&mut self, request: Console) -> Value {
        panic!("{request:?} outside a live run")
    }

    fn tell(&mut self, _: Message) {}
}

/// Decides nothing, so that an equation shows only what symex does.
struct Silent;

impl Oracle for Silent {
    fn refutes(&mut self, _: &mut Terms, _: TermId, _: bool) -> bool {
        false
    }

    fn is_feasible(&mut self, _: &mut Terms, _: TermId) -> Option<bool> {
        None
    }

    fn example(&mut self, _: &mut Terms, _: TermId, _: &[TermId]) -> Example {
        Example::Undecided
    }
}

fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(1 << 28).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}
