//! What the driver needs to know about a file beside its code: decorators, comments and `TYPE_CHECKING` blocks.

use std::collections::{HashMap, HashSet};

use rustpython_ast::{CmpOp, Expr, Ranged, Stmt};

use crate::{Closures, Module, walk, with_stack};

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The last name of each decorator, by the line and column of the `def`.
    pub decorators: HashMap<(u32, u32), Vec<String>>,
    /// Those of the functions whose body only holds a place: a docstring, `pass`, `...` or a lone `raise`.
    pub bodiless: HashSet<(u32, u32)>,
    /// Those of the functions whose name their own block reads before it defines that name again.
    pub aliased: HashSet<(u32, u32)>,
    /// The bases of each class, by its line and column. One that is no plain name is an empty text.
    pub bases: HashMap<(u32, u32), Vec<String>>,
    /// The lines of the asserts about parameters with which a function begins, before it does its work.
    pub argument_checks: HashSet<u32>,
    /// The globals that a `try` imports, or that it sets where the import fails.
    pub optional: HashSet<String>,
    pub closures: Closures,
    /// By line, with the `#`.
    pub comments: HashMap<u32, String>,
    /// The statements of the module's `if TYPE_CHECKING:` blocks, each as source that stands alone.
    pub typing_only: Vec<String>,
    /// The target and the callee's last name of each assignment of just a call, by line.
    pub assigned_calls: HashMap<u32, (String, String)>,
}

impl Outline {
    pub fn of(module: &Module) -> Self {
        let comment = |&range| (module.span(range).line, module.text(range).to_owned());
        let mut outline = Self { comments: module.comments.iter().map(comment).collect(), ..Self::default() };
        outline.closures = Closures::of(module);
        outline.visit(module, &module.body, true);
        outline
    }

    fn visit(&mut self, module: &Module, block: &[Stmt], is_global: bool) {
        let mut defined = HashMap::new();
        for statement in block {
            let span = module.span(statement.range());
            let mut read = if defined.is_empty() { Vec::new() } else { walk::operands(statement) };
            while let Some(expression) = read.pop() {
                self.aliased.extend(expression.as_name_expr().and_then(|name| defined.get(name.id.as_str())));
                read.extend(walk::children(expression));
            }
            if let Some(definition) = walk::definition(statement) {
                defined.insert(definition.name, (span.line, span.column));
                let names = definition.decorators.iter().filter_map(|it| walk::last_name(callee_or_itself(it)));
                self.decorators.insert((span.line, span.column), names.map(str::to_owned).collect());
                self.bodiless.extend(definition.body.iter().all(holds_a_place).then_some((span.line, span.column)));
                let checks = argument_checks(definition).chain(explained_demands(definition));
                for check in checks.map(|check| module.span(check.range())) {
                    self.argument_checks.extend(check.line..=check.end_line);
                }
            }
            self.optional.extend(optional_names(statement).into_iter().filter(|_| is_global).map(str::to_owned));
            if let Stmt::ClassDef(class) = statement {
                let name = |base: &Expr| base.as_name_expr().map_or(String::new(), |name| name.id.to_string());
                self.bases.insert((span.line, span.column), class.bases.iter().map(name).collect());
            }
            if let Some((target, callee)) = assigned_call(statement) {
                self.assigned_calls.insert(span.line, (module.text(target.range()).to_owned(), callee.to_owned()));
            }
            for inner in typing_only(statement).iter().filter(|_| is_global) {
                self.typing_only.push(standing_alone(module, inner));
            }
            let is_global = is_global && walk::definition(statement).is_none() && !statement.is_class_def_stmt();
            for inner in walk::all_blocks(statement) {
                with_stack(|| self.visit(module, inner, is_global));
            }
        }
    }
}

fn argument_checks(definition: walk::Definition<'_>) -> impl Iterator<Item = &Stmt> {
    let rejects = |statement: &Stmt| match statement {
        Stmt::If(it) => it.orelse.is_empty() && it.body.iter().all(Stmt::is_raise_stmt),
        Stmt::Expr(it) => it.value.is_constant_expr(),
        _ => statement.is_assert_stmt(),
    };
    let work = definition.body.iter().position(|statement| !rejects(statement)).unwrap_or(0);
    definition.body[..work].iter().filter(move |statement| {
        let mut pending = Vec::from_iter(statement.as_assert_stmt().map(|it| &*it.test));
        while let Some(expression) = pending.pop() {
            let name = expression.as_name_expr().map(|name| name.id.as_str()).filter(|name| *name != "self");
            if walk::parameters(definition.arguments).any(|parameter| Some(parameter.arg.as_str()) == name) {
                return true;
            }
            pending.extend(walk::children(expression));
        }
        false
    })
}

/// Each `assert parameter is None, message`, or `is not None`, while the parameter still has what the caller gave.
fn explained_demands(definition: walk::Definition<'_>) -> Vec<&Stmt> {
    let mut untouched: HashSet<&str> = walk::parameters(definition.arguments).map(|it| it.arg.as_str()).collect();
    let (mut pending, mut found) = (Vec::from_iter(definition.body.iter().rev()), Vec::new());
    while let Some(statement) = pending.pop() {
        if let Stmt::Assert(check) = statement
            && let (Expr::Compare(test), Some(_)) = (&*check.test, &check.msg)
            && let ([CmpOp::Is | CmpOp::IsNot], [Expr::Constant(_)]) = (&test.ops[..], &test.comparators[..])
            && test.left.as_name_expr().is_some_and(|name| untouched.contains(name.id.as_str()))
        {
            found.push(statement);
        }
        let mut parts = walk::operands(statement);
        while let Some(part) = parts.pop() {
            untouched.retain(|name| part.as_name_expr().is_none_or(|it| it.ctx.is_load() || it.id.as_str() != *name));
            parts.extend(walk::children(part));
        }
        // In a loop, a later statement may run first.
        if let Stmt::If(branch) = statement {
            pending.extend(branch.body.iter().chain(&branch.orelse).rev());
        } else if !walk::all_blocks(statement).is_empty() {
            break;
        }
    }
    found
}

fn optional_names(statement: &Stmt) -> Vec<&str> {
    let Some(walk::Compound::Try(it)) = walk::compound(statement) else { return Vec::new() };
    let mut names = Vec::new();
    for inner in it.body {
        let aliases = match inner {
            Stmt::Import(import) => &import.names[..],
            Stmt::ImportFrom(import) => &import.names[..],
            _ => &[],
        };
        names.extend(aliases.iter().filter_map(|alias| alias.asname.as_ref().unwrap_or(&alias.name).split('.').next()));
    }
    let fallbacks = it.clauses().flat_map(|clause| &clause.body).filter_map(walk::single_assignment);
    let flags: Vec<_> = fallbacks.filter(|_| !names.is_empty()).filter_map(|it| walk::last_name(it.0)).collect();
    [names, flags].concat()
}

fn holds_a_place(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(it) => it.value.is_constant_expr(),
        _ => matches!(statement, Stmt::Pass(_) | Stmt::Raise(_)),
    }
}

fn callee_or_itself(expression: &Expr) -> &Expr {
    expression.as_call_expr().map_or(expression, |call| &call.func)
}

/// The statements of an `if` that a type checker runs and CPython does not.
fn typing_only(statement: &Stmt) -> &[Stmt] {
    let Stmt::If(it) = statement else { return &[] };
    let is_flag = |test: &Expr| walk::last_name(test) == Some("TYPE_CHECKING");
    match &*it.test {
        Expr::UnaryOp(test) if test.op.is_not() && is_flag(&test.operand) => &it.orelse,
        Expr::BoolOp(test) if test.values.iter().any(is_flag) => &it.body,
        test if is_flag(test) => &it.body,
        _ => &[],
    }
}

/// Keeps the statement's indentation under a test that always holds, since a string may span lines.
fn standing_alone(module: &Module, statement: &Stmt) -> String {
    let decorators = match statement {
        Stmt::ClassDef(class) => &class.decorator_list,
        _ => walk::definition(statement).map_or(&[][..], |definition| definition.decorators),
    };
    let start = usize::from(decorators.first().map_or(statement.start(), Ranged::start));
    let line =
        &module.source[module.source[..start].rfind('\n').map_or(0, |end| end + 1)..usize::from(statement.end())];
    match walk::all_blocks(statement).is_empty() {
        true => format!("{}\n", module.text(statement.range())),
        false => format!("if True:\n{line}\n"),
    }
}

/// Leaves out a call that has another of the same name among its arguments.
fn assigned_call(statement: &Stmt) -> Option<(&Expr, &str)> {
    let (target, value) = walk::single_assignment(statement)?;
    let call = value.as_call_expr()?;
    let callee = walk::last_name(&call.func)?;
    let mut pending: Vec<&Expr> = call.args.iter().chain(call.keywords.iter().map(|it| &it.value)).collect();
    while let Some(inner) = pending.pop() {
        if walk::last_name(inner) == Some(callee) {
            return None;
        }
        pending.extend(walk::children(inner));
    }
    walk::last_name(target).map(|_| (target, callee))
}

#[cfg(test)]
mod tests {
    use super::Outline;

    fn outline(source: &str) -> Outline {
        Outline::of(&crate::parse(source).unwrap())
    }

    #[test]
    fn decorators_may_span_lines_and_have_comments_between() {
        let found = outline("class A:\n    @x.setter\n    # why\n    @wraps(\n  f)\n    def x(self): ...\n");
        assert_eq!(found.decorators[&(6, 5)], ["setter", "wraps"]);
    }

    #[test]
    fn a_hash_in_a_string_is_no_comment() {
        let found = outline("a = '# no'\nb = (1,  # yes\n  2)\nc = f'{a  # too\n}# no'\n");
        let mut comments: Vec<_> = found.comments.into_iter().collect();
        comments.sort();
        assert_eq!(comments, [(2, "# yes".to_owned()), (4, "# too".to_owned())]);
    }

    #[test]
    fn only_real_type_checking_blocks_count() {
        let source = "if a:  # TYPE_CHECKING\n    import no\nif t.TYPE_CHECKING: import a; import b\n\
                      try:\n    if not TYPE_CHECKING:\n        import no\n    else:\n        @final\n        class C: ...\n\
                      finally: ...\ndef f():\n    if TYPE_CHECKING:\n        import no\n";
        let class = "if True:\n        @final\n        class C: ...\n";
        assert_eq!(outline(source).typing_only, ["import a\n", "import b\n", class]);
    }

    #[test]
    fn only_a_plain_assignment_names_a_call() {
        let found = outline("x: int = f()\nself.die = r.f(1, max(n))\nx = f() + 1\nx += f()\nx = f(f())\na, b = f()\n");
        let mut calls: Vec<_> = found.assigned_calls.into_iter().map(|(line, (target, _))| (line, target)).collect();
        calls.sort();
        assert_eq!(calls, [(1, "x".to_owned()), (2, "self.die".to_owned())]);
    }
}
