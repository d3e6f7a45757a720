//! The symbol table, the annotation pass and the listing of functions.

use frontend::show;
use insta::{assert_debug_snapshot, assert_snapshot};

/// The type of `x` after `source`.
fn type_of_x(source: &str) -> String {
    let table = show::symbols(source).unwrap();
    let row = table.lines().find(|row| row.starts_with("  x ")).unwrap();
    row.rsplit("  ").next().unwrap().trim().to_owned()
}

#[test]
fn types_are_inferred() {
    let cases = [
        ("x = 1 + True", "int"),
        ("x = 1 / 2", "float"),
        ("x = 2 ** -1", "float"),
        ("x = 0\nx += 0.5", "int | float"),
        ("x = 'a' * 3 + f'{1}'", "str"),
        ("x = None\nx = [1, 2]", "list[int] | None"),
        ("x = {k: len(k) for k in 'a b'.split()}", "dict[str, int]"),
        ("for i, x in enumerate([1.5]): pass", "float"),
        ("from typing import List, Optional\ny: Optional[List['int']]\nx = y[0]", "int"),
        ("def f(n: int):\n return 1 if n < 2 else n * f(n - 1)\nx = f(3)", "int"),
        ("def f(n):\n if n: return 'a'\nx = f(3)", "str | None"),
        ("class A:\n def __init__(self): self.v = 1.5\nclass B(A): pass\nx = B(), B().v", "tuple[B, float]"),
        (
            "class A:\n @property\n def p(self) -> bytes: ...\n def __add__(self, o): return self\nx = (A() + 1).p",
            "bytes",
        ),
        ("import math\nx = math.floor(math.pi), math.sqrt(2)", "tuple[int, float]"),
        ("x = [x]", "list[list]"),
        ("x = unknown()", "?"),
    ];
    for (source, expected) in cases {
        assert_eq!(type_of_x(source), expected, "{source}");
    }
}

#[test]
fn names_resolve_past_classes_and_into_comprehensions() {
    let source = "def f[T](a: int, b):\n global g\n g = [c := a for b in b]\n class A:\n  a = __p = len\n  def m(self): return a, super()";
    assert_snapshot!(show::symbols(source).unwrap());
}

#[test]
fn the_tree_has_pythons_shape_and_inferred_annotations() {
    assert_snapshot!(show::ast("é = -1").unwrap());
}

#[test]
fn functions_are_listed_with_their_signatures() {
    let source =
        "class A:\n @staticmethod\n async def m(a: 'B', /, *b, c: list[ int ] = []) -> None:\n  def inner(): pass";
    assert_debug_snapshot!(frontend::functions(source).unwrap());
}
