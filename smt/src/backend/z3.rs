//! Solves a formula with Z3, in the calling thread's context.

use std::ffi::{CStr, CString};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use hashbrown::HashMap;
use num_bigint::BigInt;
use z3::ast::{Ast, Dynamic};
use z3::{Context, Params, SatResult, Solver, Tactic};
use z3_sys::*;

use super::{Control, Outcome, z3_library};
use crate::formula::{Formula, Node, NodeId, Op, Rounding, Sort};

/// In Z3's own steps, so that a busy machine gives the same answers. It is about half a second.
const SWITCHED_EFFORT: u32 = 1_500_000;

pub(super) fn version() -> Result<String, String> {
    z3_library::load()?;
    let (mut major, mut minor, mut patch, mut revision) = (0, 0, 0, 0);
    // SAFETY: the library is loaded.
    unsafe { Z3_get_version(&mut major, &mut minor, &mut patch, &mut revision) };
    Ok(format!("{major}.{minor}.{patch}"))
}

pub(super) fn solve(formula: &Formula, control: &Control) -> Outcome {
    if let Err(problem) = z3_library::load() {
        return Outcome::Unknown(problem);
    }
    let mut translation = Translation { context: Context::thread_local(), terms: Vec::new() };
    for (index, node) in formula.nodes.iter().enumerate() {
        let term = translation.translate(index, node);
        translation.terms.push(term);
    }
    let mut assertions = formula.assertions.clone();
    let mut outcome = translation.check(formula, &assertions, false, control);
    for (deferred, multiplies_reals) in formula.deferred.iter().zip([false, true]) {
        if matches!(&outcome, Outcome::Sat(values) if !meets(formula, deferred, values)) {
            assertions.extend(deferred);
            outcome = translation.check(formula, &assertions, multiplies_reals, control);
        }
    }
    outcome
}

fn nearest_float(fraction: &str) -> Option<f64> {
    let (numerator, denominator) = fraction.split_once('/').unwrap_or((fraction, "1"));
    let [numerator, denominator] = [numerator, denominator].map(|digits| digits.parse::<BigInt>().ok());
    Some(irep::int_ratio(&numerator?.into(), &denominator?.into()))
}

/// Whether the outputs' values alone show that some assertions hold.
fn meets(formula: &Formula, assertions: &[NodeId], values: &[BigInt]) -> bool {
    let outputs: HashMap<NodeId, &BigInt> = formula.outputs.iter().copied().zip(values).collect();
    let value = |node: NodeId| formula.as_number(node).or_else(|| outputs.get(&node).copied());
    assertions.iter().all(|bound| {
        let Node { op, operands, .. } = &formula.nodes[bound.index()];
        *op == Op::Le
            && formula.sort(operands[0]) == Sort::Int
            && value(operands[0]).zip(value(operands[1])).is_some_and(|(low, high)| low <= high)
    })
}

/// The context that is checking, while one is.
#[derive(Default)]
pub(super) struct Interrupter(Mutex<Option<Running>>);

struct Running(Z3_context);

// SAFETY: other threads only pass it to `Z3_interrupt`, which exists for that.
unsafe impl Send for Running {}

impl Interrupter {
    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.0.lock().expect("the lock is never held across a panic")
    }

    /// Returns whether a check was running.
    fn signal(&self) -> bool {
        let running = self.lock();
        let Some(Running(context)) = *running else { return false };
        // SAFETY: the context stays alive until `check` has taken it out under this lock.
        unsafe { Z3_interrupt(context) };
        true
    }
}

/// Z3 misses an interrupt that comes just before its search starts, so this repeats until the search has ended.
pub(super) fn interrupt(control: &Arc<Control>) {
    if control.z3.signal() {
        let control = control.clone();
        let _ = std::thread::Builder::new().spawn(move || {
            while control.z3.signal() {
                std::thread::sleep(Duration::from_millis(5));
            }
        });
    }
}

fn new_solver(formula: &Formula, multiplies_reals: bool) -> Solver {
    let steps: &[&str] = if formula.switches.is_some() {
        &["smt"]
    } else if formula.has_floats() {
        &["qffpbv"]
    } else if formula.nodes.iter().any(|node| matches!(node.sort, Sort::Bits(_))) {
        &["qfbv"]
    } else if formula.is_linear() || formula.has_reals() {
        &["simplify", "propagate-values", "solve-eqs", "smt"]
    } else {
        &["qfnia"]
    };
    let tactic = steps.iter().map(|name| Tactic::new(name)).reduce(|first, next| first.and_then(&next));
    let solver = tactic.expect("there is a step").solver();
    let mut params = Params::new();
    // Otherwise Z3 takes Ctrl-C for itself.
    params.set_bool("ctrl_c", false);
    // The older simplex is several times faster on sums and order, and the newer better at divisibility.
    let divides = formula.nodes.iter().any(|node| matches!(node.op, Op::Div | Op::Mod));
    if steps.contains(&"smt") && formula.is_linear() && !multiplies_reals && (!divides || formula.has_reals()) {
        params.set_u32("arith.solver", 2);
        params.set_u32("relevancy", 0);
    }
    if formula.switches.is_some() {
        params.set_bool("unsat_core", true);
        params.set_u32("rlimit", SWITCHED_EFFORT);
    }
    solver.set_params(&params);
    solver
}

struct Translation {
    context: Context,
    /// By node.
    terms: Vec<Dynamic>,
}

impl Translation {
    fn check(&self, formula: &Formula, assertions: &[NodeId], multiplies_reals: bool, control: &Control) -> Outcome {
        let solver = new_solver(formula, multiplies_reals);
        for assertion in assertions {
            solver.assert(self.terms[assertion.index()].as_bool().expect("an assertion is boolean"));
        }
        let switches = formula.switches.iter().flatten().map(|switch| self.terms[switch.index()].as_bool());
        let switches: Vec<_> = switches.map(|switch| switch.expect("a switch is boolean")).collect();
        *control.z3.lock() = Some(Running(self.context.get_z3_context()));
        let result = if control.is_cancelled() { SatResult::Unknown } else { solver.check_assumptions(&switches) };
        *control.z3.lock() = None;
        match result {
            // An interrupted search is not to be believed.
            _ if control.is_cancelled() => Outcome::Unknown("interrupted".into()),
            SatResult::Unsat if switches.is_empty() => Outcome::Unsat,
            SatResult::Unsat => {
                let core = solver.get_unsat_core();
                let positions = core.iter().map(|needed| switches.iter().position(|switch| switch == needed));
                positions.collect::<Option<_>>().map_or(Outcome::Unsat, Outcome::Core)
            }
            SatResult::Sat => match self.values(formula, &solver) {
                Some(values) => Outcome::Sat(values),
                None => Outcome::Unknown("it gave no model".into()),
            },
            SatResult::Unknown => Outcome::Unknown(solver.get_reason_unknown().unwrap_or_default()),
        }
    }

    fn values(&self, formula: &Formula, solver: &Solver) -> Option<Vec<BigInt>> {
        let model = solver.get_model()?;
        let value = |output: &NodeId| {
            let value = model.eval(&self.terms[output.index()], true)?;
            if let Some(truth) = value.as_bool() {
                return truth.as_bool().map(BigInt::from);
            }
            let (context, ast) = (self.context.get_z3_context(), value.get_z3_ast());
            // SAFETY: the value is live, and the string is copied before Z3 is called again.
            let digits =
                unsafe { Z3_is_numeral_ast(context, ast).then(|| CStr::from_ptr(Z3_get_numeral_string(context, ast))) };
            if formula.sort(*output) != Sort::Real {
                return digits?.to_str().ok()?.parse().ok();
            }
            // Every model is checked, so any float will do for an irrational number.
            Some(digits.and_then(|digits| nearest_float(digits.to_str().ok()?)).unwrap_or(0.0).to_bits().into())
        };
        formula.outputs.iter().map(value).collect()
    }

    /// The typed wrappers of the `z3` crate would need a cast for every operand, so this calls the C API.
    fn translate(&self, index: usize, node: &Node) -> Dynamic {
        let c = self.context.get_z3_context();
        let sort = match node.sort {
            Sort::Bool => z3::Sort::bool(),
            Sort::Int => z3::Sort::int(),
            Sort::Real => z3::Sort::real(),
            Sort::Bits(width) => z3::Sort::bitvector(width),
            Sort::Double => z3::Sort::double(),
        };
        let mode = node.op.rounding().map(|mode| self.rounding(mode));
        let operands = mode.iter().chain(node.operands.iter().map(|operand| &self.terms[operand.index()]));
        let a: Vec<Z3_ast> = operands.map(Ast::get_z3_ast).collect();
        // SAFETY: the operands are live terms of this context, and `Formula::apply` has checked their sorts.
        unsafe {
            let numeral = |digits: String| {
                Z3_mk_numeral(c, CString::new(digits).expect("digits hold no NUL").as_ptr(), sort.get_z3_sort())
            };
            let term = match &node.op {
                Op::Variable => return Dynamic::new_const(index as u32, &sort),
                Op::Bool(true) => Z3_mk_true(c),
                Op::Bool(false) => Z3_mk_false(c),
                Op::Number(value) => numeral(value.to_string()),
                Op::Fraction(fraction) => numeral(format!("{}/{}", fraction.0, fraction.1)),
                Op::Not => Z3_mk_not(c, a[0]),
                Op::And => Z3_mk_and(c, 2, a.as_ptr()),
                Op::Eq => Z3_mk_eq(c, a[0], a[1]),
                Op::Ite => Z3_mk_ite(c, a[0], a[1], a[2]),
                Op::Add => Z3_mk_add(c, 2, a.as_ptr()),
                Op::Sub => Z3_mk_sub(c, 2, a.as_ptr()),
                Op::Mul => Z3_mk_mul(c, 2, a.as_ptr()),
                Op::Div | Op::Ratio => Z3_mk_div(c, a[0], a[1]),
                Op::Mod => Z3_mk_mod(c, a[0], a[1]),
                Op::Le => Z3_mk_le(c, a[0], a[1]),
                Op::ToReal => Z3_mk_int2real(c, a[0]),
                Op::Floor => Z3_mk_real2int(c, a[0]),
                Op::BvAdd => Z3_mk_bvadd(c, a[0], a[1]),
                Op::BvSub => Z3_mk_bvsub(c, a[0], a[1]),
                Op::BvMul => Z3_mk_bvmul(c, a[0], a[1]),
                Op::BvUdiv => Z3_mk_bvudiv(c, a[0], a[1]),
                Op::BvUrem => Z3_mk_bvurem(c, a[0], a[1]),
                Op::BvNot => Z3_mk_bvnot(c, a[0]),
                Op::BvAnd => Z3_mk_bvand(c, a[0], a[1]),
                Op::BvOr => Z3_mk_bvor(c, a[0], a[1]),
                Op::BvXor => Z3_mk_bvxor(c, a[0], a[1]),
                Op::BvShl => Z3_mk_bvshl(c, a[0], a[1]),
                Op::BvLshr => Z3_mk_bvlshr(c, a[0], a[1]),
                Op::BvAshr => Z3_mk_bvashr(c, a[0], a[1]),
                Op::BvUle => Z3_mk_bvule(c, a[0], a[1]),
                Op::BvSle => Z3_mk_bvsle(c, a[0], a[1]),
                Op::Concat => Z3_mk_concat(c, a[0], a[1]),
                Op::Extract { high, low } => Z3_mk_extract(c, *high, *low, a[0]),
                Op::ZeroExtend(extra) => Z3_mk_zero_ext(c, *extra, a[0]),
                Op::SignExtend(extra) => Z3_mk_sign_ext(c, *extra, a[0]),
                Op::FpFromBits => Z3_mk_fpa_to_fp_bv(c, a[0], sort.get_z3_sort()),
                Op::FpFromSigned => Z3_mk_fpa_to_fp_signed(c, a[0], a[1], sort.get_z3_sort()),
                Op::FpToSigned(width) => Z3_mk_fpa_to_sbv(c, a[0], a[1], *width),
                Op::FpNeg => Z3_mk_fpa_neg(c, a[0]),
                Op::FpAbs => Z3_mk_fpa_abs(c, a[0]),
                Op::FpSqrt => Z3_mk_fpa_sqrt(c, a[0], a[1]),
                Op::FpRound(_) => Z3_mk_fpa_round_to_integral(c, a[0], a[1]),
                Op::FpAdd => Z3_mk_fpa_add(c, a[0], a[1], a[2]),
                Op::FpSub => Z3_mk_fpa_sub(c, a[0], a[1], a[2]),
                Op::FpMul => Z3_mk_fpa_mul(c, a[0], a[1], a[2]),
                Op::FpDiv => Z3_mk_fpa_div(c, a[0], a[1], a[2]),
                Op::FpEq => Z3_mk_fpa_eq(c, a[0], a[1]),
                Op::FpLt => Z3_mk_fpa_lt(c, a[0], a[1]),
                Op::FpLe => Z3_mk_fpa_leq(c, a[0], a[1]),
                Op::FpIsNan => Z3_mk_fpa_is_nan(c, a[0]),
                Op::FpIsInfinite => Z3_mk_fpa_is_infinite(c, a[0]),
                Op::FpIsNegative => Z3_mk_fpa_is_negative(c, a[0]),
            };
            Dynamic::wrap(&self.context, term.expect("the formula is well sorted"))
        }
    }

    fn rounding(&self, mode: Rounding) -> Dynamic {
        let make = match mode {
            Rounding::Nearest => Z3_mk_fpa_rne,
            Rounding::Down => Z3_mk_fpa_rtn,
            Rounding::Up => Z3_mk_fpa_rtp,
            Rounding::TowardZero => Z3_mk_fpa_rtz,
        };
        // SAFETY: the context is live.
        unsafe { Dynamic::wrap(&self.context, make(self.context.get_z3_context()).expect("a mode takes no operands")) }
    }
}
