use irep::{Evaluator, Interval, Model, Scalar, TermId, Terms};

use super::Automata;
use crate::generator::Generator;

#[test]
fn what_holds_is_never_ruled_out() {
    for seed in 0..3000 {
        let mut generator = Generator::new(seed, [2, 3, 5, 9, 64][seed as usize % 5]);
        (generator.max_variables, generator.has_floats) = (1 + seed as usize % 4, seed % 7 == 0);
        let (mut automata, mut condition) = (Automata::default(), TermId::TRUE);
        for depth in [0, 1, 2, 3, 3, 2] {
            let (test, size) = (generator.bool(depth), generator.int(depth));
            let Generator { terms, model, .. } = &mut generator;
            let holds = Evaluator::new(terms, model).holds(test);
            let (test, opposite) = if holds { (test, terms.not(test)) } else { (terms.not(test), test) };
            condition = terms.and(condition, test);
            assert!(!automata.refute(terms, condition, None), "seed {seed}");

            automata.refute(terms, opposite, None);
            for (original, expected) in [(condition, true), (opposite, false)] {
                let residue = automata.residue(terms, original, usize::MAX).unwrap_or(original);
                assert_eq!(Evaluator::new(terms, model).holds(residue), expected, "seed {seed}");
            }
            let Scalar::Int(value) = Evaluator::new(terms, model).eval(size) else { panic!("it is an int") };
            let range = automata.range(terms, condition, size, None).unwrap_or_else(Interval::all);
            assert!(range.holds(&(&value).into()), "seed {seed}");
        }
    }
}

/// A text of up to 40 characters, and how many of them are in `first..=last`.
fn counted(terms: &mut Terms, first: i64, last: i64) -> (TermId, TermId) {
    let length = terms.var_int(Interval::new(0, 40));
    let points: Vec<TermId> = (0..40).map(|_| terms.var_code_point(0x10_ffff)).collect();
    terms.note_drawn_text(length, points.clone());
    let mut count = terms.int(0);
    for (position, point) in (1..).zip(points) {
        let marks = [terms.at_least(length, &position.into()), terms.is_within(point, &Interval::new(first, last))];
        let mark = terms.all(&marks);
        let one = terms.bool_to_int(mark);
        count = terms.add(count, one);
    }
    (length, count)
}

#[test]
fn a_count_of_characters_is_read_exactly() {
    let (terms, mut automata) = (&mut Terms::default(), Automata::default());
    let (length, digits) = counted(terms, 48, 57);
    let (too_many, is_short) = (terms.lt(length, digits), terms.at_most(length, &7.into()));
    assert!(automata.refute(terms, too_many, None));
    assert_eq!(automata.range(terms, is_short, digits, None), Some(Interval::new(0, 7)));

    let many = terms.at_least(digits, &33.into());
    assert!(!automata.refute(terms, many, None));
    let model: Model = automata.guess(terms, many).expect("it was built");
    assert!(Evaluator::new(terms, &model).holds(many));
}
