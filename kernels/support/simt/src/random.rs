//! Random numbers that need no stored state: Salmon, Moraes, Dror and Shaw's Philox 4x32-10.
//!
//! A value is a function of the seed, a stream and a position. So each thread takes a stream of its
//! own, and both devices and the host get the same numbers. It is not for cryptography.
//!
//! ```
//! use simt::prelude::*;
//! use simt::random::Philox;
//!
//! /// Each walk takes 100 normal steps.
//! #[kernel]
//! fn random_walks(seed: u64, ends: ViewMut<f32>) {
//!     for walk in thread::grid_stride(ends.len()) {
//!         let mut random = Philox::new(seed, walk as u64);
//!         ends.set(walk, (0..100).map(|_| random.normal_f32()).sum());
//!     }
//! }
//! ```

use crate::math::Float;

/// Four random words for a counter and a key. [`Philox`] is a generator made of this.
///
/// ```
/// let words = simt::random::philox([0; 4], [0; 2]);
/// assert_eq!(words, [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
/// ```
#[inline(always)]
pub fn philox(mut counter: [u32; 4], mut key: [u32; 2]) -> [u32; 4] {
    const MULTIPLIERS: [u64; 2] = [0xd251_1f53, 0xcd9e_8d57];
    const KEY_STEPS: [u32; 2] = [0x9e37_79b9, 0xbb67_ae85];
    for _ in 0..10 {
        let [low_0, high_0] = halves(MULTIPLIERS[0] * u64::from(counter[0]));
        let [low_1, high_1] = halves(MULTIPLIERS[1] * u64::from(counter[2]));
        counter = [high_1 ^ counter[1] ^ key[0], low_1, high_0 ^ counter[3] ^ key[1], low_0];
        key = [key[0].wrapping_add(KEY_STEPS[0]), key[1].wrapping_add(KEY_STEPS[1])];
    }
    counter
}

/// One stream of random numbers. It lives in a thread's registers.
#[derive(Clone, Debug)]
pub struct Philox {
    seed: u64,
    stream: u64,
    /// The counter of the next four words.
    block: u64,
    /// The next word comes first, since registers cannot be indexed.
    words: [u32; 4],
    words_left: u32,
    /// Normal values are made in pairs.
    spare_f32: Option<f32>,
    spare_f64: Option<f64>,
}

impl Philox {
    /// The start of a stream. Streams that differ in either number are independent.
    #[inline(always)]
    pub fn new(seed: u64, stream: u64) -> Self {
        Self {
            seed,
            stream,
            block: 0,
            words: [0; 4],
            words_left: 0,
            spare_f32: None,
            spare_f64: None,
        }
    }

    /// The same stream after `position` calls of [`next_u32`](Self::next_u32), in constant time.
    #[inline(always)]
    pub fn at(seed: u64, stream: u64, position: u64) -> Self {
        let mut random = Self { block: position / 4, ..Self::new(seed, stream) };
        for _ in 0..position % 4 {
            random.next_u32();
        }
        random
    }

    /// 32 random bits.
    #[inline(always)]
    pub fn next_u32(&mut self) -> u32 {
        if self.words_left == 0 {
            let [block_low, block_high] = halves(self.block);
            let [stream_low, stream_high] = halves(self.stream);
            self.words =
                philox([block_low, block_high, stream_low, stream_high], halves(self.seed));
            self.words_left = 4;
            self.block = self.block.wrapping_add(1);
        }
        let [next, second, third, fourth] = self.words;
        self.words = [second, third, fourth, 0];
        self.words_left -= 1;
        next
    }

    /// 64 random bits, of which the low half is drawn first.
    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    /// A uniform value from 0 up to but not including 1, with 24 random bits.
    #[inline(always)]
    pub fn uniform_f32(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A uniform value from 0 up to but not including 1, with 53 random bits.
    #[inline(always)]
    pub fn uniform_f64(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A normal value with mean 0 and standard deviation 1. Its tails end at 6.7.
    #[inline(always)]
    pub fn normal_f32(&mut self) -> f32 {
        self.spare_f32.take().unwrap_or_else(|| {
            // All 32 bits count here, since the smallest values make the tails.
            let above_zero = (self.next_u32() as f32 + 0.5) / (1u64 << 32) as f32;
            let (value, spare) = box_muller(above_zero, self.uniform_f32());
            self.spare_f32 = Some(spare);
            value
        })
    }

    /// A normal value with mean 0 and standard deviation 1. Its tails end at 8.5.
    #[inline(always)]
    pub fn normal_f64(&mut self) -> f64 {
        self.spare_f64.take().unwrap_or_else(|| {
            let (value, spare) = box_muller(1.0 - self.uniform_f64(), self.uniform_f64());
            self.spare_f64 = Some(spare);
            value
        })
    }
}

/// Two independent normal values from two uniform ones.
#[inline(always)]
fn box_muller<T: Float>(above_zero: T, turns: T) -> (T, T) {
    let radius = (T::from(-2.0) * above_zero.ln()).sqrt();
    let half_turns = turns + turns;
    (radius * half_turns.cos_pi(), radius * half_turns.sin_pi())
}

#[inline(always)]
fn halves(value: u64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}
