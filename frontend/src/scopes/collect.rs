//! Walks a module to find its scopes, and how each one uses its names.

use rustpython_ast::text_size::TextRange;
use rustpython_ast::{
    Arguments, Comprehension, Expr, ExprContext, ExprName, ExprNamedExpr, Identifier, Pattern, Ranged, Stmt,
    StmtAnnAssign, StmtClassDef, TypeParam,
};

use super::{Annotations, FIRST_ITERATOR, Scope, ScopeId, ScopeKind, Scopes, Symbol, TYPE_PARAMETERS};
use crate::walk::{self, Compound, Definition};
use crate::{Diagnostic, Module, with_stack};

type Checked = Result<(), Diagnostic>;

pub(super) fn collect(module: &Module, scopes: &mut Scopes) -> Checked {
    let mut collector = Collector { module, scopes, current: Scopes::MODULE, is_in_iterable: false };
    let range = TextRange::up_to((module.source.len() as u32).into());
    collector.within(ScopeKind::Module, "<module>", range, |this| this.block(&module.body))
}

struct Collector<'a> {
    module: &'a Module,
    scopes: &'a mut Scopes,
    current: ScopeId,
    /// Whether this is the iterable of a comprehension's clause.
    is_in_iterable: bool,
}

impl Collector<'_> {
    fn within(
        &mut self,
        kind: ScopeKind,
        name: &str,
        range: TextRange,
        visit: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        let (id, outer) = (ScopeId(self.scopes.scopes.len() as u32), self.current);
        let parent = (kind != ScopeKind::Module).then_some(outer);
        let has_frame = !matches!(kind, ScopeKind::Comprehension | ScopeKind::TypeParameters);
        let inherited = parent.and_then(|parent| self.scopes[parent].private.clone());
        let scope = Scope {
            kind,
            name: name.to_owned(),
            qualified_name: parent.map_or_else(|| name.to_owned(), |_| self.qualify(name)),
            range,
            parent,
            frame: if has_frame { id } else { self.scopes[outer].frame },
            symbols: Default::default(),
            variables: Vec::new(),
            captures: Default::default(),
            class_cell: None,
            namespace_cell: None,
            static_attributes: Default::default(),
            has_annotations: false,
            is_generator: kind == ScopeKind::Generator,
            is_async: false,
            private: if kind == ScopeKind::Class { Some(name.to_owned()) } else { inherited },
        };
        self.scopes.scopes.push(scope);
        self.scopes.by_node.insert((range, kind), id);
        self.current = id;
        visit(self)?;
        self.current = outer;
        Ok(())
    }

    fn qualify(&self, name: &str) -> String {
        let frame = self.scopes[self.current].frame;
        let outer = &self.scopes[frame];
        match outer.kind {
            _ if self.scopes.symbol(frame, name).is_some_and(|symbol| symbol.is_global) => name.to_owned(),
            ScopeKind::Module => name.to_owned(),
            ScopeKind::Function => format!("{}.<locals>.{name}", outer.qualified_name),
            _ => format!("{}.{name}", outer.qualified_name),
        }
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.scope_mut(self.current)
    }

    fn symbol_in(&mut self, scope: ScopeId, name: &str, range: TextRange) -> &mut Symbol {
        let mangled = self.scope().mangle(name).into_owned();
        self.scopes.scope_mut(scope).symbols.entry(mangled).or_insert_with(|| Symbol { range, ..Symbol::default() })
    }

    fn symbol(&mut self, name: &str, range: TextRange) -> &mut Symbol {
        self.symbol_in(self.current, name, range)
    }

    fn assign(&mut self, name: &str, range: TextRange) -> Checked {
        if name == "__debug__" {
            return Err(self.module.error("cannot assign to __debug__", range));
        }
        let symbol = self.symbol(name, range);
        symbol.is_assigned = true;
        if symbol.is_global {
            self.symbol_in(Scopes::MODULE, name, range).is_assigned = true;
        }
        Ok(())
    }

    fn block(&mut self, body: &[Stmt]) -> Checked {
        body.iter().try_for_each(|statement| with_stack(|| self.statement(statement)))
    }

    fn statement(&mut self, statement: &Stmt) -> Checked {
        let range = statement.range();
        match walk::compound(statement) {
            Some(Compound::Definition(definition)) => return self.definition(definition),
            Some(Compound::For(walk::ForLoop { is_async: true, .. })) => self.awaits("'async for'", range)?,
            Some(Compound::With { is_async: true, .. }) => self.awaits("'async with'", range)?,
            Some(Compound::Try(it)) => {
                for clause in it.clauses() {
                    clause.name.iter().try_for_each(|name| self.assign(name, clause.range))?;
                }
            }
            _ => {}
        }
        match statement {
            Stmt::ClassDef(it) => return self.class(it),
            Stmt::AnnAssign(it) => return self.annotated_assignment(it),
            Stmt::TypeAlias(_) if self.scopes.annotations == Annotations::Erased => return Ok(()),
            Stmt::TypeAlias(it) => {
                self.expression(&it.name)?;
                let name = self.module.text(it.name.range());
                return self.generic(name, &it.type_params, range, |this| this.deferred(name, &it.value));
            }
            Stmt::Global(it) => it.names.iter().try_for_each(|name| self.declare(name, "global", range))?,
            Stmt::Nonlocal(it) => it.names.iter().try_for_each(|name| self.declare(name, "nonlocal", range))?,
            Stmt::Import(rustpython_ast::StmtImport { names, .. })
            | Stmt::ImportFrom(rustpython_ast::StmtImportFrom { names, .. }) => {
                for alias in names {
                    let name = alias.asname.as_ref().unwrap_or(&alias.name);
                    match name.split('.').next().unwrap_or(name) {
                        "*" if self.current == Scopes::MODULE => {}
                        "*" => return Err(self.module.error("import * only allowed at module level", alias.range)),
                        "__debug__" => return Err(self.module.error("cannot assign to __debug__", alias.range)),
                        name => self.symbol(name, alias.range).is_imported = true,
                    }
                }
            }
            Stmt::Match(it) => it.cases.iter().try_for_each(|case| self.pattern(&case.pattern))?,
            _ => {}
        }
        self.expressions(walk::operands(statement))?;
        walk::blocks(statement).into_iter().try_for_each(|block| self.block(block))
    }

    fn declare(&mut self, name: &Identifier, keyword: &str, range: TextRange) -> Checked {
        let is_global = keyword == "global";
        let is_module = self.current == Scopes::MODULE;
        let symbol = self.symbol(name, range);
        let message = if symbol.is_parameter {
            format!("name '{name}' is parameter and {keyword}")
        } else if symbol.is_used {
            format!("name '{name}' is used prior to {keyword} declaration")
        } else if symbol.is_annotated {
            format!("annotated name '{name}' can't be {keyword}")
        } else if symbol.is_assigned && !(is_module && symbol.is_global) {
            format!("name '{name}' is assigned to before {keyword} declaration")
        } else if is_module && !is_global {
            "nonlocal declaration not allowed at module level".to_owned()
        } else if if is_global { symbol.is_nonlocal } else { symbol.is_global } {
            format!("name '{name}' is nonlocal and global")
        } else {
            (symbol.is_global, symbol.is_nonlocal) = (is_global, !is_global);
            // The top level of code given to `exec` also treats the name as global.
            self.symbol_in(Scopes::MODULE, name, range).is_global |= is_global;
            return Ok(());
        };
        Err(self.module.error(message, range))
    }

    fn annotated_assignment(&mut self, it: &StmtAnnAssign) -> Checked {
        self.scope().has_annotations = true;
        match &*it.target {
            Expr::Name(name) if it.simple => {
                let is_module = self.current == Scopes::MODULE;
                let symbol = self.symbol(&name.id, name.range);
                if !is_module && (symbol.is_global || symbol.is_nonlocal) {
                    let keyword = if symbol.is_global { "global" } else { "nonlocal" };
                    return Err(self
                        .module
                        .error(format!("annotated name '{}' can't be {keyword}", name.id), it.range));
                }
                symbol.is_annotated = true;
                self.assign(&name.id, name.range)?;
            }
            Expr::Name(_) if it.value.is_none() => {}
            target => self.expression(target)?,
        }
        self.annotation(Some(&it.annotation))?;
        self.expressions(it.value.as_deref())
    }

    fn annotation(&mut self, annotation: Option<&Expr>) -> Checked {
        match self.scopes.annotations {
            Annotations::Evaluated => self.expressions(annotation),
            Annotations::Postponed => annotation.map_or(Ok(()), |it| self.check_postponed(it)),
            Annotations::Erased => Ok(()),
        }
    }

    /// An annotation that is never evaluated must not be able to affect the scope around it.
    fn check_postponed(&self, annotation: &Expr) -> Checked {
        let kind = match annotation {
            Expr::Yield(_) | Expr::YieldFrom(_) => "yield",
            Expr::Await(_) => "await",
            Expr::NamedExpr(_) => "named",
            Expr::Lambda(_) => return Ok(()),
            _ => {
                return walk::children(annotation)
                    .into_iter()
                    .try_for_each(|it| with_stack(|| self.check_postponed(it)));
            }
        };
        Err(self.module.error(format!("{kind} expression cannot be used within an annotation"), annotation.range()))
    }

    fn definition(&mut self, it: Definition<'_>) -> Checked {
        self.assign(it.name, it.range)?;
        self.expressions(it.decorators.iter().chain(walk::defaults(it.arguments)))?;
        self.generic(it.name, it.type_parameters, it.range, |this| {
            walk::parameters(it.arguments)
                .try_for_each(|parameter| this.annotation(parameter.annotation.as_deref()))?;
            this.annotation(it.returns)?;
            this.within(ScopeKind::Function, it.name, it.range, |this| {
                this.scope().is_async = it.is_async;
                this.parameters(it.arguments)?;
                this.block(it.body)?;
                this.check_async_generator(it.body)
            })
        })
    }

    fn check_async_generator(&mut self, body: &[Stmt]) -> Checked {
        if !(self.scope().is_async && self.scope().is_generator) {
            return Ok(());
        }
        body.iter().try_for_each(|statement| match statement {
            Stmt::Return(it) if it.value.is_some() => {
                Err(self.module.error("'return' with value in async generator", it.range))
            }
            _ => walk::blocks(statement).into_iter().try_for_each(|it| with_stack(|| self.check_async_generator(it))),
        })
    }

    fn parameters(&mut self, arguments: &Arguments) -> Checked {
        walk::parameters(arguments).try_for_each(|parameter| self.parameter(&parameter.arg, parameter.range))
    }

    fn parameter(&mut self, name: &str, range: TextRange) -> Checked {
        self.assign(name, range)?;
        if std::mem::replace(&mut self.symbol(name, range).is_parameter, true) {
            return Err(self.module.error(format!("duplicate argument '{name}' in function definition"), range));
        }
        let mangled = self.scope().mangle(name).into_owned();
        self.scopes.give_variable(self.current, &mangled);
        Ok(())
    }

    fn class(&mut self, it: &StmtClassDef) -> Checked {
        self.assign(&it.name, it.range)?;
        self.expressions(&it.decorator_list)?;
        self.generic(&it.name, &it.type_params, it.range, |this| {
            let is_generic = this.scope().kind == ScopeKind::TypeParameters;
            if is_generic {
                this.assign(TYPE_PARAMETERS, it.range)?;
            }
            this.expressions(it.bases.iter().chain(it.keywords.iter().map(|keyword| &keyword.value)))?;
            this.within(ScopeKind::Class, &it.name, it.range, |this| {
                if is_generic {
                    this.symbol(TYPE_PARAMETERS, it.range).is_used = true;
                }
                this.block(&it.body)
            })
        })
    }

    /// Runs `visit` in the scope of the type parameters, if there are any.
    fn generic(
        &mut self,
        name: &str,
        parameters: &[TypeParam],
        range: TextRange,
        visit: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        if parameters.is_empty() || self.scopes.annotations == Annotations::Erased {
            return visit(self);
        }
        self.within(ScopeKind::TypeParameters, &format!("<generic parameters of {name}>"), range, |this| {
            let mut follows_default = false;
            for parameter in parameters {
                let (name, bound) = walk::type_parameter(parameter);
                let (default, range) = (this.module.type_default(parameter), parameter.range());
                if this.symbol(name, range).is_assigned {
                    return Err(this.module.error(format!("duplicate type parameter '{name}'"), range));
                }
                if follows_default && default.is_none() {
                    let message = format!("non-default type parameter '{name}' follows default type parameter");
                    return Err(this.module.error(message, range));
                }
                follows_default = default.is_some();
                this.assign(name, range)?;
                bound.into_iter().chain(default).try_for_each(|value| this.deferred(name, value))?;
            }
            visit(this)
        })
    }

    fn deferred(&mut self, name: &str, value: &Expr) -> Checked {
        self.within(ScopeKind::Deferred, name, value.range(), |this| this.expression(value))
    }

    fn pattern(&mut self, pattern: &Pattern) -> Checked {
        match pattern {
            Pattern::MatchValue(it) => self.expression(&it.value)?,
            Pattern::MatchMapping(it) => self.expressions(&it.keys)?,
            Pattern::MatchClass(it) => self.expression(&it.cls)?,
            _ => {}
        }
        walk::subpatterns(pattern).into_iter().try_for_each(|inner| self.pattern(inner))?;
        walk::capture(pattern).map_or(Ok(()), |name| self.assign(name, pattern.range()))
    }

    fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> Checked {
        expressions.into_iter().try_for_each(|expression| self.expression(expression))
    }

    fn expression(&mut self, expression: &Expr) -> Checked {
        with_stack(|| {
            if let Some((clauses, results)) = walk::comprehension(expression) {
                return self.comprehension(expression, clauses, results);
            }
            match expression {
                Expr::Name(name) => return self.name(name),
                Expr::NamedExpr(it) => return self.walrus(it),
                Expr::Lambda(it) => {
                    self.expressions(walk::defaults(&it.args))?;
                    return self.within(ScopeKind::Function, "<lambda>", it.range, |this| {
                        this.parameters(&it.args)?;
                        this.expression(&it.body)
                    });
                }
                Expr::Await(it) => self.awaits("'await'", it.range)?,
                Expr::Yield(_) | Expr::YieldFrom(_) => self.yields(expression)?,
                Expr::Attribute(it) if it.ctx == ExprContext::Store => self.note_attribute(&it.value, &it.attr),
                _ => {}
            }
            self.expressions(walk::children(expression))
        })
    }

    fn name(&mut self, name: &ExprName) -> Checked {
        if name.ctx != ExprContext::Load {
            if self.scope().kind != ScopeKind::Function && self.is_walrus_target_here(&name.id) {
                let message =
                    format!("comprehension inner loop cannot rebind assignment expression target '{}'", name.id);
                return Err(self.module.error(message, name.range));
            }
            return self.assign(&name.id, name.range);
        }
        self.symbol(&name.id, name.range).is_used = true;
        if name.id.as_str() == "super" && !matches!(self.scope().kind, ScopeKind::Module | ScopeKind::Class) {
            self.symbol("__class__", name.range).is_used = true;
        }
        Ok(())
    }

    fn is_walrus_target_here(&self, name: &str) -> bool {
        self.is_comprehension(self.current)
            && self.scopes.symbol(self.current, name).is_some_and(|it| it.is_walrus_target)
    }

    fn is_comprehension(&self, scope: ScopeId) -> bool {
        matches!(self.scopes[scope].kind, ScopeKind::Comprehension | ScopeKind::Generator)
    }

    fn note_attribute(&mut self, object: &Expr, attribute: &str) {
        let class = self.scopes.chain(self.current).skip(1).find(|&id| self.scopes[id].kind == ScopeKind::Class);
        if let (Some(class), Some("self")) = (class, object.as_name_expr().map(|name| name.id.as_str())) {
            self.scopes.scope_mut(class).static_attributes.insert(attribute.to_owned());
        }
    }

    fn comprehension(&mut self, whole: &Expr, clauses: &[Comprehension], results: Vec<&Expr>) -> Checked {
        self.iterable(&clauses[0].iter)?;
        let (kind, name) = match whole {
            Expr::GeneratorExp(_) => (ScopeKind::Generator, "<genexpr>"),
            _ => (ScopeKind::Comprehension, "<comprehension>"),
        };
        self.within(kind, name, whole.range(), |this| {
            if kind == ScopeKind::Generator {
                this.parameter(FIRST_ITERATOR, whole.range())?;
            }
            for (index, clause) in clauses.iter().enumerate() {
                if clause.is_async {
                    this.awaits("asynchronous comprehension", whole.range())?;
                }
                this.expression(&clause.target)?;
                if index > 0 {
                    this.iterable(&clause.iter)?;
                }
                this.expressions(&clause.ifs)?;
            }
            this.expressions(results)
        })
    }

    fn iterable(&mut self, iterable: &Expr) -> Checked {
        let outer = std::mem::replace(&mut self.is_in_iterable, true);
        self.expression(iterable)?;
        self.is_in_iterable = outer;
        Ok(())
    }

    /// Binds the target in the nearest scope that is not a comprehension.
    fn walrus(&mut self, it: &ExprNamedExpr) -> Checked {
        let fail = |message: &str| Err(self.module.error(message, it.range));
        let Expr::Name(target) = &*it.target else { return fail("cannot use assignment expressions with this target") };
        if self.is_in_iterable {
            return fail("assignment expression cannot be used in a comprehension iterable expression");
        }
        let (inner, mut owner) = (self.current, self.current);
        while self.is_comprehension(owner) {
            if self.scopes.symbol(owner, &target.id).is_some_and(|symbol| symbol.is_assigned) {
                return fail(&format!(
                    "assignment expression cannot rebind comprehension iteration variable '{}'",
                    target.id
                ));
            }
            owner = self.scopes[owner].parent.unwrap_or(Scopes::MODULE);
        }
        match self.scopes[owner].kind {
            ScopeKind::Class if owner != inner => {
                return fail("assignment expression within a comprehension cannot be used in a class body");
            }
            ScopeKind::TypeParameters | ScopeKind::Deferred => {
                return fail("named expression cannot be used within a type alias or the definition of a generic");
            }
            _ => {}
        }
        self.expression(&it.value)?;
        self.symbol(&target.id, target.range).is_walrus_target = true;
        self.current = owner;
        self.assign(&target.id, target.range)?;
        let symbol = self.symbol(&target.id, target.range);
        symbol.is_walrus_target = true;
        symbol.is_global |= owner != inner && owner == Scopes::MODULE;
        self.current = inner;
        Ok(())
    }

    fn yields(&mut self, expression: &Expr) -> Checked {
        let scope = self.scope();
        let message = match scope.kind {
            ScopeKind::Function if scope.is_async && expression.is_yield_from_expr() => {
                "'yield from' inside async function"
            }
            ScopeKind::Function => {
                scope.is_generator = true;
                return Ok(());
            }
            ScopeKind::Module | ScopeKind::Class => "'yield' outside function",
            ScopeKind::Comprehension => "'yield' inside comprehension",
            ScopeKind::Generator => "'yield' inside generator expression",
            ScopeKind::TypeParameters | ScopeKind::Deferred => {
                "yield expression cannot be used within a type alias or the definition of a generic"
            }
        };
        Err(self.module.error(message, expression.range()))
    }

    fn awaits(&mut self, what: &str, range: TextRange) -> Checked {
        let owner = self.scopes.chain(self.current).find(|&id| self.scopes[id].kind != ScopeKind::Comprehension);
        let scope = self.scopes.scope_mut(owner.unwrap_or(Scopes::MODULE));
        scope.is_async |= scope.kind == ScopeKind::Generator;
        if scope.is_async { Ok(()) } else { Err(self.module.error(format!("{what} outside async function"), range)) }
    }
}
