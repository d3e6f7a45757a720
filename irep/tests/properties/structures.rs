//! The trie, rounding, and the equation's printer and checker.

use std::collections::BTreeMap;

use irep::number::rounding;
use irep::{Assignment, Draw, Equation, Interval, Location, Property, PropertyKind, TermId, Terms, Trie};
use num_bigint::BigInt;

use crate::seeds;

#[test]
fn a_trie_is_a_map_whose_versions_are_independent() {
    for seed in seeds(200) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut versions = vec![(Trie::<u32>::default(), BTreeMap::new())];
        for step in 0..60 {
            let (mut trie, mut map) = versions[random.usize(..versions.len())].clone();
            let known = random.choice(map.keys().copied()).filter(|_| random.bool());
            let key = known.unwrap_or_else(|| random.u32(..) >> random.choice([0, 20, 26, 29]).unwrap());
            match random.u8(..4) {
                0 => assert_eq!(trie.remove(key), map.remove(&key)),
                1 => assert_eq!(trie.get_mut(key).map(|value| *value += 1), map.get_mut(&key).map(|value| *value += 1)),
                _ => {
                    trie.insert(key, step);
                    map.insert(key, step);
                }
            }
            assert_eq!((trie.get(key), trie.is_empty()), (map.get(&key), map.is_empty()));
            let (other, other_map) = &versions[random.usize(..versions.len())];
            let (mut patched, mut visited) = (map.clone(), Vec::new());
            trie.differences(other, |key, own, others| {
                assert_eq!(own, map.get(&key));
                visited.push(key);
                patched.remove(&key);
                patched.extend(others.map(|&value| (key, value)));
            });
            assert!(visited.is_sorted() && patched == *other_map, "seed {seed}");
            versions.push((trie, map));
        }
    }
}

#[test]
fn ratios_round_as_decimal_parsing_does() {
    let mut random = fastrand::Rng::with_seed(0);
    for _ in seeds(5_000) {
        let (digits, exponent) = (random.i128(..) >> random.u8(..127), random.i32(-370..320));
        let ten = |exponent: i32| BigInt::from(10).pow(exponent.max(0) as u32);
        let expected: f64 = format!("{digits}e{exponent}").parse().unwrap();
        assert_eq!(rounding::ratio(&(ten(exponent) * digits), &ten(-exponent)).to_bits(), expected.to_bits());
    }
}

#[test]
fn an_equation_prints_as_guarded_assignments() {
    let mut terms = Terms::default();
    let x = terms.var_int(Interval::new(-9, 9));
    let (negative, negated, five) = (terms.is_negative(x), terms.neg(x), terms.int(5));
    let size = terms.ite(negative, negated, x);
    let square = terms.mul(size, size);
    let at = |line| Location { file: "a.py".into(), line, ..Location::default() };
    let assign = |guard, name: &str, value, line| Assignment { guard, name: name.into(), value, location: at(line) };
    let kind = PropertyKind::Exception { class: "AssertionError".into(), explicit: false, about_none: None };
    let mut equation = Equation {
        draws: vec![Draw { guard: TermId::TRUE, value: x }],
        assignments: vec![
            assign(TermId::TRUE, "x", x, 1),
            assign(negative, "x", negated, 3),
            assign(TermId::TRUE, "y", size, 4),
        ],
        properties: vec![Property { guard: terms.lt(five, square), kind, location: at(5) }],
    };
    insta::assert_snapshot!(equation.display(&terms), @r"
    inputs:
      %in1: int in [-9, 9]
    assignments:
      x#1 = %in1  // a.py:1
      x#2 = 0 - x#1 when x#1 <= -1  // a.py:3
      y#1 = (x#1 <= -1) ? x#2 : x#1  // a.py:4
    properties:
      raises AssertionError when (y#1 * y#1) > 5  // a.py:5
    ");
    assert_eq!(equation.check(&terms), Ok(()));
    equation.draws.push(equation.draws[0]);
    assert!(equation.check(&terms).unwrap_err().contains("drawn twice"));
}
