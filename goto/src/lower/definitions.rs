//! Lowers functions, classes, type aliases, and their annotations and type parameters.

use frontend::ast::text_size::TextRange;
use frontend::ast::{self, Expr, ExprLambda, Ranged, Stmt, StmtClassDef, StmtTypeAlias, TypeParam};
use frontend::scopes::{Annotations, ScopeKind, TYPE_PARAMETERS};
use frontend::walk::{self, Definition};

use super::calls::{Arguments, Helper};
use super::{Lowerer, TopLevel, constants};
use crate::{BuildKind, Constant, FunctionKind, FunctionParts, Instruction, Operand, Register, Signature};

const BUILD_CLASS: Helper = ("_prim", "build_class");
const ENSURE_ANNOTATIONS: Helper = ("_runtime.names", "ensure_annotations");
const FIRST_PLACEHOLDER: Helper = ("_runtime.names", "first_placeholder");
const NOTE_FIRST_LINE: Helper = ("_runtime.names", "note_first_line");
const MODULE_NAME: Helper = ("_runtime.names", "module_name");
const GENERIC_BASE: Helper = ("_typing.generic", "generic_base");
const TYPE_VAR: Helper = ("_typing.parameters", "type_var");
const PARAM_SPEC: Helper = ("_typing.parameters", "param_spec");
const TYPE_VAR_TUPLE: Helper = ("_typing.parameters", "type_var_tuple");
const TYPE_ALIAS: Helper = ("_typing.parameters", "type_alias");

impl<'a> Lowerer<'a> {
    pub(super) fn function_definition(&mut self, it: Definition<'a>) {
        if it.decorators.iter().any(|decorator| self.is_typing(decorator, &["overload"])) {
            return;
        }
        self.decorated(it.name, it.decorators, |this, dst| {
            let mut parts = this.defaults(it.arguments);
            this.generic(it.type_parameters, it.range, |this, type_parameters| {
                parts.annotations = this.signature_annotations(it);
                let mut inner = this.function_lowerer(it.range, it.arguments);
                inner.code.function.doc = this.docstring(it.body);
                inner.check_arguments(it.arguments);
                inner.block(it.body);
                this.make_function(inner, parts, dst);
                if let Some(src) = type_parameters {
                    let name = this.code.name("__type_params__");
                    this.emit(Instruction::SetAttr { object: dst.into(), name, src });
                }
            });
        });
    }

    pub(super) fn lambda(&mut self, it: &'a ExprLambda, dst: Register) {
        let parts = self.defaults(&it.args);
        let mut inner = self.function_lowerer(it.range, &it.args);
        inner.return_statement(Some(&it.body));
        self.make_function(inner, parts, dst);
    }

    fn function_lowerer(&self, range: TextRange, arguments: &ast::Arguments) -> Self {
        let scope = self.scopes.opened_by(range, ScopeKind::Function);
        let kind = match (self.scopes[scope].is_async, self.scopes[scope].is_generator) {
            (false, false) => FunctionKind::Plain,
            (false, true) => FunctionKind::Generator,
            (true, false) => FunctionKind::Coroutine,
            (true, true) => FunctionKind::AsyncGenerator,
        };
        let signature = Signature {
            positional_only: arguments.posonlyargs.len() as u32,
            positional: walk::positional(arguments).count() as u32,
            keyword_only: arguments.kwonlyargs.len() as u32,
            var_positional: arguments.vararg.is_some(),
            var_keyword: arguments.kwarg.is_some(),
        };
        Lowerer::new(self.unit, scope, kind, signature)
    }

    fn defaults(&mut self, arguments: &'a ast::Arguments) -> FunctionParts {
        let defaults = self.operands(walk::positional(arguments).filter_map(|parameter| parameter.default.as_deref()));
        let keyword_defaults = arguments.kwonlyargs.iter().map(|it| it.default.as_deref().map(|it| self.operand(it)));
        FunctionParts { defaults, keyword_defaults: keyword_defaults.collect(), ..FunctionParts::default() }
    }

    fn signature_annotations(&mut self, it: Definition<'a>) -> Vec<(crate::NameId, Operand)> {
        let named = |parameters: &'a [ast::ArgWithDefault]| parameters.iter().map(|parameter| &parameter.def);
        // This is the order in which CPython evaluates them.
        let parameters = named(&it.arguments.args)
            .chain(named(&it.arguments.posonlyargs))
            .chain(it.arguments.vararg.as_deref())
            .chain(named(&it.arguments.kwonlyargs))
            .chain(it.arguments.kwarg.as_deref());
        parameters
            .map(|parameter| (parameter.arg.as_str(), parameter.annotation.as_deref()))
            .chain([("return", it.returns)])
            .filter_map(|(name, annotation)| self.annotation(annotation?).map(|value| (self.mangled(name), value)))
            .collect()
    }

    pub(super) fn annotation(&mut self, annotation: &'a Expr) -> Option<Operand> {
        match self.scopes.annotations {
            Annotations::Evaluated => Some(self.evaluated_annotation(annotation)),
            Annotations::Postponed => Some(self.code.text(&frontend::unparse(self.unit.module, annotation))),
            Annotations::Erased => None,
        }
    }

    /// Merely naming a type from a module that cannot be analysed is harmless: its placeholder is the annotation.
    fn evaluated_annotation(&mut self, annotation: &'a Expr) -> Operand {
        let imported = self.foreign_names(annotation);
        if imported.is_empty() || annotation.is_name_expr() {
            return self.operand(annotation);
        }
        let (imported, dst, end) = (self.operands(imported), self.code.temporary(), self.code.label());
        let [is_found, placeholder] = self.call_for_parts(FIRST_PLACEHOLDER, &imported);
        self.emit(Instruction::Move { dst, src: placeholder });
        self.branch(is_found, true, end);
        self.evaluate(annotation, dst);
        self.code.place(end);
        dst.into()
    }

    fn docstring(&self, body: &[Stmt]) -> Option<Constant> {
        walk::docstring(body).filter(|_| !self.is_our_model()).map(constants::clean_docstring)
    }

    fn make_function(&mut self, inner: Self, parts: FunctionParts, dst: Register) {
        let captures = self.captures_of(inner.frame()).iter().map(|variable| self.variables[variable]).collect();
        let function = self.code.function.functions.len() as u32;
        self.code.function.functions.push(inner.finish());
        self.emit(Instruction::MakeFunction { dst, parts: Box::new(FunctionParts { function, captures, ..parts }) });
    }

    /// Makes a function with no defaults and no annotations.
    pub(super) fn closure(&mut self, inner: Self) -> Operand {
        let dst = self.code.temporary();
        self.make_function(inner, FunctionParts::default(), dst);
        dst.into()
    }

    /// Evaluates the decorators, has `define` make the object, and binds the decorated result.
    fn decorated(&mut self, name: &str, decorators: &'a [Expr], define: impl FnOnce(&mut Self, Register)) {
        let kept: Vec<_> = decorators.iter().filter(|it| !self.is_typing(it, &["final", "override"])).collect();
        let callees = self.operands(kept.iter().copied());
        let defined = self.code.temporary();
        define(self, defined);
        for (decorator, callee) in kept.into_iter().zip(callees).rev() {
            self.at(decorator.range(), |this| this.call_into(defined, callee, &[defined.into()]));
        }
        self.store(name, defined.into());
    }

    pub(super) fn class_definition(&mut self, it: &'a StmtClassDef) {
        self.decorated(&it.name, &it.decorator_list, |this, dst| {
            this.generic(&it.type_params, it.range, |this, type_parameters| {
                let after = type_parameters.map(|parameters| {
                    this.store(TYPE_PARAMETERS, parameters);
                    this.call_helper(GENERIC_BASE, &[parameters])
                });
                let scope = this.scopes.opened_by(it.range, ScopeKind::Class);
                let mut inner = Lowerer::new(this.unit, scope, FunctionKind::Class, Signature::default());
                inner.class_body(it, after.is_some());
                let mut before = vec![this.closure(inner), this.code.text(&it.name)];
                let mut positional = &it.bases[..];
                if this.is_our_model() && !positional.iter().any(Expr::is_starred_expr) {
                    before.extend(this.erased_bases(std::mem::take(&mut positional)));
                }
                let callee = this.helper(BUILD_CLASS);
                this.call_with(dst, callee, Arguments { before: &before, positional, after, keywords: &it.keywords });
            });
        });
    }

    /// Evaluates the bases of a model's class, without the parts that are only there for the type checker.
    fn erased_bases(&mut self, bases: &'a [Expr]) -> Vec<Operand> {
        let plain = bases.iter().map(|base| base.as_subscript_expr().map_or(base, |subscript| &subscript.value));
        let kept: Vec<_> = plain.filter(|base| !self.is_typing(base, &["Generic", "Protocol"])).collect();
        self.operands(kept)
    }

    fn class_body(&mut self, it: &'a StmtClassDef, is_generic: bool) {
        let scope = &self.scopes[self.scope];
        let module = match self.unit.top_level {
            TopLevel::Exec => self.call_helper(MODULE_NAME, &[]),
            _ => self.read_global("__name__"),
        };
        self.set_member("__module__", module);
        let qualified_name = self.code.text(&scope.qualified_name);
        self.set_member("__qualname__", qualified_name);
        if !self.is_our_model() {
            let first = it.decorator_list.first().map_or(it.range, Ranged::range);
            // The line is no constant, so that a class that has only moved has the same code.
            self.at(first, |this| {
                let namespace = this.own_namespace();
                this.call_helper(NOTE_FIRST_LINE, &[namespace])
            });
        }
        if is_generic {
            let parameters = self.read(TYPE_PARAMETERS);
            self.set_member("__type_params__", parameters.into());
        }
        if let Some(variable) = scope.namespace_cell {
            let value = Some(self.own_namespace());
            self.emit(Instruction::NewCell { dst: self.variables[&variable], value });
        }
        self.prepare_namespace(&it.body);
        self.block(&it.body);
        if !self.is_our_model() {
            let attributes = self.code.texts(scope.static_attributes.iter().map(String::as_str));
            self.set_member("__static_attributes__", attributes);
        }
        if let Some(variable) = scope.class_cell {
            self.set_member("__classcell__", self.variables[&variable].into());
        }
    }

    fn set_member(&mut self, name: &str, src: Operand) {
        let (object, key) = (self.own_namespace(), self.code.text(name));
        self.emit(Instruction::SetItem { object, key, src });
    }

    /// Sets `__annotations__` and `__doc__` before the statements of a class or of the top level run.
    pub(super) fn prepare_namespace(&mut self, body: &[Stmt]) {
        if self.scopes[self.scope].has_annotations && !self.is_our_model() {
            if self.kind == FunctionKind::Module && self.namespace.is_some() {
                let namespace = self.own_namespace();
                self.call_helper(ENSURE_ANNOTATIONS, &[namespace]);
            } else {
                let annotations = self.build(BuildKind::Dict, &[]);
                self.store("__annotations__", annotations.into());
            }
        }
        if let Some(doc) = self.docstring(body) {
            let doc = self.code.constant(doc);
            self.store("__doc__", doc);
        }
    }

    pub(super) fn type_alias(&mut self, it: &'a StmtTypeAlias) {
        if self.is_our_model() {
            return;
        }
        let alias = self.generic(&it.type_params, it.range, |this, parameters| {
            let name = this.code.text(&frontend::unparse(this.unit.module, &it.name));
            let parameters = parameters.unwrap_or_else(|| this.code.constant(Constant::Tuple(Vec::new())));
            let value = this.deferred(Some(&it.value));
            this.call_helper(TYPE_ALIAS, &[name, parameters, value])
        });
        self.assign(&it.name, alias);
    }

    /// Runs `lower` where the type parameters are bound, and gives it their tuple if there are any.
    fn generic<T>(
        &mut self,
        parameters: &'a [TypeParam],
        range: TextRange,
        lower: impl FnOnce(&mut Self, Option<Operand>) -> T,
    ) -> T {
        if parameters.is_empty() || self.is_our_model() {
            return lower(self, None);
        }
        self.inside(range, ScopeKind::TypeParameters, |this| {
            let objects: Vec<Operand> = parameters.iter().map(|parameter| this.type_parameter(parameter)).collect();
            let tuple = this.build(BuildKind::Tuple, &objects);
            lower(this, Some(tuple.into()))
        })
    }

    fn type_parameter(&mut self, parameter: &'a TypeParam) -> Operand {
        let (name, limit) = walk::type_parameter(parameter);
        let (text, default) = (self.code.text(name), self.deferred(self.unit.module.type_default(parameter)));
        let object = match parameter {
            TypeParam::TypeVar(_) => {
                let bound = self.deferred(limit.filter(|limit| !limit.is_tuple_expr()));
                let constraints = self.deferred(limit.filter(|limit| limit.is_tuple_expr()));
                self.call_helper(TYPE_VAR, &[text, bound, constraints, default])
            }
            TypeParam::ParamSpec(_) => self.call_helper(PARAM_SPEC, &[text, default]),
            TypeParam::TypeVarTuple(_) => self.call_helper(TYPE_VAR_TUPLE, &[text, default]),
        };
        self.store(name, object);
        object
    }

    /// Makes a function that evaluates `value`, or gives `None` when there is no value.
    fn deferred(&mut self, value: Option<&'a Expr>) -> Operand {
        let Some(value) = value else { return self.none() };
        let scope = self.scopes.opened_by(value.range(), ScopeKind::Deferred);
        let mut inner = Lowerer::new(self.unit, scope, FunctionKind::Plain, Signature::default());
        inner.return_statement(Some(value));
        self.closure(inner)
    }
}
