//! Accounts for every contract of a file: it is verified under some name, or there is a reason why it is not.

use std::collections::HashSet;

use goto::{Constant, FunctionKind};
use irep::{Location, Reason};
use report::{Place, Unknown, rules};
use serde::{Deserialize, Serialize};

use crate::{Checker, Definition, Program, Standing, Transcript};

/// The decorators of all the styles, as their libraries name them.
const DECORATORS: &str = "assigns assumes chain ensure ensures has inv invariant post pre pure raises reason require \
                          requires safe";
const STATEMENTS: [&str; 3] = ["__ESBMC_requires", "__ESBMC_ensures", "__ESBMC_assigns"];

/// What importing a file shows of its contracts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Census {
    /// The dotted names that reach a function with a contract, which may be inherited or assigned.
    pub names: Vec<String>,
    /// Where each function that got a contract starts.
    pub lines: Vec<u32>,
    /// The globals that are the decorators of contracts.
    pub decorators: Vec<String>,
    /// Each class with an invariant that inherits methods from a class that is not the user's, and that class.
    pub library_bases: Vec<(String, String)>,
}

#[derive(Debug, Default)]
pub struct Plan {
    /// What may have a contract. Only a run can tell.
    pub names: Vec<String>,
    /// Contracts that other code may rely on with any input, and that nothing here can call.
    pub out_of_reach: Vec<(Place, String)>,
    pub passed_over: Vec<(Place, String)>,
}

impl Plan {
    pub fn new(program: &Program, census: &Census) -> Self {
        let inventory = program.inventory();
        let standing = |definition: &Definition| {
            let start = (definition.span.line, definition.span.column);
            inventory.iter().find(|it| (it.place.line, it.place.column) == start).map(|it| &it.standing)
        };
        // A class stands for its constructor where that is not written out.
        let lacks_constructor = |class: &Definition| program.definition(&format!("{}.__init__", class.name)).is_none();
        let is_called = |found: &Definition| match found.is_function() {
            true => standing(found) == Some(&Standing::Callable),
            false => lacks_constructor(found),
        };
        let mut plan = Self { names: program.names(is_called), ..Self::default() };
        let is_ours = |name: &str| name.split_once('.').is_none_or(|(class, _)| program.definition(class).is_some());
        let others = census.names.iter().filter(|name| program.definition(name).is_none() && is_ours(name));
        plan.names.extend(others.cloned());
        let mut seen = HashSet::new();
        plan.names.retain(|name| seen.insert(name.clone()));

        let place = |found: &Definition| Place { function: found.name.clone(), ..program.place(found.span) };
        let mut seen = HashSet::new();
        for definition in &program.definitions {
            let has_contract = match definition.is_nameable() {
                true => definition.is_function() && census.lines.contains(&definition.span.line),
                false => shows_contract(program, definition, census),
            };
            if !has_contract || !seen.insert((definition.span.line, definition.span.column)) {
                continue;
            }
            match standing(definition) {
                Some(Standing::Callable) if definition.is_nameable() => {}
                Some(Standing::Callable) => {
                    let why = "it is returned, and only a scan calls such a function";
                    plan.out_of_reach.push((place(definition), why.to_owned()));
                }
                Some(Standing::OutOfReach { why }) => plan.out_of_reach.push((place(definition), why.clone())),
                Some(Standing::PassedOver { why }) if definition.is_nameable() => {
                    plan.passed_over.push((place(definition), why.clone()));
                }
                _ => {
                    let why = "a contract inside a function is checked only on the calls that verified code makes";
                    plan.passed_over.push((place(definition), why.to_owned()));
                }
            }
        }
        for (class, base) in &census.library_bases {
            let why = format!("its invariant is not verified for the methods that it inherits from {base}");
            plan.passed_over.extend(program.definition(class).map(|definition| (place(definition), why)));
        }
        plan
    }
}

impl Checker<'_> {
    /// A proof of nothing is no proof if a precondition raised on some of the inputs that it left out.
    pub(crate) fn blame_raising_precondition(&mut self, transcript: &Transcript) {
        let draft = &self.ledger.draft;
        let is_vacuous = draft.warning_details.iter().any(|warning| warning.rule == rules::VACUOUS);
        let mut raising = transcript.raising_preconditions.iter();
        if let Some((_, detail)) = raising.find(|(assumption, _)| is_vacuous && draft.assumptions.contains(assumption))
        {
            let unknown = Unknown::new(Reason::Unsupported, detail, self.place(&Location::default()));
            self.ledger.add_obstacle(unknown);
            self.publish();
        }
    }
}

/// Tells from the source alone whether a nested function or class has a contract, since an import does not define it.
fn shows_contract(program: &Program, definition: &Definition, census: &Census) -> bool {
    let is_decorator =
        |name: &String| DECORATORS.split_whitespace().any(|known| known == name) || census.decorators.contains(name);
    let function = definition.code.function();
    let is_decorated = match definition.kind {
        FunctionKind::Module => return false,
        FunctionKind::Class => {
            let maker = definition.name.rsplit_once(".<locals>.").map(|(maker, _)| maker);
            let mut makers = program.definitions.iter().filter(|found| Some(found.name.as_str()) == maker);
            let is_invariant = |name: &String| name == "inv" || name == "invariant" || census.decorators.contains(name);
            makers.any(|maker| maker.code.function().names.iter().any(is_invariant))
        }
        _ => {
            let decorators = program.outline.decorators.get(&(definition.span.line, definition.span.column));
            decorators.is_some_and(|names| names.iter().any(is_decorator))
        }
    };
    let mut docs = function.doc.iter().chain(function.constants.iter().filter(|_| !definition.is_function()));
    is_decorated || docs.any(has_section) || function.names.iter().any(|name| STATEMENTS.contains(&name.as_str()))
}

fn has_section(doc: &Constant) -> bool {
    let Constant::Str(points) = doc else { return false };
    let text: String = points.iter().filter_map(|&point| char::from_u32(point)).collect();
    text.lines()
        .filter_map(|line| line.trim().trim_start_matches(':').split_once(':'))
        .any(|(head, _)| matches!(head.split('[').next().map(str::trim_end), Some("pre" | "post" | "inv")))
}
