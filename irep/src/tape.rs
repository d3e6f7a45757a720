//! Evaluates a slice on many inputs at once.
//!
//! Each term is a step that fills a register with one value per lane. A boolean register is a bit mask. An integer
//! whose interval fits 64 or 128 bits uses machine arithmetic, which therefore cannot overflow.

use std::array::from_fn;

use hashbrown::HashMap;
use num_integer::Integer;
use smallvec::SmallVec;

use crate::compute::Datum;
use crate::{Model, Scalar, Sort, Term, TermId, Terms, Whole};

const LANES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bank {
    Bool,
    Narrow,
    Double,
    Wide,
    Float,
}

#[derive(Clone, Copy)]
struct Register {
    bank: Bank,
    index: usize,
}

struct Step {
    term: Term,
    result: Register,
    operands: SmallVec<[Register; 3]>,
}

#[derive(Default)]
struct Registers {
    bools: Vec<u64>,
    narrow: Vec<[i64; LANES]>,
    double: Vec<[i128; LANES]>,
    wide: Vec<[Whole; LANES]>,
    floats: Vec<[f64; LANES]>,
}

/// A compiled slice. Its inputs keep their values from run to run, and start at their plainest.
pub struct Tape<'a> {
    terms: &'a Terms,
    steps: Vec<Step>,
    registers: Registers,
    variables: Vec<TermId>,
    inputs: Vec<Register>,
    outputs: Vec<Register>,
}

impl<'a> Tape<'a> {
    /// The number of inputs that one run evaluates.
    pub const LANES: usize = LANES;

    pub fn new(terms: &'a Terms, roots: &[TermId]) -> Self {
        let slice = terms.slice(roots);
        let mut last_use: HashMap<TermId, TermId> = HashMap::new();
        for &term in &slice {
            last_use.extend(terms.operands(term).into_iter().map(|operand| (operand, term)));
        }
        for root in roots {
            last_use.remove(root);
        }
        let mut tape = Self {
            terms,
            steps: Vec::new(),
            registers: Registers::default(),
            variables: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
        };
        let mut homes: HashMap<TermId, Register> = HashMap::new();
        let mut free: [Vec<Register>; 5] = Default::default();
        for id in slice {
            let (term, bank) = (*terms.get(id), bank_of(terms, id));
            let operands = term.operands();
            if operands.is_empty() {
                last_use.remove(&id);
                homes.insert(id, tape.add_leaf(id, bank));
                continue;
            }
            let result = free[bank as usize].pop().unwrap_or_else(|| tape.registers.allocate(bank));
            homes.insert(id, result);
            tape.steps.push(Step { term, result, operands: operands.iter().map(|operand| homes[operand]).collect() });
            for operand in operands {
                if last_use.get(&operand) == Some(&id) {
                    last_use.remove(&operand);
                    free[homes[&operand].bank as usize].push(homes[&operand]);
                }
            }
        }
        tape.outputs = roots.iter().map(|root| homes[root]).collect();
        tape
    }

    fn add_leaf(&mut self, leaf: TermId, bank: Bank) -> Register {
        let register = self.registers.allocate(bank);
        let value = self.terms.as_scalar(leaf).unwrap_or_else(|| {
            self.variables.push(leaf);
            self.inputs.push(register);
            self.terms.plainest(leaf)
        });
        let value = Datum::from(&value);
        (0..LANES).for_each(|lane| self.registers.write(register, lane, value.clone()));
        register
    }

    /// The variables, ascending. The setters take a position in this list.
    pub fn variables(&self) -> &[TermId] {
        &self.variables
    }

    /// The number of steps in a run.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn set(&mut self, position: usize, lane: usize, value: &Scalar) {
        self.registers.write(self.inputs[position], lane, value.into());
    }

    pub fn set_bool(&mut self, position: usize, lane: usize, value: bool) {
        self.registers.write(self.inputs[position], lane, Datum::Bool(value));
    }

    /// The value must lie within the variable's interval.
    #[inline]
    pub fn set_int(&mut self, position: usize, lane: usize, value: i128) {
        match self.inputs[position] {
            Register { bank: Bank::Narrow, index } => self.registers.narrow[index][lane] = value as i64,
            register => self.registers.write(register, lane, Datum::Int(Whole::Small(value))),
        }
    }

    pub fn set_float(&mut self, position: usize, lane: usize, value: f64) {
        self.set(position, lane, &Scalar::Float(value));
    }

    pub fn run(&mut self) {
        for step in &self.steps {
            if self
                .registers
                .run_fast(self.terms, step)
                .or_else(|| self.registers.run_double(self.terms, step))
                .is_none()
            {
                self.registers.run_general(self.terms, step);
            }
        }
    }

    /// The lanes in which a boolean root held, as a mask.
    pub fn holds(&self, root: usize) -> u64 {
        let register = self.outputs[root];
        assert_eq!(register.bank, Bank::Bool, "only a boolean holds");
        self.registers.bools[register.index]
    }

    pub fn value(&self, root: usize, lane: usize) -> Scalar {
        self.registers.read(self.outputs[root], lane).into()
    }

    /// The value of a variable in one lane.
    pub fn input(&self, position: usize, lane: usize) -> Scalar {
        self.registers.read(self.inputs[position], lane).into()
    }

    pub fn model(&self, lane: usize) -> Model {
        self.variables.iter().enumerate().map(|(position, &variable)| (variable, self.input(position, lane))).collect()
    }
}

fn bank_of(terms: &Terms, term: TermId) -> Bank {
    match terms.sort(term) {
        Sort::Bool => Bank::Bool,
        Sort::Int => match terms.span(term).signed_bits() {
            Some(..=64) => Bank::Narrow,
            Some(..=128) => Bank::Double,
            _ => Bank::Wide,
        },
        Sort::Float => Bank::Float,
    }
}

fn mask(holds: impl Fn(usize) -> bool) -> u64 {
    (0..LANES).fold(0, |mask, lane| mask | u64::from(holds(lane)) << lane)
}

fn select<T: Clone>(guard: u64, yes: &[T; LANES], no: &[T; LANES]) -> [T; LANES] {
    from_fn(|lane| if guard >> lane & 1 == 1 { &yes[lane] } else { &no[lane] }.clone())
}

fn zip<T: Copy>(a: &[T; LANES], b: &[T; LANES], operator: impl Fn(T, T) -> T) -> [T; LANES] {
    from_fn(|lane| operator(a[lane], b[lane]))
}

#[inline]
fn div_mod(a: i64, b: i64) -> (i64, i64) {
    match b {
        0 => (0, 0),
        -1 => (a.wrapping_neg(), 0),
        _ if b > 0 && b & (b - 1) == 0 => (a >> b.trailing_zeros(), a & (b - 1)),
        // Dividing 32 bits is several times faster on many processors.
        _ if (a | b) >> 32 == 0 => ((a as u32 / b as u32).into(), (a as u32 % b as u32).into()),
        _ => a.div_mod_floor(&b),
    }
}

impl Registers {
    fn allocate(&mut self, bank: Bank) -> Register {
        fn push<T>(registers: &mut Vec<T>, blank: T) -> usize {
            registers.push(blank);
            registers.len() - 1
        }
        let index = match bank {
            Bank::Bool => push(&mut self.bools, 0),
            Bank::Narrow => push(&mut self.narrow, [0; LANES]),
            Bank::Double => push(&mut self.double, [0; LANES]),
            Bank::Wide => push(&mut self.wide, [Whole::ZERO; LANES]),
            Bank::Float => push(&mut self.floats, [0.0; LANES]),
        };
        Register { bank, index }
    }

    #[inline]
    fn read(&self, Register { bank, index }: Register, lane: usize) -> Datum {
        match bank {
            Bank::Bool => Datum::Bool(self.bools[index] >> lane & 1 == 1),
            Bank::Narrow => Datum::Int(self.narrow[index][lane].into()),
            Bank::Double => Datum::Int(Whole::Small(self.double[index][lane])),
            Bank::Wide => Datum::Int(self.wide[index][lane].clone()),
            Bank::Float => Datum::Float(self.floats[index][lane]),
        }
    }

    #[inline]
    fn write(&mut self, Register { bank, index }: Register, lane: usize, value: Datum) {
        match bank {
            Bank::Bool => self.bools[index] = self.bools[index] & !(1 << lane) | u64::from(value.truth()) << lane,
            Bank::Narrow => self.narrow[index][lane] = value.int().saturating_i64(),
            Bank::Double => self.double[index][lane] = value.int().saturating_i128(),
            Bank::Wide => self.wide[index][lane] = value.int().clone(),
            Bank::Float => self.floats[index][lane] = value.float(),
        }
    }

    fn run_general(&mut self, terms: &Terms, step: &Step) {
        let mut operands = [Datum::Bool(false), Datum::Bool(false), Datum::Bool(false)];
        for lane in 0..LANES {
            for (value, &register) in operands.iter_mut().zip(&step.operands) {
                *value = self.read(register, lane);
            }
            self.write(step.result, lane, terms.compute(&step.term, &operands[..step.operands.len()]));
        }
    }

    /// Runs a step on integers of up to 128 bits, or gives `None` when it needs more.
    fn run_double(&mut self, terms: &Terms, step: &Step) -> Option<()> {
        let int = |position: usize| match step.operands[position] {
            Register { bank: Bank::Narrow, index } => Some(self.narrow[index].map(i128::from)),
            Register { bank: Bank::Double, index } => Some(self.double[index]),
            _ => None,
        };
        let Register { bank, index } = step.result;
        if bank == Bank::Bool {
            let (a, b) = (int(0)?, step.operands.get(1).and_then(|_| int(1))?);
            self.bools[index] = match step.term {
                Term::Eq(..) => mask(|lane| a[lane] == b[lane]),
                Term::Le(..) => mask(|lane| a[lane] <= b[lane]),
                _ => return None,
            };
            return Some(());
        }
        let values = match step.term {
            _ if bank != Bank::Narrow && bank != Bank::Double => return None,
            Term::Ite(..) => select(self.bools[step.operands[0].index], &int(1)?, &int(2)?),
            Term::Add(..) => zip(&int(0)?, &int(1)?, i128::wrapping_add),
            Term::Sub(..) => zip(&int(0)?, &int(1)?, i128::wrapping_sub),
            Term::Mul(..) => zip(&int(0)?, &int(1)?, i128::wrapping_mul),
            Term::BitAnd(..) => zip(&int(0)?, &int(1)?, |a, b| a & b),
            Term::BitOr(..) => zip(&int(0)?, &int(1)?, |a, b| a | b),
            Term::BitXor(..) => zip(&int(0)?, &int(1)?, |a, b| a ^ b),
            Term::Clamp(_, limits) => {
                let limits = terms.stored_interval(limits);
                let low = limits.least().map_or(i128::MIN, Whole::saturating_i128);
                let high = limits.greatest().map_or(i128::MAX, Whole::saturating_i128);
                int(0)?.map(|a| a.clamp(low, high))
            }
            _ => return None,
        };
        if bank == Bank::Narrow {
            self.narrow[index] = values.map(|value| value as i64);
        } else {
            self.double[index] = values;
        }
        Some(())
    }

    /// Runs a step on machine words, or gives `None` when it needs more.
    fn run_fast(&mut self, terms: &Terms, step: &Step) -> Option<()> {
        let operand = |position: usize, bank| step.operands.get(position).filter(|found| found.bank == bank);
        let truth = |position| operand(position, Bank::Bool).map(|register| self.bools[register.index]);
        let int = |position| operand(position, Bank::Narrow).map(|register| &self.narrow[register.index]);
        let float = |position| operand(position, Bank::Float).map(|register| &self.floats[register.index]);
        let result = step.result.index;
        match step.result.bank {
            Bank::Bool => {
                self.bools[result] = match step.term {
                    Term::Not(_) => !truth(0)?,
                    Term::And(..) => truth(0)? & truth(1)?,
                    Term::Ite(..) => truth(0)? & truth(1)? | !truth(0)? & truth(2)?,
                    Term::Eq(..) if truth(0).is_some() => !(truth(0)? ^ truth(1)?),
                    Term::Eq(..) => int(0).zip(int(1)).map(|(a, b)| mask(|lane| a[lane] == b[lane]))?,
                    Term::Le(..) => int(0).zip(int(1)).map(|(a, b)| mask(|lane| a[lane] <= b[lane]))?,
                    Term::FloatCompare(relation, ..) => {
                        float(0).zip(float(1)).map(|(a, b)| mask(|lane| relation.compute(a[lane], b[lane])))?
                    }
                    Term::Member(table, _) => {
                        int(0).map(|a| mask(|lane| terms.get_table(table).get(a[lane]).is_some()))?
                    }
                    Term::FloatTest(test, _) => float(0).map(|a| mask(|lane| test.compute(a[lane])))?,
                    _ => return None,
                }
            }
            Bank::Narrow => {
                self.narrow[result] = match step.term {
                    Term::Ite(..) => select(truth(0)?, int(1)?, int(2)?),
                    Term::Add(..) => zip(int(0)?, int(1)?, i64::wrapping_add),
                    Term::Sub(..) => zip(int(0)?, int(1)?, i64::wrapping_sub),
                    Term::Mul(..) => zip(int(0)?, int(1)?, i64::wrapping_mul),
                    Term::FloorDiv(..) => zip(int(0)?, int(1)?, |a, b| div_mod(a, b).0),
                    Term::FloorMod(..) => zip(int(0)?, int(1)?, |a, b| div_mod(a, b).1),
                    Term::BitAnd(..) => zip(int(0)?, int(1)?, |a, b| a & b),
                    Term::BitOr(..) => zip(int(0)?, int(1)?, |a, b| a | b),
                    Term::BitXor(..) => zip(int(0)?, int(1)?, |a, b| a ^ b),
                    Term::Shl(..) => zip(int(0)?, int(1)?, |a, count| a << count.clamp(0, 63)),
                    Term::Shr(..) => zip(int(0)?, int(1)?, |a, count| a >> count.clamp(0, 63)),
                    Term::Clamp(_, limits) => {
                        let limits = terms.stored_interval(limits);
                        let (low, high) = (limits.low_i64(), limits.high_i64());
                        int(0)?.map(|a| a.clamp(low, high))
                    }
                    Term::Lookup(table, _) => {
                        let table = terms.get_table(table);
                        int(0)?.map(|a| table.get(a).unwrap_or(table.default))
                    }
                    Term::FloatToInt(_) => float(0)?.map(|a| if a.is_finite() { a as i64 } else { 0 }),
                    _ => return None,
                }
            }
            Bank::Float => {
                self.floats[result] = match step.term {
                    Term::Ite(..) => select(truth(0)?, float(1)?, float(2)?),
                    Term::FloatUnary(operator, _) => float(0)?.map(|a| operator.compute(a)),
                    Term::FloatBinary(operator, ..) => zip(float(0)?, float(1)?, |a, b| operator.compute(a, b)),
                    Term::IntToFloat(_) => int(0)?.map(|a| a as f64),
                    _ => return None,
                }
            }
            Bank::Double | Bank::Wide => return None,
        }
        Some(())
    }
}
