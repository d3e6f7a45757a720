//! Checks and assumes the invariant that the source gives for a loop. Nothing that working it out changes is kept.

use std::mem;

use goto::Invariant;
use irep::{PropertyKind, TermId};

use super::Point;
use super::system::Breach;
use crate::Machine;
use crate::control::frame::Run;
use crate::flow::{Flow, State};
use crate::value::Value;

pub(super) struct Given {
    code: Invariant,
    /// What each call of `loop_entry` was given before the first iteration, by its label.
    entries: Vec<(u32, Value)>,
}

/// One evaluation of an invariant.
pub(super) struct Reading {
    /// How many frames and regions there are while its own instructions run.
    depth: usize,
    regions: usize,
    count: TermId,
    entries: Vec<(u32, Value)>,
}

impl Given {
    pub fn new(code: Invariant) -> Self {
        Self { code, entries: Vec::new() }
    }
}

impl Machine<'_> {
    /// Records where it does not hold at a point, which an iteration from `origin` has led to if there is one.
    pub(super) fn check_given(
        &mut self,
        run: &Run,
        given: &mut Given,
        at: &Point,
        count: TermId,
        origin: Option<&Point>,
    ) {
        let (result, mut failures) = self.read_given(run, given, at, count);
        failures.extend(result.map(|(state, truth)| self.terms.and(state.guard(), self.terms.not(truth))));
        let (guard, shown) = (self.terms.any(&failures), origin.unwrap_or(at));
        self.state = shown.0.clone();
        let state = self.names_in_scope(run.body, run.globals, &shown.1);
        let location = run.body.location(given.code.start.0 + 1);
        self.system().breaches.push(Breach { guard, location, is_step: origin.is_some(), state });
    }

    /// The part of a point at which it holds.
    pub(super) fn assume_given(&mut self, run: &Run, given: &mut Given, at: &Point, count: TermId) -> Option<Point> {
        let (state, truth) = self.read_given(run, given, at, count).0?;
        self.state = State::from_parts(state.path().clone(), at.0.overlay().clone());
        self.assume(truth).ok()?;
        Some((mem::take(&mut self.state), at.1.clone()))
    }

    /// Gives the state that has worked it out with its truth, and the guards under which it raises.
    fn read_given(
        &mut self,
        run: &Run,
        given: &mut Given,
        at: &Point,
        count: TermId,
    ) -> (Option<(State, TermId)>, Vec<TermId>) {
        let (Invariant { start, end, truth }, mark, depth) = (given.code, self.mark(), self.calls.frames.len());
        let induction = self.inducing();
        let (regions, entries) = (induction.regions.len() + 1, mem::take(&mut given.entries));
        induction.readings.push(Reading { depth, regions, count, entries });
        let outflow = self.run_region(run, start.0..end.0, start.0, at.clone());
        given.entries = self.inducing().readings.pop().expect("it was pushed").entries;

        let is_branch = |it: &mut irep::Property| matches!(it.kind, PropertyKind::Branch { .. });
        self.log.equation.properties.extract_if(mark.properties.., is_branch).for_each(drop);
        let (mut failures, mut results) = (self.take_exceptions(mark), Vec::new());
        failures.extend(outflow.suspended.iter().map(|it| it.state.guard()));
        for (label, (state, registers)) in outflow.exits {
            match label == end.0 {
                true => results.push((state, registers[truth.0 as usize].clone())),
                false => failures.push(state.guard()),
            }
        }
        let truth = self.join_results(results).ok();
        (truth.map(|truth| (mem::take(&mut self.state), self.bool_term(&truth))), failures)
    }

    pub(super) fn is_reading_invariant(&self) -> bool {
        self.induction.as_ref().is_some_and(|it| !it.readings.is_empty())
    }

    /// The program does not work an invariant out at each iteration, so an assumption within one may drop no state.
    pub(crate) fn assume_within_invariant(&mut self, condition: &Value) -> Option<Flow<Value>> {
        self.is_reading_invariant().then(|| {
            let holds = self.truth(condition)?;
            self.cut_if(self.terms.not(holds), irep::Reason::Unwind, "an invariant may not assume anything")?;
            Ok(Value::None)
        })
    }

    /// How many iterations have come before, inside an invariant. Anywhere else it is what CPython gives.
    pub(crate) fn loop_index(&mut self) -> Flow<Value> {
        let count = self.induction.as_ref().and_then(|it| it.readings.last()).map(|reading| reading.count);
        Ok(count.map_or(Value::Int(0), |count| self.int_value(count)))
    }

    /// What an expression of an invariant gave before the first iteration.
    pub(crate) fn loop_entry(&mut self, value: &Value) -> Flow<Value> {
        let (label, depth) = (self.calls.label, self.calls.frames.len());
        let Some(induction) = &mut self.induction else { return Ok(value.clone()) };
        let Some(reading) = induction.readings.last_mut() else { return Ok(value.clone()) };
        let is_direct = (reading.depth, reading.regions) == (depth, induction.regions.len());
        let is_first = self.terms.as_i64(reading.count) == Some(0);
        let known = reading.entries.iter().find(|(site, _)| *site == label).map(|(_, value)| value.clone());
        match known {
            Some(known) if is_direct && !is_first => Ok(known),
            None if is_direct && is_first && (value.is_number() || value.is_str() || value.is_bytes()) => {
                reading.entries.push((label, value.clone()));
                Ok(value.clone())
            }
            _ => {
                let detail =
                    "loop_entry() takes a number, outside any comprehension, and must be reached before the loop";
                self.cut(irep::Reason::Unwind, detail)
            }
        }
    }
}
