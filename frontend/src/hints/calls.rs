//! Finds the calls of a file and of its doctests, with the types of the arguments that show theirs.

use std::collections::HashMap;

use rustpython_ast::{Constant, Expr, Stmt};

use crate::{Module, parse, unparse, walk, with_stack};

/// A longer tuple of one type is taken to have any length.
const LONGEST_RECORD: usize = 2;
const DEEPEST: usize = 4;

#[derive(Debug)]
pub struct CallSite {
    pub name: String,
    /// What the name is an attribute of: its last name, or an empty text.
    pub holder: Option<String>,
    pub positional: Vec<Option<String>>,
    pub keywords: Vec<(String, String)>,
    pub is_doctest: bool,
}

/// The types of the variables that were annotated or last given a literal.
type Known = HashMap<String, String>;

pub(super) fn of(module: &Module) -> Vec<CallSite> {
    let mut finder = Finder { module, is_doctest: false, found: Vec::new() };
    finder.body(&module.body, Known::new());
    finder.found
}

struct Finder<'m> {
    module: &'m Module,
    is_doctest: bool,
    found: Vec<CallSite>,
}

impl Finder<'_> {
    fn body(&mut self, body: &[Stmt], mut known: Known) {
        let examples = walk::docstring(body).filter(|_| !self.is_doctest).map(examples).unwrap_or_default();
        let mut shared = Known::new();
        for example in examples.iter().filter_map(|source| parse(source).ok()) {
            let mut finder = Finder { module: &example, is_doctest: true, found: Vec::new() };
            finder.block(&example.body, &mut shared);
            self.found.append(&mut finder.found);
        }
        self.block(body, &mut known);
    }

    fn block(&mut self, block: &[Stmt], known: &mut Known) {
        for statement in block {
            let mut pending = walk::operands(statement);
            while let Some(expression) = pending.pop() {
                self.add_call(expression, known);
                pending.extend(walk::children(expression));
                if let Some(name) = expression.as_name_expr().filter(|name| name.ctx.is_store()) {
                    known.remove(name.id.as_str());
                }
            }
            if let Stmt::Assign(it) = statement
                && let [Expr::Name(name)] = &it.targets[..]
                && let Some(text) = self.type_of(&it.value, known, 0)
            {
                known.insert(name.id.to_string(), text);
            }
            with_stack(|| match (statement, walk::definition(statement)) {
                (Stmt::ClassDef(it), _) => self.body(&it.body, Known::new()),
                (_, Some(it)) => {
                    let plain = walk::positional(it.arguments).chain(&it.arguments.kwonlyargs);
                    let typed = plain.filter_map(|it| Some((it.def.arg.to_string(), it.def.annotation.as_deref()?)));
                    self.body(it.body, typed.map(|(name, it)| (name, unparse(self.module, it))).collect());
                }
                _ => walk::blocks(statement).into_iter().for_each(|inner| self.block(inner, known)),
            });
        }
    }

    fn add_call(&mut self, expression: &Expr, known: &Known) {
        let Some((call, name)) = expression.as_call_expr().and_then(|it| Some((it, walk::last_name(&it.func)?))) else {
            return;
        };
        let positional = call.args.iter().take_while(|argument| !argument.is_starred_expr());
        let positional: Vec<_> = positional.map(|argument| self.type_of(argument, known, 0)).collect();
        let keywords = call.keywords.iter();
        let keywords: Vec<_> = keywords
            .filter_map(|it| Some((it.arg.as_ref()?.to_string(), self.type_of(&it.value, known, 0)?)))
            .collect();
        if !keywords.is_empty() || positional.iter().any(Option::is_some) {
            let holder = call.func.as_attribute_expr().map(|it| walk::last_name(&it.value).unwrap_or("").to_owned());
            self.found.push(CallSite {
                name: name.to_owned(),
                holder,
                positional,
                keywords,
                is_doctest: self.is_doctest,
            });
        }
    }

    fn type_of(&self, expression: &Expr, known: &Known, depth: usize) -> Option<String> {
        let inner = |part: &Expr| (depth < DEEPEST).then(|| self.type_of(part, known, depth + 1)).flatten();
        let common = |parts: &mut dyn Iterator<Item = &Expr>| {
            let first = inner(parts.next()?)?;
            for part in parts {
                inner(part).filter(|other| *other == first)?;
            }
            Some(first)
        };
        let holding =
            |name: &str, items: Option<String>| Some(items.map_or(name.to_owned(), |it| format!("{name}[{it}]")));
        let plain = match expression {
            Expr::Constant(it) => match it.value {
                Constant::Bool(_) => "bool",
                Constant::Int(_) => "int",
                Constant::Float(_) => "float",
                Constant::Str(_) => "str",
                Constant::Bytes(_) => "bytes",
                _ => return None,
            },
            Expr::JoinedStr(_) => "str",
            Expr::Lambda(_) => "Callable",
            Expr::ListComp(_) => "list",
            Expr::GeneratorExp(_) => "Iterator",
            Expr::UnaryOp(it) if !it.op.is_not() => return inner(&it.operand),
            Expr::Name(it) => return known.get(it.id.as_str()).cloned(),
            Expr::List(it) => return holding("list", common(&mut it.elts.iter())),
            Expr::Set(it) => return holding("set", common(&mut it.elts.iter())),
            Expr::Dict(it) => {
                let pair = common(&mut it.keys.iter().flatten()).zip(common(&mut it.values.iter()));
                return holding("dict", pair.map(|(key, value)| format!("{key}, {value}")));
            }
            Expr::Tuple(it) => {
                let alike = common(&mut it.elts.iter()).filter(|_| it.elts.len() != LONGEST_RECORD);
                let fields = || it.elts.iter().map(inner).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty());
                return holding("tuple", alike.map(|it| it + ", ...").or_else(|| Some(fields()?.join(", "))));
            }
            Expr::Call(it) => match walk::last_name(&it.func)? {
                "range" => "list[int]",
                "len" => "int",
                "iter" => "Iterator",
                // The harness passes over a name that turns out to be no class.
                _ => return is_dotted(&it.func).then(|| unparse(self.module, &it.func)),
            },
            _ => return None,
        };
        Some(plain.to_owned())
    }
}

fn is_dotted(mut expression: &Expr) -> bool {
    while let Expr::Attribute(it) = expression {
        expression = &it.value;
    }
    expression.is_name_expr()
}

/// The source of each example of a docstring, but for those that show an exception.
pub(super) fn examples(doc: &str) -> Vec<String> {
    let (mut found, mut is_open) = (Vec::<String>::new(), false);
    for line in doc.lines().map(str::trim_start) {
        if let Some(source) = line.strip_prefix(">>> ") {
            found.push(format!("{source}\n"));
            is_open = true;
        } else if let Some((source, last)) = line.strip_prefix("... ").zip(found.last_mut().filter(|_| is_open)) {
            *last += &format!("{source}\n");
        } else {
            if is_open && line.starts_with("Traceback") {
                found.pop();
            }
            is_open = false;
        }
    }
    found
}

#[cfg(test)]
mod tests {
    fn calls(source: &str) -> Vec<String> {
        let found = super::of(&crate::parse(source).unwrap());
        let own = found.into_iter().filter(|call| call.name == "f");
        own.map(|call| call.positional.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>().join("; "))
            .collect()
    }

    #[test]
    fn literals_and_annotated_names_show_their_types() {
        let source =
            "def g(a: bytes, b):\n  c = [(1, 'a')]\n  f(a, b, c, -1.5, {'a': []}, (1, 2, 3), [1, 'a'], m.C(1))\n";
        let expected = "bytes; ; list[tuple[int, str]]; float; dict[str, list]; tuple[int, ...]; list; m.C";
        assert_eq!(calls(source), [expected]);
        assert!(calls("x = 1\nfor x in y: f(x)\n").is_empty());
    }

    #[test]
    fn a_doctest_that_fails_on_purpose_does_not_count() {
        let doc = "'''\n>>> x = 'a'\n>>> f(x,\n...   2)\n1\n>>> f(3)\nTraceback (most recent call last):\n'''";
        assert_eq!(calls(doc), ["str; int"]);
    }
}
