//! A function and its binary form, which is decoded one function at a time.

use std::cell::{Cell, OnceCell};
use std::path::Path;
use std::rc::Rc;

use frontend::disk::{self, Note};

use crate::{Constant, Function, FunctionKind, Signature, Span};

/// The first byte of every encoded function. Raise it when the IR changes.
const FORMAT_VERSION: u8 = 1;

/// The attributes by which code learns the number of a line.
const LINE_ATTRIBUTES: [&str; 16] = [
    "f_lineno",
    "tb_lineno",
    "co_firstlineno",
    "co_lines",
    "co_positions",
    "co_lnotab",
    "co_linetable",
    "__firstlineno__",
    // These show all that a class holds, its first line included.
    "__dict__",
    "classify_class_attrs",
    "dir",
    "getmembers",
    "getmembers_static",
    "locals",
    "metaclass",
    "vars",
];

/// A function that is decoded on first use.
#[derive(Debug)]
pub struct Code {
    function: OnceCell<Function>,
    encoded: &'static [u8],
    /// Whether the next look at the body is to be logged.
    is_watched: Cell<bool>,
    /// The file of watched code, and whether it is the user's.
    file: OnceCell<(Rc<Path>, bool)>,
}

/// All that can be known of a function, beside its place, without depending on its body.
#[derive(Debug, PartialEq)]
pub struct Header<'a> {
    pub name: &'a str,
    pub qualified_name: &'a str,
    pub kind: FunctionKind,
    pub doc: Option<&'a Constant>,
    pub signature: Signature,
    /// The names of the parameters, and then of the captured cells.
    pub registers: &'a [Option<String>],
}

impl Code {
    pub fn new(function: Function) -> Rc<Self> {
        Rc::new(Self {
            function: OnceCell::from(function),
            encoded: &[],
            is_watched: Cell::new(false),
            file: OnceCell::new(),
        })
    }

    /// Wraps what [`Code::encode`] wrote in this same build.
    pub fn from_encoded(encoded: &'static [u8]) -> Rc<Self> {
        Rc::new(Self { function: OnceCell::new(), encoded, is_watched: Cell::new(false), file: OnceCell::new() })
    }

    /// Whatever result is being made comes to depend on the body. [`Self::header`] avoids that.
    #[inline]
    pub fn function(&self) -> &Function {
        if self.is_watched.get() {
            self.log_use();
        }
        self.decoded()
    }

    #[inline]
    fn decoded(&self) -> &Function {
        self.function.get_or_init(|| decode(self.encoded))
    }

    pub fn header(&self) -> Header<'_> {
        let Function { name, qualified_name, kind, doc, signature, captures, registers, .. } = self.decoded();
        let registers = &registers[..signature.parameters() + *captures as usize];
        Header { name, qualified_name, kind: *kind, doc: doc.as_ref(), signature: *signature, registers }
    }

    pub fn span(&self) -> Span {
        self.decoded().span
    }

    /// Has the next use of each function in a file logged. The file's name is the one that was given first.
    pub fn watch(&self, file: &Rc<Path>, is_users: bool) {
        self.file.get_or_init(|| (file.clone(), is_users));
        self.is_watched.set(true);
        self.decoded().functions.iter().for_each(|nested| frontend::with_stack(|| nested.watch(file, is_users)));
    }

    /// Whether any function in a watched file has been used since [`Self::watch`].
    pub fn has_used_function(&self) -> bool {
        let function = self.decoded();
        let is_function = !matches!(function.kind, FunctionKind::Module | FunctionKind::Class);
        (is_function && !self.is_watched.get())
            || function.functions.iter().any(|nested| frontend::with_stack(|| nested.has_used_function()))
    }

    #[cold]
    fn log_use(&self) {
        self.is_watched.set(false);
        let (function, (file, is_users)) = (self.decoded(), self.file.get().expect("watched code has a file"));
        if *is_users && !matches!(function.kind, FunctionKind::Module | FunctionKind::Class) {
            disk::note(|| Note::Line(file.to_path_buf(), function.span.end_line));
        }
        // The user's code may also get one from a warning or a log record, or spell the name as a string.
        let is_about_lines = |name: &str| LINE_ATTRIBUTES.contains(&name) || (*is_users && name.contains("lineno"));
        let texts = function.constants.iter().filter_map(|constant| match constant {
            Constant::Str(points) if *is_users => {
                Some(points.iter().filter_map(|&it| char::from_u32(it)).collect::<String>())
            }
            _ => None,
        });
        if function.names.iter().any(|name| is_about_lines(name)) || texts.into_iter().any(|it| is_about_lines(&it)) {
            disk::note(|| Note::Positions);
        }
    }

    /// Equal for functions that differ only in where they stand, and in the functions inside them.
    pub fn without_spans(&self) -> Vec<u8> {
        let mut function = Function { span: Span::default(), ..self.function().clone() };
        function.sites.iter_mut().for_each(|site| site.span = Span::default());
        postcard::to_allocvec(&function).expect("a function has a binary form")
    }

    pub fn is_decoded(&self) -> bool {
        self.function.get().is_some()
    }

    /// Writes the function, then each nested one behind its length, so that decoding can step over it.
    pub fn encode(&self) -> Vec<u8> {
        let function = self.function();
        let nested: Vec<Vec<u8>> = function.functions.iter().map(|code| code.encode()).collect();
        postcard::to_extend(&(function, nested), vec![FORMAT_VERSION]).expect("a function has a binary form")
    }
}

#[cold]
fn decode(encoded: &'static [u8]) -> Function {
    assert_eq!(encoded[0], FORMAT_VERSION, "an image has the format of its build");
    let (function, nested): (Function, Vec<&'static [u8]>) =
        postcard::from_bytes(&encoded[1..]).expect("an image is well formed");
    Function { functions: nested.into_iter().map(Code::from_encoded).collect(), ..function }
}
