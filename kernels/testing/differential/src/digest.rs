//! Boils any result down to 64 bits.

use core::hash::{Hash, Hasher};

pub(crate) fn of(value: impl Hash) -> u64 {
    let mut digest = Digest(1);
    value.hash(&mut digest);
    digest.0
}

/// A float's bits, to hash. Rust promises nothing about those of a NaN, so all NaNs are one.
pub(crate) fn bits(value: impl Into<f64>) -> u64 {
    let value = value.into();
    if value.is_nan() { u64::MAX } else { value.to_bits() }
}

/// The digest of all that an iterator gives.
pub(crate) fn all(items: impl IntoIterator<Item: Hash>) -> u64 {
    let mut digest = Digest(1);
    items.into_iter().for_each(|item| item.hash(&mut digest));
    digest.0
}

/// The digest of formatted text.
pub(crate) fn text(arguments: core::fmt::Arguments<'_>) -> u64 {
    let mut digest = Digest(1);
    core::fmt::write(&mut digest, arguments).map_or(0, |()| digest.0)
}

/// Each step is one-to-one, so one wrong word always changes the result.
struct Digest(u64);

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn write_u8(&mut self, value: u8) {
        self.write_u64(value.into());
    }

    fn write_u16(&mut self, value: u16) {
        self.write_u64(value.into());
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}

impl core::fmt::Write for Digest {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}
