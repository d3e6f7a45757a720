//! The hidden command `verify probe`, through which the differential tests reach the engine.
//!
//! It reads one request a line and answers each with one line, both JSON. A request gives samples of the program's
//! draws, and the program is read anew for each. The answer tells what it observes on each sample: run concretely,
//! and by evaluating the equation of one symbolic run. `docs/testing.md` explains the method.

mod encodings;
mod evaluation;
mod paths;

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use checker::{Budget, Job, Runner, Workspace};
use clap::Args;
use irep::{Equation, Scalar, Terms};
use num_bigint::BigInt;
use report::Diagnostic;
use serde::Deserialize;
use serde_json::{Value, json};
use smt::{Config, Session};
use symex::{Inputs, Settings};

use self::evaluation::Evaluation;
use crate::flags::Environment;
use crate::process::Exit;

/// Loops in test programs are short, so this only stops those that a case leaves unbounded.
const UNWIND: u32 = 24;

#[derive(Args, Debug)]
pub struct Flags {
    /// The Python program
    file: String,
    #[command(flatten)]
    environment: Environment,
}

#[derive(Deserialize)]
struct Request {
    samples: Vec<Vec<Value>>,
    concrete: bool,
    symbolic: bool,
    /// How many of the samples go to the solvers.
    solve: usize,
    /// How many of the samples are followed by runs that keep to one path.
    #[serde(default)]
    paths: usize,
    /// Whether the solvers search for an input, where otherwise they are given it.
    #[serde(default)]
    search: bool,
    /// The limit on each run and on each query.
    seconds: f32,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let job = flags.environment.job(&flags.file)?;
    let limits = job.limits;
    match Runner::default().supervise(&Budget::new(limits), move |_| serve(&job))? {
        Ok(served) => served.map(|()| Exit::Success).map_err(|error| Diagnostic::io("read", Path::new("-"), &error)),
        Err(reason) => Err(Diagnostic::new("probe", limits.describe(reason))),
    }
}

/// Answers requests until the input ends.
fn serve(job: &Job) -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        // Each request comes with a new program in the same file.
        frontend::disk::refresh(Default::default());
        let answer = answer(job, &serde_json::from_str(&line?)?)?;
        let mut output = io::stdout().lock();
        writeln!(output, "{answer}")?;
        output.flush()?;
    }
    Ok(())
}

fn answer(job: &Job, request: &Request) -> io::Result<Value> {
    let limit = Duration::try_from_secs_f32(request.seconds).map_err(io::Error::other)?;
    let samples: Option<Vec<Vec<Scalar>>> =
        request.samples.iter().map(|sample| sample.iter().map(from_json).collect()).collect();
    let samples = samples.ok_or_else(|| io::Error::other("a sample holds something that is no scalar"))?;
    let (mut concrete, mut symbolic, mut checks) = (Vec::new(), Vec::new(), Vec::new());
    // All the runs share it, as those of a job do, so a change that a rewind missed would show as a disagreement.
    let workspace = &mut Workspace::default();

    for sample in samples.iter().filter(|_| request.concrete) {
        let (terms, equation) = execute(job, workspace, Inputs::Replay(sample.clone()), limit);
        concrete.push(describe(&Evaluation::new(&terms, &equation, &[])));
    }
    if request.symbolic {
        let mut session = Session::new(Config { deadline: Some(Instant::now() + limit), ..Config::default() });
        let (mut terms, equation) = execute(job, workspace, Inputs::Symbolic(&mut session), limit);
        for (index, sample) in samples.iter().enumerate() {
            let evaluation = Evaluation::new(&terms, &equation, sample);
            symbolic.push(describe(&evaluation));
            if index < request.solve {
                let check = if request.search { encodings::search } else { encodings::check };
                for (backend, outcome, detail) in check(&mut terms, &evaluation, limit) {
                    checks.push(json!({"sample": index, "backend": backend, "outcome": outcome, "detail": detail}));
                }
            }
        }
    }
    let follow = |(index, sample): (usize, &Vec<Scalar>)| {
        describe(&paths::follow(job, workspace, &settings(job, limit), sample, &samples[index + 1..]))
    };
    let paths: Vec<Value> = samples.iter().enumerate().take(request.paths).map(follow).collect();
    Ok(json!({"concrete": concrete, "symbolic": symbolic, "encodings": checks, "paths": paths}))
}

fn settings(job: &Job, limit: Duration) -> Settings {
    Settings {
        unwind: UNWIND,
        deadline: Some(Instant::now() + limit),
        step_limit: job.step_limit,
        ..Settings::default()
    }
}

fn execute(job: &Job, workspace: &mut Workspace, inputs: Inputs, limit: Duration) -> (Terms, Equation) {
    let (outcome, _) = workspace.execute(job, inputs, &settings(job, limit));
    (outcome.terms, outcome.equation)
}

fn describe(evaluation: &Evaluation) -> Value {
    let observed: Vec<Value> = evaluation.observed.iter().map(to_json).collect();
    json!({"observed": observed, "end": evaluation.end, "approximate": evaluation.is_approximate})
}

/// An int travels as hexadecimal text, and a float as the number that its bits spell.
fn to_json(scalar: &Scalar) -> Value {
    match scalar {
        Scalar::Bool(truth) => json!(truth),
        Scalar::Int(number) => json!(number.to_str_radix(16)),
        Scalar::Float(number) => json!(number.to_bits()),
    }
}

fn from_json(value: &Value) -> Option<Scalar> {
    match value {
        Value::Bool(truth) => Some(Scalar::Bool(*truth)),
        Value::String(digits) => BigInt::parse_bytes(digits.as_bytes(), 16).map(Scalar::Int),
        _ => value.as_u64().map(|bits| Scalar::Float(f64::from_bits(bits))),
    }
}
