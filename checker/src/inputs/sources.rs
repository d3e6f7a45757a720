//! What the source of a function says about its inputs. Each file is parsed once.

use std::collections::HashMap;
use std::rc::Rc;

use frontend::uses::Uses;
use report::read_source;

#[derive(Default)]
pub(crate) struct InputSources {
    uses: HashMap<String, Rc<Uses>>,
}

impl InputSources {
    /// A file that cannot be read, such as the text of an `exec`, says nothing.
    pub fn uses(&mut self, file: &str) -> Rc<Uses> {
        let read = || Some(Uses::of(&frontend::parse(&read_source(file).ok()?).ok()?));
        self.uses.entry(file.to_owned()).or_insert_with(|| Rc::new(read().unwrap_or_default())).clone()
    }
}
