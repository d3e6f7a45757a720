//! What a run remembers about its texts: where some symbolic ones came from.
//!
//! A text that is made from others can often be reasoned about through them, with far smaller terms.

use std::rc::Rc;

use hashbrown::HashMap;

use super::sym::Sym;
use crate::Machine;
use crate::flow::Flow;
use crate::value::{Seq, SymText, Value};

#[derive(Default)]
pub struct Memory {
    /// Each entry holds its text, so that no other can take the address.
    origins: HashMap<*const SymText, (Rc<SymText>, Origin)>,
}

#[derive(Clone)]
pub enum Origin {
    /// The text is this number's `repr`.
    Number(Value),
    /// The text is the first of `pieces`, which `split_at(text, separator, most)` gave.
    Split { arguments: [Value; 3], pieces: Rc<Seq> },
    /// The text is `source` with some characters replaced, all at once.
    Substitution { source: Sym, rules: Vec<(u32, Vec<u32>)> },
}

impl Memory {
    /// Records the origin of a text that has just been made. It holds on every path that can see that allocation.
    pub(super) fn remember(&mut self, text: &Value, origin: Origin) {
        if let Value::SymStr(text) | Value::SymBytes(text) = text {
            self.origins.insert(Rc::as_ptr(text), (text.clone(), origin));
        }
    }

    pub(super) fn origin(&self, text: &Value) -> Option<&Origin> {
        let (Value::SymStr(text) | Value::SymBytes(text)) = text else { return None };
        self.origins.get(&Rc::as_ptr(text)).map(|(_, origin)| origin)
    }

    /// The int of which a text is the `repr`.
    pub(super) fn integer(&self, text: &Value) -> Option<Value> {
        match self.origin(text)? {
            Origin::Number(number) if number.is_integer() => Some(number.clone()),
            _ => None,
        }
    }
}

pub fn with_origin(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::SymStr(text) = &arguments[0] else { return Ok(arguments[0].clone()) };
    let fresh = Value::SymStr(Rc::new(SymText::clone(text)));
    m.text.remember(&fresh, Origin::Number(arguments[1].clone()));
    Ok(fresh)
}

pub fn origin_of(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    Ok(match m.text.origin(&arguments[0]) {
        Some(Origin::Number(number)) => number.clone(),
        _ => Value::None,
    })
}
