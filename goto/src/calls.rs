//! The call graph of a program, from its annotated syntax.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use frontend::ast::Expr;
use frontend::program::Program;
use frontend::scopes::{ScopeKind, Scopes};
use frontend::types::{Call, Site, Type, Types};
use frontend::{Diagnostic, Span};
use serde_json::{Value, json};

/// Longer text is cut where it names a callee that could not be resolved.
const MAX_CALLEE_TEXT: usize = 60;

#[derive(Debug)]
pub struct CallGraph {
    /// The top level of each module, and every function and method.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Debug)]
pub struct Node {
    pub name: String,
    pub file: String,
    pub line: u32,
}

/// One call and one thing that it may call.
#[derive(Debug)]
pub struct Edge {
    pub caller: String,
    /// A dotted name, or the source text of a callee that is unresolved.
    pub callee: String,
    pub kind: EdgeKind,
    pub file: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    Function,
    Method,
    /// The method of a subclass, which the receiver may be an instance of.
    Override,
    /// A class's `__new__` or `__init__`, or the class itself when the program defines neither.
    Constructor,
    /// A builtin, or something in a module outside the program.
    External,
    Unresolved,
}

/// Builds the graph of the file at `path`, whose text is `source`, and of the modules it imports from `folders`.
pub fn graph(source: &str, path: &Path, folders: &[PathBuf]) -> Result<CallGraph, Diagnostic> {
    let program = Program::load(source, path, folders)?;
    let types = Types::of(&program);
    let mut graph = CallGraph { nodes: Vec::new(), edges: Vec::new() };
    for (index, unit) in program.units.iter().enumerate() {
        for scope in unit.scopes.ids().filter(|&scope| is_caller(&unit.scopes, scope)) {
            let (name, line) =
                (types.full_name(Site { unit: index, scope }), unit.module.span(unit.scopes[scope].range).line);
            graph.nodes.push(Node { name, file: unit.path.display().to_string(), line });
        }
    }
    for call in types.calls() {
        let unit = types.unit(call.site);
        let scope = unit.scopes.chain(call.site.scope).find(|&scope| is_caller(&unit.scopes, scope));
        let caller = types.full_name(Site { scope: scope.unwrap_or(Scopes::MODULE), ..call.site });
        for (callee, kind) in callees(&types, call) {
            let (file, span) = (unit.path.display().to_string(), unit.module.span(call.range));
            graph.edges.push(Edge { caller: caller.clone(), callee, kind, file, span });
        }
    }
    Ok(graph)
}

/// Class bodies and comprehensions count as part of the code around them.
fn is_caller(scopes: &Scopes, scope: frontend::scopes::ScopeId) -> bool {
    matches!(scopes[scope].kind, ScopeKind::Module | ScopeKind::Function)
}

fn callees(types: &Types<'_>, call: &Call<'_>) -> Vec<(String, EdgeKind)> {
    let of = types.of_expression(call.site, call.callee);
    let mut found: Vec<_> = of.alternatives().iter().flat_map(|callee| resolve(types, callee)).collect();
    let is_partial = found.is_empty() || found.contains(&None);
    if let Expr::Attribute(it) = call.callee {
        let name = types.scope(call.site).mangle(&it.attr);
        for receiver in types.of_expression(call.site, &it.value).alternatives() {
            let &Type::Instance(class) = receiver else { continue };
            found.extend(types.subclasses(class).map(
                |subclass| match types.of_member(&Type::Instance(subclass), &name) {
                    Type::Function(method) => Some((types.full_name(method), EdgeKind::Override)),
                    _ => None,
                },
            ));
        }
    }
    let mut seen = BTreeSet::new();
    let mut found: Vec<_> = found.into_iter().flatten().filter(|(name, _)| seen.insert(name.clone())).collect();
    if is_partial {
        let text = frontend::unparse(&types.unit(call.site).module, call.callee);
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        found.push((line.chars().filter(|it| !it.is_control()).take(MAX_CALLEE_TEXT).collect(), EdgeKind::Unresolved));
    }
    found
}

/// Gives `None` for what cannot be told.
fn resolve(types: &Types<'_>, callee: &Type) -> Vec<Option<(String, EdgeKind)>> {
    let defined = |name| match types.of_member(callee, name) {
        Type::Function(function) => Some(types.full_name(function)),
        _ => None,
    };
    vec![match callee {
        Type::Function(function) => {
            let is_method = types.unit(*function).scopes.class_of(function.scope).is_some();
            Some((types.full_name(*function), if is_method { EdgeKind::Method } else { EdgeKind::Function }))
        }
        Type::Class(class) => {
            let mut names: Vec<String> = ["__new__", "__init__"].into_iter().filter_map(defined).collect();
            if names.is_empty() {
                names.push(types.full_name(*class));
            }
            return names.into_iter().map(|name| Some((name, EdgeKind::Constructor))).collect();
        }
        Type::Instance(_) => defined("__call__").map(|name| (name, EdgeKind::Method)),
        Type::External(path) => Some((path.clone(), EdgeKind::External)),
        Type::Method(receiver, name) if let Type::Named(class, _) = &**receiver => {
            // A bare name that is capitalised is an abstract type, such as `Iterable`.
            let module = if class.contains('.') || class.starts_with(char::is_uppercase) { "" } else { "builtins." };
            Some((format!("{module}{class}.{name}"), EdgeKind::External))
        }
        Type::Named(name, _) if name == "None" => return Vec::new(),
        _ => None,
    }]
}

impl EdgeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Function => "function",
            Self::Method => "method",
            Self::Override => "override",
            Self::Constructor => "constructor",
            Self::External => "external",
            Self::Unresolved => "unresolved",
        }
    }
}

impl CallGraph {
    /// Lists each caller with its calls.
    pub fn text(&self) -> String {
        let mut calls = std::collections::HashMap::<&str, String>::new();
        for edge in &self.edges {
            let row = format!(
                "  -> {} [{}] at {}:{}:{}\n",
                edge.callee,
                edge.kind.name(),
                edge.file,
                edge.span.line,
                edge.span.column
            );
            calls.entry(&edge.caller).or_default().push_str(&row);
        }
        let listing = |node: &Node| {
            format!("{} ({}:{})\n{}", node.name, node.file, node.line, calls.remove(&*node.name).unwrap_or_default())
        };
        self.nodes.iter().map(listing).collect()
    }

    pub fn json(&self) -> String {
        let node = |node: &Node| json!({"name": node.name, "file": node.file, "line": node.line});
        let edge = |edge: &Edge| {
            json!({
                "caller": edge.caller, "callee": edge.callee, "kind": edge.kind.name(),
                "resolved": edge.kind != EdgeKind::Unresolved,
                "file": edge.file, "line": edge.span.line, "column": edge.span.column,
            })
        };
        let (nodes, edges): (Value, Value) =
            (self.nodes.iter().map(node).collect(), self.edges.iter().map(edge).collect());
        format!("{:#}\n", json!({"schema": 1, "nodes": nodes, "edges": edges}))
    }

    /// Writes Graphviz. Repeated calls share an arrow, and unresolved ones are dashed and end in `?`.
    pub fn dot(&self) -> String {
        let quoted = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        let nodes = self.nodes.iter().map(|node| {
            format!(
                "  {} [shape=box, tooltip={}];\n",
                quoted(&node.name),
                quoted(&format!("{}:{}", node.file, node.line))
            )
        });
        let edges = self.edges.iter().map(|edge| {
            let (mark, style) = match edge.kind {
                EdgeKind::Unresolved => ("?", " [style=dashed]"),
                EdgeKind::Override => ("", " [style=dotted]"),
                _ => ("", ""),
            };
            format!("  {} -> {}{style};\n", quoted(&edge.caller), quoted(&format!("{}{mark}", edge.callee)))
        });
        let mut seen = BTreeSet::new();
        let rows: String = nodes.chain(edges).filter(|row| seen.insert(row.clone())).collect();
        format!("digraph calls {{\n  rankdir=LR;\n{rows}}}\n")
    }
}
