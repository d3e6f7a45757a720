//! Accounts for every function of a file: a scan calls it, or says why it does not.

use std::collections::HashSet;

use frontend::Reach;
use frontend::disk::{self, Scope};
use report::{Diagnostic, Place, split_lines};
use serde::{Deserialize, Serialize};

use crate::{Budget, Definition, Program, Runner};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    pub place: Place,
    pub parameters: Vec<String>,
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    /// Its name reaches it once the module is imported.
    Callable,
    /// Other code may call it with anything, and a scan cannot. That leaves it undecided.
    OutOfReach { why: String },
    /// There is nothing in it to check, or it runs only as part of other code.
    PassedOver { why: String },
}

/// Lists the functions of a file.
pub fn list(runner: &mut Runner, file: &str, budget: &Budget) -> Result<Vec<Listed>, Diagnostic> {
    let file = file.to_owned();
    runner.finish(budget, move |workspace| workspace.open(&file).map(|it| disk::within(Scope::File, || it.inventory())))
}

impl Program {
    /// In order of line. A nested function that its maker only calls is part of its maker, and is not listed.
    pub fn inventory(&self) -> Vec<Listed> {
        let lines: Vec<&str> = split_lines(self.source()).collect();
        let mut functions: Vec<_> = self.definitions.iter().filter(|definition| definition.is_function()).collect();
        functions.sort_by_key(|definition| (definition.span.line, definition.span.column));
        // A `finally` block is compiled once for each way out of it.
        let mut seen = HashSet::new();
        functions.retain(|definition| seen.insert((definition.span.line, definition.span.column, &definition.name)));
        let list = |definition: &Definition| {
            let line = lines.get(definition.span.line.saturating_sub(1) as usize).copied().unwrap_or_default();
            let place = Place { function: definition.name.clone(), ..Place::new(&self.file, definition.span, line) };
            let (name, parameters) = (definition.name.clone(), definition.parameters.clone());
            Some(Listed { name, place, parameters, standing: self.standing(definition)? })
        };
        functions.into_iter().filter_map(list).collect()
    }

    fn standing(&self, definition: &Definition) -> Option<Standing> {
        let start = (definition.span.line, definition.span.column);
        let out_of_reach = |why: &str| Some(Standing::OutOfReach { why: why.to_owned() });
        let passed_over = |why: &str| Some(Standing::PassedOver { why: why.to_owned() });
        let is_bodiless = self.outline.bodiless.contains(&start);
        if !definition.is_nameable() {
            let is_callable = |maker| self.standing(maker) == Some(Standing::Callable);
            return match self.outline.closures.reach.get(&start)? {
                Reach::Called => None,
                Reach::Passed => passed_over("a callback is checked only where scanned code calls it"),
                Reach::Outlives if is_bodiless => passed_over("it has no body"),
                Reach::Outlives if self.maker_of(definition).is_some_and(is_callable) => Some(Standing::Callable),
                Reach::Outlives => out_of_reach("it is returned or stored, and no name reaches it for a scan to call"),
            };
        }
        if let Some(why) = self.why_runners_only(definition) {
            return passed_over(why);
        }
        let last = self.definition(&definition.name).expect("a nameable definition is under its name");
        let is_decorated = self.outline.decorators.get(&start).is_some_and(|decorators| !decorators.is_empty());
        match (definition.is_stub, last.span == definition.span) {
            (true, _) | (_, false) if is_bodiless => passed_over("it has no body"),
            (true, _) => out_of_reach("an abstract method runs only through the overrides that call it"),
            (false, true) => Some(Standing::Callable),
            (false, false) if is_decorated || self.outline.aliased.contains(&start) => {
                out_of_reach("a later definition takes its name, but other code keeps it")
            }
            (false, false) => passed_over("importing the module leaves one definition of its name, which is checked"),
        }
    }
}
