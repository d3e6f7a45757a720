//! Reads a source file before any analysis: refuses bad input, and lists what the file defines.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use goto::{Code, FunctionKind, Instruction, Mode, Span};

use crate::diagnostic::Diagnostic;
use crate::report::{Place, split_lines};

/// A file that compiles.
#[derive(Clone, Debug)]
pub struct Program {
    pub file: String,
    pub source: String,
    /// Functions and classes at any depth, each before those inside it. The module's body comes first.
    pub definitions: Vec<Definition>,
    globals: BTreeSet<String>,
    decorator_lines: HashMap<u32, String>,
}

/// A program in a form that can pass between threads.
#[derive(Clone, Debug)]
pub struct Packed {
    file: String,
    source: String,
    code: &'static [u8],
}

impl Packed {
    /// Needs a deep stack.
    pub fn unpack(self) -> Program {
        Program::new(self.file, self.source, &Code::from_encoded(self.code))
    }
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
}

impl Definition {
    pub fn is_function(&self) -> bool {
        !matches!(self.kind, FunctionKind::Module | FunctionKind::Class)
    }

    /// Whether a dotted name reaches it once the module is imported.
    pub fn is_nameable(&self) -> bool {
        self.kind != FunctionKind::Module && !self.name.contains('<')
    }

    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether this is the definition `name`, or lies inside it.
    pub fn is_within(&self, name: &str) -> bool {
        self.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

/// Reads at most one byte more than the frontend accepts, so that an endless file is refused too.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(frontend::MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_source(file: &str) -> Result<String, Diagnostic> {
    let path = Path::new(file);
    if path.is_dir() {
        let diagnostic = Diagnostic::new("read", format!("{file} is a folder"));
        return Err(diagnostic.with_help("`verify scan FOLDER` verifies every function in a folder"));
    }
    if path.exists() && !path.is_file() {
        let diagnostic = Diagnostic::new("read", format!("{file} is not a regular file"));
        return Err(diagnostic.with_help("a program is read more than once, so save it to a file first"));
    }
    let bytes = read_bytes(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    frontend::decode(&bytes).map_err(|error| refusal(file, &String::from_utf8_lossy(&bytes), &error))
}

/// Places a diagnostic of the frontend in its file.
pub fn refusal(file: &str, source: &str, error: &frontend::Diagnostic) -> Diagnostic {
    let message = match error.exception() {
        Some(exception) => format!("{exception}: {}", error.message),
        None => error.message.clone(),
    };
    Diagnostic { help: error.help.clone(), ..Diagnostic::new(error.id, message) }.at(place(file, source, error.span))
}

fn place(file: &str, source: &str, span: Span) -> Place {
    let text = span.line.checked_sub(1).and_then(|index| split_lines(source).nth(index as usize));
    Place::new(file, span, text.unwrap_or_default())
}

impl Program {
    /// Needs a deep stack.
    pub fn load(file: &str) -> Result<Self, Diagnostic> {
        let source = read_source(file)?;
        let code = goto::compile(&source, file, Mode::Module).map_err(|error| refusal(file, &source, &error))?;
        Ok(Self::new(file.to_owned(), source, &code))
    }

    fn new(file: String, source: String, code: &Rc<Code>) -> Self {
        let decorator = |(number, line): (u32, &str)| {
            let name = line.trim_start().strip_prefix('@')?.split(['(', '#']).next()?.rsplit('.').next()?;
            Some((number, name.trim().to_owned()))
        };
        let decorator_lines = (1..).zip(split_lines(&source)).filter_map(decorator).collect();
        let mut program = Self { file, source, definitions: Vec::new(), globals: BTreeSet::new(), decorator_lines };
        program.outline(code);
        program
    }

    /// The packed code stays in memory until the process ends.
    pub fn pack(&self) -> Packed {
        Packed { file: self.file.clone(), source: self.source.clone(), code: self.definitions[0].code.encode().leak() }
    }

    fn outline(&mut self, code: &Rc<Code>) {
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
        let signature = function.signature;
        let count = signature.positional
            + signature.keyword_only
            + u32::from(signature.var_positional)
            + u32::from(signature.var_keyword);
        let decorators = self.decorators(function.span.line);
        let is_setter = decorators.iter().any(|decorator| decorator == "setter");
        let is_stub = decorators.iter().any(|name| matches!(name.as_str(), "abstractmethod" | "overload" | "deleter"));
        self.definitions.push(Definition {
            name: function.qualified_name.clone() + if is_setter { ".setter" } else { "" },
            is_stub,
            kind: function.kind,
            span: function.span,
            parameters: function.registers.iter().take(count as usize).flatten().cloned().collect(),
            asserts,
            code: code.clone(),
        });
        for nested in &function.functions {
            self.outline(nested);
        }
    }

    /// The last word of each one-line decorator above the definition on `line`.
    fn decorators(&self, line: u32) -> Vec<String> {
        let above = (1..line).rev().map_while(|line| self.decorator_lines.get(&line));
        above.cloned().collect()
    }

    /// The last definition of `name`, which is the one that importing the module leaves in place.
    pub fn definition(&self, name: &str) -> Option<&Definition> {
        let named = self.definitions.iter().filter(|definition| definition.is_nameable() && definition.name == name);
        named.max_by_key(|definition| !definition.is_stub)
    }

    /// The dotted names of the definitions that `keep` accepts, each once, in order of line.
    pub fn names(&self, keep: impl Fn(&Definition) -> bool) -> Vec<String> {
        let mut kept: Vec<_> = self.definitions.iter().filter(|found| found.is_nameable() && keep(found)).collect();
        kept.sort_by_key(|definition| definition.span.line);
        let mut seen = HashSet::new();
        kept.into_iter().filter(|found| seen.insert(&found.name)).map(|found| found.name.clone()).collect()
    }

    pub fn place(&self, span: Span) -> Place {
        place(&self.file, &self.source, span)
    }

    /// Gives the qualified name of the function that the user means. A method's own name will do if it is unique.
    pub fn resolve(&self, name: &str) -> Result<String, Diagnostic> {
        let functions = || self.definitions.iter().filter(|found| found.is_nameable() && found.is_function());
        let (head, last) = (name.split('.').next().unwrap_or(name), name.rsplit('.').next().unwrap_or(name));
        let namesakes: BTreeSet<&str> =
            functions().filter(|found| found.short_name() == last).map(|found| found.name.as_str()).collect();
        // A name that an assignment or an import binds, or an inherited method, is only known once the module runs.
        let is_bound_later = self.globals.contains(head) && (self.definition(head).is_none() || !namesakes.is_empty());
        if self.definition(name).is_some() || is_bound_later {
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
