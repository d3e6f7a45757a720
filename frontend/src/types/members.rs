//! Looks up the members of modules, classes and instances.

use rustpython_ast::Expr;

use super::{Site, Slot, Type, Types, builtins};
use crate::program::dotted;
use crate::scopes::{ScopeKind, Scopes};

impl Types<'_> {
    pub fn of_member(&self, object: &Type, name: &str) -> Type {
        object.map(|object| match object {
            Type::Module(module) => self.of_module_member(module, name),
            Type::External(path) => builtins::of_external(dotted(path, name)),
            Type::Named(..) => Type::Method(Box::new(object.clone()), name.to_owned()),
            Type::Class(class) => self.search(&self.ancestry(*class), name, false),
            Type::Super(class) => self.search(&self.ancestry(*class)[1..], name, true),
            Type::Instance(class) => self.search(&self.ancestry(*class), name, true),
            _ => Type::Unknown,
        })
    }

    fn of_module_member(&self, module: &str, name: &str) -> Type {
        let path = dotted(module, name);
        let is_submodule = self
            .program
            .units
            .iter()
            .any(|it| it.name.strip_prefix(&path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')));
        let unit = self.program.find(module);
        // `from . import name` in a package binds the name to itself, which says nothing.
        let bound = unit.and_then(|unit| self.of_global(unit, name)).filter(|found| *found != Type::NOTHING);
        match (bound, unit) {
            (Some(found), _) => found,
            _ if is_submodule => Type::Module(path),
            (None, Some(unit)) => self.star_import(unit, name).unwrap_or(Type::Unknown),
            (None, None) => builtins::of_external(path),
        }
    }

    fn of_global(&self, unit: usize, name: &str) -> Option<Type> {
        self.of_slot(Slot::Name(Site { unit, scope: Scopes::MODULE }, name.to_owned()))
    }

    /// Looks for a name in the program's modules that `unit` imports `*` from.
    pub(super) fn star_import(&self, unit: usize, name: &str) -> Option<Type> {
        let sources = self.bindings.stars.iter().rev().filter(|star| star.0 == unit);
        sources.filter_map(|star| self.program.find(&star.1)).find_map(|source| self.of_global(source, name))
    }

    fn search(&self, ancestry: &[Type], name: &str, is_instance: bool) -> Type {
        for ancestor in ancestry {
            let &Type::Class(class) = ancestor else { continue };
            let assigned = self.of_slot(Slot::Attribute(class, name.to_owned())).filter(|_| is_instance);
            let defined = self.of_slot(Slot::Name(class, name.to_owned()));
            match (defined, assigned) {
                (Some(Type::Function(getter)), _)
                    if is_instance && self.has_decorator(getter, &["property", "cached_property"]) =>
                {
                    return self.of_result(getter);
                }
                (None, None) => {}
                (defined, assigned) => return Type::union(defined.into_iter().chain(assigned)),
            }
        }
        match ancestry.iter().find(|ancestor| !matches!(ancestor, Type::Class(_))) {
            Some(Type::External(base)) => Type::External(dotted(base, name)),
            None if name == "__init__" || name == "__new__" => Type::External(dotted("builtins.object", name)),
            _ => Type::Unknown,
        }
    }

    /// A class and then its ancestors, each after all of its subclasses. That is the MRO in all but contrived cases.
    fn ancestry(&self, class: Site) -> Vec<Type> {
        let mut order = Vec::new();
        self.add_ancestors(Type::Class(class), &mut Vec::new(), &mut order);
        order.reverse();
        order
    }

    fn add_ancestors(&self, class: Type, seen: &mut Vec<Type>, reversed: &mut Vec<Type>) {
        if seen.contains(&class) {
            return;
        }
        seen.push(class.clone());
        if let Some((_, site, bases)) = self.bindings.classes.iter().find(|it| Type::Class(it.0) == class) {
            let plain = bases.iter().rev().map(|base| base.as_subscript_expr().map_or(base, |it| &*it.value));
            for base in plain {
                crate::with_stack(|| self.add_ancestors(self.of_base(*site, base), seen, reversed));
            }
        }
        reversed.push(class);
    }

    /// Only modules are looked into, since a member of a class would need the ancestry that is being worked out.
    fn of_base(&self, site: Site, base: &Expr) -> Type {
        match base {
            Expr::Name(it) => self.of_name(site, &it.id),
            Expr::Attribute(it) => match crate::with_stack(|| self.of_base(site, &it.value)) {
                outer @ (Type::Module(_) | Type::External(_)) => self.of_member(&outer, &it.attr),
                _ => Type::Unknown,
            },
            _ => Type::Unknown,
        }
    }

    /// The classes of the program that derive from `class`.
    pub fn subclasses(&self, class: Site) -> impl Iterator<Item = Site> {
        let others = self.bindings.classes.iter().map(|it| it.0).filter(move |&other| other != class);
        others.filter(move |&other| self.ancestry(other).contains(&Type::Class(class)))
    }

    /// Names the classes whose instances have a type, unless it is one that no class decides, like a protocol.
    pub fn accepted_classes(&self, of: &Type) -> Option<Vec<String>> {
        let is_structural = |base: &Type| matches!(base, Type::External(path) if path.ends_with(".Protocol") || path.ends_with(".TypedDict"));
        let mut classes = Vec::new();
        for alternative in of.alternatives() {
            match alternative {
                Type::Named(name, _) => classes.extend(builtins::accepted_classes(name)?),
                Type::Instance(class) if !self.ancestry(*class).iter().any(is_structural) => {
                    classes.push(&self.scope(*class).name)
                }
                Type::Class(_) => classes.push("type"),
                _ => return None,
            }
        }
        Some(classes.into_iter().map(str::to_owned).collect())
    }

    pub(super) fn is_class(&self, site: Site) -> bool {
        self.scope(site).kind == ScopeKind::Class
    }
}
