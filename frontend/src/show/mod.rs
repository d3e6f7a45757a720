//! Writes the frontend's results for `verify show`.

mod tree;

use crate::Diagnostic;
use crate::program::Program;
use crate::scopes::{Place, ScopeId, ScopeKind, Scopes, Symbol};
use crate::types::{Site, Type, Types};

/// Writes the syntax tree as JSON in the shape of Python's `ast`, with inferred annotations filled in.
pub fn ast(source: &str) -> Result<String, Diagnostic> {
    let program = Program::of_source(source)?;
    Ok(format!("{:#}\n", tree::annotated(&Types::of(&program))))
}

/// Lists each scope with its names, where they are kept, and their types.
pub fn symbols(source: &str) -> Result<String, Diagnostic> {
    let program = Program::of_source(source)?;
    let (types, unit) = (Types::of(&program), &program.units[0]);
    let mut text = String::new();
    for id in unit.scopes.ids() {
        let scope = &unit.scopes[id];
        let kind = match scope.kind {
            ScopeKind::Module => "module",
            ScopeKind::Class => "class",
            ScopeKind::Function => "function",
            ScopeKind::Generator => "generator",
            ScopeKind::Comprehension => "comprehension",
            ScopeKind::TypeParameters => "type parameters",
            ScopeKind::Deferred => "deferred",
        };
        text += &format!("{kind} {} (line {})\n", scope.qualified_name, unit.module.span(scope.range).line);
        let mut symbols: Vec<_> = scope.symbols.iter().filter(|(name, _)| !name.starts_with('.')).collect();
        symbols.sort_by_key(|(_, symbol)| symbol.range.start());
        let width = symbols.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (name, symbol) in symbols {
            let of = match types.of_name(Site { unit: 0, scope: id }, name) {
                Type::Module(module) => format!("module {module}"),
                Type::External(path) => path,
                other => types.text(&other).unwrap_or_else(|| "?".to_owned()),
            };
            text += &format!("  {name:<width$}  {:<19}  {of}\n", storage(&unit.scopes, id, name, symbol));
        }
    }
    Ok(text)
}

fn storage(scopes: &Scopes, scope: ScopeId, name: &str, symbol: &Symbol) -> &'static str {
    match symbol.place {
        Place::Variable(variable) => {
            match (scopes[variable].scope == scope, symbol.is_parameter, scopes[variable].is_captured) {
                (false, ..) => "free",
                (true, true, true) => "parameter, captured",
                (true, true, false) => "parameter",
                (true, false, true) => "local, captured",
                (true, false, false) => "local",
            }
        }
        _ if scopes.is_builtin(scope, name) => "builtin",
        _ if scopes.owner(scope, name) == Scopes::MODULE => "global",
        _ if scopes[scopes.owner(scope, name)].kind == ScopeKind::Class => "class attribute",
        _ => "free",
    }
}
