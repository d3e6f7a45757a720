//! Finishes the grammar's tree: puts in the string literals, mends where it differs from CPython's, and bounds its depth.

use rustpython_ast::fold::{self, Fold};
use rustpython_ast::text_size::TextRange;
use rustpython_ast::{Constant, Expr, ExprContext, ExprTuple, Mod, Ranged, Stmt};

use super::tokens::Tokenizer;
use crate::{Diagnostic, MAX_DEPTH, with_stack};

struct Repair<'t, 'a> {
    tokenizer: &'t mut Tokenizer<'a>,
    depth: usize,
}

impl Tokenizer<'_> {
    pub(super) fn repair(&mut self, tree: Mod) -> Result<Mod, Diagnostic> {
        Repair { tokenizer: self, depth: 0 }.fold_mod(tree)
    }
}

impl Repair<'_, '_> {
    fn nested<T: Ranged>(
        &mut self,
        node: T,
        fold: impl FnOnce(&mut Self, T) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if self.depth == MAX_DEPTH {
            let start = node.start().into();
            // Dropping the rest would recurse as deeply as walking it.
            std::mem::forget(node);
            let message = format!("the code is nested deeper than the limit of {MAX_DEPTH} levels");
            let help = "each `elif` and each operator of a chain is a level; split the statement";
            return Err(
                Diagnostic::new("limit", message, self.tokenizer.lines.span_between(start, start)).with_help(help)
            );
        }
        self.depth += 1;
        let node = with_stack(|| fold(self, node));
        self.depth -= 1;
        node
    }
}

impl Fold<TextRange> for Repair<'_, '_> {
    type TargetU = TextRange;
    type Error = Diagnostic;
    type UserContext = ();

    fn will_map_user(&mut self, _: &TextRange) {}

    fn map_user(&mut self, range: TextRange, (): ()) -> Result<TextRange, Diagnostic> {
        Ok(range)
    }

    fn fold_stmt(&mut self, statement: Stmt) -> Result<Stmt, Diagnostic> {
        let mut statement = self.nested(statement, fold::fold_stmt)?;
        if let Stmt::AnnAssign(it) = &mut statement {
            // A name in parentheses is not simple.
            it.simple &= it.target.start() == it.range.start();
        }
        Ok(statement)
    }

    fn fold_expr(&mut self, expression: Expr) -> Result<Expr, Diagnostic> {
        Ok(match self.nested(expression, fold::fold_expr)? {
            Expr::Constant(blank) if matches!(blank.value, Constant::Str(_)) => {
                self.tokenizer.literals.remove(&blank.start()).expect("a string token has a literal")
            }
            Expr::Subscript(mut it) if it.slice.is_starred_expr() => {
                let range = it.slice.range();
                it.slice = Box::new(ExprTuple { range, elts: vec![*it.slice], ctx: ExprContext::Load }.into());
                it.into()
            }
            other => other,
        })
    }
}
