//! Accumulates one function: its instructions, registers, labels, names and constants.

use std::collections::HashMap;

use frontend::scopes::Scope;

use crate::{
    Constant, Function, FunctionKind, Handler, Instruction, Label, NameId, Operand, Register, Signature, Site, Span,
};

pub(super) struct Builder {
    /// Until [`Builder::finish`], its labels index `positions`.
    pub function: Function,
    pub positions: Vec<u32>,
    pub span: Span,
    pub context: Context,
    /// Temporaries are taken and freed like a stack.
    pub temporaries_in_use: usize,
    temporaries: Vec<Register>,
    names: HashMap<String, NameId>,
    /// By their binary form, which tells `0.0` from `-0.0`.
    constants: HashMap<Vec<u8>, u32>,
}

/// What the statements around an instruction do about exceptions.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub handler: Option<Handler>,
    pub handling: Option<Register>,
    /// Whether closing a generator here may run code of the user's.
    pub has_cleanup: bool,
    /// Whether the source plainly catches an `ImportError` raised here.
    pub catches_import_error: bool,
}

impl Builder {
    pub fn new(scope: &Scope, kind: FunctionKind, signature: Signature, span: Span) -> Self {
        let function = Function {
            name: scope.name.clone(),
            qualified_name: scope.qualified_name.clone(),
            kind,
            doc: None,
            span,
            signature,
            captures: scope.captures.len() as u32,
            registers: Vec::new(),
            constants: Vec::new(),
            names: Vec::new(),
            functions: Vec::new(),
            instructions: Vec::new(),
            sites: Vec::new(),
        };
        Self {
            function,
            positions: Vec::new(),
            span,
            context: Context::default(),
            temporaries_in_use: 0,
            temporaries: Vec::new(),
            names: HashMap::new(),
            constants: HashMap::new(),
        }
    }

    pub fn emit(&mut self, instruction: Instruction) {
        let handler = self.context.handler.filter(|_| instruction.may_raise());
        self.function.sites.push(Site { span: self.span, handler, handling: self.context.handling });
        self.function.instructions.push(instruction);
    }

    pub fn register(&mut self, name: Option<&str>) -> Register {
        self.function.registers.push(name.map(str::to_owned));
        Register(self.function.registers.len() as u32 - 1)
    }

    pub fn is_variable(&self, register: Register) -> bool {
        self.function.registers[register.0 as usize].is_some()
    }

    pub fn temporary(&mut self) -> Register {
        if self.temporaries_in_use == self.temporaries.len() {
            let register = self.register(None);
            self.temporaries.push(register);
        }
        self.temporaries_in_use += 1;
        self.temporaries[self.temporaries_in_use - 1]
    }

    pub fn label(&mut self) -> Label {
        self.positions.push(u32::MAX);
        Label(self.positions.len() as u32 - 1)
    }

    /// Makes a label stand for the next instruction.
    pub fn place(&mut self, label: Label) {
        self.positions[label.0 as usize] = self.function.instructions.len() as u32;
    }

    pub fn handler(&mut self) -> Handler {
        Handler { target: self.label(), exception: self.temporary() }
    }

    pub fn name(&mut self, name: &str) -> NameId {
        if let Some(&id) = self.names.get(name) {
            return id;
        }
        let id = NameId(self.function.names.len() as u32);
        self.function.names.push(name.to_owned());
        self.names.insert(name.to_owned(), id);
        id
    }

    pub fn constant(&mut self, constant: Constant) -> Operand {
        let key = postcard::to_extend(&constant, Vec::new()).expect("a constant has a binary form");
        let constants = &mut self.function.constants;
        Operand::Constant(*self.constants.entry(key).or_insert_with(|| {
            constants.push(constant);
            constants.len() as u32 - 1
        }))
    }

    pub fn text(&mut self, text: &str) -> Operand {
        self.constant(Constant::text(text))
    }

    pub fn texts<'t>(&mut self, texts: impl IntoIterator<Item = &'t str>) -> Operand {
        self.constant(Constant::Tuple(texts.into_iter().map(Constant::text).collect()))
    }

    pub fn integer(&mut self, value: i64) -> Operand {
        self.constant(Constant::Int(value.into()))
    }

    pub fn boolean(&mut self, value: bool) -> Operand {
        self.constant(Constant::Bool(value))
    }
}
