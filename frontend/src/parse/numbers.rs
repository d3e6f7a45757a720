//! Reads number literals.

use num_bigint::BigInt;
use rustpython_parser::Tok;

use super::tokens::{Tokenizer, is_identifier_part};
use crate::Diagnostic;

/// CPython's default limit on converting decimal text to an int.
const MAX_DECIMAL_DIGITS: usize = 4300;
/// The keywords that may follow a number with no space between.
const FOLLOWERS: [&str; 8] = ["and", "else", "for", "if", "in", "is", "not", "or"];

impl Tokenizer<'_> {
    pub(super) fn number(&mut self) -> Result<Tok, Diagnostic> {
        let start = self.at;
        let (radix, kind) = match self.rest().as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, "hexadecimal"),
            [b'0', b'o' | b'O', ..] => (8, "octal"),
            [b'0', b'b' | b'B', ..] => (2, "binary"),
            _ => (10, "decimal"),
        };
        let token = if radix == 10 {
            Some(self.decimal()?)
        } else {
            self.at += 2;
            self.eat("_");
            BigInt::parse_bytes(self.digits(radix).as_bytes(), radix).map(|value| Tok::Int { value })
        };
        let rest = self.rest();
        let is_ended = !rest.starts_with(is_identifier_part) || FOLLOWERS.iter().any(|word| rest.starts_with(word));
        token.filter(|_| is_ended).ok_or_else(|| self.error(format!("invalid {kind} literal"), start))
    }

    fn decimal(&mut self) -> Result<Tok, Diagnostic> {
        let start = self.at;
        let mut text = self.digits(10);
        let whole_digits = text.len();
        if self.eat(".") {
            text = format!("{text}.{}", self.digits(10));
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = self.rest().as_bytes() {
            self.at += 1;
            let sign = if !self.eat("+") && self.eat("-") { "-" } else { "" };
            text = format!("{text}e{sign}{}", self.digits(10));
        }
        let float = || text.parse().expect("these digits form a float");
        if self.eat("j") || self.eat("J") {
            return Ok(Tok::Complex { real: 0.0, imag: float() });
        }
        if text.len() > whole_digits {
            return Ok(Tok::Float { value: float() });
        }
        if text.starts_with('0') && text.contains(|digit| digit != '0') {
            let message =
                "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers";
            return Err(self.error(message, start));
        }
        if text.trim_start_matches('0').len() > MAX_DECIMAL_DIGITS {
            let message = format!("Exceeds the limit ({MAX_DECIMAL_DIGITS} digits) for integer string conversion");
            return Err(self.error(message, start).with_help("write the number in hexadecimal"));
        }
        Ok(Tok::Int { value: text.parse().expect("these digits form an int") })
    }

    /// Reads digits, leaving out single underscores between them.
    fn digits(&mut self, radix: u32) -> String {
        let mut digits = String::new();
        loop {
            let separator = usize::from(!digits.is_empty() && self.rest().starts_with('_'));
            match self.rest()[separator..].chars().next() {
                Some(digit) if digit.is_digit(radix) => digits.push(digit),
                _ => return digits,
            }
            self.at += separator + 1;
        }
    }
}
