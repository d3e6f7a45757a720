//! Tells how far each lambda and nested function can travel from the code that makes it.

use std::collections::{HashMap, HashSet};

use rustpython_ast::text_size::TextRange;
use rustpython_ast::{Constant, Expr, Ranged, Stmt};

use crate::{Module, walk, with_stack};

/// Ordered so that the greater goes further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Its maker only calls it, or it can do nothing that fails.
    Called,
    /// It is an argument of a call.
    Passed,
    /// It is returned or stored, so anyone may call it later.
    Outlives,
}

/// Everything is keyed by the line and column of the `def` or the `lambda`.
#[derive(Clone, Debug, Default)]
pub struct Closures {
    pub reach: HashMap<(u32, u32), Reach>,
    /// The lambdas that a module or one of its classes binds to a name, and those in a module's tables, as `TABLE['key']`.
    pub named: HashMap<(u32, u32), String>,
    /// The functions that their maker defines once and returns by name, under no decorator but `wraps`.
    pub returned: HashSet<(u32, u32)>,
}

type Uses<'m> = HashMap<&'m str, Reach>;

impl Closures {
    pub fn of(module: &Module) -> Self {
        let mut closures = Self::default();
        closures.visit(module, &module.body, None, false);
        closures
    }

    /// `uses` is that of the names in the function around the block.
    fn visit(&mut self, module: &Module, block: &[Stmt], uses: Option<&Uses>, is_in_class: bool) {
        let start = |range: TextRange| (module.span(range).line, module.span(range).column);
        let reach_of = |name: &str, uses: &Uses, if_unused| match is_in_class {
            true => Reach::Outlives,
            false => uses.get(name).copied().unwrap_or(if_unused),
        };
        for statement in block {
            each_use(statement, &mut |expression, reach| {
                if let Expr::Lambda(lambda) = expression {
                    self.reach.insert(start(lambda.range), if is_inert(&lambda.body) { Reach::Called } else { reach });
                }
            });
            match (bound_lambda(statement), uses) {
                (Some((name, range)), Some(uses)) => {
                    let known = self.reach.entry(start(range));
                    known.and_modify(|reach| *reach = reach_of(name, uses, Reach::Called).min(*reach));
                }
                (Some((name, range)), None) => drop(self.named.insert(start(range), name.to_owned())),
                (None, _) => {}
            }
            if let Some((Expr::Name(table), value)) = walk::single_assignment(statement)
                && uses.is_none()
                && !is_in_class
            {
                for (key, entry) in entries(value).into_iter().filter(|(_, entry)| entry.is_lambda_expr()) {
                    self.named.insert(start(entry.range()), format!("{}[{key}]", table.id));
                }
            }
            let Some(function) = walk::definition(statement) else {
                let is_in_class = is_in_class || statement.is_class_def_stmt();
                for inner in walk::all_blocks(statement) {
                    with_stack(|| self.visit(module, inner, uses, is_in_class));
                }
                continue;
            };
            if let Some(uses) = uses {
                let reach = match function.decorators {
                    [] => reach_of(function.name, uses, Reach::Called),
                    // One that nothing names is there for a decorator to keep.
                    _ => reach_of(function.name, uses, Reach::Outlives).max(Reach::Passed),
                };
                self.reach.insert(start(function.range), reach);
            }
            self.returned.extend(returned_by(function.body).into_iter().map(start));
            let mut own = Uses::new();
            collect_uses(function.body, &mut own);
            with_stack(|| self.visit(module, function.body, Some(&own), false));
        }
    }
}

fn returned_by(body: &[Stmt]) -> Vec<TextRange> {
    let (mut statements, mut next) = (Vec::from_iter(body), 0);
    while let Some(&statement) = statements.get(next) {
        statements.extend(walk::blocks(statement).into_iter().flatten());
        next += 1;
    }
    let results = statements.iter().filter_map(|it| it.as_return_stmt()?.value.as_ref()?.as_name_expr());
    let results: HashSet<&str> = results.map(|name| name.id.as_str()).collect();
    let defined: Vec<_> = statements.iter().filter_map(|it| walk::definition(it)).collect();
    let is_wraps = |it: &Expr| it.as_call_expr().is_some_and(|call| walk::last_name(&call.func) == Some("wraps"));
    let returned = defined.iter().filter(|it| results.contains(it.name) && it.decorators.iter().all(is_wraps));
    returned.filter(|it| defined.iter().filter(|other| other.name == it.name).count() == 1).map(|it| it.range).collect()
}

fn bound_lambda(statement: &Stmt) -> Option<(&str, TextRange)> {
    let (target, value) = walk::single_assignment(statement)?;
    Some((&target.as_name_expr()?.id, value.as_lambda_expr()?.range()))
}

/// The items of a display, each with its subscript, where that is plain enough to be part of a function's name.
fn entries(display: &Expr) -> Vec<(String, &Expr)> {
    let subscript = |key: &Expr| match &key.as_constant_expr()?.value {
        Constant::Int(number) => Some(number.to_string()),
        Constant::Str(text) if text.chars().all(|it| it.is_ascii_graphic() && !".:<'\\".contains(it)) => {
            Some(format!("'{text}'"))
        }
        _ => None,
    };
    if let Some(items) = walk::items(display) {
        let fixed = items.iter().take_while(|it| !it.is_starred_expr());
        return fixed.enumerate().map(|(at, it)| (at.to_string(), it)).collect();
    }
    match display {
        Expr::Dict(dict) => {
            let pairs = dict.keys.iter().zip(&dict.values);
            pairs.filter_map(|(key, value)| Some((subscript(key.as_ref()?)?, value))).collect()
        }
        _ => Vec::new(),
    }
}

fn is_inert(body: &Expr) -> bool {
    matches!(body, Expr::Constant(_) | Expr::Name(_) | Expr::List(_) | Expr::Tuple(_) | Expr::Dict(_))
        && walk::children(body).is_empty()
}

fn collect_uses<'m>(block: &'m [Stmt], uses: &mut Uses<'m>) {
    for statement in block {
        if let Stmt::Global(names) = statement {
            uses.extend(names.names.iter().map(|name| (name.as_str(), Reach::Outlives)));
        }
        each_use(statement, &mut |expression, reach| {
            if let Some(name) = expression.as_name_expr().filter(|name| name.ctx.is_load()) {
                let known = uses.entry(&name.id).or_insert(reach);
                *known = reach.max(*known);
            }
        });
        walk::all_blocks(statement).into_iter().for_each(|inner| with_stack(|| collect_uses(inner, uses)));
    }
}

/// Shows `see` each expression of a statement, with where its value goes.
fn each_use<'m>(statement: &'m Stmt, see: &mut dyn FnMut(&'m Expr, Reach)) {
    let outermost = match statement {
        Stmt::Expr(_) | Stmt::If(_) | Stmt::While(_) | Stmt::Assert(_) => Reach::Called,
        Stmt::FunctionDef(_) | Stmt::AsyncFunctionDef(_) | Stmt::ClassDef(_) | Stmt::For(_) => Reach::Passed,
        _ => Reach::Outlives,
    };
    let mut pending: Vec<_> = walk::operands(statement).into_iter().map(|operand| (operand, outermost)).collect();
    while let Some((expression, reach)) = pending.pop() {
        see(expression, reach);
        let inner = |(position, child)| match expression {
            Expr::Call(_) if position > 0 => (child, Reach::Passed),
            Expr::Call(_) | Expr::Attribute(_) | Expr::Compare(_) => (child, Reach::Called),
            Expr::Lambda(_) | Expr::Yield(_) | Expr::NamedExpr(_) => (child, Reach::Outlives),
            _ => (child, reach),
        };
        pending.extend(walk::children(expression).into_iter().enumerate().map(inner));
    }
}

#[cfg(test)]
mod tests {
    use super::Closures;
    use super::Reach::{self, *};

    fn reaches(body: &str) -> Vec<Reach> {
        let source = format!("def outer(self):\n    {}\n", body.replace('\n', "\n    "));
        let mut found: Vec<_> = Closures::of(&crate::parse(&source).unwrap()).reach.into_iter().collect();
        found.sort();
        found.into_iter().map(|(_, reach)| reach).collect()
    }

    #[test]
    fn a_nested_function_goes_as_far_as_its_furthest_use() {
        assert_eq!(reaches("def f(): ...\nreturn f()"), [Called]);
        assert_eq!(reaches("def f(): ...\nreturn sorted(f(), key=f)"), [Passed]);
        for ending in ["return f", "self.f = f", "return {1: [f]}", "yield f if f() else None", "global f"] {
            assert_eq!(reaches(&format!("def f(): ...\n{ending}")), [Outlives], "{ending}");
        }
        assert_eq!(reaches("@app.route\ndef f(): ..."), [Outlives]);
        assert_eq!(reaches("class A:\n    def f(self): ...\nA()"), [Outlives]);
    }

    #[test]
    fn a_lambda_goes_where_it_stands() {
        assert_eq!(reaches("f = lambda x: -x\nreturn f(max(key=lambda x: -x)), lambda: 0"), [Called, Passed, Called]);
        assert_eq!(reaches("f = lambda x: lambda: -x\nreturn f"), [Outlives, Outlives]);
    }
}
