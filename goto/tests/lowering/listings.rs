//! What each construct is lowered to.

use goto::{Code, Label, Liveness, Register};
use insta::assert_snapshot;

use crate::{compile, function};

fn check(source: &str) -> String {
    goto::print(&function(source))
}

#[test]
fn conditions_jump_without_making_values() {
    assert_snapshot!(check("def f(a, b, c):\n if a and not (b or 0 < c < 9):\n  return -1\n return (1, 2 ** 8)"));
}

#[test]
fn a_swap_builds_no_tuple() {
    assert_snapshot!(check("def f(a, b):\n a, b = b, a + b\n a += 1"));
}

#[test]
fn only_a_local_that_may_be_unbound_is_checked() {
    assert_snapshot!(check("def f(a):\n if a:\n  b = 1\n c = a + b + b\n del c\n return c"));
}

#[test]
fn a_walrus_does_not_change_an_earlier_operand() {
    assert_snapshot!(check("def f(a):\n a = a + (a := 2)\n a = 0 or a"));
}

#[test]
fn each_exit_gets_its_own_finally() {
    assert_snapshot!(check(
        "def f(xs):\n for x in xs:\n  try:\n   if x: continue\n   return x\n  finally:\n   x = g()"
    ));
}

#[test]
fn except_unbinds_its_name() {
    assert_snapshot!(check("def f():\n try:\n  g()\n except KeyError as e:\n  raise\n except:\n  pass"));
}

#[test]
fn a_comprehension_is_inlined_with_its_own_variable() {
    assert_snapshot!(check("def f(x):\n return [lambda: x for x in x if x]"));
}

#[test]
fn an_assertion_raises_the_builtin_class() {
    assert_snapshot!(check("def f(x):\n while x:\n  assert x > 1, 'small'"));
}

#[test]
fn a_class_mangles_names_and_passes_its_cell() {
    assert_snapshot!(check("class A(B):\n __n: int = 1\n def f(self):\n  self.__n = super().f()"));
}

#[test]
fn a_pattern_binds_after_it_matches() {
    assert_snapshot!(check("def f(p):\n match p:\n  case [x, 0] | {'k': x} if x:\n   return x"));
}

#[test]
fn yield_from_forwards_what_is_sent_and_thrown() {
    assert_snapshot!(check("def f(g):\n with g:\n  return (yield from g)"));
}

#[test]
fn a_model_links_its_imports_and_drops_its_types() {
    let source = "from typing import Generic, cast\nfrom . import b\nfrom ..c import d\n\
                  class A[T](list[T], Generic[T]):\n '''Doc.'''\n x: T = cast(T, b.e(d, b))";
    let code = goto::compile_model(source, "a", &|name| name == "a.b").unwrap();
    goto::check(&code).unwrap();
    assert_snapshot!(goto::print(&code));
}

#[test]
fn a_register_is_live_around_a_loop_and_through_a_handler() {
    let code =
        function("def f(n, step, fallback, unused):\n try:\n  while n:\n   n -= step\n except:\n  return fallback");
    let liveness = Liveness::of(code.function());
    let is_latch = |it: &goto::Instruction| matches!(it, goto::Instruction::Goto { target: Label(1) });
    let latch = Label(code.function().instructions.iter().position(is_latch).unwrap() as u32);
    assert_eq!([0, 1, 2, 3].map(|index| liveness.is_live(latch, Register(index))), [true, true, true, false]);
}

#[test]
fn the_binary_form_decodes_one_function_at_a_time() {
    let code = compile("def f(): return -0.0, 0.0, 10 ** 30, '\\ud800'\ndef g(): pass");
    let decoded = Code::from_encoded(code.encode().leak());
    let inner = &decoded.function().functions;
    assert_eq!(inner[0].function().name, "f");
    assert!(!inner[1].is_decoded());
    assert_eq!(goto::print(&decoded), goto::print(&code));
}

#[test]
fn a_docstring_loses_its_margin() {
    let code = function("def f():\n    '''  a\n\t b\n\n\t   c\n    '''");
    assert_eq!(code.function().doc, Some(goto::Constant::text("a\nb\n\n  c\n")));
}
