//! Regular expressions with the syntax and the priorities of CPython's `re`.
//!
//! A pattern is parsed and compiled once. Concrete text is matched by backtracking that remembers its failures, and
//! symbolic text by dynamic programming over concrete positions. Neither takes exponential time.

mod backtrack;
mod escapes;
mod parse;
mod program;
mod sample;
mod sets;
mod shortcuts;
mod substitute;
mod symbolic;
mod syntax;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use hashbrown::HashMap;
use irep::Reason;

use self::program::Program;
pub use self::shortcuts::SHORTCUTS;
pub use self::substitute::regex_substitute;
use self::syntax::Error;
use super::sym::{Offset, Sym};
use super::{concrete, concretely, is_named, is_true};
use crate::Machine;
use crate::flow::Flow;
use crate::value::{Text, Value};

/// How many matches of a pattern a fuzzer is shown for each use of it, and how much of the text that it was used on.
const SAMPLES: usize = 4;
const SEEN: usize = 64;

/// The patterns that have been compiled.
#[derive(Default)]
pub struct Patterns {
    programs: Vec<Rc<Program>>,
    /// What `regex_compile` gave for a pattern, whether it is `bytes`, and flags.
    known: HashMap<(Vec<u32>, bool, i64), Value>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Match,
    FullMatch,
    Search,
}

/// A match needs more states than are allowed.
#[derive(Debug)]
struct TooHard;

pub fn regex_compile(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Some(result) = concretely(m, arguments, &[0, 1], regex_compile) {
        return result;
    }
    let (Some(source), &Value::Int(flags)) = (concrete(&arguments[0]), &arguments[1]) else {
        return m.misused("regex_compile", &arguments[1]);
    };
    let key = (source.to_vec(), arguments[0].is_bytes(), flags);
    if let Some(known) = m.world.patterns.known.get(&key) {
        return Ok(known.clone());
    }
    let failure = |class, message: &str, position| vec![Value::None, Value::str(class), Value::str(message), position];
    let description = Value::tuple(match parse::parse(source, key.1, flags) {
        Ok(pattern) => {
            let handle = Value::size(m.world.patterns.programs.len());
            m.world.patterns.programs.push(Rc::new(Program::compile(&pattern)));
            let name =
                |(name, group): &(String, usize)| Value::tuple(vec![Value::Str(Text::of(name)), Value::size(*group)]);
            let names = Value::tuple(pattern.names.iter().map(name).collect());
            let described = [
                handle,
                Value::Int(pattern.flags),
                Value::size(pattern.groups),
                names,
                Value::Int(pattern.shortest.into()),
                pattern.tree.overlap().map_or(Value::None, Value::size),
            ];
            described.into_iter().chain(pattern.warnings.iter().map(|message| Value::str(message))).collect()
        }
        Err(Error::Syntax(message, position)) => failure("error", &message, position.map_or(Value::None, Value::size)),
        Err(Error::Builtin(class, message)) => failure(class, message, Value::None),
        Err(Error::Unsupported(what)) => return m.unsupported(what),
    });
    m.world.patterns.known.insert(key, description.clone());
    Ok(description)
}

fn program_of(m: &mut Machine, handle: &Value) -> Flow<Rc<Program>> {
    match *handle {
        Value::Int(index) if let Some(program) = m.world.patterns.programs.get(index as usize) => Ok(program.clone()),
        _ => m.misused("a pattern", handle),
    }
}

pub fn regex_run(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Some(result) = concretely(m, arguments, &[0, 4], regex_run) {
        return result;
    }
    let program = program_of(m, &arguments[0])?;
    let mode = match &arguments[4] {
        name if is_named(name, "search") => Mode::Search,
        name if is_named(name, "match") => Mode::Match,
        _ => Mode::FullMatch,
    };
    let result = match (concrete(&arguments[1]), &arguments[2], &arguments[3], &arguments[5]) {
        (Some(text), &Value::Int(start), &Value::Int(end), advance @ Value::Bool(_)) => {
            let text = &text[..end.clamp(0, text.len() as i64) as usize];
            run_concrete(m, &program, text, start as usize, mode, is_true(advance))
                .map(|found| found.map_or(Value::None, spans_value))
        }
        _ => run_symbolic(m, &program, arguments, mode),
    };
    result.or_else(|TooHard| too_many_states(m))
}

fn too_many_states<T>(m: &mut Machine) -> Flow<T> {
    m.cut(Reason::Limit, "a regular expression with too many states")
}

fn run_concrete(
    m: &mut Machine,
    program: &Program,
    text: &[u32],
    start: usize,
    mode: Mode,
    advance: bool,
) -> Result<Option<Vec<i32>>, TooHard> {
    if let Some(feedback) = m.feedback().filter(|feedback| feedback.hints.is_some()) {
        let rest = text.get(start..).unwrap_or_default();
        for _ in 0..SAMPLES {
            let wanted = sample::sample(program, feedback);
            feedback.hint(crate::Hint::Texts(rest.iter().take(SEEN).copied().collect(), wanted));
        }
    }
    backtrack::run(program, text, start, mode, advance)
}

fn spans_value(spans: Vec<i32>) -> Value {
    Value::tuple(spans.into_iter().map(|end| Value::Int(end.into())).collect())
}

fn run_symbolic(m: &mut Machine, program: &Program, arguments: &[Value], mode: Mode) -> Result<Value, TooHard> {
    let mut text = Sym::of(m, &arguments[1]);
    let (start, end, advance) = (m.int_term(&arguments[2]), m.int_term(&arguments[3]), m.bool_term(&arguments[5]));
    let end = m.simplify(end);
    let end = Offset::within(m, end, text.capacity());
    text.points.truncate(end.high);
    (text.length, text.least) = (end.term, end.low);
    let start = Offset::within(m, start, text.capacity() + 1);
    let Some((matched, spans)) = symbolic::run(m, program, &text, start, mode, advance)? else {
        return Ok(Value::None);
    };
    let spans = Value::tuple(spans.into_iter().map(|end| m.int_value(end)).collect());
    Ok(m.choose(matched, &spans, &Value::None))
}
