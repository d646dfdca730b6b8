//! What a piece of work is ordered after, as a vector clock.

use std::collections::BTreeMap;
use std::fmt;

/// A sequence whose work is in order by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strand {
    /// All its threads count as one, since the driver cannot see how they order each other.
    Host,
    /// That of the device with this number.
    DefaultStream(usize),
    /// They are numbered from 1, in the order in which they were made.
    Stream(u64),
}

impl fmt::Display for Strand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host => write!(f, "the host"),
            Self::DefaultStream(0) => write!(f, "the default stream"),
            Self::DefaultStream(device) => write!(f, "the default stream of device {device}"),
            Self::Stream(number) => write!(f, "stream {number}"),
        }
    }
}

/// For each strand, the number of its last turn that is sure to have ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clock(BTreeMap<Strand, u64>);

impl Clock {
    pub(crate) fn join(&mut self, other: &Self) {
        other.0.iter().for_each(|(&strand, &number)| self.advance(strand, number));
    }

    pub(crate) fn advance(&mut self, strand: Strand, number: u64) {
        let known = self.0.entry(strand).or_default();
        *known = number.max(*known);
    }

    pub(crate) fn covers(&self, turn: &Turn) -> bool {
        self.0.get(&turn.strand).is_some_and(|&number| number >= turn.number)
    }
}

/// One place in a strand: a launch, a copy, a whole graph, a wait, or an access by the host.
#[derive(Debug)]
pub(crate) struct Turn {
    pub(crate) strand: Strand,
    /// It counts up over all strands, in the order of the host's calls.
    pub(crate) number: u64,
    /// It covers this turn too.
    pub(crate) clock: Clock,
}
