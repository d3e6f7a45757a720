//! A session gives the right answer, by whichever means.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use irep::{Draw, Evaluator, Example, Function, Interval, Oracle, Reason, Scalar, TermId, Terms};
use smt::{Answer, Config, Session, Solver};

use crate::generator::{Generator, all_models, small_condition};

pub fn sessions() -> [Session; 3] {
    [None, Some(Solver::Bitwuzla), Some(Solver::Z3)].map(|solver| Session::new(Config { solver, ..Config::default() }))
}

pub fn word(terms: &mut Terms) -> TermId {
    terms.var_int(Interval::new(i64::MIN, i64::MAX))
}

pub fn equals(terms: &mut Terms, term: TermId, value: i64) -> TermId {
    let value = terms.int(value);
    terms.eq(term, value)
}

#[test]
fn answers_match_brute_force() {
    let mut satisfiable = 0;
    let count = crate::cases(300);
    for seed in 0..count {
        let (mut terms, condition) = small_condition(seed);
        let models = all_models(&terms, &terms.variables(&[condition]));
        let expected = models.iter().any(|model| Evaluator::new(&terms, model).holds(condition));
        satisfiable += u64::from(expected);
        for mut session in sessions() {
            match session.solve(&mut terms, condition) {
                Answer::Sat(model) => assert!(Evaluator::new(&terms, &model).holds(condition), "seed {seed}"),
                Answer::Unsat => assert!(!expected, "a false proof on seed {seed}"),
                Answer::Unknown(unknown) => assert!(unknown.detail.contains("gcd"), "seed {seed}: {unknown:?}"),
            }
        }
    }
    assert!(count / 10 < satisfiable && satisfiable < count * 9 / 10, "{satisfiable} of {count} is lopsided");
}

#[test]
fn a_condition_that_holds_somewhere_is_never_proved_impossible() {
    for seed in 0..crate::cases(150) {
        let mut generator = Generator::new(seed, [8, 17, 64, 65][seed as usize % 4]);
        (generator.max_variables, generator.has_floats) = (4, seed % 3 == 0);
        let tests = [0, 0, 0, 0, 1, 1].map(|depth| {
            let test = generator.bool(depth);
            if Evaluator::new(&generator.terms, &generator.model).holds(test) {
                test
            } else {
                generator.terms.not(test)
            }
        });
        let condition = generator.terms.all(&tests);
        for mut session in sessions() {
            assert!(!matches!(session.solve(&mut generator.terms, condition), Answer::Unsat), "seed {seed}");
        }
    }
}

#[test]
fn a_forced_solver_is_the_one_that_answers() {
    for solver in [Solver::Bitwuzla, Solver::Z3] {
        let mut terms = Terms::default();
        let x = terms.var_int(Interval::new(0, 9));
        let square = terms.mul(x, x);
        let condition = equals(&mut terms, square, 49);
        let mut session = Session::new(Config { solver: Some(solver), ..Config::default() });
        let deciders = Rc::new(RefCell::new(Vec::new()));
        let log = deciders.clone();
        session.on_call(move |call| log.borrow_mut().push(call.decided_by));
        assert!(matches!(session.solve(&mut terms, condition), Answer::Sat(_)));
        assert_eq!(session.stats().solvers, [solver.name()]);
        assert!(matches!(deciders.borrow()[..], [only] if only.starts_with(solver.name())));
    }
}

#[test]
fn a_small_domain_needs_no_solver() {
    let mut terms = Terms::default();
    let x = word(&mut terms);
    let (inside, square) = (terms.is_within(x, &Interval::new(-500, 500)), terms.mul(x, x));
    let impossible = equals(&mut terms, square, 50);
    let condition = terms.and(inside, impossible);
    let mut session = Session::new(Config::default());
    assert!(matches!(session.solve(&mut terms, condition), Answer::Unsat));
    assert_eq!(session.stats().solver_calls, 0);
}

#[test]
fn an_uninterpreted_function_gives_neither_a_false_alarm_nor_a_false_proof() {
    for mut session in sessions() {
        let mut terms = Terms::default();
        let x = terms.var_float();
        let (sine, cosine) = (terms.apply(Function::Sin, &[x]), terms.apply(Function::Cos, &[x]));
        let one = terms.float(1.0);
        let (beyond, a, b) = (terms.float_lt(one, sine), terms.float_eq(sine, one), terms.float_eq(cosine, one));
        let both_one = terms.and(a, b);
        let answers = session.solve_each(&mut terms, &[beyond, both_one]);
        assert!(
            matches!(&answers[..], [Answer::Unsat, Answer::Unknown(why)] if why.reason == Reason::Solver),
            "{answers:?}"
        );
    }
}

#[test]
fn bit_vectors_prove_nothing_about_unbounded_integers() {
    let mut terms = Terms::default();
    let (x, y) = (terms.var_int(Interval::all()), terms.var_int(Interval::all()));
    let (huge, sum) = (terms.big(&(num_bigint::BigInt::from(1) << 200)), terms.add(x, y));
    let condition = terms.eq(sum, huge);
    let [default, bitwuzla, z3] = sessions().map(|mut session| session.solve(&mut terms, condition));
    assert!(matches!((default, bitwuzla, z3), (Answer::Sat(_), Answer::Unknown(_), Answer::Sat(_))));
}

#[test]
fn a_passed_deadline_is_a_timeout() {
    let mut terms = Terms::default();
    let x = word(&mut terms);
    let condition = equals(&mut terms, x, 5);
    let mut session = Session::new(Config { deadline: Some(Instant::now()), ..Config::default() });
    assert!(matches!(session.solve(&mut terms, condition), Answer::Unknown(why) if why.reason == Reason::Timeout));
}

#[test]
fn a_hard_query_is_interrupted_and_the_next_is_answered() {
    for mut session in sessions() {
        let mut terms = Terms::default();
        let [a, b] = [(); 2].map(|()| terms.var_int(Interval::new(2, i64::MAX)));
        let (product, prime) = (terms.mul(a, b), terms.big(&((num_bigint::BigInt::from(1) << 107) - 1)));
        let factored = terms.eq(product, prime);
        assert_eq!(session.is_feasible(&mut terms, factored), None);
        let easy = equals(&mut terms, product, 6);
        assert!(matches!(session.solve(&mut terms, easy), Answer::Sat(_)));
    }
}

#[test]
fn the_oracle_gives_values_under_a_condition() {
    let mut terms = Terms::default();
    let x = word(&mut terms);
    let (condition, double) = (equals(&mut terms, x, 21), terms.add(x, x));
    let example = Session::new(Config::default()).example(&mut terms, condition, &[double]);
    assert!(matches!(example, Example::Found(values) if values == [Scalar::Int(42.into())]));
}

#[test]
fn excluding_every_model_leaves_none() {
    let mut terms = Terms::default();
    let x = word(&mut terms);
    let draws = [Draw { guard: TermId::TRUE, value: x }];
    let mut guard = terms.is_within(x, &Interval::new(4, 6));
    let (mut session, mut seen) = (Session::new(Config::default()), Vec::new());
    while let Answer::Sat(model) = session.solve(&mut terms, guard) {
        seen.extend(smt::inputs(&terms, &draws, &model));
        guard = smt::exclude(&mut terms, guard, &draws, &model);
    }
    assert_eq!(seen, [4, 5, 6].map(|value| Scalar::Int(value.into())));
}

#[test]
fn what_was_proved_of_one_arena_is_not_taken_for_another() {
    let mut session = Session::new(Config::default());
    let mut is_square = |wanted| {
        let mut terms = Terms::default();
        let root = terms.var_int(Interval::new(0, 100));
        let square = terms.mul(root, root);
        let condition = equals(&mut terms, square, wanted);
        (condition, matches!(session.solve(&mut terms, condition), Answer::Sat(_)))
    };
    let (first, second) = (is_square(50), is_square(49));
    assert_eq!(first.0, second.0);
    assert_eq!((first.1, second.1), (false, true));
}
