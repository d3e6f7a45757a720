//! What a file says about the types of parameters, other than by annotating them where they are defined: in stubs,
//! overloads, type comments, docstrings, doctests and calls. A type is the source of an annotation.

mod calls;
mod docstrings;
mod mentions;

use std::collections::{BTreeMap, HashMap};

use rustpython_ast::{Expr, Ranged, Stmt};

pub use self::calls::CallSite;
pub use self::mentions::Mentions;
use crate::walk::{self, Definition};
use crate::{Module, parse_expression, unparse, with_stack};

/// Types by the name of their parameter.
pub type Types = BTreeMap<String, String>;

#[derive(Debug, Default)]
pub struct Hints {
    pub functions: Vec<Function>,
    /// Those with an argument whose type is plain to see.
    pub calls: Vec<CallSite>,
    /// For each name that `from ... import` binds, the last part of its module's name, if there is one.
    pub imports: HashMap<String, String>,
    /// The same part of each module's name from which `*` is imported.
    pub starred: Vec<String>,
    pub mentions: Mentions,
    /// The statements outside functions and classes, as the names that each binds, those it uses, and its source.
    statements: Vec<(Vec<String>, Vec<String>, String)>,
}

#[derive(Debug)]
pub struct Function {
    pub qualified_name: String,
    pub line: u32,
    /// The parameters that a call's arguments go to, in order. The instance or the class is not among them.
    pub positional: Vec<String>,
    pub is_overload: bool,
    /// Has an empty text for a parameter that is not annotated.
    pub annotated: Types,
    pub commented: Types,
    pub documented: Types,
}

impl Hints {
    pub fn of(module: &Module) -> Self {
        let mut hints = Self { calls: calls::of(module), mentions: Mentions::of(module), ..Self::default() };
        hints.visit(module, &module.body, "", None);
        hints
    }

    /// The statements that a stub needs to run before some of its types can be evaluated, each with the name it is for.
    pub fn prelude<'t>(&self, types: impl Iterator<Item = &'t String>) -> Vec<(&str, &str)> {
        let mut wanted: Vec<String> = Vec::new();
        for parsed in types.filter_map(|text| parse_expression(text).ok()) {
            wanted.extend(parsed.body.iter().flat_map(used_names));
        }
        let mut needed = BTreeMap::new();
        while let Some(name) = wanted.pop() {
            for (index, (bound, used, source)) in self.statements.iter().enumerate() {
                if let Some(bound) = bound.iter().find(|bound| **bound == name)
                    && needed.insert((index, bound.as_str()), source.as_str()).is_none()
                {
                    wanted.extend(used.iter().cloned());
                }
            }
        }
        needed.into_iter().map(|((_, name), source)| (name, source)).collect()
    }

    /// `class` is the body of the class that the block belongs to.
    fn visit(&mut self, module: &Module, block: &[Stmt], prefix: &str, class: Option<&[Stmt]>) {
        for statement in block {
            if prefix.is_empty() {
                self.add_statement(module, statement);
            }
            with_stack(|| match (statement, walk::definition(statement)) {
                (Stmt::ClassDef(it), _) => {
                    self.visit(module, &it.body, &format!("{prefix}{}.", it.name), Some(&it.body));
                }
                (_, Some(it)) => {
                    self.functions.push(describe(module, it, prefix, class));
                    self.visit(module, it.body, &format!("{prefix}{}.<locals>.", it.name), None);
                }
                _ => walk::blocks(statement).into_iter().for_each(|inner| self.visit(module, inner, prefix, class)),
            });
        }
    }

    fn add_statement(&mut self, module: &Module, statement: &Stmt) {
        let name_of = |target: &Expr| target.as_name_expr().map(|name| name.id.to_string());
        let bound: Vec<String> = match statement {
            Stmt::ImportFrom(it) => {
                let source = it.module.as_deref().unwrap_or_default();
                let dots = ".".repeat(it.level.map_or(0, |level| level.to_usize()));
                for alias in &it.names {
                    let name = alias.asname.as_ref().unwrap_or(&alias.name).to_string();
                    let last = source.rsplit('.').next().unwrap_or_default().to_owned();
                    self.starred.extend((name == "*").then(|| last.clone()));
                    self.imports.insert(name.clone(), last);
                    // `_typeshed` exists only for type checkers.
                    if source != "_typeshed" && name != "*" {
                        let text = format!("from {dots}{source} import {} as {name}", alias.name);
                        self.statements.push((vec![name], Vec::new(), text));
                    }
                }
                return;
            }
            Stmt::Import(it) => {
                let names = it.names.iter().map(|alias| alias.asname.as_ref().unwrap_or(&alias.name));
                names.filter_map(|name| name.split('.').next()).map(str::to_owned).collect()
            }
            Stmt::Assign(it) => it.targets.iter().filter_map(name_of).collect(),
            Stmt::AnnAssign(it) if it.value.is_some() => name_of(&it.target).into_iter().collect(),
            Stmt::TypeAlias(it) => name_of(&it.name).into_iter().collect(),
            Stmt::ClassDef(it) => vec![it.name.to_string()],
            Stmt::FunctionDef(it) => vec![it.name.to_string()],
            Stmt::AsyncFunctionDef(it) => vec![it.name.to_string()],
            _ => return,
        };
        // The text starts at the keyword, and any deeper indentation of a class's body is still valid.
        self.statements.push((bound, used_names(statement), module.text(statement.range()).to_owned()));
    }
}

fn used_names(statement: &Stmt) -> Vec<String> {
    let (mut names, mut statements) = (Vec::new(), vec![statement]);
    while let Some(statement) = statements.pop() {
        statements.extend(walk::all_blocks(statement).into_iter().flatten());
        let mut pending = walk::operands(statement);
        while let Some(expression) = pending.pop() {
            names.extend(expression.as_name_expr().map(|name| name.id.to_string()));
            pending.extend(walk::children(expression));
        }
    }
    names
}

fn describe(module: &Module, it: Definition, prefix: &str, class: Option<&[Stmt]>) -> Function {
    let is_marked = |mark| it.decorators.iter().any(|decorator| walk::last_name(decorator) == Some(mark));
    let bound = usize::from(class.is_some() && !is_marked("staticmethod"));
    let annotated = walk::parameters(it.arguments).map(|parameter| {
        (parameter.arg.to_string(), parameter.annotation.as_deref().map_or(String::new(), |it| unparse(module, it)))
    });
    let constructed = class.filter(|_| matches!(it.name, "__init__" | "__new__"));
    let docs = constructed.and_then(walk::docstring).into_iter().chain(walk::docstring(it.body));
    Function {
        qualified_name: format!("{prefix}{}", it.name),
        line: module.span(it.range).line,
        positional: walk::positional(it.arguments).skip(bound).map(|it| it.def.arg.to_string()).collect(),
        is_overload: is_marked("overload"),
        annotated: annotated.collect(),
        commented: commented(module, it),
        documented: docs.flat_map(docstrings::types).collect(),
    }
}

/// Reads `# type: (int, str) -> None` after a function's header, and `# type: int` after a parameter.
fn commented(module: &Module, it: Definition) -> Types {
    let mut parameters: Vec<_> = walk::parameters(it.arguments).collect();
    parameters.sort_by_key(|parameter| parameter.range.start());
    let first = module.comments.partition_point(|comment| comment.start() < it.range.start());
    let mut types = Types::new();
    for &comment in module.comments[first..].iter().take_while(|comment| comment.start() < it.body[0].start()) {
        let Some(text) = module.text(comment)[1..].trim_start().strip_prefix("type:") else { continue };
        let mut heads = text.match_indices("->").map(|(arrow, _)| format!("f{}", text[..arrow].trim()));
        if let Some(listed) = heads.find_map(|head| listed_types(&head)) {
            // The comment of a method may leave out the instance.
            let named = parameters.iter().rev().zip(listed.into_iter().rev()).filter(|(_, text)| text != "...");
            types.extend(named.map(|(parameter, text)| (parameter.arg.to_string(), text)));
        } else if let Some(parameter) = parameters.iter().rfind(|it| it.range.start() < comment.start())
            && let Ok(parsed) = parse_expression(text.trim())
            && let [Stmt::Expr(only)] = &parsed.body[..]
            && walk::last_name(only.value.as_subscript_expr().map_or(&only.value, |it| &it.value)) != Some("ignore")
        {
            types.insert(parameter.arg.to_string(), unparse(&parsed, &only.value));
        }
    }
    types
}

fn listed_types(call: &str) -> Option<Vec<String>> {
    let parsed = parse_expression(call).ok()?;
    let call = parsed.body.first()?.as_expr_stmt()?.value.as_call_expr()?;
    let plain = call.args.iter().map(|it| it.as_starred_expr().map_or(it, |starred| &starred.value));
    Some(plain.chain(call.keywords.iter().map(|it| &it.value)).map(|it| unparse(&parsed, it)).collect())
}

#[cfg(test)]
mod tests {
    use super::Hints;

    fn hints(source: &str) -> Hints {
        Hints::of(&crate::parse(source).unwrap())
    }

    fn commented(source: &str) -> String {
        format!("{:?}", hints(source).functions[0].commented).replace('"', "")
    }

    #[test]
    fn type_comments_come_in_two_forms() {
        let whole = "def f(self, a, *b, **c):\n  # type: (Callable[[], int], *str, **int) -> None\n  pass\n";
        assert_eq!(commented(whole), "{a: Callable[[], int], b: str, c: int}");
        let each =
            "def f(a,  # type: int\n  b,  # type: ignore[x]\n  c=1  # type: str\n):\n  # type: (...) -> int\n  pass\n";
        assert_eq!(commented(each), "{a: int, c: str}");
        assert_eq!(commented("def f(a):\n  x = 1  # type: int\n"), "{}");
    }

    #[test]
    fn a_prelude_has_just_what_the_types_need() {
        let stub = hints("import os, re\nfrom t import A, B as C\nif x:\n  T = list[C]\nU = os.X\nclass P(T): ...\n");
        let prelude = stub.prelude(["P | None".to_owned()].iter());
        assert_eq!(prelude, [("C", "from t import B as C"), ("T", "T = list[C]"), ("P", "class P(T): ...")]);
    }

    #[test]
    fn any_docstring_or_comment_is_survived() {
        let pieces = [
            ":param ", ":type ", "@type ", "x", ":", " : ", "(", ")", "[", "]", "{", "}", " of ", " or ", ",", "\n",
            "  ", "é", "`", "~", "->", ">>> ", "... ", "f(", "1", "*", "list", "Args:", "---", "|", "optional", "'",
            "=",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let text: String = (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let comment = text.replace('\n', " ");
            assert_eq!(hints(&format!("def f(x):\n  # type:{comment}\n  \"\"\"{text} \"\"\"\n")).functions.len(), 1);
        }
    }
}
