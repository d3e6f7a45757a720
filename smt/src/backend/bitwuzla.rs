//! Solves a formula with Bitwuzla, through its C API.

use std::ffi::{CStr, CString, c_void};

use bitwuzla_sys::*;
use num_bigint::BigInt;

use super::{Control, Outcome};
use crate::formula::{Formula, Node, Op, Rounding, Sort};

pub(super) fn version() -> String {
    // SAFETY: the result is a static string.
    unsafe { CStr::from_ptr(bitwuzla_version()) }.to_string_lossy().into_owned()
}

pub(super) fn solve(formula: &Formula, control: &Control) -> Outcome {
    let mut instance = Instance::new(control);
    for node in &formula.nodes {
        let term = instance.translate(node);
        instance.terms.push(term);
    }
    instance.check(formula)
}

/// Owns every Bitwuzla object of one query. Invariant: the pointers are live, and all terms belong to `manager`.
struct Instance<'a> {
    manager: *mut BitwuzlaTermManager,
    solver: *mut Bitwuzla,
    /// By node.
    terms: Vec<BitwuzlaTerm>,
    control: &'a Control,
}

unsafe extern "C" fn should_stop(control: *mut c_void) -> i32 {
    // SAFETY: `Instance::new` registered a `Control` that outlives the solver.
    i32::from(unsafe { &*control.cast::<Control>() }.is_cancelled())
}

impl<'a> Instance<'a> {
    fn new(control: &'a Control) -> Self {
        // SAFETY: each object is used after it is made, and the solver copies the options.
        unsafe {
            let (manager, options) = (bitwuzla_term_manager_new(), bitwuzla_options_new());
            bitwuzla_set_option(options, BITWUZLA_OPT_PRODUCE_MODELS, 1);
            let solver = bitwuzla_new(manager, options);
            bitwuzla_options_delete(options);
            bitwuzla_set_termination_callback(solver, Some(should_stop), std::ptr::from_ref(control).cast_mut().cast());
            Self { manager, solver, terms: Vec::new(), control }
        }
    }

    fn check(&mut self, formula: &Formula) -> Outcome {
        if self.control.is_cancelled() {
            return Outcome::Unknown("interrupted".into());
        }
        // SAFETY: by the invariant; values are read only after a satisfiable check.
        unsafe {
            for assertion in formula.all_assertions() {
                bitwuzla_assert(self.solver, self.terms[assertion.index()]);
            }
            match bitwuzla_check_sat(self.solver) {
                BITWUZLA_UNSAT => Outcome::Unsat,
                BITWUZLA_SAT => {
                    let values = formula.outputs.iter().map(|&output| {
                        let value = bitwuzla_get_value(self.solver, self.terms[output.index()]);
                        if formula.sort(output) == Sort::Bool {
                            return BigInt::from(bitwuzla_term_value_get_bool(value));
                        }
                        let digits = CStr::from_ptr(bitwuzla_term_value_get_str(value));
                        BigInt::parse_bytes(digits.to_bytes(), 2).expect("a bit-vector prints in binary")
                    });
                    Outcome::Sat(values.collect())
                }
                _ => Outcome::Unknown("interrupted".into()),
            }
        }
    }

    fn sort(&self, sort: Sort) -> BitwuzlaSort {
        // SAFETY: by the invariant.
        unsafe {
            match sort {
                Sort::Bool => bitwuzla_mk_bool_sort(self.manager),
                Sort::Bits(width) => bitwuzla_mk_bv_sort(self.manager, width.into()),
                Sort::Double | Sort::Int | Sort::Real => {
                    unreachable!("the leaves of a bit-vector formula are bits and booleans")
                }
            }
        }
    }

    fn translate(&self, node: &Node) -> BitwuzlaTerm {
        // SAFETY: by the invariant; `Formula::apply` has checked the sorts.
        unsafe {
            match &node.op {
                Op::Variable => bitwuzla_mk_const(self.manager, self.sort(node.sort), std::ptr::null()),
                Op::Bool(true) => bitwuzla_mk_true(self.manager),
                Op::Bool(false) => bitwuzla_mk_false(self.manager),
                Op::Number(value) => {
                    let digits = CString::new(value.to_str_radix(16)).expect("digits hold no NUL");
                    bitwuzla_mk_bv_value(self.manager, self.sort(node.sort), digits.as_ptr(), 16)
                }
                op => {
                    let mode = op.rounding().map(|mode| bitwuzla_mk_rm_value(self.manager, rounding(mode)));
                    let operands = node.operands.iter().map(|operand| self.terms[operand.index()]);
                    let mut operands: Vec<BitwuzlaTerm> = mode.into_iter().chain(operands).collect();
                    let indices = indices(op);
                    bitwuzla_mk_term_indexed(
                        self.manager,
                        kind(op),
                        operands.len() as u32,
                        operands.as_mut_ptr(),
                        indices.len() as u32,
                        indices.as_ptr(),
                    )
                }
            }
        }
    }
}

impl Drop for Instance<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing uses them again, and the solver goes before its terms.
        unsafe {
            bitwuzla_delete(self.solver);
            bitwuzla_term_manager_delete(self.manager);
        }
    }
}

fn rounding(mode: Rounding) -> BitwuzlaRoundingMode {
    match mode {
        Rounding::Nearest => BITWUZLA_RM_RNE,
        Rounding::Down => BITWUZLA_RM_RTN,
        Rounding::Up => BITWUZLA_RM_RTP,
        Rounding::TowardZero => BITWUZLA_RM_RTZ,
    }
}

fn indices(op: &Op) -> Vec<u64> {
    match *op {
        Op::Extract { high, low } => vec![high.into(), low.into()],
        Op::ZeroExtend(width) | Op::SignExtend(width) | Op::FpToSigned(width) => vec![width.into()],
        Op::FpFromBits | Op::FpFromSigned => vec![11, 53],
        _ => Vec::new(),
    }
}

fn kind(op: &Op) -> BitwuzlaKind {
    match op {
        Op::Variable | Op::Bool(_) | Op::Number(_) => unreachable!("leaves have their own constructors"),
        Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Mod | Op::Le => unreachable!("Bitwuzla has no integers"),
        Op::Fraction(_) | Op::Ratio | Op::ToReal | Op::Floor => unreachable!("Bitwuzla has no reals"),
        Op::Not => BITWUZLA_KIND_NOT,
        Op::And => BITWUZLA_KIND_AND,
        Op::Eq => BITWUZLA_KIND_EQUAL,
        Op::Ite => BITWUZLA_KIND_ITE,
        Op::BvAdd => BITWUZLA_KIND_BV_ADD,
        Op::BvSub => BITWUZLA_KIND_BV_SUB,
        Op::BvMul => BITWUZLA_KIND_BV_MUL,
        Op::BvUdiv => BITWUZLA_KIND_BV_UDIV,
        Op::BvUrem => BITWUZLA_KIND_BV_UREM,
        Op::BvNot => BITWUZLA_KIND_BV_NOT,
        Op::BvAnd => BITWUZLA_KIND_BV_AND,
        Op::BvOr => BITWUZLA_KIND_BV_OR,
        Op::BvXor => BITWUZLA_KIND_BV_XOR,
        Op::BvShl => BITWUZLA_KIND_BV_SHL,
        Op::BvLshr => BITWUZLA_KIND_BV_SHR,
        Op::BvAshr => BITWUZLA_KIND_BV_ASHR,
        Op::BvUle => BITWUZLA_KIND_BV_ULE,
        Op::BvSle => BITWUZLA_KIND_BV_SLE,
        Op::Concat => BITWUZLA_KIND_BV_CONCAT,
        Op::Extract { .. } => BITWUZLA_KIND_BV_EXTRACT,
        Op::ZeroExtend(_) => BITWUZLA_KIND_BV_ZERO_EXTEND,
        Op::SignExtend(_) => BITWUZLA_KIND_BV_SIGN_EXTEND,
        Op::FpFromBits => BITWUZLA_KIND_FP_TO_FP_FROM_BV,
        Op::FpFromSigned => BITWUZLA_KIND_FP_TO_FP_FROM_SBV,
        Op::FpToSigned(_) => BITWUZLA_KIND_FP_TO_SBV,
        Op::FpNeg => BITWUZLA_KIND_FP_NEG,
        Op::FpAbs => BITWUZLA_KIND_FP_ABS,
        Op::FpSqrt => BITWUZLA_KIND_FP_SQRT,
        Op::FpRound(_) => BITWUZLA_KIND_FP_RTI,
        Op::FpAdd => BITWUZLA_KIND_FP_ADD,
        Op::FpSub => BITWUZLA_KIND_FP_SUB,
        Op::FpMul => BITWUZLA_KIND_FP_MUL,
        Op::FpDiv => BITWUZLA_KIND_FP_DIV,
        Op::FpEq => BITWUZLA_KIND_FP_EQUAL,
        Op::FpLt => BITWUZLA_KIND_FP_LT,
        Op::FpLe => BITWUZLA_KIND_FP_LEQ,
        Op::FpIsNan => BITWUZLA_KIND_FP_IS_NAN,
        Op::FpIsInfinite => BITWUZLA_KIND_FP_IS_INF,
        Op::FpIsNegative => BITWUZLA_KIND_FP_IS_NEG,
    }
}
