//! The parser and the backtracking matcher by themselves. The differential cases compare `re` with CPython.

use super::program::Program;
use super::syntax::Error;
use super::{Mode, backtrack, parse};

fn points(text: &str) -> Vec<u32> {
    text.chars().map(u32::from).collect()
}

fn search(pattern: &str, text: &str) -> Option<Vec<i32>> {
    let pattern = parse::parse(&points(pattern), false, 0).expect("the pattern is valid");
    backtrack::run(&Program::compile(&pattern), &points(text), 0, Mode::Search, false).expect("the match is feasible")
}

#[test]
fn the_first_alternative_wins_over_the_longest() {
    assert_eq!(search("(a|ab)(c|bcd)?", "xabc"), Some(vec![1, 2, 1, 2, -1, -1, 1]));
}

#[test]
fn an_empty_iteration_ends_a_repeat() {
    assert_eq!(search("(a*)*", "aab"), Some(vec![0, 2, 2, 2, 1]));
}

#[test]
fn patterns_that_backtrack_badly_still_end() {
    let text = "a".repeat(200);
    for pattern in ["(a+)+b", "(a|a)*b", "(a*)*(?=b)", "(?:a?){40}a{40}b", "(a|aa)+\\1b"] {
        assert_eq!(search(pattern, &text), None, "{pattern}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert!(matches!(parse::parse(&points(&"(".repeat(100_000)), false, 0), Err(Error::Unsupported(_))));
}

#[test]
fn random_patterns_give_an_error_within_them_or_spans_within_the_text() {
    let tokens = r"a b . ( ( ) ) (?: (?= (?<! (?> (?P<n> (?P=n) (?(1) (?i) (?x) (?- (?# [ ] [^ - | * + ? { } {2} {1, 9 , ^ $ \ \1 \b \w \x4 \07 \U # é";
    let tokens: Vec<_> = tokens.split(' ').collect();
    let text = points("abab é\n");
    let mut random = fastrand::Rng::with_seed(1);
    let mut matched = 0;
    for round in 0..20_000 {
        let source: String = (0..random.usize(..8)).map(|_| tokens[random.usize(..tokens.len())]).collect();
        match parse::parse(&points(&source), round % 4 == 0, 0) {
            Ok(pattern) => {
                let found = backtrack::run(&Program::compile(&pattern), &text, 0, Mode::Search, false);
                let Some(spans) = found.expect("a small match is feasible") else { continue };
                assert!(spans[1] - spans[0] >= pattern.shortest as i32 && spans[1] <= text.len() as i32, "{source}");
                matched += 1;
            }
            Err(Error::Syntax(_, position)) => assert!(position <= Some(source.chars().count()), "{source}"),
            Err(Error::Builtin(..) | Error::Unsupported(_)) => {}
        }
    }
    assert!(matched > 1000);
}
