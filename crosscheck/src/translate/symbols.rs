//! Names and declares the C objects for a program's functions, globals and constants, and finds the runtime's.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use goto::{Constant, Function, FunctionKind};

use super::{RUNTIME, identifier, string_literal};

/// Longer strings are opaque, since C promises no more than 4,095 bytes.
const LONGEST_TEXT: usize = 1000;
const ANNOTATIONS: &str = "Any Dict Final List Optional Set Tuple Union";
/// The annotations that `collections.abc` has as well as `typing`.
const ABSTRACT_CLASSES: &str = "Callable Generator Iterable Iterator Mapping Sequence";

pub(super) struct Symbols<'a> {
    functions: Vec<&'a Function>,
    folders: &'a [&'a Path],
    globals: BTreeMap<String, String>,
    /// The name of each constant, by its initialiser.
    constants: HashMap<String, String>,
    definitions: String,
}

impl<'a> Symbols<'a> {
    pub fn new(module: &'a Function, folders: &'a [&'a Path]) -> Self {
        let mut functions = vec![module];
        let mut next = 0;
        while let Some(&function) = functions.get(next) {
            functions.extend(function.functions.iter().map(|code| code.function()).filter(|it| is_translatable(it)));
            next += 1;
        }
        Self { functions, folders, globals: BTreeMap::new(), constants: HashMap::new(), definitions: String::new() }
    }

    pub fn functions(&self) -> Vec<&'a Function> {
        self.functions.clone()
    }

    pub fn function(&self, function: &Function) -> String {
        let index = self.functions.iter().position(|&known| std::ptr::eq(known, function));
        format!("f{}_{}", index.expect("the function is translatable"), identifier(&function.name))
    }

    pub fn global(&mut self, name: &str) -> String {
        let unique = if name.is_ascii() { String::new() } else { self.globals.len().to_string() };
        self.globals.entry(name.to_owned()).or_insert_with(|| format!("global{unique}_{}", identifier(name))).clone()
    }

    /// What a name means when no global has it: a builtin, an intrinsic, or nothing.
    pub fn fallback(&mut self, name: &str) -> Option<String> {
        let defined =
            ["CLASS", "EXCEPTION", "CONSTRUCTOR", "BUILTIN", "KEYWORDED"].iter().any(|kind| defines(kind, name));
        let is_intrinsic = ["nondet_", "__ESBMC_", "__VERIFIER_"].iter().any(|mark| name.contains(mark));
        match intrinsic(name) {
            Some(intrinsic) if is_intrinsic => Some(intrinsic),
            _ if defined => Some(format!("&builtin_{name}")),
            _ if is_intrinsic || name.starts_with("__") || opmodels::builtin(name).is_some_and(|it| it.public) => {
                Some(self.opaque(name))
            }
            _ => None,
        }
    }

    pub fn helper(&mut self, module: &str, name: &str) -> String {
        if defines("HELPER", name) { format!("&helper_{name}") } else { self.opaque(describe_helper(module)) }
    }

    /// The method of containers or the member of a module that the runtime has under a name. It knows its own owner.
    pub fn member(&mut self, name: &str) -> String {
        match intrinsic(name) {
            Some(intrinsic) => intrinsic,
            _ if defines("MEMBER", name) || defines("KEYWORDED_MEMBER", name) => format!("&member_{name}"),
            _ if defines("RANDOM", name) => format!("&random_{name}"),
            _ if defines("DATACLASSES", name) => format!("&dataclasses_{name}"),
            _ if ABSTRACT_CLASSES.split(' ').any(|known| known == name) => "&abstract_form".to_owned(),
            _ if ANNOTATIONS.split(' ').any(|known| known == name) => "&typing_form".to_owned(),
            _ if name == "annotations" => "&future_annotations".to_owned(),
            _ if ["nondet_float", "nondet_str", "nondet_dict"].contains(&name) => {
                self.define(format!(".kind = OPAQUE, .text = \"{name}\", .owner = &module_intrinsics"), name)
            }
            _ => "NULL".to_owned(),
        }
    }

    /// Gives `None` for a module whose import might fail or have effects. `is_from` is set for `from name import`.
    pub fn module(&mut self, name: &str, is_from: bool) -> Option<String> {
        let top = name.split('.').next().unwrap_or(name);
        let is_users = |folder: &&Path| folder.join(format!("{top}.py")).exists() || folder.join(top).is_dir();
        match name {
            "_sv_verifier" => Some("&module_intrinsics".to_owned()),
            _ if self.folders.iter().any(is_users) => None,
            "collections.abc" if is_from => Some("&module_abstract".to_owned()),
            _ if top != name => None,
            "esbmc" | "verifypy" => Some("&module_intrinsics".to_owned()),
            "dataclasses" | "random" | "typing" => Some(format!("&module_{name}")),
            "__future__" => Some("&module_future".to_owned()),
            _ => opmodels::module(name)
                .filter(|_| !name.starts_with('_'))
                .map(|_| self.opaque(&format!("the module {name}"))),
        }
    }

    pub fn constant(&mut self, constant: &Constant) -> String {
        match constant {
            Constant::None => "None".to_owned(),
            Constant::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
            Constant::Ellipsis => self.opaque("..."),
            Constant::Float(_) => self.opaque("a float"),
            Constant::Bytes(_) => self.opaque("a bytes object"),
            Constant::Int(value) => match i128::try_from(value) {
                Ok(value) => self.define(
                    format!(".kind = INT, .number = {}", int_literal(value)),
                    &value.to_string().replace('-', "minus_"),
                ),
                Err(_) => self.opaque("an int above 128 bits"),
            },
            Constant::Str(points) => {
                match points.iter().map(|&point| char::from_u32(point)).collect::<Option<String>>() {
                    Some(text) if text.len() <= LONGEST_TEXT && !text.contains('\0') => self.text(&text),
                    _ => self.opaque("a long or unusual string"),
                }
            }
            Constant::Tuple(items) if items.is_empty() => self.define(".kind = TUPLE".to_owned(), "empty"),
            Constant::Tuple(items) => {
                let listed = items.iter().map(|item| self.constant(item)).collect::<Vec<_>>().join(", ");
                self.define(
                    format!(".kind = TUPLE, .length = {}, .items = (Value[]){{{listed}}}", items.len()),
                    "tuple",
                )
            }
        }
    }

    /// Equal strings get one object, which the runtime relies on.
    pub fn text(&mut self, text: &str) -> String {
        if defines("NAME", text) {
            return format!("&name_{text}");
        }
        self.define(format!(".kind = TEXT, .length = {}, .text = {}", text.chars().count(), string_literal(text)), text)
    }

    pub fn opaque(&mut self, what: &str) -> String {
        self.define(format!(".kind = OPAQUE, .text = {}", string_literal(what)), what)
    }

    fn define(&mut self, fields: String, hint: &str) -> String {
        let count = self.constants.len();
        let name = self.constants.entry(fields).or_insert_with_key(|fields| {
            let name = format!("c{count}_{:.24}", identifier(hint));
            self.definitions += &format!("RUNTIME Object {name} = {{{fields}}};\n");
            name
        });
        format!("&{name}")
    }

    pub fn declarations(&self) -> String {
        let globals = self.globals.values().map(|name| format!("RUNTIME Value {name};\n"));
        let codes = self.functions.iter().map(|function| self.code(function));
        globals.chain([self.definitions.clone()]).chain(codes).collect()
    }

    fn code(&self, function: &Function) -> String {
        let (name, signature) = (self.function(function), function.signature);
        let parameters = function.registers[..signature.parameters()].iter();
        let names: String = parameters.map(|it| string_literal(it.as_deref().unwrap_or_default()) + ", ").collect();
        format!(
            "static Value {name}(Value *frame);\n\
             RUNTIME Code {name}_code = {{\n    \
                 .run = {name}, .registers = {}, .positional_only = {}, .positional = {}, .keyword_only = {},\n    \
                 .has_varargs = {}, .is_generator = {}, .parameters = (const char *const[]){{{names}NULL}}}};\n",
            function.registers.len(),
            signature.positional_only,
            signature.positional,
            signature.keyword_only,
            signature.var_positional,
            function.kind == FunctionKind::Generator,
        )
    }
}

pub(super) fn is_translatable(function: &Function) -> bool {
    !function.signature.var_keyword && !matches!(function.kind, FunctionKind::Coroutine | FunctionKind::AsyncGenerator)
}

/// Tells whether the runtime has the definition `KIND(name, ...)`.
fn defines(kind: &str, name: &str) -> bool {
    let mut defined =
        RUNTIME.lines().filter_map(|line| line.strip_prefix(kind)?.strip_prefix('(')?.split([',', ')']).next());
    defined.any(|defined| defined == name)
}

fn intrinsic(name: &str) -> Option<String> {
    let bare = name.strip_prefix("__ESBMC_").or_else(|| name.strip_prefix("__VERIFIER_")).unwrap_or(name);
    (defines("INTRINSIC", bare) && (bare != name || bare != "unreachable")).then(|| format!("&intrinsic_{bare}"))
}

fn describe_helper(module: &str) -> &'static str {
    match module {
        "_runtime.patterns" => "this pattern",
        "_runtime.groups" => "`except*`",
        "_runtime.spreading" => "spreading keywords",
        "_builtins.evaluation" => "looking at the local names",
        _ if module.starts_with("_import") => "this import",
        _ if module.starts_with("_typing") => "a type parameter",
        _ => "this syntax",
    }
}

fn int_literal(value: i128) -> String {
    if value.unsigned_abs() <= i64::MAX as u128 {
        value.to_string()
    } else {
        format!("(Integer)((Natural){:#x}u << 64 | {:#x}u)", (value >> 64) as u64, value as u64)
    }
}
