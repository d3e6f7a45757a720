//! Counterexamples are plain, and the same whichever solver found them.

use irep::{Draw, Evaluator, Interval, Scalar, TermId, Terms};
use smt::Answer;

use crate::generator::{all_models, small_condition};
use crate::sessions::{equals, sessions, word};

fn draws(variables: &[TermId]) -> Vec<Draw> {
    variables.iter().map(|&value| Draw { guard: TermId::TRUE, value }).collect()
}

#[track_caller]
fn check(terms: &mut Terms, condition: TermId, variables: &[TermId], expected: &[Scalar]) {
    let draws = draws(variables);
    for mut session in sessions() {
        let Answer::Sat(model) = session.solve(terms, condition) else { panic!("the condition has a model") };
        let model = session.shrink(terms, condition, &draws, model);
        assert_eq!(smt::inputs(terms, &draws, &model), expected);
    }
}

fn ints<const N: usize>(values: [i64; N]) -> [Scalar; N] {
    values.map(|value| Scalar::Int(value.into()))
}

#[test]
fn small_domains_give_their_least_model() {
    for seed in 0..crate::cases(200) {
        let (mut terms, condition) = small_condition(seed);
        let variables = terms.variables(&[condition]);
        let draws = draws(&variables);
        let mut models = all_models(&terms, &variables);
        models.retain(|model| Evaluator::new(&terms, model).holds(condition));
        let size = |value: Scalar| match value {
            Scalar::Int(value) => (value.magnitude().clone(), value.sign() == num_bigint::Sign::Minus),
            _ => unreachable!("the variables are integers"),
        };
        models.sort_by_cached_key(|model| smt::inputs(&terms, &draws, model).into_iter().map(size).collect::<Vec<_>>());
        let (Some(least), Some(greatest)) = (models.first(), models.last()) else { continue };
        let shrunk = sessions()[0].shrink(&mut terms, condition, &draws, greatest.clone());
        assert_eq!(smt::inputs(&terms, &draws, &shrunk), smt::inputs(&terms, &draws, least), "seed {seed}");
    }
}

#[test]
fn a_threshold_is_found_and_other_draws_are_zero() {
    let mut terms = Terms::default();
    let [x, y, ignored] = [(); 3].map(|()| word(&mut terms));
    let (sum, limit) = (terms.add(x, y), terms.int(1_000_000_007));
    let condition = terms.lt(limit, sum);
    check(&mut terms, condition, &[x, y, ignored], &ints([0, 1_000_000_008, 0]));
}

#[test]
fn a_model_that_only_a_solver_finds_is_still_the_least() {
    let mut terms = Terms::default();
    let [x, y] = [(); 2].map(|()| terms.var_int(Interval::new(-1 << 20, 1 << 20)));
    let (a, b) = (terms.scale(x, &7.into()), terms.scale(y, &1009.into()));
    let sum = terms.add(a, b);
    let condition = equals(&mut terms, sum, 1009 * 77_777 + 7 * 5);
    check(&mut terms, condition, &[x, y], &ints([5, 77_777]));
}

#[test]
fn characters_become_letters_where_they_can() {
    let mut terms = Terms::default();
    let [a, b, c] = [(); 3].map(|()| terms.var_code_point(0x10_ffff));
    let tests = [terms.ne(a, b), terms.lt(c, a)];
    let condition = terms.all(&tests);
    check(&mut terms, condition, &[a, b, c], &ints([b'a', b'b', b'0'].map(i64::from)));
}

#[test]
fn floats_become_familiar() {
    let mut terms = Terms::default();
    let [x, y] = [(); 2].map(|()| terms.var_float());
    let (zero, one) = (terms.float(0.0), terms.float(1.0));
    let tests = [terms.float_lt(zero, x), terms.float_lt(x, one), terms.float_is_nan(y)];
    let condition = terms.all(&tests);
    check(&mut terms, condition, &[x, y], &[Scalar::Float(0.5), Scalar::Float(f64::NAN)]);
}
