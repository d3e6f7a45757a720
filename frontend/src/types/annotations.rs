//! Reads the type that an annotation declares.

use rustpython_ast::{Constant, Expr, ExprSubscript, Operator};

use super::{Site, Type, Types};
use crate::{parse_expression, walk, with_stack};

impl Types<'_> {
    /// A tuple of classes, as in an `except` clause, reads as their union.
    pub fn of_annotation(&self, site: Site, annotation: &Expr) -> Type {
        let read = |inner: &Expr| with_stack(|| self.of_annotation(site, inner));
        match annotation {
            Expr::Constant(it) => match &it.value {
                Constant::None => Type::named("None"),
                Constant::Ellipsis => Type::named("..."),
                Constant::Str(text) => match parse_expression(text.trim()).as_ref().map(|quoted| &quoted.body[..]) {
                    Ok([rustpython_ast::Stmt::Expr(quoted)]) => read(&quoted.value),
                    _ => Type::Unknown,
                },
                _ => Type::Unknown,
            },
            Expr::BinOp(it) if it.op == Operator::BitOr => Type::union([read(&it.left), read(&it.right)]),
            Expr::Tuple(it) => Type::union(it.elts.iter().map(read)),
            Expr::Subscript(it) => self.of_subscripted(site, it),
            _ => self.of_path(site, annotation).map(|named| match named {
                Type::Class(class) => Type::Instance(*class),
                Type::External(name) => self.of_external_class(site, name),
                _ => Type::Unknown,
            }),
        }
    }

    /// Resolves a dotted name. One in quotes has no symbol, so it is looked up at the top level.
    fn of_path(&self, site: Site, path: &Expr) -> Type {
        match path {
            Expr::Name(it) => self.of_name(site, &it.id),
            Expr::Attribute(it) => self.of_member(&with_stack(|| self.of_path(site, &it.value)), &it.attr),
            _ => Type::Unknown,
        }
    }

    fn of_external_class(&self, site: Site, dotted: &str) -> Type {
        let (module, name) = dotted.rsplit_once('.').unwrap_or(("", dotted));
        match (module, name) {
            ("typing", "Any" | "Final" | "ClassVar") => Type::Unknown,
            ("typing", "Self") => {
                let classes = self.unit(site).scopes.chain(site.scope).map(|scope| Site { scope, ..site });
                classes.into_iter().find(|&it| self.is_class(it)).map_or(Type::Unknown, Type::Instance)
            }
            ("typing", "List" | "Dict" | "Set" | "FrozenSet" | "Tuple" | "Type") => Type::named(&name.to_lowercase()),
            ("builtins" | "typing" | "collections.abc", _) => Type::named(name),
            _ => Type::named(dotted),
        }
    }

    fn of_subscripted(&self, site: Site, it: &ExprSubscript) -> Type {
        let written = it.slice.as_tuple_expr().map_or(std::slice::from_ref(&*it.slice), |tuple| &tuple.elts);
        let arguments = || written.iter().map(|argument| with_stack(|| self.of_annotation(site, argument)));
        match walk::last_name(&it.value) {
            Some("Optional") => Type::union(arguments().chain([Type::named("None")])),
            Some("Union") => Type::union(arguments()),
            Some("Annotated" | "Final" | "ClassVar") => arguments().next().unwrap_or(Type::Unknown),
            Some("Literal") => Type::union(
                written.iter().map(|it| it.as_constant_expr().map_or(Type::Unknown, |it| Type::of_constant(&it.value))),
            ),
            Some("Callable") => {
                Type::generic("Callable", [Type::named("...")].into_iter().chain(arguments().nth(1)).collect())
            }
            _ => match (self.of_annotation(site, &it.value), arguments().collect::<Vec<_>>()) {
                (ref class, ref inner) if let (true, [Type::Instance(of)]) = (class.is("type"), &inner[..]) => {
                    Type::Class(*of)
                }
                (Type::Named(name, _), inner) => Type::generic(&name, inner),
                (other, _) => other,
            },
        }
    }
}
