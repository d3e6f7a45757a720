//! What is accepted and what is refused.

use frontend::scopes::Scopes;
use frontend::{Diagnostic, ast, code_points, parse, parse_expression, walk};

fn read(source: &str) -> Result<(), Diagnostic> {
    Scopes::of(&parse(source)?, false).map(drop)
}

/// Each row of the table is CPython 3.13's answer and a source, with pictures for its control characters.
#[test]
fn sources_are_judged_as_cpython_judges_them() {
    let rows = include_str!("syntax.txt").lines().map(|row| row.split_at(12));
    let wrong = rows.filter_map(|(expected, source)| {
        let result = read(&source.replace('⏎', "\n").replace('␌', "\x0c").replace('␀', "\0"));
        let answer = result.as_ref().map_or_else(|error| error.id, |()| "ok");
        (answer != expected.trim_end()).then(|| format!("{source}: {result:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn columns_count_code_points_inside_f_strings_too() {
    assert_eq!(read("é = f'''ü\n ö{f\"{(yield)}\"}'''").unwrap_err().to_string(), "2:8: 'yield' outside function");
}

#[test]
fn a_literal_keeps_lone_surrogates() {
    let module = parse_expression(r"'\ud800\U0010ffff' '\ue000\udfff\101\q'").unwrap();
    let [ast::Stmt::Expr(statement)] = &module.body[..] else { panic!("an expression is one statement") };
    let points = code_points(walk::string(&statement.value).unwrap());
    assert_eq!(points, [0xd800, 0x10ffff, 0xe000, 0xdfff, 0x41, 0x5c, 0x71]);
}

/// Cuts and splices the table's sources, which reaches most of the tokenizer's and the checks' corners.
#[test]
fn damaged_sources_never_panic() {
    let sources: Vec<Vec<char>> =
        include_str!("syntax.txt").lines().map(|row| row[12..].replace('⏎', "\n").chars().collect()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let accepted = (0..50_000).filter(|_| {
        let [first, second] = [(); 2].map(|()| &sources[random.usize(..sources.len())]);
        let (head, tail) = (&first[..random.usize(..=first.len())], &second[random.usize(..=second.len())..]);
        frontend::show::ast(&head.iter().chain(tail).collect::<String>()).is_ok()
    });
    assert!(accepted.count() > 1000);
}
