//! GPU architectures, and the many ways to write one.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// Every compute capability that NVIDIA has shipped.
const NUMBERS: [u32; 31] = [
    10, 11, 12, 13, 20, 21, 30, 32, 35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89,
    90, 100, 101, 103, 110, 120, 121,
];

/// A GPU architecture that exists, such as sm_80 or sm_90a.
///
/// It parses from `80`, `8.0`, `sm80`, `sm_80` and `90a`, in any letter case. It serialises as a
/// number, or as a string like `"90a"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sm {
    number: u32,
    specific: bool,
}

/// Text that names no [`Sm`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an SM; the valid ones are {valid}", valid = Sm::valid_ones())]
pub struct UnknownSm(pub(crate) String);

impl Sm {
    /// The oldest SM that a build covers unless it is asked for an older one.
    pub const BASELINE: Self = Self { number: 50, specific: false };

    /// The oldest SM that kernels can be compiled for. Earlier ones have no warp shuffle.
    pub const OLDEST_BUILDABLE: Self = Self { number: 30, specific: false };

    /// The SM with this number, such as 80, if there is one.
    pub fn new(number: u32) -> Option<Self> {
        NUMBERS.contains(&number).then_some(Self { number, specific: false })
    }

    /// Every SM, oldest first, without the `a` variants.
    pub fn all() -> impl Iterator<Item = Self> {
        NUMBERS.into_iter().map(|number| Self { number, specific: false })
    }

    /// Ten times the major version, plus the minor.
    pub fn number(self) -> u32 {
        self.number
    }

    /// Whether it is an `a` variant, whose code has extra instructions and runs on no later GPU.
    pub fn is_specific(self) -> bool {
        self.specific
    }

    /// The SM without its `a`.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { specific: false, ..self }
    }

    /// The compute capability, such as `8.0`.
    pub fn capability(self) -> String {
        format!("{}.{}", self.number / 10, self.number % 10)
    }

    /// The name without `sm_`, such as `80` or `90a`.
    pub fn short(self) -> String {
        format!("{}{}", self.number, if self.specific { "a" } else { "" })
    }

    fn valid_ones() -> String {
        let numbers: Vec<_> =
            Self::all().filter(|&sm| sm >= Self::OLDEST_BUILDABLE).map(Self::short).collect();
        format!("{}, and from 90 on the same with an `a`", numbers.join(", "))
    }
}

impl FromStr for Sm {
    type Err = UnknownSm;

    fn from_str(text: &str) -> Result<Self, UnknownSm> {
        let lower = text.trim().to_ascii_lowercase();
        let bare = lower.strip_prefix("sm_").or_else(|| lower.strip_prefix("sm")).unwrap_or(&lower);
        let (digits, specific) =
            bare.strip_suffix('a').map_or((bare, false), |digits| (digits, true));
        let names = |sm: &Self| digits == sm.short() || digits == sm.capability();
        let sm = Self::all().find(names).filter(|sm| !specific || sm.number >= 90);
        sm.map(|sm| Self { specific, ..sm }).ok_or_else(|| UnknownSm(text.trim().into()))
    }
}

impl fmt::Display for Sm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("sm_{}", self.short()))
    }
}

impl Serialize for Sm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.specific {
            serializer.serialize_str(&self.short())
        } else {
            serializer.serialize_u32(self.number)
        }
    }
}
