//! The machine that holds one run.

use std::mem;
use std::rc::Rc;

use hashbrown::HashSet;
use irep::{Equation, Location, PropertyKind, Reason, Terms};

use crate::code::Origin;
use crate::control::induction::Induction;
use crate::control::{Frame, Raised, Recurrences, Relay};
use crate::flow::{Dead, Flow, State};
use crate::inputs::Source;
use crate::merge::MergedNumbers;
use crate::names::Names;
use crate::objects::ClassId;
use crate::profile::Profile;
use crate::threads::{Record, Threads};
use crate::trace::Trace;
use crate::value::{Value, mix};
use crate::world::World;
use crate::{Failure, Host, Settings, Stats, text};

pub(crate) struct Machine<'a> {
    pub settings: &'a Settings,
    pub host: &'a mut dyn Host,
    /// Unset while models load for runs that are yet to come, none of which would hear what they tell.
    pub host_may_listen: bool,
    pub names: Rc<Names>,
    pub world: World,

    pub terms: Terms,
    pub state: State,
    pub inputs: Draws<'a>,
    pub calls: Calls,
    pub thrown: Thrown,
    pub log: Log,
    pub text: text::Memory,
    pub merged_numbers: Option<MergedNumbers>,
    pub induction: Option<Box<Induction>>,
    pub threads: Option<Box<Threads>>,
    halt: Option<Halt>,
}

/// Why the whole run has been cut off.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    /// A property says why.
    Recorded,
    /// It was meant for every job and every input, and has met something that is not.
    NeedsTheJob,
}

/// Where draws come from, and how the oracle has fared on them.
pub(crate) struct Draws<'a> {
    pub source: Source<'a>,
    /// How many of the oracle's latest answers in a row were undecided.
    pub undecided: u32,
    /// Whether the input has steered a recursion outside the models.
    pub has_recursed: bool,
    /// Comparisons of a drawn key that are false wherever that key exists.
    pub ruled_out: HashSet<irep::TermId>,
}

/// The calls that are under way.
#[derive(Default)]
pub(crate) struct Calls {
    pub frames: Vec<Frame>,
    /// The instruction that the innermost frame is running.
    pub label: u32,
    /// The frames that CPython would have.
    pub depth: u32,
    /// The most further frames that it may have, for code of its own that the models replace.
    pub hidden_depth: u32,
    /// How deep the engine is inside nested containers.
    pub nesting: u32,
    /// How many models are being loaded.
    pub loading: u32,
    pub relays: Vec<Relay>,
    pub spare_registers: Vec<Vec<Value>>,
}

/// The exceptions that are on their way.
#[derive(Default)]
pub(crate) struct Thrown {
    /// The states that have raised and wait for a handler, innermost last.
    pub raised: Vec<Raised>,
    /// The classes that primitives further out are ready to catch.
    pub catching: Vec<ClassId>,
    /// The states that have failed where no handler may see it.
    pub escaped: Vec<Raised>,
}

/// What a run writes down.
#[derive(Default)]
pub(crate) struct Log {
    pub equation: Equation,
    /// What has been recorded for every input, by the number of its instruction.
    pub recorded: HashSet<(u32, PropertyKind)>,
    pub stats: Stats,
    pub trace: Trace,
    pub schedule: Record,
    pub profile: Profile,
    pub recurrences: Recurrences,
}

impl Thrown {
    pub fn is_empty(&self) -> bool {
        self.raised.is_empty() && self.escaped.is_empty()
    }
}

impl Log {
    pub fn without_statistics(&self) -> Self {
        Self { equation: self.equation.clone(), recorded: self.recorded.clone(), ..Self::default() }
    }
}

impl<'a> Machine<'a> {
    pub fn new(world: World, terms: Terms, host: &'a mut dyn Host, source: Source<'a>, settings: &'a Settings) -> Self {
        Self {
            settings,
            host,
            host_may_listen: true,
            names: world.names.clone(),
            world,
            terms,
            state: State::default(),
            inputs: Draws { source, undecided: 0, has_recursed: false, ruled_out: HashSet::new() },
            calls: Calls::default(),
            thrown: Thrown::default(),
            log: Log::default(),
            text: text::Memory::default(),
            merged_numbers: None,
            induction: None,
            threads: None,
            halt: None,
        }
    }

    /// Runs the job, and gives the exception that ended a replay.
    pub fn run_main(&mut self) -> Option<Failure> {
        if !self.is_symbolic_run() {
            // A replay needs the exception itself, for its message.
            self.thrown.catching.push(ClassId::BASE_EXCEPTION);
        }
        if self.call_model("_harness", "main", &[]).is_ok()
            && self.finish_threads().is_ok()
            && self.check_cleanups().is_ok()
        {
            self.record(PropertyKind::Completion);
        }
        let failure = self.finish_uncaught();
        self.end_threads();
        failure
    }

    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.halt.is_some()
    }

    /// Drops every state. The caller records why.
    pub fn halt(&mut self) {
        self.halt = Some(Halt::Recorded);
    }

    /// Gives up work that was meant for every job and every input.
    pub fn wait_for_the_job<T>(&mut self) -> Flow<T> {
        self.halt = Some(Halt::NeedsTheJob);
        Err(Dead)
    }

    pub fn needs_the_job(&self) -> bool {
        self.halt == Some(Halt::NeedsTheJob)
    }

    /// Counts an iteration or a call, and cuts off the whole run when its steps or time are spent.
    #[inline(always)]
    pub fn tick(&mut self) -> Flow<()> {
        self.log.stats.steps += 1;
        if self.is_halted() || self.log.stats.steps.is_multiple_of(1024) || !self.state.is_root() {
            return self.check_budget();
        }
        Ok(())
    }

    fn check_budget(&mut self) -> Flow<()> {
        if self.is_halted() {
            return Err(Dead);
        }
        let (stats, settings) = (self.log.stats, self.settings);
        let now = stats.steps.is_multiple_of(16).then(|| self.read_clock());
        let is_late = |deadline| now.is_some_and(|now| now >= deadline);
        let (reason, detail) = if stats.steps > settings.step_limit && self.calls.loading == 0 {
            (Reason::Limit, format!("the run took more than {} steps", settings.step_limit))
        } else if stats.forks > settings.fork_limit {
            (Reason::Limit, format!("the run forked more than {} times", settings.fork_limit))
        } else if self.terms.len() > settings.term_limit || (stats.forks > 0 && settings.pause.is_some_and(is_late)) {
            self.log.stats.is_paused = true;
            (Reason::Limit, "the run was put off".to_owned())
        } else if settings.deadline.is_some_and(is_late) || settings.beacon.as_ref().is_some_and(|it| it.is_cancelled())
        {
            (Reason::Timeout, "time ran out while following the program".to_owned())
        } else {
            return Ok(());
        };
        // Every waiting state is dropped too, so the property covers all inputs.
        self.halt();
        self.state = State::default();
        self.cut(reason, &detail)
    }

    /// Each frame with the instruction that it is running, innermost first.
    pub fn stack(&self) -> impl Iterator<Item = (&Frame, u32)> {
        let mut label = self.calls.label;
        self.calls.frames.iter().rev().map(move |frame| (frame, mem::replace(&mut label, frame.caller_label)))
    }

    /// Where the innermost frame of the user's is.
    pub fn location(&self) -> Location {
        self.stack()
            .find(|(frame, _)| frame.body.is_users())
            .map(|(frame, at)| frame.body.location(at))
            .unwrap_or_default()
    }

    /// Identifies the running instruction and the calls that lead to it from outside the models.
    pub fn allocation_site(&self) -> u64 {
        let mut site = 0;
        for (frame, label) in self.stack().take(8) {
            site = mix(site, u64::from(frame.body.first_site + label));
            if frame.body.source.origin != Origin::Model {
                break;
            }
        }
        site
    }

    pub fn is_in_model(&self) -> bool {
        self.calls.frames.last().is_none_or(|frame| frame.body.source.origin == Origin::Model)
    }
}
