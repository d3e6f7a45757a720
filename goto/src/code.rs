//! A function and its binary form, which is decoded one function at a time.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::Function;

/// The first byte of every encoded function. Raise it when the IR changes.
const FORMAT_VERSION: u8 = 1;

/// A function that is decoded on first use.
#[derive(Debug)]
pub struct Code {
    function: OnceCell<Function>,
    encoded: &'static [u8],
}

impl Code {
    pub fn new(function: Function) -> Rc<Self> {
        Rc::new(Self { function: OnceCell::from(function), encoded: &[] })
    }

    /// Wraps what [`Code::encode`] wrote in this same build.
    pub fn from_encoded(encoded: &'static [u8]) -> Rc<Self> {
        Rc::new(Self { function: OnceCell::new(), encoded })
    }

    #[inline]
    pub fn function(&self) -> &Function {
        self.function.get_or_init(|| decode(self.encoded))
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
