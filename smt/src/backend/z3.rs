//! Solves a formula with Z3, in the calling thread's context.

use std::cell::OnceCell;
use std::ffi::{CStr, CString, c_char};
use std::ptr::null_mut;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::z3_library::{self, Handle, Z3};
use super::{Control, Outcome};
use crate::formula::{Formula, Node, NodeId, Op, Rounding, Sort};

/// In Z3's own steps, so that a busy machine gives the same answers. It is about half a second.
const SWITCHED_EFFORT: u32 = 1_500_000;
/// Z3's answers to a question that it may leave open.
const TRUE: i32 = 1;
const FALSE: i32 = -1;

thread_local! {
    /// It is never freed, since a solver's thread lasts as long as the process.
    static CONTEXT: OnceCell<Handle> = const { OnceCell::new() };
}

pub(super) fn version() -> Result<String, String> {
    let (mut major, mut minor, mut patch, mut revision) = (0, 0, 0, 0);
    // SAFETY: it only fills in the four numbers.
    unsafe { z3_library::load()?.get_version(&mut major, &mut minor, &mut patch, &mut revision) };
    Ok(format!("{major}.{minor}.{patch}"))
}

pub(super) fn solve(formula: &Formula, control: &Control) -> Outcome {
    let z3 = match z3_library::load() {
        Ok(z3) => z3,
        Err(problem) => return Outcome::Unknown(problem),
    };
    let context = CONTEXT.with(|context| *context.get_or_init(|| new_context(z3)));
    let mut translation = Translation { z3, context, terms: Vec::new() };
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

fn new_context(z3: &Z3) -> Handle {
    // SAFETY: the configuration is used once and then freed.
    unsafe {
        let config = z3.mk_config();
        let context = z3.mk_context_rc(config);
        z3.del_config(config);
        assert!(!context.is_null(), "Z3 makes a context");
        // Z3's own handler ends the process. With none, a call that fails gives null.
        z3.set_error_handler(context, null_mut());
        context
    }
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

struct Running(&'static Z3, Handle);

// SAFETY: other threads only pass it to `Z3_interrupt`, which exists for that.
unsafe impl Send for Running {}

impl Interrupter {
    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.0.lock().expect("the lock is never held across a panic")
    }

    /// Returns whether a check was running.
    fn signal(&self) -> bool {
        let running = self.lock();
        let Some(Running(z3, context)) = *running else { return false };
        // SAFETY: the context stays alive until `check` has taken it out under this lock.
        unsafe { z3.interrupt(context) };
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

/// A counted reference to an object of Z3's.
struct Held {
    handle: Handle,
    z3: &'static Z3,
    context: Handle,
    release: Counter,
}

/// Raises or lowers the count of references to an object, in a context.
type Counter = unsafe fn(&Z3, Handle, Handle);

const TERM: [Counter; 2] = [Z3::inc_ref, Z3::dec_ref];
const TACTIC: [Counter; 2] = [Z3::tactic_inc_ref, Z3::tactic_dec_ref];
const SOLVER: [Counter; 2] = [Z3::solver_inc_ref, Z3::solver_dec_ref];
const PARAMS: [Counter; 2] = [Z3::params_inc_ref, Z3::params_dec_ref];
const VECTOR: [Counter; 2] = [Z3::ast_vector_inc_ref, Z3::ast_vector_dec_ref];
const MODEL: [Counter; 2] = [Z3::model_inc_ref, Z3::model_dec_ref];

impl Drop for Held {
    fn drop(&mut self) {
        // SAFETY: this gives back the reference that `Translation::hold` took.
        unsafe { (self.release)(self.z3, self.context, self.handle) }
    }
}

/// # Safety
/// `text` is null, or a string that Z3 has just returned.
unsafe fn copied(text: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

struct Translation {
    z3: &'static Z3,
    context: Handle,
    /// By node.
    terms: Vec<Held>,
}

impl Translation {
    /// # Safety
    /// `handle` is null, or what the last call of Z3 has returned, and of the kind that `counters` are for.
    unsafe fn hold(&self, handle: Handle, [retain, release]: [Counter; 2]) -> Option<Held> {
        let Self { z3, context, .. } = *self;
        (!handle.is_null()).then(|| {
            // SAFETY: the caller's promise.
            unsafe { retain(z3, context, handle) };
            Held { handle, z3, context, release }
        })
    }

    fn new_solver(&self, formula: &Formula, multiplies_reals: bool) -> Option<Held> {
        let steps: &[&CStr] = if formula.switches.is_some() {
            &[c"smt"]
        } else if formula.has_floats() {
            &[c"qffpbv"]
        } else if formula.nodes.iter().any(|node| matches!(node.sort, Sort::Bits(_))) {
            &[c"qfbv"]
        } else if formula.is_linear() || formula.has_reals() {
            &[c"simplify", c"propagate-values", c"solve-eqs", c"smt"]
        } else {
            &[c"qfnia"]
        };
        let (z3, c) = (self.z3, self.context);
        // SAFETY: each object is held before Z3 is called again.
        unsafe {
            let tactics = steps.iter().map(|name| self.hold(z3.mk_tactic(c, name.as_ptr()), TACTIC));
            let chain = |first: Option<Held>, next: Option<Held>| {
                self.hold(z3.tactic_and_then(c, first.as_ref()?.handle, next.as_ref()?.handle), TACTIC)
            };
            let tactic = tactics.reduce(chain)??;
            let solver = self.hold(z3.mk_solver_from_tactic(c, tactic.handle), SOLVER)?;
            let params = self.hold(z3.mk_params(c), PARAMS)?;
            let symbol = |name: &CStr| z3.mk_string_symbol(c, name.as_ptr());
            // Otherwise Z3 takes Ctrl-C for itself.
            z3.params_set_bool(c, params.handle, symbol(c"ctrl_c"), false);
            // The older simplex is several times faster on sums and order, and the newer better at divisibility.
            let divides = formula.nodes.iter().any(|node| matches!(node.op, Op::Div | Op::Mod));
            if steps.contains(&c"smt") && formula.is_linear() && !multiplies_reals && (!divides || formula.has_reals())
            {
                z3.params_set_uint(c, params.handle, symbol(c"arith.solver"), 2);
                z3.params_set_uint(c, params.handle, symbol(c"relevancy"), 0);
            }
            if formula.switches.is_some() {
                z3.params_set_bool(c, params.handle, symbol(c"unsat_core"), true);
                z3.params_set_uint(c, params.handle, symbol(c"rlimit"), SWITCHED_EFFORT);
            }
            z3.solver_set_params(c, solver.handle, params.handle);
            Some(solver)
        }
    }

    fn check(&self, formula: &Formula, assertions: &[NodeId], multiplies_reals: bool, control: &Control) -> Outcome {
        let (z3, c) = (self.z3, self.context);
        let Some(solver) = self.new_solver(formula, multiplies_reals) else {
            return Outcome::Unknown("it made no solver".into());
        };
        for assertion in assertions {
            assert_eq!(formula.sort(*assertion), Sort::Bool, "an assertion is boolean");
            // SAFETY: both are held.
            unsafe { z3.solver_assert(c, solver.handle, self.terms[assertion.index()].handle) };
        }
        let switches: Vec<Handle> = formula.switches.iter().flatten().map(|it| self.terms[it.index()].handle).collect();
        *control.z3.lock() = Some(Running(z3, c));
        // SAFETY: the solver and the switches are held.
        let check =
            || unsafe { z3.solver_check_assumptions(c, solver.handle, switches.len() as u32, switches.as_ptr()) };
        let result = (!control.is_cancelled()).then(check);
        *control.z3.lock() = None;
        match result {
            // An interrupted search is not to be believed.
            _ if control.is_cancelled() => Outcome::Unknown("interrupted".into()),
            Some(FALSE) if switches.is_empty() => Outcome::Unsat,
            Some(FALSE) => self.core(&solver, &switches).map_or(Outcome::Unsat, Outcome::Core),
            Some(TRUE) => match self.values(formula, &solver) {
                Some(values) => Outcome::Sat(values),
                None => Outcome::Unknown("it gave no model".into()),
            },
            // SAFETY: the solver is held.
            _ => {
                Outcome::Unknown(unsafe { copied(z3.solver_get_reason_unknown(c, solver.handle)) }.unwrap_or_default())
            }
        }
    }

    /// The positions of the switches that the last refutation needed. Equal terms of a context have one handle.
    fn core(&self, solver: &Held, switches: &[Handle]) -> Option<Vec<usize>> {
        let (z3, c) = (self.z3, self.context);
        // SAFETY: the solver is held, and so is the vector, which holds its terms.
        unsafe {
            let core = self.hold(z3.solver_get_unsat_core(c, solver.handle), VECTOR)?;
            let needed = (0..z3.ast_vector_size(c, core.handle)).map(|index| z3.ast_vector_get(c, core.handle, index));
            needed.map(|needed| switches.iter().position(|switch| *switch == needed)).collect()
        }
    }

    fn values(&self, formula: &Formula, solver: &Held) -> Option<Vec<BigInt>> {
        let (z3, c) = (self.z3, self.context);
        // SAFETY: the solver is held.
        let model = unsafe { self.hold(z3.solver_get_model(c, solver.handle), MODEL)? };
        // SAFETY: the model and the term are held, and so is the value before Z3 is called again.
        let value = |output: &NodeId| unsafe {
            let mut value = null_mut();
            z3.model_eval(c, model.handle, self.terms[output.index()].handle, true, &mut value).then_some(())?;
            let value = self.hold(value, TERM)?;
            if formula.sort(*output) == Sort::Bool {
                let truth = z3.get_bool_value(c, value.handle);
                return [TRUE, FALSE].contains(&truth).then(|| BigInt::from(truth == TRUE));
            }
            let digits = z3.is_numeral_ast(c, value.handle).then(|| copied(z3.get_numeral_string(c, value.handle)));
            if formula.sort(*output) != Sort::Real {
                return digits??.parse().ok();
            }
            // Every model is checked, so any float will do for an irrational number.
            Some(digits.flatten().and_then(|digits| nearest_float(&digits)).unwrap_or(0.0).to_bits().into())
        };
        formula.outputs.iter().map(value).collect()
    }

    fn translate(&self, index: usize, node: &Node) -> Held {
        let (z3, c) = (self.z3, self.context);
        // SAFETY: the operands are held terms of this context, and `Formula::apply` has checked their sorts.
        unsafe {
            let term = |handle| self.hold(handle, TERM).expect("the formula is well sorted");
            let sort = term(match node.sort {
                Sort::Bool => z3.mk_bool_sort(c),
                Sort::Int => z3.mk_int_sort(c),
                Sort::Real => z3.mk_real_sort(c),
                Sort::Bits(width) => z3.mk_bv_sort(c, width),
                Sort::Double => z3.mk_fpa_sort(c, 11, 53),
            });
            let mode = node.op.rounding().map(|mode| {
                term(match mode {
                    Rounding::Nearest => z3.mk_fpa_rne(c),
                    Rounding::Down => z3.mk_fpa_rtn(c),
                    Rounding::Up => z3.mk_fpa_rtp(c),
                    Rounding::TowardZero => z3.mk_fpa_rtz(c),
                })
            });
            let operands = mode.iter().chain(node.operands.iter().map(|operand| &self.terms[operand.index()]));
            let a: Vec<Handle> = operands.map(|operand| operand.handle).collect();
            let numeral = |digits: String| {
                z3.mk_numeral(c, CString::new(digits).expect("digits hold no NUL").as_ptr(), sort.handle)
            };
            term(match &node.op {
                Op::Variable => z3.mk_const(c, z3.mk_int_symbol(c, index as i32), sort.handle),
                Op::Bool(true) => z3.mk_true(c),
                Op::Bool(false) => z3.mk_false(c),
                Op::Number(value) => numeral(value.to_string()),
                Op::Fraction(fraction) => numeral(format!("{}/{}", fraction.0, fraction.1)),
                Op::Not => z3.mk_not(c, a[0]),
                Op::And => z3.mk_and(c, 2, a.as_ptr()),
                Op::Eq => z3.mk_eq(c, a[0], a[1]),
                Op::Ite => z3.mk_ite(c, a[0], a[1], a[2]),
                Op::Add => z3.mk_add(c, 2, a.as_ptr()),
                Op::Sub => z3.mk_sub(c, 2, a.as_ptr()),
                Op::Mul => z3.mk_mul(c, 2, a.as_ptr()),
                Op::Div | Op::Ratio => z3.mk_div(c, a[0], a[1]),
                Op::Mod => z3.mk_mod(c, a[0], a[1]),
                Op::Le => z3.mk_le(c, a[0], a[1]),
                Op::ToReal => z3.mk_int2real(c, a[0]),
                Op::Floor => z3.mk_real2int(c, a[0]),
                Op::BvAdd => z3.mk_bvadd(c, a[0], a[1]),
                Op::BvSub => z3.mk_bvsub(c, a[0], a[1]),
                Op::BvMul => z3.mk_bvmul(c, a[0], a[1]),
                Op::BvUdiv => z3.mk_bvudiv(c, a[0], a[1]),
                Op::BvUrem => z3.mk_bvurem(c, a[0], a[1]),
                Op::BvNot => z3.mk_bvnot(c, a[0]),
                Op::BvAnd => z3.mk_bvand(c, a[0], a[1]),
                Op::BvOr => z3.mk_bvor(c, a[0], a[1]),
                Op::BvXor => z3.mk_bvxor(c, a[0], a[1]),
                Op::BvShl => z3.mk_bvshl(c, a[0], a[1]),
                Op::BvLshr => z3.mk_bvlshr(c, a[0], a[1]),
                Op::BvAshr => z3.mk_bvashr(c, a[0], a[1]),
                Op::BvUle => z3.mk_bvule(c, a[0], a[1]),
                Op::BvSle => z3.mk_bvsle(c, a[0], a[1]),
                Op::Concat => z3.mk_concat(c, a[0], a[1]),
                Op::Extract { high, low } => z3.mk_extract(c, *high, *low, a[0]),
                Op::ZeroExtend(extra) => z3.mk_zero_ext(c, *extra, a[0]),
                Op::SignExtend(extra) => z3.mk_sign_ext(c, *extra, a[0]),
                Op::FpFromBits => z3.mk_fpa_to_fp_bv(c, a[0], sort.handle),
                Op::FpFromSigned => z3.mk_fpa_to_fp_signed(c, a[0], a[1], sort.handle),
                Op::FpToSigned(width) => z3.mk_fpa_to_sbv(c, a[0], a[1], *width),
                Op::FpNeg => z3.mk_fpa_neg(c, a[0]),
                Op::FpAbs => z3.mk_fpa_abs(c, a[0]),
                Op::FpSqrt => z3.mk_fpa_sqrt(c, a[0], a[1]),
                Op::FpRound(_) => z3.mk_fpa_round_to_integral(c, a[0], a[1]),
                Op::FpAdd => z3.mk_fpa_add(c, a[0], a[1], a[2]),
                Op::FpSub => z3.mk_fpa_sub(c, a[0], a[1], a[2]),
                Op::FpMul => z3.mk_fpa_mul(c, a[0], a[1], a[2]),
                Op::FpDiv => z3.mk_fpa_div(c, a[0], a[1], a[2]),
                Op::FpEq => z3.mk_fpa_eq(c, a[0], a[1]),
                Op::FpLt => z3.mk_fpa_lt(c, a[0], a[1]),
                Op::FpLe => z3.mk_fpa_leq(c, a[0], a[1]),
                Op::FpIsNan => z3.mk_fpa_is_nan(c, a[0]),
                Op::FpIsInfinite => z3.mk_fpa_is_infinite(c, a[0]),
                Op::FpIsNegative => z3.mk_fpa_is_negative(c, a[0]),
            })
        }
    }
}
