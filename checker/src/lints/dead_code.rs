//! Warns of code that no input reaches, in a function whose every path was followed to its end.

use std::collections::{BTreeSet, HashSet};

use goto::{Constant, Function, Instruction, Operand, Span};
use irep::{Location, TermId};
use report::{Bounds, rules};

use super::coverage::{Edge, edge, tests_of};
use super::narrowed;
use crate::run::Group;
use crate::{Checker, Run, intent};

/// Statements that an author writes for a case that should never arise.
const DEFENSIVE: [&str; 4] = ["raise", "assert", "return NotImplemented", "typing.assert_never"];

impl Checker<'_> {
    pub(super) fn warn_of_dead_code(&mut self, run: &mut Run) {
        let (program, bounds) = (self.program.clone(), self.job.bounds);
        let Some(definition) = self.job.function().and_then(|name| program.definition(name)) else { return };
        let function = definition.code.function();
        let mut guards = self.edges(run);
        let own = tests_of(function).flatten().filter_map(|key| Some(Group { key, guard: guards.remove(&key)? }));
        let edges: Vec<_> = own.filter(|edge| edge.guard != TermId::FALSE).collect();
        // With no test recorded, a later definition or a decorator may have replaced the function.
        let is_test = |instruction: &Instruction| matches!(instruction, Instruction::Branch { written: true, .. });
        if edges.is_empty() && function.instructions.iter().any(is_test) {
            return;
        }
        let answers = self.reachability(run, &edges);
        let open = edges.iter().zip(answers).filter(|(_, answer)| *answer != Some(false)).map(|(edge, _)| edge.key);
        let mut open: HashSet<Edge> = open.collect();
        open.extend(self.narrowed_tests(function).into_iter().flat_map(|span| [edge(span, true), edge(span, false)]));
        let is_open = |span: Span, taken: bool| {
            open.contains(&edge(span, taken)) || {
                let test = program.place(span);
                is_about_types(&test.source) || is_about_bounds(&test.source, bounds, run)
            }
        };
        for line in first_dead_lines(function, is_open) {
            let (file, function) = (program.file.as_str().into(), definition.name.as_str().into());
            let location = Location { file, function, line, end_line: line, ..Location::default() };
            let source = self.workspace.sources.line(&program.file, line).trim_start();
            if !DEFENSIVE.iter().any(|start| source.starts_with(start)) {
                self.warn_of_line(rules::UNREACHABLE_CODE, "no input within the bounds reaches this code", &location);
            }
        }
    }

    fn narrowed_tests(&self, function: &Function) -> Vec<Span> {
        let assumptions = &self.ledger.draft.assumptions;
        // One that names no input, such as a type variable's or a precondition's, may be about any of them.
        let is_general = assumptions.iter().any(|assumption| !assumption.contains('`'));
        let is_named = |name: &str| {
            let quoted = assumptions.iter().flat_map(|assumption| assumption.split('`').skip(1).step_by(2));
            quoted.filter_map(|path| intent::words(path).next()).any(|head| head == name)
        };
        let receiver =
            function.registers.first().and_then(Option::as_deref).filter(|_| function.qualified_name.contains('.'));
        let parameter = |name: &str| is_general || receiver == Some(name) || is_named(name);
        let readers = narrowed::readers(function, parameter, |name| !crate::is_builtin(name));
        let sites = function.sites.iter().zip(&function.instructions).zip(readers);
        let tests =
            sites.filter(|((_, instruction), reads)| *reads && matches!(instruction, Instruction::Branch { .. }));
        tests.map(|((site, _), _)| site.span).collect()
    }
}

/// Inputs have exactly their annotated types, while real callers pass subclasses and more.
fn is_about_types(test: &str) -> bool {
    ["isinstance(", "issubclass(", "hasattr(", "callable(", "type(", "TYPE_CHECKING", "sys."]
        .iter()
        .any(|word| test.contains(word))
}

/// Guesses whether larger inputs might pass a test: it names a constant, or a number that the bounds may rule out.
fn is_about_bounds(test: &str, bounds: Bounds, run: &Run) -> bool {
    let widest = bounds.int_bits.map_or(u128::MAX, |bits| 1 << (bits - 1).min(127));
    let least = if run.transcript.has_texts || run.transcript.has_containers || run.transcript.has_calls {
        u128::from(bounds.items.min(bounds.str_length))
    } else {
        widest - 1
    };
    let is_large = |word: &str| word.starts_with("0x") || word.replace('_', "").parse().is_ok_and(|n: u128| n >= least);
    let is_constant = |word: &str| word.len() > 1 && word.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let mut words = test.split(|character: char| !character.is_alphanumeric() && character != '_');
    test.contains("**") || test.contains("<<") || words.any(|word| is_large(word) || is_constant(word))
}

/// Follows the control flow along open edges, and gives the first line of each stretch that it never gets to.
fn first_dead_lines(function: &Function, is_open: impl Fn(Span, bool) -> bool) -> Vec<u32> {
    let mut reached = vec![false; function.instructions.len()];
    let mut pending = vec![0];
    while let Some(label) = pending.pop() {
        if std::mem::replace(&mut reached[label as usize], true) {
            continue;
        }
        let (instruction, site) = (&function.instructions[label as usize], &function.sites[label as usize]);
        pending.extend(site.handler.map(|handler| handler.target.0));
        if let Instruction::Branch { when, target, written: true, .. } = *instruction {
            pending.extend(is_open(site.span, when).then_some(target.0));
            pending.extend(is_open(site.span, !when).then_some(label + 1));
        } else {
            pending.extend(instruction.jumps().map(|target| target.0));
            pending.extend(instruction.falls_through().then_some(label + 1));
        }
    }
    let lines = |is_reached| -> BTreeSet<u32> {
        // The `return` that ends every function borrows the line of the statement before it.
        let written = &function.sites[..function.sites.len() - usize::from(ends_implicitly(function))];
        let sites = written.iter().zip(&reached).filter(|(_, found)| **found == is_reached);
        sites.map(|(site, _)| site.span.line).filter(|&line| line > function.span.line).collect()
    };
    let (live, dead) = (lines(true), lines(false));
    let mut firsts = Vec::new();
    let mut is_in_stretch = false;
    for line in live.union(&dead) {
        let is_dead = !live.contains(line);
        firsts.extend((is_dead && !is_in_stretch).then_some(line));
        is_in_stretch = is_dead;
    }
    firsts
}

fn ends_implicitly(function: &Function) -> bool {
    let Some(Instruction::Return { value: Operand::Constant(index) }) = function.instructions.last() else {
        return false;
    };
    function.constants[*index as usize] == Constant::None
}
