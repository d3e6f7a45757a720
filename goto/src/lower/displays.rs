//! Lowers tuple, list, set and dict displays, and f-strings.

use frontend::ast::{ConversionFlag, Expr, ExprDict, ExprFormattedValue, Ranged};

use super::calls::Helper;
use super::{Lowerer, constants};
use crate::{BinaryOp, BuildKind, Instruction, Operand, Register};

pub(super) const TO_TUPLE: Helper = ("_prim", "to_tuple");
pub(super) const UPDATE_DICT: Helper = ("_runtime.spreading", "update_dict");
const TO_LIST: Helper = ("_prim", "to_list");
const UPDATE_SET: Helper = ("_runtime.spreading", "update_set");
const FORMAT_FIELD: Helper = ("_builtins.formatting", "format_field");

/// A display adds its items one by one once this many have needed a register, which keeps frames small.
const MAX_TEMPORARIES: usize = 64;

impl<'a> Lowerer<'a> {
    pub(super) fn build(&mut self, kind: BuildKind, items: &[Operand]) -> Register {
        self.compute(|dst| Instruction::Build { dst, kind, items: items.into() })
    }

    pub(super) fn display(&mut self, kind: BuildKind, items: &'a [Expr], dst: Register) {
        let (first, rest) =
            items.split_at(direct_count(items.iter().map(|item| (!item.is_starred_expr()).then_some(item))));
        let first: Box<[Operand]> = self.operands(first).into();
        if rest.is_empty() {
            return self.emit(Instruction::Build { dst, kind, items: first });
        }
        let container = self.build(if kind == BuildKind::Set { kind } else { BuildKind::List }, &first);
        self.add_items(container, kind, rest);
        match kind {
            BuildKind::Tuple => self.call_helper_into(dst, TO_TUPLE, &[container.into()]),
            _ => self.emit(Instruction::Move { dst, src: container.into() }),
        }
    }

    /// Adds to a set, or else to a list that nothing else refers to yet.
    pub(super) fn add_items(&mut self, container: Register, kind: BuildKind, items: &'a [Expr]) {
        for item in items {
            self.at(item.range(), |this| {
                let Expr::Starred(starred) = item else {
                    let item = this.operand(item);
                    return this.emit(Instruction::Append { container, item });
                };
                let iterable = this.operand(&starred.value);
                if kind == BuildKind::Set {
                    this.call_helper(UPDATE_SET, &[container.into(), iterable]);
                } else {
                    let (left, right) = (container.into(), this.call_helper(TO_LIST, &[iterable]));
                    this.emit(Instruction::Binary { dst: container, op: BinaryOp::Add, in_place: false, left, right });
                }
            });
        }
    }

    pub(super) fn dict_display(&mut self, it: &'a ExprDict, dst: Register) {
        let pairs = || it.keys.iter().map(Option::as_ref).zip(&it.values);
        let direct = direct_count(pairs().flat_map(|(key, value)| [key, Some(value)])) / 2;
        let items = self.operands(pairs().take(direct).flat_map(|(key, value)| key.into_iter().chain([value])));
        if direct == it.keys.len() {
            return self.emit(Instruction::Build { dst, kind: BuildKind::Dict, items: items.into() });
        }
        let object = self.build(BuildKind::Dict, &items).into();
        for (key, value) in pairs().skip(direct) {
            self.at(it.range, |this| match (key.map(|key| this.operand(key)), this.operand(value)) {
                (Some(key), src) => this.emit(Instruction::SetItem { object, key, src }),
                (None, mapping) => _ = this.call_helper(UPDATE_DICT, &[object, mapping]),
            });
        }
        self.emit(Instruction::Move { dst, src: object });
    }

    pub(super) fn joined_string(&mut self, parts: &'a [Expr], dst: Register) {
        if let [only] = parts {
            return self.evaluate(only, dst);
        }
        let items = self.operands(parts).into();
        self.emit(Instruction::Build { dst, kind: BuildKind::Str, items });
    }

    pub(super) fn format_field(&mut self, field: &'a ExprFormattedValue, dst: Register) {
        let mut value = self.operand(&field.value);
        let empty = self.code.text("");
        let mut conversion = self.code.text(match field.conversion {
            ConversionFlag::None => "",
            ConversionFlag::Str => "s",
            ConversionFlag::Repr => "r",
            ConversionFlag::Ascii => "a",
        });
        let spec = match field.format_spec.as_deref() {
            None => empty,
            Some(Expr::JoinedStr(spec)) if matches!(spec.values[..], [Expr::Constant(_)]) => {
                self.operand(&spec.values[0])
            }
            Some(spec) => {
                // The conversion comes before the fields of the spec.
                if conversion != empty {
                    value = self.call_helper(FORMAT_FIELD, &[value, conversion, empty]);
                    conversion = empty;
                }
                self.operand(spec)
            }
        };
        self.call_helper_into(dst, FORMAT_FIELD, &[value, conversion, spec]);
    }
}

/// Counts the leading items that can be operands of one instruction. `None` stands for a spread.
fn direct_count<'e>(items: impl Iterator<Item = Option<&'e Expr>>) -> usize {
    let mut temporaries = 0;
    let fits = |item: &&Expr| {
        temporaries += usize::from(constants::fold(item).is_none());
        temporaries <= MAX_TEMPORARIES
    };
    items.map_while(|item| item).take_while(fits).count()
}
