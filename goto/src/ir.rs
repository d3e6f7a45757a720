//! The GOTO IR: a function is a flat list of register instructions.
//!
//! Invariants, which [`crate::check`] enforces:
//! - Every jump and handler goes forward, except the `Goto` that ends a loop (its latch).
//! - A loop is contiguous and has one latch, so running the lowest label first brings states together.
//! - A register that may be unbound is read only after a `CheckBound`.
//! - No function runs off its end.

use std::rc::Rc;

pub use frontend::Span;
use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::Code;

/// A local variable or a temporary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Register(pub u32);

/// An index into [`Function::instructions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label(pub u32);

/// An index into [`Function::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NameId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operand {
    Register(Register),
    /// An index into [`Function::constants`].
    Constant(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    None,
    Ellipsis,
    Bool(bool),
    Int(BigInt),
    Float(f64),
    /// Code points, lone surrogates included.
    Str(Vec<u32>),
    Bytes(Vec<u8>),
    Tuple(Vec<Constant>),
}

impl From<Register> for Operand {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

impl Constant {
    pub fn text(text: &str) -> Self {
        Self::Str(text.chars().map(u32::from).collect())
    }
}

/// One function, class body or module body. It refers to nothing outside itself but by name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub qualified_name: String,
    pub kind: FunctionKind,
    pub doc: Option<Constant>,
    pub span: Span,
    pub signature: Signature,
    /// How many captured cells follow the parameters in the registers.
    pub captures: u32,
    /// The user's name for each register, or `None` for a temporary. Parameters come first, in the order
    /// positional, keyword-only, `*args`, `**kwargs`.
    pub registers: Vec<Option<String>>,
    pub constants: Vec<Constant>,
    pub names: Vec<String>,
    /// The functions that `MakeFunction` refers to.
    #[serde(skip)]
    pub functions: Vec<Rc<Code>>,
    pub instructions: Vec<Instruction>,
    /// One for each instruction.
    pub sites: Vec<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FunctionKind {
    /// The top level of a module, or code given to `eval` or `exec`, which takes its locals as its one parameter.
    Module,
    /// Takes the namespace as its one parameter.
    Class,
    Plain,
    Generator,
    Coroutine,
    AsyncGenerator,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub positional_only: u32,
    /// Includes the positional-only parameters.
    pub positional: u32,
    pub keyword_only: u32,
    pub var_positional: bool,
    pub var_keyword: bool,
}

impl Signature {
    /// How many registers the parameters take.
    pub fn parameters(&self) -> usize {
        (self.positional + self.keyword_only) as usize
            + usize::from(self.var_positional)
            + usize::from(self.var_keyword)
    }
}

/// What surrounds an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub span: Span,
    /// Where control goes when the instruction raises.
    pub handler: Option<Handler>,
    /// Holds the exception that the enclosing `except`, `finally` or `with` exit is handling. It counts as read.
    pub handling: Option<Register>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handler {
    pub target: Label,
    /// Receives the exception.
    pub exception: Register,
}

/// An instruction that raises leaves its `dst` unchanged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
// A tag that hides in an operand would have to be worked out before each dispatch.
#[repr(u8)]
pub enum Instruction {
    /// Copies a value, or the lack of one.
    Move {
        dst: Register,
        src: Operand,
    },
    /// Makes a register unbound.
    Clear {
        register: Register,
    },
    /// Raises `UnboundLocalError` where the register is unbound.
    CheckBound {
        register: Register,
    },

    /// Reads a global, or else a builtin.
    LoadGlobal {
        dst: Register,
        name: NameId,
    },
    StoreGlobal {
        name: NameId,
        src: Operand,
    },
    DeleteGlobal {
        name: NameId,
    },
    /// Reads `name` from the mapping in `namespace`, or else from `cell` if there is one, or else as a global.
    LoadName {
        dst: Register,
        namespace: Register,
        name: NameId,
        cell: Option<Register>,
    },
    /// Reads a global of an operational model, or a primitive. Users cannot shadow these.
    LoadModel {
        dst: Register,
        module: NameId,
        name: NameId,
    },

    NewCell {
        dst: Register,
        value: Option<Operand>,
    },
    /// An empty cell raises `NameError` if it is `captured`, and otherwise `UnboundLocalError`.
    LoadCell {
        dst: Register,
        cell: Register,
        name: NameId,
        captured: bool,
    },
    StoreCell {
        cell: Register,
        name: NameId,
        src: Operand,
    },
    /// Empties a cell, whether or not it holds a value.
    ClearCell {
        cell: Register,
    },

    Unary {
        dst: Register,
        op: UnaryOp,
        operand: Operand,
    },
    Binary {
        dst: Register,
        op: BinaryOp,
        in_place: bool,
        left: Operand,
        right: Operand,
    },
    Compare {
        dst: Register,
        op: CompareOp,
        left: Operand,
        right: Operand,
    },
    Is {
        dst: Register,
        negated: bool,
        left: Operand,
        right: Operand,
    },
    Contains {
        dst: Register,
        negated: bool,
        item: Operand,
        container: Operand,
    },
    /// `bool(operand)`, or `not operand`.
    Truth {
        dst: Register,
        negated: bool,
        operand: Operand,
    },

    GetAttr {
        dst: Register,
        object: Operand,
        name: NameId,
    },
    SetAttr {
        object: Operand,
        name: NameId,
        src: Operand,
    },
    DeleteAttr {
        object: Operand,
        name: NameId,
    },
    GetItem {
        dst: Register,
        object: Operand,
        key: Operand,
    },
    SetItem {
        object: Operand,
        key: Operand,
        src: Operand,
    },
    DeleteItem {
        object: Operand,
        key: Operand,
    },
    /// `object[start:stop:step]`. A missing part is the constant `None`.
    GetSlice {
        dst: Register,
        object: Operand,
        parts: Box<[Operand; 3]>,
    },

    Build {
        dst: Register,
        kind: BuildKind,
        items: Box<[Operand]>,
    },
    /// Adds an item to the list or set of a comprehension or a display.
    Append {
        container: Register,
        item: Operand,
    },
    /// Spreads an iterable over `targets`. The target at index `star` receives a list.
    Unpack {
        targets: Box<[Register]>,
        star: Option<u32>,
        src: Operand,
    },
    MakeFunction {
        dst: Register,
        parts: Box<FunctionParts>,
    },

    /// The last `keywords.len()` arguments are passed by name.
    Call {
        dst: Register,
        callee: Operand,
        arguments: Box<[Operand]>,
        keywords: Box<[NameId]>,
    },
    /// `callee(*arguments, **keywords)`, where `arguments` is exactly a tuple or a list and `keywords` exactly a dict.
    CallSpread {
        dst: Register,
        callee: Operand,
        arguments: Operand,
        keywords: Option<Operand>,
    },

    Iter {
        dst: Register,
        iterable: Operand,
    },
    /// One step of iteration: falls through with an item, or jumps to `skip` (the latch) or to `done`.
    /// It stands for the `LoopBody` of a `for` loop, and counts in `counter` when the input decides the step.
    Next {
        dst: Register,
        iterator: Register,
        counter: Register,
        skip: Label,
        done: Label,
    },
    /// Suspends. `dst` receives what is sent, and what is thrown in is raised here. `cleanup` is set when closing
    /// the generator here would run code of the user's: a `finally`, a `with`, or a handler for `GeneratorExit`.
    Yield {
        dst: Register,
        value: Operand,
        cleanup: bool,
    },

    /// A `raise` statement with an operand, which is a class or an instance. A failed `assert` is not `explicit`.
    Raise {
        exception: Operand,
        cause: Option<Operand>,
        explicit: bool,
    },
    /// Raises an exception again, unchanged. With no operand, it is the one being handled by any frame.
    Reraise {
        exception: Option<Register>,
    },
    /// Marks the start of an `assert` statement.
    Assertion,

    Goto {
        target: Label,
    },
    /// Jumps when the truth of `condition` equals `when`. `written` is set when the test stands in the source.
    Branch {
        condition: Operand,
        when: bool,
        target: Label,
        written: bool,
    },
    /// Precedes a loop's head and resets the count of its iterations.
    LoopEnter {
        counter: Register,
    },
    /// Follows the test of a `while` loop, whose instructions are `head..end`. Reads and writes `counter`.
    LoopBody {
        counter: Register,
        head: Label,
        end: Label,
    },
    Return {
        value: Operand,
    },
}

/// The operands of [`Instruction::MakeFunction`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FunctionParts {
    /// An index into [`Function::functions`].
    pub function: u32,
    /// For the last positional parameters.
    pub defaults: Vec<Operand>,
    /// Empty, or one for each keyword-only parameter.
    pub keyword_defaults: Vec<Option<Operand>>,
    pub annotations: Vec<(NameId, Operand)>,
    pub captures: Vec<Register>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BuildKind {
    Tuple,
    List,
    Set,
    /// Keys and values alternate.
    Dict,
    /// Start, stop and step.
    Slice,
    /// Joins strings, for an f-string.
    Str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum UnaryOp {
    Plus,
    Minus,
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    MatMul,
    Div,
    FloorDiv,
    Mod,
    Pow,
    Shl,
    Shr,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}
