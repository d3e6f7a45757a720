//! The machine that holds one run, and the entry point that starts it.

use std::mem;
use std::rc::Rc;

use hashbrown::HashSet;
use irep::{Equation, Location, PropertyKind, Reason, Terms};

use crate::code::{Body, Origin};
use crate::control::{Frame, Hooks, Raised, Recurrences};
use crate::flow::{Dead, Flow, State};
use crate::heap::{Allocator, Contents, Ref};
use crate::inputs::Source;
use crate::modules::Modules;
use crate::names::{Interner, Names};
use crate::objects::{ClassId, Classes};
use crate::profile::Profile;
use crate::trace::Trace;
use crate::value::{Value, mix};
use crate::{Host, Inputs, Outcome, Settings, Stats};

/// Runs the model function `_harness.main()`. It needs a stack of several hundred megabytes.
pub fn execute(terms: &mut Terms, host: &mut dyn Host, inputs: Inputs, settings: &Settings) -> Outcome {
    let mut machine = Machine::new(mem::take(terms), host, inputs, settings);
    if !machine.is_symbolic_run() {
        // A replay needs the exception itself, for its message.
        machine.catching.push(ClassId::BASE_EXCEPTION);
    }
    if machine.call_model("_harness", "main", &[]).is_ok() && machine.check_cleanups().is_ok() {
        machine.record(PropertyKind::Completion);
    }
    let failure = machine.finish_uncaught();
    *terms = mem::take(&mut machine.terms);
    let trace = mem::take(&mut machine.trace).into_events();
    Outcome {
        equation: mem::take(&mut machine.equation),
        failure,
        trace,
        stats: machine.stats,
        profile: machine.costliest_lines(),
    }
}

pub(crate) struct Machine<'a> {
    pub terms: Terms,
    pub state: State,
    pub equation: Equation,
    pub settings: &'a Settings,
    pub host: &'a mut dyn Host,
    pub source: Source<'a>,
    pub stats: Stats,
    pub trace: Trace,
    pub profile: Profile,
    pub recurrences: Recurrences,
    pub text: crate::text::Memory,

    pub frames: Vec<Frame>,
    /// The instruction that the innermost frame is running.
    pub label: u32,
    /// The frames that CPython would have.
    pub depth: u32,
    pub recursion_limit: u32,
    /// How deep the engine is inside nested containers.
    pub nesting: u32,
    /// The states that have raised and wait for a handler, innermost last.
    pub raised: Vec<Raised>,
    /// The classes that primitives further out are ready to catch.
    pub catching: Vec<ClassId>,
    /// The states that have failed where no handler may see it.
    pub escaped: Vec<Raised>,
    pub hooks: Hooks,
    /// Set when the whole run has been cut off.
    pub is_halted: bool,
    pub spare_registers: Vec<Vec<Value>>,

    pub allocator: Allocator,
    pub classes: Classes,
    pub modules: Modules,
    pub interner: Interner,
    pub names: Rc<Names>,
    pub bodies: Vec<Rc<Body>>,
    /// Holds what the engine itself tracks for each state.
    pub ledger: Ref,
    /// What has been recorded for every input, by the number of its instruction.
    pub recorded: HashSet<(u32, PropertyKind)>,
    /// How many NaNs have been made.
    pub nans: u64,
    pub(crate) merged_numbers: Option<crate::merge::MergedNumbers>,
    /// How many of the oracle's latest answers in a row were undecided.
    pub undecided: u32,
    /// Whether the input has steered a recursion outside the models.
    pub has_recursed: bool,
}

impl<'a> Machine<'a> {
    fn new<'i: 'a>(terms: Terms, host: &'a mut dyn Host, inputs: Inputs<'i>, settings: &'a Settings) -> Self {
        let (mut interner, mut allocator) = (Interner::default(), Allocator::default());
        let names = Rc::new(Names::new(&mut interner));
        let ledger = Contents { slots: vec![(names.cleanups.clone(), Value::Int(0))], ..Contents::default() };
        let mut machine = Self {
            terms,
            state: State::default(),
            equation: Equation::default(),
            settings,
            host,
            source: Source::new(inputs),
            stats: Stats::default(),
            trace: Trace::default(),
            profile: Profile::default(),
            recurrences: Recurrences::default(),
            text: Default::default(),
            frames: Vec::new(),
            label: 0,
            depth: 0,
            recursion_limit: 1000,
            nesting: 0,
            raised: Vec::new(),
            catching: Vec::new(),
            escaped: Vec::new(),
            hooks: Hooks::default(),
            is_halted: false,
            spare_registers: Vec::new(),
            ledger: allocator.shared(ClassId::OBJECT, ledger),
            allocator,
            classes: Classes::default(),
            modules: Modules::default(),
            interner,
            names,
            bodies: Vec::new(),
            recorded: HashSet::new(),
            nans: 0,
            merged_numbers: None,
            undecided: 0,
            has_recursed: false,
        };
        machine.create_known_classes();
        machine
    }

    /// Counts an iteration or a call, and cuts off the whole run when its steps or time are spent.
    #[inline(always)]
    pub fn tick(&mut self) -> Flow<()> {
        self.stats.steps += 1;
        if self.is_halted || self.stats.steps.is_multiple_of(1024) || !self.state.path.is_root() {
            return self.check_budget();
        }
        Ok(())
    }

    fn check_budget(&mut self) -> Flow<()> {
        if self.is_halted {
            return Err(Dead);
        }
        let now = self.stats.steps.is_multiple_of(16).then(|| self.read_clock());
        let is_late = |deadline| now.is_some_and(|now| now >= deadline);
        let (reason, detail) = if self.stats.steps > self.settings.step_limit {
            (Reason::Limit, format!("the run took more than {} steps", self.settings.step_limit))
        } else if self.stats.forks > self.settings.fork_limit {
            (Reason::Limit, format!("the run forked more than {} times", self.settings.fork_limit))
        } else if self.settings.deadline.is_some_and(is_late) {
            (Reason::Timeout, "time ran out while following the program".to_owned())
        } else {
            return Ok(());
        };
        // Every waiting state is dropped too, so the property covers all inputs.
        self.is_halted = true;
        self.state = State::default();
        self.cut(reason, &detail)
    }

    /// Each frame with the instruction that it is running, innermost first.
    pub fn stack(&self) -> impl Iterator<Item = (&Frame, u32)> {
        let mut label = self.label;
        self.frames.iter().rev().map(move |frame| (frame, mem::replace(&mut label, frame.caller_label)))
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
        self.frames.last().is_none_or(|frame| frame.body.source.origin == Origin::Model)
    }
}
