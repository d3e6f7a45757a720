//! Tells what only a test runner can call, since it alone knows the arguments and the set-up.

use std::path::Path;

use crate::{Definition, Program};

const HOOKS: [&str; 6] =
    ["setUpModule", "tearDownModule", "setup_module", "teardown_module", "setup_function", "teardown_function"];

impl Program {
    /// Says why a scan must not call a function with arguments of its own making.
    pub(crate) fn why_runners_only(&self, definition: &Definition) -> Option<&'static str> {
        let decorators = self.outline.decorators.get(&(definition.span.line, definition.span.column));
        let decorators = decorators.map_or(&[][..], Vec::as_slice);
        let has = |name: &str| decorators.iter().any(|decorator| decorator == name);
        let file = Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy();
        let is_test_file = file.starts_with("test") || file.ends_with("_test") || file == "conftest";
        let imports = |module: &str| {
            let names = &self.definitions[0].code.function().names;
            is_test_file || names.iter().any(|name| name == module)
        };
        let name = definition.short_name();
        let class = definition.name.rsplit_once('.').map(|(class, _)| class);
        let has_tests = |class: &str| {
            let start = format!("{class}.test");
            self.definitions.iter().any(|other| other.is_function() && other.name.starts_with(&start))
        };
        if has("fixture") && imports("pytest") {
            Some("it is a fixture, which only pytest can call")
        } else if has("composite") && imports("hypothesis") {
            Some("it is a strategy, which runs as part of the tests that use it")
        } else if !is_test_file || has("given") || (has("verify") && !has("parametrize") && class.is_none()) {
            None
        } else if name.starts_with("test")
            && (class.is_some() || !definition.parameters.is_empty() || has("usefixtures"))
        {
            Some("it is a test that needs pytest's fixtures, parameters or set-up; mark it `verify` to prove it")
        } else if class.is_some_and(has_tests) || HOOKS.contains(&name) || name.starts_with("pytest_") {
            Some("it sets up tests, so only a test runner can call it")
        } else {
            None
        }
    }
}
