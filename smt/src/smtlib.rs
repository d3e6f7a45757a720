//! Prints a formula as an SMT-LIB 2 script.

use crate::Theory;
use crate::encode::Encoding;
use crate::formula::{Formula, Node, NodeId, Op, Rounding, Sort};

pub(crate) fn script(encoding: &Encoding, theory: Theory) -> String {
    let formula = &*encoding.formula;
    let mut lines = Vec::new();
    if !encoding.is_exact {
        lines.push("; Some operations are left uninterpreted: unsat is a proof, but a model may be spurious.".into());
    }
    lines.push(format!("(set-logic {})", logic(formula, theory)));
    for (index, node) in formula.nodes.iter().enumerate() {
        let sort = sort(node.sort);
        if node.op == Op::Variable {
            lines.push(format!("(declare-const v{index} {sort})"));
        } else if !node.operands.is_empty() {
            lines.push(format!("(define-fun t{index} () {sort} {})", application(formula, node)));
        }
    }
    for assertion in formula.all_assertions() {
        lines.push(format!("(assert {})", reference(formula, assertion)));
    }
    lines.push("(check-sat)\n".into());
    lines.join("\n")
}

fn logic(formula: &Formula, theory: Theory) -> &'static str {
    match theory {
        Theory::Integers if formula.has_reals() => "ALL",
        Theory::Integers if formula.is_linear() => "QF_LIA",
        Theory::Integers => "QF_NIA",
        Theory::BitVectors if formula.has_floats() => "QF_BVFP",
        Theory::BitVectors => "QF_BV",
    }
}

fn sort(sort: Sort) -> String {
    match sort {
        Sort::Bool => "Bool".into(),
        Sort::Int => "Int".into(),
        Sort::Real => "Real".into(),
        Sort::Bits(width) => format!("(_ BitVec {width})"),
        Sort::Double => "Float64".into(),
    }
}

fn reference(formula: &Formula, id: NodeId) -> String {
    let node = &formula.nodes[id.index()];
    match node.op {
        Op::Variable => format!("v{}", id.index()),
        _ if node.operands.is_empty() => symbol(node),
        _ => format!("t{}", id.index()),
    }
}

fn application(formula: &Formula, node: &Node) -> String {
    let mut words = vec![symbol(node)];
    words.extend(node.op.rounding().map(|mode| rounding(mode).to_owned()));
    words.extend(node.operands.iter().map(|&operand| reference(formula, operand)));
    format!("({})", words.join(" "))
}

fn rounding(mode: Rounding) -> &'static str {
    match mode {
        Rounding::Nearest => "RNE",
        Rounding::Down => "RTN",
        Rounding::Up => "RTP",
        Rounding::TowardZero => "RTZ",
    }
}

fn symbol(node: &Node) -> String {
    let name = match &node.op {
        Op::Variable => unreachable!("variables are named by their ids"),
        Op::Bool(value) => return value.to_string(),
        Op::Number(value) => {
            return match node.sort {
                Sort::Bits(width) => format!("(_ bv{value} {width})"),
                _ if value.sign() == num_bigint::Sign::Minus => format!("(- {})", value.magnitude()),
                _ => value.to_string(),
            };
        }
        Op::Fraction(fraction) => {
            let size = format!("(/ {}.0 {}.0)", fraction.0.magnitude(), fraction.1);
            return if fraction.0.sign() == num_bigint::Sign::Minus { format!("(- {size})") } else { size };
        }
        Op::Extract { high, low } => return format!("(_ extract {high} {low})"),
        Op::ZeroExtend(extra) => return format!("(_ zero_extend {extra})"),
        Op::SignExtend(extra) => return format!("(_ sign_extend {extra})"),
        Op::FpToSigned(width) => return format!("(_ fp.to_sbv {width})"),
        Op::Not => "not",
        Op::And => "and",
        Op::Eq => "=",
        Op::Ite => "ite",
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul => "*",
        Op::Div => "div",
        Op::Mod => "mod",
        Op::Le => "<=",
        Op::Ratio => "/",
        Op::ToReal => "to_real",
        Op::Floor => "to_int",
        Op::BvAdd => "bvadd",
        Op::BvSub => "bvsub",
        Op::BvMul => "bvmul",
        Op::BvUdiv => "bvudiv",
        Op::BvUrem => "bvurem",
        Op::BvNot => "bvnot",
        Op::BvAnd => "bvand",
        Op::BvOr => "bvor",
        Op::BvXor => "bvxor",
        Op::BvShl => "bvshl",
        Op::BvLshr => "bvlshr",
        Op::BvAshr => "bvashr",
        Op::BvUle => "bvule",
        Op::BvSle => "bvsle",
        Op::Concat => "concat",
        Op::FpFromBits | Op::FpFromSigned => "(_ to_fp 11 53)",
        Op::FpNeg => "fp.neg",
        Op::FpAbs => "fp.abs",
        Op::FpSqrt => "fp.sqrt",
        Op::FpRound(_) => "fp.roundToIntegral",
        Op::FpAdd => "fp.add",
        Op::FpSub => "fp.sub",
        Op::FpMul => "fp.mul",
        Op::FpDiv => "fp.div",
        Op::FpEq => "fp.eq",
        Op::FpLt => "fp.lt",
        Op::FpLe => "fp.leq",
        Op::FpIsNan => "fp.isNaN",
        Op::FpIsInfinite => "fp.isInfinite",
        Op::FpIsNegative => "fp.isNegative",
    };
    name.to_owned()
}
