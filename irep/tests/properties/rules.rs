//! The rules by which terms fold, their domains, and the evaluators.

use irep::{Evaluator, FloatRange, FloatUnary, Function, Interval, Model, Scalar, Sort, Tape, Term, TermId, Terms};

use crate::pool::{LANES, Pool};
use crate::seeds;

#[test]
fn folded_terms_keep_their_values_and_stay_in_their_domains() {
    for seed in seeds(600) {
        let pool = Pool::new(seed, 60);
        let terms = &pool.terms;
        assert_eq!(terms.check(), Ok(()), "seed {seed}");
        let mut evaluators: Vec<_> = pool.models.iter().map(|model| Evaluator::new(terms, model)).collect();
        for (position, entry) in pool.entries.iter().enumerate() {
            for (lane, evaluator) in evaluators.iter_mut().enumerate() {
                let shown = || {
                    format!("seed {seed}, entry {position}:\n{}\n{:?}", terms.display(entry.term), pool.models[lane])
                };
                assert_eq!(evaluator.eval(entry.term), entry.values[lane], "{}", shown());
                match &entry.values[lane] {
                    Scalar::Bool(_) => {}
                    Scalar::Int(value) => assert!(terms.span(entry.term).holds(&value.into()), "{}", shown()),
                    Scalar::Float(value) => assert!(terms.float_range(entry.term).contains(*value), "{}", shown()),
                }
            }
        }
    }
}

#[test]
fn the_tape_agrees_with_plain_evaluation() {
    for seed in seeds(200) {
        let pool = Pool::new(seed, 60);
        let roots: Vec<_> = pool.entries.iter().rev().step_by(5).collect();
        let mut tape = Tape::new(&pool.terms, &roots.iter().map(|root| root.term).collect::<Vec<_>>());
        // A run must not disturb the inputs and constants of the next.
        tape.run();
        for (position, variable) in tape.variables().to_vec().into_iter().enumerate() {
            (0..LANES).for_each(|lane| tape.set(position, lane, pool.models[lane].get(variable).unwrap()));
        }
        tape.run();
        for (position, root) in roots.iter().enumerate() {
            let values: Vec<_> = (0..LANES).map(|lane| tape.value(position, lane)).collect();
            assert_eq!(values, root.values, "seed {seed}:\n{}", pool.terms.display(root.term));
        }
    }
}

#[test]
fn substituting_an_input_folds_to_the_value() {
    for seed in seeds(200) {
        let mut pool = Pool::new(seed, 60);
        let roots: Vec<_> = pool.entries.iter().map(|entry| entry.term).collect();
        let mut results = roots;
        // One variable at a time, so that the rules see partly constant terms.
        for (variable, value) in pool.models[0].iter() {
            let replacement = std::collections::HashMap::from([(variable, pool.terms.scalar(value))]);
            results = pool.terms.substitute(&results, &replacement);
        }
        for (entry, result) in pool.entries.iter().zip(results) {
            assert_eq!(pool.terms.as_scalar(result).as_ref(), Some(&entry.values[0]), "seed {seed}");
        }
    }
}

#[test]
fn functions_stay_within_their_bounds() {
    let ends = [f64::INFINITY, 1e308, 710.0, 3.0, 2.0, 1.0, 0.999_999_9, 0.5, 1e-9, 5e-324, 0.0];
    let mut random = fastrand::Rng::with_seed(0);
    for _ in seeds(20_000) {
        let function = *random.choice(Function::ALL).unwrap();
        let (mut terms, mut model) = (Terms::default(), Model::default());
        let arguments = function.argument_sorts().iter().map(|&sort| {
            let mut floats = [(); 3].map(|()| random.choice(ends).unwrap() * if random.bool() { 1.0 } else { -1.0 });
            let mut ints = [(); 3].map(|()| random.i64(-40..40));
            floats.sort_by(f64::total_cmp);
            ints.sort_unstable();
            if sort == Sort::Int {
                let variable = terms.var_int(Interval::new(ints[0], ints[2] + 1));
                model.set(variable, Scalar::Int(ints[1].into()));
                return variable;
            }
            let (variable, nan) = (terms.var_float(), random.u8(..4) == 0);
            let value = random.choice([floats[1], floats[1].next_up(), floats[1].next_down(), f64::NAN]).unwrap();
            model.set(variable, Scalar::Float(value));
            terms.float_clamp(variable, FloatRange { low: floats[0], high: floats[2], nan })
        });
        let arguments: Vec<_> = arguments.collect();
        let result = terms.apply(function, &arguments);
        let mut evaluator = Evaluator::new(&terms, &model);
        let values: Vec<_> = arguments.iter().map(|&argument| evaluator.eval(argument)).collect();
        let is_within = match function.compute(&values) {
            Scalar::Float(value) => terms.float_range(result).contains(value),
            Scalar::Int(value) => terms.span(result).holds(&value.into()),
            Scalar::Bool(_) => unreachable!(),
        };
        assert!(is_within, "{values:?} in\n{}", terms.display(result));
    }
}

fn words<const N: usize>(terms: &mut Terms) -> [TermId; N] {
    [(); N].map(|()| terms.var_int(Interval::new(i64::MIN, i64::MAX)))
}

#[test]
fn equivalent_orderings_are_one_term() {
    let mut terms = Terms::default();
    let [i, n] = words(&mut terms);
    let (zero, one) = (terms.int(0), terms.int(1));
    let (next, last, gap) = (terms.add(i, one), terms.sub(n, one), terms.sub(n, i));
    let below = terms.lt(i, n);
    assert_eq!([terms.le(next, n), terms.le(i, last), terms.lt(zero, gap)], [below; 3]);
}

#[test]
fn sums_cancel_and_selections_bound() {
    let mut terms = Terms::default();
    let [a, b, c] = words(&mut terms);
    let (ab, bc) = (terms.add(a, b), terms.add(b, c));
    let (left, right) = (terms.add(ab, c), terms.add(a, bc));
    assert_eq!(terms.eq(left, right), TermId::TRUE);
    let (zero, top) = (terms.int(0), terms.int(255));
    let raised = terms.max(a, zero);
    let byte = terms.min(raised, top);
    assert_eq!(terms.interval(byte), Interval::new(0, 255));
    let eight = terms.int(8);
    let high = terms.shl(b, eight);
    let packed = terms.bit_or(high, byte);
    assert_eq!((terms.shr(packed, eight), terms.bit_and(packed, top)), (b, byte));
}

#[test]
fn small_quotients_never_become_floats() {
    let mut terms = Terms::default();
    let (a, b) = (terms.var_int(Interval::new(0, 1 << 40)), terms.var_int(Interval::new(1, 1000)));
    let (ratio, tenth) = (terms.int_ratio(a, b), terms.float(0.1));
    let ceiling = terms.float_unary(FloatUnary::Ceil, ratio);
    let roots = [terms.float_to_int(ceiling), terms.float_lt(ratio, tenth)];
    assert!(terms.slice(&roots).into_iter().all(|term| terms.sort(term) != Sort::Float));
}

#[test]
fn deep_terms_need_no_stack() {
    let mut terms = Terms::default();
    let [x] = words(&mut terms);
    let mut value = x;
    for step in 0..30_000 {
        let limit = terms.int(step);
        let (guard, next) = (terms.le(value, limit), terms.sub(limit, value));
        let chosen = terms.ite(guard, next, x);
        value = terms.bit_xor(chosen, limit);
    }
    assert!(matches!(terms.get(value), Term::BitXor(..)));
    let mut tape = Tape::new(&terms, &[value]);
    tape.run();
    assert_eq!(tape.value(0, 0), Evaluator::new(&terms, &Model::default()).eval(value));
    assert!(terms.display(value).lines().count() > 15_000);
}

#[test]
fn digits_join_only_where_they_are_neighbours() {
    let mut joined = 0;
    for choices in 0..4usize.pow(6) {
        let mut terms = Terms::default();
        let number = terms.var_int(Interval::new(-500, 500));
        let digit = |terms: &mut Terms, first: usize| {
            let [unit, count, weight] = [0, 1, 2].map(|place| [1, 3, 9, -3][(choices >> (2 * (first + place))) % 4]);
            let [a, b, c] = [unit, count, weight].map(|constant| terms.int(constant));
            let quotient = terms.floor_div(number, a);
            let digit = if count == 1 { quotient } else { terms.floor_mod(quotient, b) };
            terms.mul(digit, c)
        };
        let (high, low) = (digit(&mut terms, 0), digit(&mut terms, 3));
        let sum = terms.add(high, low);
        joined += usize::from(sum == number);
        for value in [-500, -28, -1, 0, 7, 80, 499] {
            let mut model = Model::default();
            model.set(number, Scalar::Int(value.into()));
            let mut evaluator = Evaluator::new(&terms, &model);
            let [Scalar::Int(a), Scalar::Int(b), total] = [high, low, sum].map(|it| evaluator.eval(it)) else {
                panic!()
            };
            assert_eq!(total, Scalar::Int(a + b), "{}", terms.display(sum));
        }
    }
    assert!(joined > 0);
}
