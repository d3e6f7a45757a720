//! What the contract models need done to source text.
//!
//! ESBMC's clauses are statements in a function's body, but they are not evaluated where they stand. So the engine
//! gets the source without them, and the models get them as text.

use std::collections::HashMap;

use frontend::ast::{Expr, Ranged, Stmt};
use frontend::{Module, walk};

const PREFIX: &str = "__ESBMC_";
const KINDS: [&str; 3] = ["requires", "ensures", "assigns"];

/// The clauses of a file's functions, each a kind and its arguments, by each line on which a function may start.
#[derive(Default)]
pub struct Statements(HashMap<(String, u32), Vec<Clause>>);

type Clause = (String, Vec<String>);

impl Statements {
    /// Gives the source without its clauses, if it has any. Every other statement keeps its line.
    pub fn extract(&mut self, file: &str, source: &str) -> Option<String> {
        if !source.contains(PREFIX) {
            return None;
        }
        let module = frontend::parse(source).ok()?;
        let mut removed = Vec::new();
        self.collect(file, &module, &module.body, &mut removed);
        let mut source = module.source.clone();
        for statement in removed.iter().rev() {
            let line_ends = "\n".repeat(module.text(statement.range()).matches('\n').count());
            source.replace_range(std::ops::Range::<usize>::from(statement.range()), &format!("(0{line_ends})"));
        }
        (!removed.is_empty()).then_some(source)
    }

    fn collect<'m>(&mut self, file: &str, module: &Module, block: &'m [Stmt], removed: &mut Vec<&'m Stmt>) {
        for statement in block {
            if let Stmt::FunctionDef(function) = statement {
                let mut clauses = Vec::new();
                for (inner, (kind, arguments)) in function.body.iter().filter_map(|inner| Some((inner, clause(inner)?)))
                {
                    let arguments = arguments.iter().map(|argument| module.text(argument.range()).to_owned());
                    clauses.push((kind.to_owned(), arguments.collect()));
                    removed.push(inner);
                }
                let first = function.decorator_list.first().map_or(statement.range(), Ranged::range);
                for range in [first, statement.range()] {
                    self.0.insert((file.to_owned(), module.span(range).line), clauses.clone());
                }
            }
            for inner in walk::all_blocks(statement) {
                self.collect(file, module, inner, removed);
            }
        }
        removed.sort_by_key(|statement| statement.start());
    }

    pub fn of(&self, file: &str, line: u32) -> &[Clause] {
        self.0.get(&(file.to_owned(), line)).map_or(&[], Vec::as_slice)
    }
}

fn clause(statement: &Stmt) -> Option<(&str, &[Expr])> {
    let call = statement.as_expr_stmt()?.value.as_call_expr()?;
    let kind = call.func.as_name_expr()?.id.strip_prefix(PREFIX)?;
    KINDS.contains(&kind).then_some((kind, &call.args))
}

/// Replaces each `callee(argument)` in an expression by a numbered name. Gives the new text and the arguments.
pub fn extract_calls(expression: &str, callee: &str, stem: &str) -> (String, Vec<String>) {
    let Ok(module) = frontend::parse_expression(&format!("({expression}\n)")) else {
        return (expression.to_owned(), Vec::new());
    };
    let mut pending: Vec<&Expr> = module.body.iter().flat_map(walk::operands).collect();
    let mut calls = Vec::new();
    while let Some(next) = pending.pop() {
        match next.as_call_expr() {
            Some(call)
                if call.func.as_name_expr().is_some_and(|name| name.id.as_str() == callee) && call.args.len() == 1 =>
            {
                calls.push((next.range(), module.text(call.args[0].range()).to_owned()));
            }
            _ => pending.extend(walk::children(next)),
        }
    }
    calls.sort_by_key(|(range, _)| range.start());
    let mut text = module.source.clone();
    for (index, (range, _)) in calls.iter().enumerate().rev() {
        text.replace_range(std::ops::Range::<usize>::from(*range), &format!("{stem}{index}"));
    }
    (text, calls.into_iter().map(|(_, argument)| argument).collect())
}

#[cfg(test)]
mod tests {
    use super::{Statements, extract_calls};

    #[test]
    fn clauses_leave_the_source_and_lines_stay() {
        let source = "def f(x):\n    __ESBMC_requires(x >\n 0)\n    return x\n";
        let mut statements = Statements::default();
        let rest = statements.extract("a.py", source);
        assert_eq!(rest.unwrap(), "def f(x):\n    (0\n)\n    return x\n");
        assert_eq!(statements.of("a.py", 1), [("requires".to_owned(), vec!["x >\n 0".to_owned()])]);
    }

    #[test]
    fn only_real_calls_are_extracted() {
        let (text, arguments) = extract_calls("old(len(xs)) + bold(1) == f('old(y)', old(z))", "old", "v");
        assert_eq!(text.trim(), "(v0 + bold(1) == f('old(y)', v1)\n)");
        assert_eq!(arguments, ["len(xs)", "z"]);
    }
}
