//! Draws: the scalar inputs of a program. A symbolic run makes a variable for each, and a replay reads them back.

use std::vec;

use irep::{Draw, Interval, Oracle, Scalar, TermId};
use num_bigint::BigInt;

use crate::flow::{Dead, Flow};
use crate::natives::Native;
use crate::value::{Text, Value};
use crate::{Inputs, Machine};

pub(crate) const NATIVES: &[Native] = &[
    Native::raw("draw_bool", 0, draw_bool),
    Native::split("draw_int", 2, draw_int),
    Native::raw("draw_float", 0, draw_float),
    Native::split("draw_str", 1, |m, arguments| draw_text(m, &arguments[0], true)),
    Native::split("draw_bytes", 1, |m, arguments| draw_text(m, &arguments[0], false)),
    Native::raw("havoc_bool", 0, |m, _| m.check_havoc().map(|()| Value::SymBool(m.terms.var_bool()))),
    Native::split("havoc_int", 2, havoc_int),
    Native::raw("havoc_float", 0, havoc_float),
    Native::raw("is_symbolic_run", 0, |m, _| Ok(Value::Bool(m.is_symbolic_run()))),
];

pub(crate) enum Source<'a> {
    Symbolic(&'a mut dyn Oracle),
    Replay(vec::IntoIter<Scalar>),
    /// For work that runs of both kinds will share. It passes for a symbolic run, and ends at its first draw.
    Undrawn,
}

impl<'a> Source<'a> {
    pub(crate) fn new<'i: 'a>(inputs: Inputs<'i>) -> Self {
        match inputs {
            Inputs::Symbolic(oracle) => Self::Symbolic(oracle),
            Inputs::Replay(values) => Self::Replay(values.into_iter()),
        }
    }
}

impl Machine<'_> {
    pub fn is_symbolic_run(&self) -> bool {
        !matches!(self.inputs.source, Source::Replay(_))
    }

    /// Must come before anything that differs between jobs or between inputs.
    pub(crate) fn check_job(&mut self) -> Flow<()> {
        if matches!(self.inputs.source, Source::Undrawn) { self.wait_for_the_job() } else { Ok(()) }
    }

    fn draw(&mut self, value: TermId) -> TermId {
        self.log.equation.draws.push(Draw { guard: self.state.guard(), value });
        value
    }

    fn replayed(&mut self) -> Option<Scalar> {
        match &mut self.inputs.source {
            Source::Replay(values) => values.next(),
            Source::Symbolic(_) | Source::Undrawn => None,
        }
    }

    /// The next int of a replay. One outside the range gives way to the plainest, so a replay stays in the domain.
    fn replayed_int(&mut self, range: &Interval, plainest: i64) -> BigInt {
        let number = match self.replayed() {
            Some(Scalar::Int(number)) => number,
            _ => plainest.into(),
        };
        let number = range.low().into_iter().fold(number, Ord::max);
        range.high().into_iter().fold(number, Ord::min)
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
    m.check_job()?;
    if !m.is_symbolic_run() {
        return Ok(Value::Bool(matches!(m.replayed(), Some(Scalar::Bool(true)))));
    }
    let variable = m.terms.var_bool();
    Ok(Value::SymBool(m.draw(variable)))
}

fn draw_int(m: &mut Machine, ends: &[Value]) -> Flow<Value> {
    m.check_job()?;
    let range = m.range_between(ends)?;
    if !m.is_symbolic_run() {
        return Ok(Value::big(m.replayed_int(&range, 0)));
    }
    let variable = m.terms.var_int(range);
    m.draw(variable);
    Ok(m.int_value(variable))
}

fn draw_float(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    m.check_job()?;
    if !m.is_symbolic_run() {
        let number = if let Some(Scalar::Float(number)) = m.replayed() { number } else { 0.0 };
        return Ok(m.new_float(number));
    }
    let variable = m.terms.var_float();
    m.draw(variable);
    Ok(m.float_value(variable))
}

/// Draws a length, then each point below it.
fn draw_text(m: &mut Machine, longest: &Value, is_str: bool) -> Flow<Value> {
    m.check_job()?;
    let &Value::Int(longest @ 0..=1_000_000) = longest else { return m.misused("a draw up to a length", longest) };
    let (lengths, greatest) = (Interval::new(0, longest), if is_str { 0x10_ffff } else { 0xff });
    if !m.is_symbolic_run() {
        let length = usize::try_from(m.replayed_int(&lengths, 0)).unwrap_or(0);
        let range = Interval::new(0, i64::from(greatest));
        let points = (0..length).map(|_| u32::try_from(m.replayed_int(&range, 'a' as i64)).unwrap_or(0));
        let text = Text::new(points.collect::<Vec<_>>());
        return Ok(if is_str { Value::Str(text) } else { Value::Bytes(text) });
    }
    let length = m.terms.var_int(lengths);
    m.draw(length);
    let mut points = Vec::new();
    for index in 0..longest {
        let (index, value) = (m.terms.int(index), m.terms.var_code_point(greatest));
        let is_inside = m.terms.lt(index, length);
        let guard = m.terms.and(m.state.guard(), is_inside);
        m.log.equation.draws.push(Draw { guard, value });
        points.push(value);
    }
    Ok(if is_str { m.str_value(points, length) } else { m.bytes_value(points, length) })
}

fn havoc_int(m: &mut Machine, ends: &[Value]) -> Flow<Value> {
    m.check_havoc()?;
    let range = m.range_between(ends)?;
    let variable = m.terms.var_int(range);
    Ok(m.int_value(variable))
}

fn havoc_float(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    m.check_havoc()?;
    let variable = m.terms.var_float();
    Ok(m.float_value(variable))
}
