//! Forks, joins and facts.

use irep::{Evaluator, Fork, Interval, Path, Scalar, Sort, TermId, Terms};

use crate::pool::{LANES, Pool};
use crate::seeds;

/// A path, and the sampled inputs that take it.
type Traced = (Path, u64);

fn lanes(mask: u64) -> impl Iterator<Item = usize> {
    (0..LANES).filter(move |lane| mask >> lane & 1 == 1)
}

fn mask_of(pool: &Pool, condition: TermId) -> u64 {
    let holds = |lane: &usize| Evaluator::new(&pool.terms, &pool.models[*lane]).holds(condition);
    (0..LANES).filter(holds).fold(0, |mask, lane| mask | 1 << lane)
}

fn check_facts(pool: &mut Pool, (path, mask): &Traced, seed: u64) {
    assert_eq!(mask_of(pool, path.guard()), *mask, "seed {seed}");
    for entry in &pool.entries {
        let terms = &mut pool.terms;
        let forms = [path.simplify(terms, entry.term), path.narrow(terms, entry.term)];
        let shown = || format!("seed {seed}:\n{}\nwhen\n{}", terms.display(entry.term), terms.display(path.guard()));
        let admits: Box<dyn Fn(usize) -> bool> = match terms.sort(entry.term) {
            Sort::Bool => {
                let decided = path.decide(terms, entry.term);
                Box::new(move |lane| decided != Some(!entry.truth(lane)))
            }
            Sort::Int => {
                let bounds = path.bounds(terms, entry.term);
                Box::new(move |lane| bounds.holds(&entry.int(lane).into()))
            }
            Sort::Float => {
                let bounds = path.float_bounds(terms, entry.term);
                Box::new(move |lane| bounds.contains(entry.float(lane)))
            }
        };
        assert!(lanes(*mask).all(admits), "{}", shown());
        for form in forms.into_iter().filter(|&form| form != entry.term) {
            let value = |lane: usize| -> Scalar { Evaluator::new(terms, &pool.models[lane]).eval(form) };
            assert!(lanes(*mask).all(|lane| value(lane) == entry.values[lane]), "{}", shown());
        }
    }
}

fn join(pool: &mut Pool, a: &Traced, b: &Traced, seed: u64) -> Traced {
    let (path, selector) = Path::join(&mut pool.terms, &a.0, &b.0);
    assert_eq!(mask_of(pool, selector) & (a.1 | b.1), a.1, "seed {seed}");
    (path, a.1 | b.1)
}

#[test]
fn facts_hold_on_every_input_of_a_path() {
    for seed in seeds(300) {
        let mut pool = Pool::new(seed, 50);
        let may_drop = seed % 2 == 1;
        let mut live: Vec<Traced> = vec![(Path::root(), u64::MAX)];
        for _ in 0..14 {
            let (mut path, mask) = live.swap_remove(pool.random.usize(..live.len()));
            let condition = pool.pick(Sort::Bool);
            let (yes, no) = (mask & condition.mask(), mask & !condition.mask());
            let next = match pool.random.u8(..6) {
                0 if !live.is_empty() => {
                    let other = live.swap_remove(pool.random.usize(..live.len()));
                    join(&mut pool, &(path, mask), &other, seed)
                }
                1 if may_drop && yes != 0 => {
                    assert!(path.assume(&mut pool.terms, condition.term), "seed {seed}");
                    (path, yes)
                }
                _ => match path.fork(&mut pool.terms, condition.term) {
                    Fork::True => (path, yes),
                    Fork::False => (path, no),
                    Fork::Both(holds, fails) => {
                        let mut sides = [(holds, yes), (fails, no)];
                        pool.random.shuffle(&mut sides);
                        let [kept, other] = sides;
                        live.push(other);
                        kept
                    }
                },
            };
            check_facts(&mut pool, &next, seed);
            live.push(next);
        }
        pool.random.shuffle(&mut live);
        let whole = live.into_iter().reduce(|a, b| join(&mut pool, &a, &b, seed)).unwrap();
        check_facts(&mut pool, &whole, seed);
        assert!(may_drop || whole.0.is_root(), "seed {seed}");
    }
}

fn both(path: &Path, terms: &mut Terms, condition: TermId) -> (Path, Path) {
    let Fork::Both(yes, no) = path.fork(terms, condition) else { panic!("both sides are possible") };
    (yes, no)
}

fn word(terms: &mut Terms) -> TermId {
    terms.var_int(Interval::new(i64::MIN, i64::MAX))
}

#[test]
fn a_range_check_decides_the_later_ones() {
    let mut terms = Terms::default();
    let (i, n) = (word(&mut terms), terms.var_int(Interval::new(0, 8)));
    let (negative, below, short) = (terms.is_negative(i), terms.lt(i, n), terms.at_most(n, &5.into()));
    let mut path = Path::root();
    for condition in [short, terms.not(negative), below] {
        assert!(path.assume(&mut terms, condition));
    }
    assert_eq!((path.bounds(&terms, i), path.bounds(&terms, n)), (Interval::new(0, 4), Interval::new(1, 5)));
    let (lowest, wrapped, next) = (terms.neg(n), terms.add(i, n), terms.offset(i, &1.into()));
    let around = terms.floor_mod(next, n);
    for condition in [terms.le(lowest, i), terms.le(i, n), terms.ne(i, n), terms.lt(around, n)] {
        assert_eq!(path.decide(&terms, condition), Some(true), "{}", terms.display(condition));
    }
    let index = terms.ite(negative, wrapped, i);
    assert_eq!(path.simplify(&mut terms, index), i);
}

#[test]
fn a_selector_resolves_what_was_merged_under_it() {
    let mut terms = Terms::default();
    let (p, q, x, y) = (terms.var_bool(), terms.var_bool(), word(&mut terms), word(&mut terms));
    let (outer, rest) = both(&Path::root(), &mut terms, p);
    let (a, b) = both(&outer, &mut terms, q);
    let (others, _) = Path::join(&mut terms, &rest, &b);
    let (root, selector) = Path::join(&mut terms, &a, &others);
    assert!(root.is_root());
    let merged = terms.ite(selector, x, y);
    let (yes, no) = both(&root, &mut terms, selector);
    assert_eq!((yes.simplify(&mut terms, merged), no.simplify(&mut terms, merged)), (x, y));
}

/// The terms that a loop with an exit and a raise in each iteration costs.
fn cost_of_loop(iterations: i64, deepest_first: bool) -> usize {
    let mut terms = Terms::default();
    let (mut path, mut exits) = (Path::root(), Vec::new());
    for _ in 0..iterations {
        let (leaves, raises) = (terms.var_bool(), terms.var_bool());
        let (exit, rest) = both(&path, &mut terms, leaves);
        path = both(&rest, &mut terms, raises).1;
        exits.push(exit);
    }
    assert!(path.descends_from(&Path::root()) && !path.descends_from(&exits[1]));
    assert_eq!(path.shared_depth(&exits[3]), 6);
    exits.push(path);
    if deepest_first {
        exits.reverse();
    }
    let joined = exits.into_iter().reduce(|a, b| Path::join(&mut terms, &a, &b).0).unwrap();
    assert!(!joined.is_root());
    terms.len()
}

#[test]
fn a_long_loop_costs_linear_space_in_either_order() {
    for deepest_first in [false, true] {
        assert!(cost_of_loop(10_000, deepest_first) <= 11 * cost_of_loop(1_000, deepest_first));
    }
}
