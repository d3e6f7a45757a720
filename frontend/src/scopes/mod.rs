//! The symbol table: which scope each name belongs to.
//!
//! Comprehensions (PEP 709) and lists of type parameters (PEP 695) are scopes without a frame. Their variables live
//! in the frame around them, apart from that frame's own variables of the same name.

mod collect;
mod resolve;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use rustpython_ast::text_size::TextRange;
use rustpython_ast::{Expr, Ranged};

use crate::{Diagnostic, Module};

/// The variable through which a generic class's body receives its type parameters.
pub const TYPE_PARAMETERS: &str = ".type_params";
/// The parameter through which a generator expression receives its first iterator.
pub const FIRST_ITERATOR: &str = ".0";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScopeKind {
    Module,
    Class,
    /// A `def` or a lambda.
    Function,
    Generator,
    Comprehension,
    TypeParameters,
    /// The value of a `type` statement, or a type parameter's bound or default, which is evaluated on demand.
    Deferred,
}

/// What becomes of annotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotations {
    Evaluated,
    /// Kept as strings, under `from __future__ import annotations`.
    Postponed,
    /// Dropped, along with type parameters.
    Erased,
}

#[derive(Debug)]
pub struct Scopes {
    scopes: Vec<Scope>,
    variables: Vec<Variable>,
    by_node: HashMap<(TextRange, ScopeKind), ScopeId>,
    pub annotations: Annotations,
}

#[derive(Debug)]
pub struct Scope {
    pub kind: ScopeKind,
    pub name: String,
    pub qualified_name: String,
    pub range: TextRange,
    pub parent: Option<ScopeId>,
    /// The scope whose frame runs this one.
    pub frame: ScopeId,
    /// By mangled name.
    pub symbols: BTreeMap<String, Symbol>,
    /// The variables that this scope owns, parameters first.
    pub variables: Vec<VariableId>,
    /// The variables of outer frames that this frame, or one inside it, uses.
    pub captures: BTreeSet<VariableId>,
    /// A class's `__class__`, when a method needs it.
    pub class_cell: Option<VariableId>,
    /// A class's namespace, when a deferred scope reads from it.
    pub namespace_cell: Option<VariableId>,
    /// The attributes that a class's functions assign through `self`.
    pub static_attributes: BTreeSet<String>,
    pub has_annotations: bool,
    pub is_generator: bool,
    pub is_async: bool,
    /// The class name that private names are mangled with.
    private: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Symbol {
    pub is_parameter: bool,
    pub is_assigned: bool,
    pub is_imported: bool,
    pub is_annotated: bool,
    pub is_used: bool,
    pub is_global: bool,
    pub is_nonlocal: bool,
    /// Assigned by `:=`, so that its value can change in the middle of an expression.
    pub is_walrus_target: bool,
    pub place: Place,
    /// Where it first appears.
    pub range: TextRange,
}

/// Where a name's value is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Global,
    Variable(VariableId),
    /// The namespace of a class or of the top level. A read falls back on the variable, or else on the globals.
    Namespace {
        owner: ScopeId,
        fallback: Option<VariableId>,
    },
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub scope: ScopeId,
    /// Whether an inner frame uses it, so that it needs a cell.
    pub is_captured: bool,
    pub is_walrus_target: bool,
}

impl Scopes {
    pub const MODULE: ScopeId = ScopeId(0);

    /// Builds the table, and raises the errors that CPython finds after parsing.
    pub fn of(module: &Module, erase_annotations: bool) -> Result<Self, Diagnostic> {
        let is_postponed = crate::validate::validate(module)?.annotations;
        let annotations = match (erase_annotations, is_postponed) {
            (true, _) => Annotations::Erased,
            (false, true) => Annotations::Postponed,
            (false, false) => Annotations::Evaluated,
        };
        let mut scopes = Self { scopes: Vec::new(), variables: Vec::new(), by_node: HashMap::new(), annotations };
        collect::collect(module, &mut scopes)?;
        scopes.resolve(module)?;
        Ok(scopes)
    }

    /// The scope that the node at `range` opens.
    pub fn opened_by(&self, range: TextRange, kind: ScopeKind) -> ScopeId {
        self.by_node[&(range, kind)]
    }

    /// The scope of a comprehension or of a generator expression.
    pub fn of_comprehension(&self, whole: &Expr) -> ScopeId {
        let kind = if whole.is_generator_exp_expr() { ScopeKind::Generator } else { ScopeKind::Comprehension };
        self.opened_by(whole.range(), kind)
    }

    /// The class that a function is a method of.
    pub fn class_of(&self, function: ScopeId) -> Option<ScopeId> {
        Some(self[self[function].parent?].frame).filter(|&outer| self[outer].kind == ScopeKind::Class)
    }

    /// Every scope, each after its parent.
    pub fn ids(&self) -> impl Iterator<Item = ScopeId> + use<> {
        (0..self.scopes.len() as u32).map(ScopeId)
    }

    /// A scope and those around it, from the inside out.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&id| self[id].parent)
    }

    /// Looks up a name as it is written in `scope`.
    pub fn symbol(&self, scope: ScopeId, name: &str) -> Option<&Symbol> {
        self[scope].symbols.get(&*self[scope].mangle(name))
    }

    /// The scope whose binding a read of `name` in `scope` finds first. That is the module for a builtin.
    pub fn owner(&self, scope: ScopeId, name: &str) -> ScopeId {
        match self.symbol(scope, name).map(|symbol| symbol.place).unwrap_or_default() {
            Place::Namespace { owner, .. } if self.binds(owner, &self[scope].mangle(name)) => owner,
            Place::Variable(variable) | Place::Namespace { fallback: Some(variable), .. } => self[variable].scope,
            Place::Global | Place::Namespace { .. } => Self::MODULE,
        }
    }

    /// Tells whether `name` in `scope` means a builtin, as far as the module's text shows.
    pub fn is_builtin(&self, scope: ScopeId, name: &str) -> bool {
        self.owner(scope, name) == Self::MODULE && !self.binds(Self::MODULE, name)
    }

    fn binds(&self, scope: ScopeId, mangled: &str) -> bool {
        self[scope].symbols.get(mangled).is_some_and(Symbol::is_bound)
    }

    fn scope_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.scopes[id.0 as usize]
    }
}

impl Scope {
    /// Turns `__name` into `_Class__name` inside a class.
    pub fn mangle<'a>(&self, name: &'a str) -> Cow<'a, str> {
        let is_private = name.starts_with("__") && !name.ends_with("__") && !name.contains('.');
        match self.private.as_deref().map(|class| class.trim_start_matches('_')) {
            Some(class) if is_private && !class.is_empty() => Cow::Owned(format!("_{class}{name}")),
            _ => Cow::Borrowed(name),
        }
    }
}

impl Symbol {
    pub fn is_bound(&self) -> bool {
        self.is_parameter || self.is_assigned || self.is_imported
    }

    fn is_local(&self) -> bool {
        self.is_bound() && !self.is_global && !self.is_nonlocal
    }
}

impl std::ops::Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }
}

impl std::ops::Index<VariableId> for Scopes {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0 as usize]
    }
}
