//! Converts a syntax tree to JSON with the node names, fields and positions of Python's `ast`.

use rustpython_ast::text_size::TextRange;
use rustpython_ast::*;
use serde_json::{Map, Value, json};

use crate::scopes::{ScopeKind, Scopes};
use crate::types::{Site, Type, Types};
use crate::{Module, code_points, parse_expression, quote, walk, with_stack};

/// Converts the first unit. An assignment to one name becomes an `AnnAssign` where its type can be inferred, and
/// `returns` is filled in likewise. Such annotations have `"inferred": true`.
pub(super) fn annotated(types: &Types<'_>) -> Value {
    let site = Site { unit: 0, scope: Scopes::MODULE };
    let module = &types.unit(site).module;
    let body = module.body.json(Context { module, types, site, position: None });
    json!({"_type": "Module", "body": body, "type_ignores": []})
}

#[derive(Clone, Copy)]
struct Context<'a> {
    module: &'a Module,
    types: &'a Types<'a>,
    site: Site,
    /// Replaces the positions of the nodes of an inferred annotation, which is not in the source.
    position: Option<TextRange>,
}

trait Json {
    fn json(&self, context: Context<'_>) -> Value;
}

/// Builds a node from the fields of `$it`. `field as key` renames one.
macro_rules! node {
    ($context:ident, $kind:expr, $it:ident $(, $field:ident $(as $key:literal)?)*) => {
        $context.node($kind, Some($it.range), vec![$(([$($key,)? stringify!($field)][0], $it.$field.json($context))),*])
    };
}

impl Context<'_> {
    fn node(self, kind: &str, range: Option<TextRange>, fields: Vec<(&str, Value)>) -> Value {
        let mut node = Map::from_iter([("_type".to_owned(), kind.into())]);
        node.extend(fields.into_iter().map(|(key, value)| (key.to_owned(), value)));
        if let Some(range) = range.map(|range| self.position.unwrap_or(range)) {
            for (prefix, offset) in [("", range.start()), ("end_", range.end())] {
                let (line, column) = self.module.lines.byte_position(offset.into());
                node.extend([(format!("{prefix}lineno"), line.into()), (format!("{prefix}col_offset"), column.into())]);
            }
        }
        Value::Object(node)
    }

    fn inside(self, range: TextRange, kind: ScopeKind) -> Self {
        let scope = self.types.unit(self.site).scopes.opened_by(range, kind);
        Self { site: Site { scope, ..self.site }, ..self }
    }

    fn inferred(self, of: &Type, position: TextRange) -> Option<Value> {
        let parsed = parse_expression(&self.types.text(of)?).ok()?;
        let mut annotation = parsed.body.first()?.as_expr_stmt()?.value.json(Self { position: Some(position), ..self });
        annotation["inferred"] = true.into();
        Some(annotation)
    }

    fn assignment(self, it: &StmtAssign) -> Value {
        let annotation = match &it.targets[..] {
            [target @ (Expr::Name(_) | Expr::Attribute(_))] => {
                // An empty display says less than what the name is given elsewhere.
                let is_empty = walk::items(&it.value).is_some_and(<[Expr]>::is_empty)
                    || it.value.as_dict_expr().is_some_and(|it| it.keys.is_empty());
                self.inferred(
                    &self.types.of_expression(self.site, if is_empty { target } else { &it.value }),
                    target.range(),
                )
            }
            _ => None,
        };
        let Some(annotation) = annotation else { return node!(self, "Assign", it, targets, value, type_comment) };
        let simple = u8::from(it.targets[0].is_name_expr()).into();
        let fields = vec![
            ("target", it.targets[0].json(self)),
            ("annotation", annotation),
            ("value", it.value.json(self)),
            ("simple", simple),
        ];
        self.node("AnnAssign", Some(it.range), fields)
    }

    fn definition(self, it: walk::Definition<'_>) -> Value {
        let inner = self.inside(it.range, ScopeKind::Function);
        let inferred = || {
            let result = Some(self.types.of_result(inner.site)).filter(|_| !self.types.scope(inner.site).is_generator);
            self.inferred(&result?, TextRange::empty(it.range.start()))
        };
        let fields = vec![
            ("name", it.name.into()),
            ("args", it.arguments.json(self)),
            ("body", it.body.json(inner)),
            ("decorator_list", it.decorators.json(self)),
            ("returns", it.returns.map(|it| it.json(self)).or_else(inferred).into()),
            ("type_comment", Value::Null),
            ("type_params", it.type_parameters.json(self)),
        ];
        self.node(if it.is_async { "AsyncFunctionDef" } else { "FunctionDef" }, Some(it.range), fields)
    }

    fn class(self, it: &StmtClassDef) -> Value {
        let fields = vec![
            ("name", it.name.json(self)),
            ("bases", it.bases.json(self)),
            ("keywords", it.keywords.json(self)),
            ("body", it.body.json(self.inside(it.range, ScopeKind::Class))),
            ("decorator_list", it.decorator_list.json(self)),
            ("type_params", it.type_params.json(self)),
        ];
        self.node("ClassDef", Some(it.range), fields)
    }
}

impl Json for Stmt {
    fn json(&self, c: Context<'_>) -> Value {
        with_stack(|| match self {
            Stmt::FunctionDef(_) | Stmt::AsyncFunctionDef(_) => {
                walk::definition(self).map(|it| c.definition(it)).into()
            }
            Stmt::ClassDef(it) => c.class(it),
            Stmt::Assign(it) => c.assignment(it),
            Stmt::Return(it) => node!(c, "Return", it, value),
            Stmt::Delete(it) => node!(c, "Delete", it, targets),
            Stmt::TypeAlias(it) => node!(c, "TypeAlias", it, name, type_params, value),
            Stmt::AugAssign(it) => node!(c, "AugAssign", it, target, op, value),
            Stmt::AnnAssign(it) => node!(c, "AnnAssign", it, target, annotation, value, simple),
            Stmt::For(it) => node!(c, "For", it, target, iter, body, orelse, type_comment),
            Stmt::AsyncFor(it) => node!(c, "AsyncFor", it, target, iter, body, orelse, type_comment),
            Stmt::While(it) => node!(c, "While", it, test, body, orelse),
            Stmt::If(it) => node!(c, "If", it, test, body, orelse),
            Stmt::With(it) => node!(c, "With", it, items, body, type_comment),
            Stmt::AsyncWith(it) => node!(c, "AsyncWith", it, items, body, type_comment),
            Stmt::Match(it) => node!(c, "Match", it, subject, cases),
            Stmt::Raise(it) => node!(c, "Raise", it, exc, cause),
            Stmt::Try(it) => node!(c, "Try", it, body, handlers, orelse, finalbody),
            Stmt::TryStar(it) => node!(c, "TryStar", it, body, handlers, orelse, finalbody),
            Stmt::Assert(it) => node!(c, "Assert", it, test, msg),
            Stmt::Import(it) => node!(c, "Import", it, names),
            Stmt::ImportFrom(it) => node!(c, "ImportFrom", it, module, names, level),
            Stmt::Global(it) => node!(c, "Global", it, names),
            Stmt::Nonlocal(it) => node!(c, "Nonlocal", it, names),
            Stmt::Expr(it) => node!(c, "Expr", it, value),
            Stmt::Pass(it) => node!(c, "Pass", it),
            Stmt::Break(it) => node!(c, "Break", it),
            Stmt::Continue(it) => node!(c, "Continue", it),
        })
    }
}

impl Json for Expr {
    fn json(&self, c: Context<'_>) -> Value {
        with_stack(|| match self {
            Expr::BoolOp(it) => node!(c, "BoolOp", it, op, values),
            Expr::NamedExpr(it) => node!(c, "NamedExpr", it, target, value),
            Expr::BinOp(it) => node!(c, "BinOp", it, left, op, right),
            Expr::UnaryOp(it) => node!(c, "UnaryOp", it, op, operand),
            Expr::Lambda(it) => node!(c, "Lambda", it, args, body),
            Expr::IfExp(it) => node!(c, "IfExp", it, test, body, orelse),
            Expr::Dict(it) => node!(c, "Dict", it, keys, values),
            Expr::Set(it) => node!(c, "Set", it, elts),
            Expr::ListComp(it) => node!(c, "ListComp", it, elt, generators),
            Expr::SetComp(it) => node!(c, "SetComp", it, elt, generators),
            Expr::DictComp(it) => node!(c, "DictComp", it, key, value, generators),
            Expr::GeneratorExp(it) => node!(c, "GeneratorExp", it, elt, generators),
            Expr::Await(it) => node!(c, "Await", it, value),
            Expr::Yield(it) => node!(c, "Yield", it, value),
            Expr::YieldFrom(it) => node!(c, "YieldFrom", it, value),
            Expr::Compare(it) => node!(c, "Compare", it, left, ops, comparators),
            Expr::Call(it) => node!(c, "Call", it, func, args, keywords),
            Expr::FormattedValue(it) => node!(c, "FormattedValue", it, value, conversion, format_spec),
            Expr::JoinedStr(it) => node!(c, "JoinedStr", it, values),
            Expr::Constant(it) => node!(c, "Constant", it, value, kind),
            Expr::Attribute(it) => node!(c, "Attribute", it, value, attr, ctx),
            Expr::Subscript(it) => node!(c, "Subscript", it, value, slice, ctx),
            Expr::Starred(it) => node!(c, "Starred", it, value, ctx),
            Expr::Name(it) => node!(c, "Name", it, id, ctx),
            Expr::List(it) => node!(c, "List", it, elts, ctx),
            Expr::Tuple(it) => node!(c, "Tuple", it, elts, ctx),
            Expr::Slice(it) => node!(c, "Slice", it, lower, upper, step),
        })
    }
}

impl Json for Pattern {
    fn json(&self, c: Context<'_>) -> Value {
        match self {
            Pattern::MatchValue(it) => node!(c, "MatchValue", it, value),
            Pattern::MatchSingleton(it) => node!(c, "MatchSingleton", it, value),
            Pattern::MatchSequence(it) => node!(c, "MatchSequence", it, patterns),
            Pattern::MatchMapping(it) => node!(c, "MatchMapping", it, keys, patterns, rest),
            Pattern::MatchClass(it) => node!(c, "MatchClass", it, cls, patterns, kwd_attrs, kwd_patterns),
            Pattern::MatchStar(it) => node!(c, "MatchStar", it, name),
            Pattern::MatchAs(it) => node!(c, "MatchAs", it, pattern, name),
            Pattern::MatchOr(it) => node!(c, "MatchOr", it, patterns),
        }
    }
}

impl Json for TypeParam {
    fn json(&self, c: Context<'_>) -> Value {
        let mut node = match self {
            TypeParam::TypeVar(it) => node!(c, "TypeVar", it, name, bound),
            TypeParam::ParamSpec(it) => node!(c, "ParamSpec", it, name),
            TypeParam::TypeVarTuple(it) => node!(c, "TypeVarTuple", it, name),
        };
        node["default_value"] = c.module.type_default(self).map(|default| default.json(c)).into();
        node
    }
}

impl Json for Arguments {
    fn json(&self, c: Context<'_>) -> Value {
        let names = |parameters: &[ArgWithDefault]| parameters.iter().map(|it| it.def.json(c)).collect();
        let fields = vec![
            ("posonlyargs", names(&self.posonlyargs)),
            ("args", names(&self.args)),
            ("vararg", self.vararg.json(c)),
            ("kwonlyargs", names(&self.kwonlyargs)),
            ("kw_defaults", self.kwonlyargs.iter().map(|it| it.default.json(c)).collect()),
            ("kwarg", self.kwarg.json(c)),
            ("defaults", walk::positional(self).flat_map(|it| &it.default).map(|it| it.json(c)).collect()),
        ];
        c.node("arguments", None, fields)
    }
}

/// What JSON cannot hold exactly is written as a Python literal in an object.
impl Json for Constant {
    fn json(&self, c: Context<'_>) -> Value {
        let literal = |class: &str, text: String| json!({"_type": class, "repr": text});
        match self {
            Constant::None => Value::Null,
            Constant::Bool(value) => (*value).into(),
            Constant::Int(value) => {
                i64::try_from(value).map_or_else(|_| literal("int", value.to_string()), Value::from)
            }
            Constant::Float(value) if value.is_finite() => (*value).into(),
            Constant::Float(_) => literal("float", "inf".to_owned()),
            Constant::Complex { imag, .. } => literal("complex", format!("{imag}j")),
            Constant::Str(text) => {
                let points = code_points(text);
                let whole: Option<String> = points.iter().copied().map(char::from_u32).collect();
                whole.map_or_else(|| literal("str", quote(&points, false)), Value::from)
            }
            Constant::Bytes(bytes) => {
                literal("bytes", quote(&bytes.iter().map(|&it| it.into()).collect::<Vec<_>>(), true))
            }
            Constant::Tuple(items) => items.json(c),
            Constant::Ellipsis => literal("ellipsis", "...".to_owned()),
        }
    }
}

macro_rules! convert {
    ($($of:ty => |$it:ident, $context:pat_param| $value:expr;)*) => {
        $(impl Json for $of {
            fn json(&self, $context: Context<'_>) -> Value {
                let $it = self;
                $value
            }
        })*
    };
}

convert! {
    Arg => |it, c| node!(c, "arg", it, arg, annotation, type_comment);
    Keyword => |it, c| node!(c, "keyword", it, arg, value);
    Alias => |it, c| node!(c, "alias", it, name, asname);
    ExceptHandler => |it, c| {
        let ExceptHandler::ExceptHandler(it) = it;
        node!(c, "ExceptHandler", it, type_ as "type", name, body)
    };
    WithItem => |it, c| {
        c.node("withitem", None, vec![("context_expr", it.context_expr.json(c)), ("optional_vars", it.optional_vars.json(c))])
    };
    MatchCase => |it, c| {
        c.node("match_case", None, vec![("pattern", it.pattern.json(c)), ("guard", it.guard.json(c)), ("body", it.body.json(c))])
    };
    Comprehension => |it, c| {
        let (target, iter) = (("target", it.target.json(c)), ("iter", it.iter.json(c)));
        c.node("comprehension", None, vec![target, iter, ("ifs", it.ifs.json(c)), ("is_async", it.is_async.json(c))])
    };
    ExprContext => |it, c| c.node(&format!("{it:?}"), None, Vec::new());
    BoolOp => |it, c| c.node(&format!("{it:?}"), None, Vec::new());
    Operator => |it, c| c.node(&format!("{it:?}"), None, Vec::new());
    UnaryOp => |it, c| c.node(&format!("{it:?}"), None, Vec::new());
    CmpOp => |it, c| c.node(&format!("{it:?}"), None, Vec::new());
    ConversionFlag => |it, _| (*it as i8).into();
    Identifier => |it, _| it.as_str().into();
    String => |it, _| it.as_str().into();
    Int => |it, _| it.to_u32().into();
    bool => |it, _| u8::from(*it).into();
}

impl<T: Json> Json for [T] {
    fn json(&self, context: Context<'_>) -> Value {
        self.iter().map(|item| item.json(context)).collect()
    }
}

impl<T: Json> Json for Option<T> {
    fn json(&self, context: Context<'_>) -> Value {
        self.as_ref().map(|value| value.json(context)).into()
    }
}

impl<T: Json> Json for Box<T> {
    fn json(&self, context: Context<'_>) -> Value {
        T::json(self, context)
    }
}
