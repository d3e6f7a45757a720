//! `--generate-pytest-testcase`: turns each counterexample into a test that fails until the bug is fixed.

use std::collections::BTreeMap;
use std::path::Path;

use report::{Diagnostic, Report, Violation, plain, read_source};

use super::file::{TestFile, quoted};
use crate::output;

/// The modules from which a program can import the intrinsics.
const INTRINSIC_MODULES: [&str; 3] = ["esbmc", "_sv_verifier", "verifypy"];

const IN_EMPTY_FOLDER: &str = "monkeypatch.chdir(tmp_path)";
/// The calls that give the same answer every time.
const FACTS: [&str; 6] = ["os.getcwd", "os.getpid", "os.getuid", "os.geteuid", "os.cpu_count", ".isatty"];

pub fn save_failing_test(report: &Report, path: &Path) -> Result<(), Diagnostic> {
    let source = read_source(&report.file)?;
    let mut tests = TestFile::new(&report.file, Some(path));
    let file = tests.source_path();
    for (number, violation) in (1..).zip(&report.violations) {
        let mut lines = vec![format!("# {} at line {}", plain(&violation.headline()), violation.place.line)];
        lines.extend(patches(violation, &source));
        let package = violation.call.as_ref().and_then(|_| place_in_package(Path::new(&report.file)));
        let root = package.as_ref().map_or(".parent".to_owned(), |(_, depth)| format!(".resolve().parents[{depth}]"));
        lines.push(format!("monkeypatch.syspath_prepend(Path({file}){root})"));
        lines.extend(surroundings(violation, &file));
        match &violation.call {
            Some(call) if let Some((module, _)) = &package => {
                lines.push(format!("eval({}, dict(vars(importlib.import_module({}))))", quoted(call), quoted(module)));
            }
            Some(call) => lines.push(format!("eval({}, runpy.run_path({file}))", quoted(call))),
            None => lines.push(format!("runpy.run_path({file}, run_name=\"__main__\")")),
        }
        let has_files = lines.iter().any(|line| line == IN_EMPTY_FOLDER);
        let fixtures = if has_files { "monkeypatch, tmp_path" } else { "monkeypatch" };
        tests.add_test(&format!("counterexample_{number}"), fixtures, &lines);
    }
    output::write_file(path, &tests.render())?;
    output::warn(&format!("Wrote a failing test to {}\n", plain(&path.to_string_lossy())));
    Ok(())
}

/// Statements that set up the environment, the command line and the files. No file outside `tmp_path` is written.
fn surroundings(violation: &Violation, file: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for input in &violation.inputs {
        let place = input.from.as_ref().unwrap_or(&input.name).strip_suffix(']').and_then(|it| it.split_once('['));
        let (Some((table, key)), value) = (place, input.python.as_str()) else { continue };
        let is_inside = !key.get(1..).unwrap_or_default().starts_with('/') && !key.contains("..");
        match (table, value) {
            ("os.environ", "None") => lines.push(format!("monkeypatch.delenv({key}, raising=False)")),
            ("os.environ", _) => lines.push(format!("monkeypatch.setenv({key}, {value})")),
            ("sys.argv", _) => lines.push(format!("monkeypatch.setattr(sys, \"argv\", [{file}, *{value}])")),
            ("files", _) if key == "'/dev/stdin'" => lines.push(format!(
                "monkeypatch.setattr(sys, \"stdin\", io.TextIOWrapper(io.BytesIO({value}), \"utf-8\", newline=\"\\n\"))"
            )),
            ("files", _) if is_inside && value != "PermissionError" => {
                if lines.iter().all(|line| line != IN_EMPTY_FOLDER) {
                    lines.push(IN_EMPTY_FOLDER.to_owned());
                }
                let made = if value == "IsADirectoryError" { "" } else { ".parent" };
                if value != "None"
                    || violation.inputs.iter().all(|other| other.python != "None" || other.name == input.name)
                {
                    lines.push(format!("Path({key}){made}.mkdir(parents=True, exist_ok=True)"));
                }
                lines.extend(value.starts_with('b').then(|| format!("Path({key}).write_bytes({value})")));
            }
            ("files" | "unwritable" | "listed" | "status" | "externals", _) => {
                let why = format!("it needs {} = {value}, which a test cannot set up safely", input.name);
                return vec![format!("pytest.skip({})", quoted(&why))];
            }
            _ => {}
        }
    }
    lines
}

/// The dotted name of a module, and the number of packages around it. As a script, its relative imports would fail.
fn place_in_package(file: &Path) -> Option<(String, usize)> {
    let file = file.canonicalize().ok()?;
    let packages: Vec<_> = file.ancestors().skip(1).take_while(|folder| folder.join("__init__.py").is_file()).collect();
    let own = file.file_stem().filter(|stem| *stem != "__init__");
    let names = packages.iter().rev().filter_map(|folder| folder.file_name()).chain(own);
    let names: Vec<_> = names.map(|name| name.to_string_lossy()).collect();
    (!packages.is_empty()).then(|| (names.join("."), packages.len()))
}

/// Statements that make each source of nondeterminism give the counterexample's values, in order.
fn patches(violation: &Violation, source: &str) -> Vec<String> {
    let mut values: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for input in &violation.inputs {
        let Some(function) = input.from.as_deref().and_then(|from| from.strip_suffix("()")) else { continue };
        values.entry(function).or_default().push(&input.python);
    }
    let mut stand_ins: Vec<(String, String)> = values
        .iter()
        .map(|(function, values)| match FACTS.iter().any(|fact| function.ends_with(fact)) {
            true => ((*function).to_owned(), format!("Mock(return_value={})", values[0])),
            false => ((*function).to_owned(), format!("Mock(side_effect=[{}])", values.join(", "))),
        })
        .collect();
    let words = || source.split(|character: char| !character.is_alphanumeric() && character != '_');
    let is_intrinsic =
        |name: &str| ["nondet_", "__ESBMC_", "__VERIFIER_"].iter().any(|prefix| name.starts_with(prefix));
    for word in words().filter(|word| is_intrinsic(word)) {
        let stand_in = match word.strip_prefix("__VERIFIER_") {
            Some(name) if values.contains_key(name) => format!("__import__(\"builtins\").{name}"),
            _ if word == "__ESBMC_assert" => {
                "lambda condition, message=\"\": condition or pytest.fail(message)".to_owned()
            }
            _ if word == "__ESBMC_unreachable" => "Mock(side_effect=AssertionError)".to_owned(),
            _ => "Mock()".to_owned(),
        };
        if stand_ins.iter().all(|known| known.0 != word) {
            stand_ins.push((word.to_owned(), stand_in));
        }
    }
    let target = |name: &str| quoted(&if name.contains('.') { name.to_owned() } else { format!("builtins.{name}") });
    let mut lines: Vec<String> = stand_ins
        .iter()
        .map(|(name, stand_in)| format!("monkeypatch.setattr({}, {stand_in}, raising=False)", target(name)))
        .collect();
    for module in INTRINSIC_MODULES.into_iter().filter(|module| words().any(|word| word == *module)) {
        let is_real = module == "verifypy";
        for (name, _) in stand_ins.iter().filter(|(name, _)| is_real && is_intrinsic(name)) {
            lines.push(format!("monkeypatch.setattr(\"verifypy.{name}\", {name}, raising=False)"));
        }
        if !is_real {
            lines.push("monkeypatch.setattr(\"builtins.assume\", Mock(), raising=False)".to_owned());
            lines.push(format!("monkeypatch.setitem(sys.modules, {}, sys.modules[\"builtins\"])", quoted(module)));
        }
    }
    lines
}
