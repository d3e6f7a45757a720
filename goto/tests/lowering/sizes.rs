//! Large sources lower to code of a proportionate size, and those past the limits are refused.

use goto::{Label, Liveness, Mode, Register};

use crate::function;

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn refusal(source: &str) -> &'static str {
    goto::compile(source, "test.py", Mode::Module).unwrap_err().id
}

#[test]
fn a_long_elif_chain_needs_few_registers() {
    let branches = repeated(2000, |n| format!(" elif x == {n}: return {n}\n"));
    let code = function(&format!("def f(x):\n if x is None: return\n{branches}"));
    assert_eq!(code.function().registers.len(), 2);
}

#[test]
fn a_long_literal_of_constants_is_one_instruction() {
    let code = function(&format!("def f(): return [{}]", repeated(50_000, |n| format!("-{n}, 'é{n}', "))));
    assert_eq!(code.function().instructions.len(), 2);
}

#[test]
fn a_long_literal_of_calls_keeps_its_frame_small() {
    let code = function(&format!("def f(g): return {{{}}}", repeated(50_000, |n| format!("{n}: g({n}), "))));
    assert!(code.function().registers.len() < 100);
}

#[test]
fn liveness_tracks_thousands_of_variables() {
    let code = function(&format!("def f():\n{} return v1500", repeated(3000, |n| format!(" v{n} = {n}\n"))));
    let liveness = Liveness::of(code.function());
    let live_at =
        |label| (0..3000).filter(|&index| liveness.is_live(Label(label), Register(index))).collect::<Vec<_>>();
    assert_eq!((live_at(1500), live_at(1501)), (vec![], vec![1500]));
}

#[test]
fn nesting_past_the_limit_is_refused() {
    assert_eq!(refusal(&format!("x = {}1", "-".repeat(200_000))), "limit");
    assert_eq!(refusal(&format!("x = 1{}", "+1".repeat(200_000))), "limit");
    assert_eq!(refusal(&format!("x = 1{} 1", "+1".repeat(200_000))), "syntax");
    assert_eq!(refusal(&"#".repeat(frontend::MAX_SOURCE_BYTES + 1)), "limit");
}

#[test]
fn nested_finally_blocks_that_multiply_are_refused() {
    let level = |depth| {
        let indent = " ".repeat(depth + 1);
        format!("{indent}try:\n{indent} if a: return\n{indent} if b: return\n{indent}finally:\n")
    };
    assert_eq!(refusal(&format!("def f(a, b):\n{}{}g()", repeated(18, level), " ".repeat(19))), "limit");
}
