//! Which SMs to build an entry for, and why.

use std::fmt;
use std::str::FromStr;

use crate::{Entry, Sm, UnknownSm};

/// The SMs that a build was asked for.
///
/// It parses from a comma-separated list of [`Sm`]s, in which `all` stands for sm_50 and every later
/// one. The word `entry` gives [`Selection::Entry`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// Each entry's `sm-arch` list, from sm_30 on, or, where that is empty, all that its rule allows.
    #[default]
    Entry,
    /// These, sorted.
    List(Vec<Sm>),
}

/// What a build does about one entry and one SM.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The SM.
    pub sm: Sm,
    /// Whether the entry's rule allows it, and so whether it is built.
    pub supported: bool,
    /// Why.
    pub reason: String,
}

impl Entry {
    /// One step for each SM of `selection`.
    pub fn plan(&self, selection: &Selection) -> Vec<Step> {
        let listed: Vec<_> =
            self.sm_arch.iter().copied().filter(|&sm| sm >= Sm::OLDEST_BUILDABLE).collect();
        let sms = match selection {
            Selection::List(sms) => sms.clone(),
            Selection::Entry if listed.is_empty() => self.supported_sms().collect(),
            Selection::Entry => listed,
        };
        let allowed = || match self.from {
            Some(from) => format!("the entry supports {from} and later"),
            None => "the entry supports every SM".to_owned(),
        };
        let step = |sm| {
            let refusal = self.refusal(sm);
            Step { sm, supported: refusal.is_none(), reason: refusal.unwrap_or_else(allowed) }
        };
        sms.into_iter().map(step).collect()
    }
}

impl FromStr for Selection {
    type Err = UnknownSm;

    fn from_str(text: &str) -> Result<Self, UnknownSm> {
        if text == "entry" {
            return Ok(Self::Entry);
        }
        let mut sms = Vec::new();
        for word in text.split([',', ';', ' ']).filter(|word| !word.is_empty()) {
            if word.eq_ignore_ascii_case("all") {
                sms.extend(Sm::all().filter(|&sm| sm >= Sm::BASELINE));
            } else {
                let sm = word.parse().ok().filter(|&sm| sm >= Sm::OLDEST_BUILDABLE);
                sms.push(sm.ok_or_else(|| UnknownSm(word.into()))?);
            }
        }
        sms.sort();
        sms.dedup();
        if sms.is_empty() { Err(UnknownSm(text.into())) } else { Ok(Self::List(sms)) }
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entry => f.write_str("entry"),
            Self::List(sms) => {
                f.write_str(&sms.iter().map(|sm| sm.short()).collect::<Vec<_>>().join(","))
            }
        }
    }
}
