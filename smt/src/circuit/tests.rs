//! Circuits agree with the evaluator, however they are run.

use irep::{Evaluator, Interval, Scalar, TermId, Terms};
use num_bigint::BigInt;

use super::{Circuit, Diagram, LANES, Lanes, Role, Status};
use crate::Theory;
use crate::encode::{Encoding, encode};
use crate::generator::{Generator, all_models, small_condition};
use crate::plainness::Domain;
use crate::search::{Schedule, Sweep, Symmetry};

fn circuit_of(terms: &Terms, condition: TermId) -> Option<(Encoding, Circuit)> {
    let encoding = encode(terms, condition, Theory::BitVectors);
    let circuit = Circuit::of(&encoding.formula, 1 << 20).filter(|_| encoding.is_exact)?;
    Some((encoding, circuit))
}

fn sweep(terms: &Terms, condition: TermId, circuit: &Circuit, symmetries: &[Symmetry]) -> Status {
    let variables = terms.variables(&[condition]);
    let domains: Vec<Domain> = variables.iter().map(|&variable| Domain::of(terms, variable)).collect();
    Sweep::new(circuit, Schedule::new(&variables, &domains, symmetries).unwrap()).run(1 << 40)
}

#[test]
fn a_circuit_admits_the_true_value_of_a_term_and_not_its_neighbours() {
    let mut checked = 0;
    for seed in 0..3000 {
        let mut generator = Generator::new(seed, [3, 5, 17, 64][seed as usize % 4]);
        let term = generator.int(1 + seed as u32 % 3);
        let Generator { terms, model, .. } = &mut generator;
        let Scalar::Int(value) = Evaluator::new(terms, model).eval(term) else { unreachable!() };
        let claimed = terms.var_int(Interval::between(Some(&value - 1), Some(&value + 1)));
        let condition = terms.eq(term, claimed);
        let Some((_, circuit)) = circuit_of(terms, condition) else { continue };
        for offset in -1..=1 {
            model.set(claimed, Scalar::Int(&value + offset));
            let mut lanes = Lanes::new(&circuit);
            for (variable, bits) in terms.variables(&[condition]).into_iter().zip(circuit.input_bits()) {
                let Scalar::Int(number) = model.value(terms, variable) else { unreachable!() };
                for (plane, _) in lanes.inputs()[bits].iter_mut().zip(0..).filter(|(_, weight)| number.bit(*weight)) {
                    (0..LANES).for_each(|lane| plane.flip(lane));
                }
            }
            assert_eq!(lanes.run().is_some(), offset == 0, "seed {seed}, offset {offset}");
        }
        checked += 1;
    }
    assert!(checked > 2500, "only {checked} terms had a circuit");
}

#[test]
fn sweeps_and_diagrams_match_brute_force() {
    let mut proofs = 0;
    for seed in 0..1000 {
        let (terms, condition) = small_condition(seed);
        let Some((encoding, circuit)) = circuit_of(&terms, condition) else { continue };
        let models = all_models(&terms, &terms.variables(&[condition]));
        let expected = models.iter().any(|model| Evaluator::new(&terms, model).holds(condition));
        let roles = [Role::Word, Role::Item, Role::Word, Role::Steering, Role::Item];
        let mut diagram = Diagram::new(&circuit, &roles[seed as usize % 3..]).unwrap();
        // Little fuel makes it pause inside gates.
        let mut statuses = std::iter::repeat_with(|| diagram.run(&circuit, 50));
        let drawn = statuses.find(|status| !matches!(status, Status::Unfinished)).unwrap();
        for status in [drawn, sweep(&terms, condition, &circuit, &[])] {
            match status {
                Status::Holds(bits) => {
                    let model = encoding.model(&terms, circuit.values(&bits));
                    assert!(Evaluator::new(&terms, &model).holds(condition), "seed {seed} gave no model");
                }
                status => assert!(matches!(status, Status::Never) && !expected, "a false proof on seed {seed}"),
            }
        }
        proofs += u32::from(!expected);
    }
    assert!(proofs > 100, "only {proofs} conditions were impossible");
}

#[test]
fn a_sweep_reaches_every_input() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (mut terms, mut pins, mut expected) = (Terms::default(), Vec::new(), Vec::new());
        // Each value is one that is already used or the next new one, as the symmetry promises.
        let (mut symmetry, mut used) = (Symmetry { variables: Vec::new(), constants: 1 }, 1);
        let sizes = [&[2, 3, 7, 11][..], &[300, 5, 2], &[5000], &[2; 12], &[4; 7]][rng.usize(..5)];
        for &size in sizes {
            let low = if size == 4 { 0 } else { rng.i64(-9..9) };
            let variable = terms.var_int(Interval::new(low, low + size - 1));
            let mut value = if rng.bool() { low + size - 1 } else { low + rng.i64(0..size) };
            if size == 4 && rng.bool() {
                value = value.min(used);
                used = used.max(value + 1);
                symmetry.variables.push(variable);
            }
            pins.push(terms.is_within(variable, &Interval::new(value, value)));
            expected.push((variable, Scalar::Int(BigInt::from(value))));
        }
        let condition = terms.all(&pins);
        let (encoding, circuit) = circuit_of(&terms, condition).unwrap();
        let Status::Holds(bits) = sweep(&terms, condition, &circuit, &[symmetry]) else { panic!("{expected:?}") };
        assert_eq!(encoding.model(&terms, circuit.values(&bits)), expected.into_iter().collect());
    }
}
