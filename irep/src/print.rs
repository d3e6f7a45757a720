//! Prints an equation as guarded single assignments.
//!
//! A term that is shared, or too long to read in place, is defined on a line of its own before its first use.
//! `name#n` is the nth value of one of the user's names; the printer's own names start with `%`.

use std::fmt::Write;

use bumpalo::Bump;
use hashbrown::HashMap;

use crate::domain::Domain;
use crate::{
    Equation, FloatBinary, FloatCompare, FloatTest, FloatUnary, Location, PropertyKind, Sort, Term, TermId, Terms,
};

/// A term whose text is longer gets a name.
const LONGEST_INLINE: usize = 60;

impl Equation {
    /// The text of `verify show ssa`.
    pub fn display(&self, terms: &Terms) -> String {
        let arena = Bump::new();
        let mut printer = Printer::new(terms, &arena, &self.roots());
        printer.heading("inputs", self.draws.is_empty());
        for draw in self.draws.iter().filter(|draw| !terms.is_constant(draw.value)) {
            printer.declare_input(draw.value, draw.guard);
        }
        printer.heading("assignments", self.assignments.is_empty());
        let mut versions: HashMap<&str, u32> = HashMap::new();
        for assignment in &self.assignments {
            let version = versions.entry(&assignment.name).and_modify(|count| *count += 1).or_insert(1);
            let name = format!("{}#{version}", assignment.name.escape_debug());
            printer.assign(&name, assignment.value, assignment.guard, &assignment.location);
        }
        printer.heading("properties", self.properties.is_empty());
        for property in &self.properties {
            let when = printer.text(property.guard).0;
            let (what, place) = (describe(&property.kind), place(&property.location));
            printer.line(format_args!("{what} when {when}{place}"));
        }
        printer.output
    }

    /// Every term that the equation names.
    pub fn roots(&self) -> Vec<TermId> {
        let draws = self.draws.iter().flat_map(|draw| [draw.guard, draw.value]);
        let assignments = self.assignments.iter().flat_map(|assignment| [assignment.guard, assignment.value]);
        draws.chain(assignments).chain(self.properties.iter().map(|property| property.guard)).collect()
    }
}

impl Terms {
    /// One term, after the definitions that it needs.
    pub fn display(&self, term: TermId) -> String {
        let arena = Bump::new();
        let mut printer = Printer::new(self, &arena, &[term]);
        let text = printer.text(term).0;
        printer.output + text
    }
}

fn describe(kind: &PropertyKind) -> String {
    match kind {
        PropertyKind::Exception { class, .. } => format!("raises {}", class.escape_debug()),
        PropertyKind::Unknown { reason, detail } => format!("unknown ({}: {detail:?})", reason.name()),
        PropertyKind::Assertion => "reaches an assertion".to_owned(),
        PropertyKind::Branch { taken } => format!("branch {}", if *taken { "taken" } else { "not taken" }),
        PropertyKind::Frontier => "is left to another path".to_owned(),
        PropertyKind::Completion => "completes".to_owned(),
        PropertyKind::Note { topic, text } => format!("notes {} {text:?}", topic.name()),
    }
}

fn place(location: &Location) -> String {
    if location.line == 0 { String::new() } else { format!("  // {}:{}", location.file.escape_debug(), location.line) }
}

/// A term's text, and whether it can be an operand without parentheses.
#[derive(Clone, Copy)]
struct Text<'a>(&'a str, bool);

struct Printer<'a> {
    terms: &'a Terms,
    arena: &'a Bump,
    uses: HashMap<TermId, u32>,
    texts: HashMap<TermId, Text<'a>>,
    counts: HashMap<&'static str, u32>,
    output: String,
}

impl<'a> Printer<'a> {
    fn new(terms: &'a Terms, arena: &'a Bump, roots: &[TermId]) -> Self {
        let mut uses = HashMap::new();
        let inner = terms.slice(roots).into_iter().filter(|&term| !matches!(terms.get(term), Term::Not(_)));
        for used in inner.flat_map(|term| terms.operands(term)).chain(roots.iter().copied()) {
            *uses.entry(terms.literal(used).0).or_default() += 1;
        }
        Self { terms, arena, uses, texts: HashMap::new(), counts: HashMap::new(), output: String::new() }
    }

    fn line(&mut self, text: std::fmt::Arguments<'_>) {
        writeln!(self.output, "  {text}").expect("a string takes any text");
    }

    fn heading(&mut self, title: &str, is_empty: bool) {
        self.output += &format!("{title}:{}\n", if is_empty { " none" } else { "" });
    }

    fn fresh_name(&mut self, prefix: &'static str) -> &'a str {
        let count = self.counts.entry(prefix).and_modify(|count| *count += 1).or_insert(1);
        bumpalo::format!(in self.arena, "%{}{}", prefix, count).into_bump_str()
    }

    fn condition(&mut self, guard: TermId) -> String {
        if guard == TermId::TRUE { String::new() } else { format!(" when {}", self.text(guard).0) }
    }

    fn declare_input(&mut self, variable: TermId, guard: TermId) {
        let condition = self.condition(guard);
        self.declare(variable, "in", &condition);
    }

    fn declare(&mut self, variable: TermId, prefix: &'static str, condition: &str) {
        let name = self.fresh_name(prefix);
        let sort = match self.terms.domain(variable) {
            Domain::Bool(_) => "bool".to_owned(),
            Domain::Int(interval) => format!("int in {interval}"),
            Domain::Float(_) => "float".to_owned(),
        };
        self.line(format_args!("{name}: {sort}{condition}"));
        self.texts.insert(variable, Text(name, true));
    }

    fn assign(&mut self, name: &str, value: TermId, guard: TermId, location: &Location) {
        let condition = self.condition(guard);
        let text = match self.texts.get(&value) {
            None if !self.terms.operands(value).is_empty() => {
                self.needs(value).into_iter().for_each(|operand| _ = self.text(operand));
                self.render(value)
            }
            _ => self.text(value),
        };
        self.line(format_args!("{name} = {}{condition}{}", text.0, place(location)));
        let is_unnamed = !self.texts.get(&value).is_some_and(|known| known.0.contains('#') && known.1);
        if is_unnamed && !self.terms.is_constant(value) {
            self.texts.insert(value, Text(self.arena.alloc_str(name), true));
        }
    }

    /// The terms whose texts go into this one's. A negated comparison is printed as the opposite one.
    fn needs(&self, term: TermId) -> crate::Operands {
        match *self.terms.get(term) {
            Term::Not(atom) if self.has_opposite(atom) => self.terms.operands(atom),
            node => node.operands(),
        }
    }

    fn has_opposite(&self, atom: TermId) -> bool {
        matches!(self.terms.get(atom), Term::Le(..) | Term::Eq(..))
    }

    fn text(&mut self, root: TermId) -> Text<'a> {
        let mut pending = vec![root];
        while let Some(&term) = pending.last() {
            if let Some(missing) = self.needs(term).into_iter().find(|operand| !self.texts.contains_key(operand)) {
                pending.push(missing);
                continue;
            }
            pending.pop();
            match self.terms.get(term) {
                _ if self.texts.contains_key(&term) => {}
                Term::Var(_) => self.declare(term, "any", ""),
                _ => self.define(term),
            }
        }
        self.texts[&root]
    }

    fn define(&mut self, term: TermId) {
        let mut text = self.render(term);
        let is_shared = self.uses.get(&term).is_some_and(|&uses| uses > 1) && text.0.len() > LONGEST_INLINE / 3;
        if is_shared || text.0.len() > LONGEST_INLINE {
            let name = self.fresh_name(if self.terms.sort(term) == Sort::Bool { "g" } else { "t" });
            self.line(format_args!("{name} = {}", text.0));
            text = Text(name, true);
        }
        self.texts.insert(term, text);
    }

    fn render(&self, term: TermId) -> Text<'a> {
        let operands: Vec<Text<'_>> = self.needs(term).iter().map(|operand| self.texts[operand]).collect();
        let tight = |position: usize| match operands[position] {
            Text(text, true) => text.to_owned(),
            Text(text, false) => format!("({text})"),
        };
        let infix = |operator: &str| (format!("{} {operator} {}", tight(0), tight(1)), false);
        let call = |name: &str| {
            (format!("{name}({})", operands.iter().map(|text| text.0).collect::<Vec<_>>().join(", ")), true)
        };
        let (text, is_tight) = match *self.terms.get(term) {
            Term::Bool(value) => (value.to_string(), true),
            Term::Int(_) | Term::Big(_) => (self.terms.span(term).nearest(&0.into()).to_string(), true),
            Term::Float(bits) => (format!("{:?}", f64::from_bits(bits)), true),
            Term::Var(_) => unreachable!("a variable is declared"),
            Term::Ite(..) => (format!("{} ? {} : {}", tight(0), tight(1), tight(2)), false),
            Term::Not(atom) => match self.terms.get(atom) {
                Term::Le(..) => infix(">"),
                Term::Eq(..) => infix("!="),
                _ => (format!("!{}", tight(0)), true),
            },
            Term::And(..) => infix("&&"),
            Term::Eq(..) | Term::FloatCompare(FloatCompare::Eq, ..) => infix("=="),
            Term::Le(..) | Term::FloatCompare(FloatCompare::Le, ..) => infix("<="),
            Term::FloatCompare(FloatCompare::Lt, ..) => infix("<"),
            Term::Add(..) | Term::FloatBinary(FloatBinary::Add, ..) => infix("+"),
            Term::Sub(..) | Term::FloatBinary(FloatBinary::Sub, ..) => infix("-"),
            Term::Mul(..) | Term::FloatBinary(FloatBinary::Mul, ..) => infix("*"),
            Term::IntRatio(..) | Term::FloatBinary(FloatBinary::Div, ..) => infix("/"),
            Term::FloorDiv(..) => infix("//"),
            Term::FloorMod(..) => infix("%"),
            Term::BitAnd(..) => infix("&"),
            Term::BitOr(..) => infix("|"),
            Term::BitXor(..) => infix("^"),
            Term::Shl(..) => infix("<<"),
            Term::Shr(..) => infix(">>"),
            Term::Clamp(..) => (format!("clamp({}, {})", operands[0].0, self.terms.span(term)), true),
            Term::Member(table, _) => call(&format!("in_{}", self.terms.get_table(table).name)),
            Term::Lookup(table, _) => call(&self.terms.get_table(table).name),
            Term::FloatUnary(operator, _) => call(match operator {
                FloatUnary::Neg => "neg",
                FloatUnary::Abs => "abs",
                FloatUnary::Sqrt => "sqrt",
                FloatUnary::Floor => "floor",
                FloatUnary::Ceil => "ceil",
                FloatUnary::Trunc => "trunc",
                FloatUnary::Nearest => "round",
            }),
            Term::FloatBinary(FloatBinary::Fmod, ..) => call("fmod"),
            Term::FloatTest(FloatTest::Nan, _) => call("is_nan"),
            Term::FloatTest(FloatTest::Infinite, _) => call("is_infinite"),
            Term::FloatTest(FloatTest::Negative, _) => call("sign_bit"),
            Term::IntToFloat(_) => call("float"),
            Term::FloatToInt(_) => call("int"),
            Term::FloatToBits(_) => call("to_bits"),
            Term::FloatFromBits(_) => call("from_bits"),
            Term::Apply(function, _) => call(function.name()),
        };
        Text(self.arena.alloc_str(&text), is_tight)
    }
}
