//! Finds what a file does with the names of functions and classes: which it uses, makes instances of, or passes on.

use std::collections::HashSet;

use rustpython_ast::{Expr, Stmt};

use super::calls::examples;
use crate::{Module, parse, walk};

/// Each name is the last part of a dotted one.
#[derive(Debug, Default)]
pub struct Mentions {
    /// Those that code reads, other than in an annotation.
    pub used: HashSet<String>,
    /// Those that code or a doctest calls, stores or passes on. A base, or a class that is tested for, is not made.
    pub made: HashSet<String>,
    /// The names in `__all__`.
    pub listed: HashSet<String>,
}

impl Mentions {
    pub fn of(module: &Module) -> Self {
        let listed = walk::exported_names(&module.body).into_iter().map(str::to_owned).collect();
        let mut mentions = Self { listed, ..Self::default() };
        let mut documented = Self::default();
        for doc in mentions.add(&module.body) {
            for example in examples(doc).iter().filter_map(|source| parse(source).ok()) {
                documented.add(&example.body);
            }
        }
        mentions.made.extend(documented.made);
        mentions
    }

    /// Gives the docstrings that it meets.
    fn add<'a>(&mut self, body: &'a [Stmt]) -> Vec<&'a str> {
        let (mut blocks, mut docs) = (vec![body], Vec::new());
        while let Some(block) = blocks.pop() {
            docs.extend(walk::docstring(block));
            for statement in block {
                blocks.extend(walk::all_blocks(statement));
                let operands = match (statement, walk::definition(statement)) {
                    (_, Some(it)) => it.decorators.iter().chain(walk::defaults(it.arguments)).collect(),
                    (Stmt::AnnAssign(it), _) => it.value.as_deref().into_iter().collect(),
                    (Stmt::TypeAlias(_), _) => Vec::new(),
                    _ => walk::operands(statement),
                };
                let may_make = !matches!(statement, Stmt::ClassDef(_) | Stmt::Try(_) | Stmt::TryStar(_));
                self.add_expressions(operands.into_iter().map(|it| (it, may_make)).collect());
            }
        }
        docs
    }

    fn add_expressions(&mut self, mut pending: Vec<(&Expr, bool)>) {
        while let Some((expression, may_make)) = pending.pop() {
            if let Some(name) = walk::last_name(expression) {
                self.used.insert(name.to_owned());
                self.made.extend(may_make.then(|| name.to_owned()));
            }
            let only_looks = match expression {
                Expr::Call(it) => {
                    let is_self = |first: &Expr| matches!(walk::last_name(first), Some("self" | "cls"));
                    // `Base.method(self)` makes no `Base`, and `Base.parse(text)` may.
                    if let Expr::Attribute(callee) = &*it.func
                        && !it.args.first().is_some_and(is_self)
                    {
                        self.made.extend(walk::last_name(&callee.value).map(str::to_owned));
                    }
                    matches!(walk::last_name(&it.func), Some("isinstance" | "issubclass" | "super" | "TypeVar"))
                }
                Expr::Attribute(_) | Expr::Subscript(_) | Expr::Compare(_) => true,
                _ => false,
            };
            let is_call = expression.is_call_expr();
            let inner = !only_looks && (may_make || is_call);
            pending.extend(walk::children(expression).into_iter().map(|child| (child, inner)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Mentions;

    #[test]
    fn a_class_is_made_where_it_is_called_or_handed_on() {
        let source = "'''\n>>> Doc(1)\n'''\nclass Sub(Base[T]):\n  x: Field = Default\n  def f(self, a: Annotated):\n    \
                      Super.f(self)\n    if isinstance(a, (Tested, m.Also)): return m.Called().y, Factory.parse(a), {1: Kept}\n";
        let mentions = Mentions::of(&crate::parse(source).unwrap());
        let mut made: Vec<_> = mentions.made.iter().filter(|name| name.starts_with(char::is_uppercase)).collect();
        made.sort();
        assert_eq!(made, ["Called", "Default", "Doc", "Factory", "Kept"]);
        assert!(mentions.used.contains("Tested") && !mentions.used.contains("Doc") && !mentions.used.contains("Field"));
    }
}
