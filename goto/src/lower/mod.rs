//! Lowers a syntax tree to GOTO, in CPython's order of evaluation.
//!
//! An expression that is lowered into a register writes it last, and once on each path. So the register may be the
//! variable that is being assigned, even when the expression reads that variable or raises.

mod builder;
mod calls;
mod constants;
mod definitions;
mod displays;
mod expressions;
mod finish;
mod handlers;
mod imports;
mod invariants;
mod loops;
mod names;
mod patterns;
mod statements;
mod suspension;
mod type_checks;

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use frontend::ast::text_size::TextRange;
use frontend::scopes::{ScopeId, Scopes, VariableId};
use frontend::{Diagnostic, Module};

pub use self::invariants::Invariant;
use crate::{Code, Constant, FunctionKind, Instruction, Operand, Register, Signature};
use builder::Builder;
use handlers::Block;
use imports::Link;
pub(crate) use type_checks::Checking;
use type_checks::Declaration;
pub use type_checks::TypeChecks;

/// Each exit from a `try` gets a copy of its `finally`, so nested ones multiply.
const MAX_INSTRUCTIONS: usize = 4_000_000;

/// What the top level of a source text is.
#[derive(Clone, Copy)]
pub(crate) enum TopLevel<'a> {
    Module,
    Eval,
    Exec,
    /// A model of the user's. It is ordinary Python that may also import the primitives.
    UserModel,
    /// One of our models, with the package that its relative imports start from.
    Model {
        package: &'a str,
        is_model: &'a dyn Fn(&str) -> bool,
    },
}

/// What the functions of one source text share.
struct Unit<'a> {
    module: &'a Module,
    scopes: Scopes,
    top_level: TopLevel<'a>,
    /// The imports that bind nothing, by their scope and name.
    links: RefCell<HashMap<(ScopeId, String), Link>>,
    /// The names imported from `typing`, which are never placeholders.
    typing_names: RefCell<HashSet<String>>,
    checking: Option<Checking<'a>>,
    declarations: RefCell<HashMap<(ScopeId, String), Declaration>>,
    instructions: Cell<usize>,
}

/// Lowers one frame: a function, a class body or the top level.
struct Lowerer<'a> {
    unit: &'a Unit<'a>,
    scopes: &'a Scopes,
    /// The frame's scope, or a scope without a frame inside it.
    scope: ScopeId,
    kind: FunctionKind,
    code: Builder,
    /// The register of each variable's value, or of its cell if it is captured.
    variables: HashMap<VariableId, Register>,
    /// The mapping that holds the names of a class body, or of code given to `eval` or `exec`.
    namespace: Option<Register>,
    /// What a `return`, `break` or `continue` here would leave, outermost first.
    blocks: Vec<Block<'a>>,
    /// The conditions that stand before the loop statement that comes next.
    invariants: Vec<&'a frontend::ast::Expr>,
}

pub(crate) fn lower<'a>(
    module: &'a Module,
    top_level: TopLevel<'a>,
    checking: Option<Checking<'a>>,
) -> Result<Rc<Code>, Diagnostic> {
    let scopes = Scopes::of(module, matches!(top_level, TopLevel::Model { .. }))?;
    let unit = Unit {
        module,
        scopes,
        top_level,
        links: RefCell::default(),
        typing_names: RefCell::default(),
        checking,
        declarations: RefCell::default(),
        instructions: Cell::new(0),
    };
    let mut lowerer = Lowerer::new(&unit, Scopes::MODULE, FunctionKind::Module, Signature::default());
    lowerer.top_level();
    let code = lowerer.finish();
    if unit.instructions.get() > MAX_INSTRUCTIONS {
        let message = format!("the code needs more than the limit of {MAX_INSTRUCTIONS} instructions");
        return Err(Diagnostic::new("limit", message, code.function().span));
    }
    Ok(code)
}

impl<'a> Lowerer<'a> {
    /// Lays out the parameters, the captured cells and the other variables, in that order.
    fn new(unit: &'a Unit<'a>, scope: ScopeId, kind: FunctionKind, mut signature: Signature) -> Self {
        let scopes = &unit.scopes;
        let takes_namespace = kind == FunctionKind::Class
            || (kind == FunctionKind::Module && matches!(unit.top_level, TopLevel::Eval | TopLevel::Exec));
        let (parameters, others) = scopes[scope].variables.split_at(signature.parameters());
        if takes_namespace {
            signature = Signature { positional_only: 1, positional: 1, ..signature };
        }
        let mut code = Builder::new(&scopes[scope], kind, signature, unit.module.span(scopes[scope].range));
        let namespace = takes_namespace.then(|| code.register(None));
        let (variables, blocks, invariants) = Default::default();
        let mut lowerer = Self { unit, scopes, scope, kind, code, variables, namespace, blocks, invariants };
        for &variable in parameters.iter().chain(&lowerer.captures_of(scope)).chain(others) {
            lowerer.allocate(variable);
        }
        for parameter in parameters.iter().filter(|&&parameter| scopes[parameter].is_captured) {
            let register = lowerer.variables[parameter];
            lowerer.emit(Instruction::NewCell { dst: register, value: Some(register.into()) });
        }
        lowerer.create_cells(others);
        lowerer
    }

    fn top_level(&mut self) {
        let body = &self.unit.module.body;
        if let (TopLevel::Eval, [frontend::ast::Stmt::Expr(expression)]) = (self.unit.top_level, &body[..]) {
            let value = self.operand(&expression.value);
            return self.emit(Instruction::Return { value });
        }
        self.prepare_namespace(body);
        self.block(body);
    }

    fn finish(mut self) -> Rc<Code> {
        let span = self.code.function.span;
        self.code.span = crate::Span { line: span.end_line, column: span.end_column, ..span };
        let value = self.none();
        self.emit(Instruction::Return { value });
        Code::new(self.code.finish())
    }

    /// The cells that a frame receives, in the order of `__closure__`.
    fn captures_of(&self, frame: ScopeId) -> Vec<VariableId> {
        let mut captures: Vec<_> = self.scopes[frame].captures.iter().copied().collect();
        captures.sort_by_key(|&variable| &self.scopes[variable].name);
        captures
    }

    fn emit(&mut self, instruction: Instruction) {
        self.unit.instructions.set(self.unit.instructions.get() + 1);
        self.code.emit(instruction);
    }

    /// Attributes what `lower` emits to `range`, and frees the temporaries that it takes.
    fn at<T>(&mut self, range: TextRange, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.code.span, self.unit.module.span(range));
        let in_use = self.code.temporaries_in_use;
        let result = frontend::with_stack(|| lower(self));
        self.code.temporaries_in_use = in_use;
        self.code.span = outer;
        result
    }

    /// Emits an instruction whose result goes to a new temporary.
    fn compute(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Register {
        let dst = self.code.temporary();
        self.emit(instruction(dst));
        dst
    }

    fn none(&mut self) -> Operand {
        self.code.constant(Constant::None)
    }

    fn is_our_model(&self) -> bool {
        matches!(self.unit.top_level, TopLevel::Model { .. })
    }
}
