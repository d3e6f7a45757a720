//! Every encoding agrees with the evaluator: it admits a term's true value and, when it is exact, no other.

use std::time::Duration;

use irep::{Evaluator, Interval, Scalar, TermId};
use smt::{Answer, Backend, Solver, check_with};

use crate::cases;
use crate::generator::Generator;

/// Only a guard against a hang: a case that runs out of time fails.
const LIMIT: Duration = Duration::from_secs(300);

/// Returns whether the encoding was exact.
fn check(backend: Backend, generator: &mut Generator, term: TermId, seed: u64) -> bool {
    let value = Evaluator::new(&generator.terms, &generator.model).eval(term);
    let mut pins = generator.pin_variables(term);
    // A comparison with a constant would be rewritten past the operator under test.
    let agrees = if let Scalar::Int(number) = &value {
        let expected = generator.terms.var_int(Interval::between(Some(number - 1), Some(number + 1)));
        let pin = generator.pin(expected, &value);
        pins = generator.terms.and(pins, pin);
        generator.terms.eq(term, expected)
    } else {
        generator.pin(term, &value)
    };
    let terms = &mut generator.terms;
    let context =
        format!("{} on seed {seed}, {:?} = {value:?} under {:?}", backend.name(), terms.get(term), generator.model);
    let (right, wrong) = (terms.and(pins, agrees), terms.and(pins, terms.not(agrees)));

    let admitted = check_with(backend, terms, right, LIMIT);
    let Answer::Sat(model) = &admitted.answer else { panic!("{context}: the true value gave {:?}", admitted.answer) };
    assert!(!admitted.exact || Evaluator::new(terms, model).holds(right), "{context}: {model:?} is no model");
    if admitted.exact {
        let other = check_with(backend, terms, wrong, LIMIT);
        assert!(
            !other.exact || matches!(other.answer, Answer::Unsat),
            "{context}: another value gave {:?}",
            other.answer
        );
    }
    admitted.exact
}

fn check_many(backend: Backend, count: u64, make: impl Fn(u64) -> (Generator, TermId)) {
    let exact = (0..count).filter(|&seed| {
        let (mut generator, term) = make(seed);
        check(backend, &mut generator, term, seed)
    });
    let exact = exact.count() as u64;
    assert!(exact * 3 > count, "only {exact} of {count} cases were exact for {}", backend.name());
}

fn integer_term(seed: u64) -> (Generator, TermId) {
    let mut generator = Generator::new(seed, [5, 17, 64, 65][seed as usize % 4]);
    let depth = generator.pick(&[1, 1, 2, 3]);
    let term = if seed.is_multiple_of(5) { generator.bool(depth) } else { generator.int(depth) };
    (generator, term)
}

fn float_term(seed: u64) -> (Generator, TermId) {
    let mut generator = Generator::new(seed, 64);
    generator.has_floats = true;
    let term = match seed % 6 {
        0 => generator.bool(2),
        1 => {
            let float = generator.float(0);
            let limit = 2_f64.powi(generator.pick(&[3, 31, 63, 64, 1023]));
            let float = generator.terms.float_clamp(float, irep::FloatRange { low: -limit, high: limit, nan: true });
            generator.terms.float_to_int(float)
        }
        _ => generator.float(1),
    };
    (generator, term)
}

#[test]
fn bitwuzla_agrees_on_integers() {
    check_many(Backend::Bitwuzla, cases(400), integer_term);
}

#[test]
fn z3_bit_vectors_agree_on_integers() {
    check_many(Backend::Z3BitVectors, cases(100), integer_term);
}

#[test]
fn z3_integers_agree_on_integers() {
    check_many(Backend::Z3Integers, cases(400), integer_term);
}

#[test]
fn bitwuzla_agrees_on_floats() {
    check_many(Backend::Bitwuzla, cases(120), float_term);
}

#[test]
fn z3_bit_vectors_agree_on_floats() {
    check_many(Backend::Z3BitVectors, cases(24), float_term);
}

#[test]
fn z3_integers_admit_the_true_values_of_floats() {
    for seed in 0..cases(300) {
        let (mut generator, term) = float_term(seed);
        check(Backend::Z3Integers, &mut generator, term, seed);
    }
}

/// Results that are reused, and so are equal or near each other, are where a lemma on rounding could be wrong.
#[test]
fn z3_reals_admit_the_true_values_of_related_floats() {
    use irep::{FloatBinary::*, FloatUnary::*};
    for seed in 0..cases(150) {
        let mut generator = Generator::new(seed, 64);
        let mut floats = vec![generator.float(0), generator.float(0)];
        for _ in 0..4 {
            let (a, b) = (generator.pick(&floats), generator.pick(&floats));
            let (binary, unary) =
                (generator.pick(&[Add, Sub, Sub, Mul, Div]), generator.pick(&[Floor, Trunc, Nearest]));
            let result = match generator.rng.u8(..6) {
                0 => generator.terms.float_unary(unary, a),
                1 => {
                    let factor = generator.pick(&[0.5, 3.0, 0.1, 1e300, 2_f64.powi(-1000)]);
                    let factor = generator.terms.float(factor);
                    generator.terms.float_binary(binary, a, factor)
                }
                _ => generator.terms.float_binary(binary, a, b),
            };
            floats.push(result);
        }
        let values: Vec<Scalar> =
            floats.iter().map(|&float| Evaluator::new(&generator.terms, &generator.model).eval(float)).collect();
        let pins: Vec<TermId> = floats.iter().zip(&values).map(|(&float, value)| generator.pin(float, value)).collect();
        let all = generator.terms.all(&pins);
        let answer = check_with(Backend::Z3Integers, &mut generator.terms, all, LIMIT).answer;
        assert!(matches!(answer, Answer::Sat(_)), "seed {seed}: {values:?} gave {answer:?}");
    }
}

#[test]
fn z3_reals_prove_what_order_and_exactness_imply() {
    let mut terms = irep::Terms::default();
    let [x, y] = [(); 2].map(|()| terms.var_float());
    let [zero, half, one, most] = [0.0, 0.5, 1.0, 1e18].map(|value| terms.float(value));
    let premises = [terms.float_lt(zero, x), terms.float_le(x, y), terms.float_le(y, most)];
    let (gap, floor) = (terms.float_sub(y, x), terms.float_unary(irep::FloatUnary::Floor, x));
    let (step, fraction, ratio) = (terms.float_mul(gap, half), terms.float_sub(x, floor), terms.float_div(x, y));
    let (middle, sum) = (terms.float_add(x, step), terms.float_add(floor, fraction));
    for claim in [terms.float_le(middle, y), terms.float_eq(sum, x), terms.float_le(ratio, one)] {
        let counterexample = terms.all(&[&premises[..], &[terms.not(claim)]].concat());
        assert!(matches!(check_with(Backend::Z3Integers, &mut terms, counterexample, LIMIT).answer, Answer::Unsat));
    }
}

#[test]
fn the_linked_solvers_are_current() {
    assert_eq!(Solver::Z3.version().as_deref(), Ok("5.5.0"));
    assert!(Solver::Bitwuzla.version().unwrap().starts_with("0.8.0"));
}
