//! Lists the functions and methods of a file, without running it.

use rustpython_ast::{Arg, Expr, Stmt};

use crate::scopes::{ScopeKind, Scopes};
use crate::walk::{self, Definition};
use crate::{Diagnostic, Module, Span, parse, unparse, with_stack};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionListing {
    /// As in `__qualname__`.
    pub qualified_name: String,
    /// From `def` to the end of the body.
    pub span: Span,
    /// In the order in which they are written.
    pub parameters: Vec<ParameterListing>,
    pub returns: Option<String>,
    pub decorators: Vec<String>,
    /// The qualified name of the class that it is a method of.
    pub class: Option<String>,
    pub is_async: bool,
    /// Whether it lies inside another function.
    pub is_nested: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParameterListing {
    pub name: String,
    pub annotation: Option<String>,
    pub has_default: bool,
    /// Whether it is `*args` or `**kwargs`.
    pub is_variadic: bool,
}

/// Lists every `def` in the order of the source.
pub fn functions(source: &str) -> Result<Vec<FunctionListing>, Diagnostic> {
    let module = parse(source)?;
    let scopes = Scopes::of(&module, false)?;
    let mut definitions = Vec::new();
    find_definitions(&module.body, &mut definitions);
    Ok(definitions.into_iter().map(|definition| describe(&module, &scopes, definition)).collect())
}

fn find_definitions<'a>(body: &'a [Stmt], found: &mut Vec<Definition<'a>>) {
    for statement in body {
        found.extend(walk::definition(statement));
        walk::all_blocks(statement).into_iter().for_each(|block| with_stack(|| find_definitions(block, found)));
    }
}

fn describe(module: &Module, scopes: &Scopes, it: Definition<'_>) -> FunctionListing {
    let scope = scopes.opened_by(it.range, ScopeKind::Function);
    let text = |expression: &Expr| unparse(module, expression);
    let parameter = |parameter: &Arg, has_default, is_variadic| ParameterListing {
        name: parameter.arg.to_string(),
        annotation: parameter.annotation.as_deref().map(text),
        has_default,
        is_variadic,
    };
    let named = |it: &rustpython_ast::ArgWithDefault| parameter(&it.def, it.default.is_some(), false);
    let variadic = |it: &Option<Box<Arg>>| it.as_deref().map(|it| parameter(it, false, true));
    let parameters = (walk::positional(it.arguments).map(named))
        .chain(variadic(&it.arguments.vararg))
        .chain(it.arguments.kwonlyargs.iter().map(named))
        .chain(variadic(&it.arguments.kwarg));
    FunctionListing {
        qualified_name: scopes[scope].qualified_name.clone(),
        span: module.span(it.range),
        parameters: parameters.collect(),
        returns: it.returns.map(text),
        decorators: it.decorators.iter().map(text).collect(),
        class: scopes.class_of(scope).map(|class| scopes[class].qualified_name.clone()),
        is_async: it.is_async,
        is_nested: scopes.chain(scope).skip(1).any(|outer| scopes[outer].kind == ScopeKind::Function),
    }
}
