//! What the contract models need done to source text.
//!
//! ESBMC's clauses are statements in a function's body, but they are not evaluated where they stand. So the engine
//! gets the source without them, and the models get them as text.

use std::collections::HashMap;

use frontend::ast::{Expr, ExprCall, Ranged, Stmt};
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
        if !has_contract_statements(source) {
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

/// May err towards yes.
pub(crate) fn has_contract_statements(source: &str) -> bool {
    source.contains(PREFIX)
}

fn clause(statement: &Stmt) -> Option<(&str, &[Expr])> {
    let call = statement.as_expr_stmt()?.value.as_call_expr()?;
    let kind = call.func.as_name_expr()?.id.strip_prefix(PREFIX)?;
    KINDS.contains(&kind).then_some((kind, &call.args))
}

/// The outermost calls of a name with that many plain arguments, in order.
fn calls_of<'m>(module: &'m Module, callee: &str, count: usize) -> Vec<&'m ExprCall> {
    let is_wanted = |call: &&ExprCall| {
        let is_plain = call.keywords.is_empty() && !call.args.iter().any(Expr::is_starred_expr);
        is_plain && call.args.len() == count && call.func.as_name_expr().is_some_and(|name| name.id.as_str() == callee)
    };
    let mut pending: Vec<&Expr> = module.body.iter().flat_map(walk::operands).collect();
    let mut calls = Vec::new();
    while let Some(next) = pending.pop() {
        match next.as_call_expr().filter(is_wanted) {
            Some(call) => calls.push(call),
            None => pending.extend(walk::children(next)),
        }
    }
    calls.sort_by_key(|call| call.start());
    calls
}

/// Replaces each `callee(argument)` in an expression by a numbered name. Gives the new text and the arguments.
pub fn extract_calls(expression: &str, callee: &str, stem: &str) -> (String, Vec<String>) {
    let Ok(module) = frontend::parse_expression(&format!("({expression}\n)")) else {
        return (expression.to_owned(), Vec::new());
    };
    let calls = calls_of(&module, callee, 1);
    let mut text = module.source.clone();
    for (index, call) in calls.iter().enumerate().rev() {
        text.replace_range(std::ops::Range::<usize>::from(call.range()), &format!("{stem}{index}"));
    }
    (text, calls.iter().map(|call| module.text(call.args[0].range()).to_owned()).collect())
}

/// Turns each `implies(a, b)` into an expression that evaluates `b` only if `a` holds.
pub fn lazy_implications(mut expression: String) -> String {
    while let Ok(module) = frontend::parse_expression(&format!("({expression}\n)")) {
        let calls = calls_of(&module, "implies", 2);
        if calls.is_empty() {
            break;
        }
        expression.clone_from(&module.source);
        for call in calls.iter().rev() {
            let [condition, consequence] = [0, 1].map(|index| module.text(call.args[index].range()));
            let lazy = format!("(({consequence}) if ({condition}) else True)");
            expression.replace_range(std::ops::Range::<usize>::from(call.range()), &lazy);
        }
    }
    expression
}

#[cfg(test)]
mod tests {
    use super::{Statements, extract_calls, lazy_implications};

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

    #[test]
    fn implications_nest() {
        let text = lazy_implications("implies(a, implies(b, c)) and x.implies(d, e)".to_owned());
        assert!(text.contains("((((c) if (b) else True)) if (a) else True) and x.implies(d, e)"), "{text}");
    }
}
