//! What is sorted, and what counts as sorted.

use kernels::{Batch, Pair};
use rand::RngExt;

/// A kind of input.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Keys {
    /// Any 32 bits
    Random,
    /// Falling from the first pair to the last
    Falling,
    /// All the same
    Equal,
    /// Only zero and the maximum, which a sort that pads with those would mix up with its padding
    Extreme,
}

impl Keys {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Random => "random keys",
            Self::Falling => "falling keys",
            Self::Equal => "equal keys",
            Self::Extreme => "extreme keys",
        }
    }

    /// Each pair's value is its position, so the output shows where it came from.
    pub(crate) fn pairs(self, count: u32) -> Vec<Pair> {
        let mut rng = harness::rng(1);
        let mut key = |position| match self {
            Self::Random => rng.random(),
            Self::Falling => count - position,
            Self::Equal => 7,
            Self::Extreme => u32::MAX * rng.random_range(0..=1),
        };
        (0..count).map(|value| Pair { key: key(value), value }).collect()
    }
}

/// The keys of each array, in the standard library's order.
pub(crate) fn sorted_keys(input: &[Pair], batch: Batch) -> Vec<u32> {
    let mut keys: Vec<u32> = input.iter().map(|pair| pair.key).collect();
    for array in keys.chunks_mut(batch.length as usize) {
        array.sort_unstable();
        if batch.descending == 1 {
            array.reverse();
        }
    }
    keys
}

/// Networks are not stable, so equal keys may come in any order. Each pair must have the expected
/// key, come from the same array of the input, and appear once.
pub(crate) fn verdicts(
    input: &[Pair],
    output: &[Pair],
    expected: &[u32],
    batch: Batch,
) -> impl Iterator<Item = Result<(), String>> {
    let length = batch.length as usize;
    let mut seen = vec![false; input.len()];
    output.iter().zip(expected).enumerate().map(move |(i, (pair, &key))| {
        let origin = pair.value as usize;
        if pair.key != key {
            Err(format!("has the key {}, not {key}", pair.key))
        } else if origin / length != i / length || input[origin] != *pair {
            Err(format!("is {pair:?}, which its array did not have"))
        } else if std::mem::replace(&mut seen[origin], true) {
            Err(format!("is a second {pair:?}"))
        } else {
            Ok(())
        }
    })
}
