//! Questions that the path's facts cannot answer, put to the oracle. An undecided answer never loses an input.

use irep::{Example, Interval, Reason, Scalar, TermId};

use crate::Machine;
use crate::flow::{Dead, Flow};
use crate::value::{Text, Value};

/// The most items that a sequence of symbolic length may have.
pub const SYMBOLIC_SIZE_LIMIT: usize = 256;
/// The most items that any sequence may have.
pub const SIZE_LIMIT: usize = 50_000_000;

type Action<'f, 'm> = &'f mut dyn FnMut(&mut Machine<'m>, &Value) -> Flow<Value>;

impl<'m> Machine<'m> {
    /// False only if no input on the current path meets the condition.
    pub fn may(&mut self, condition: TermId) -> bool {
        if self.decide(condition) == Some(false) {
            return false;
        }
        let query = self.terms.and(self.state.guard(), condition);
        if let Some(known) = self.terms.as_bool(query) {
            return known;
        }
        let Some(oracle) = self.inputs.source.oracle() else { return true };
        self.log.stats.queries += 1;
        let answer = oracle.is_feasible(&mut self.terms, query);
        self.inputs.undecided = if answer.is_none() { self.inputs.undecided + 1 } else { 0 };
        if answer == Some(false) && condition != TermId::TRUE {
            let refuted = self.terms.not(condition);
            self.learn(refuted);
        }
        answer != Some(false)
    }

    /// Drops the current state if no input reaches it.
    pub(crate) fn check_feasible(&mut self) -> Flow<()> {
        // After undecided answers, ask ever more rarely.
        let is_due = self.log.stats.steps.is_multiple_of(1 << self.inputs.undecided.saturating_sub(1).min(10));
        if self.state.is_root() || !is_due || self.may(TermId::TRUE) { Ok(()) } else { Err(Dead) }
    }

    /// True only if no input on the current path meets the condition. It goes beyond the path's facts on text, and once
    /// the input has steered a recursion, whose calls would otherwise multiply on paths that no input takes.
    pub(crate) fn is_refuted(&mut self, condition: TermId) -> bool {
        let has_recursed = self.inputs.has_recursed;
        let Some(oracle) = self.inputs.source.oracle().filter(|it| has_recursed || it.reads_text(&self.terms)) else {
            return false;
        };
        let query = self.terms.and(self.state.guard(), condition);
        oracle.refutes(&mut self.terms, query, has_recursed)
    }

    /// Whether automata answer the questions about text.
    pub(crate) fn reads_text(&mut self) -> bool {
        self.inputs.source.oracle().is_some_and(|oracle| oracle.reads_text(&self.terms))
    }

    /// The bounds of a size or a position on the current path. The work of an operation on text grows with them.
    pub fn extent(&mut self, size: TermId) -> Interval {
        let bounds = self.bounds(size);
        let oracle = self.inputs.source.oracle().filter(|_| bounds.only().is_none());
        let range = oracle.and_then(|oracle| oracle.range(&mut self.terms, self.state.guard(), size));
        range.and_then(|range| range.intersect(&bounds)).unwrap_or(bounds)
    }

    /// Lowers a known bound on a size for as long as [`Self::is_refuted`] allows.
    pub(crate) fn lowest_bound(&mut self, size: TermId, mut bound: usize) -> usize {
        while self.inputs.has_recursed && bound > 0 {
            let reaches = self.exceeds(size, bound - 1);
            if !self.is_refuted(reaches) {
                break;
            }
            bound -= 1;
        }
        bound
    }

    /// A bound on a size. The inputs on which it passes the limit are cut.
    pub fn upper_bound(&mut self, size: TermId, what: &str) -> Flow<usize> {
        let bounds = self.extent(size);
        let (low, high) = (bounds.low_i64().max(0) as usize, bounds.high_i64().max(0) as usize);
        let most = SIZE_LIMIT.min(self.settings.size_limit);
        if low > most {
            return self.cut(Reason::Limit, &format!("{what} has more than {most} items"));
        }
        let limit = low + SYMBOLIC_SIZE_LIMIT;
        let mut bound = low + 16;
        while bound * 2 < high && bound < limit {
            let past = self.exceeds(size, bound);
            if !self.may(past) {
                return Ok(bound);
            }
            bound = low + (bound - low) * 4;
        }
        if high <= limit * 4 {
            return Ok(high);
        }
        let past = self.exceeds(size, limit);
        self.cut_if(past, Reason::Limit, &format!("the input can give {what} more than {limit} items"))?;
        Ok(limit)
    }

    fn exceeds(&mut self, size: TermId, bound: usize) -> TermId {
        let bound = self.terms.int(bound as i64);
        self.terms.lt(bound, size)
    }

    /// Runs `action` on each concrete value that a bool, an int or a text can take. Past `most`, the rest is cut.
    pub fn concretize(
        &mut self,
        value: &Value,
        most: usize,
        mut action: impl FnMut(&mut Self, &Value) -> Flow<Value>,
    ) -> Flow<Value> {
        self.each(value, |m, value| m.enumerate(value, most, &mut action))
    }

    fn enumerate(&mut self, value: &Value, most: usize, action: Action<'_, 'm>) -> Flow<Value> {
        let parts: Vec<TermId> = match value {
            Value::SymBool(term) => {
                let both = vec![(*term, true), (TermId::TRUE, false)];
                return self.cases(both, |m, truth| action(m, &Value::Bool(truth)));
            }
            Value::SymInt(term) => vec![self.simplify(*term)],
            Value::SymStr(_) | Value::SymBytes(_) => {
                let text = self.sym_text(value);
                [text.length].iter().chain(&text.points).map(|&part| self.simplify(part)).collect()
            }
            Value::SymFloat(..) => {
                return self.unsupported("a float that depends on the input, where a fixed one is needed");
            }
            _ => return action(self, value),
        };
        let mut cases = Vec::new();
        let mut remaining = TermId::TRUE;
        let mut candidates = self.candidates(value, &parts, most);
        let mut is_exhaustive = candidates.is_some();
        while is_exhaustive || cases.len() < most {
            let candidate = match &mut candidates {
                Some(known) => known.pop(),
                None => self.example(remaining, &parts).unwrap_or_else(|proved| {
                    is_exhaustive = proved;
                    None
                }),
            };
            let Some(numbers) = candidate else { break };
            let concrete = rebuild(value, &numbers);
            let is_it = self.plain_equal(value, &concrete).expect("scalars and texts compare without calls");
            let is_not = self.terms.not(is_it);
            remaining = self.terms.and(remaining, is_not);
            cases.push((is_it, Some(concrete)));
        }
        if !is_exhaustive {
            cases.push((TermId::TRUE, None));
        }
        self.cases(cases, |m, case| match case {
            Some(concrete) => action(m, &concrete),
            None => m.cut(Reason::Limit, &format!("a value that must be fixed can take more than {most} values")),
        })
    }

    /// Every value of the parts, where their bounds or their shape give a short list.
    fn candidates(&mut self, value: &Value, parts: &[TermId], most: usize) -> Option<Vec<Vec<Scalar>>> {
        let mut found = Vec::new();
        if self.leaves(parts.to_vec(), &mut (most * 8), &mut found).is_some() && found.len() <= most {
            return Some(found);
        }
        let bounds = self.bounds(parts[0]);
        let (low, high) = (bounds.low_i64(), bounds.high_i64());
        let is_short =
            matches!(value, Value::SymInt(_)) && low > i64::MIN && high < i64::MAX && high.abs_diff(low) < most as u64;
        is_short.then(|| (low..=high).rev().map(|number| vec![Scalar::Int(number.into())]).collect())
    }

    /// Follows both arms of the `ite`s at the top of the parts, down to constants.
    fn leaves(&self, parts: Vec<TermId>, fuel: &mut usize, found: &mut Vec<Vec<Scalar>>) -> Option<()> {
        *fuel = fuel.checked_sub(1)?;
        // The newest selector is the outermost one.
        let Some(selector) = parts.iter().filter_map(|&part| self.terms.as_ite(part)).map(|ite| ite.0).max() else {
            let numbers: Vec<_> =
                parts.iter().map(|&part| self.terms.as_int(part).map(Scalar::Int)).collect::<Option<_>>()?;
            if !found.contains(&numbers) {
                found.push(numbers);
            }
            return Some(());
        };
        [true, false].into_iter().try_for_each(|taken| {
            let arm = |&part: &TermId| match self.terms.as_ite(part) {
                Some((guard, yes, no)) if guard == selector => [no, yes][usize::from(taken)],
                _ => part,
            };
            self.leaves(parts.iter().map(arm).collect(), fuel, found)
        })
    }

    /// The parts' values on some input. The error tells whether there is none, or the oracle did not know.
    fn example(&mut self, condition: TermId, parts: &[TermId]) -> Result<Option<Vec<Scalar>>, bool> {
        let query = self.terms.and(self.state.guard(), condition);
        let Some(oracle) = self.inputs.source.oracle() else { return Err(false) };
        self.log.stats.queries += 1;
        match oracle.example(&mut self.terms, query, parts) {
            Example::Found(values) => Ok(Some(values)),
            Example::Impossible => Err(true),
            Example::Undecided => Err(false),
        }
    }
}

/// The concrete value of the same kind as `like` whose parts are `numbers`.
fn rebuild(like: &Value, numbers: &[Scalar]) -> Value {
    let mut numbers = numbers.iter().map(|scalar| match scalar {
        Scalar::Int(number) => number,
        _ => unreachable!("the parts are ints"),
    });
    let first = numbers.next().expect("a value has a part");
    if like.is_integer() {
        return Value::big(first.clone());
    }
    let points = numbers.take(first.try_into().unwrap_or(0)).map(|point| point.try_into().unwrap_or(0));
    let text = Text::new(points.collect::<Vec<u32>>());
    if like.is_str() { Value::Str(text) } else { Value::Bytes(text) }
}
