//! Writes facts and states as Python, by the names that the source has for their terms.

use std::collections::BTreeMap;

use irep::{Evaluator, FloatBinary, FloatCompare, FloatTest, Model, Scalar, Sort, Term, TermId, Whole};
use symex::induction::{Part, Relation, Subject};

use super::guesses::{Guesses, count_of};
use super::logic::{Fact, Logic, Substitution};

const MOST_SHOWN: usize = 8;
const MOST_DIGITS: usize = 40;
/// A term that has more parts than this is not worth reading.
const MOST_PARTS: u32 = 200;

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Bits,
    Sum,
    Product,
    Atom,
}

type Text = Option<(String, Level)>;

pub(super) struct Writer<'w, 'r> {
    logic: &'w mut Logic<'r>,
    names: Vec<(String, Part)>,
    wordings: Vec<(TermId, String, TermId)>,
    /// Puts what has a name in the place of an equal variable that has none, such as the position of an iterator.
    aliases: Substitution,
    fuel: u32,
}

/// Words the values that some names have under a model.
pub(super) fn describe_state(logic: &Logic, names: &[(String, Part)], model: &Model) -> Option<String> {
    let (mut evaluator, mut shown) = (Evaluator::new(logic.terms, model), Vec::new());
    for (name, part) in names.iter().filter(|it| !it.0.starts_with("loop_entry(")) {
        if let &Part::Scalar(term) = part
            && !logic.terms.is_constant(term)
        {
            let value = literal(&evaluator.eval(term));
            let digits = value.trim_start_matches('-').len();
            let value = if digits > MOST_DIGITS { format!("{}... ({digits} digits)", &value[..8]) } else { value };
            shown.push((term, format!("{name} = {value}")));
        }
    }
    // The newest terms are those that the loop changes.
    let oldest =
        shown.iter().map(|it| it.0).collect::<std::collections::BTreeSet<_>>().into_iter().rev().nth(MOST_SHOWN - 1);
    let shown: Vec<_> = shown.into_iter().filter(|it| Some(it.0) >= oldest).map(|it| it.1).collect();
    (!shown.is_empty()).then(|| shown.join(", "))
}

fn literal(value: &Scalar) -> String {
    match value {
        Scalar::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        Scalar::Int(number) => number.to_string(),
        Scalar::Float(number) if number.is_finite() => format!("{number:?}"),
        Scalar::Float(number) => format!("float('{}')", number.to_string().to_lowercase()),
    }
}

impl<'w, 'r> Writer<'w, 'r> {
    pub fn new(logic: &'w mut Logic<'r>, relation: &Relation, guesses: &Guesses) -> Self {
        let mut names = relation.names.clone();
        if !matches!(relation.subject, Subject::Loop | Subject::InnerLoop) {
            names.push(("depth".to_owned(), Part::Scalar(count_of(relation))));
        }
        let is_taken =
            |name: &&str| names.iter().any(|it| it.0.split(|it: char| !it.is_alphanumeric()).any(|word| word == *name));
        let free = ["k", "j", "m", "k_"].into_iter().find(|name| !is_taken(name)).unwrap_or("k__");
        names.push((free.to_owned(), Part::Scalar(logic.index)));
        let mut aliases = guesses.definitions(logic);
        aliases.retain(|&(it, _)| {
            logic.is_variable(it) && logic.read(it).is_none() && names.iter().all(|name| name.1 != Part::Scalar(it))
        });
        Self { logic, names, wordings: guesses.wordings.clone(), aliases: Substitution::of(aliases), fuel: 0 }
    }

    /// An operand of `and`. It is empty if the names make the fact trivial, and `None` if they cannot state it.
    pub fn fact(&mut self, fact: Fact) -> Option<String> {
        self.fuel = MOST_PARTS;
        if let Some((_, wording, measure)) =
            self.wordings.iter().find(|it| it.0 == fact.body && fact.case == TermId::TRUE).cloned()
        {
            return Some(wording.replace("{}", &self.at(measure, Level::Bits)?));
        }
        let [case, body] = [fact.case, fact.body].map(|term| self.logic.apply(&mut self.aliases, term));
        let Some(range) = fact.range else {
            let whole = self.logic.terms.implies(case, body);
            return if whole == TermId::TRUE { Some(String::new()) } else { self.at(whole, Level::And) };
        };
        let [low, high] = range.map(|end| self.logic.apply(&mut self.aliases, end));
        let start =
            if self.logic.terms.as_i64(low) == Some(0) { String::new() } else { self.at(low, Level::Choice)? + ", " };
        let (body, index) = (self.at(body, Level::Or)?, self.at(self.logic.index, Level::Atom)?);
        let all = format!("all({body} for {index} in range({start}{}))", self.at(high, Level::Choice)?);
        let otherwise = self.logic.terms.not(case);
        Some(if case == TermId::TRUE { all } else { format!("({} or {all})", self.at(otherwise, Level::Or)?) })
    }

    /// Joins each two facts that bound a term from both sides into an equality.
    pub fn pair_up(&mut self, facts: &mut Vec<Fact>) {
        for position in (0..facts.len()).rev() {
            let fact = facts[position];
            let terms = &mut *self.logic.terms;
            let (atom, holds) = terms.literal(fact.body);
            let Term::Le(a, b) = *terms.get(atom) else { continue };
            let [low, high] = if holds { [a, b] } else { [terms.offset(b, &1.into()), a] };
            let converse = Fact { body: terms.le(high, low), ..fact };
            if let Some(other) = facts[..position].iter().position(|&it| it == converse) {
                facts[other].body = terms.eq(low, high);
                facts.remove(position);
            }
        }
    }

    fn at(&mut self, term: TermId, least: Level) -> Option<String> {
        self.fuel = self.fuel.checked_sub(1)?;
        self.write(term).map(|(text, level)| if level < least { format!("({text})") } else { text })
    }

    fn name(&self, part: Part) -> Option<&str> {
        self.names.iter().find(|it| it.1 == part).map(|it| it.0.as_str())
    }

    fn write(&mut self, term: TermId) -> Text {
        if let Some(value) = self.logic.terms.as_scalar(term) {
            return Some((literal(&value), Level::Atom));
        }
        if let Some(name) = self.name(Part::Scalar(term)) {
            return Some((name.to_owned(), if name.ends_with(" is None") { Level::Comparison } else { Level::Atom }));
        }
        if let Some((array, index)) = self.logic.read(term) {
            let index = self.at(index, Level::Choice)?;
            if let Some(summand) = self.logic.summand_of(array) {
                let (summand, bound) = (self.at(summand, Level::Choice)?, self.at(self.logic.index, Level::Atom)?);
                return Some((format!("sum({summand} for {bound} in range({index}))"), Level::Atom));
            }
            return Some((self.name(Part::Array(array))?.replacen("{}", &index, 1), Level::Atom));
        }
        let is_int = |it: &Self, operand| it.logic.terms.sort(operand) == Sort::Int;
        match *self.logic.terms.get(term) {
            // Terms store an equality with the least value as an order.
            Term::Le(a, b) if self.is_least_remainder(a, b) => self.comparison(a, b, "==", 0),
            Term::Le(a, b) => self.comparison(a, b, "<=", 0),
            Term::Eq(a, b) if is_int(self, a) => self.comparison(a, b, "==", 0),
            Term::Eq(a, b) => self.infix(a, "==", b, Level::Comparison, [Level::Bits; 2]),
            Term::And(a, b) => self.infix(a, "and", b, Level::And, [Level::And; 2]),
            Term::Not(inner) => self.negation(inner),
            Term::Ite(guard, yes, no) => {
                let [guard, yes] = [self.at(guard, Level::Or)?, self.at(yes, Level::Or)?];
                Some((format!("{yes} if {guard} else {}", self.at(no, Level::Choice)?), Level::Choice))
            }
            Term::Add(..) | Term::Sub(..) => {
                let (parts, constant) = self.linear(&[(term, Whole::ONE)]);
                Some((self.sum(parts, constant)?, Level::Sum))
            }
            Term::Mul(a, b) if self.logic.terms.is_constant(b) => self.product(b, "*", a),
            Term::Mul(a, b) | Term::FloatBinary(FloatBinary::Mul, a, b) => self.product(a, "*", b),
            Term::FloorDiv(a, b) => self.product(a, "//", b),
            Term::FloorMod(a, b) => self.product(a, "%", b),
            Term::FloatBinary(FloatBinary::Div, a, b) | Term::IntRatio(a, b) => self.product(a, "/", b),
            Term::FloatBinary(FloatBinary::Add, a, b) => {
                self.infix(a, "+", b, Level::Sum, [Level::Sum, Level::Product])
            }
            Term::FloatBinary(FloatBinary::Sub, a, b) => {
                self.infix(a, "-", b, Level::Sum, [Level::Sum, Level::Product])
            }
            Term::BitAnd(a, b) => self.infix(a, "&", b, Level::Bits, [Level::Sum; 2]),
            Term::BitOr(a, b) => self.infix(a, "|", b, Level::Bits, [Level::Sum; 2]),
            Term::BitXor(a, b) => self.infix(a, "^", b, Level::Bits, [Level::Sum; 2]),
            // It is the operand itself wherever the run has used it.
            Term::Clamp(inner, _) => self.write(inner),
            Term::IntToFloat(a) => Some((format!("float({})", self.at(a, Level::Choice)?), Level::Atom)),
            Term::FloatCompare(relation, a, b) => {
                let symbol = match relation {
                    FloatCompare::Eq => "==",
                    FloatCompare::Lt => "<",
                    FloatCompare::Le => "<=",
                };
                self.infix(a, symbol, b, Level::Comparison, [Level::Bits; 2])
            }
            Term::FloatTest(FloatTest::Nan, a) => self.infix(a, "!=", a, Level::Comparison, [Level::Bits; 2]),
            Term::FloatTest(FloatTest::Infinite, a) => {
                Some((format!("abs({}) == float('inf')", self.at(a, Level::Choice)?), Level::Comparison))
            }
            _ => None,
        }
    }

    fn is_least_remainder(&self, term: TermId, limit: TermId) -> bool {
        let terms = &self.logic.terms;
        matches!(terms.get(term), Term::FloorMod(..))
            && terms.as_i64(limit) == Some(0)
            && terms.span(term).is_non_negative()
    }

    fn negation(&mut self, inner: TermId) -> Text {
        let terms = &self.logic.terms;
        match *terms.get(inner) {
            _ if self.name(Part::Scalar(inner)).is_some() => {
                Some((format!("not {}", self.at(inner, Level::Not)?), Level::Not))
            }
            Term::Le(a, b) => self.comparison(b, a, "<=", 1),
            Term::Eq(a, b) if terms.sort(a) == Sort::Int => self.comparison(a, b, "!=", 0),
            Term::And(a, b) => self.infix(terms.not(a), "or", terms.not(b), Level::Or, [Level::Or; 2]),
            _ => Some((format!("not {}", self.at(inner, Level::Not)?), Level::Not)),
        }
    }

    fn infix(&mut self, a: TermId, symbol: &str, b: TermId, level: Level, least: [Level; 2]) -> Text {
        Some((format!("{} {symbol} {}", self.at(a, least[0])?, self.at(b, least[1])?), level))
    }

    fn product(&mut self, a: TermId, symbol: &str, b: TermId) -> Text {
        self.infix(a, symbol, b, Level::Product, [Level::Product, Level::Atom])
    }

    /// Relates `a + excess` to `b`, with no subtraction on either side.
    fn comparison(&mut self, a: TermId, b: TermId, mut symbol: &str, excess: i64) -> Text {
        let (parts, constant) = self.linear(&[(a, Whole::ONE), (b, Whole::MINUS_ONE)]);
        let mut constant = constant.plus(excess);
        let (mut left, right): (Vec<_>, Vec<_>) = parts.into_iter().partition(|it| it.1.is_positive());
        let mut right: Vec<_> = right.into_iter().map(|(part, factor)| (part, -&factor)).collect();
        if symbol == "<=" && constant == Whole::ONE && !right.is_empty() {
            (symbol, constant) = ("<", Whole::ZERO);
        }
        if left.is_empty() {
            (left, right, constant) = (right, left, -&constant);
            symbol = [("<=", ">="), ("<", ">")].into_iter().find(|it| it.0 == symbol).map_or(symbol, |it| it.1);
        }
        let ends = if constant.is_positive() && !right.is_empty() {
            [constant, Whole::ZERO]
        } else {
            [Whole::ZERO, -&constant]
        };
        let [first, second] = ends;
        Some((format!("{} {symbol} {}", self.sum(left, first)?, self.sum(right, second)?), Level::Comparison))
    }

    /// Opens the sums that have no name.
    fn linear(&self, multiples: &[(TermId, Whole)]) -> (Vec<(TermId, Whole)>, Whole) {
        let (terms, mut pending, mut parts, mut constant) =
            (&self.logic.terms, BTreeMap::new(), Vec::new(), Whole::ZERO);
        let add = |pending: &mut BTreeMap<TermId, Whole>, term, factor: &Whole| {
            let known = pending.entry(term).or_insert(Whole::ZERO);
            *known = &*known + factor;
        };
        multiples.iter().for_each(|(term, factor)| add(&mut pending, *term, factor));
        while let Some((term, factor)) = pending.pop_last() {
            match *terms.get(term) {
                _ if factor.is_zero() => {}
                _ if let Some(value) = terms.as_whole(term) => constant = &constant + &(&value * &factor),
                _ if self.name(Part::Scalar(term)).is_some() => parts.push((term, factor)),
                Term::Add(a, b) => [a, b].into_iter().for_each(|it| add(&mut pending, it, &factor)),
                Term::Sub(a, b) => {
                    [(a, factor.clone()), (b, -&factor)].iter().for_each(|it| add(&mut pending, it.0, &it.1))
                }
                Term::Mul(a, b) if let Some(scale) = terms.as_whole(b) => add(&mut pending, a, &(&scale * &factor)),
                Term::Clamp(inner, _) => add(&mut pending, inner, &factor),
                _ => parts.push((term, factor)),
            }
        }
        parts.sort_by_key(|(term, factor)| (factor.is_negative(), *term));
        (parts, constant)
    }

    fn sum(&mut self, parts: Vec<(TermId, Whole)>, constant: Whole) -> Option<String> {
        let mut pieces = Vec::new();
        for (part, factor) in parts {
            let is_plain_product = matches!(self.logic.terms.get(part), Term::Mul(..));
            let text = match factor.abs() {
                size if size == Whole::ONE && (factor.is_positive() || !pieces.is_empty()) => {
                    self.at(part, Level::Product)?
                }
                size if size == Whole::ONE => self.at(part, Level::Atom)?,
                size => {
                    format!("{size} * {}", self.at(part, if is_plain_product { Level::Product } else { Level::Atom })?)
                }
            };
            pieces.push((factor.is_negative(), text));
        }
        pieces.extend(
            (!constant.is_zero() || pieces.is_empty()).then(|| (constant.is_negative(), constant.abs().to_string())),
        );
        let sign =
            |position: usize, is_negative: bool| [["", "-"], [" + ", " - "]][position.min(1)][usize::from(is_negative)];
        Some(
            pieces
                .into_iter()
                .enumerate()
                .map(|(position, (is_negative, text))| sign(position, is_negative).to_owned() + &text)
                .collect(),
        )
    }
}
