//! Concrete runs that go deep: large counts, and long inputs of a simple pattern. It gives candidates, never a proof.
//!
//! An input is a few *genes*, one for each parameter or so, which keeps it short to vary, to shrink and to print.

use irep::{Interval, Location, Scalar};
use num_bigint::BigInt;
use symex::{Feedback, Inputs, Settings, Supplier};

use super::{Engine, Finding, Turn};
use crate::{Checker, Reach, Replay};

/// The bound on sizes of a job that has none. A draw from just this range is taken for a size.
const LONGEST: u32 = 70_001;
/// How large the counts of each round are. They lie just past where a byte, the stack, a float or a word runs out.
const SCALES: [i128; 5] = [300, 1100, 5000, 66_000, 1_100_000];
/// The other engines find what lies within this many iterations.
const SHALLOW: i128 = 16;
const MOST_CONSTANTS: usize = 4;
const GENES: usize = 6;
/// The loop iterations and calls of one run, at least, and for each unit of its scale.
const LEAST_STEPS: u64 = 150_000;
const STEPS_PER_UNIT: u64 = 30;
const RUN_OVERHEAD: u64 = 2000;
/// However short the runs are, a turn makes at most one at each scale for so much of its work.
const WORK_PER_TRY: u64 = 150_000;
const HUGE: i128 = 1 << 62;
const LETTER: i128 = b'a' as i128;

#[derive(Clone, Copy, PartialEq)]
struct Gene {
    /// A scalar, or the length of a sequence.
    number: i128,
    items: Pattern,
}

#[derive(Clone, Copy, PartialEq)]
enum Pattern {
    Same(i128),
    Alternating(i128, i128),
    /// In steps of this from 0.
    Ramp(i128),
}

const PATTERNS: [Pattern; 7] = [
    Pattern::Same(LETTER),
    Pattern::Same(HUGE),
    Pattern::Same(1),
    Pattern::Same(0),
    Pattern::Ramp(1),
    Pattern::Ramp(-1),
    Pattern::Alternating(LETTER, LETTER + 1),
];

impl Pattern {
    fn item(self, position: i128) -> i128 {
        match self {
            Self::Same(item) => item,
            Self::Alternating(even, odd) => [even, odd][(position % 2) as usize],
            Self::Ramp(step) => position * step,
        }
    }
}

/// Turns genes into draws. The last gene also gives all later draws, as the items of one more sequence.
struct Reader<'g> {
    genes: &'g [Gene],
    read: usize,
    /// The sequence that is being drawn: its gene, and how many items it has had.
    filling: Option<(Gene, i128)>,
    draws: Vec<Scalar>,
}

impl Reader<'_> {
    /// The next gene, or else the next item of a sequence.
    fn next(&mut self) -> Result<Gene, i128> {
        let is_filling = self.filling.is_some_and(|(gene, done)| done < gene.number);
        if !is_filling && self.read < self.genes.len() {
            self.read += 1;
            let gene = self.genes[self.read - 1];
            if self.read < self.genes.len() {
                return Ok(gene);
            }
            self.filling = Some((gene, 0));
        }
        let Some((gene, done)) = self.filling.as_mut().filter(|(gene, done)| *done < gene.number) else {
            return Err(0);
        };
        *done += 1;
        Err(gene.items.item(*done - 1))
    }

    fn number(&mut self) -> i128 {
        self.next().map_or_else(|item| item, |gene| gene.number)
    }
}

impl Supplier for Reader<'_> {
    fn bool(&mut self) -> bool {
        let truth = self.number() % 2 != 0;
        self.draws.push(Scalar::Bool(truth));
        truth
    }

    fn int(&mut self, range: &Interval) -> BigInt {
        let number = match (self.next(), *range == Interval::new(0, LONGEST.into())) {
            (Ok(gene), true) => {
                self.filling = Some((Gene { number: gene.number.min(LONGEST.into()), ..gene }, 0));
                gene.number
            }
            (Ok(gene), false) => gene.number,
            (Err(item), true) => item.min(1),
            (Err(item), false) => item,
        };
        let number = range.nearest(&BigInt::from(number).into()).to_big();
        self.draws.push(Scalar::Int(number.clone()));
        number
    }

    fn float(&mut self) -> f64 {
        let number = self.number() as f64;
        self.draws.push(Scalar::Float(number));
        number
    }

    fn text(&mut self, longest: usize, greatest: u32) -> Vec<u32> {
        let gene = self.next().unwrap_or_else(|item| Gene { number: 1, items: Pattern::Same(item) });
        let point = |position| match gene.items {
            Pattern::Ramp(_) => gene.items.item(position).rem_euclid(256) as u32,
            _ => gene.items.item(position).clamp(0, greatest.into()) as u32,
        };
        let points: Vec<_> = (0..gene.number.min(longest as i128)).map(point).collect();
        self.draws.push(Scalar::Int(points.len().into()));
        self.draws.extend(points.iter().map(|&point| Scalar::Int(point.into())));
        points
    }
}

pub(crate) struct LongRuns {
    constants: Vec<i128>,
    /// Numbers that get past the checks on the input.
    admitted: [i128; GENES],
    /// How many inputs have been tried at each scale.
    tried: [usize; SCALES.len()],
    chance: fastrand::Rng,
    feedback: Feedback,
    spent: u64,
}

impl Default for LongRuns {
    fn default() -> Self {
        let (constants, admitted, tried, feedback) = Default::default();
        Self { constants, admitted, tried, chance: fastrand::Rng::with_seed(1), feedback, spent: 0 }
    }
}

impl Engine for LongRuns {
    fn advance(&mut self, checker: &mut Checker, turn: Turn) {
        checker.announce("making long runs");
        let mut job = checker.job.clone();
        if job.reach == Reach::AnyLength {
            (job.bounds.items, job.bounds.str_length) = (LONGEST, LONGEST);
        }
        checker.as_variant(job, checker.budget.clone(), |checker| {
            let end = self.spent + turn.work();
            for (round, &scale) in SCALES.iter().enumerate() {
                let share = self.spent + end.saturating_sub(self.spent) / (SCALES.len() - round).min(3) as u64;
                // A run at this scale must be able to end within the turn.
                let most = self.tried[round] + (turn.work() / WORK_PER_TRY) as usize;
                while self.tried[round] < most
                    && self.spent < share
                    && scale as u64 * 20 < turn.work()
                    && checker.may_go_on()
                {
                    let genes = self.invent(round);
                    self.attempt(checker, genes, scale);
                }
            }
        });
    }
}

impl LongRuns {
    /// Takes the constants of the program, and the draws of an input that gets to its loops.
    pub fn learn(&mut self, constants: Vec<i128>, draws: &[Scalar]) {
        self.constants = constants;
        for (number, draw) in self.admitted.iter_mut().zip(draws) {
            *number = match draw {
                Scalar::Bool(truth) => (*truth).into(),
                Scalar::Int(value) => value.try_into().unwrap_or(HUGE),
                Scalar::Float(value) => *value as i128,
            }
            .clamp(-HUGE, HUGE);
        }
    }

    /// The inputs of a round that are not left to chance: all genes are large, or each alone is, or all are just where
    /// the program has a constant.
    fn planned(&self, round: usize) -> Vec<[Gene; GENES]> {
        let (scale, least) = (SCALES[round], round.checked_sub(1).map_or(SHALLOW, |before| SCALES[before]));
        let mut all: Vec<_> = PATTERNS.map(|items| [Gene { number: scale, items }; GENES]).into();
        let constants = self.constants.iter().map(|it| it.abs()).filter(|it| (least..scale).contains(it));
        for number in constants.take(MOST_CONSTANTS).flat_map(|it| [it, it + 1, it + 2]) {
            all.push([Gene { number, items: PATTERNS[0] }; GENES]);
        }
        for large in 0..GENES - 1 {
            let number = |position: usize| if position == large { scale } else { self.admitted[position].min(scale) };
            all.push(std::array::from_fn(|position| Gene { number: number(position), items: Pattern::Same(1) }));
        }
        all
    }

    fn invent(&mut self, round: usize) -> [Gene; GENES] {
        let (scale, count) = (SCALES[round], self.tried[round]);
        self.tried[round] += 1;
        if let Some(&genes) = self.planned(round).get(count) {
            return genes;
        }
        std::array::from_fn(|position| {
            let number = match self.chance.u8(..8) {
                0..3 => scale + self.chance.i128(0..2),
                3..5 => self.admitted[position],
                5 => self.constant(),
                _ => self.chance.i128(0..20),
            };
            let items = match self.chance.u8(..5) {
                0..2 => Pattern::Same(self.constant()),
                2 => Pattern::Alternating(self.constant(), self.constant()),
                _ => PATTERNS[self.chance.usize(..PATTERNS.len())],
            };
            Gene { number, items }
        })
    }

    fn constant(&mut self) -> i128 {
        let constant = self.chance.choice(&self.constants).copied().unwrap_or(2);
        constant + [0, 0, 1, -1][self.chance.usize(..4)]
    }

    fn execute(&mut self, checker: &mut Checker, genes: &[Gene], scale: i128) -> (Replay, usize) {
        let step_limit = LEAST_STEPS.max(scale as u64 * STEPS_PER_UNIT).min(checker.job.step_limit);
        let (deadline, record_branches) = (Some(checker.deadline), checker.settings.record_branches);
        let settings = Settings { step_limit, size_limit: 1 << 20, deadline, record_branches, ..Settings::default() };
        let mut reader = Reader { genes, read: 0, filling: None, draws: Vec::new() };
        self.feedback.start(false, 0);
        let (outcome, transcript) =
            checker.workspace.execute(&checker.job, Inputs::Supplied(&mut reader, &mut self.feedback), &settings);
        self.spent += self.feedback.work + RUN_OVERHEAD + reader.draws.len() as u64;
        checker.ledger.draft.stats.fuzz_runs += 1;
        (Replay { inputs: reader.draws, outcome, transcript }, reader.read)
    }

    /// Runs an input. If it fails, submits the plainest that fails in the same way.
    fn attempt(&mut self, checker: &mut Checker, mut genes: [Gene; GENES], scale: i128) {
        let fault = |replay: &Replay| -> Option<(String, Option<Location>)> {
            replay.outcome.failure.as_ref().map(|failure| (failure.class.clone(), failure.stack.last().cloned()))
        };
        let (mut best, used) = self.execute(checker, &genes, scale);
        if !checker.is_news(&best) {
            return;
        }
        // A plainer input is not worth losing the time to replay it.
        let reserve = checker.time_left() / 2;
        let mut keeps = |genes: &mut [Gene; GENES], position: usize, gene: Gene| {
            let mut changed = *genes;
            changed[position] = gene;
            let tried = (checker.time_left() > reserve).then(|| self.execute(checker, &changed, scale).0);
            tried
                .filter(|replay| fault(replay) == fault(&best))
                .map(|replay| (best, *genes) = (replay, changed))
                .is_some()
        };
        for position in 0..used {
            let gene = genes[position];
            PATTERNS[..4]
                .iter()
                .take_while(|&&it| it != gene.items)
                .any(|&items| keeps(&mut genes, position, Gene { items, ..gene }));
            let (sign, mut low) = (gene.number.signum(), 0);
            // Small numbers first, since a run on one is cheap.
            while low < genes[position].number.abs() {
                let middle = ((low + genes[position].number.abs()) / 2).min(low * 16);
                let smaller = Gene { number: middle * sign, ..genes[position] };
                if !keeps(&mut genes, position, smaller) {
                    low = middle + 1;
                }
            }
        }
        checker.submit(Finding::Candidate(best.inputs));
    }
}
