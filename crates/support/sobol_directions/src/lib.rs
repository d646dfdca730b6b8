//! The direction numbers of the Sobol sequence.
//!
//! They are the set `new-joe-kuo-6.21201` of Stephen Joe and Frances Kuo, "Constructing Sobol sequences
//! with better two-dimensional projections" (2008). It comes from the `sobol` crate, under the BSD licence.

use sobol::Sobol;
use sobol::params::JoeKuoD6;

/// How many dimensions the table has.
pub const MOST_DIMENSIONS: usize = 21_201;

/// The direction numbers of the first `dimensions` dimensions, as fractions of 2^32.
///
/// A coordinate of point `i` is the XOR of those that the bits of `i ^ (i >> 1)` select.
///
/// ```
/// let directions = sobol_directions::first(3);
/// assert_eq!(directions[2][..4], [1 << 31, 3 << 30, 3 << 29, 9 << 28]);
/// ```
///
/// # Panics
///
/// If `dimensions` is more than [`MOST_DIMENSIONS`].
pub fn first(dimensions: usize) -> Vec<[u32; 32]> {
    assert!(dimensions <= MOST_DIMENSIONS, "the table has {MOST_DIMENSIONS} dimensions");
    // The whole table takes far longer to unpack than its start.
    let table = if dimensions <= 1000 { JoeKuoD6::standard() } else { JoeKuoD6::extended() };
    let directions = Sobol::<u32>::init_direction_vals(dimensions, 32, &table);
    directions.iter().map(|numbers| std::array::from_fn(|bit| numbers[bit])).collect()
}
