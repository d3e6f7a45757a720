//! Infers the types of expressions.

use rustpython_ast::{Constant, Expr, ExprCall, ExprSubscript, Operator, UnaryOp};

use super::{Site, Type, Types, builtins};
use crate::scopes::ScopeKind;
use crate::{walk, with_stack};

impl Type {
    pub(super) fn of_constant(value: &Constant) -> Self {
        Self::named(match value {
            Constant::None => "None",
            Constant::Bool(_) => "bool",
            Constant::Str(_) => "str",
            Constant::Bytes(_) => "bytes",
            Constant::Int(_) => "int",
            Constant::Tuple(_) => "tuple",
            Constant::Float(_) => "float",
            Constant::Complex { .. } => "complex",
            Constant::Ellipsis => "EllipsisType",
        })
    }
}

impl Types<'_> {
    pub fn of_expression(&self, site: Site, expression: &Expr) -> Type {
        let infer = |inner: &Expr| with_stack(|| self.of_expression(site, inner));
        let any_of = |items: &[Expr]| Type::union(items.iter().map(infer));
        match expression {
            Expr::Constant(it) => Type::of_constant(&it.value),
            Expr::JoinedStr(_) | Expr::FormattedValue(_) => Type::named("str"),
            Expr::Name(it) => self.of_name(site, &it.id),
            Expr::NamedExpr(it) => infer(&it.value),
            Expr::Compare(_) => Type::named("bool"),
            Expr::BoolOp(it) => any_of(&it.values),
            Expr::IfExp(it) => Type::union([infer(&it.body), infer(&it.orelse)]),
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => Type::named("bool"),
            Expr::UnaryOp(it) => {
                infer(&it.operand).map(|of| if of.is("bool") { Type::named("int") } else { of.clone() })
            }
            Expr::BinOp(it) => {
                let is_inverse =
                    it.op == Operator::Pow && it.right.as_unary_op_expr().is_some_and(|it| it.op == UnaryOp::USub);
                self.of_operator(&infer(&it.left), if is_inverse { Operator::Div } else { it.op }, &infer(&it.right))
            }
            Expr::List(it) => Type::generic("list", vec![any_of(&it.elts)]),
            Expr::Set(it) => Type::generic("set", vec![any_of(&it.elts)]),
            Expr::Tuple(it) if it.elts.iter().any(Expr::is_starred_expr) => {
                Type::generic("tuple", vec![any_of(&it.elts), Type::named("...")])
            }
            Expr::Tuple(it) => Type::generic("tuple", it.elts.iter().map(infer).collect()),
            Expr::Dict(it) if it.keys.iter().any(Option::is_none) => Type::named("dict"),
            Expr::Dict(it) => {
                Type::generic("dict", vec![Type::union(it.keys.iter().flatten().map(infer)), any_of(&it.values)])
            }
            Expr::Starred(it) => self.of_item(&infer(&it.value), None),
            Expr::ListComp(_) => self.of_comprehension(site, "list", expression),
            Expr::SetComp(_) => self.of_comprehension(site, "set", expression),
            Expr::DictComp(_) => self.of_comprehension(site, "dict", expression),
            Expr::GeneratorExp(_) => self.of_comprehension(site, "Iterator", expression),
            Expr::Lambda(it) => {
                Type::Function(Site { scope: self.unit(site).scopes.opened_by(it.range, ScopeKind::Function), ..site })
            }
            Expr::Attribute(it) => self.of_member(&infer(&it.value), &self.scope(site).mangle(&it.attr)),
            Expr::Subscript(it) => infer(&it.value).map(|container| self.of_subscript(container, it)),
            Expr::Call(it) => self.of_call_expression(site, it),
            Expr::Await(it) => infer(&it.value).map(|awaited| match awaited {
                Type::Named(name, inner) if name == "Awaitable" && inner.len() == 1 => inner[0].clone(),
                _ => Type::Unknown,
            }),
            Expr::Slice(_) => Type::named("slice"),
            Expr::Yield(_) | Expr::YieldFrom(_) => Type::Unknown,
        }
    }

    fn of_comprehension(&self, site: Site, class: &str, whole: &Expr) -> Type {
        let inner = Site { scope: self.unit(site).scopes.of_comprehension(whole), ..site };
        let results = walk::comprehension(whole).map(|parts| parts.1).unwrap_or_default();
        Type::generic(class, results.into_iter().map(|result| self.of_expression(inner, result)).collect())
    }

    pub(super) fn of_operator(&self, left: &Type, operator: Operator, right: &Type) -> Type {
        left.map(|left| match left {
            Type::Instance(_) => self.of_method_call(left, builtins::operator_method(operator)),
            _ if left.is("str") && operator == Operator::Mod => left.clone(),
            _ => right.map(|right| builtins::of_operator(left, operator, right)),
        })
    }

    fn of_subscript(&self, container: &Type, it: &ExprSubscript) -> Type {
        match container {
            Type::Instance(_) => self.of_method_call(container, "__getitem__"),
            Type::Class(_) => container.clone(),
            Type::Named(name, inner) if name == "dict" || name.ends_with("Mapping") => {
                inner.get(1).cloned().unwrap_or(Type::Unknown)
            }
            _ if it.slice.is_slice_expr() && container.is("tuple") => Type::named("tuple"),
            _ if it.slice.is_slice_expr() => container.clone(),
            _ => {
                let index = it.slice.as_constant_expr().and_then(|index| usize::try_from(index.value.as_int()?).ok());
                self.of_item(container, index)
            }
        }
    }

    /// The type of any item of an iterable, or of the one at `index`.
    pub(super) fn of_item(&self, iterable: &Type, index: Option<usize>) -> Type {
        iterable.map(|iterable| match iterable {
            Type::Instance(_) => self.of_method_call(iterable, "__iter__").map(|iterator| match iterator {
                Type::Instance(_) => self.of_method_call(iterator, "__next__"),
                other => builtins::of_item(other, None),
            }),
            other => builtins::of_item(other, index),
        })
    }

    fn of_call_expression(&self, site: Site, call: &ExprCall) -> Type {
        let callee = with_stack(|| self.of_expression(site, &call.func));
        match &callee {
            Type::External(name) if name == "builtins.super" => {
                let mut around = self.unit(site).scopes.chain(site.scope).map(|scope| Site { scope, ..site });
                around.find(|&it| self.is_class(it)).map_or(Type::Unknown, Type::Super)
            }
            Type::External(_) | Type::Method(..) => {
                let arguments: Vec<Type> =
                    call.args.iter().map(|it| with_stack(|| self.of_expression(site, it))).collect();
                self.of_call(&callee, &arguments)
            }
            _ => self.of_call(&callee, &[]),
        }
    }

    pub(super) fn of_call(&self, callee: &Type, arguments: &[Type]) -> Type {
        callee.map(|callee| match callee {
            Type::Class(class) => Type::Instance(*class),
            Type::Function(function) => match (self.scope(*function), self.of_result(*function)) {
                (scope, _) if scope.is_generator && !self.has_declared_result(*function) => {
                    Type::named(if scope.is_async { "AsyncIterator" } else { "Iterator" })
                }
                (scope, result) if scope.is_async && !scope.is_generator => Type::generic("Awaitable", vec![result]),
                (_, result) => result,
            },
            Type::Instance(_) => self.of_method_call(callee, "__call__"),
            Type::Named(name, inner) if name == "Callable" && inner.len() == 2 => inner[1].clone(),
            Type::External(name) => builtins::of_call(name, arguments, |iterable| self.of_item(iterable, None)),
            Type::Method(receiver, name) => builtins::of_method_call(receiver, name, arguments),
            _ => Type::Unknown,
        })
    }

    pub(super) fn of_method_call(&self, receiver: &Type, name: &str) -> Type {
        // An instance as `__call__` could lead back here for ever.
        self.of_member(receiver, name).map(|method| match method {
            Type::Instance(_) => Type::Unknown,
            method => self.of_call(method, &[]),
        })
    }

    fn has_declared_result(&self, function: Site) -> bool {
        let bindings = self.bindings.slots.get(&super::Slot::Result(function));
        bindings.is_some_and(|bindings| matches!(bindings[0], super::Binding::Declared(..)))
    }
}
