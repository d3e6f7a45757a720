//! Holds values to their annotations while the program runs, when [`TypeChecks`] asks for that.
//!
//! Only a value's own class is checked, not its items. An annotation that names no definite classes is not checked.

use frontend::ast::{Arguments, Expr};
use frontend::types::{Site, Types};
use frontend::walk;

use super::Lowerer;
use super::calls::Helper;

const CHECK_TYPE: Helper = ("_runtime.type_checks", "check_type");

/// Which annotations are enforced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeChecks {
    /// `--strict-types`: an argument of another type raises `TypeError`.
    pub strict_types: bool,
    /// `--is-instance-check`: a parameter or an annotated variable of another type raises `AssertionError`.
    pub is_instance: bool,
}

/// The checks, with the types of the source that they are made in.
#[derive(Clone, Copy)]
pub(crate) struct Checking<'a> {
    pub checks: TypeChecks,
    pub types: &'a Types<'a>,
}

/// What a variable is declared to hold.
#[derive(Clone)]
pub(super) struct Declaration {
    text: String,
    classes: Vec<String>,
}

impl Lowerer<'_> {
    pub(super) fn check_arguments(&mut self, arguments: &Arguments) {
        let Some(Checking { checks, .. }) = self.unit.checking else { return };
        for parameter in walk::positional(arguments).chain(&arguments.kwonlyargs) {
            let (name, around) = (&parameter.def.arg, self.scopes[self.scope].parent.unwrap_or(self.scope));
            let Some(mut declared) = parameter.def.annotation.as_ref().and_then(|it| self.declaration(around, it))
            else {
                continue;
            };
            if parameter.default.as_ref().and_then(|it| it.as_constant_expr()).is_some_and(|it| it.value.is_none()) {
                declared.classes.push("NoneType".to_owned());
            }
            let what = format!("argument '{name}' of {}()", self.code.function.qualified_name);
            let failure = if checks.strict_types { "TypeError" } else { "AssertionError" };
            self.at(parameter.def.range, |this| this.check_type(name, &declared, &what, failure));
            self.remember(name, declared);
        }
    }

    pub(super) fn declare(&mut self, target: &Expr, annotation: &Expr) {
        if let (Expr::Name(target), Some(declared)) = (target, self.declaration(self.scope, annotation)) {
            self.remember(&target.id, declared);
        }
    }

    /// Checks the declared variables among targets that have just been assigned.
    pub(super) fn check_assigned(&mut self, targets: &[Expr]) {
        if !self.unit.checking.is_some_and(|it| it.checks.is_instance) {
            return;
        }
        for target in targets {
            self.check_assigned(walk::items(target).unwrap_or_default());
            let Expr::Name(target) = target else { continue };
            let key = (self.scopes.owner(self.scope, &target.id), target.id.to_string());
            if let Some(declared) = self.unit.declarations.borrow().get(&key) {
                self.check_type(&target.id, declared, &format!("variable '{}'", target.id), "AssertionError");
            }
        }
    }

    fn remember(&self, name: &str, declared: Declaration) {
        self.unit.declarations.borrow_mut().insert((self.scopes.owner(self.scope, name), name.to_owned()), declared);
    }

    fn declaration(&self, scope: frontend::scopes::ScopeId, annotation: &Expr) -> Option<Declaration> {
        let types = self.unit.checking?.types;
        let declared = types.of_annotation(Site { unit: 0, scope }, annotation);
        Some(Declaration { text: types.text(&declared)?, classes: types.accepted_classes(&declared)? })
    }

    fn check_type(&mut self, name: &str, declared: &Declaration, what: &str, failure: &str) {
        let (value, classes) = (self.read(name).into(), self.code.texts(declared.classes.iter().map(String::as_str)));
        let [expected, what, failure] = [&declared.text, what, failure].map(|text| self.code.text(text));
        self.call_helper(CHECK_TYPE, &[value, classes, expected, what, failure]);
    }
}
