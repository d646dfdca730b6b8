//! Reads Tipsy files, in which astronomers keep the particles of a simulation.
//!
//! A header has the time as an `f64`, and then five `u32`: the number of particles, of dimensions, and
//! of gas, dark and star particles. It may be padded to 32 bytes. Each particle begins with its mass,
//! position and velocity, as `f32`. Either byte order is in use.

use std::iter::repeat_n;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use simt::vector::Vec3;

use crate::start::State;

const HEADER_WORDS: usize = 7;

/// The length of a gas, a dark and a star particle, in words of four bytes.
const PARTICLE_WORDS: [usize; 3] = [12, 9, 11];

/// The cube of any distance must fit in an `f32`.
const LARGEST: f64 = 1e12;

pub(crate) fn read(path: &Path) -> Result<State<f64>> {
    let bytes = harness::read_file("--tipsy", path)?;
    parse(&bytes).with_context(|| {
        format!("cannot use {}; give --tipsy a whole binary Tipsy file", path.display())
    })
}

fn parse(bytes: &[u8]) -> Result<State<f64>> {
    let (words, _) = bytes.as_chunks::<4>();
    ensure!(words.len() >= HEADER_WORDS, "it is shorter than a header");
    let decode = match words[3] {
        [3, 0, 0, 0] => u32::from_le_bytes,
        [0, 0, 0, 3] => u32::from_be_bytes,
        _ => bail!("its header does not say that it has three dimensions"),
    };
    let counts = [4, 5, 6].map(|word| decode(words[word]) as usize);
    let kinds = counts.into_iter().zip(PARTICLE_WORDS);
    let needed: usize = kinds.clone().map(|(count, length)| count * length).sum();
    ensure!(needed > 0, "it has no particles");
    let unpadded = 4 * (HEADER_WORDS + needed);
    ensure!(
        [unpadded, unpadded + 4].contains(&bytes.len()),
        "it has {} bytes, and its header promises {}",
        bytes.len(),
        unpadded + 4
    );

    let mut state = State::default();
    let mut rest = &words[words.len() - needed..];
    for (number, length) in kinds.flat_map(|(count, length)| repeat_n(length, count)).enumerate() {
        let fields @ [mass, x, y, z, vx, vy, vz] =
            std::array::from_fn(|field| f64::from(f32::from_bits(decode(rest[field]))));
        ensure!(
            mass >= 0.0 && fields.iter().all(|field| field.abs() <= LARGEST),
            "particle {number} has a negative mass, or a value that is no number up to {LARGEST:e}"
        );
        state.push(mass, Vec3::new(x, y, z), Vec3::new(vx, vy, vz));
        rest = &rest[length..];
    }
    Ok(state)
}
