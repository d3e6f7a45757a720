//! Refuses what the grammar accepts and CPython does not, where no symbol table is needed to tell.

use std::collections::{BTreeSet, HashSet};

use rustpython_ast::text_size::TextRange;
use rustpython_ast::{
    Constant, Expr, ExprCall, ExprContext, Operator, Pattern, PatternMatchMapping, Ranged, Stmt, StmtImportFrom,
    StmtMatch,
};

use crate::walk::{self, Compound, TryBlock};
use crate::{Diagnostic, Module, with_stack};

const FEATURES: [&str; 9] = [
    "absolute_import",
    "annotations",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
];
/// CPython's limit on loops, `try` and `with` blocks inside one another in one function.
const MAX_BLOCKS: usize = 21;

type Checked = Result<(), Diagnostic>;

/// The `__future__` imports that change anything.
pub(crate) struct Futures {
    pub annotations: bool,
}

pub(crate) fn validate(module: &Module) -> Result<Futures, Diagnostic> {
    let body = &module.body[usize::from(walk::docstring(&module.body).is_some())..];
    let imports: Vec<_> = body.iter().map_while(future_import).collect();
    let mut futures = Futures { annotations: false };
    for feature in imports.iter().flat_map(|import| &import.names) {
        if feature.name.as_str() == "barry_as_FLUFL" {
            return Err(Diagnostic::new("unsupported", "barry_as_FLUFL is not supported", module.span(feature.range)));
        }
        if !FEATURES.contains(&feature.name.as_str()) {
            return Err(module.error(format!("future feature {} is not defined", feature.name), feature.range));
        }
        futures.annotations |= feature.name.as_str() == "annotations";
    }
    Validator { module }.block(&body[imports.len()..], Context::default())?;
    Ok(futures)
}

fn future_import(statement: &Stmt) -> Option<&StmtImportFrom> {
    let import = statement.as_import_from_stmt()?;
    let is_absolute = import.level.is_none_or(|level| level.to_u32() == 0);
    (is_absolute && import.module.as_deref() == Some("__future__")).then_some(import)
}

#[derive(Clone, Copy, Default)]
struct Context {
    in_function: bool,
    in_loop: bool,
    /// Inside an `except*` clause of this function.
    in_star: bool,
    /// Inside an `except*` clause, with no loop between.
    in_star_of_loop: bool,
    blocks: usize,
}

struct Validator<'a> {
    module: &'a Module,
}

impl Validator<'_> {
    fn require(&self, condition: bool, message: &str, range: TextRange) -> Checked {
        if condition { Ok(()) } else { Err(self.module.error(message, range)) }
    }

    fn block(&self, body: &[Stmt], context: Context) -> Checked {
        body.iter().try_for_each(|statement| with_stack(|| self.statement(statement, context)))
    }

    fn statement(&self, statement: &Stmt, context: Context) -> Checked {
        self.require(context.blocks <= MAX_BLOCKS, "too many statically nested blocks", statement.range())?;
        self.simple_statement(statement, context)?;
        let definition = walk::definition(statement);
        let unpacked = definition.and_then(|it| it.arguments.vararg.as_ref()?.annotation.as_deref());
        for operand in walk::operands(statement) {
            let is_base =
                statement.as_class_def_stmt().is_some_and(|it| it.bases.as_ptr_range().contains(&(operand as _)));
            self.expression(operand, is_base || unpacked.is_some_and(|it| std::ptr::eq(it, operand)))?;
        }
        let nested = Context { blocks: context.blocks + 1, ..context };
        let in_loop = Context { in_loop: true, in_star_of_loop: false, ..nested };
        match (statement, walk::compound(statement)) {
            (Stmt::ClassDef(it), _) => self.block(&it.body, Context::default()),
            (Stmt::While(it), _) => self.block(&it.body, in_loop).and_then(|()| self.block(&it.orelse, context)),
            (_, Some(Compound::Definition(it))) => {
                self.block(it.body, Context { in_function: true, ..Context::default() })
            }
            (_, Some(Compound::For(it))) => {
                self.target(it.target, "assign to")?;
                self.block(it.body, in_loop).and_then(|()| self.block(it.orelse, context))
            }
            (_, Some(Compound::With { items, body, .. })) => {
                items.iter().flat_map(|item| &item.optional_vars).try_for_each(|it| self.target(it, "assign to"))?;
                self.block(body, Context { blocks: context.blocks + items.len(), ..context })
            }
            (_, Some(Compound::Try(it))) => self.try_block(it, nested),
            _ => walk::blocks(statement).into_iter().try_for_each(|block| self.block(block, context)),
        }
    }

    fn simple_statement(&self, statement: &Stmt, context: Context) -> Checked {
        const IN_STAR: &str = "'break', 'continue' and 'return' cannot appear in an except* block";
        let range = statement.range();
        let is_single = |target: &Expr| matches!(target, Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_));
        match statement {
            Stmt::Return(_) if context.in_star => self.require(false, IN_STAR, range),
            Stmt::Break(_) | Stmt::Continue(_) if context.in_star_of_loop => self.require(false, IN_STAR, range),
            Stmt::Return(_) => self.require(context.in_function, "'return' outside function", range),
            Stmt::Break(_) => self.require(context.in_loop, "'break' outside loop", range),
            Stmt::Continue(_) => self.require(context.in_loop, "'continue' not properly in loop", range),
            Stmt::Assign(it) => it.targets.iter().try_for_each(|target| self.target(target, "assign to")),
            Stmt::Delete(it) => it.targets.iter().try_for_each(|target| self.target(target, "delete")),
            Stmt::AugAssign(it) => {
                let message = format!("'{}' is an illegal expression for augmented assignment", describe(&it.target));
                self.require(is_single(&it.target), &message, it.target.range())
            }
            Stmt::AnnAssign(it) => {
                self.require(is_single(&it.target), "illegal target for annotation", it.target.range())
            }
            Stmt::Match(it) => self.match_statement(it),
            _ => {
                let message = "from __future__ imports must occur at the beginning of the file";
                self.require(future_import(statement).is_none(), message, range)
            }
        }
    }

    fn try_block(&self, it: TryBlock<'_>, context: Context) -> Checked {
        self.block(it.body, context)?;
        for (index, clause) in it.clauses().enumerate() {
            let is_last = index + 1 == it.handlers.len();
            self.require(clause.type_.is_some() || is_last, "default 'except:' must be last", clause.range)?;
            let (in_star, in_star_of_loop) = (context.in_star || it.is_star, context.in_star_of_loop || it.is_star);
            self.block(&clause.body, Context { in_star, in_star_of_loop, blocks: context.blocks + 1, ..context })?;
        }
        self.block(it.orelse, Context { blocks: context.blocks - 1, ..context })?;
        self.block(it.finally, context)
    }

    fn target(&self, target: &Expr, verb: &str) -> Checked {
        match (target, walk::items(target)) {
            (Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_), _) => Ok(()),
            (Expr::Starred(it), _) if verb != "delete" => self.target(&it.value, verb),
            (_, Some(items)) => {
                let stars = items.iter().filter(|item| item.is_starred_expr()).count();
                self.require(stars < 2, "multiple starred expressions in assignment", target.range())?;
                items.iter().try_for_each(|item| self.target(item, verb))
            }
            _ => self.require(false, &format!("cannot {verb} {}", describe(target)), target.range()),
        }
    }

    fn expression(&self, expression: &Expr, may_be_starred: bool) -> Checked {
        let range = expression.range();
        match expression {
            Expr::Starred(it) if it.ctx == ExprContext::Store => {
                self.require(may_be_starred, "starred assignment target must be in a list or tuple", range)?;
            }
            Expr::Starred(_) => self.require(may_be_starred, "can't use starred expression here", range)?,
            Expr::Attribute(it) if it.ctx == ExprContext::Store => {
                self.require(it.attr.as_str() != "__debug__", "cannot assign to __debug__", range)?;
            }
            Expr::Call(it) => self.call(it)?,
            _ => {}
        }
        if let Some((clauses, _)) = walk::comprehension(expression) {
            clauses.iter().try_for_each(|clause| self.target(&clause.target, "assign to"))?;
        }
        let spreads = matches!(expression, Expr::Tuple(_) | Expr::List(_) | Expr::Set(_) | Expr::Call(_));
        walk::children(expression).into_iter().try_for_each(|child| with_stack(|| self.expression(child, spreads)))
    }

    fn call(&self, call: &ExprCall) -> Checked {
        call.keywords.iter().try_for_each(|keyword| {
            self.require(keyword.arg.as_deref() != Some("__debug__"), "cannot assign to __debug__", keyword.range)
        })
    }

    fn match_statement(&self, statement: &StmtMatch) -> Checked {
        for (index, case) in statement.cases.iter().enumerate() {
            self.pattern(&case.pattern, case.guard.is_some() || index + 1 == statement.cases.len())?;
            self.require(!case.pattern.is_match_star(), "invalid syntax", case.pattern.range())?;
        }
        Ok(())
    }

    fn pattern(&self, pattern: &Pattern, may_always_match: bool) -> Checked {
        let range = pattern.range();
        let inner = walk::subpatterns(pattern);
        let stars = inner.iter().filter(|it| it.is_match_star()).count();
        self.require(stars == 0 || pattern.is_match_sequence(), "invalid syntax", range)?;
        self.require(stars < 2, "multiple starred names in sequence pattern", range)?;
        if let Some(name) = first_repeat(walk::captures(pattern)) {
            return self.require(false, &format!("multiple assignments to name '{name}' in pattern"), range);
        }
        match pattern {
            Pattern::MatchAs(it) => match (&it.pattern, &it.name) {
                (Some(inner), _) => return self.pattern(inner, may_always_match),
                (None, Some(name)) => {
                    let message = format!("name capture '{name}' makes remaining patterns unreachable");
                    self.require(may_always_match, &message, range)?;
                }
                (None, None) => {
                    self.require(may_always_match, "wildcard makes remaining patterns unreachable", range)?
                }
            },
            Pattern::MatchOr(_) => {
                let names = |pattern| walk::captures(pattern).into_iter().collect::<BTreeSet<_>>();
                return inner.iter().enumerate().try_for_each(|(index, alternative)| {
                    self.pattern(alternative, may_always_match && index + 1 == inner.len())?;
                    self.require(
                        names(alternative) == names(pattern),
                        "alternative patterns bind different names",
                        range,
                    )
                });
            }
            Pattern::MatchValue(it) => self.pattern_value(&it.value)?,
            Pattern::MatchMapping(it) => self.mapping_keys(it)?,
            Pattern::MatchClass(it) => {
                if let Some(name) = first_repeat(it.kwd_attrs.iter().map(|name| name.as_str())) {
                    return self.require(false, &format!("attribute name repeated in class pattern: {name}"), range);
                }
            }
            _ => {}
        }
        inner.into_iter().try_for_each(|inner| self.pattern(inner, true))
    }

    fn pattern_value(&self, value: &Expr) -> Checked {
        let is_imaginary = |part: &Expr| {
            let part = part.as_unary_op_expr().map_or(part, |negated| &negated.operand);
            part.as_constant_expr().is_some_and(|it| matches!(it.value, Constant::Complex { .. }))
        };
        let is_valid = match value {
            Expr::BinOp(it) => {
                matches!(it.op, Operator::Add | Operator::Sub) && !is_imaginary(&it.left) && is_imaginary(&it.right)
            }
            other => !other.is_joined_str_expr() && !other.is_name_expr(),
        };
        self.require(is_valid, "patterns may only match literals and attribute lookups", value.range())
    }

    fn mapping_keys(&self, pattern: &PatternMatchMapping) -> Checked {
        pattern.keys.iter().try_for_each(|key| self.pattern_value(key))?;
        self.require(pattern.rest.as_deref() != Some("_"), "invalid syntax", pattern.range)?;
        let literals = pattern.keys.iter().filter(|key| !key.is_attribute_expr());
        let spell =
            |key: &Expr| small_number(key).map_or_else(|| crate::unparse(self.module, key), |it| it.to_string());
        match first_repeat(literals.map(spell)) {
            Some(key) => self.require(false, &format!("mapping pattern checks duplicate key ({key})"), pattern.range),
            None => Ok(()),
        }
    }
}

fn first_repeat<T: Clone + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut seen = HashSet::new();
    items.into_iter().find(|item| !seen.insert(item.clone()))
}

fn describe(expression: &Expr) -> &'static str {
    match expression {
        Expr::Call(_) => "function call",
        Expr::Constant(_) => "literal",
        Expr::Compare(_) => "comparison",
        Expr::Starred(_) => "starred",
        Expr::Tuple(_) => "tuple",
        Expr::List(_) => "list",
        Expr::Lambda(_) => "lambda",
        _ => "expression",
    }
}

/// The value of a literal that is a real number, if a float holds it exactly. Equal ones of any type are one key.
fn small_number(literal: &Expr) -> Option<f64> {
    match literal {
        Expr::UnaryOp(negated) => small_number(&negated.operand).map(|number| 0.0 - number),
        Expr::Constant(constant) => match &constant.value {
            Constant::Bool(truth) => Some(f64::from(u8::from(*truth))),
            Constant::Int(number) => number.to_string().parse::<u32>().ok().map(f64::from),
            Constant::Float(number) => Some(*number).filter(|number| number.abs() <= f64::from(u32::MAX)),
            Constant::Complex { real, imag } => (*imag == 0.0).then_some(*real),
            _ => None,
        },
        _ => None,
    }
}
