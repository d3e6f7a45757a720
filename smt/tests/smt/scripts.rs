//! A stand-alone solver accepts the printed SMT-LIB, and gives the evaluator's answer.

use std::io::Write;
use std::process::{Command, Stdio};

use irep::Evaluator;
use smt::{Config, Solver};

use crate::generator::Generator;

fn run_z3(script: &str) -> String {
    let mut z3 = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.deps/bin/z3"))
        .arg("-in")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("`make solvers` installs z3");
    z3.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    String::from_utf8(z3.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn z3_reads_the_scripts_of_both_theories() {
    for seed in 0..crate::cases(30) {
        let mut generator = Generator::new(seed, 8);
        generator.has_floats = seed % 3 == 0;
        let config = Config { solver: (seed % 3 < 2).then_some(Solver::Bitwuzla), integers: true, deadline: None };
        let term = generator.bool(2);
        let pins = generator.pin_variables(term);
        let guard = generator.terms.and(pins, term);
        let script = smt::smtlib(&mut generator.terms, guard, &config).unwrap();
        let answer = run_z3(&script);
        if Evaluator::new(&generator.terms, &generator.model).holds(guard) {
            assert_eq!(answer, "sat\n", "{script}");
        } else {
            assert!(answer == "unsat\n" || (answer == "sat\n" && script.starts_with(';')), "{answer} for {script}");
        }
    }
}
