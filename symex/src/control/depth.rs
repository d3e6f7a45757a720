//! `RecursionError`. The engine counts the frames of Python source exactly. It can only bound those that CPython has
//! inside its library, and the calls that pass through its C code. Where that leaves doubt, no proof is possible, but
//! the run goes on, since it may yet fail for certain.

use irep::Reason;

use crate::Machine;
use crate::code::{Body, Origin};
use crate::flow::Flow;
use crate::value::Value;

/// Whatever the limit on frames, CPython lets its C code nest this deep.
const NATIVE_LIMIT: u32 = 10_000;
/// What a call of Python code from C may take of that.
const NATIVE_COST: u32 = 4;
/// With fewer frames than this, neither that limit nor the end of the engine's own stack is near.
pub(super) const DEEP: usize = (NATIVE_LIMIT / NATIVE_COST) as usize;
/// The bytes of its own stack that the engine keeps for the work between two calls, and for the solvers.
const STACK_RESERVE: usize = 16 << 20;

impl Machine<'_> {
    /// Comes before a call that may be too deep.
    #[cold]
    pub(super) fn check_depth(&mut self, callee: &Body, is_counted: bool) -> Flow<()> {
        let (depth, limit) = (self.calls.depth, self.world.recursion_limit);
        if is_counted && depth >= limit {
            return self.raise("RecursionError", "maximum recursion depth exceeded");
        }
        self.check_stack()?;
        let may_be_past = (is_counted || callee.hidden_frames > 0) && depth + self.calls.hidden_depth >= limit;
        // Counting them takes a walk over the stack, so it is done now and then.
        let is_due = is_counted && depth as usize >= DEEP && depth.is_multiple_of(64);
        if may_be_past || (is_due && self.may_nest_too_deep_in_c()) {
            self.doubt_depth()?;
        }
        Ok(())
    }

    fn check_stack(&mut self) -> Flow<()> {
        if self.remaining_stack().is_some_and(|remaining| remaining < STACK_RESERVE) {
            return self.cut(Reason::Limit, "calls nest deeper than the evaluator's own stack allows");
        }
        Ok(())
    }

    /// Only a call instruction in Python source, of a function, certainly passes through no C code.
    fn may_nest_too_deep_in_c(&self) -> bool {
        let is_direct = |pair: &[super::Frame]| {
            let (caller, callee) = (&pair[0].body, pair[1].body.function());
            let instruction = &caller.function().instructions[pair[1].caller_label as usize];
            caller.source.origin != Origin::Model
                && matches!(instruction, goto::Instruction::Call { .. })
                && callee.kind == goto::FunctionKind::Plain
                && !callee.name.starts_with("__")
        };
        let entries = self.calls.frames.windows(2).filter(|pair| pair[1].body.source.origin != Origin::Model);
        // Beyond this the doubt has been recorded, if there is any, unless the recursion changes its kind.
        entries.rev().take(4 * DEEP).filter(|pair| !is_direct(pair)).nth(DEEP - 64).is_some()
    }

    /// Lets the run either stop here, which rules out a proof, or go on.
    fn doubt_depth(&mut self) -> Flow<()> {
        let (ledger, name) = (self.world.ledger.clone(), self.names.doubts_depth.clone());
        if !self.is_symbolic_run() || matches!(self.slot(&ledger, &name), Value::Bool(true)) {
            return Ok(());
        }
        self.check_job()?;
        let stops = self.variable(irep::Terms::var_bool);
        self.cut_if(stops, Reason::Limit, "calls nest so deep that CPython may raise RecursionError")?;
        self.set_slot(&ledger, &name, Value::Bool(true));
        Ok(())
    }

    /// Runs a model's action for which CPython has exactly `count` frames.
    pub(crate) fn in_frames(&mut self, count: u32, action: impl FnOnce(&mut Self) -> Flow<Value>) -> Flow<Value> {
        if self.calls.depth + count > self.world.recursion_limit {
            return self.raise("RecursionError", "maximum recursion depth exceeded");
        }
        self.calls.depth += count;
        let result = action(self);
        self.calls.depth -= count;
        result
    }

    /// Goes one level down where CPython's C code calls itself, as into a container that may contain itself.
    pub(crate) fn nested(&mut self, activity: &str, action: impl FnOnce(&mut Self) -> Flow<Value>) -> Flow<Value> {
        match self.calls.nesting {
            NATIVE_LIMIT.. => {
                return self.raise("RecursionError", &format!("maximum recursion depth exceeded {activity}"));
            }
            nesting if nesting as usize == DEEP => self.doubt_depth()?,
            64.. => self.check_stack()?,
            _ => {}
        }
        self.calls.nesting += 1;
        let result = action(self);
        self.calls.nesting -= 1;
        result
    }
}
