//! Visits the direct children of nodes, and gives one view of nodes that come in a plain and an `async` kind.

use rustpython_ast::text_size::TextRange;
use rustpython_ast::{
    Arg, ArgWithDefault, Arguments, Comprehension, Constant, ExceptHandler, ExceptHandlerExceptHandler, Expr, Pattern,
    Stmt, TypeParam, WithItem,
};

/// A `def` or an `async def`.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub name: &'a str,
    pub arguments: &'a Arguments,
    pub returns: Option<&'a Expr>,
    pub body: &'a [Stmt],
    pub decorators: &'a [Expr],
    pub type_parameters: &'a [TypeParam],
    pub is_async: bool,
    pub range: TextRange,
}

/// A `for` or an `async for`.
#[derive(Clone, Copy)]
pub struct ForLoop<'a> {
    pub target: &'a Expr,
    pub iterable: &'a Expr,
    pub body: &'a [Stmt],
    pub orelse: &'a [Stmt],
    pub is_async: bool,
}

/// A `try` with `except` or with `except*`.
#[derive(Clone, Copy)]
pub struct TryBlock<'a> {
    pub body: &'a [Stmt],
    pub handlers: &'a [ExceptHandler],
    pub orelse: &'a [Stmt],
    pub finally: &'a [Stmt],
    pub is_star: bool,
}

/// A statement that has a twin, seen without the difference.
pub enum Compound<'a> {
    Definition(Definition<'a>),
    For(ForLoop<'a>),
    With { items: &'a [WithItem], body: &'a [Stmt], is_async: bool },
    Try(TryBlock<'a>),
}

pub fn compound(statement: &Stmt) -> Option<Compound<'_>> {
    macro_rules! definition {
        ($it:ident, $is_async:expr) => {
            Compound::Definition(Definition {
                name: &$it.name,
                arguments: &$it.args,
                returns: $it.returns.as_deref(),
                body: &$it.body,
                decorators: &$it.decorator_list,
                type_parameters: &$it.type_params,
                is_async: $is_async,
                range: $it.range,
            })
        };
    }
    let for_loop =
        |target, iterable, body, orelse, is_async| Compound::For(ForLoop { target, iterable, body, orelse, is_async });
    let try_block =
        |body, handlers, orelse, finally, is_star| Compound::Try(TryBlock { body, handlers, orelse, finally, is_star });
    Some(match statement {
        Stmt::FunctionDef(it) => definition!(it, false),
        Stmt::AsyncFunctionDef(it) => definition!(it, true),
        Stmt::For(it) => for_loop(&it.target, &it.iter, &it.body, &it.orelse, false),
        Stmt::AsyncFor(it) => for_loop(&it.target, &it.iter, &it.body, &it.orelse, true),
        Stmt::With(it) => Compound::With { items: &it.items, body: &it.body, is_async: false },
        Stmt::AsyncWith(it) => Compound::With { items: &it.items, body: &it.body, is_async: true },
        Stmt::Try(it) => try_block(&it.body, &it.handlers, &it.orelse, &it.finalbody, false),
        Stmt::TryStar(it) => try_block(&it.body, &it.handlers, &it.orelse, &it.finalbody, true),
        _ => return None,
    })
}

pub fn definition(statement: &Stmt) -> Option<Definition<'_>> {
    match compound(statement)? {
        Compound::Definition(definition) => Some(definition),
        _ => None,
    }
}

impl<'a> TryBlock<'a> {
    pub fn clauses(&self) -> impl Iterator<Item = &'a ExceptHandlerExceptHandler> + use<'a> {
        self.handlers.iter().map(|ExceptHandler::ExceptHandler(clause)| clause)
    }
}

/// The blocks that a statement runs in its own scope.
pub fn blocks(statement: &Stmt) -> Vec<&[Stmt]> {
    match (statement, compound(statement)) {
        (Stmt::If(it), _) => vec![&it.body, &it.orelse],
        (Stmt::While(it), _) => vec![&it.body, &it.orelse],
        (Stmt::Match(it), _) => it.cases.iter().map(|case| &case.body[..]).collect(),
        (_, Some(Compound::For(it))) => vec![it.body, it.orelse],
        (_, Some(Compound::With { body, .. })) => vec![body],
        (_, Some(Compound::Try(it))) => {
            let handlers = it.clauses().map(|clause| &clause.body[..]);
            [it.body].into_iter().chain(handlers).chain([it.orelse, it.finally]).collect()
        }
        _ => Vec::new(),
    }
}

/// The blocks of a statement, the body of a function or a class included.
pub fn all_blocks(statement: &Stmt) -> Vec<&[Stmt]> {
    match (statement, definition(statement)) {
        (Stmt::ClassDef(it), _) => vec![&it.body],
        (_, Some(it)) => vec![it.body],
        _ => blocks(statement),
    }
}

/// The expressions that stand directly in a statement, patterns and type parameters aside.
pub fn operands(statement: &Stmt) -> Vec<&Expr> {
    fn present<const N: usize>(parts: [Option<&Expr>; N]) -> Vec<&Expr> {
        parts.into_iter().flatten().collect()
    }
    match compound(statement) {
        Some(Compound::Definition(it)) => {
            let annotations = parameters(it.arguments).filter_map(|parameter| parameter.annotation.as_deref());
            return it.decorators.iter().chain(defaults(it.arguments)).chain(annotations).chain(it.returns).collect();
        }
        Some(Compound::For(it)) => return vec![it.iterable, it.target],
        Some(Compound::With { items, .. }) => {
            return items
                .iter()
                .flat_map(|it| present([Some(&it.context_expr), it.optional_vars.as_deref()]))
                .collect();
        }
        Some(Compound::Try(it)) => return it.clauses().filter_map(|clause| clause.type_.as_deref()).collect(),
        None => {}
    }
    match statement {
        Stmt::ClassDef(it) => {
            it.decorator_list.iter().chain(&it.bases).chain(it.keywords.iter().map(|keyword| &keyword.value)).collect()
        }
        Stmt::Return(it) => present([it.value.as_deref()]),
        Stmt::Delete(it) => it.targets.iter().collect(),
        Stmt::Assign(it) => [&*it.value].into_iter().chain(&it.targets).collect(),
        Stmt::TypeAlias(it) => vec![&it.value, &it.name],
        Stmt::AugAssign(it) => vec![&it.target, &it.value],
        Stmt::AnnAssign(it) => present([it.value.as_deref(), Some(&it.target), Some(&it.annotation)]),
        Stmt::While(it) => vec![&it.test],
        Stmt::If(it) => vec![&it.test],
        Stmt::Match(it) => {
            [&*it.subject].into_iter().chain(it.cases.iter().filter_map(|it| it.guard.as_deref())).collect()
        }
        Stmt::Raise(it) => present([it.exc.as_deref(), it.cause.as_deref()]),
        Stmt::Assert(it) => present([Some(&it.test), it.msg.as_deref()]),
        Stmt::Expr(it) => vec![&it.value],
        _ => Vec::new(),
    }
}

/// The direct subexpressions, those of lambdas and comprehensions included.
pub fn children(expression: &Expr) -> Vec<&Expr> {
    if let Some((clauses, results)) = comprehension(expression) {
        let parts = clauses.iter().flat_map(|clause| [&clause.iter, &clause.target].into_iter().chain(&clause.ifs));
        return parts.chain(results).collect();
    }
    match expression {
        Expr::BoolOp(it) => it.values.iter().collect(),
        Expr::NamedExpr(it) => vec![&it.value, &it.target],
        Expr::BinOp(it) => vec![&it.left, &it.right],
        Expr::UnaryOp(it) => vec![&it.operand],
        Expr::Lambda(it) => defaults(&it.args).chain([&*it.body]).collect(),
        Expr::IfExp(it) => vec![&it.test, &it.body, &it.orelse],
        Expr::Dict(it) => it.keys.iter().zip(&it.values).flat_map(|(key, value)| key.iter().chain([value])).collect(),
        Expr::Set(it) => it.elts.iter().collect(),
        Expr::List(it) => it.elts.iter().collect(),
        Expr::Tuple(it) => it.elts.iter().collect(),
        Expr::Await(it) => vec![&it.value],
        Expr::Yield(it) => it.value.as_deref().into_iter().collect(),
        Expr::YieldFrom(it) => vec![&it.value],
        Expr::Compare(it) => [&*it.left].into_iter().chain(&it.comparators).collect(),
        Expr::Call(it) => {
            [&*it.func].into_iter().chain(&it.args).chain(it.keywords.iter().map(|it| &it.value)).collect()
        }
        Expr::FormattedValue(it) => [&*it.value].into_iter().chain(it.format_spec.as_deref()).collect(),
        Expr::JoinedStr(it) => it.values.iter().collect(),
        Expr::Attribute(it) => vec![&it.value],
        Expr::Subscript(it) => vec![&it.value, &it.slice],
        Expr::Starred(it) => vec![&it.value],
        Expr::Slice(it) => [&it.lower, &it.upper, &it.step].into_iter().filter_map(|part| part.as_deref()).collect(),
        Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::GeneratorExp(_) => Vec::new(),
        Expr::Constant(_) | Expr::Name(_) => Vec::new(),
    }
}

/// The clauses of a comprehension or a generator expression, and its item or its key and value.
pub fn comprehension(expression: &Expr) -> Option<(&[Comprehension], Vec<&Expr>)> {
    match expression {
        Expr::ListComp(it) => Some((&it.generators, vec![&it.elt])),
        Expr::SetComp(it) => Some((&it.generators, vec![&it.elt])),
        Expr::GeneratorExp(it) => Some((&it.generators, vec![&it.elt])),
        Expr::DictComp(it) => Some((&it.generators, vec![&it.key, &it.value])),
        _ => None,
    }
}

/// The items of a tuple or list display.
pub fn items(expression: &Expr) -> Option<&[Expr]> {
    match expression {
        Expr::Tuple(it) => Some(&it.elts),
        Expr::List(it) => Some(&it.elts),
        _ => None,
    }
}

pub fn subpatterns(pattern: &Pattern) -> Vec<&Pattern> {
    match pattern {
        Pattern::MatchSequence(it) => it.patterns.iter().collect(),
        Pattern::MatchMapping(it) => it.patterns.iter().collect(),
        Pattern::MatchClass(it) => it.patterns.iter().chain(&it.kwd_patterns).collect(),
        Pattern::MatchAs(it) => it.pattern.as_deref().into_iter().collect(),
        Pattern::MatchOr(it) => it.patterns.iter().collect(),
        Pattern::MatchValue(_) | Pattern::MatchSingleton(_) | Pattern::MatchStar(_) => Vec::new(),
    }
}

/// The name that a pattern itself binds.
pub fn capture(pattern: &Pattern) -> Option<&str> {
    match pattern {
        Pattern::MatchAs(it) => it.name.as_deref(),
        Pattern::MatchStar(it) => it.name.as_deref(),
        Pattern::MatchMapping(it) => it.rest.as_deref(),
        _ => None,
    }
}

/// Every name that a pattern binds. The alternatives of an or-pattern bind the same ones, so the first speaks for all.
pub fn captures(pattern: &Pattern) -> Vec<&str> {
    let count = if pattern.is_match_or() { 1 } else { usize::MAX };
    subpatterns(pattern).into_iter().take(count).flat_map(captures).chain(capture(pattern)).collect()
}

pub fn positional(arguments: &Arguments) -> impl Iterator<Item = &ArgWithDefault> {
    arguments.posonlyargs.iter().chain(&arguments.args)
}

/// The parameters in the order positional, keyword-only, `*args`, `**kwargs`.
pub fn parameters(arguments: &Arguments) -> impl Iterator<Item = &Arg> {
    let named = positional(arguments).chain(&arguments.kwonlyargs).map(|parameter| &parameter.def);
    named.chain(arguments.vararg.as_deref()).chain(arguments.kwarg.as_deref())
}

pub fn defaults(arguments: &Arguments) -> impl Iterator<Item = &Expr> {
    positional(arguments).chain(&arguments.kwonlyargs).filter_map(|parameter| parameter.default.as_deref())
}

/// The name and the bound of a type parameter.
pub fn type_parameter(parameter: &TypeParam) -> (&str, Option<&Expr>) {
    match parameter {
        TypeParam::TypeVar(it) => (&it.name, it.bound.as_deref()),
        TypeParam::ParamSpec(it) => (&it.name, None),
        TypeParam::TypeVarTuple(it) => (&it.name, None),
    }
}

/// The target and the value of an assignment that has one of each.
pub fn single_assignment(statement: &Stmt) -> Option<(&Expr, &Expr)> {
    match statement {
        Stmt::Assign(it) if it.targets.len() == 1 => Some((&it.targets[0], &it.value)),
        Stmt::AnnAssign(it) => Some((&it.target, it.value.as_deref()?)),
        _ => None,
    }
}

/// The name that a dotted name ends in.
pub fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(it) => Some(&it.id),
        Expr::Attribute(it) => Some(&it.attr),
        _ => None,
    }
}

pub fn string(expression: &Expr) -> Option<&str> {
    match &expression.as_constant_expr()?.value {
        Constant::Str(text) => Some(text),
        _ => None,
    }
}

pub fn docstring(body: &[Stmt]) -> Option<&str> {
    string(&body.first()?.as_expr_stmt()?.value)
}

/// The strings of a module's `__all__`, as far as it is written out.
pub fn exported_names(body: &[Stmt]) -> Vec<&str> {
    let lists = body.iter().filter_map(|statement| {
        let (target, value) = match statement {
            Stmt::Assign(it) => (it.targets.first()?, &*it.value),
            Stmt::AugAssign(it) => (&*it.target, &*it.value),
            Stmt::AnnAssign(it) => (&*it.target, it.value.as_deref()?),
            _ => return None,
        };
        items(value).filter(|_| target.as_name_expr().is_some_and(|name| name.id.as_str() == "__all__"))
    });
    lists.flatten().filter_map(string).collect()
}
