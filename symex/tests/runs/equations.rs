//! Snapshots of the equation, for merging, the heap and unwinding.

use insta::assert_snapshot;
use symex::{Image, Inputs, Settings};

use crate::{Host, Silent, on_deep_stack};

fn check(source: &str) -> String {
    on_deep_stack(|| {
        let settings = Settings { unwind: 2, record_assignments: true, ..Settings::default() };
        let outcome = Image::default().run(&mut Host::new(source, "script"), Inputs::Symbolic(&mut Silent), &settings);
        assert_eq!(outcome.equation.check(&outcome.terms), Ok(()));
        format!("{source}\n---\n{}", outcome.equation.display(&outcome.terms))
    })
}

#[test]
fn branches_merge_into_one_term() {
    assert_snapshot!(check("a = nondet_int()\nif a > 0:\n    x = 1\nelse:\n    x = a\ny = x + 1"));
}

#[test]
fn a_selector_tests_only_what_was_added_since_the_fork() {
    assert_snapshot!(check("x = 0\nif nondet_bool():\n    if nondet_bool():\n        x = 1\n    y = x"));
}

#[test]
fn unlike_kinds_merge_into_a_union() {
    assert_snapshot!(check("x = 1 if nondet_bool() else None\ny = x + 1"));
}

#[test]
fn a_path_keeps_what_its_branches_imply() {
    assert_snapshot!(check("a = nondet_int()\nif a > 5:\n    x = 1 // a"));
}

#[test]
fn the_contents_of_one_object_merge() {
    assert_snapshot!(check("xs = [1]\nif nondet_bool():\n    xs.append(2)\nn = len(xs)\nlast = xs[-1]"));
}

#[test]
fn a_write_through_either_of_two_references_is_guarded() {
    assert_snapshot!(check("a, b = [0], [0]\n(a if nondet_bool() else b)[0] = 7\nx, y = a[0], b[0]"));
}

#[test]
fn a_key_is_present_under_a_guard() {
    assert_snapshot!(check("d = {}\nif nondet_bool():\n    d['k'] = 1\nx = d['k']"));
}

#[test]
fn a_loop_that_the_input_decides_is_cut_at_the_bound() {
    assert_snapshot!(check("n = nondet_int()\nwhile n > 0:\n    n -= 1"));
}

#[test]
fn a_fixed_loop_never_counts() {
    assert_snapshot!(check("x = nondet_int()\nfor i in range(4):\n    x += i"));
}

#[test]
fn recursion_that_the_input_decides_is_cut_at_the_bound() {
    assert_snapshot!(check("def f(n):\n    return 0 if n <= 0 else f(n - 1)\nf(nondet_int())"));
}
