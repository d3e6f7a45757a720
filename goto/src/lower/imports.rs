//! Lowers imports.
//!
//! In a model, an import of another model is a link: it binds nothing, and each use of the name loads what it stands
//! for. So a model costs only what a run reaches, and models may import each other in cycles.

use frontend::ast::{Alias, Expr, StmtImportFrom};
use frontend::scopes::{ScopeKind, Scopes};
use frontend::walk;

use super::calls::Helper;
use super::{Lowerer, TopLevel};
use crate::{Instruction, Operand, Register};

const LOAD_MODEL: Helper = ("_prim", "load_model");
const IMPORT_NAME: Helper = ("_import", "import_name");
const IMPORT_FROM: Helper = ("_import", "import_from");
const IMPORT_MEMBER: Helper = ("_import", "import_member");
const IMPORT_STAR: Helper = ("_import.star", "import_star");
const ABSOLUTE_NAME: Helper = ("_import", "absolute_name");

const PRIMITIVES: [&str; 5] = ["_prim", "_prim.collections", "_prim.host", "_prim.numeric", "_prim.text"];

#[derive(Clone)]
pub(super) enum Link {
    Module(String),
    Member { module: String, name: String },
}

impl Lowerer<'_> {
    pub(super) fn import(&mut self, alias: &Alias) {
        let mut parts = alias.name.split('.');
        let top = parts.next().unwrap_or_default();
        if self.is_linked(&alias.name) {
            let module = if alias.asname.is_some() { &alias.name } else { top };
            return self.bind_link(alias.asname.as_deref().unwrap_or(top), Link::Module(module.to_owned()), alias);
        }
        let arguments = [self.mangled_text(&alias.name), self.code.boolean(self.code.context.catches_import_error)];
        let mut module = self.call_helper(IMPORT_NAME, &arguments);
        if alias.asname.is_some() {
            parts.for_each(|part| module = self.import_member(module, part));
        }
        self.store(alias.asname.as_deref().unwrap_or(top), module);
    }

    pub(super) fn import_from(&mut self, it: &StmtImportFrom) {
        let level = it.level.map_or(0, |level| level.to_usize());
        let written = it.module.as_deref().unwrap_or_default();
        if written == "typing" {
            let names = it.names.iter().map(|alias| alias.asname.as_ref().unwrap_or(&alias.name).to_string());
            self.unit.typing_names.borrow_mut().extend(names);
        }
        let module = match self.linked_source(written, level) {
            Some(source) if it.names[0].name.as_str() != "*" => {
                for alias in it.names.iter().filter(|_| source != "__future__") {
                    self.bind_link(
                        alias.asname.as_ref().unwrap_or(&alias.name),
                        self.member(&source, &alias.name),
                        alias,
                    );
                }
                return;
            }
            Some(source) => self.read_link(&Link::Module(source)),
            None => self.import_source(it, written, level),
        };
        for alias in &it.names {
            if alias.name.as_str() == "*" {
                let namespace = self.own_namespace();
                self.call_helper(IMPORT_STAR, &[module, namespace]);
            } else {
                self.at(alias.range, |this| {
                    let value = this.import_member(module, &alias.name);
                    this.store(alias.asname.as_ref().unwrap_or(&alias.name), value);
                });
            }
        }
    }

    fn import_source(&mut self, it: &StmtImportFrom, written: &str, level: usize) -> Operand {
        let mut name = self.mangled_text(written);
        if level > 0 {
            // The engine does not count a model as the caller, so one names its package itself.
            let is_model = matches!(self.unit.top_level, TopLevel::UserModel);
            let package = if is_model { self.read_global("__package__") } else { self.none() };
            let level = self.code.integer(level as i64);
            name = self.call_helper(ABSOLUTE_NAME, &[name, level, package]);
        }
        let members = self.code.texts(it.names.iter().map(|alias| alias.name.as_str()));
        let is_caught = self.code.boolean(self.code.context.catches_import_error);
        self.call_helper(IMPORT_FROM, &[name, members, is_caught])
    }

    fn import_member(&mut self, module: Operand, name: &str) -> Operand {
        let name = self.mangled_text(name);
        self.call_helper(IMPORT_MEMBER, &[module, name])
    }

    /// The imported names in an annotation that may be placeholders.
    pub(super) fn foreign_names<'e>(&self, annotation: &'e Expr) -> Vec<&'e Expr> {
        match annotation {
            Expr::Name(it) => {
                let symbol = self.scopes.symbol(self.scopes.owner(self.scope, &it.id), &it.id);
                let is_imported = symbol.is_some_and(|symbol| symbol.is_imported);
                let is_foreign = is_imported && !self.unit.typing_names.borrow().contains(it.id.as_str());
                is_foreign.then_some(annotation).into_iter().collect()
            }
            Expr::Attribute(_) | Expr::Subscript(_) | Expr::BinOp(_) | Expr::Tuple(_) | Expr::List(_) => {
                let parts = walk::children(annotation).into_iter();
                parts.flat_map(|part| frontend::with_stack(|| self.foreign_names(part))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn is_linked(&self, module: &str) -> bool {
        match self.unit.top_level {
            TopLevel::Model { .. } => true,
            TopLevel::UserModel => PRIMITIVES.contains(&module),
            TopLevel::Module | TopLevel::Eval | TopLevel::Exec => false,
        }
    }

    /// The absolute name of the module that a `from` import names, if the import is a link.
    fn linked_source(&self, written: &str, level: usize) -> Option<String> {
        match self.unit.top_level {
            TopLevel::Model { package, .. } if level > 0 => {
                let mut parts: Vec<&str> = package.split_terminator('.').collect();
                // `models` and `product` share one space of names, so an import from one to the other drops the root.
                let changes_root = level - 1 > parts.len();
                parts.truncate(parts.len().saturating_sub(level - 1));
                parts.extend(written.split_terminator('.').skip(usize::from(changes_root)));
                Some(parts.join("."))
            }
            _ => (level == 0 && self.is_linked(written)).then(|| written.to_owned()),
        }
    }

    fn member(&self, module: &str, name: &str) -> Link {
        let dotted = if module.is_empty() { name.to_owned() } else { format!("{module}.{name}") };
        let is_model = matches!(self.unit.top_level, TopLevel::Model { is_model, .. } if is_model(&dotted));
        if is_model || module.is_empty() || PRIMITIVES.contains(&dotted.as_str()) {
            Link::Module(dotted)
        } else {
            Link::Member { module: module.to_owned(), name: name.to_owned() }
        }
    }

    /// Records a link, and binds the name as well where something other than this module's code can look for it.
    fn bind_link(&mut self, name: &str, link: Link, alias: &Alias) {
        let is_rebound = self.scopes.symbol(self.scope, name).is_some_and(|symbol| symbol.is_assigned);
        let is_exported = alias.asname.as_ref() == Some(&alias.name)
            || (self.scope == Scopes::MODULE && walk::exported_names(&self.unit.module.body).contains(&name));
        if is_rebound || is_exported || self.scopes[self.scope].kind == ScopeKind::Class {
            let value = self.read_link(&link);
            self.store(name, value);
        }
        if !is_rebound {
            self.unit.links.borrow_mut().insert((self.scopes.owner(self.scope, name), name.to_owned()), link);
        }
    }

    /// What a name, or an attribute of a module, is linked to.
    pub(super) fn link(&self, expression: &Expr) -> Option<Link> {
        let links = self.unit.links.borrow();
        match expression {
            _ if links.is_empty() => None,
            Expr::Name(it) => links.get(&(self.scopes.owner(self.scope, &it.id), it.id.to_string())).cloned(),
            Expr::Attribute(it) => match frontend::with_stack(|| self.link(&it.value))? {
                Link::Module(module) => Some(self.member(&module, &it.attr)),
                Link::Member { .. } => None,
            },
            _ => None,
        }
    }

    /// Tells whether an expression in a model is one of the given names of `typing`.
    pub(super) fn is_typing(&self, expression: &Expr, names: &[&str]) -> bool {
        matches!(self.link(expression), Some(Link::Member { module, name }) if module == "typing" && names.contains(&&*name))
    }

    pub(super) fn load_link(&mut self, link: &Link, dst: Register) {
        match link {
            Link::Module(module) => {
                let name = self.code.text(module);
                self.call_helper_into(dst, LOAD_MODEL, &[name]);
            }
            Link::Member { module, name } => {
                let (module, name) = (self.code.name(module), self.code.name(name));
                self.emit(Instruction::LoadModel { dst, module, name });
            }
        }
    }

    fn read_link(&mut self, link: &Link) -> Operand {
        let dst = self.code.temporary();
        self.load_link(link, dst);
        dst.into()
    }
}
