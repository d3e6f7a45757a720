//! The annotation pass: reads PEP 484 annotations, and infers types for what has none.
//!
//! Its results are for people and for the call graph. No verdict rests on them. A name has one type in its whole
//! scope: the declared one, or else the union of everything assigned to it.

mod annotations;
mod bindings;
mod builtins;
mod expressions;
mod members;

use std::cell::RefCell;
use std::collections::HashMap;

use rustpython_ast::Expr;

use crate::program::{Program, Unit};
use crate::scopes::{Scope, ScopeId};
pub use bindings::Call;
use bindings::{Binding, Bindings, Slot};

/// Wider unions and deeper nesting count as unknown, which keeps the pass fast on any program.
const MAX_ALTERNATIVES: usize = 16;
const MAX_NESTING: usize = 4;

/// A scope of one unit of the program. It also stands for the function or class that opens the scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    pub unit: usize,
    pub scope: ScopeId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Unknown,
    /// An instance of a class from outside the program, such as `int`, `list[str]` or `None`.
    Named(String, Vec<Type>),
    Instance(Site),
    Class(Site),
    Function(Site),
    /// What `super()` gives in a class.
    Super(Site),
    Module(String),
    /// A function, class or other object from outside the program, by its dotted name.
    External(String),
    /// A method of a [`Type::Named`].
    Method(Box<Type>, String),
    /// With no alternatives, it is the type of what has no value, or of what is still being worked out.
    Union(Vec<Type>),
}

pub struct Types<'p> {
    program: &'p Program,
    bindings: Bindings<'p>,
    known: RefCell<HashMap<Slot, Type>>,
}

impl Type {
    const NOTHING: Self = Self::Union(Vec::new());

    fn named(name: &str) -> Self {
        Self::Named(name.to_owned(), Vec::new())
    }

    fn generic(name: &str, arguments: Vec<Type>) -> Self {
        let is_useful = arguments.iter().any(|it| ![Self::Unknown, Self::NOTHING].contains(it));
        let is_small = arguments.len() <= MAX_ALTERNATIVES && arguments.iter().all(|it| it.nesting() < MAX_NESTING);
        Self::Named(name.to_owned(), if is_useful && is_small { arguments } else { Vec::new() })
    }

    fn nesting(&self) -> usize {
        match self {
            Self::Named(_, inner) => 1 + inner.iter().map(Self::nesting).max().unwrap_or(0),
            Self::Union(inner) => inner.iter().map(Self::nesting).max().unwrap_or(0),
            Self::Method(receiver, _) => 1 + receiver.nesting(),
            _ => 1,
        }
    }

    fn union(types: impl IntoIterator<Item = Type>) -> Self {
        let mut all: Vec<Type> = Vec::new();
        for each in types {
            for alternative in each.alternatives() {
                if *alternative == Self::Unknown || all.len() > MAX_ALTERNATIVES {
                    return Self::Unknown;
                }
                if !all.contains(alternative) {
                    all.push(alternative.clone());
                }
            }
        }
        // An empty display takes its items' type from the other values.
        let has_arguments = |name: &str| {
            all.iter().any(|it| matches!(it, Self::Named(other, inner) if other == name && !inner.is_empty()))
        };
        let is_vague = |it: &Type| matches!(it, Self::Named(name, inner) if inner.is_empty() && has_arguments(name));
        let mut kept: Vec<Type> = all.iter().filter(|it| !is_vague(it)).cloned().collect();
        kept.sort_by_key(|it| it.is("None"));
        if kept.len() == 1 { kept.remove(0) } else { Self::Union(kept) }
    }

    pub fn alternatives(&self) -> &[Type] {
        match self {
            Self::Union(alternatives) => alternatives,
            other => std::slice::from_ref(other),
        }
    }

    /// Applies an operation to each alternative. `None` supports none of those that are inferred, so it is left out.
    fn map(&self, operation: impl Fn(&Type) -> Type) -> Type {
        Self::union(self.alternatives().iter().filter(|it| !it.is("None")).map(operation))
    }

    fn is(&self, class: &str) -> bool {
        matches!(self, Self::Named(name, _) if name == class)
    }
}

impl<'p> Types<'p> {
    pub fn of(program: &'p Program) -> Self {
        Self { program, bindings: Bindings::of(program), known: RefCell::default() }
    }

    /// Every call in the program, by unit and then in the order of the source.
    pub fn calls(&self) -> &[Call<'p>] {
        &self.bindings.calls
    }

    /// The type of a name as it is read at `site`.
    pub fn of_name(&self, site: Site, name: &str) -> Type {
        let owner = Site { scope: self.unit(site).scopes.owner(site.scope, name), ..site };
        let found = self.of_slot(Slot::Name(owner, self.scope(site).mangle(name).into_owned()));
        found.or_else(|| self.star_import(site.unit, name)).unwrap_or_else(|| builtins::of_name(name))
    }

    /// The declared or inferred type of what a function's `return` statements give.
    pub fn of_result(&self, function: Site) -> Type {
        self.of_slot(Slot::Result(function)).unwrap_or(Type::NOTHING)
    }

    /// Gives `None` when nothing binds the slot.
    fn of_slot(&self, slot: Slot) -> Option<Type> {
        let bindings = self.bindings.slots.get(&slot)?;
        if let Some(known) = self.known.borrow().get(&slot) {
            return Some(known.clone());
        }
        // A value that depends on itself, like `n = n + 1`, sees nothing in the first round and that result in the second.
        let mut result = Type::NOTHING;
        let declared = bindings.iter().find(|binding| matches!(binding, Binding::Declared(..)));
        for _ in 0..2 {
            self.known.borrow_mut().insert(slot.clone(), result);
            let sources = declared.map_or(&bindings[..], std::slice::from_ref);
            result = crate::with_stack(|| Type::union(sources.iter().map(|binding| self.of_binding(binding))));
        }
        self.known.borrow_mut().insert(slot, result.clone());
        Some(result)
    }

    fn of_binding(&self, binding: &Binding<'p>) -> Type {
        match binding {
            Binding::Declared(site, annotation) => self.of_annotation(*site, annotation),
            Binding::Value(site, value) => self.of_expression(*site, value),
            Binding::Updated(site, it) => {
                self.of_operator(&self.of_expression(*site, &it.target), it.op, &self.of_expression(*site, &it.value))
            }
            Binding::Item(source, index) => self.of_item(&self.of_binding(source), *index),
            Binding::Entered(site, manager) => self.of_method_call(&self.of_expression(*site, manager), "__enter__"),
            Binding::Imported(module, name) => self.of_member(&Type::Module(module.clone()), name),
            Binding::Known(known) => known.clone(),
        }
    }

    /// Writes a type as an annotation in the first unit, unless too little is known.
    pub fn text(&self, of: &Type) -> Option<String> {
        let list =
            |types: &[Type]| types.iter().map(|it| self.text(it).unwrap_or("Any".to_owned())).collect::<Vec<_>>();
        Some(match of {
            Type::Named(name, arguments) if arguments.is_empty() => name.clone(),
            Type::Named(name, arguments) => format!("{name}[{}]", list(arguments).join(", ")),
            Type::Instance(class) if class.unit == 0 => {
                self.scope(*class).qualified_name.rsplit(">.").next()?.to_owned()
            }
            Type::Instance(class) => self.full_name(*class),
            Type::Class(class) => format!("type[{}]", self.text(&Type::Instance(*class))?),
            Type::Function(function) => format!("Callable[..., {}]", list(&[self.shallow_result(*function)])[0]),
            Type::Union(alternatives) if !alternatives.is_empty() => list(alternatives).join(" | "),
            _ => return None,
        })
    }

    /// A function may return itself, so functions in a result are left unknown.
    fn shallow_result(&self, function: Site) -> Type {
        fn has_function(of: &Type) -> bool {
            match of {
                Type::Named(_, inner) | Type::Union(inner) => inner.iter().any(has_function),
                other => matches!(other, Type::Function(_)),
            }
        }
        Some(self.of_call(&Type::Function(function), &[])).filter(|it| !has_function(it)).unwrap_or(Type::Unknown)
    }

    /// The dotted name of a function or class, or that of the module for its top level.
    pub fn full_name(&self, site: Site) -> String {
        let (module, scope) = (&self.unit(site).name, self.scope(site));
        if scope.parent.is_none() { module.clone() } else { format!("{module}.{}", scope.qualified_name) }
    }

    pub fn unit(&self, site: Site) -> &'p Unit {
        &self.program.units[site.unit]
    }

    pub fn scope(&self, site: Site) -> &'p Scope {
        &self.unit(site).scopes[site.scope]
    }

    fn has_decorator(&self, function: Site, names: &[&str]) -> bool {
        let decorators = self.bindings.decorators.get(&function).copied().unwrap_or_default();
        has_decorator(decorators, names)
    }
}

fn has_decorator(decorators: &[Expr], names: &[&str]) -> bool {
    decorators.iter().any(|decorator| crate::walk::last_name(decorator).is_some_and(|name| names.contains(&name)))
}
