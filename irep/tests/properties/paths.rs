//! Forks, joins and facts.

use irep::{Evaluator, Fork, Interval, Path, Scalar, Sort, TermId, Terms};

use crate::pool::{Entry, LANES, Pool};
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
    let (mut path, selector) = Path::join(&mut pool.terms, &a.0, &b.0);
    let sort = pool.random.choice([Sort::Int, Sort::Float]).unwrap();
    let (yes, no) = (pool.pick(sort), pool.pick(sort));
    let term = pool.terms.ite(selector, yes.term, no.term);
    path.keep_bounds(&pool.terms, term, (&a.0, yes.term), (&b.0, no.term));
    let float = pool.pick(Sort::Float).term;
    path.keep_bounds_where(&mut pool.terms, selector, &a.0, float);
    let selected = mask_of(pool, selector);
    let value = |lane: usize| if selected >> lane & 1 == 1 { &yes } else { &no }.values[lane].clone();
    pool.entries.push(Entry { term, values: (0..LANES).map(value).collect() });
    assert_eq!(mask_of(pool, selector) & (a.1 | b.1), a.1, "seed {seed}");
    (path, a.1 | b.1)
}

#[test]
fn facts_hold_on_every_input_of_a_path() {
    for seed in seeds(200) {
        let mut pool = Pool::new(seed, 50);
        let may_drop = seed % 2 == 1;
        let mut has_empty_side = false;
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
                        has_empty_side |= yes == 0 || no == 0;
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
        // A join that folds to its ancestor takes over the weight of a side with no inputs, which then counts twice.
        assert!(may_drop || has_empty_side || whole.0.is_root(), "seed {seed}");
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

#[test]
fn a_bound_on_every_item_applies_once_the_item_exists() {
    let mut terms = Terms::default();
    let (length, items) = (terms.var_int(Interval::new(0, 4)), [(); 4].map(|()| word(&mut terms)));
    let digit = Interval::new(0, 9);
    let all = items.iter().enumerate().rev().fold(TermId::TRUE, |rest, (position, &item)| {
        let (absent, fits) = (terms.at_most(length, &(position as i64).into()), terms.is_within(item, &digit));
        let both = terms.and(fits, rest);
        terms.or(absent, both)
    });
    let mut path = both(&Path::root(), &mut terms, all).0;
    for (position, item) in (1..).zip(items) {
        assert_ne!(path.bounds(&terms, item), digit);
        let present = terms.at_least(length, &position.into());
        path = both(&path, &mut terms, present).0;
        assert_eq!(path.bounds(&terms, item), digit);
    }
}

#[test]
fn orderings_of_floats_hold_on_every_input() {
    use irep::{FloatBinary::*, FloatCompare::*, FloatRange, Model};
    let points = [f64::NEG_INFINITY, -3.0, -1.0, -0.0, 0.0, 0.1, 1.0, 3.0, 1e308, f64::INFINITY, f64::NAN];
    let mut decided_count = 0;
    for seed in seeds(3000) {
        let (mut terms, mut random) = (Terms::default(), fastrand::Rng::with_seed(seed));
        let mut numbers = vec![terms.var_float(), terms.var_float(), terms.var_float()];
        let model: Model = numbers.iter().map(|&x| (x, Scalar::Float(random.choice(points).unwrap()))).collect();
        let mut bounds = vec![terms.float(0.0), terms.float(1.0), terms.float(-5.0), terms.float(5.0)];
        bounds.extend(&numbers);
        let mut path = Path::root();
        for _ in 0..16 {
            let (a, b) = (*random.choice(&numbers).unwrap(), *random.choice(&bounds).unwrap());
            let (a, b) = if random.bool() { (a, b) } else { (b, a) };
            let condition = terms.float_compare(random.choice([Lt, Le]).unwrap(), a, b);
            let holds = Evaluator::new(&terms, &model).holds(condition);
            let known = if holds { condition } else { terms.not(condition) };
            path.learn(&mut terms, known);
        }
        let operators = [(); 2].map(|()| random.choice([Add, Sub, Mul, Div]).unwrap());
        for _ in 0..8 {
            let [a, b] = [(); 2].map(|()| *random.choice(&numbers).unwrap());
            let result = terms.float_binary(random.choice(operators).unwrap(), a, b);
            let Scalar::Float(value) = Evaluator::new(&terms, &model).eval(result) else { unreachable!() };
            assert!(FloatRange::contains(path.float_bounds(&terms, result), value), "seed {seed}");
            for other in numbers.clone() {
                for condition in [terms.float_le(result, other), terms.float_lt(result, other)] {
                    let Some(decided) = path.decide(&terms, condition) else { continue };
                    assert_eq!(decided, Evaluator::new(&terms, &model).holds(condition), "seed {seed}");
                    decided_count += 1;
                }
            }
            numbers.push(result);
        }
    }
    assert!(decided_count > 10_000);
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
