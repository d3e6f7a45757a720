//! Compares two texts of a source file that differ only inside the bodies of functions.

use std::ops::Range;

use frontend::ast::{Ranged, Stmt};
use frontend::{Module, walk};
use goto::{Code, FunctionKind};

use crate::Program;
use crate::host::has_contract_statements;

/// The old text's lines in order, alternately outside and inside a body.
pub(super) struct Edit(Vec<Stretch>);

struct Stretch {
    old: Range<u32>,
    new: Range<u32>,
    is_same: bool,
}

impl Edit {
    /// `None` if code that runs none of the edited bodies could tell the texts apart, other than by line numbers.
    pub fn between(old: &[u8], new: &[u8]) -> Option<Self> {
        let parse = |bytes| frontend::parse(&frontend::decode(bytes).ok()?).ok();
        let (old, new) = (parse(old)?, parse(new)?);
        let [(old_lines, old_cuts), (new_lines, new_cuts)] = [&old, &new].map(cut);
        if old_cuts.len() != new_cuts.len() || [&old, &new].iter().any(|it| has_contract_statements(&it.source)) {
            return None;
        }
        let pair = |(old, new): (&[u32], &[u32])| {
            let indices = |cuts: &[u32]| cuts[0] as usize - 1..cuts[1] as usize - 1;
            let is_same = old_lines.get(indices(old))? == new_lines.get(indices(new))?;
            Some(Stretch { old: old[0]..old[1], new: new[0]..new[1], is_same })
        };
        let mut edit = Self(old_cuts.windows(2).zip(new_cuts.windows(2)).map(pair).collect::<Option<_>>()?);
        let (old, new) = (Program::of("", &old).ok()?, Program::of("", &new).ok()?);
        let is_alike = old.sums_up_like(&new) && edit.compare(&old.definitions[0].code, &new.definitions[0].code);
        (is_alike && edit.0.iter().step_by(2).all(|outside| outside.is_same)).then_some(edit)
    }

    /// Tells whether all that a module or a class runs is alike. A function that is not counts as edited, even if its
    /// text is the same.
    fn compare(&mut self, old: &Code, new: &Code) -> bool {
        if old.header() != new.header() {
            return false;
        }
        if matches!(old.header().kind, FunctionKind::Module | FunctionKind::Class) {
            return is_alike(old, new, |old, new| self.compare(old, new));
        }
        let line = old.span().end_line;
        if !is_wholly_alike(old, new) {
            self.0.iter_mut().filter(|it| it.old.contains(&line)).for_each(|stretch| stretch.is_same = false);
        }
        true
    }

    /// Where a line of the old text is now, unless it is in an edited body.
    pub fn place(&self, line: u32) -> Option<u32> {
        match self.0.get(self.0.partition_point(|stretch| stretch.old.end <= line)).filter(|_| line > 0) {
            Some(stretch) => stretch.is_same.then(|| stretch.new.start + (line - stretch.old.start)),
            None => (line == 0).then_some(0),
        }
    }

    pub fn moves_lines(&self) -> bool {
        self.0.iter().any(|stretch| stretch.old != stretch.new)
    }
}

fn is_wholly_alike(old: &Code, new: &Code) -> bool {
    is_alike(old, new, is_wholly_alike)
}

fn is_alike(old: &Code, new: &Code, mut are_nested_alike: impl FnMut(&Code, &Code) -> bool) -> bool {
    let (old_nested, new_nested) = (&old.function().functions, &new.function().functions);
    old.without_spans() == new.without_spans()
        && old_nested.len() == new_nested.len()
        && old_nested.iter().zip(new_nested).all(|(old, new)| frontend::with_stack(|| are_nested_alike(old, new)))
}

/// The lines of a text, and the number of the line at which each stretch begins, and the last one ends.
fn cut(module: &Module) -> (Vec<&str>, Vec<u32>) {
    let (lines, mut cuts) = (module.source.split('\n').collect::<Vec<_>>(), vec![1]);
    add_bodies(module, &module.body, &lines, &mut cuts);
    cuts.push(lines.len() as u32 + 1);
    (lines, cuts)
}

/// A body is the lines after the docstring that hold nothing of the `def`. Functions inside it are part of it.
fn add_bodies(module: &Module, block: &[Stmt], lines: &[&str], cuts: &mut Vec<u32>) {
    for statement in block {
        let Some(definition) = walk::definition(statement) else {
            for inner in walk::all_blocks(statement) {
                frontend::with_stack(|| add_bodies(module, inner, lines, cuts));
            }
            continue;
        };
        let is_text = |statement: &Stmt| statement.as_expr_stmt().is_some_and(|it| walk::string(&it.value).is_some());
        let mut statements = definition.body.iter().skip(usize::from(definition.body.first().is_some_and(is_text)));
        let Some(first) = statements.next().map(|first| module.span(first.range())) else { continue };
        if lines[first.line as usize - 1].chars().take(first.column as usize - 1).all(char::is_whitespace) {
            cuts.extend([first.line, module.span(statement.range()).end_line + 1]);
        }
    }
}
