//! Lowers `match`. A case binds its names only once its whole pattern has matched.

use frontend::ast::{CmpOp, Pattern, PatternMatchClass, PatternMatchMapping, Ranged, StmtMatch};
use frontend::walk;

use super::calls::Helper;
use super::expressions::comparison;
use super::{Lowerer, constants};
use crate::{BinaryOp, BuildKind, Instruction, Label, Operand, Register};

const LENGTH: Helper = ("_prim", "length");
const IS_SEQUENCE: Helper = ("_runtime.patterns", "is_sequence");
const IS_MAPPING: Helper = ("_runtime.patterns", "is_mapping");
const MATCH_KEYS: Helper = ("_runtime.patterns", "match_keys");
const OTHER_ITEMS: Helper = ("_runtime.patterns", "other_items");
const MATCH_CLASS: Helper = ("_runtime.patterns", "match_class");

/// Where a pattern leaves what it captures, and where it jumps when it does not match.
#[derive(Clone, Copy)]
struct Attempt<'c> {
    captures: &'c [(&'c str, Register)],
    fail: Label,
}

impl<'a> Lowerer<'a> {
    pub(super) fn match_statement(&mut self, it: &'a StmtMatch) {
        let subject = self.operand(&it.subject);
        let (subject, end) = (self.pinned(subject), self.code.label());
        for case in &it.cases {
            let fail = self.code.label();
            self.at(case.pattern.range(), |this| {
                let names = walk::captures(&case.pattern).into_iter();
                let captures: Vec<_> = names.map(|name| (name, this.code.temporary())).collect();
                this.pattern(&case.pattern, subject, Attempt { captures: &captures, fail });
                captures.into_iter().for_each(|(name, value)| this.store(name, value.into()));
            });
            if let Some(guard) = &case.guard {
                self.jump_if(guard, false, fail);
            }
            self.block(&case.body);
            self.goto(end);
            self.code.place(fail);
        }
        self.code.place(end);
    }

    fn pattern(&mut self, pattern: &'a Pattern, subject: Operand, attempt: Attempt<'_>) {
        self.at(pattern.range(), |this| match pattern {
            Pattern::MatchValue(it) => {
                let value = this.operand(&it.value);
                this.require(subject, CmpOp::Eq, value, attempt);
            }
            Pattern::MatchSingleton(it) => {
                let value = this.code.constant(constants::literal(&it.value).expect("a singleton is a constant"));
                this.require(subject, CmpOp::Is, value, attempt);
            }
            Pattern::MatchAs(_) | Pattern::MatchStar(_) => {
                walk::subpatterns(pattern).into_iter().for_each(|inner| this.pattern(inner, subject, attempt));
                this.capture(walk::capture(pattern), subject, attempt);
            }
            Pattern::MatchOr(it) => {
                let matched = this.code.label();
                for alternative in &it.patterns {
                    let fail = this.code.label();
                    this.pattern(alternative, subject, Attempt { fail, ..attempt });
                    this.goto(matched);
                    this.code.place(fail);
                }
                this.goto(attempt.fail);
                this.code.place(matched);
            }
            Pattern::MatchSequence(it) => this.sequence_pattern(&it.patterns, subject, attempt),
            Pattern::MatchMapping(it) => this.mapping_pattern(it, subject, attempt),
            Pattern::MatchClass(it) => this.class_pattern(it, subject, attempt),
        });
    }

    fn capture(&mut self, name: Option<&str>, src: Operand, attempt: Attempt<'_>) {
        if let Some(&(_, dst)) = attempt.captures.iter().find(|capture| Some(capture.0) == name) {
            self.emit(Instruction::Move { dst, src });
        }
    }

    fn require(&mut self, left: Operand, op: CmpOp, right: Operand, attempt: Attempt<'_>) {
        let holds = self.compute(|dst| comparison(dst, op, left, right));
        self.written_branch(holds.into(), false, attempt.fail);
    }

    fn require_kind(&mut self, test: Helper, subject: Operand, attempt: Attempt<'_>) {
        let holds = self.call_helper(test, &[subject]);
        self.written_branch(holds, false, attempt.fail);
    }

    fn require_length(&mut self, subject: Operand, op: CmpOp, count: usize, attempt: Attempt<'_>) {
        if op == CmpOp::Eq || count > 0 {
            let (length, count) = (self.call_helper(LENGTH, &[subject]), self.code.integer(count as i64));
            self.require(length, op, count, attempt);
        }
    }

    fn sequence_pattern(&mut self, patterns: &'a [Pattern], subject: Operand, attempt: Attempt<'_>) {
        self.require_kind(IS_SEQUENCE, subject, attempt);
        let star = patterns.iter().position(Pattern::is_match_star);
        match star {
            Some(_) => self.require_length(subject, CmpOp::GtE, patterns.len() - 1, attempt),
            None => self.require_length(subject, CmpOp::Eq, patterns.len(), attempt),
        }
        // As in CPython, the subject is indexed when the star captures nothing, and otherwise iterated.
        let is_indexed = star.is_some_and(|star| is_wildcard(&patterns[star])) || patterns.iter().all(is_wildcard);
        if !is_indexed {
            return self.match_parts(patterns, star, subject, attempt);
        }
        for (index, pattern) in patterns.iter().enumerate().filter(|(_, pattern)| !is_wildcard(pattern)) {
            let key = if Some(index) < star {
                self.code.integer(index as i64)
            } else {
                let (left, right) =
                    (self.call_helper(LENGTH, &[subject]), self.code.integer((patterns.len() - index) as i64));
                self.compute(|dst| Instruction::Binary { dst, op: BinaryOp::Sub, in_place: false, left, right }).into()
            };
            let item = self.compute(|dst| Instruction::GetItem { dst, object: subject, key });
            self.pattern(pattern, item.into(), attempt);
        }
    }

    fn match_parts(
        &mut self,
        patterns: impl IntoIterator<Item = &'a Pattern>,
        star: Option<usize>,
        src: Operand,
        attempt: Attempt<'_>,
    ) {
        let parts: Vec<_> = patterns.into_iter().map(|pattern| (pattern, self.code.temporary())).collect();
        if !parts.is_empty() {
            let targets = parts.iter().map(|part| part.1).collect();
            self.emit(Instruction::Unpack { targets, star: star.map(|index| index as u32), src });
        }
        parts.into_iter().for_each(|(pattern, part)| self.pattern(pattern, part.into(), attempt));
    }

    /// Calls a helper that gives a tuple of parts, or `None` when the subject does not match.
    fn extract(&mut self, helper: Helper, arguments: &[Operand], attempt: Attempt<'_>) -> Operand {
        let (parts, none) = (self.call_helper(helper, arguments), self.none());
        self.require(parts, CmpOp::IsNot, none, attempt);
        parts
    }

    fn mapping_pattern(&mut self, it: &'a PatternMatchMapping, subject: Operand, attempt: Attempt<'_>) {
        self.require_kind(IS_MAPPING, subject, attempt);
        self.require_length(subject, CmpOp::GtE, it.keys.len(), attempt);
        let keys = self.operands(&it.keys);
        let keys = self.build(BuildKind::Tuple, &keys).into();
        if !it.keys.is_empty() {
            let values = self.extract(MATCH_KEYS, &[subject, keys], attempt);
            self.match_parts(&it.patterns, None, values, attempt);
        }
        if it.rest.is_some() {
            let rest = self.call_helper(OTHER_ITEMS, &[subject, keys]);
            self.capture(it.rest.as_deref(), rest, attempt);
        }
    }

    fn class_pattern(&mut self, it: &'a PatternMatchClass, subject: Operand, attempt: Attempt<'_>) {
        let class = self.operand(&it.cls);
        let count = self.code.integer(it.patterns.len() as i64);
        let names = self.code.texts(it.kwd_attrs.iter().map(|name| name.as_str()));
        let attributes = self.extract(MATCH_CLASS, &[subject, class, count, names], attempt);
        self.match_parts(it.patterns.iter().chain(&it.kwd_patterns), None, attributes, attempt);
    }
}

fn is_wildcard(pattern: &Pattern) -> bool {
    (pattern.is_match_as() || pattern.is_match_star()) && walk::capture(pattern).is_none()
}
