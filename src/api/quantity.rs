//! Quantities (`500m`, `1Gi`) and numbers that may be percentages (`25%`).

use smol_str::format_smolstr;

use crate::value::{Str, Value};

const NANO: i128 = 1_000_000_000;
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const BAD_FORMAT: &str =
    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
const BAD_SUFFIX: &str = "unable to parse quantity's suffix";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Notation {
    Decimal,
    Binary,
    Exponent,
}

/// An amount, with the notation it was written in (upstream's `resource.Quantity`).
#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    nanos: i128,
    notation: Notation,
}

impl Quantity {
    /// Reads a string or a number; the error is upstream's.
    pub fn read(value: &Value) -> Result<Quantity, &'static str> {
        match value {
            Value::Str(text) => Quantity::parse(text.trim()),
            Value::Int(number) => {
                Ok(Quantity { nanos: i128::from(*number) * NANO, notation: Notation::Decimal })
            }
            // Go writes very small and very large numbers into JSON with an exponent.
            Value::Float(number) if *number != 0.0 && !(1e-6..1e21).contains(&number.abs()) => {
                Quantity::parse(&format!("{number:e}"))
            }
            Value::Float(number) => Quantity::parse(&number.to_string()),
            _ => Err(BAD_FORMAT),
        }
    }

    fn parse(text: &str) -> Result<Quantity, &'static str> {
        let is_digit = |next: char| next.is_ascii_digit();
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let rest = unsigned.trim_start_matches(is_digit);
        let whole = &unsigned[..unsigned.len() - rest.len()];
        let rest = rest.strip_prefix('.').unwrap_or(rest);
        let suffix = rest.trim_start_matches(is_digit);
        let fraction = &rest[..rest.len() - suffix.len()];
        let tail = suffix.trim_start_matches(|next| "eEinumkKMGTP".contains(next));
        if text.is_empty() || !tail.strip_prefix(['+', '-']).unwrap_or(tail).chars().all(is_digit) {
            return Err(BAD_FORMAT);
        }
        let position = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix);
        let (notation, factor, power) = if let Some(step) = position(&DECIMAL) {
            (Notation::Decimal, 1, step as i64 * 3)
        } else if let Some(step) = position(&BINARY) {
            (Notation::Binary, 1_i128 << (10 * step), 9)
        } else {
            let exponent =
                suffix.strip_prefix(['e', 'E']).and_then(|digits| digits.parse::<i32>().ok());
            (Notation::Exponent, 1, i64::from(exponent.ok_or(BAD_SUFFIX)?) + 9)
        };
        let fraction = &fraction[..fraction.len().min(18)];
        let digits = whole.bytes().chain(fraction.bytes());
        let mantissa = digits
            .fold(0_i128, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()))
            .saturating_mul(factor);
        let power = power - fraction.len() as i64;
        let scale = 10_i128.saturating_pow(power.unsigned_abs().min(40) as u32);
        let nanos =
            if power < 0 { divide_up(mantissa, scale) } else { mantissa.saturating_mul(scale) };
        let nanos = nanos.min(i128::from(i64::MAX) * NANO);
        Ok(Quantity { nanos: if text.starts_with('-') { -nanos } else { nanos }, notation })
    }

    /// Thousandths, rounded away from zero.
    pub fn milli(self) -> i128 {
        divide_up(self.nanos, 1_000_000)
    }

    /// The sum, in this one's notation.
    pub fn plus(self, other: Quantity) -> Quantity {
        Quantity { nanos: self.nanos.saturating_add(other.nanos), ..self }
    }

    pub fn times(self, factor: i128) -> Quantity {
        Quantity { nanos: self.nanos.saturating_mul(factor), ..self }
    }

    /// As `describe` shows it beside `other`: in that notation, and if that differs, in whole units.
    pub fn in_notation_of(self, other: Quantity) -> Quantity {
        match self.notation == other.notation {
            true => self,
            false => Quantity { nanos: divide_up(self.nanos, NANO) * NANO, ..other },
        }
    }

    /// Rounded up to a whole thousandth, as every list of resources is.
    pub fn rounded_to_milli(self) -> Quantity {
        Quantity { nanos: self.milli() * 1_000_000, ..self }
    }

    /// The form that the API server gives back: `0.5` is `500m`, `1024Mi` is `1Gi`.
    pub fn canonical(self) -> Str {
        if self.nanos == 0 {
            return "0".into();
        }
        let reduce = |mut amount: i128, base: i128, steps: usize| {
            let mut step = 0;
            while step + 1 < steps && amount % base == 0 {
                (amount, step) = (amount / base, step + 1);
            }
            (amount, step)
        };
        if self.notation == Notation::Binary
            && self.nanos % NANO == 0
            && self.nanos.abs() >= 1024 * NANO
        {
            let (amount, step) = reduce(self.nanos / NANO, 1024, BINARY.len());
            return format_smolstr!("{amount}{}", BINARY[step]);
        }
        let (amount, step) = reduce(self.nanos, 1000, DECIMAL.len());
        if self.notation == Notation::Exponent && !DECIMAL[step].is_empty() {
            format_smolstr!("{amount}e{}", step as i32 * 3 - 9)
        } else {
            format_smolstr!("{amount}{}", DECIMAL[step])
        }
    }
}

fn divide_up(amount: i128, divisor: i128) -> i128 {
    amount / divisor + (amount % divisor).signum()
}

/// A quantity in thousandths, or `None` if it is absent or not a quantity.
pub fn milli(value: &Value) -> Option<i128> {
    Quantity::read(value).ok().map(Quantity::milli)
}

/// The canonical form of an amount in thousandths; with `binary`, in powers of 1024.
pub fn from_milli(milli: i128, binary: bool) -> Str {
    let notation = if binary { Notation::Binary } else { Notation::Decimal };
    Quantity { nanos: milli.saturating_mul(1_000_000), notation }.canonical()
}

/// A number as it is, or a percentage of `total` (upstream's `GetScaledValueFromIntOrPercent`).
/// Anything else is 0.
pub fn scaled(int_or_percent: &Value, total: i64, round_up: bool) -> i64 {
    int_or_percent.as_int().unwrap_or_else(|| {
        let percent =
            int_or_percent.text().strip_suffix('%').and_then(|digits| digits.parse::<i64>().ok());
        let hundredths = percent.unwrap_or(0).saturating_mul(total);
        hundredths.saturating_add(if round_up { 99 } else { 0 }).div_euclid(100)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canonical_forms() {
        let cases = [
            ("0.5", "500m"),
            ("1024Mi", "1Gi"),
            ("1.5Gi", "1536Mi"),
            ("1000", "1k"),
            ("129e6", "129e6"),
            ("0.1Ki", "102400m"),
            ("0m", "0"),
            ("-2000m", "-2"),
        ];
        for (written, canonical) in cases {
            assert_eq!(Quantity::parse(written).unwrap().canonical(), canonical);
        }
    }

    #[test]
    fn wrong_units_are_refused_as_upstream_does() {
        assert_eq!(Quantity::parse("1GB").unwrap_err(), BAD_FORMAT);
        assert_eq!(Quantity::parse("128mi").unwrap_err(), BAD_SUFFIX);
    }

    #[test]
    fn percentages_round_either_way() {
        assert_eq!(scaled(&"25%".into(), 10, true), 3);
        assert_eq!(scaled(&"25%".into(), 10, false), 2);
        assert_eq!(scaled(&4.into(), 10, false), 4);
    }
}
