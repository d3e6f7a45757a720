//! Lowers expressions, for their value or for a jump on their truth.

use frontend::ast::{self, BoolOp, CmpOp, Expr, ExprBoolOp, ExprCompare, ExprSlice, Operator, Ranged};

use super::{Lowerer, constants};
use crate::{BinaryOp, BuildKind, CompareOp, Constant, Instruction, Label, Operand, Register, UnaryOp};

impl<'a> Lowerer<'a> {
    /// Evaluates an expression to an operand that keeps its value until the statement next assigns a variable.
    pub(super) fn operand(&mut self, expression: &'a Expr) -> Operand {
        if let Some(constant) = constants::fold(expression) {
            return self.code.constant(constant);
        }
        if let Some(register) = self.stable_register_of(expression) {
            self.at(expression.range(), |this| this.emit(Instruction::CheckBound { register }));
            return register.into();
        }
        let dst = self.code.temporary();
        self.evaluate(expression, dst);
        dst.into()
    }

    pub(super) fn operands(&mut self, expressions: impl IntoIterator<Item = &'a Expr>) -> Vec<Operand> {
        expressions.into_iter().map(|expression| self.operand(expression)).collect()
    }

    pub(super) fn operand_or_none(&mut self, expression: Option<&'a Expr>) -> Operand {
        match expression {
            Some(expression) => self.operand(expression),
            None => self.none(),
        }
    }

    /// Evaluates something that is only searched or iterated, for which a list of constants may be a tuple.
    pub(super) fn collection(&mut self, expression: &'a Expr) -> Operand {
        match expression.as_list_expr().and_then(|list| constants::fold_all(&list.elts)) {
            Some(constant) => self.code.constant(constant),
            None => self.operand(expression),
        }
    }

    /// Copies an operand if it is a variable, so that it outlasts assignments.
    pub(super) fn pinned(&mut self, src: Operand) -> Operand {
        match src {
            Operand::Register(register) if self.code.is_variable(register) => {
                self.compute(|dst| Instruction::Move { dst, src }).into()
            }
            _ => src,
        }
    }

    pub(super) fn evaluate(&mut self, expression: &'a Expr, dst: Register) {
        self.at(expression.range(), |this| {
            if let Some(constant) = constants::fold(expression) {
                let src = this.code.constant(constant);
                this.emit(Instruction::Move { dst, src });
            } else if let Some(link) = this.link(expression) {
                this.load_link(&link, dst);
            } else if let Some(last) = this.begin(expression, dst) {
                this.emit(last);
            }
        });
    }

    /// Emits an expression, except for a last instruction that it returns.
    fn begin(&mut self, expression: &'a Expr, dst: Register) -> Option<Instruction> {
        match expression {
            Expr::BinOp(it) => {
                let (left, right) = (self.operand(&it.left), self.operand(&it.right));
                return Some(Instruction::Binary { dst, op: binary_op(it.op), in_place: false, left, right });
            }
            Expr::UnaryOp(it) => return Some(unary(dst, it.op, self.operand(&it.operand))),
            Expr::Attribute(it) => {
                return Some(Instruction::GetAttr {
                    dst,
                    object: self.operand(&it.value),
                    name: self.mangled(&it.attr),
                });
            }
            Expr::Subscript(it) => {
                let object = self.operand(&it.value);
                return Some(match &*it.slice {
                    Expr::Slice(slice) => Instruction::GetSlice { dst, object, parts: self.slice_parts(slice) },
                    key => Instruction::GetItem { dst, object, key: self.operand(key) },
                });
            }
            Expr::Slice(it) => {
                return Some(Instruction::Build { dst, kind: BuildKind::Slice, items: self.slice_parts(it) });
            }
            Expr::NamedExpr(it) => {
                let src = self.operand(&it.value);
                self.assign(&it.target, src);
                return Some(Instruction::Move { dst, src });
            }
            Expr::Starred(it) => {
                // Only an annotation or a type parameter's default can be starred on its own.
                return Some(Instruction::Unpack {
                    targets: Box::new([dst]),
                    star: None,
                    src: self.operand(&it.value),
                });
            }
            Expr::IfExp(it) => {
                let (otherwise, end) = (self.code.label(), self.code.label());
                self.jump_if(&it.test, false, otherwise);
                self.evaluate(&it.body, dst);
                self.goto(end);
                self.code.place(otherwise);
                self.evaluate(&it.orelse, dst);
                self.code.place(end);
            }
            Expr::Constant(it) => self.imaginary(&it.value, dst),
            Expr::Name(it) => self.load(&it.id, dst),
            Expr::BoolOp(it) => self.staged(dst, |this, dst| this.short_circuit(it, dst)),
            Expr::Compare(it) if it.ops.len() == 1 => self.comparisons(it, dst, None),
            Expr::Compare(it) => self.staged(dst, |this, dst| this.comparisons(it, dst, None)),
            Expr::Call(it) => self.call_expression(it, dst),
            Expr::Lambda(it) => self.lambda(it, dst),
            Expr::Tuple(it) => self.display(BuildKind::Tuple, &it.elts, dst),
            Expr::List(it) => self.display(BuildKind::List, &it.elts, dst),
            Expr::Set(it) => self.display(BuildKind::Set, &it.elts, dst),
            Expr::Dict(it) => self.dict_display(it, dst),
            Expr::JoinedStr(it) => self.joined_string(&it.values, dst),
            Expr::FormattedValue(it) => self.format_field(it, dst),
            Expr::ListComp(_) => self.comprehension(BuildKind::List, expression, dst),
            Expr::SetComp(_) => self.comprehension(BuildKind::Set, expression, dst),
            Expr::DictComp(_) => self.comprehension(BuildKind::Dict, expression, dst),
            Expr::GeneratorExp(it) => self.generator_expression(it, dst),
            Expr::Yield(it) => {
                let value = self.operand_or_none(it.value.as_deref());
                self.yield_value(value, dst);
            }
            Expr::YieldFrom(it) => {
                let iterable = self.operand(&it.value);
                return Some(Instruction::Move { dst, src: self.yield_from(iterable) });
            }
            Expr::Await(it) => {
                let awaitable = self.operand(&it.value);
                return Some(Instruction::Move { dst, src: self.await_value(awaitable) });
            }
        }
        None
    }

    /// Gives `lower` a register that it may write early and often, and leaves the result in `dst`.
    pub(super) fn staged(&mut self, dst: Register, lower: impl FnOnce(&mut Self, Register)) {
        if !self.code.is_variable(dst) {
            return lower(self, dst);
        }
        let stage = self.code.temporary();
        lower(self, stage);
        self.emit(Instruction::Move { dst, src: stage.into() });
    }

    fn slice_parts(&mut self, slice: &'a ExprSlice) -> Box<[Operand; 3]> {
        Box::new([&slice.lower, &slice.upper, &slice.step].map(|part| self.operand_or_none(part.as_deref())))
    }

    fn imaginary(&mut self, value: &ast::Constant, dst: Register) {
        let &ast::Constant::Complex { real, imag } = value else { unreachable!("other literals are folded") };
        let class = self.builtin("complex");
        let parts = [real, imag].map(|part| self.code.constant(Constant::Float(part)));
        self.call_into(dst, class, &parts);
    }

    fn short_circuit(&mut self, it: &'a ExprBoolOp, dst: Register) {
        let end = self.code.label();
        for (index, value) in it.values.iter().enumerate() {
            self.evaluate(value, dst);
            if index + 1 < it.values.len() {
                self.at(value.range(), |this| this.written_branch(dst.into(), it.op == BoolOp::Or, end));
            }
        }
        self.code.place(end);
    }

    /// Evaluates a chain of comparisons. A false link before the last jumps to `on_false`, or else past the rest.
    fn comparisons(&mut self, it: &'a ExprCompare, dst: Register, on_false: Option<Label>) {
        let end = self.code.label();
        let mut left = self.operand(&it.left);
        for (index, (&op, comparator)) in it.ops.iter().zip(&it.comparators).enumerate() {
            let is_last = index + 1 == it.ops.len();
            let is_searched = is_last && matches!(op, CmpOp::In | CmpOp::NotIn);
            let right = if is_searched { self.collection(comparator) } else { self.operand(comparator) };
            self.emit(comparison(dst, op, left, right));
            if !is_last {
                // A trace quotes the test, which so far is only the start of the chain.
                let links = it.range.sub_end(it.range.end() - comparator.end());
                self.at(links, |this| this.written_branch(dst.into(), false, on_false.unwrap_or(end)));
            }
            left = right;
        }
        self.code.place(end);
    }

    /// Jumps to `target` when the truth of `test` is `when`, and otherwise falls through.
    pub(super) fn jump_if(&mut self, test: &'a Expr, when: bool, target: Label) {
        self.at(test.range(), |this| {
            let past = this.code.label();
            match test {
                Expr::UnaryOp(it) if it.op == ast::UnaryOp::Not => this.jump_if(&it.operand, !when, target),
                Expr::BoolOp(it) => {
                    let deciding = it.op == BoolOp::Or;
                    let (last, others) = it.values.split_last().expect("an operator has operands");
                    for value in others {
                        this.jump_if(value, deciding, if deciding == when { target } else { past });
                    }
                    this.jump_if(last, when, target);
                }
                Expr::Compare(it) => {
                    let result = this.code.temporary();
                    this.comparisons(it, result, Some(if when { past } else { target }));
                    this.written_branch(result.into(), when, target);
                }
                _ => match this.known_truth(test) {
                    Some(truth) if truth == when => this.goto(target),
                    Some(_) => {}
                    None => {
                        let condition = this.operand(test);
                        this.written_branch(condition, when, target);
                    }
                },
            }
            this.code.place(past);
        });
    }

    pub(super) fn known_truth(&self, test: &Expr) -> Option<bool> {
        if self.is_typing(test, &["TYPE_CHECKING"]) {
            return Some(false);
        }
        constants::fold(test).as_ref().map(constants::truth)
    }

    pub(super) fn written_branch(&mut self, condition: Operand, when: bool, target: Label) {
        self.emit(Instruction::Branch { condition, when, target, written: true });
    }

    /// Branches on a test that the compiler made up.
    pub(super) fn branch(&mut self, condition: Operand, when: bool, target: Label) {
        self.emit(Instruction::Branch { condition, when, target, written: false });
    }

    pub(super) fn is_none(&mut self, left: Operand) -> Operand {
        let right = self.none();
        self.compute(|dst| Instruction::Is { dst, negated: false, left, right }).into()
    }

    pub(super) fn goto(&mut self, target: Label) {
        self.emit(Instruction::Goto { target });
    }
}

fn unary(dst: Register, op: ast::UnaryOp, operand: Operand) -> Instruction {
    let op = match op {
        ast::UnaryOp::Not => return Instruction::Truth { dst, negated: true, operand },
        ast::UnaryOp::Invert => UnaryOp::Invert,
        ast::UnaryOp::UAdd => UnaryOp::Plus,
        ast::UnaryOp::USub => UnaryOp::Minus,
    };
    Instruction::Unary { dst, op, operand }
}

pub(super) fn comparison(dst: Register, op: CmpOp, left: Operand, right: Operand) -> Instruction {
    let op = match op {
        CmpOp::Is | CmpOp::IsNot => return Instruction::Is { dst, negated: op == CmpOp::IsNot, left, right },
        CmpOp::In | CmpOp::NotIn => {
            return Instruction::Contains { dst, negated: op == CmpOp::NotIn, item: left, container: right };
        }
        CmpOp::Eq => CompareOp::Eq,
        CmpOp::NotEq => CompareOp::Ne,
        CmpOp::Lt => CompareOp::Lt,
        CmpOp::LtE => CompareOp::Le,
        CmpOp::Gt => CompareOp::Gt,
        CmpOp::GtE => CompareOp::Ge,
    };
    Instruction::Compare { dst, op, left, right }
}

pub(super) fn binary_op(operator: Operator) -> BinaryOp {
    match operator {
        Operator::Add => BinaryOp::Add,
        Operator::Sub => BinaryOp::Sub,
        Operator::Mult => BinaryOp::Mul,
        Operator::MatMult => BinaryOp::MatMul,
        Operator::Div => BinaryOp::Div,
        Operator::Mod => BinaryOp::Mod,
        Operator::Pow => BinaryOp::Pow,
        Operator::LShift => BinaryOp::Shl,
        Operator::RShift => BinaryOp::Shr,
        Operator::BitOr => BinaryOp::Or,
        Operator::BitXor => BinaryOp::Xor,
        Operator::BitAnd => BinaryOp::And,
        Operator::FloorDiv => BinaryOp::FloorDiv,
    }
}
