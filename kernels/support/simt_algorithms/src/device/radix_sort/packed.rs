//! Small numbers that share registers.

use simt::simd::permute_bytes;

/// `N` numbers of `BYTES` bytes each. With constant indices it lives in registers, and the words that are
/// never used take none.
#[derive(Clone, Copy)]
pub(super) struct Packed<const N: usize, const BYTES: usize>([u32; N]);

impl<const N: usize, const BYTES: usize> Packed<N, BYTES> {
    pub(super) const ZEROS: Self = Self([0; N]);

    /// The digits of a selector that one number covers.
    const DIGITS: u32 = (1 << (4 * BYTES)) - 1;

    #[inline(always)]
    pub(super) fn set(&mut self, k: usize, number: u32) {
        let (word, shift) = Self::place(k);
        let selector = 0x3210 & !(Self::DIGITS << shift) | (0x7654 & Self::DIGITS) << shift;
        self.0[word] = permute_bytes(self.0[word], number, selector);
    }

    #[inline(always)]
    pub(super) fn get(&self, k: usize) -> u32 {
        let (word, shift) = Self::place(k);
        self.0[word] >> (2 * shift) & ((1 << (8 * BYTES)) - 1)
    }

    /// A number's word, and where its digits start in a selector.
    #[inline(always)]
    fn place(k: usize) -> (usize, usize) {
        (k * BYTES / 4, k * BYTES % 4 * 4)
    }
}
