//! Parses the values of flags.

use std::time::Duration;

const LONGEST: f64 = 365.0 * 86_400.0;

/// Splits `1.5m` into the number and the scale of its unit.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let scale = units.iter().find(|(name, _)| *name == unit)?.1;
    Some(number.trim().parse::<f64>().ok()? * scale).filter(|amount| amount.is_finite() && *amount > 0.0)
}

/// `90`, `0.5`, `30s`, `2m` or `1h`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let units = [("", 1.0), ("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86_400.0)];
    let seconds = quantity(text, &units).ok_or("expected a positive time, such as 30, 30s or 2m")?;
    Ok(Duration::from_secs_f64(seconds.min(LONGEST)))
}

/// `512m` or `4g`, in bytes. A bare number counts mebibytes, as in ESBMC.
pub fn size(text: &str) -> Result<u64, String> {
    let [kibi, mebi, gibi] = [10, 20, 30].map(|bits| f64::from(1 << bits));
    let units =
        [("", mebi), ("b", 1.0), ("k", kibi), ("m", mebi), ("g", gibi), ("kb", kibi), ("mb", mebi), ("gb", gibi)];
    quantity(text, &units).map(|bytes| bytes as u64).ok_or("expected a positive size, such as 512m or 4g".into())
}

/// `NAME:TYPE`.
pub fn typed_name(text: &str) -> Result<(String, String), String> {
    match text.split_once(':').map(|(name, annotation)| (name.trim(), annotation.trim())) {
        Some((name, annotation)) if !name.is_empty() && !annotation.is_empty() => Ok((name.into(), annotation.into())),
        _ => Err("expected NAME:TYPE, such as x:int; a file goes before --args".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_sizes_take_units() {
        assert_eq!(duration("2m"), Ok(Duration::from_secs(120)));
        assert_eq!(duration("0.5"), Ok(Duration::from_millis(500)));
        assert_eq!(size("4G"), Ok(4 << 30));
        assert_eq!(size("64"), Ok(64 << 20));
    }

    #[test]
    fn malformed_quantities_are_refused() {
        for text in ["", "0", "-1", "nan", "inf", "s", "3x", "1e999", "1 2"] {
            assert!(duration(text).is_err() && size(text).is_err(), "{text}");
        }
    }
}
