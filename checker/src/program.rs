//! Reads a source file before any analysis: refuses bad input, and lists what the file defines.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use frontend::{Outline, disk};
use goto::{Code, Constant, FunctionKind, Instruction, Mode, Span};
use irep::Location;
use report::{Diagnostic, Place, read_source, refusal};

use crate::shared_state::Touches;

/// A file that compiles.
///
/// A cached result outlives edits to the bodies that its job neither ran nor got from [`Code::function`]. So a job may
/// take nothing from `outline` that lies in another body; a request to the host may.
#[derive(Clone, Debug)]
pub struct Program {
    pub file: String,
    source: String,
    /// Functions and classes at any depth, each before those inside it. The module's body comes first.
    pub definitions: Vec<Definition>,
    globals: BTreeSet<String>,
    pub outline: Outline,
    /// Whether any of its code names something that may be a file, a lock or a socket.
    pub(crate) may_open: bool,
    /// For each name, the position of the definition that importing the module leaves in place.
    named: HashMap<String, usize>,
}

#[derive(Clone, Debug)]
pub struct Definition {
    /// As `__qualname__` gives it.
    pub name: String,
    pub kind: FunctionKind,
    pub span: Span,
    pub parameters: Vec<String>,
    pub asserts: Vec<Span>,
    /// Whether a decorator keeps calls of its name from running it, as with an overload or an abstract method.
    pub is_stub: bool,
    pub code: Rc<Code>,
    pub(crate) touches: Touches,
}

impl Definition {
    pub fn is_function(&self) -> bool {
        !matches!(self.kind, FunctionKind::Module | FunctionKind::Class)
    }

    /// Whether a dotted name reaches it once the module is imported.
    pub fn is_nameable(&self) -> bool {
        self.kind != FunctionKind::Module && !self.name.contains('<')
    }

    pub fn docstring(&self) -> String {
        let Some(Constant::Str(points)) = self.code.header().doc else { return String::new() };
        points.iter().filter_map(|&point| char::from_u32(point)).collect()
    }

    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether this is the definition `name`, or lies inside it.
    pub fn is_within(&self, name: &str) -> bool {
        self.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

impl Program {
    /// Needs a deep stack.
    pub(crate) fn load(file: &str) -> Result<Self, Diagnostic> {
        let source = read_source(file)?;
        let program = frontend::parse(&source).and_then(|module| Self::of(file, &module));
        Ok(Self { source: source.clone(), ..program.map_err(|error| refusal(file, &source, &error))? })
    }

    pub(crate) fn of(file: &str, module: &frontend::Module) -> Result<Self, frontend::Diagnostic> {
        let (code, outline) = (goto::compile_parsed(module)?, Outline::of(module));
        let (definitions, globals, named) = Default::default();
        let (file, source) = (file.to_owned(), module.source.clone());
        let mut program = Self { file, source, definitions, globals, outline, may_open: false, named };
        program.add(&code);
        Ok(program)
    }

    pub(crate) fn has_invariants(&self) -> bool {
        self.definitions.iter().any(|definition| definition.code.function().has_invariants())
    }

    fn add(&mut self, code: &Rc<Code>) {
        let function = code.function();
        let mut asserts = Vec::new();
        for (instruction, site) in function.instructions.iter().zip(&function.sites) {
            match instruction {
                Instruction::Assertion => asserts.push(site.span),
                Instruction::StoreGlobal { name, .. } => {
                    self.globals.insert(function.names[name.0 as usize].clone());
                }
                _ => {}
            }
        }
        self.may_open |=
            function.names.iter().any(|name| ["open", "socket", "Lock"].iter().any(|it| name.contains(it)));
        let signature = function.signature;
        let count = signature.positional
            + signature.keyword_only
            + u32::from(signature.var_positional)
            + u32::from(signature.var_keyword);
        let decorators = self.outline.decorators.get(&(function.span.line, function.span.column));
        let decorators = decorators.filter(|_| function.kind != FunctionKind::Module).map_or(&[][..], Vec::as_slice);
        let accessor = decorators.iter().find(|decorator| matches!(decorator.as_str(), "setter" | "deleter"));
        let bound = self.outline.closures.named.get(&(function.span.line, function.span.column));
        let name = match (accessor, function.qualified_name.strip_suffix("<lambda>").zip(bound)) {
            (Some(accessor), _) => format!("{}.{accessor}", function.qualified_name),
            (None, Some((owner, bound))) => format!("{owner}{bound}"),
            (None, None) => function.qualified_name.clone(),
        };
        let is_stub = decorators.iter().any(|name| matches!(name.as_str(), "abstractmethod" | "overload"));
        let definition = Definition {
            name,
            is_stub,
            kind: function.kind,
            span: function.span,
            parameters: function.registers.iter().take(count as usize).flatten().cloned().collect(),
            asserts,
            code: code.clone(),
            touches: Touches::of(function),
        };
        let is_reached = definition.is_nameable() || self.maker_of(&definition).is_some();
        if is_reached && (!is_stub || self.definition(&definition.name).is_none_or(|known| known.is_stub)) {
            self.named.insert(definition.name.clone(), self.definitions.len());
        }
        self.definitions.push(definition);
        for nested in &function.functions {
            self.add(nested);
        }
    }

    /// The function whose call gives a nested one, if a job can make that call.
    pub(crate) fn maker_of(&self, definition: &Definition) -> Option<&Definition> {
        let (span, (name, _)) = (definition.span, definition.name.rsplit_once(".<locals>.")?);
        let maker = self.definition(name).filter(|it| it.kind == FunctionKind::Plain && !it.is_stub)?;
        let is_inside = (maker.span.line..=maker.span.end_line).contains(&span.line);
        (is_inside && self.outline.closures.returned.contains(&(span.line, span.column))).then_some(maker)
    }

    /// Whatever result is being made comes to depend on all of it.
    pub fn source(&self) -> &str {
        let _ = disk::read(Path::new(&self.file));
        &self.source
    }

    /// Whether two texts agree in what any job may learn from all the bodies together.
    pub(crate) fn sums_up_like(&self, other: &Self) -> bool {
        // A new field of these three is compared here, unless jobs read it only for the functions that they run.
        let Self { may_open, file: _, source: _, definitions, globals: _, outline, named: _ } = self;
        let Outline {
            decorators: _,
            bodiless: _,
            aliased: _,
            closures: _,
            comments: _,
            typing_only,
            bases: _,
            argument_checks: _,
            optional,
            assigned_calls: _,
        } = outline;
        let Definition { name: _, kind: _, span: _, parameters: _, asserts: _, is_stub: _, code: _, touches: _ } =
            &definitions[0];
        (*may_open, typing_only, optional) == (other.may_open, &other.outline.typing_only, &other.outline.optional)
            && self.names(|_| true) == other.names(|_| true)
    }

    /// The last definition of `name`, which is the one that importing the module leaves in place.
    pub fn definition(&self, name: &str) -> Option<&Definition> {
        self.named.get(name).map(|&position| &self.definitions[position])
    }

    /// The dotted names of the definitions that `keep` accepts, each once, in order of line.
    pub fn names(&self, keep: impl Fn(&Definition) -> bool) -> Vec<String> {
        let mut kept: Vec<_> = self.definitions.iter().filter(|found| found.is_nameable() && keep(found)).collect();
        kept.sort_by_key(|definition| definition.span.line);
        let mut seen = HashSet::new();
        kept.into_iter().filter(|found| seen.insert(&found.name)).map(|found| found.name.clone()).collect()
    }

    pub fn place(&self, span: Span) -> Place {
        Place::within(&self.file, &self.source, span)
    }

    pub(crate) fn location(&self, definition: &Definition, span: Span) -> Location {
        let Span { line, column, end_line, end_column } = span;
        let (file, function) = (self.file.as_str().into(), definition.name.as_str().into());
        Location { file, function, line, column, end_line, end_column }
    }

    /// The functions that the user named, or else the definitions that `keep` accepts.
    pub fn select(
        &self,
        wanted: &[String],
        types: &[(String, String)],
        keep: impl Fn(&Definition) -> bool,
    ) -> Result<Vec<String>, Diagnostic> {
        let names: Vec<String> = wanted.iter().map(|name| self.resolve(name)).collect::<Result<_, _>>()?;
        self.check_types(names.first().filter(|_| names.len() == 1).map(String::as_str), types)?;
        Ok(if wanted.is_empty() { self.names(keep) } else { names })
    }

    /// Gives the qualified name of the function that the user means. A method's own name will do if it is unique.
    pub fn resolve(&self, name: &str) -> Result<String, Diagnostic> {
        let functions = || self.definitions.iter().filter(|found| found.is_nameable() && found.is_function());
        let (head, last) = (name.split('.').next().unwrap_or(name), name.rsplit('.').next().unwrap_or(name));
        let namesakes: BTreeSet<&str> =
            functions().filter(|found| found.short_name() == last).map(|found| found.name.as_str()).collect();
        // A name that an assignment or an import binds, or an inherited method, is only known once the module runs.
        let is_bound_later = self.globals.contains(head) && (self.definition(head).is_none() || !namesakes.is_empty());
        let may_be_inherited = name.match_indices('.').any(|(dot, _)| self.has_foreign_base(&name[..dot]));
        if self.definition(name).is_some() || is_bound_later || may_be_inherited {
            return Ok(name.to_owned());
        }
        let missing = Diagnostic::new("unknown-function", format!("{} defines no function `{name}`", self.file));
        let listed = |names: BTreeSet<&str>| names.into_iter().take(8).collect::<Vec<_>>().join(", ");
        match namesakes.first() {
            Some(only) if namesakes.len() == 1 && head == name => Ok((*only).to_owned()),
            Some(_) => Err(missing.with_help(format!("name one of: {}", listed(namesakes)))),
            None => {
                let names: BTreeSet<&str> = functions().map(|found| found.name.as_str()).collect();
                let similarity = |other: &str| strsim::jaro(name, other);
                let nearest = names.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
                Err(match nearest {
                    Some(nearest) if similarity(nearest) > 0.8 => {
                        missing.with_help(format!("did you mean `{nearest}`?"))
                    }
                    Some(_) => missing.with_help(format!("it defines: {}", listed(names))),
                    None => missing,
                })
            }
        }
    }

    /// Whether a class of this file inherits from one that the file does not define.
    fn has_foreign_base(&self, class: &str) -> bool {
        let (mut pending, mut seen) = (Vec::from_iter(self.definition(class)), HashSet::new());
        while let Some(class) = pending.pop() {
            let bases = self.outline.bases.get(&(class.span.line, class.span.column)).into_iter().flatten();
            for base in bases.filter(|base| *base != "object" && seen.insert(*base)) {
                // In `class A(A)`, the base is an earlier binding of the name.
                match self.definition(base).filter(|found| found.span != class.span) {
                    Some(found) => pending.push(found),
                    None => return true,
                }
            }
        }
        false
    }

    /// Refuses `--args` entries that are no expression, or that name no parameter of `function`.
    pub fn check_types(&self, function: Option<&str>, types: &[(String, String)]) -> Result<(), Diagnostic> {
        let definition = function.and_then(|name| self.definition(name)).filter(|found| found.is_function());
        for (name, annotation) in types {
            if let Err(error) = goto::compile(annotation, "--args", Mode::Eval) {
                return Err(Diagnostic::usage(format!("--args {name}:{annotation} is not a type: {}", error.message)));
            }
            if let Some(definition) = definition.filter(|found| !found.parameters.contains(name)) {
                let diagnostic = Diagnostic::usage(format!("`{}` has no parameter `{name}`", definition.name));
                return Err(diagnostic.with_help(format!("it takes ({})", definition.parameters.join(", "))));
            }
        }
        Ok(())
    }
}
