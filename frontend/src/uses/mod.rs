//! What each function of a file does with its parameters, and which exceptions the code around a line handles.
//!
//! This only steers which inputs are tried, and the report says which those were. It follows local names without
//! regard to order, so it lists more than a run does.

mod flow;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rustpython_ast::{Expr, Ranged, Stmt};
use serde::Serialize;

use crate::walk::{self, Compound};
use crate::{Module, with_stack};

/// One thing that a function does with a parameter, or with an attribute of it and all that the attribute holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Use {
    pub parameter: String,
    /// Subscripts and loops use the special methods that they call.
    pub attribute: Option<String>,
    /// Whether it goes through `super()`.
    pub is_inherited: bool,
    /// Whether it is of the very attribute, and not of a part of it or of what a call of it gives.
    pub is_direct: bool,
    /// Whether it stands in a lambda or an inner function, which other code may run later.
    pub is_deferred: bool,
    #[serde(flatten)]
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "act", rename_all = "lowercase")]
pub enum Act {
    Read,
    /// Returns it, without a look at it.
    Give,
    /// Stores it in an attribute, likewise.
    Keep,
    /// Subscripts or iterates, which changes a `defaultdict` or an iterator.
    Step,
    /// Binds or deletes the attribute. `sources` are the parameters, locals and `.attributes` that go into it.
    Store {
        sources: Vec<String>,
    },
    /// Comes with the `Store` of a deletion.
    Delete,
    /// Binds or deletes a part of it.
    Change {
        sources: Vec<String>,
    },
    /// Applies an operator in place through another name.
    Update,
    /// Calls it.
    Call,
    /// Calls a method of it, or of a part of it.
    Method {
        name: String,
        sources: Vec<String>,
    },
    /// The callee is a dotted name, whose first part is empty if it starts with another expression.
    Pass {
        callee: Vec<String>,
        position: Option<usize>,
        keyword: Option<String>,
    },
}

#[derive(Debug, Default)]
pub struct Uses {
    /// By the line of the `def` or `lambda`, and the name.
    functions: HashMap<(u32, String), Vec<Use>>,
    /// The lines that a `try` or a `with suppress(...)` guards, and the source of each class that it names.
    handlers: Vec<(RangeInclusive<u32>, Vec<String>)>,
    /// The lines of each function's body.
    bodies: Vec<RangeInclusive<u32>>,
}

impl Uses {
    pub fn of(module: &Module) -> Self {
        let mut uses = Self::default();
        uses.visit(module, &module.body);
        uses
    }

    pub fn in_function(&self, line: u32, name: &str) -> Option<&[Use]> {
        self.functions.get(&(line, name.to_owned())).map(Vec::as_slice)
    }

    /// The classes that the function which a line is in would catch there.
    pub fn handled_at(&self, line: u32) -> Vec<&str> {
        let start = self.bodies.iter().filter(|body| body.contains(&line)).map(|body| *body.start()).max().unwrap_or(0);
        let around = self.handlers.iter().filter(|(lines, _)| lines.contains(&line) && *lines.start() >= start);
        around.flat_map(|(_, classes)| classes).map(String::as_str).collect()
    }

    fn visit(&mut self, module: &Module, block: &[Stmt]) {
        let text = |expression: &Expr| format!("({})", module.text(expression.range()));
        for statement in block {
            match walk::compound(statement) {
                Some(Compound::Definition(it)) => {
                    let key = (module.span(it.range).line, it.name.to_owned());
                    self.functions.insert(key, flow::of_function(it.arguments, it.body));
                    self.bodies.push(lines(module, it.body));
                }
                Some(Compound::Try(it)) => {
                    let classes = it.clauses().map(|it| it.type_.as_deref().map_or("Exception".to_owned(), text));
                    self.handlers.push((lines(module, it.body), classes.collect()));
                }
                Some(Compound::With { items, body, .. }) => {
                    let calls = items.iter().filter_map(|item| item.context_expr.as_call_expr());
                    let calls = calls.filter(|call| walk::last_name(&call.func) == Some("suppress"));
                    self.handlers.push((lines(module, body), calls.flat_map(|call| &call.args).map(text).collect()));
                }
                _ => {}
            }
            let mut pending = walk::operands(statement);
            while let Some(expression) = pending.pop() {
                if let Expr::Lambda(it) = expression {
                    let key = (module.span(it.range).line, "<lambda>".to_owned());
                    self.functions.entry(key).or_default().extend(flow::of_lambda(&it.args, &it.body));
                }
                pending.extend(walk::children(expression));
            }
            walk::all_blocks(statement).into_iter().for_each(|inner| with_stack(|| self.visit(module, inner)));
        }
    }
}

fn lines(module: &Module, block: &[Stmt]) -> RangeInclusive<u32> {
    let span = |statement: Option<&Stmt>| module.span(statement.expect("a block has a statement").range());
    span(block.first()).line..=span(block.last()).end_line
}

#[cfg(test)]
mod tests {
    use super::{Act, Uses};

    /// The attributes of the first parameter that a body may change.
    fn changed(body: &str) -> Vec<String> {
        let uses = Uses::of(&crate::parse(&format!("def f(self, k):\n  {body}\n")).unwrap());
        let changes = |act: &Act| match act {
            Act::Method { name, .. } => name == "append",
            act => matches!(act, Act::Store { .. } | Act::Change { .. } | Act::Update),
        };
        let own = uses.in_function(1, "f").unwrap().iter().filter(|it| it.parameter == "self" && changes(&it.act));
        let mut names: Vec<_> = own.filter_map(|it| it.attribute.clone()).collect();
        names.dedup();
        names
    }

    #[test]
    fn changes_are_followed_through_local_names() {
        for body in [
            "self.a = 1",
            "self.a += 1",
            "del self.a[k]",
            "x, self.a.b = k",
            "me = self; me.a = 1",
            "for x in list(self.a): x.append(1)",
            "x = None\n  while k: x.b = 1; x = self.a",
            "[x.append(1) for _, x in self.a.items()]",
            "(x := self.a.get(k) or []).append(1)",
            "x = self.a; x += k",
            "x = self.a; x *= 0",
            "getattr(self, 'a', []).append(1)",
            "x = self.a; x += b'.'",
            "def g(): self.a = 1",
        ] {
            assert_eq!(changed(body), ["a"], "{body}");
        }
    }

    #[test]
    fn a_copy_is_not_the_original() {
        for body in ["x = sorted(self.a); x.append(1)", "x = self.a[:]; x[0] = 1", "x = [self.a]; x.append(1)"] {
            assert!(changed(body).is_empty(), "{body}");
        }
    }

    #[test]
    fn only_the_handlers_of_the_running_function_count() {
        let source =
            "try:\n  def f():\n    with suppress(A, m.B):\n      try: g()\n      except (C, D): h()\nexcept: ...\n";
        let uses = Uses::of(&crate::parse(source).unwrap());
        assert_eq!(uses.handled_at(4), ["(A)", "(m.B)", "((C, D))"]);
        assert_eq!((uses.handled_at(5), uses.handled_at(2)), (vec!["(A)", "(m.B)"], vec!["Exception"]));
    }
}
