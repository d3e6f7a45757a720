//! Draws: the scalar inputs of a program. A symbolic run makes a variable for each, and a replay reads them back.

use std::vec;

use irep::{Draw, Interval, Oracle, Scalar, Sort, TermId, Terms};
use num_bigint::BigInt;

use crate::flow::{Dead, Flow};
use crate::natives::Native;
use crate::threads::Schedules;
use crate::value::{Text, Value};
use crate::{Feedback, Guide, Inputs, Machine, Supplier};

pub(crate) const NATIVES: &[Native] = &[
    Native::raw("draw_bool", 0, draw_bool),
    Native::split("draw_int", 2, draw_int),
    Native::raw("draw_float", 0, draw_float),
    Native::split("draw_str", 1, |m, arguments| draw_text(m, &arguments[0], true)),
    Native::split("draw_str_unlike", 2, draw_str_unlike),
    Native::split("draw_bytes", 1, |m, arguments| draw_text(m, &arguments[0], false)),
    Native::raw("havoc_bool", 0, |m, _| m.check_havoc().map(|()| Value::SymBool(m.variable(Terms::var_bool)))),
    Native::split("havoc_int", 2, havoc_int),
    Native::raw("havoc_float", 0, havoc_float),
    Native::raw("is_symbolic_run", 0, |m, _| Ok(Value::Bool(m.is_symbolic_run()))),
    Native::raw("is_fuzzed_run", 0, |m, _| Ok(Value::Bool(matches!(m.inputs.source, Source::Supplied(..))))),
];

pub(crate) enum Source<'a> {
    Symbolic(&'a mut dyn Oracle),
    Replay(Replayed),
    Supplied(&'a mut dyn Supplier, &'a mut Feedback),
    Guided(&'a mut dyn Oracle, &'a mut Guide),
    Scheduled(&'a mut dyn Oracle, &'a mut Schedules),
    /// For work that runs of both kinds will share. It passes for a symbolic run, and ends at its first draw.
    Undrawn,
}

impl<'a> Source<'a> {
    pub(crate) fn new<'i: 'a>(inputs: Inputs<'i>) -> Self {
        match inputs {
            Inputs::Symbolic(oracle) => Self::Symbolic(oracle),
            Inputs::Replay(values) => Self::Replay(Replayed::new(values)),
            Inputs::Supplied(supplier, feedback) => Self::Supplied(supplier, feedback),
            Inputs::Guided(oracle, guide) => Self::Guided(oracle, guide),
            Inputs::Scheduled(oracle, schedules) => Self::Scheduled(oracle, schedules),
        }
    }

    /// Whether something looks at every instruction.
    #[inline]
    pub(crate) fn is_steered(&self) -> bool {
        matches!(self, Self::Supplied(..) | Self::Guided(..))
    }

    pub(crate) fn oracle(&mut self) -> Option<&mut (dyn Oracle + 'a)> {
        match self {
            Self::Symbolic(oracle) | Self::Guided(oracle, _) | Self::Scheduled(oracle, _) => Some(&mut **oracle),
            Self::Replay(_) | Self::Supplied(..) | Self::Undrawn => None,
        }
    }

    fn supplier(&mut self) -> Option<&mut (dyn Supplier + 'a)> {
        match self {
            Self::Replay(values) => Some(values),
            Self::Supplied(supplier, _) => Some(&mut **supplier),
            Self::Symbolic(_) | Self::Guided(..) | Self::Scheduled(..) | Self::Undrawn => None,
        }
    }
}

/// Supplies a list of draws. One that is missing or out of range gives way to a valid one.
pub struct Replayed {
    draws: vec::IntoIter<Scalar>,
    pub(crate) taken: usize,
}

impl Replayed {
    pub fn new(draws: Vec<Scalar>) -> Self {
        Self { draws: draws.into_iter(), taken: 0 }
    }

    fn take(&mut self) -> Option<Scalar> {
        self.taken += 1;
        self.draws.next()
    }

    fn int_or(&mut self, range: &Interval, plainest: i64) -> BigInt {
        let number = match self.take() {
            Some(Scalar::Int(number)) => number,
            _ => plainest.into(),
        };
        let number = range.low().into_iter().fold(number, Ord::max);
        range.high().into_iter().fold(number, Ord::min)
    }
}

impl Supplier for Replayed {
    fn bool(&mut self) -> bool {
        matches!(self.take(), Some(Scalar::Bool(true)))
    }

    fn int(&mut self, range: &Interval) -> BigInt {
        self.int_or(range, 0)
    }

    fn float(&mut self) -> f64 {
        if let Some(Scalar::Float(number)) = self.take() { number } else { 0.0 }
    }

    fn text(&mut self, longest: usize, greatest: u32) -> Vec<u32> {
        let length = usize::try_from(self.int(&Interval::new(0, longest as i64))).unwrap_or(0);
        let range = Interval::new(0, greatest.into());
        (0..length).map(|_| u32::try_from(self.int_or(&range, 'a' as i64)).unwrap_or(0)).collect()
    }
}

/// What one draw ranges over.
enum Domain {
    Bool,
    Int(Interval),
    Float,
    /// Up to this code point.
    Point(u32),
}

impl Machine<'_> {
    pub fn is_symbolic_run(&self) -> bool {
        !matches!(self.inputs.source, Source::Replay(_) | Source::Supplied(..))
    }

    /// Must come before anything that differs between jobs or between inputs.
    pub(crate) fn check_job(&mut self) -> Flow<()> {
        if matches!(self.inputs.source, Source::Undrawn) { self.wait_for_the_job() } else { Ok(()) }
    }

    /// Gives the variable of a draw that happens where `guard` holds.
    fn draw_where(&mut self, guard: TermId, domain: Domain) -> TermId {
        let mut value = self.variable(|terms| match domain {
            Domain::Bool => terms.var_bool(),
            Domain::Int(range) => terms.var_int(range),
            Domain::Float => terms.var_float(),
            Domain::Point(greatest) => terms.var_code_point(greatest),
        });
        let terms = &mut self.terms;
        if let Source::Guided(_, guide) = &mut self.inputs.source {
            let sort = terms.sort(value);
            let is_alike = |old: &Draw| {
                let has_same_values = || sort != Sort::Int || terms.span(old.value) == terms.span(value);
                old.guard == guard && terms.sort(old.value) == sort && has_same_values()
            };
            match guide.draws.next().filter(is_alike) {
                Some(old) => value = old.value,
                None => guide.draws = Default::default(),
            }
            if guide.feed.len() > 0 && guide.holds(terms, guard) {
                let fits = |fed: &Scalar| match fed {
                    Scalar::Bool(_) => sort == Sort::Bool,
                    Scalar::Int(number) => sort == Sort::Int && terms.span(value).holds(&number.clone().into()),
                    Scalar::Float(_) => sort == Sort::Float,
                };
                if let Some(fed) = guide.feed.next().filter(fits).filter(|_| !terms.is_constant(value)) {
                    guide.seed.set(value, fed);
                }
            }
        }
        self.log.equation.draws.push(Draw { guard, value });
        value
    }

    fn draw(&mut self, domain: Domain) -> Flow<TermId> {
        self.check_job()?;
        Ok(self.draw_where(self.state.guard(), domain))
    }

    fn check_havoc(&mut self) -> Flow<()> {
        if self.is_symbolic_run() { self.check_job() } else { self.unsupported("a value that CPython does not fix") }
    }

    fn range_between(&mut self, ends: &[Value]) -> Flow<Interval> {
        let mut bounds = [None, None];
        for (bound, end) in bounds.iter_mut().zip(ends) {
            *bound = match end {
                Value::None => None,
                Value::Int(number) => Some(BigInt::from(*number)),
                Value::Big(number) => Some(BigInt::clone(number)),
                _ => return self.misused("a draw between ends", end),
            };
        }
        match bounds {
            // An empty domain has no inputs.
            [Some(low), Some(high)] if low > high => Err(Dead),
            [low, high] => Ok(Interval::between(low, high)),
        }
    }
}

fn draw_bool(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    match m.inputs.source.supplier() {
        Some(supplier) => Ok(Value::Bool(supplier.bool())),
        None => m.draw(Domain::Bool).map(Value::SymBool),
    }
}

fn draw_int(m: &mut Machine, ends: &[Value]) -> Flow<Value> {
    let range = m.range_between(ends)?;
    match m.inputs.source.supplier() {
        Some(supplier) => Ok(Value::big(supplier.int(&range))),
        None => m.draw(Domain::Int(range)).map(|variable| m.int_value(variable)),
    }
}

fn draw_float(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    match m.inputs.source.supplier().map(Supplier::float) {
        Some(number) => Ok(m.new_float(number)),
        None => m.draw(Domain::Float).map(|variable| m.float_value(variable)),
    }
}

/// Draws a length, then each point below it.
/// A path forgets what it assumed under a branch, so each lookup of one of the names would seem to match this key too.
fn draw_str_unlike(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let names: Vec<String> = m.sent(&arguments[1])?;
    let key = draw_text(m, &arguments[0], true)?;
    for name in names.iter().filter(|_| matches!(key, Value::SymStr(_))) {
        let is_it = m.plain_same(&key, &Value::str(name)).expect("texts compare without calls");
        let is_not = m.terms.not(is_it);
        m.assume(is_not)?;
        m.inputs.ruled_out.insert(is_it);
    }
    Ok(key)
}

fn draw_text(m: &mut Machine, longest: &Value, is_str: bool) -> Flow<Value> {
    let &Value::Int(longest @ 0..=1_000_000) = longest else { return m.misused("a draw up to a length", longest) };
    let greatest = if is_str { 0x10_ffff } else { 0xff };
    if let Some(supplier) = m.inputs.source.supplier() {
        let text = Text::new(supplier.text(longest as usize, greatest));
        return Ok(if is_str { Value::Str(text) } else { Value::Bytes(text) });
    }
    let length = m.draw(Domain::Int(Interval::new(0, longest)))?;
    // On one path a text has one length, which keeps its offsets constant.
    let length = m.follow(length)?;
    let mut points = Vec::new();
    for index in 0..m.terms.as_i64(length).unwrap_or(longest) {
        let index = m.terms.int(index);
        let is_inside = m.terms.lt(index, length);
        let guard = m.terms.and(m.state.guard(), is_inside);
        points.push(m.draw_where(guard, Domain::Point(greatest)));
    }
    if !m.terms.is_constant(length) {
        m.terms.note_drawn_text(length, points.clone());
    }
    Ok(if is_str { m.str_value(points, length) } else { m.bytes_value(points, length) })
}

fn havoc_int(m: &mut Machine, ends: &[Value]) -> Flow<Value> {
    m.check_havoc()?;
    let range = m.range_between(ends)?;
    let variable = m.variable(|terms| terms.var_int(range));
    Ok(m.int_value(variable))
}

fn havoc_float(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    m.check_havoc()?;
    let variable = m.variable(Terms::var_float);
    Ok(m.float_value(variable))
}
