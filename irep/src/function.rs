//! Functions that we can compute but not encode. A solver knows only their bounds.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::compute::Datum;
use crate::domain::Domain;
use crate::number::{rounding, special};
use crate::{FloatRange, FloatUnary, Interval, Scalar, Sort, Whole};

const INFINITY: f64 = f64::INFINITY;

macro_rules! functions {
    ($($(#[$doc:meta])* $variant:ident $name:literal ($($argument:ident),+) -> $result:ident;)+) => {
        /// The float functions give what C's give: NaN outside their domains, and an infinity at a pole or on overflow.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function { $($(#[$doc])* $variant),+ }

        impl Function {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            pub fn argument_sorts(self) -> &'static [Sort] {
                match self { $(Self::$variant => &[$(Sort::$argument),+]),+ }
            }

            pub fn result_sort(self) -> Sort {
                match self { $(Self::$variant => Sort::$result),+ }
            }
        }
    };
}

functions! {
    Sin "sin" (Float) -> Float;
    Cos "cos" (Float) -> Float;
    Tan "tan" (Float) -> Float;
    Asin "asin" (Float) -> Float;
    Acos "acos" (Float) -> Float;
    Atan "atan" (Float) -> Float;
    Sinh "sinh" (Float) -> Float;
    Cosh "cosh" (Float) -> Float;
    Tanh "tanh" (Float) -> Float;
    Asinh "asinh" (Float) -> Float;
    Acosh "acosh" (Float) -> Float;
    Atanh "atanh" (Float) -> Float;
    Exp "exp" (Float) -> Float;
    Exp2 "exp2" (Float) -> Float;
    Expm1 "expm1" (Float) -> Float;
    Log "log" (Float) -> Float;
    Log2 "log2" (Float) -> Float;
    Log10 "log10" (Float) -> Float;
    Log1p "log1p" (Float) -> Float;
    Cbrt "cbrt" (Float) -> Float;
    Erf "erf" (Float) -> Float;
    Erfc "erfc" (Float) -> Float;
    Gamma "gamma" (Float) -> Float;
    Lgamma "lgamma" (Float) -> Float;
    Atan2 "atan2" (Float, Float) -> Float;
    Pow "pow" (Float, Float) -> Float;
    /// Python's `math.hypot`.
    Hypot "hypot" (Float, Float) -> Float;
    Hypot3 "hypot3" (Float, Float, Float) -> Float;
    /// C's `hypot`, which complex numbers use.
    Modulus "modulus" (Float, Float) -> Float;
    Remainder "remainder" (Float, Float) -> Float;
    Fma "fma" (Float, Float, Float) -> Float;
    Ldexp "ldexp" (Float, Int) -> Float;
    /// Python's `round(x, digits)`.
    RoundDigits "round_digits" (Float, Int) -> Float;
    BitLength "bit_length" (Int) -> Int;
    BitCount "bit_count" (Int) -> Int;
    /// 0 for a negative number.
    Isqrt "isqrt" (Int) -> Int;
    Gcd "gcd" (Int, Int) -> Int;
}

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|function| function.name() == name)
    }

    pub fn arity(self) -> usize {
        self.argument_sorts().len()
    }

    pub fn compute(self, arguments: &[Scalar]) -> Scalar {
        let arguments: Vec<Datum> = arguments.iter().map(Datum::from).collect();
        self.evaluate(&arguments).into()
    }

    pub(crate) fn evaluate(self, arguments: &[Datum]) -> Datum {
        let int = |position: usize| arguments[position].int();
        let float = |position: usize| arguments[position].float();
        Datum::Float(match self {
            Self::BitLength => return Datum::Int(bit_length(int(0))),
            Self::BitCount => return Datum::Int(Whole::Small(int(0).as_big().magnitude().count_ones().into())),
            Self::Isqrt => return Datum::Int(int(0).isqrt()),
            Self::Gcd => return Datum::Int(int(0).gcd(int(1))),
            Self::Sin => float(0).sin(),
            Self::Cos => float(0).cos(),
            Self::Tan => float(0).tan(),
            Self::Asin => float(0).asin(),
            Self::Acos => float(0).acos(),
            Self::Atan => float(0).atan(),
            Self::Sinh => float(0).sinh(),
            Self::Cosh => float(0).cosh(),
            Self::Tanh => float(0).tanh(),
            Self::Asinh => special::asinh(float(0)),
            Self::Acosh => special::acosh(float(0)),
            Self::Atanh => special::atanh(float(0)),
            Self::Exp => float(0).exp(),
            Self::Exp2 => float(0).exp2(),
            Self::Expm1 => float(0).exp_m1(),
            Self::Log => float(0).ln(),
            Self::Log2 => float(0).log2(),
            Self::Log10 => float(0).log10(),
            Self::Log1p => float(0).ln_1p(),
            Self::Cbrt => special::cbrt(float(0)),
            Self::Erf => special::erf(float(0)),
            Self::Erfc => special::erfc(float(0)),
            Self::Gamma => special::gamma(float(0)),
            Self::Lgamma => special::lgamma(float(0)),
            Self::Atan2 => float(0).atan2(float(1)),
            Self::Pow => float(0).powf(float(1)),
            Self::Hypot => special::norm(&[float(0), float(1)]),
            Self::Hypot3 => special::norm(&[float(0), float(1), float(2)]),
            Self::Modulus => float(0).hypot(float(1)),
            Self::Remainder => special::remainder(float(0), float(1)),
            Self::Fma => float(0).mul_add(float(1), float(2)),
            Self::Ldexp => special::scale(float(0), int(1).saturating_i64()),
            Self::RoundDigits => rounding::round_digits(float(0), int(1).saturating_i64()),
        })
    }

    /// A set that holds the result for all arguments within theirs.
    pub(crate) fn domain(self, arguments: &[&Domain]) -> Domain {
        if self.result_sort() == Sort::Float {
            return Domain::Float(self.float_range(arguments));
        }
        let argument = arguments[0].int();
        let zero = Interval::new(0, 0);
        Domain::Int(match self {
            Self::BitLength => argument.abs().map(bit_length),
            Self::BitCount => argument.abs().map(bit_length).hull(&Interval::new(1, 1)).hull(&least_of(argument)),
            Self::Isqrt => argument.clamped(&zero.upward()).map(Whole::isqrt),
            _ => {
                let both = argument.abs().hull(&arguments[1].int().abs());
                let divisors =
                    |of: &Interval| if of.contains(0) { both.hull(&zero) } else { of.abs().hull(&least_of(of)) };
                divisors(argument).clamped(&divisors(arguments[1].int()))
            }
        })
    }

    fn float_range(self, arguments: &[&Domain]) -> FloatRange {
        let x = arguments[0].float();
        let floats = || arguments.iter().filter(|domain| domain.sort() == Sort::Float).map(|domain| domain.float());
        let any_nan = floats().any(|range| range.nan);
        let symmetric = |limit: f64| FloatRange::new(-limit, limit);
        let from = |low: f64| FloatRange::new(low, INFINITY);
        let all = FloatRange::NUMBERS;
        match self {
            Self::Sin | Self::Cos => symmetric(1.0).or_nan(!x.is_finite()),
            // No double is close enough to a pole to give more.
            Self::Tan => symmetric(1e19).or_nan(!x.is_finite()),
            Self::Asin => self.monotone(x, symmetric(1.0), symmetric(FRAC_PI_2)),
            Self::Acos => self.monotone(x, symmetric(1.0), FloatRange::new(0.0, PI)),
            Self::Atan => self.monotone(x, all, symmetric(FRAC_PI_2)),
            Self::Sinh | Self::Asinh | Self::Cbrt => self.monotone(x, all, all),
            Self::Cosh => self.monotone(x.unary(FloatUnary::Abs), all, from(1.0)),
            Self::Tanh | Self::Erf => self.monotone(x, all, symmetric(1.0)),
            Self::Acosh => self.monotone(x, from(1.0), from(0.0)),
            Self::Atanh => self.monotone(x, symmetric(1.0), all),
            Self::Exp | Self::Exp2 => {
                let (low, high) = (if x.low >= 0.0 { 1.0 } else { 0.0 }, if x.high <= 0.0 { 1.0 } else { INFINITY });
                self.monotone(x, all, FloatRange::new(low, high))
            }
            Self::Expm1 => self.monotone(x, all, from(-1.0)),
            Self::Log | Self::Log2 | Self::Log10 => self.monotone(x, from(0.0), all),
            Self::Log1p => self.monotone(x, from(-1.0), all),
            Self::Erfc => self.monotone(x, all, FloatRange::new(0.0, 2.0)),
            Self::Gamma if x.low > 0.0 => from(0.88).or_nan(x.nan),
            Self::Lgamma => (if x.low > 0.0 { from(-0.13) } else { all }).or_nan(x.nan),
            Self::Atan2 => symmetric(PI).or_nan(any_nan),
            Self::Pow => powers(x, arguments[1].float()),
            Self::Hypot | Self::Hypot3 | Self::Modulus => {
                let sizes = || floats().filter(|range| range.has_numbers()).map(|range| range.unary(FloatUnary::Abs));
                let low = sizes().map(|size| size.low).fold(0.0, f64::max);
                widened(FloatRange::new(low, sizes().map(|size| size.high).sum::<f64>().max(low))).or_nan(any_nan)
            }
            Self::Remainder => {
                let y = arguments[1].float();
                let limit = x.magnitude().min(y.magnitude() / 2.0).max(0.0);
                symmetric(limit).or_nan(any_nan || x.may_be_infinite() || y.contains(0.0))
            }
            Self::Fma => all.or_nan(!floats().all(FloatRange::is_finite)),
            Self::Ldexp | Self::RoundDigits if x.has_numbers() => self.scaled_range(x, arguments[1].int()),
            _ => FloatRange::ALL,
        }
    }

    /// The range of a function that is monotone on `defined`, NaN elsewhere, and never leaves `limits`.
    fn monotone(self, x: FloatRange, defined: FloatRange, limits: FloatRange) -> FloatRange {
        let Some(inside) = x.intersect(defined) else { return FloatRange::NAN };
        let ends = FloatRange::around([inside.low, inside.high].map(|end| self.evaluate(&[Datum::Float(end)]).float()));
        widened(ends).intersect(limits).unwrap_or(limits).or_nan(inside != x)
    }

    /// Both functions are exactly monotone in their float.
    fn scaled_range(self, x: FloatRange, amount: &Interval) -> FloatRange {
        if self == Self::RoundDigits && amount.only().is_none() {
            // Rounding to any place at most doubles a magnitude.
            return FloatRange::around([0.0, x.low * 2.0, x.high * 2.0]).or_nan(x.nan);
        }
        let at = |x: f64, amount: i64| self.evaluate(&[Datum::Float(x), Datum::Int(amount.into())]).float();
        let (least, most) = (amount.low_i64(), amount.high_i64());
        FloatRange::around([at(x.low, least), at(x.low, most), at(x.high, least), at(x.high, most)]).or_nan(x.nan)
    }
}

fn bit_length(value: &Whole) -> Whole {
    Whole::Small(value.bits().into())
}

/// 0 when the interval holds it, and else 1.
fn least_of(interval: &Interval) -> Interval {
    Interval::point(i64::from(!interval.contains(0)).into())
}

/// Allows for the few last-place errors by which a C library can miss monotonicity. Signs are kept.
fn widened(range: FloatRange) -> FloatRange {
    const STEPS: u64 = 64;
    let shrink = |x: f64| f64::from_bits(x.to_bits().saturating_sub(STEPS));
    let grow = |x: f64| f64::from_bits((x.to_bits() + STEPS).min(INFINITY.to_bits()));
    let raise = |x: f64| if x > 0.0 { grow(x) } else { -shrink(x.abs()) };
    FloatRange { low: -raise(-range.low), high: raise(range.high), nan: range.nan }
}

fn powers(base: FloatRange, exponent: FloatRange) -> FloatRange {
    if !base.has_numbers() || !exponent.has_numbers() {
        return FloatRange::point(1.0).or_nan(true);
    }
    let whole_exponent = exponent.single().filter(|value| value.fract() == 0.0);
    let size = base.unary(FloatUnary::Abs);
    let corners = [size.low, size.high].into_iter().flat_map(|x| [x.powf(exponent.low), x.powf(exponent.high)]);
    let mut range = widened(FloatRange::around(corners));
    if size.high <= 1.0 && exponent.low >= 0.0 {
        range.high = range.high.min(1.0);
    }
    if size.low >= 1.0 && exponent.low >= 0.0 {
        range.low = range.low.max(1.0);
    }
    let may_be_odd = exponent.single().is_none_or(|value| (value % 2.0).abs() == 1.0);
    // A negative zero to a negative odd power is the negative infinity.
    if may_be_odd && (base.low < 0.0 || (base.low == 0.0 && exponent.low < 0.0)) {
        range.low = -range.high;
    }
    if base.nan || exponent.nan {
        range = range.hull(FloatRange::point(1.0)).or_nan(true);
    }
    range.or_nan(base.low < 0.0 && whole_exponent.is_none())
}
