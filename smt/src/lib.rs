//! Decides conditions over `irep` terms: by evaluation where that is enough, and else with Bitwuzla and Z3.
//!
//! A [`Session`] makes an `attempt` on each condition: it reduces the variables (`identities`, `narrow`, `compress`),
//! tries inputs (`search`, `exhaust`, `circuit`), and races solvers (`race`, `backend`) on its encodings (`encode`).
//! Every model is checked by evaluation. Only an exhausted enumeration, an empty diagram or a solver's unsat is a proof.

mod attempt;
mod automata;
mod backend;
mod circuit;
mod compress;
mod cores;
mod digits;
mod encode;
mod exhaust;
mod formula;
#[cfg(test)]
#[path = "../tests/smt/generator.rs"]
#[expect(dead_code, reason = "the integration tests use the rest")]
mod generator;
mod identities;
mod implied;
mod narrow;
mod plainness;
mod race;
mod search;
mod session;
mod shrink;
mod smtlib;
mod split;
mod summaries;

use std::time::{Duration, Instant};

use irep::{Draw, Evaluator, Model, Reason, Scalar, TermId, Terms};

pub use backend::{is_busy, z3_library};
pub use plainness::{FAMILIAR_FLOATS, float_rank, plain_characters};
pub use race::{Raw, check_with};
pub use session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    Bitwuzla,
    Z3,
}

impl Solver {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bitwuzla => "bitwuzla",
            Self::Z3 => "z3",
        }
    }

    /// The version that is linked, or why it cannot be loaded.
    pub fn version(self) -> Result<String, String> {
        backend::version(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theory {
    Integers,
    /// With IEEE floats.
    BitVectors,
}

impl Theory {
    pub fn name(self) -> &'static str {
        match self {
            Self::Integers => "integers",
            Self::BitVectors => "bit-vectors",
        }
    }
}

/// A solver with a theory that it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Z3Integers,
    Z3BitVectors,
    Bitwuzla,
}

impl Backend {
    pub const ALL: [Self; 3] = [Self::Z3Integers, Self::Z3BitVectors, Self::Bitwuzla];

    pub fn name(self) -> &'static str {
        match self {
            Self::Z3Integers => "z3-int",
            Self::Z3BitVectors => "z3-bv",
            Self::Bitwuzla => "bitwuzla",
        }
    }

    fn solver(self) -> Solver {
        if self == Self::Bitwuzla { Solver::Bitwuzla } else { Solver::Z3 }
    }

    fn theory(self) -> Theory {
        if self == Self::Z3Integers { Theory::Integers } else { Theory::BitVectors }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The only solver to ask. Properties then go straight to it, with no sampling or enumeration.
    pub solver: Option<Solver>,
    /// Tries the integer encoding first.
    pub integers: bool,
    /// Every call returns by then, even if a solver ignores its interrupt.
    pub deadline: Option<Instant>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Sat(Model),
    Unsat,
    Unknown(Unknown),
}

impl Answer {
    fn name(&self) -> &'static str {
        match self {
            Self::Sat(_) => "sat",
            Self::Unsat => "unsat",
            Self::Unknown(_) => "unknown",
        }
    }

    fn timeout() -> Self {
        Self::Unknown(Unknown { reason: Reason::Timeout, detail: "time ran out while solving".into() })
    }

    fn undecided(detail: String) -> Self {
        Self::Unknown(Unknown { reason: Reason::Solver, detail })
    }
}

#[derive(Clone, Debug)]
pub struct Unknown {
    /// [`Reason::Timeout`] or [`Reason::Solver`].
    pub reason: Reason,
    pub detail: String,
}

#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// Those that were asked, in order of name.
    pub solvers: Vec<&'static str>,
    pub time: Duration,
    pub queries: u64,
    pub solver_calls: u64,
    /// The queries that stayed open because no solver was to be started, or waited for.
    pub declined: u64,
}

impl Stats {
    fn record(&mut self, calls: &[Solver]) {
        self.solver_calls += calls.len() as u64;
        self.solvers.extend(calls.iter().map(|solver| solver.name()));
        self.solvers.sort_unstable();
        self.solvers.dedup();
    }
}

/// One query, for a log.
#[derive(Clone, Debug)]
pub struct Call {
    /// `property`, `feasibility` or `shrink`.
    pub purpose: &'static str,
    /// The size of its slice.
    pub terms: usize,
    /// `folding`, `cache`, `sampling`, `enumeration`, `diagram`, a [`Backend::name`], or `none`.
    pub decided_by: &'static str,
    /// `sat`, `unsat` or `unknown`.
    pub result: &'static str,
    pub time: Duration,
}

/// The position of the first guard that holds under `model`.
pub fn first_holding(terms: &Terms, guards: &[TermId], model: &Model) -> Option<usize> {
    let mut evaluator = Evaluator::new(terms, model);
    guards.iter().position(|&guard| evaluator.holds(guard))
}

/// The values that a run draws under `model`, in order.
pub fn inputs(terms: &Terms, draws: &[Draw], model: &Model) -> Vec<Scalar> {
    drawn(terms, draws, model).into_iter().map(|(_, value)| value).collect()
}

/// `guard`, without the inputs that draw the same values as `model`.
pub fn exclude(terms: &mut Terms, guard: TermId, draws: &[Draw], model: &Model) -> TermId {
    let drawn = drawn(terms, draws, model);
    let matches: Vec<TermId> = drawn.iter().map(|(term, value)| has_value(terms, *term, value)).collect();
    let same = terms.all(&matches);
    let differs = terms.not(same);
    terms.and(guard, differs)
}

fn drawn(terms: &Terms, draws: &[Draw], model: &Model) -> Vec<(TermId, Scalar)> {
    let mut evaluator = Evaluator::new(terms, model);
    let made: Vec<&Draw> = draws.iter().filter(|draw| evaluator.holds(draw.guard)).collect();
    made.into_iter().map(|draw| (draw.value, evaluator.eval(draw.value))).collect()
}

/// The condition that `term` is `value`. NaN is NaN, and the zeros differ.
fn has_value(terms: &mut Terms, term: TermId, value: &Scalar) -> TermId {
    let constant = terms.scalar(value);
    if matches!(value, Scalar::Float(_)) { terms.float_same(term, constant) } else { terms.eq(term, constant) }
}

/// An SMT-LIB 2 script that is satisfiable when `guard` is, in the theory that `config` implies.
pub fn smtlib(terms: &mut Terms, guard: TermId, config: &Config) -> Result<String, String> {
    let theory = race::preferred_theory(terms, guard, config);
    let encoding = encode::encode(terms, guard, theory);
    Ok(smtlib::script(&encoding, theory))
}

/// Ends the process without running C++ destructors, which would race with a solver that is still stopping.
pub fn exit(code: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(code) }
}
