//! The condition under which a state runs.
//!
//! Paths form a tree, in which each adds one condition to its parent. Every path has a random weight, and a fork
//! splits its parent's. When the weights of joined paths add up to their ancestor's, all its parts have come together
//! again, in whatever order, and the join is that ancestor. A false match has a chance of 2**-128.

use std::cell::Cell;
use std::rc::Rc;

use crate::domain::Domain;
use crate::facts::Facts;
use crate::{FloatRange, Interval, Sort, Term, TermId, Terms};

/// How many nodes are opened to decide a condition.
const DECIDE_BUDGET: u32 = 40;
/// How many nodes are opened to bound a number.
const BOUNDS_BUDGET: u32 = 160;
/// The same for each side of a merged integer. Those are many, and a solver finds their bounds easily.
const MERGE_BUDGET: u32 = 12;
/// How many consequences of a condition are recorded.
const LEARN_BUDGET: usize = 96;
/// The same for the condition of a join, whose sides have been learnt already.
const JOIN_BUDGET: usize = 8;

type Link = Option<Rc<Node>>;

struct Node {
    parent: Link,
    /// An ancestor, chosen so that any other is a logarithmic number of steps away.
    skip: Link,
    depth: u32,
    /// What this path adds to its parent.
    condition: TermId,
    guard: TermId,
    weight: u128,
    /// The parent's facts when this path left it.
    inherited: Facts,
    /// The conjunction of the conditions below the ancestor at some depth, as last worked out.
    since: Cell<(u32, TermId)>,
}

impl Drop for Node {
    /// Frees a long chain without recursion.
    fn drop(&mut self) {
        self.skip = None;
        let mut next = self.parent.take();
        while let Some(mut node) = next.and_then(Rc::into_inner) {
            node.skip = None;
            next = node.parent.take();
        }
    }
}

/// A guard, with the facts that it implies. Cloning takes constant time.
#[derive(Clone, Default)]
pub struct Path {
    node: Link,
    facts: Facts,
}

pub enum Fork {
    True,
    False,
    /// Where the condition holds, and where it does not.
    Both(Path, Path),
}

impl Path {
    pub const fn root() -> Self {
        Self { node: None, facts: Facts::new() }
    }

    #[inline]
    pub fn is_root(&self) -> bool {
        self.node.is_none()
    }

    #[inline]
    pub fn guard(&self) -> TermId {
        self.node.as_ref().map_or(TermId::TRUE, |node| node.guard)
    }

    /// Decides a condition from the facts alone.
    pub fn decide(&self, terms: &Terms, condition: TermId) -> Option<bool> {
        terms.as_bool(condition).or_else(|| self.facts.domain(terms, condition, DECIDE_BUDGET).truth())
    }

    pub fn fork(&self, terms: &mut Terms, condition: TermId) -> Fork {
        let decided = |holds| if holds { Fork::True } else { Fork::False };
        if let Some(holds) = self.decide(terms, condition) {
            return decided(holds);
        }
        let Some(yes) = self.facts_with(terms, condition) else { return Fork::False };
        let Some(no) = self.facts_with(terms, terms.not(condition)) else { return Fork::True };
        let share = terms.random.u128(..);
        Fork::Both(
            self.child(terms, condition, share, yes),
            self.child(terms, terms.not(condition), weight(&self.node).wrapping_sub(share), no),
        )
    }

    /// Adds a condition to the guard. Gives `false`, and changes nothing, when the facts refute it.
    pub fn assume(&mut self, terms: &mut Terms, condition: TermId) -> bool {
        if let Some(holds) = self.decide(terms, condition) {
            return holds;
        }
        let Some(facts) = self.facts_with(terms, condition) else { return false };
        let weight = terms.random.u128(..);
        *self = self.child(terms, condition, weight, facts);
        true
    }

    /// Adds to the facts a condition that the guard is known to imply.
    pub fn learn(&mut self, terms: &mut Terms, condition: TermId) {
        if let Some(facts) = self.facts_with(terms, condition) {
            self.facts = facts;
        }
    }

    fn facts_with(&self, terms: &mut Terms, condition: TermId) -> Option<Facts> {
        let mut facts = self.facts.clone();
        facts.learn(terms, condition, LEARN_BUDGET).ok().map(|()| facts)
    }

    fn child(&self, terms: &mut Terms, condition: TermId, weight: u128, facts: Facts) -> Self {
        let parent = &self.node;
        let (near, own_depth) = (skip(parent), depth(parent));
        let far = skip(near);
        let node = Node {
            parent: parent.clone(),
            skip: if own_depth - depth(near) == depth(near) - depth(far) { far } else { parent }.clone(),
            depth: own_depth + 1,
            condition,
            guard: terms.and(self.guard(), condition),
            weight,
            inherited: self.facts.clone(),
            since: Cell::new((own_depth, condition)),
        };
        Self { node: Some(Rc::new(node)), facts }
    }

    /// Joins two disjoint paths. Also gives a selector, which holds on `a` and fails on `b`, and which tests only what
    /// was added since they forked.
    pub fn join(terms: &mut Terms, a: &Self, b: &Self) -> (Self, TermId) {
        let shared = a.shared_depth(b);
        let (Some(a_first), Some(b_first)) = (a.first_below(shared), b.first_below(shared)) else {
            // One path holds the other. Being disjoint from it too, the inner one has no inputs.
            return if depth(&a.node) == shared { (a.clone(), TermId::TRUE) } else { (b.clone(), TermId::FALSE) };
        };
        let ancestor = Self { node: a_first.parent.clone(), facts: a_first.inherited.clone() };
        let weight_sum = weight(&a.node).wrapping_add(weight(&b.node));
        let is_complete = weight_sum == weight(&ancestor.node);
        let (selector, either) = if a_first.condition == terms.not(b_first.condition) {
            let selector = a_first.condition;
            if is_complete {
                return (ancestor, selector);
            }
            let (a_rest, b_rest) = (a.added_since(terms, shared + 1), b.added_since(terms, shared + 1));
            (selector, terms.ite(selector, a_rest, b_rest))
        } else {
            let (a_added, b_added) = (a.added_since(terms, shared), b.added_since(terms, shared));
            let selector = if a_added < b_added { a_added } else { terms.not(b_added) };
            (selector, if is_complete { TermId::TRUE } else { terms.or(a_added, b_added) })
        };
        if either == TermId::TRUE {
            return (ancestor, selector);
        }
        let shared_facts = ancestor.facts.shared_by(&a.facts, &b.facts);
        let mut facts = shared_facts.clone();
        if facts.learn(terms, either, JOIN_BUDGET).is_err() {
            facts = shared_facts;
        }
        (ancestor.child(terms, either, weight_sum, facts), selector)
    }

    /// On the join of two paths, keeps the bounds of a number that is `a.1` on the path `a.0` and `b.1` on `b.0`.
    pub fn keep_bounds(&mut self, terms: &Terms, merged: TermId, a: (&Self, TermId), b: (&Self, TermId)) {
        let budget = if terms.sort(merged) == Sort::Float { BOUNDS_BUDGET } else { MERGE_BUDGET };
        let [a, b] = [a, b].map(|(path, term)| path.facts.domain(terms, term, budget));
        self.facts.narrow(terms, merged, &a.hull(&b));
    }

    /// On a join, keeps the bounds that a float has on one `side`, for wherever that side's `selector` holds again.
    pub fn keep_bounds_where(&mut self, terms: &mut Terms, selector: TermId, side: &Self, float: TermId) {
        let bounds = side.float_bounds(terms, float);
        if bounds.is_finite() && bounds != self.float_bounds(terms, float) {
            let (low, high) = (terms.float(bounds.low), terms.float(bounds.high));
            let (above, below) = (terms.float_le(low, float), terms.float_le(float, high));
            let within = terms.and(above, below);
            let implication = terms.implies(selector, within);
            self.learn(terms, implication);
        }
    }

    fn first_below(&self, ancestor_depth: u32) -> Option<&Node> {
        ancestor_at(&self.node, ancestor_depth + 1).as_deref().filter(|node| node.depth > ancestor_depth)
    }

    /// The conjunction of the conditions below an ancestor. Remembering it keeps a loop's many exits linear.
    fn added_since(&self, terms: &mut Terms, ancestor_depth: u32) -> TermId {
        let mut unknown = Vec::new();
        let mut added = TermId::TRUE;
        let mut link = &self.node;
        while let Some(node) = link.as_deref().filter(|node| node.depth > ancestor_depth) {
            let (known_depth, known) = node.since.get();
            if known_depth == ancestor_depth {
                added = known;
                break;
            }
            unknown.push(node);
            link = &node.parent;
        }
        for node in unknown.into_iter().rev() {
            added = terms.and(added, node.condition);
            node.since.set((ancestor_depth, added));
        }
        added
    }

    /// The depth of the nearest common ancestor, which is greater for closer relatives.
    pub fn shared_depth(&self, other: &Self) -> u32 {
        let level = depth(&self.node).min(depth(&other.node));
        let (mut a, mut b) = (ancestor_at(&self.node, level), ancestor_at(&other.node, level));
        while let (Some(x), Some(y)) = (a, b)
            && !Rc::ptr_eq(x, y)
        {
            (a, b) = if same(&x.skip, &y.skip) { (&x.parent, &y.parent) } else { (&x.skip, &y.skip) };
        }
        depth(a)
    }

    /// Whether `other` is this path or one of its ancestors, so that this one implies it.
    pub fn descends_from(&self, other: &Self) -> bool {
        same(ancestor_at(&self.node, depth(&other.node)), &other.node)
    }

    /// The interval of an integer on this path.
    pub fn bounds(&self, terms: &Terms, term: TermId) -> Interval {
        self.facts.domain(terms, term, BOUNDS_BUDGET).int().clone()
    }

    /// The range of a float on this path.
    pub fn float_bounds(&self, terms: &Terms, term: TermId) -> FloatRange {
        self.facts.domain(terms, term, BOUNDS_BUDGET).float()
    }

    /// A term that equals `term` on this path: a constant if the facts leave one value, or else the arm that they select.
    pub fn simplify(&self, terms: &mut Terms, term: TermId) -> TermId {
        if self.facts.is_empty() || terms.is_constant(term) {
            return term;
        }
        let domain = self.facts.domain(terms, term, DECIDE_BUDGET);
        terms.constant_for(&domain).unwrap_or_else(|| self.strip(terms, term))
    }

    fn strip(&self, terms: &mut Terms, term: TermId) -> TermId {
        if terms.sort(term) == Sort::Int {
            let (base, offset) = terms.split_offset(term);
            let arm = self.selected_arm(terms, base);
            return terms.offset(arm, &offset);
        }
        if terms.sort(term) == Sort::Float {
            return self.selected_arm(terms, term);
        }
        let (atom, holds) = terms.literal(term);
        let arm = self.selected_arm(terms, atom);
        terms.signed(arm, holds)
    }

    fn selected_arm(&self, terms: &Terms, mut term: TermId) -> TermId {
        loop {
            term = match *terms.get(term) {
                Term::Ite(guard, yes, no) => match self.decide(terms, guard) {
                    Some(holds) => {
                        if holds {
                            yes
                        } else {
                            no
                        }
                    }
                    None => return term,
                },
                Term::And(a, b) if self.decide(terms, a) == Some(true) => b,
                Term::And(a, b) if self.decide(terms, b) == Some(true) => a,
                _ => return term,
            };
        }
    }

    /// Like [`Self::simplify`], and also builds this path's bounds into an integer when they are materially tighter.
    pub fn narrow(&self, terms: &mut Terms, term: TermId) -> TermId {
        if self.facts.is_empty() || terms.is_constant(term) || terms.sort(term) != Sort::Int {
            return self.simplify(terms, term);
        }
        let bounds = self.bounds(terms, term);
        if let Some(constant) = terms.constant_for(&Domain::Int(bounds.clone())) {
            return constant;
        }
        let stripped = self.strip(terms, term);
        match bounds.intersect(terms.span(stripped)) {
            Some(bounds) if is_materially_tighter(&bounds, terms.span(stripped)) => terms.clamp(stripped, &bounds),
            _ => stripped,
        }
    }
}

/// Whether `inner` saves bits or settles a sign.
fn is_materially_tighter(inner: &Interval, outer: &Interval) -> bool {
    let signs = |interval: &Interval| (interval.is_non_negative(), interval.is_positive(), interval.is_negative());
    let saves_bits = inner.signed_bits().is_some_and(|bits| outer.signed_bits().is_none_or(|outer| bits < outer));
    saves_bits || signs(inner) != signs(outer)
}

fn depth(link: &Link) -> u32 {
    link.as_ref().map_or(0, |node| node.depth)
}

fn weight(link: &Link) -> u128 {
    link.as_ref().map_or(0, |node| node.weight)
}

fn skip(link: &Link) -> &Link {
    link.as_ref().map_or(link, |node| &node.skip)
}

fn same(a: &Link, b: &Link) -> bool {
    a.as_ref().map(Rc::as_ptr) == b.as_ref().map(Rc::as_ptr)
}

/// The ancestor at a depth, or the path itself when it is no deeper.
fn ancestor_at(mut link: &Link, level: u32) -> &Link {
    while let Some(node) = link.as_ref().filter(|node| node.depth > level) {
        link = if depth(&node.skip) >= level { &node.skip } else { &node.parent };
    }
    link
}
