//! `verify show STAGE FILE`: print what one stage of the pipeline makes of a program.

use std::path::Path;

use checker::{Budget, Checker, Job, Run, Runner, Workspace};
use clap::{Args, ValueEnum};
use irep::{PropertyKind, Reason};
use report::{Diagnostic, plain, read_source, refusal};

use crate::flags::Analysis;
use crate::output;
use crate::process::Exit;

/// The bound of `ssa` and `smt` when the flags give none.
const DEFAULT_UNWIND: u32 = 8;

#[derive(Args, Debug)]
pub struct Flags {
    stage: Stage,
    /// The Python program
    file: String,
    /// For ssa, smt and c: call this function instead of running the file
    #[arg(short, long, value_name = "NAME")]
    function: Option<String>,
    /// For calls: the form of the graph
    #[arg(long, value_enum, default_value = "text")]
    format: Form,
    #[command(flatten)]
    analysis: Analysis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Stage {
    /// The syntax tree as JSON, with inferred annotations
    Ast,
    /// The scopes and their names
    Symbols,
    /// The call graph
    Calls,
    /// The GOTO program
    Goto,
    /// The equation: inputs, single assignments and properties
    Ssa,
    /// An SMT-LIB script that is satisfiable unless the program is proved
    Smt,
    /// The C program that `verify crosscheck` gives to KLEE
    C,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Form {
    Text,
    Json,
    Dot,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    if !matches!((flags.stage, flags.format), (Stage::Calls, _) | (_, Form::Text) | (Stage::Ast, Form::Json)) {
        return Err(Diagnostic::usage("only `show calls` has a choice of --format"));
    }
    let job = flags.analysis.job(&flags.file)?;
    let (limits, budget) = (job.limits, Budget::new(job.limits));
    let shown = Runner::default().supervise(&budget.clone(), move |workspace| stage(&flags, job, budget, workspace))?;
    match shown.unwrap_or_else(|reason| Ok(Err(limits.describe(reason))))? {
        Ok(text) => output::print(&(text.trim_end().to_owned() + "\n")).map(|()| Exit::Success),
        Err(why) => {
            output::warn(&format!("nothing to show: {}\n", plain(&why)));
            Ok(Exit::Unknown)
        }
    }
}

/// The inner error says why a good program could not be taken that far.
fn stage(
    flags: &Flags,
    mut job: Job,
    budget: Budget,
    workspace: &mut Workspace,
) -> Result<Result<String, String>, Diagnostic> {
    let file = flags.file.as_str();
    let source = read_source(file)?;
    let text = match flags.stage {
        Stage::Ast => frontend::show::ast(&source),
        Stage::Symbols => frontend::show::symbols(&source),
        Stage::Goto => goto::compile(&source, file, goto::Mode::Module).map(|code| goto::print(&code)),
        Stage::Calls => goto::calls::graph(&source, Path::new(file), &job.user_path).map(|graph| match flags.format {
            Form::Text => graph.text(),
            Form::Json => graph.json(),
            Form::Dot => graph.dot(),
        }),
        Stage::C => {
            job.aim(flags.function.as_deref(), workspace)?;
            Ok(super::crosscheck::translate(&job, &*workspace.program(file)?)?.c)
        }
        Stage::Ssa | Stage::Smt => {
            job.aim(flags.function.as_deref(), workspace)?;
            let mut checker = Checker::new(job.clone(), budget, workspace)?;
            checker.settings.record_assignments = flags.stage == Stage::Ssa;
            let run = checker.run(job.bounds.unwind.unwrap_or(DEFAULT_UNWIND));
            return Ok(if flags.stage == Stage::Ssa {
                Ok(run.equation.display(&run.terms))
            } else {
                script(run, &job)
            });
        }
    };
    text.map(Ok).map_err(|error| refusal(file, &source, &error))
}

fn script(mut run: Run, job: &Job) -> Result<String, String> {
    let obstacles = run.group(|property| match property.kind {
        PropertyKind::Unknown { reason: Reason::Unwind, .. } => job.bounds.unwinding_assertions.then_some(()),
        PropertyKind::Exception { .. } | PropertyKind::Unknown { .. } => Some(()),
        _ => None,
    });
    let guard = obstacles.first().map_or(irep::TermId::FALSE, |group| group.guard);
    smt::smtlib(&mut run.terms, guard, &job.solver_config())
}
