//! Lowers Python and checks the result. These are one binary, to link once.

mod call_graph;
mod checker;
mod library;
mod listings;
mod sizes;

use std::rc::Rc;

use goto::{Code, Mode};

fn compile(source: &str) -> Rc<Code> {
    let code = goto::compile(source, "test.py", Mode::Module).unwrap_or_else(|error| panic!("{error}"));
    goto::check(&code).unwrap();
    code
}

/// Compiles a module that defines one function, and gives that.
fn function(source: &str) -> Rc<Code> {
    compile(source).function().functions[0].clone()
}
