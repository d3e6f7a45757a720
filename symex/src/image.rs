//! Makes many runs from one import of a module.
//!
//! Every run starts from the same world, and the next one begins by taking back what it changed.

use std::rc::Rc;

use hashbrown::HashSet;
use irep::{PropertyKind, Terms};

use crate::control::induction::Induction;
use crate::flow::Flow;
use crate::inputs::Source;
use crate::machine::Log;
use crate::world::World;
use crate::{Host, Inputs, Machine, Outcome, Settings};

/// The loaded models, and perhaps an imported module. All runs from it must get the same answers to
/// [`crate::host::Setup`]. They need a stack of several hundred megabytes.
pub struct Image {
    /// Absent only while a machine has it.
    world: Option<World>,
    /// What the import recorded, which comes first in every equation.
    prefix: Log,
    /// The models whose loading leaves a trace or depends on the job, so that each run must load them itself.
    unshared: HashSet<Rc<str>>,
}

/// What came of importing a module ahead of the runs.
pub enum Import {
    /// Runs start after it.
    Shared,
    /// It draws an input, depends on the job or raises, so each run makes it again.
    Unshared,
    /// It is cut off on every input, and this would be the outcome of every run.
    Stopped(Box<Outcome>),
}

impl Default for Image {
    fn default() -> Self {
        Self { world: Some(World::new()), prefix: Log::default(), unshared: HashSet::new() }
    }
}

impl Image {
    /// Runs the model function `_harness.prepare()`, and keeps what it does if that is the same on every input.
    pub fn import(&mut self, host: &mut dyn Host, settings: &Settings) -> Import {
        host.set_shared(true);
        let import = self.prepare(host, settings);
        host.set_shared(false);
        import
    }

    fn prepare(&mut self, host: &mut dyn Host, settings: &Settings) -> Import {
        let mut machine = self.machine(host, Source::Undrawn, settings);
        let result = machine.call_model("_harness", "prepare", &[]);
        let is_cut = |kind: &PropertyKind| matches!(kind, PropertyKind::Unknown { .. });
        let was_cut = machine.log.equation.properties.iter().any(|property| is_cut(&property.kind));
        if machine.is_alike_for_all(result.map(drop)) && !was_cut {
            self.prefix = machine.log.without_statistics();
            self.world.insert(machine.world).commit();
            return Import::Shared;
        }
        let is_stopped = was_cut && !machine.needs_the_job() && machine.thrown.is_empty();
        let outcome = self.finish(machine, None);
        if is_stopped { Import::Stopped(Box::new(outcome)) } else { Import::Unshared }
    }

    /// Runs the model function `_harness.focus()`, and starts the next fuzzed runs after it. Tells whether it could.
    /// If `is_warm`, a whole run comes first, and so what fails later may not fail by itself.
    ///
    /// What it does depends on the job. So any other kind of run ends the focus, and so must the caller, when the job
    /// changes or something was drawn from `inputs`.
    pub fn focus(&mut self, host: &mut dyn Host, inputs: Inputs, settings: &Settings, is_warm: bool) -> bool {
        self.end_focus();
        self.share_models(host);
        let mut machine = self.machine(host, Source::new(inputs), settings);
        let warmed = if is_warm { machine.call_model("_harness", "main", &[]).map(drop) } else { Ok(()) };
        let result = warmed.and_then(|()| machine.call_model("_harness", "focus", &[]));
        let is_alike = machine.is_alike_for_all(result.map(drop)) && machine.threads.is_none();
        machine.end_threads();
        let world = self.world.insert(machine.world);
        if is_alike {
            world.commit_provisionally();
        }
        is_alike
    }

    pub fn has_focus(&self) -> bool {
        self.world.as_ref().is_some_and(World::is_provisional)
    }

    pub fn end_focus(&mut self) {
        self.world.iter_mut().for_each(World::withdraw);
    }

    /// Runs the model function `_harness.main()`.
    pub fn run(&mut self, host: &mut dyn Host, mut inputs: Inputs, settings: &Settings) -> Outcome {
        let inherited = match &mut inputs {
            Inputs::Guided(_, guide) => guide.terms.take(),
            Inputs::Scheduled(_, schedules) => schedules.terms.take(),
            _ => None,
        };
        self.share_models(host);
        if !matches!(inputs, Inputs::Supplied(..)) {
            self.end_focus();
        }
        let mut machine = self.machine(host, Source::new(inputs), settings);
        machine.terms = inherited.unwrap_or(machine.terms);
        machine.log = self.prefix.without_statistics();
        machine.induction = settings.induction.clone().map(Induction::new);
        let failure = machine.run_main();
        self.finish(machine, failure)
    }

    /// Loads for good the models that the last run needed, since the next is likely to need them too.
    fn share_models(&mut self, host: &mut dyn Host) {
        if self.world.iter().flat_map(World::new_models).any(|name| !self.unshared.contains(name)) {
            host.set_shared(true);
            self.load_new_models(host);
            host.set_shared(false);
        }
    }

    fn load_new_models(&mut self, host: &mut dyn Host) {
        let mut wanted = self.world.as_ref().expect("no machine has the world").new_models().to_vec();
        let settings = Settings::default();
        loop {
            wanted.retain(|name| !self.unshared.contains(name));
            if wanted.is_empty() {
                return;
            }
            self.end_focus();
            let mut machine = self.machine(host, Source::Undrawn, &settings);
            machine.host_may_listen = false;
            let unfit = wanted.iter().find(|name| {
                let loaded = machine.load_model(name).map(drop);
                !machine.is_alike_for_all(loaded) || !machine.log.equation.properties.is_empty()
            });
            let world = self.world.insert(machine.world);
            let Some(unfit) = unfit else { return world.commit() };
            self.unshared.insert(unfit.clone());
        }
    }

    fn machine<'a>(&mut self, host: &'a mut dyn Host, source: Source<'a>, settings: &'a Settings) -> Machine<'a> {
        let mut world = self.world.take().expect("no machine has the world");
        world.rewind();
        Machine::new(world, Terms::default(), host, source, settings)
    }

    fn finish(&mut self, machine: Machine, failure: Option<crate::Failure>) -> Outcome {
        let profile = machine.costliest_lines();
        let Log { equation, stats, trace, schedule, .. } = machine.log;
        self.world = Some(machine.world);
        let system = machine.induction.map(|induction| Box::new(induction.system));
        Outcome {
            terms: machine.terms,
            equation,
            failure,
            trace: trace.into_events(),
            schedule,
            stats,
            profile,
            system,
        }
    }
}

impl Machine<'_> {
    /// Whether the machine has come this far with no input and nothing of the job's. Its values are then concrete,
    /// and so name no term but true and false, which all arenas share.
    fn is_alike_for_all(&self, result: Flow<()>) -> bool {
        result.is_ok() && !self.needs_the_job() && self.state.is_root() && self.state.overlay().is_empty()
    }
}
