//! Refuses the runs of tokens that the grammar accepts, CPython does not, and the tree no longer shows.

use rustpython_parser::Tok;

use super::tokens::{Token, Tokenizer};
use crate::Diagnostic;

/// What has been seen directly inside one pair of brackets.
#[derive(Default)]
struct Group {
    holds_bases: bool,
    has_comma: bool,
    first_for: Option<usize>,
    /// Between a `for` and its `in`, or a `lambda` and its colon, commas separate names.
    is_in_target: bool,
    lambdas: usize,
}

impl Tokenizer<'_> {
    pub(super) fn refuse_loose_forms(&self, tokens: &[Token]) -> Result<(), Diagnostic> {
        let mut groups: Vec<Group> = Vec::new();
        let mut is_in_class_header = false;
        for (index, (token, range)) in tokens.iter().enumerate() {
            if let [(Tok::Star, _), (Tok::Comma, _), (Tok::DoubleStar, _), ..] = tokens[index..] {
                return Err(self.error("named arguments must follow bare *", range.start().into()));
            }
            match (token, groups.last_mut()) {
                (Tok::Class | Tok::Colon, None) => is_in_class_header = *token == Tok::Class,
                (Tok::Lpar | Tok::Lsqb | Tok::Lbrace, outer) => {
                    let holds_bases = is_in_class_header && outer.is_none();
                    groups.push(Group { holds_bases, ..Group::default() });
                }
                (Tok::Rpar, Some(Group { first_for: Some(at), has_comma, holds_bases, .. }))
                    if *has_comma || *holds_bases =>
                {
                    return Err(self.error("Generator expression must be parenthesized", *at));
                }
                (Tok::Rpar | Tok::Rsqb | Tok::Rbrace, _) => drop(groups.pop()),
                (Tok::For, Some(group)) => {
                    group.first_for.get_or_insert(range.start().into());
                    group.is_in_target = true;
                }
                (Tok::In, Some(group)) => group.is_in_target = false,
                (Tok::Lambda, Some(group)) => group.lambdas += 1,
                (Tok::Colon, Some(group)) => group.lambdas = group.lambdas.saturating_sub(1),
                (Tok::Comma, Some(group)) => group.has_comma |= !group.is_in_target && group.lambdas == 0,
                _ => {}
            }
        }
        Ok(())
    }
}
