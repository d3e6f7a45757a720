//! Gives each symbol its place, and each frame the variables that it captures.

use super::{Place, ScopeId, ScopeKind, Scopes, Symbol, TYPE_PARAMETERS, Variable, VariableId};
use crate::{Diagnostic, Module};

impl Scopes {
    /// Parents come first, so a variable exists before an inner scope looks for it.
    pub(super) fn resolve(&mut self, module: &Module) -> Result<(), Diagnostic> {
        for scope in self.ids() {
            let mut symbols: Vec<(String, Symbol)> = self[scope].symbols.clone().into_iter().collect();
            symbols.sort_by_key(|(_, symbol)| symbol.range.start());
            for (name, symbol) in symbols {
                let place = self.place(scope, &name, &symbol).map_err(|message| module.error(message, symbol.range))?;
                if let Place::Variable(variable) = place {
                    self.variables[variable.0 as usize].is_walrus_target |= symbol.is_walrus_target;
                }
                self.scope_mut(scope).symbols.insert(name, Symbol { place, ..symbol });
            }
        }
        Ok(())
    }

    fn place(&mut self, scope: ScopeId, name: &str, symbol: &Symbol) -> Result<Place, String> {
        let kind = self[scope].kind;
        if symbol.is_global {
            return Ok(Place::Global);
        }
        if symbol.is_local() {
            return Ok(match kind {
                ScopeKind::Module | ScopeKind::Class => Place::Namespace { owner: scope, fallback: None },
                _ if symbol.is_parameter => symbol.place,
                _ => Place::Variable(self.give_variable(scope, name)),
            });
        }
        let class = self.visible_class(scope, name);
        if let Some(owner) = class.filter(|&class| class != scope) {
            self.capture_namespace(scope, owner);
            match self[owner].symbols.get(name) {
                Some(symbol) if symbol.is_global => return Ok(Place::Global),
                Some(symbol) if symbol.is_local() => return Ok(Place::Namespace { owner, fallback: None }),
                _ => {}
            }
        }
        let outer = self.outer_variable(scope, name);
        if symbol.is_nonlocal {
            let variable = outer.ok_or_else(|| format!("no binding for nonlocal '{name}' found"))?;
            if self[self[variable].scope].kind == ScopeKind::TypeParameters {
                return Err(format!("nonlocal binding not allowed for type parameter '{name}'"));
            }
        }
        if let Some(variable) = outer {
            self.capture(scope, variable);
        }
        let is_top_level = self[scope].frame == Self::MODULE;
        Ok(match (class, outer) {
            (Some(owner), fallback) if !symbol.is_nonlocal => Place::Namespace { owner, fallback },
            (_, Some(variable)) => Place::Variable(variable),
            _ if is_top_level && !self[Self::MODULE].symbols.get(name).is_some_and(|it| it.is_global) => {
                Place::Namespace { owner: Self::MODULE, fallback: None }
            }
            _ => Place::Global,
        })
    }

    /// The class whose names `scope` can read: itself, or the one that it annotates a member of.
    fn visible_class(&self, scope: ScopeId, name: &str) -> Option<ScopeId> {
        let is_annotation = |id: ScopeId| matches!(self[id].kind, ScopeKind::TypeParameters | ScopeKind::Deferred);
        let owner = self.chain(scope).find(|&id| !is_annotation(id) || self.binds(id, name))?;
        (self[owner].kind == ScopeKind::Class && name != TYPE_PARAMETERS).then_some(owner)
    }

    /// Searches the enclosing scopes. A class hides its names from them, and offers only `__class__`.
    fn outer_variable(&mut self, scope: ScopeId, name: &str) -> Option<VariableId> {
        let mut outer = scope;
        loop {
            outer = self[outer].parent?;
            match (self[outer].kind, self[outer].symbols.get(name)) {
                (ScopeKind::Class, _) if name == "__class__" && self[scope].frame != outer => {
                    let cell = self[outer].class_cell.unwrap_or_else(|| self.new_variable(outer, name));
                    self.scope_mut(outer).class_cell = Some(cell);
                    return Some(cell);
                }
                (ScopeKind::Class, _) => {}
                (_, Some(symbol)) if symbol.is_global => return None,
                (_, Some(symbol @ Symbol { place: Place::Variable(variable), .. })) if symbol.is_local() => {
                    return Some(*variable);
                }
                _ => {}
            }
        }
    }

    fn capture_namespace(&mut self, scope: ScopeId, class: ScopeId) {
        if self[scope].frame != class {
            let cell = self[class].namespace_cell.unwrap_or_else(|| self.new_variable(class, "__classdict__"));
            self.scope_mut(class).namespace_cell = Some(cell);
            self.capture(scope, cell);
        }
    }

    /// Passes a variable down through every frame between its own and that of `scope`.
    fn capture(&mut self, scope: ScopeId, variable: VariableId) {
        let home = self[self[variable].scope].frame;
        let mut frame = self[scope].frame;
        while frame != home {
            self.variables[variable.0 as usize].is_captured = true;
            self.scope_mut(frame).captures.insert(variable);
            frame = self[self[frame].parent.expect("a variable's frame encloses its uses")].frame;
        }
    }

    /// Makes the variable of a symbol that `scope` binds.
    pub(super) fn give_variable(&mut self, scope: ScopeId, name: &str) -> VariableId {
        let variable = self.new_variable(scope, name);
        if let Some(symbol) = self.scope_mut(scope).symbols.get_mut(name) {
            symbol.place = Place::Variable(variable);
        }
        variable
    }

    fn new_variable(&mut self, scope: ScopeId, name: &str) -> VariableId {
        let id = VariableId(self.variables.len() as u32);
        self.variables.push(Variable { name: name.to_owned(), scope, is_captured: false, is_walrus_target: false });
        self.scope_mut(scope).variables.push(id);
        id
    }
}
