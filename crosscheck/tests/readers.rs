//! Reads what KLEE 3.3-pre wrote for `programs/sample.py`. Its `run.istats` is cut down to the program's own functions.

use std::fs;
use std::path::Path;

use crosscheck::klee::{Exploration, read_error, read_ktest, read_stats};
use crosscheck::{CodeMap, Draw, Options, Outcome, translate};

const OUTPUT: &str = "tests/programs/klee-out";

fn sample() -> (Exploration, CodeMap) {
    let file = Path::new("tests/programs/sample.py");
    let options =
        Options { file, function: Some("f"), types: &[], unwind: 2, int_bits: Some(64), max_items: 8, folders: &[] };
    let mut map = translate(&fs::read_to_string(file).unwrap(), &options).unwrap().map;
    (Exploration::read(Path::new(OUTPUT), &mut map).unwrap(), map)
}

#[test]
fn each_path_has_its_inputs_and_its_end_in_python_terms() {
    let paths: Vec<_> = sample().0.tests.into_iter().map(|test| (test.draws, test.outcome)).collect();
    let input = |n, flag| vec![Draw::Int(n), Draw::Bool(flag)];
    let expected = [
        (input(7, false), Outcome::NotChecked { reason: "a float is outside the subset".to_owned(), line: Some(5) }),
        (input(-300, true), Outcome::Returned),
        (input(0, false), Outcome::Returned),
        (input(-300, false), Outcome::Raised { exception: "ZeroDivisionError".to_owned(), line: 3 }),
    ];
    assert_eq!(paths, expected);
}

#[test]
fn the_statistics_are_the_last_row() {
    let stats = sample().0.stats;
    assert_eq!([stats["Instructions"], stats["ArrayHashTime"], stats["MallocUsage"]], [3493, -1, 21_750_032]);
}

#[test]
fn a_lost_test_case_or_a_dropped_path_makes_a_run_incomplete() {
    let whole = sample().0;
    let (mut shorter, mut halted) = (whole.clone(), whole.clone());
    shorter.tests.pop();
    halted.stats.insert("States".to_owned(), 5);
    assert_eq!([whole, shorter, halted].map(|run| run.is_complete()), [true, false, false]);
}

#[test]
fn coverage_and_llvm_lines_are_mapped_to_python_lines() {
    let (exploration, map) = sample();
    assert_eq!(Vec::from_iter(exploration.covered), [1, 2, 3, 4, 5, 6]);
    let entry = map.entries.iter().find(|entry| entry.python_line == 5).unwrap();
    assert_eq!(entry.llvm_lines, Some((1709, 1743)));
}

#[test]
fn an_error_of_klees_own_is_no_python_exception() {
    let outcome = read_error("ptr.err", "Error: memory error: out of bound pointer\n", "sample.py");
    assert!(matches!(outcome, Outcome::NotChecked { .. }));
}

#[test]
fn damaged_files_are_refused_without_a_panic() {
    let [test, stats] = ["test000001.ktest", "run.stats"].map(|name| fs::read(Path::new(OUTPUT).join(name)).unwrap());
    assert!((0..test.len()).all(|length| read_ktest(&test[..length]).is_none()));
    assert!((0..stats.len()).all(|length| read_stats(&stats[..length]).is_none()));
    let mut random = fastrand::Rng::with_seed(1);
    let mut damage = |bytes: &[u8]| {
        let mut bytes = bytes.to_vec();
        for _ in 0..=bytes.len() / 200 {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        bytes
    };
    let refused = (0..20_000).filter(|_| read_ktest(&damage(&test)).is_none() | read_stats(&damage(&stats)).is_none());
    assert!(refused.count() > 1000);
}
