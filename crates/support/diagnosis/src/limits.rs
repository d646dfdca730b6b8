//! The range that a figure must be in, and the file that replaces a card's own.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item};

use crate::metric::Metric;

const EXAMPLE: &str = "a line reads like `temperature.max = 80`";

/// Both ends belong to the range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Limits {
    pub(crate) min: Option<f64>,
    pub(crate) max: Option<f64>,
}

impl Limits {
    pub(crate) fn are_none(self) -> bool {
        self == Self::default()
    }

    pub(crate) fn admit(self, value: f64) -> bool {
        self.min.is_none_or(|min| value >= min) && self.max.is_none_or(|max| value <= max)
    }

    /// These, and `others` at each end that these leave open. An infinity stands for no limit.
    pub(crate) fn over(self, others: Self) -> Self {
        let choose = |own: Option<f64>, other| own.or(other).filter(|limit| limit.is_finite());
        Self { min: choose(self.min, others.min), max: choose(self.max, others.max) }
    }
}

/// What a file of limits says.
#[derive(Debug, Default)]
pub(crate) struct Overrides(BTreeMap<Metric, Limits>);

impl Overrides {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        runner::text_file::read(path, 1)
            .and_then(|text| Self::parse(&text))
            .with_context(|| format!("cannot use the limits in {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        ensure!(!text.trim().is_empty(), "it is empty; {EXAMPLE}");
        let document: DocumentMut =
            text.parse().map_err(|error| anyhow!("{error}  fix: {EXAMPLE}"))?;
        let mut overrides = BTreeMap::new();
        for (name, item) in document.iter() {
            let metric = metric_called(name)?;
            let is_new = overrides.insert(metric, limits_in(item, metric)?).is_none();
            ensure!(is_new, "`{name}` is there twice, in two spellings; keep one");
        }
        Ok(Self(overrides))
    }

    pub(crate) fn of(&self, metric: Metric) -> Limits {
        self.0.get(&metric).copied().unwrap_or_default()
    }
}

fn metric_called(name: &str) -> Result<Metric> {
    let plain = name.trim().to_lowercase().replace('-', "_");
    let distance = |metric: &&Metric| strsim::osa_distance(metric.name(), &plain);
    let nearest = *Metric::ALL.iter().min_by_key(distance).expect("there are metrics");
    ensure!(
        nearest.name() == plain,
        "there is no check `{name}`; did you mean `{}`? A report names them all",
        nearest.name()
    );
    Ok(nearest)
}

fn limits_in(item: &Item, metric: Metric) -> Result<Limits> {
    let name = metric.name();
    let ends = item.as_table_like().filter(|ends| !ends.is_empty());
    let ends = ends.with_context(|| format!("`{name}` needs a `min` or a `max`; {EXAMPLE}"))?;
    let mut limits = Limits::default();
    for (end, value) in ends.iter() {
        let (slot, unreachable) = match end {
            "min" => (&mut limits.min, f64::INFINITY),
            "max" => (&mut limits.max, f64::NEG_INFINITY),
            _ => bail!("`{name}` has a `{end}`, and can have only a `min` and a `max`"),
        };
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        *slot = number.filter(|&number| !number.is_nan() && number != unreachable);
        ensure!(
            slot.is_some(),
            "`{name}.{end}` is `{}`; give a number with no quotes and no unit, which is {}",
            value.to_string().trim(),
            metric.unit()
        );
    }
    if let Limits { min: Some(min), max: Some(max) } = limits {
        ensure!(min <= max, "`{name}` has a `min` of {min}, which is above its `max` of {max}");
    }
    Ok(limits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_tomls_spellings_gives_the_same_limits() {
        for text in [
            "power.min = 100\npower.max = 700.5",
            "# ours\r\n[power]\r\nmax = 700.5 # W\r\nmin = 1e2\r\n",
            "Power = { min = 100.0, max = 700.5 }",
        ] {
            let limits = Overrides::parse(text).unwrap().of(Metric::Power);
            assert_eq!(limits, Limits { min: Some(100.0), max: Some(700.5) }, "{text}");
        }
    }

    #[test]
    fn a_file_replaces_only_the_ends_that_it_names_and_an_infinity_removes_one() {
        let cards = Limits { min: Some(1.0), max: Some(2.0) };
        let over = |text| Overrides::parse(text).unwrap().of(Metric::Power).over(cards);
        assert_eq!(over("# none yet"), cards);
        assert_eq!(over("power.max = 3"), Limits { max: Some(3.0), ..cards });
        assert_eq!(over("power.min = -inf"), Limits { min: None, ..cards });
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("temprature.max = 80", "did you mean `temperature`"),
            (" \n", "it is empty"),
            ("temperature = 80", "needs a `min` or a `max`"),
            ("[temperature]", "needs a `min` or a `max`"),
            ("temperature.most = 80", "only a `min` and a `max`"),
            ("temperature.max = '80 C'", "no quotes and no unit, which is °C"),
            ("temperature.max = nan", "give a number"),
            ("temperature.min = inf", "give a number"),
            ("power = { min = 2, max = 1 }", "above its `max`"),
            ("power.min = 1\nPOWER.min = 2", "twice"),
            ("\npower.max = 700 W", "line 2"),
        ] {
            let error = Overrides::parse(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
