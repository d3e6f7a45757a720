//! The call graph of a small program of three modules.

use std::path::Path;

use goto::calls::{CallGraph, graph};
use insta::assert_snapshot;

fn shop() -> CallGraph {
    let path = Path::new("tests/programs/shop/prog.py");
    graph(&std::fs::read_to_string(path).unwrap(), path, &[]).unwrap()
}

#[test]
fn calls_resolve_across_classes_and_modules() {
    assert_snapshot!(shop().text().replace("tests/programs/shop/", ""));
}

#[test]
fn json_keeps_the_calls_that_are_unresolved() {
    let report: serde_json::Value = serde_json::from_str(&shop().json()).unwrap();
    let unresolved = report["edges"].as_array().unwrap().iter().filter(|edge| edge["resolved"] == false);
    let named: Vec<_> =
        unresolved.map(|edge| [edge["caller"].as_str().unwrap(), edge["callee"].as_str().unwrap()]).collect();
    assert_eq!(named, [["prog.checkout", "on_done"]]);
}

#[test]
fn dot_keeps_source_text_inside_its_quotes() {
    assert_snapshot!(graph(r#"table["\"]; x -> y"]()"#, Path::new("p.py"), &[]).unwrap().dot());
}
