//! Float functions that Rust's library lacks, or computes differently from CPython.
//!
//! CPython takes most from the C library, and so do we. It has its own gamma functions and Euclidean norm, so those
//! follow the same published methods with the same constants, to agree in the last bit.

use std::f64::consts::PI;
use std::ffi::{c_int, c_void};
use std::sync::LazyLock;

// SAFETY: these are C99's pure functions on doubles, with their standard signatures.
unsafe extern "C" {
    pub safe fn asinh(x: f64) -> f64;
    pub safe fn acosh(x: f64) -> f64;
    pub safe fn atanh(x: f64) -> f64;
    pub safe fn erf(x: f64) -> f64;
    pub safe fn erfc(x: f64) -> f64;
    pub safe fn remainder(x: f64, y: f64) -> f64;
    safe fn ldexp(x: f64, exponent: c_int) -> f64;
}

/// `x * 2**exponent`.
pub fn scale(x: f64, exponent: i64) -> f64 {
    ldexp(x, exponent.clamp(-5000, 5000) as c_int)
}

/// The C library's cube root. Rust's runtime defines the same symbol with other last bits, so we look past it.
pub fn cbrt(x: f64) -> f64 {
    type Root = extern "C" fn(f64) -> f64;
    static SHARED: LazyLock<Option<Root>> = LazyLock::new(|| {
        // SAFETY: the name is a C string, and C gives `cbrt` this signature. A null pointer becomes `None`.
        unsafe { std::mem::transmute::<*mut c_void, Option<Root>>(libc::dlsym(libc::RTLD_NEXT, c"cbrt".as_ptr())) }
    });
    SHARED.map_or_else(|| x.cbrt(), |root| root(x))
}

/// The parameter of the 13-term Lanczos approximation for doubles.
const LANCZOS_G: f64 = 6.024_680_040_776_73;
const LANCZOS_NUMERATOR: [f64; 13] = [
    23_531_376_880.410_76,
    42_919_803_642.649_1,
    35_711_959_237.355_67,
    17_921_034_426.037_21,
    6_039_542_586.352_028,
    1_439_720_407.311_721_6,
    248_874_557.862_054_17,
    31_426_415.585_400_194,
    2_876_370.628_935_372_5,
    186_056.265_395_223_48,
    8_071.672_002_365_816,
    210.824_277_751_579_36,
    2.506_628_274_631_000_2,
];
/// The coefficients of `x (x + 1) ... (x + 11)`.
const LANCZOS_DENOMINATOR: [f64; 13] = [
    0.0,
    39_916_800.0,
    120_543_840.0,
    150_917_976.0,
    105_258_076.0,
    45_995_730.0,
    13_339_535.0,
    2_637_558.0,
    357_423.0,
    32_670.0,
    1_925.0,
    66.0,
    1.0,
];

fn lanczos_sum(x: f64) -> f64 {
    let polynomial = |coefficients: &[f64; 13]| {
        if x < 5.0 {
            coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
        } else {
            // In powers of 1/x, which cannot overflow.
            coefficients.iter().fold(0.0, |sum, coefficient| sum / x + coefficient)
        }
    };
    polynomial(&LANCZOS_NUMERATOR) / polynomial(&LANCZOS_DENOMINATOR)
}

/// `sin(pi * x)` for a positive `x`, reduced exactly to the nearest quarter turn.
fn sin_pi(x: f64) -> f64 {
    let turn = x % 2.0;
    match (2.0 * turn).round() as u8 {
        0 => (PI * turn).sin(),
        1 => (PI * (turn - 0.5)).cos(),
        2 => (PI * (1.0 - turn)).sin(),
        3 => -(PI * (turn - 1.5)).cos(),
        _ => (PI * (turn - 2.0)).sin(),
    }
}

/// The gamma function: NaN at its poles, and an infinity on overflow.
pub fn gamma(x: f64) -> f64 {
    if x.is_nan() || (x <= 0.0 && x == x.floor()) {
        return f64::NAN;
    }
    if x == x.floor() && x <= 23.0 {
        return (1..x as u8).map(f64::from).product();
    }
    let size = x.abs();
    if size < 1e-20 {
        return 1.0 / x;
    }
    if size > 200.0 {
        return if x < 0.0 { 0.0 / -sin_pi(size) } else { f64::INFINITY };
    }
    let shift = LANCZOS_G - 0.5;
    let base = size + shift;
    let rounding_error = if size > shift { (base - size) - shift } else { (base - shift) - size };
    let correction = rounding_error * LANCZOS_G / base;
    // A large power is applied in two halves, so that only the result can overflow.
    let halves = if size < 140.0 { [base.powf(size - 0.5), 1.0] } else { [base.powf(size / 2.0 - 0.25); 2] };
    if x < 0.0 {
        let reflected = -PI / sin_pi(size) / size * base.exp() / lanczos_sum(size);
        (reflected - correction * reflected) / halves[0] / halves[1]
    } else {
        let direct = lanczos_sum(size) / base.exp();
        (direct + correction * direct) * halves[0] * halves[1]
    }
}

/// The logarithm of the gamma function's magnitude: infinite at its poles and on overflow.
pub fn lgamma(x: f64) -> f64 {
    if x.is_infinite() || (x <= 0.0 && x == x.floor()) {
        return f64::INFINITY;
    }
    if x == 1.0 || x == 2.0 {
        return 0.0;
    }
    let size = x.abs();
    if size < 1e-20 {
        return -size.ln();
    }
    let direct = lanczos_sum(size).ln() - LANCZOS_G + (size - 0.5) * ((size + LANCZOS_G - 0.5).ln() - 1.0);
    if x < 0.0 { PI.ln() - sin_pi(size).abs().ln() - size.ln() - direct } else { direct }
}

/// A sum of squares that keeps its rounding errors. It starts at 1, so that it dominates every addend.
struct CompensatedSum {
    total: f64,
    product_errors: f64,
    sum_errors: f64,
}

impl CompensatedSum {
    fn add_product(&mut self, a: f64, b: f64) {
        let product = a * b;
        let total = self.total + product;
        self.product_errors += a.mul_add(b, -product);
        self.sum_errors += (self.total - total) + product;
        self.total = total;
    }

    fn value(&self) -> f64 {
        self.total - 1.0 + (self.product_errors + self.sum_errors)
    }
}

/// `math.hypot`: the root of a scaled, compensated sum of squares, with one Newton step.
pub fn norm(coordinates: &[f64]) -> f64 {
    let largest = coordinates.iter().fold(0.0_f64, |largest, x| largest.max(x.abs()));
    if largest.is_finite() && coordinates.iter().any(|x| x.is_nan()) {
        return f64::NAN;
    }
    if largest == 0.0 || largest.is_infinite() || coordinates.len() == 1 {
        return largest;
    }
    let (significand, exponent) = super::rounding::decompose(largest);
    let exponent = exponent + i64::from(significand.ilog2()) + 1;
    if exponent < -1023 {
        let normal: Vec<f64> = coordinates.iter().map(|x| x / f64::MIN_POSITIVE).collect();
        return f64::MIN_POSITIVE * norm(&normal);
    }
    let factor = scale(1.0, -exponent);
    let mut sum = CompensatedSum { total: 1.0, product_errors: 0.0, sum_errors: 0.0 };
    for x in coordinates {
        sum.add_product(x * factor, x * factor);
    }
    let root = sum.value().sqrt();
    sum.add_product(-root, root);
    (root + sum.value() / (2.0 * root)) / factor
}
