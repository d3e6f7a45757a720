//! Walks a program once, to find everything that gives a name, an attribute or a result its value, and every call.

use std::collections::HashMap;

use rustpython_ast::text_size::TextRange;
use rustpython_ast::{Arguments, Expr, Pattern, Ranged, Stmt, StmtAugAssign, StmtClassDef};

use super::{Site, Type, has_decorator};
use crate::program::{Program, Unit};
use crate::scopes::{ScopeKind, Scopes};
use crate::walk::{self, Compound, Definition};
use crate::with_stack;

/// Something that has a type.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Name(Site, String),
    /// An attribute that a class's methods assign through `self`.
    Attribute(Site, String),
    Result(Site),
}

/// One source of a slot's value. An expression comes with the site that it is evaluated at.
#[derive(Clone)]
pub(super) enum Binding<'p> {
    Declared(Site, &'p Expr),
    Value(Site, &'p Expr),
    Updated(Site, &'p StmtAugAssign),
    /// Any item of an iterable, or the one at an index.
    Item(Box<Binding<'p>>, Option<usize>),
    Entered(Site, &'p Expr),
    Imported(String, &'p str),
    Known(Type),
}

/// A written call, or the application of a decorator.
#[derive(Clone, Copy)]
pub struct Call<'p> {
    pub site: Site,
    pub callee: &'p Expr,
    pub range: TextRange,
}

#[derive(Default)]
pub(super) struct Bindings<'p> {
    pub slots: HashMap<Slot, Vec<Binding<'p>>>,
    pub calls: Vec<Call<'p>>,
    pub decorators: HashMap<Site, &'p [Expr]>,
    /// Each class, with the site where its bases are evaluated.
    pub classes: Vec<(Site, Site, &'p [Expr])>,
    /// The modules that each unit imports `*` from.
    pub stars: Vec<(usize, String)>,
}

impl<'p> Bindings<'p> {
    pub fn of(program: &'p Program) -> Self {
        let mut found = Self::default();
        for (index, unit) in program.units.iter().enumerate() {
            let mut walker =
                Walker { found: &mut found, unit, site: Site { unit: index, scope: Scopes::MODULE }, receiver: None };
            walker.block(&unit.module.body);
        }
        found.calls.sort_by_key(|call| (call.site.unit, call.range.start(), call.range.end()));
        found
    }
}

struct Walker<'w, 'p> {
    found: &'w mut Bindings<'p>,
    unit: &'p Unit,
    site: Site,
    /// The name of `self` in the enclosing method, and its class.
    receiver: Option<(&'p str, Site)>,
}

impl<'p> Walker<'_, 'p> {
    fn opened(&self, range: TextRange, kind: ScopeKind) -> Site {
        Site { scope: self.unit.scopes.opened_by(range, kind), ..self.site }
    }

    fn within(&mut self, site: Site, visit: impl FnOnce(&mut Self)) {
        let outer = (std::mem::replace(&mut self.site, site), self.receiver);
        visit(self);
        (self.site, self.receiver) = outer;
    }

    /// The site around a definition's own, where its annotations and bases are evaluated.
    fn around(&self, site: Site) -> Site {
        Site { scope: self.unit.scopes[site.scope].parent.unwrap_or(Scopes::MODULE), ..site }
    }

    fn add(&mut self, slot: Slot, binding: Binding<'p>) {
        self.found.slots.entry(slot).or_default().push(binding);
    }

    fn mangled(&self, name: &str) -> String {
        self.unit.scopes[self.site.scope].mangle(name).into_owned()
    }

    fn bind(&mut self, name: &str, binding: Binding<'p>) {
        let owner = Site { scope: self.unit.scopes.owner(self.site.scope, name), ..self.site };
        self.add(Slot::Name(owner, self.mangled(name)), binding);
    }

    fn assign(&mut self, target: &'p Expr, binding: Binding<'p>) {
        match (target, self.receiver) {
            (Expr::Name(it), _) => self.bind(&it.id, binding),
            (Expr::Starred(it), _) => self.assign(&it.value, Binding::Known(Type::named("list"))),
            (Expr::Attribute(it), Some((name, class)))
                if it.value.as_name_expr().is_some_and(|it| it.id.as_str() == name) =>
            {
                self.add(Slot::Attribute(class, self.mangled(&it.attr)), binding);
            }
            _ => {
                let items = walk::items(target).unwrap_or_default();
                let is_counted = !items.iter().any(Expr::is_starred_expr);
                for (index, item) in items.iter().enumerate() {
                    self.assign(item, Binding::Item(Box::new(binding.clone()), is_counted.then_some(index)));
                }
            }
        }
    }

    fn assign_items(&mut self, target: &'p Expr, site: Site, iterable: &'p Expr) {
        self.assign(target, Binding::Item(Box::new(Binding::Value(site, iterable)), None));
    }

    fn block(&mut self, body: &'p [Stmt]) {
        body.iter().for_each(|statement| with_stack(|| self.statement(statement)));
    }

    fn statement(&mut self, statement: &'p Stmt) {
        let site = self.site;
        match (statement, walk::compound(statement)) {
            (_, Some(Compound::Definition(it))) => return self.definition(it),
            (Stmt::ClassDef(it), _) => return self.class(it),
            (Stmt::TypeAlias(it), _) => {
                return self.assign(&it.name, Binding::Known(Type::named("TypeAliasType")));
            }
            (Stmt::AnnAssign(it), _) => {
                self.assign(&it.target, Binding::Declared(site, &it.annotation));
                return self.expressions(it.value.as_deref());
            }
            (_, Some(Compound::For(it))) => self.assign_items(it.target, site, it.iterable),
            (_, Some(Compound::With { items, .. })) => {
                for item in items {
                    item.optional_vars
                        .iter()
                        .for_each(|it| self.assign(it, Binding::Entered(site, &item.context_expr)));
                }
            }
            (_, Some(Compound::Try(it))) => {
                for (name, classes) in it.clauses().filter_map(|it| it.name.as_ref().zip(it.type_.as_deref())) {
                    self.bind(
                        name,
                        if it.is_star {
                            Binding::Known(Type::named("ExceptionGroup"))
                        } else {
                            Binding::Declared(site, classes)
                        },
                    );
                }
            }
            (Stmt::Assign(it), _) => {
                it.targets.iter().for_each(|target| self.assign(target, Binding::Value(site, &it.value)))
            }
            (Stmt::AugAssign(it), _) => self.assign(&it.target, Binding::Updated(site, it)),
            (Stmt::Return(it), _) => {
                let none = Binding::Known(Type::named("None"));
                self.add(Slot::Result(site), it.value.as_deref().map_or(none, |value| Binding::Value(site, value)));
            }
            (Stmt::Match(it), _) => it.cases.iter().for_each(|case| self.pattern(&case.pattern)),
            _ => self.import(statement),
        }
        self.expressions(walk::operands(statement));
        walk::blocks(statement).into_iter().for_each(|block| self.block(block));
    }

    fn import(&mut self, statement: &'p Stmt) {
        for alias in statement.as_import_stmt().map_or(&[][..], |it| &it.names) {
            let top = alias.name.split('.').next().unwrap_or_default();
            let module = if alias.asname.is_some() { &alias.name } else { top };
            self.bind(alias.asname.as_deref().unwrap_or(top), Binding::Known(Type::Module(module.to_owned())));
        }
        let Stmt::ImportFrom(it) = statement else { return };
        for alias in &it.names {
            match alias.name.as_str() {
                "*" => self.found.stars.push((self.site.unit, self.unit.source_of(it))),
                name => {
                    self.bind(alias.asname.as_deref().unwrap_or(name), Binding::Imported(self.unit.source_of(it), name))
                }
            }
        }
    }

    fn pattern(&mut self, pattern: &'p Pattern) {
        let inner = walk::subpatterns(pattern);
        if let Some(name) = walk::capture(pattern) {
            let binding = match (pattern, &inner[..]) {
                (Pattern::MatchAs(_), [Pattern::MatchClass(it)]) => Binding::Declared(self.site, &it.cls),
                _ => Binding::Known(Type::Unknown),
            };
            self.bind(name, binding);
        }
        inner.into_iter().for_each(|inner| self.pattern(inner));
    }

    fn decorate(&mut self, defined: Site, decorators: &'p [Expr]) {
        self.found.decorators.insert(defined, decorators);
        self.expressions(decorators);
        let site = self.site;
        self.found.calls.extend(decorators.iter().map(|callee| Call { site, callee, range: callee.range() }));
    }

    fn definition(&mut self, it: Definition<'p>) {
        let function = self.opened(it.range, ScopeKind::Function);
        if !has_decorator(it.decorators, &["setter", "deleter", "overload"]) {
            self.bind(it.name, Binding::Known(Type::Function(function)));
        }
        self.decorate(function, it.decorators);
        self.expressions(walk::defaults(it.arguments));
        let class = self.unit.scopes.class_of(function.scope).map(|scope| Site { scope, ..function });
        let first = walk::positional(it.arguments).next().map(|parameter| parameter.def.arg.as_str());
        let receiver = first.zip(class).filter(|_| !has_decorator(it.decorators, &["staticmethod"]));
        let takes_class = has_decorator(it.decorators, &["classmethod"]) || it.name == "__new__";
        self.within(function, |this| {
            this.receiver = receiver.or(this.receiver);
            this.parameters(
                it.arguments,
                receiver.map(|(_, class)| if takes_class { Type::Class(class) } else { Type::Instance(class) }),
            );
            if let Some(annotation) = it.returns {
                this.add(Slot::Result(function), Binding::Declared(this.around(function), annotation));
            }
            this.block(it.body);
            if may_fall_through(it.body) {
                this.add(Slot::Result(function), Binding::Known(Type::named("None")));
            }
        });
    }

    fn parameters(&mut self, arguments: &'p Arguments, mut receiver: Option<Type>) {
        let outer = self.around(self.site);
        for parameter in walk::positional(arguments).chain(&arguments.kwonlyargs) {
            let default =
                parameter.default.as_deref().filter(|it| it.as_constant_expr().is_some_and(|it| !it.value.is_none()));
            let binding = match (receiver.take(), &parameter.def.annotation, default) {
                (Some(receiver), ..) => Binding::Known(receiver),
                (_, Some(annotation), _) => Binding::Declared(outer, annotation),
                (_, _, Some(default)) => Binding::Value(outer, default),
                _ => Binding::Known(Type::Unknown),
            };
            self.bind(&parameter.def.arg, binding);
        }
        for (parameter, class) in [(&arguments.vararg, "tuple"), (&arguments.kwarg, "dict")] {
            parameter.iter().for_each(|parameter| self.bind(&parameter.arg, Binding::Known(Type::named(class))));
        }
    }

    fn class(&mut self, it: &'p StmtClassDef) {
        let class = self.opened(it.range, ScopeKind::Class);
        self.bind(&it.name, Binding::Known(Type::Class(class)));
        self.decorate(class, &it.decorator_list);
        self.found.classes.push((class, self.around(class), &it.bases));
        self.within(self.around(class), |this| {
            this.expressions(it.bases.iter().chain(it.keywords.iter().map(|it| &it.value)))
        });
        self.within(class, |this| this.block(&it.body));
    }

    fn expressions(&mut self, expressions: impl IntoIterator<Item = &'p Expr>) {
        expressions.into_iter().for_each(|expression| with_stack(|| self.expression(expression)));
    }

    fn expression(&mut self, expression: &'p Expr) {
        let site = self.site;
        if let Some((clauses, _)) = walk::comprehension(expression) {
            let inner = Site { scope: self.unit.scopes.of_comprehension(expression), ..site };
            self.expression(&clauses[0].iter);
            return self.within(inner, |this| {
                for (index, clause) in clauses.iter().enumerate() {
                    this.assign_items(&clause.target, if index == 0 { site } else { inner }, &clause.iter);
                }
                this.expressions(walk::children(expression).into_iter().skip(1));
            });
        }
        match expression {
            Expr::Call(it) => self.found.calls.push(Call { site, callee: &it.func, range: it.range }),
            Expr::NamedExpr(it) => self.assign(&it.target, Binding::Value(site, &it.value)),
            Expr::Lambda(it) => {
                self.expressions(walk::defaults(&it.args));
                return self.within(self.opened(it.range, ScopeKind::Function), |this| {
                    this.parameters(&it.args, None);
                    this.add(Slot::Result(this.site), Binding::Value(this.site, &it.body));
                    this.expression(&it.body);
                });
            }
            _ => {}
        }
        self.expressions(walk::children(expression));
    }
}

/// Tells whether a block's end may be reached, going by its last statement.
fn may_fall_through(body: &[Stmt]) -> bool {
    let Some(last) = body.last() else { return true };
    let any = |blocks: Vec<&[Stmt]>| blocks.into_iter().any(|block| with_stack(|| may_fall_through(block)));
    match (last, walk::compound(last)) {
        (Stmt::Return(_) | Stmt::Raise(_), _) => false,
        (Stmt::While(it), _) => !it.test.is_constant_expr(),
        (Stmt::If(_) | Stmt::Match(_), _) | (_, Some(Compound::With { .. })) => any(walk::blocks(last)),
        (_, Some(Compound::Try(it))) => {
            (may_fall_through(it.body) && may_fall_through(it.orelse))
                || any(it.clauses().map(|it| &it.body[..]).collect())
        }
        _ => true,
    }
}
