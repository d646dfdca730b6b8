//! Parses the sizes and other numbers that samples take.

use std::fmt::{Display, LowerExp};
use std::ops::{Bound, RangeBounds, RangeInclusive};

/// A clap value parser for a whole number in `range`. It also takes `1_000_000` and `2^20`.
///
/// ```
/// let threads = harness::count(1..=1024u32);
/// assert_eq!(threads("2^8"), Ok(256));
/// assert_eq!(threads("-1"), Err("give a whole number from 1 to 1024".into()));
/// ```
pub fn count<T>(
    range: impl RangeBounds<T> + Clone + Send + Sync,
) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync
where
    T: TryFrom<u64> + PartialOrd + Display,
{
    move |text| {
        let digits = text.trim().replace('_', "");
        let number = match digits.split_once('^') {
            Some((base, power)) => base
                .parse::<u64>()
                .ok()
                .zip(power.parse().ok())
                .and_then(|(base, power)| base.checked_pow(power)),
            None => digits.parse().ok(),
        };
        let value = number
            .and_then(|number| T::try_from(number).ok())
            .filter(|value| range.contains(value));
        value.ok_or_else(|| match (range.start_bound(), range.end_bound()) {
            (Bound::Included(low), Bound::Included(high)) => {
                format!("give a whole number from {low} to {high}")
            }
            (Bound::Included(low), Bound::Unbounded) => format!(
                "give a whole number from {low} up, that fits in {} bits",
                8 * size_of::<T>()
            ),
            _ => "give a whole number in the allowed range".to_owned(),
        })
    }
}

/// A clap value parser for a number in `range`, which may have a fraction.
///
/// The range has the type of its flag's field, so for an `f32` a literal needs that suffix.
///
/// ```
/// let share = harness::number(0.0..=1.0f32);
/// assert_eq!(share("2.5e-1"), Ok(0.25));
/// assert_eq!(share("nan"), Err("give a number from 0 to 1".into()));
/// assert_eq!(harness::number(1e-12..=1e6)("0"), Err("give a number from 1e-12 to 1e6".into()));
/// ```
pub fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: std::str::FromStr + PartialOrd + Clone + Display + LowerExp,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        let [least, most] = [range.start(), range.end()].map(briefly);
        number.ok_or(format!("give a number from {least} to {most}"))
    }
}

/// A long row of zeros is hard to count, so it becomes an exponent.
fn briefly(number: &(impl Display + LowerExp)) -> String {
    let plain = number.to_string();
    if plain.contains("00000") { format!("{number:e}") } else { plain }
}

/// A clap value parser for the size of a block that is a whole number of warps.
pub fn whole_warps(text: &str) -> Result<u32, &'static str> {
    let threads = count(32..=1024)(text).ok().filter(|threads| threads % 32 == 0);
    threads.ok_or("give a multiple of 32, from 32 to 1024")
}
