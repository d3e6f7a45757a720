//! Takes the defaults of type parameters (PEP 696) out of the tokens, since the grammar predates them.

use std::collections::HashMap;

use rustpython_ast::Expr;
use rustpython_ast::text_size::{TextRange, TextSize};
use rustpython_parser::Tok;

use super::tokens::{Token, Tokenizer};
use crate::Diagnostic;

impl Tokenizer<'_> {
    /// Returns each default by the start of its parameter.
    pub(super) fn take_type_defaults(
        &mut self,
        tokens: &mut Vec<Token>,
    ) -> Result<HashMap<TextSize, Expr>, Diagnostic> {
        let mut defaults = HashMap::new();
        let mut removed = vec![false; tokens.len()];
        for (index, window) in tokens.windows(3).enumerate() {
            if !matches!(window, [(Tok::Def | Tok::Class | Tok::Type, _), (Tok::Name { .. }, _), (Tok::Lsqb, _)]) {
                continue;
            }
            let mut start = index + 3;
            loop {
                let mut end = find_separator(tokens, start);
                if tokens[end].0 == Tok::Equal {
                    let equal = end;
                    end = find_separator(tokens, equal + 1);
                    let range = TextRange::new(tokens[equal].1.start(), tokens[end].1.end());
                    let default = self.parse_enclosed(Tok::Lsqb, tokens[equal + 1..end].to_vec(), Tok::Rsqb, range)?;
                    let default = default.list_expr().and_then(|mut list| list.elts.pop());
                    let default = default
                        .filter(|default| !default.is_starred_expr() || tokens[start].0 == Tok::Star)
                        .ok_or_else(|| self.error("invalid syntax", range.start().into()))?;
                    defaults.insert(tokens[start].1.start(), default);
                    removed[equal..end].fill(true);
                }
                if tokens[end].0 != Tok::Comma {
                    break;
                }
                start = end + 1;
            }
        }
        let mut removed = removed.into_iter();
        tokens.retain(|_| removed.next() == Some(false));
        Ok(defaults)
    }
}

/// Finds the next `,`, `=` or closing bracket that belongs to neither an inner bracket nor a lambda's parameters.
fn find_separator(tokens: &[Token], start: usize) -> usize {
    let (mut depth, mut lambdas) = (0, 0);
    let length = tokens[start..].iter().position(|(token, _)| {
        match token {
            Tok::Lpar | Tok::Lsqb | Tok::Lbrace => depth += 1,
            Tok::Rpar | Tok::Rsqb | Tok::Rbrace => depth -= 1,
            Tok::Lambda if depth == 0 => lambdas += 1,
            Tok::Colon if depth == 0 && lambdas > 0 => lambdas -= 1,
            _ => {}
        }
        depth < 0 || (depth == 0 && lambdas == 0 && matches!(token, Tok::Comma | Tok::Equal))
    });
    start + length.expect("the tokenizer balances brackets")
}
