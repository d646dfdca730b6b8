//! Parses the sizes that samples take.

use std::ops::{Bound, RangeBounds};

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
    T: TryFrom<u64> + PartialOrd + std::fmt::Display,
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

/// A clap value parser for the size of a block that is a whole number of warps.
pub fn whole_warps(text: &str) -> Result<u32, &'static str> {
    let threads = count(32..=1024)(text).ok().filter(|threads| threads % 32 == 0);
    threads.ok_or("give a multiple of 32, from 32 to 1024")
}
