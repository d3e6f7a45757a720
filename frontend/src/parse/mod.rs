//! Parses source text to a syntax tree.
//!
//! The grammar is `rustpython-parser`'s. Its lexer differs from CPython's on tabs, soft keywords, f-strings and
//! surrogates, so the tokens are ours. A string literal reaches the grammar as a blank token, and the node that
//! [`strings`] built for it is put in afterwards.

mod numbers;
mod refusals;
mod repair;
mod strings;
mod tokens;
mod type_defaults;

use std::collections::HashMap;

use rustpython_ast::text_size::{TextRange, TextSize};
use rustpython_ast::{Expr, Mod, Ranged, Stmt, StmtExpr, TypeParam};
use rustpython_parser::lexer::LexicalErrorType;
use rustpython_parser::{Mode, ParseError, ParseErrorType, Tok};

use crate::decode::{check_size, normalize_newlines};
use crate::lines::Lines;
use crate::{Diagnostic, Span};
pub use strings::code_points;
use tokens::{Token, Tokenizer};

/// The stack needed to drop one level of a tree. No tree has more levels than tokens.
const STACK_PER_TOKEN: usize = 128;

/// A parsed file, or an expression as its one statement.
#[derive(Debug)]
pub struct Module {
    pub body: Vec<Stmt>,
    pub source: String,
    pub lines: Lines,
    /// Each from its `#` to the end of its line.
    pub comments: Vec<TextRange>,
    /// By the start of their type parameter, whose node has no place for one.
    type_defaults: HashMap<TextSize, Expr>,
}

/// Parses statements.
pub fn parse(source: &str) -> Result<Module, Diagnostic> {
    parse_as(source, Mode::Module)
}

/// Parses the argument of `eval`, or an annotation in quotes.
pub fn parse_expression(source: &str) -> Result<Module, Diagnostic> {
    parse_as(source, Mode::Expression)
}

fn parse_as(source: &str, mode: Mode) -> Result<Module, Diagnostic> {
    check_size(source.len())?;
    let source = normalize_newlines(source);
    let lines = Lines::new(&source);
    let mut tokenizer = Tokenizer::new(&source, &lines);
    let mut tokens = tokenizer.file()?;
    let type_defaults = tokenizer.take_type_defaults(&mut tokens)?;
    let body = match tokenizer.parse_tokens(tokens, mode)? {
        Mod::Module(module) => module.body,
        Mod::Expression(it) => vec![StmtExpr { range: it.body.range(), value: it.body }.into()],
        Mod::Interactive(_) | Mod::FunctionType(_) => unreachable!("the tree has the mode that was asked for"),
    };
    let comments = tokenizer.comments;
    Ok(Module { body, source, lines, comments, type_defaults })
}

impl Module {
    pub fn span(&self, range: TextRange) -> Span {
        self.lines.span_between(range.start().into(), range.end().into())
    }

    pub fn text(&self, range: TextRange) -> &str {
        &self.source[range]
    }

    /// The default of a type parameter (PEP 696).
    pub fn type_default(&self, parameter: &TypeParam) -> Option<&Expr> {
        self.type_defaults.get(&parameter.start())
    }

    pub fn error(&self, message: impl Into<String>, range: TextRange) -> Diagnostic {
        Diagnostic::new("syntax", message, self.span(range))
    }
}

impl Tokenizer<'_> {
    fn parse_tokens(&mut self, tokens: Vec<Token>, mode: Mode) -> Result<Mod, Diagnostic> {
        self.refuse_loose_forms(&tokens)?;
        let stack = tokens.len() * STACK_PER_TOKEN + (256 << 10);
        stacker::maybe_grow(stack, stack + (1 << 20), || {
            let mut last = TextRange::default();
            let tokens = tokens.into_iter().inspect(|token| last = token.1).map(Ok);
            let tree = rustpython_parser::parse_tokens(tokens, mode, "").map_err(|error| self.explain(error, last))?;
            self.repair(tree)
        })
    }

    /// Parses tokens that were cut out of the stream, as if between the given brackets.
    fn parse_enclosed(
        &mut self,
        open: Tok,
        inner: Vec<Token>,
        close: Tok,
        outer: TextRange,
    ) -> Result<Expr, Diagnostic> {
        let mut tokens = vec![(open, TextRange::empty(outer.start()))];
        tokens.extend(inner);
        tokens.push((close, TextRange::empty(outer.end())));
        match self.parse_tokens(tokens, Mode::Expression)? {
            Mod::Expression(expression) => Ok(*expression.body),
            _ => unreachable!("the tree has the mode that was asked for"),
        }
    }

    /// Words a parser's error as CPython would. `last` is the token that the parser stopped at.
    fn explain(&self, error: ParseError, last: TextRange) -> Diagnostic {
        let start = usize::from(error.offset);
        let end = if last.start() == error.offset { last.end().into() } else { start };
        let (id, message) = match error.error {
            ParseErrorType::UnrecognizedToken(Tok::Indent, _) => ("indentation", "unexpected indent".to_owned()),
            ParseErrorType::UnrecognizedToken(_, Some(expected)) if expected == "Indent" => {
                ("indentation", "expected an indented block".to_owned())
            }
            ParseErrorType::UnrecognizedToken(_, Some(expected)) if expected == "\":\"" => {
                ("syntax", "expected ':'".to_owned())
            }
            ParseErrorType::Lexical(LexicalErrorType::IndentationError) => {
                ("indentation", "expected an indented block".to_owned())
            }
            ParseErrorType::Lexical(LexicalErrorType::DefaultArgumentError) => {
                ("syntax", "parameter without a default follows parameter with a default".to_owned())
            }
            ParseErrorType::Lexical(other) => ("syntax", other.to_string()),
            _ => ("syntax", "invalid syntax".to_owned()),
        };
        Diagnostic::new(id, message, self.lines.span_between(start, end))
    }
}
