//! Reads, writes and deletes names, wherever their scopes put them.

use frontend::ast::Expr;
use frontend::ast::text_size::TextRange;
use frontend::scopes::{Place, ScopeId, ScopeKind, Scopes, VariableId};

use super::calls::Helper;
use super::{Lowerer, TopLevel};
use crate::{BuildKind, Instruction, NameId, Operand, Register};

const DELETE_NAME: Helper = ("_runtime.names", "delete_name");
const GLOBALS_OF_CALLER: Helper = ("_prim", "globals_of_caller");
const GLOBALS_OF_MODEL: Helper = ("_runtime.names", "globals_of_model");

enum Storage {
    Global,
    Register(Register),
    Cell { cell: Register, captured: bool },
    Namespace { namespace: Register, fallback: Option<Register> },
}

impl Lowerer<'_> {
    pub(super) fn allocate(&mut self, variable: VariableId) {
        let name = &self.scopes[variable].name;
        self.variables.entry(variable).or_insert_with(|| self.code.register(Some(name)));
    }

    pub(super) fn create_cells(&mut self, variables: &[VariableId]) {
        for variable in variables.iter().filter(|&&variable| self.scopes[variable].is_captured) {
            self.emit(Instruction::NewCell { dst: self.variables[variable], value: None });
        }
    }

    /// Runs `lower` in a scope that has no frame, with fresh cells for its variables.
    pub(super) fn inside<T>(&mut self, range: TextRange, kind: ScopeKind, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, self.scopes.opened_by(range, kind));
        let variables = &self.scopes[self.scope].variables;
        variables.iter().for_each(|&variable| self.allocate(variable));
        self.create_cells(variables);
        let result = lower(self);
        self.scope = outer;
        result
    }

    /// The id of a variable's or an attribute's name, mangled if it is private.
    pub(super) fn mangled(&mut self, name: &str) -> NameId {
        self.code.name(&self.scopes[self.scope].mangle(name))
    }

    pub(super) fn mangled_text(&mut self, name: &str) -> Operand {
        self.code.text(&self.scopes[self.scope].mangle(name))
    }

    fn place(&self, name: &str) -> Place {
        // The names that only the compiler writes, such as `__doc__`, have no symbol.
        let implicit = Place::Namespace { owner: self.frame(), fallback: None };
        self.scopes.symbol(self.scope, name).map_or(implicit, |symbol| symbol.place)
    }

    pub(super) fn frame(&self) -> ScopeId {
        self.scopes[self.scope].frame
    }

    fn storage(&mut self, name: &str) -> Storage {
        match self.place(name) {
            Place::Global => Storage::Global,
            Place::Variable(variable) => self.variable_storage(variable),
            Place::Namespace { owner, fallback } => {
                let namespace = match self.scopes[owner].namespace_cell {
                    Some(cell) if owner != self.frame() => Some(self.read_variable(cell)),
                    _ => self.namespace,
                };
                let fallback = fallback.map(|variable| self.variables[&variable]);
                namespace.map_or(Storage::Global, |namespace| Storage::Namespace { namespace, fallback })
            }
        }
    }

    fn variable_storage(&self, id: VariableId) -> Storage {
        let (register, variable) = (self.variables[&id], &self.scopes[id]);
        if variable.is_captured {
            Storage::Cell { cell: register, captured: self.scopes[variable.scope].frame != self.frame() }
        } else {
            Storage::Register(register)
        }
    }

    fn plain_variable(&self, expression: &Expr) -> Option<VariableId> {
        match self.place(&expression.as_name_expr()?.id) {
            Place::Variable(variable) if !self.scopes[variable].is_captured => Some(variable),
            _ => None,
        }
    }

    /// The register that a target stands for, if it is a variable with no cell.
    pub(super) fn register_of(&self, target: &Expr) -> Option<Register> {
        self.plain_variable(target).map(|variable| self.variables[&variable])
    }

    /// The register of a variable that no part of an expression can change, so that it needs no copy.
    pub(super) fn stable_register_of(&self, expression: &Expr) -> Option<Register> {
        let variable = self.plain_variable(expression).filter(|&variable| !self.scopes[variable].is_walrus_target)?;
        self.link(expression).is_none().then(|| self.variables[&variable])
    }

    pub(super) fn load(&mut self, name: &str, dst: Register) {
        let (storage, name) = (self.storage(name), self.mangled(name));
        self.load_from(storage, name, dst);
    }

    fn load_from(&mut self, storage: Storage, name: NameId, dst: Register) {
        let instruction = match storage {
            Storage::Global => Instruction::LoadGlobal { dst, name },
            Storage::Register(register) => {
                self.emit(Instruction::CheckBound { register });
                Instruction::Move { dst, src: register.into() }
            }
            Storage::Cell { cell, captured } => Instruction::LoadCell { dst, cell, name, captured },
            Storage::Namespace { namespace, fallback } => {
                Instruction::LoadName { dst, namespace, name, cell: fallback }
            }
        };
        self.emit(instruction);
    }

    pub(super) fn read(&mut self, name: &str) -> Register {
        let dst = self.code.temporary();
        self.load(name, dst);
        dst
    }

    pub(super) fn read_global(&mut self, name: &str) -> Operand {
        let name = self.code.name(name);
        self.compute(|dst| Instruction::LoadGlobal { dst, name }).into()
    }

    pub(super) fn read_variable(&mut self, variable: VariableId) -> Register {
        let (dst, name) = (self.code.temporary(), self.code.name(&self.scopes[variable].name));
        self.load_from(self.variable_storage(variable), name, dst);
        dst
    }

    pub(super) fn store(&mut self, name: &str, src: Operand) {
        let instruction = match self.storage(name) {
            Storage::Global => Instruction::StoreGlobal { name: self.mangled(name), src },
            Storage::Register(dst) => Instruction::Move { dst, src },
            Storage::Cell { cell, .. } => Instruction::StoreCell { cell, name: self.mangled(name), src },
            Storage::Namespace { namespace, .. } => {
                Instruction::SetItem { object: namespace.into(), key: self.mangled_text(name), src }
            }
        };
        self.emit(instruction);
    }

    pub(super) fn delete(&mut self, name: &str) {
        match self.storage(name) {
            Storage::Global => {
                let name = self.mangled(name);
                self.emit(Instruction::DeleteGlobal { name });
            }
            Storage::Namespace { namespace, .. } => {
                let name = self.mangled_text(name);
                self.call_helper(DELETE_NAME, &[namespace.into(), name]);
            }
            Storage::Register(_) | Storage::Cell { .. } => {
                self.read(name);
                self.unbind(name);
            }
        }
    }

    /// Deletes a name whether or not it is bound, as the end of `except ... as name` does.
    pub(super) fn unbind(&mut self, name: &str) {
        match self.storage(name) {
            Storage::Register(register) => self.emit(Instruction::Clear { register }),
            Storage::Cell { cell, .. } => self.emit(Instruction::ClearCell { cell }),
            Storage::Global | Storage::Namespace { .. } => {
                let none = self.none();
                self.store(name, none);
                self.delete(name);
            }
        }
    }

    /// Tells whether a name ceases to exist when its frame is left.
    pub(super) fn dies_with_frame(&self, name: &str) -> bool {
        matches!(self.place(name), Place::Variable(variable) if !self.scopes[variable].is_captured)
    }

    /// The mapping that holds the names of a class body or of the top level.
    pub(super) fn own_namespace(&mut self) -> Operand {
        match (self.namespace, self.unit.top_level) {
            (Some(namespace), _) => namespace.into(),
            (None, TopLevel::Model { .. } | TopLevel::UserModel) => {
                let name = self.read_global("__name__");
                self.call_helper(GLOBALS_OF_MODEL, &[name])
            }
            (None, _) => self.call_helper(GLOBALS_OF_CALLER, &[]),
        }
    }

    /// Builds what `locals()` returns. In a function that is a snapshot (PEP 667).
    pub(super) fn locals(&mut self) -> Operand {
        let frame = self.frame();
        let has_namespace = frame == Scopes::MODULE || self.scopes[frame].kind == ScopeKind::Class;
        if has_namespace && self.scope == frame {
            return self.own_namespace();
        }
        let snapshot = self.compute(|dst| Instruction::Build { dst, kind: BuildKind::Dict, items: Box::new([]) });
        let inline: Vec<ScopeId> = self.scopes.chain(self.scope).take_while(|&scope| scope != frame).collect();
        let mut variables = Vec::new();
        if has_namespace {
            let namespace = self.own_namespace();
            self.call_helper(super::displays::UPDATE_DICT, &[snapshot.into(), namespace]);
        } else {
            variables.extend(self.scopes[frame].variables.iter().copied().chain(self.captures_of(frame)));
        }
        variables.extend(inline.iter().rev().flat_map(|&scope| &self.scopes[scope].variables));
        let outer = self.code.context;
        for variable in variables {
            let skip = self.code.handler();
            self.code.context.handler = Some(skip);
            let (src, key) = (self.read_variable(variable).into(), self.code.text(&self.scopes[variable].name));
            self.code.context = outer;
            self.emit(Instruction::SetItem { object: snapshot.into(), key, src });
            self.code.place(skip.target);
        }
        snapshot.into()
    }
}
