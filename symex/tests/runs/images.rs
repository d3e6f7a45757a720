//! Runs from one image see the module as its import left it, whatever the runs before them did.

use irep::PropertyKind;
use symex::{Image, Import, Inputs, Settings};

use crate::{Host, Silent, on_deep_stack};

/// How the import went, and how often the file ran in all. Fails unless every run of `f`, of either kind, completes.
fn runs(source: &str) -> (&'static str, usize) {
    on_deep_stack(|| {
        let (mut image, mut host, settings) = (Image::default(), Host::new(source, "function"), Settings::default());
        let import = match image.import(&mut host, &settings) {
            Import::Shared => "shared",
            Import::Unshared => "unshared",
            Import::Stopped(_) => return ("stopped", host.imports),
        };
        for is_symbolic in [false, true, false, false, true] {
            let mut oracle = Silent;
            let inputs = if is_symbolic { Inputs::Symbolic(&mut oracle) } else { Inputs::Replay(Vec::new()) };
            let properties = image.run(&mut host, inputs, &settings).equation.properties;
            let is_end = |kind: &&PropertyKind| !matches!(kind, PropertyKind::Assertion | PropertyKind::Note { .. });
            let ends: Vec<_> = properties.iter().map(|property| &property.kind).filter(is_end).collect();
            assert_eq!(ends, [&PropertyKind::Completion], "{source}");
        }
        (import, host.imports)
    })
}

#[test]
fn a_run_leaves_nothing_behind() {
    let changes = [
        ("n = 0", "global n; assert n == 0; n = 1"),
        ("xs = [[]]", "assert xs == [[]]; xs[0].append(1)"),
        ("d = {1: 2}", "assert d.pop(1) == 2"),
        ("s = 'a' * 2", "global s; assert s == 'aa'; s += 'b'"),
        ("def g(): ...", "assert not hasattr(g, 'mark'); g.mark = 1"),
        ("def g(x=1): return x", "assert g() == 1; g.__defaults__ = (2,)"),
        ("def g():\n  n = 0\n  def h():\n    nonlocal n; n += 1; return n\n  return h\nh = g()", "assert h() == 1"),
        ("items = (x for x in range(3))", "assert next(items) == 0"),
        ("items = iter([1, 2])", "assert next(items) == 1"),
        ("class A: x = 1\na = A()", "assert a.x == 1; A.x = 2; assert a.x == 2"),
        ("class A: ...\na = A()", "assert a != 1; A.__eq__ = lambda *_: True; assert a == 1"),
        ("class A: ...", "assert not A.__subclasses__(); type('B', (A,), {})"),
        ("import sys", "assert sys.getrecursionlimit() == 1000; sys.setrecursionlimit(50)"),
        ("", "import sys; assert 'math' not in sys.modules; import math"),
        ("", "import math; assert math.sqrt(4) == 2; math.sqrt = None"),
        ("", "import builtins; assert len([]) == 0; builtins.len = None"),
        ("import functools\n@functools.cache\ndef g(x): return x", "assert g.cache_info().currsize == 0; g(1)"),
        ("import abc\nclass A(abc.ABC): ...", "assert not isinstance(1, A); A.register(int)"),
        ("import decimal", "assert decimal.getcontext().prec == 28; decimal.getcontext().prec = 3"),
        ("import re\np = re.compile('a+')", "assert p.match('aa') and re.match('b', 'b')"),
        ("nan = float('nan')", "assert nan in [nan] and float('nan') not in [nan]"),
    ];
    for (module, body) in changes {
        assert_eq!(runs(&format!("{module}\ndef f():\n    {body}\n")), ("shared", 1), "{body}");
    }
}

#[test]
fn an_import_that_draws_is_made_by_every_run() {
    assert_eq!(runs("x = nondet_bool()\nxs = []\ndef f():\n    assert not xs; xs.append(x)\n"), ("unshared", 6));
}

#[test]
fn an_import_that_is_cut_off_is_tried_once() {
    assert_eq!(runs("breakpoint()\ndef f(): ...\n"), ("shared", 1));
    // Nothing follows this loop, so there is nowhere to skip to.
    assert_eq!(runs("while True: breakpoint()\ndef f(): ...\n"), ("stopped", 1));
}
