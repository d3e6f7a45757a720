//! What a library that checks annotations at run time would read in the source of one function.

use std::collections::BTreeSet;

use rustpython_ast::{Expr, Operator, Ranged, Stmt};
use serde::Serialize;

use crate::walk::{self, Compound, Definition};
use crate::{Module, with_stack};

#[derive(Debug, Default, Serialize)]
pub struct Annotated {
    /// That of the result is named `return`.
    annotations: Vec<Annotation>,
    /// The names that `=`, `:=` or an operator such as `+=` binds in the body.
    assigned: BTreeSet<String>,
    /// Every name that the function, or one around it, binds. Its own parameters are not among them.
    bound: BTreeSet<String>,
    /// Whether the body annotates a variable, in an inner function too.
    annotates_variable: bool,
    /// Whether a `return` stands inside a `try` or a `with`.
    has_guarded_return: bool,
    is_method: bool,
    /// Those of the function's decorators that are plain names.
    decorators: Vec<String>,
    /// The keywords that its decorators, and those of its class, are called with.
    options: Vec<String>,
    /// The names that an earlier `if TYPE_CHECKING:` imports or assigns, in either branch.
    for_checkers: BTreeSet<String>,
}

#[derive(Debug, Serialize)]
struct Annotation {
    name: String,
    /// Without the quotes around the whole.
    text: String,
    /// The names in it, outside any quotes.
    names: BTreeSet<String>,
    /// The name with which each operand of `|` starts.
    heads: Vec<String>,
}

impl Annotated {
    /// Describes the function whose `def` is on a line.
    pub fn of(module: &Module, line: u32) -> Option<Self> {
        let mut path = Vec::new();
        let function = find(module, &module.body, line, &mut path)?;
        let mut found = Self::default();
        let parameters = walk::parameters(function.arguments).map(|it| (it.arg.as_str(), it.annotation.as_deref()));
        for (name, annotation) in parameters.chain([("return", function.returns)]) {
            found.annotations.extend(annotation.map(|it| Annotation::of(module, name, it)));
        }
        found.visit(function.body, false, true);
        for outer in path.iter().filter_map(|statement| walk::definition(statement)) {
            found.bound.extend(walk::parameters(outer.arguments).map(|it| it.arg.to_string()));
            bind_all(outer.body, &mut found.bound);
        }
        bind_all(function.body, &mut found.bound);
        let generics = path.iter().flat_map(|statement| match statement {
            Stmt::ClassDef(class) => &class.type_params[..],
            _ => walk::definition(statement).map_or(&[][..], |it| it.type_parameters),
        });
        found.bound.extend(generics.chain(function.type_parameters).map(|it| walk::type_parameter(it).0.to_owned()));
        let class = path.last().and_then(|statement| statement.as_class_def_stmt());
        found.is_method = class.is_some();
        found.decorators = function.decorators.iter().filter_map(name_of).collect();
        let decorators = function.decorators.iter().chain(class.into_iter().flat_map(|it| &it.decorator_list));
        let keywords = decorators.filter_map(Expr::as_call_expr).flat_map(|call| &call.keywords);
        found.options = keywords.filter_map(|it| Some(it.arg.as_ref()?.to_string())).collect();
        let earlier = module.body.iter().take_while(|it| it.end() <= function.range.start());
        let mut flags = Vec::new();
        earlier.for_each(|statement| found.collect_for_checkers(statement, &mut flags, false));
        Some(found)
    }

    fn visit(&mut self, block: &[Stmt], is_guarded: bool, is_own: bool) {
        for statement in block {
            match statement {
                Stmt::AnnAssign(it) => self.annotates_variable |= it.target.is_name_expr(),
                Stmt::Return(_) => self.has_guarded_return |= is_guarded && is_own,
                Stmt::Assign(it) => self.assigned.extend(it.targets.iter().flat_map(parts).filter_map(stored_name)),
                Stmt::AugAssign(it) => self.assigned.extend(name_of(&it.target)),
                _ => {}
            }
            let walruses = walk::operands(statement).into_iter().flat_map(parts).filter_map(Expr::as_named_expr_expr);
            self.assigned.extend(walruses.filter_map(|it| name_of(&it.target)));
            let guards = matches!(walk::compound(statement), Some(Compound::Try(_) | Compound::With { .. }));
            let is_own = is_own && walk::definition(statement).is_none();
            for inner in walk::all_blocks(statement) {
                with_stack(|| self.visit(inner, is_guarded || guards, is_own));
            }
        }
    }

    /// `flags` are the names under which `typing.TYPE_CHECKING` has been imported.
    fn collect_for_checkers(&mut self, statement: &Stmt, flags: &mut Vec<String>, is_inside: bool) {
        if let Stmt::ImportFrom(it) = statement
            && it.module.as_deref() == Some("typing")
        {
            let named = it.names.iter().filter(|alias| alias.name.as_str() == "TYPE_CHECKING");
            flags.extend(named.map(|alias| alias.asname.as_ref().unwrap_or(&alias.name).to_string()));
        }
        if is_inside {
            self.for_checkers.extend(imported(statement));
            let targets = statement.as_assign_stmt().into_iter().flat_map(|it| &it.targets);
            self.for_checkers.extend(targets.filter_map(name_of));
        }
        let opens = statement.as_if_stmt().and_then(|it| name_of(&it.test)).is_some_and(|name| flags.contains(&name));
        for inner in walk::blocks(statement).into_iter().flatten() {
            with_stack(|| self.collect_for_checkers(inner, flags, is_inside || opens));
        }
    }
}

impl Annotation {
    fn of(module: &Module, name: &str, annotation: &Expr) -> Self {
        let quoted = walk::string(annotation);
        let inner = quoted.and_then(|text| crate::parse(text).ok());
        let unquoted = inner.as_ref().and_then(|it| it.body.first()?.as_expr_stmt());
        let expression = unquoted.map_or(annotation, |it| &it.value);
        let (mut heads, mut pending) = (Vec::new(), vec![expression]);
        while let Some(operand) = pending.pop() {
            match operand {
                Expr::BinOp(it) if it.op == Operator::BitOr => pending.extend([&*it.left, &*it.right]),
                Expr::Subscript(it) => pending.push(&it.value),
                Expr::Attribute(it) => heads.extend(name_of(&it.value)),
                _ => heads.extend(name_of(operand)),
            }
        }
        let text = quoted.unwrap_or_else(|| module.text(annotation.range())).to_owned();
        Self { name: name.to_owned(), text, names: parts(expression).into_iter().filter_map(name_of).collect(), heads }
    }
}

/// `path` gets the functions and classes around the one that is found.
fn find<'m>(module: &Module, block: &'m [Stmt], line: u32, path: &mut Vec<&'m Stmt>) -> Option<Definition<'m>> {
    let statement = block.iter().find(|it| module.span(it.range()).end_line >= line)?;
    let function = walk::definition(statement);
    if function.is_some_and(|it| module.span(it.range).line == line) {
        return function;
    }
    if function.is_some() || statement.is_class_def_stmt() {
        path.push(statement);
    }
    walk::all_blocks(statement).into_iter().find_map(|inner| with_stack(|| find(module, inner, line, path)))
}

fn bind_all(block: &[Stmt], names: &mut BTreeSet<String>) {
    for statement in block {
        names.extend(walk::operands(statement).into_iter().flat_map(parts).filter_map(stored_name));
        names.extend(imported(statement).map(|name| name.split('.').next().unwrap_or_default().to_owned()));
        names.extend(walk::definition(statement).map(|it| it.name.to_owned()));
        names.extend(statement.as_class_def_stmt().map(|it| it.name.to_string()));
        walk::blocks(statement).into_iter().for_each(|inner| with_stack(|| bind_all(inner, names)));
    }
}

fn imported(statement: &Stmt) -> impl Iterator<Item = String> {
    let aliases = match statement {
        Stmt::Import(it) => &it.names[..],
        Stmt::ImportFrom(it) => &it.names[..],
        _ => &[],
    };
    aliases.iter().map(|alias| alias.asname.as_ref().unwrap_or(&alias.name).to_string())
}

/// An expression, and all that are inside it.
fn parts(expression: &Expr) -> Vec<&Expr> {
    let (mut found, mut next) = (vec![expression], 0);
    while let Some(&part) = found.get(next) {
        found.extend(walk::children(part));
        next += 1;
    }
    found
}

fn name_of(expression: &Expr) -> Option<String> {
    Some(expression.as_name_expr()?.id.to_string())
}

fn stored_name(expression: &Expr) -> Option<String> {
    expression.as_name_expr().filter(|name| name.ctx.is_store()).map(|name| name.id.to_string())
}
