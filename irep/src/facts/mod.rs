//! What the conditions along a path imply about terms.
//!
//! A fact narrows one term's domain. An ordering of two integers is a fact about the term for their difference.
//! Both learning and asking stop after a fixed number of steps, so they may miss a consequence but never invent one.

mod learn;
mod order;
mod query;

use std::rc::Rc;

use smallvec::SmallVec;

use crate::domain::Domain;
use crate::{TermId, Terms, Trie};

#[derive(Clone)]
enum Fact {
    Truth(bool),
    Number(Rc<Domain>),
}

impl Fact {
    fn domain(&self) -> &Domain {
        match self {
            Self::Truth(true) => &Domain::Bool(Some(true)),
            Self::Truth(false) => &Domain::Bool(Some(false)),
            Self::Number(domain) => domain,
        }
    }
}

/// Cloning takes constant time.
#[derive(Clone, Default)]
pub(crate) struct Facts {
    /// By term. A boolean is filed under the one of its two forms that is no `Not`.
    known: Trie<Fact>,
    /// For a term, the known conditions that may say more once it does. After `all(x > 0 for x in xs)`, each new
    /// lower bound on the length bounds another item.
    watchers: Trie<SmallVec<[TermId; 4]>>,
    /// How many changes led here, to tell which of two relatives is nearer their ancestor.
    changes: u32,
}

impl Facts {
    pub const fn new() -> Self {
        Self { known: Trie::new(), watchers: Trie::new(), changes: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// What is on record about exactly this term.
    #[inline]
    pub fn recorded(&self, term: TermId) -> Option<&Domain> {
        self.known.get(term.0).map(Fact::domain)
    }

    fn record(&mut self, term: TermId, domain: Domain) {
        let fact = match domain {
            Domain::Bool(None) => return,
            Domain::Bool(Some(truth)) => Fact::Truth(truth),
            number => Fact::Number(Rc::new(number)),
        };
        self.known.insert(term.0, fact);
        self.changes += 1;
    }

    /// Records a domain of one term, and none of its consequences.
    pub fn narrow(&mut self, terms: &Terms, term: TermId, domain: &Domain) {
        let known = self.shallow(terms, term);
        if let Some(narrowed) = known.intersect(domain).filter(|narrowed| narrowed != known) {
            self.record(term, narrowed);
        }
    }

    /// What holds wherever `a` or `b` does. Both descend from `self`.
    pub fn shared_by(&self, a: &Self, b: &Self) -> Self {
        let (near, far) = if a.changes <= b.changes { (a, b) } else { (b, a) };
        let mut shared = self.clone();
        self.known.differences(&near.known, |key, old, new| {
            let (term, old) = (TermId(key), old.map(Fact::domain));
            if let Some(new) = new.map(Fact::domain).filter(|&new| Some(new) != old)
                && let Some(other) = far.recorded(term)
            {
                let hull = new.hull(other);
                if Some(&hull) != old {
                    shared.record(term, hull);
                }
            }
        });
        shared
    }
}
