//! Writes a pytest file: its imports, and a test for each example.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Component, Path, PathBuf};

use checker::Ledger;
use checker::examples::{Example, Expectation};
use frontend::ast::Expr;
use frontend::walk;
use report::{Branch, Coverage, folder_of, plain};

pub struct TestFile {
    source: PathBuf,
    destination: Option<PathBuf>,
    /// The dotted name of the module under test, and the names that it defines.
    module: (String, Vec<String>),
    /// Every name that the tests mention.
    mentioned: BTreeSet<String>,
    body: String,
    pub count: usize,
    pub branches: Vec<Branch>,
}

impl TestFile {
    pub fn new(source: &str, destination: Option<&Path>) -> Self {
        let absolute = |path: &Path| {
            let folder = folder_of(path).canonicalize().unwrap_or_default();
            folder.join(path.file_name().unwrap_or_default())
        };
        Self {
            source: absolute(source.as_ref()),
            destination: destination.map(absolute),
            module: Default::default(),
            mentioned: BTreeSet::new(),
            body: String::new(),
            count: 0,
            branches: Vec::new(),
        }
    }

    pub fn add(&mut self, function: &str, examples: Vec<Example>, ledger: &Ledger) {
        let missed = ledger.draft.branches.iter().filter(|branch| branch.coverage != Coverage::Reached);
        let mut remarks: Vec<String> =
            missed.map(|branch| format!("line {}: {}", branch.place.line, branch.sentence())).collect();
        if examples.is_empty() {
            let why = ledger.obstacles().first().map_or("no input is allowed", |unknown| &unknown.detail);
            remarks = vec![format!("No tests for {function}: {why}")];
        }
        if !remarks.is_empty() {
            self.body += "\n\n";
            remarks.iter().for_each(|remark| self.body += &format!("# {}\n", plain(remark)));
        }
        self.branches.extend(ledger.draft.branches.iter().cloned());
        for (number, Example { call, expectation, module }) in (1..).zip(examples) {
            self.module = module;
            let lines = match expectation {
                Expectation::Raises(class) => vec![format!("with pytest.raises({class}):"), format!("    {call}")],
                Expectation::Returns(conditions) => {
                    let is_single = conditions.len() == 1;
                    let subject = if is_single { call.as_str() } else { "result" };
                    let asserts =
                        conditions.iter().map(|condition| format!("assert {}", condition.replace('\0', subject)));
                    (!is_single).then(|| format!("result = {call}")).into_iter().chain(asserts).collect()
                }
                Expectation::Unknown { why, is_procedure } => {
                    let check = format!("assert {call} is {}None", if is_procedure { "" } else { "not " });
                    vec![format!("# The result could not be worked out: {}.", plain(&why)), check]
                }
            };
            self.add_test(&format!("{function}_{number}"), "", &lines);
        }
    }

    pub fn add_test(&mut self, name: &str, fixtures: &str, lines: &[String]) {
        let name: String =
            name.chars().map(|character| if character.is_alphanumeric() { character } else { '_' }).collect();
        // Two functions can give one name, and pytest would run only the last.
        let taken = self.body.matches(&format!("\ndef test_{name}(")).count();
        let suffix = if taken == 0 { String::new() } else { format!("_{}", self.count) };
        let mut test = format!("def test_{name}{suffix}({fixtures}):\n");
        lines.iter().for_each(|line| test += &format!("    {line}\n"));
        self.mention(&test);
        self.body += &format!("\n\n{test}");
        self.count += 1;
    }

    fn mention(&mut self, code: &str) {
        let Ok(module) = frontend::parse(code) else { return };
        let mut statements: Vec<_> = module.body.iter().collect();
        let mut expressions: Vec<&Expr> = Vec::new();
        while let Some(statement) = statements.pop() {
            statements.extend(walk::all_blocks(statement).into_iter().flatten());
            expressions.extend(walk::operands(statement));
        }
        while let Some(expression) = expressions.pop() {
            self.mentioned.extend(expression.as_name_expr().map(|name| name.id.to_string()));
            expressions.extend(walk::children(expression));
        }
    }

    /// An expression for the path of the file under test.
    pub fn source_path(&self) -> String {
        self.path_expression(&self.source)
    }

    fn path_expression(&self, path: &Path) -> String {
        match &self.destination {
            Some(destination) => format!(
                "str(Path(__file__).parent / {})",
                quoted(&relative(path, folder_of(destination)).to_string_lossy())
            ),
            None => quoted(&path.to_string_lossy()),
        }
    }

    pub fn render(&self) -> String {
        let (module, globals) = &self.module;
        let wanted: Vec<&str> =
            self.mentioned.iter().filter(|name| globals.contains(name)).map(String::as_str).collect();
        let depth = module.split('.').count() + usize::from(self.source.ends_with("__init__.py"));
        let root = self.source.ancestors().nth(depth).unwrap_or(&self.source);
        let is_beside = self.destination.as_deref().is_some_and(|destination| folder_of(destination) == root);
        let extends_path = !wanted.is_empty() && !is_beside;
        let is_dotted_name =
            frontend::parse(&format!("import {module}")).is_ok() && !module.contains([' ', ',', ';', '#', '\n']);

        let uses = |name: &str| self.mentioned.contains(name) && !wanted.contains(&name);
        let standard = [
            ("import importlib", (!wanted.is_empty() && !is_dotted_name) || uses("importlib")),
            ("import io", uses("io")),
            ("import math", uses("math")),
            ("import runpy", uses("runpy")),
            ("import sys", extends_path || uses("sys")),
            ("from pathlib import Path", (extends_path && self.destination.is_some()) || uses("Path")),
            ("from unittest.mock import Mock", uses("Mock")),
        ];
        let mut groups =
            vec![standard.iter().filter(|line| line.1).map(|line| format!("{}\n", line.0)).collect::<String>()];
        groups.extend(uses("pytest").then(|| "import pytest\n".to_owned()));
        let mut own = String::new();
        if extends_path {
            writeln!(own, "sys.path.insert(0, {})", self.path_expression(root)).expect("a string takes any text");
        }
        if is_dotted_name && !wanted.is_empty() {
            own += &format!("from {module} import {}\n", wanted.join(", "));
        } else {
            wanted
                .iter()
                .for_each(|name| own += &format!("{name} = importlib.import_module({}).{name}\n", quoted(module)));
        }
        groups.push(own);
        groups.retain(|group| !group.is_empty());
        let name = self.source.file_name().unwrap_or_default().to_string_lossy();
        let text = format!("# Tests of {}, generated by verify.\n\n{}{}", plain(&name), groups.join("\n"), self.body);
        text.replace("\n\n\n\n", "\n\n\n")
    }
}

/// A Python string literal. JSON's escapes mean the same there.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn relative(path: &Path, from: &Path) -> PathBuf {
    let shared = path.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    from.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared)).collect()
}
