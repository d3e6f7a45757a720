//! Links a GOTO function to a run: constants become values and names are interned.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use goto::{Constant, Instruction, Label, Liveness, Mode, Register};
use hashbrown::HashMap;
use irep::Location;

use crate::Machine;
use crate::natives::Shortcut;
use crate::objects::ClassId;
use crate::value::{Name, Text, Value};
use crate::world::Undo;

/// The file of the code that `eval` and `exec` compile.
pub const TEXT_FILE: &str = "<string>";

/// How the names begin of the models that a recursion can pass through without adding frames in CPython.
const FRAMELESS_MODELS: &[&str] = &[
    "_builtins",
    "_functools.caches",
    "_functools.partials",
    "_getters",
    "_harness",
    "_import",
    "_itertools",
    "_runtime",
    "_text",
    "copy",
    "operator",
];

/// Whose code it is. Only the user's counts against `--unwind` and shows in traces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    User,
    /// Installed Python source.
    Library,
    Model,
}

/// The module that a function comes from.
#[derive(Debug)]
pub struct Source {
    pub file: Arc<str>,
    pub origin: Origin,
    /// Whether it is part of `_builtins`.
    pub is_builtin: bool,
    /// Whether CPython has its functions in C, where they do not become methods.
    pub is_native: bool,
}

/// A function's code. It is decoded and linked when first needed.
pub struct Linked {
    pub source: Rc<Source>,
    code: Rc<goto::Code>,
    body: OnceCell<Rc<Body>>,
    /// Set on the methods of a class that the engine knows, when the class is filled in.
    pub owner: Cell<Option<ClassId>>,
    /// Set when a class of a model has it as an attribute.
    pub is_method: Cell<bool>,
    is_native: OnceCell<bool>,
}

/// Linked code, ready to run.
pub struct Body {
    pub source: Rc<Source>,
    /// That of the source, which every call asks for.
    pub origin: Origin,
    code: Rc<goto::Code>,
    /// Numbers every instruction of the run: this is that of the first.
    pub first_site: u32,
    pub constants: Vec<Value>,
    pub names: Vec<Name>,
    /// The names of the parameters that can be passed by position or by name.
    pub parameters: Vec<Name>,
    pub functions: Vec<Rc<Linked>>,
    /// For each name, where it last stood among the globals or the attributes.
    pub hints: Vec<Cell<u32>>,
    /// For each `LoadModel`, and each `LoadGlobal` of a builtin, the value if it is known and cannot change.
    pub resolved: Vec<RefCell<Value>>,
    /// The instructions of each loop, from its head to just past its latch.
    pub loops: Vec<Range<u32>>,
    pub handles_exceptions: bool,
    /// See [`Source::hidden_frames`].
    pub hidden_frames: u32,
    /// The class of which the first parameter must be an exact instance.
    pub exact_receiver: Option<ClassId>,
    pub shortcut: Option<&'static Shortcut>,
    pub has_taken_shortcut: Cell<bool>,
    /// The number of positional arguments that fill the parameters as they are, with nothing else to do.
    pub direct_arity: Option<usize>,
    pub brief_arity: Option<usize>,
    pub register_count: usize,
    /// Set once a function outside the models has been called while it was running.
    pub is_recursive: Cell<bool>,
    /// The depth of the innermost frame that is running it, or zero.
    pub activation: Cell<u32>,
    pub(crate) thread_sites: OnceCell<crate::threads::Sites>,
    liveness: OnceCell<Liveness>,
}

/// The files and texts that have been compiled, so that running one again links nothing.
#[derive(Default)]
pub(crate) struct Links {
    /// By the address of the code, which each entry keeps alive.
    files: HashMap<(*const goto::Code, String), Rc<Linked>>,
    /// By the text, whether it is an expression, and whose it is.
    texts: HashMap<(String, bool, Origin), Rc<Linked>>,
}

impl Links {
    pub fn of_file(&mut self, code: Rc<goto::Code>, path: &str, origin: Origin) -> Rc<Linked> {
        let entry = self.files.entry((Rc::as_ptr(&code), path.to_owned()));
        entry.or_insert_with(|| Linked::new(code, Source::plain(path, origin))).clone()
    }

    /// A text has no lines of its own to report, so it is never the user's.
    pub fn of_text(
        &mut self,
        text: String,
        is_expression: bool,
        origin: Origin,
    ) -> Result<Rc<Linked>, goto::Diagnostic> {
        let key = (text, is_expression, origin);
        if let Some(known) = self.texts.get(&key) {
            return Ok(known.clone());
        }
        let code = goto::compile(&key.0, TEXT_FILE, if is_expression { Mode::Eval } else { Mode::Exec })?;
        Ok(self.texts.entry(key).or_insert(Linked::new(code, Source::plain(TEXT_FILE, origin))).clone())
    }
}

impl Source {
    fn plain(file: &str, origin: Origin) -> Rc<Self> {
        Rc::new(Self { file: file.into(), origin, is_builtin: false, is_native: false })
    }

    /// Whether it is a model that comes with `verify`.
    pub fn is_ours(&self) -> bool {
        self.origin == Origin::Model && self.file.starts_with('<')
    }

    /// The name of the module, if it is a model that comes with `verify`.
    pub fn model(&self) -> Option<&str> {
        self.file.strip_prefix('<')?.strip_suffix('>').filter(|_| self.origin == Origin::Model)
    }

    /// The most frames that CPython may have for a call of one of its functions, where the engine counts none.
    fn hidden_frames(&self) -> u32 {
        let has_frames = |model: &str| !FRAMELESS_MODELS.iter().any(|prefix| model.starts_with(prefix));
        if self.model().is_some_and(has_frames) { 2 } else { 0 }
    }
}

impl Linked {
    pub fn new(code: Rc<goto::Code>, source: Rc<Source>) -> Rc<Self> {
        let (body, owner, is_method, is_native) = Default::default();
        Rc::new(Self { source, code, body, owner, is_method, is_native })
    }

    /// Whether it stands for a function that CPython has in C.
    #[inline]
    pub fn is_native(&self) -> bool {
        let is_listed = |module| opmodels::cpython::is_native_function(module, &self.function().qualified_name);
        *self.is_native.get_or_init(|| self.source.is_builtin || self.source.model().is_some_and(is_listed))
    }

    pub fn function(&self) -> &goto::Function {
        self.code.function()
    }

    /// For a look that leaves a result independent of the function's body.
    pub fn code(&self) -> &goto::Code {
        &self.code
    }

    /// Whether it resumes the delegate of a `yield from`, and has run with its shortcut.
    #[inline]
    pub fn is_relay(&self) -> bool {
        self.body.get().and_then(|body| body.shortcut).is_some_and(Shortcut::is_relay)
    }

    /// Whether it takes its receiver when it is a class's attribute.
    #[inline(always)]
    pub fn binds(&self) -> bool {
        self.source.origin != Origin::Model || self.is_method.get() || self.binds_by_its_name()
    }

    fn binds_by_its_name(&self) -> bool {
        !(self.source.is_native || self.is_native()) || self.function().qualified_name.contains('.')
    }
}

impl fmt::Debug for Linked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "<{}>", self.function().qualified_name)
    }
}

impl Body {
    #[inline]
    pub fn function(&self) -> &goto::Function {
        self.code.function()
    }

    #[inline]
    pub fn is_users(&self) -> bool {
        self.origin == Origin::User
    }

    /// The value that the instruction at a label is known to load.
    #[inline(always)]
    pub fn known(&self, label: u32) -> Option<Value> {
        let value = self.resolved[label as usize].borrow();
        (!value.is_unbound()).then(|| value.copy())
    }

    pub fn location(&self, label: u32) -> Location {
        let function = self.function();
        let span = function.sites.get(label as usize).map_or(function.span, |site| site.span);
        Location {
            file: self.source.file.clone(),
            function: function.qualified_name.as_str().into(),
            line: span.line,
            column: span.column,
            end_line: span.end_line,
            end_column: span.end_column,
        }
    }

    /// Unbinds the registers that nothing reads from a label on, so that they are never merged.
    pub fn clear_dead(&self, label: u32, registers: &mut [Value]) {
        let liveness = self.liveness.get_or_init(|| Liveness::of(self.function()));
        for (index, value) in registers.iter_mut().enumerate() {
            if !value.is_unbound() && !liveness.is_live(Label(label), Register(index as u32)) {
                *value = Value::Unbound;
            }
        }
    }
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn link<'c>(&mut self, code: &'c Linked) -> &'c Rc<Body> {
        code.body.get_or_init(|| self.link_body(code))
    }

    /// Remembers that an instruction always loads this value.
    pub(crate) fn remember(&mut self, body: &Rc<Body>, label: u32, value: &Value) {
        body.resolved[label as usize].replace(value.clone());
        self.world.journal.note(Undo::Resolved(body.clone(), label));
    }

    /// Makes a function take its receiver wherever it is a class's attribute.
    pub(crate) fn mark_method(&mut self, code: &Rc<Linked>) {
        if !code.is_method.replace(true) {
            self.world.journal.note(Undo::Method(code.clone()));
        }
    }

    fn link_body(&mut self, code: &Linked) -> Rc<Body> {
        let function = code.function();
        let named = (function.signature.positional + function.signature.keyword_only) as usize;
        let parameters = function.registers[..named].iter().map(|name| name.as_deref().unwrap_or(""));
        let takes_self = function.signature.positional > 0 && function.registers[0].as_deref() == Some("self");
        let latch = |(label, instruction): (u32, &Instruction)| match instruction {
            Instruction::Goto { target } if target.0 <= label => Some(target.0..label + 1),
            _ => None,
        };
        let exact_receiver = code.owner.get().filter(|owner| takes_self && owner.has_exact_values());
        let shortcut = Shortcut::find(&code.source, &function.qualified_name);
        let signature = function.signature;
        let is_simple = signature.keyword_only == 0 && !signature.var_positional && !signature.var_keyword;
        let direct_arity = (is_simple && exact_receiver.is_none() && shortcut.is_none()).then_some(named);
        let body = Rc::new(Body {
            source: code.source.clone(),
            origin: code.source.origin,
            code: code.code.clone(),
            first_site: self
                .world
                .bodies
                .last()
                .map_or(0, |last| last.first_site + last.function().instructions.len() as u32),
            constants: function.constants.iter().map(|constant| self.constant(constant)).collect(),
            names: function.names.iter().map(|name| self.world.interner.name(name)).collect(),
            parameters: parameters.map(|name| self.world.interner.name(name)).collect(),
            functions: function.functions.iter().map(|inner| Linked::new(inner.clone(), code.source.clone())).collect(),
            hints: vec![Cell::new(0); function.names.len()],
            resolved: vec![RefCell::default(); function.instructions.len()],
            loops: (0..).zip(&function.instructions).filter_map(latch).collect(),
            handles_exceptions: function.sites.iter().any(|site| site.handling.is_some()),
            hidden_frames: code.source.hidden_frames(),
            exact_receiver,
            shortcut,
            has_taken_shortcut: Cell::new(false),
            direct_arity,
            brief_arity: Body::brief_arity(function, direct_arity),
            register_count: function.registers.len(),
            is_recursive: Cell::new(false),
            activation: Cell::new(0),
            thread_sites: OnceCell::new(),
            liveness: OnceCell::new(),
        });
        self.log.stats.functions += 1;
        self.world.bodies.push(body.clone());
        body
    }

    pub(crate) fn constant(&mut self, constant: &Constant) -> Value {
        match constant {
            Constant::None => Value::None,
            Constant::Ellipsis => Value::Ellipsis,
            Constant::Bool(truth) => Value::Bool(*truth),
            Constant::Int(number) => Value::big(number.clone()),
            Constant::Float(number) => self.new_float(*number),
            Constant::Str(points) => Value::Str(self.world.interner.intern(&Text::new(points.as_slice()))),
            Constant::Bytes(bytes) => Value::Bytes(
                self.world.interner.intern(&Text::new(bytes.iter().map(|&byte| u32::from(byte)).collect::<Vec<_>>())),
            ),
            Constant::Tuple(items) => Value::tuple(items.iter().map(|item| self.constant(item)).collect()),
        }
    }

    /// Where the instruction with a number given by [`Body::first_site`] stands.
    pub(crate) fn location_of_site(&self, site: u32) -> Location {
        let body = &self.world.bodies[self.world.bodies.partition_point(|body| body.first_site <= site) - 1];
        body.location(site - body.first_site)
    }
}
