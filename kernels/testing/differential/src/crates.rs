//! `no_std` crates from crates.io, unchanged.

use core::hash::Hasher;

use arrayvec::{ArrayString, ArrayVec};
use crc::{CRC_32_ISCSI, CRC_82_DARC, Crc};
use siphasher::sip::SipHasher24;

use crate::digest::{all, bits};
use crate::inputs::{bytes, double, integer, numbers, phrase, single};

static CASTAGNOLI: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
static DARC: Crc<u128> = Crc::<u128>::new(&CRC_82_DARC);

group! {
    crates;

    fn arrayvec_edits(x) {
        let mut values: ArrayVec<u32, 16> = numbers::<12>(x, 20).into_iter().collect();
        values.retain(|value| *value % 3 > 0);
        values.insert(x as usize % (values.len() + 1), x);
        (all(values.drain(..values.len() / 2)), values)
    }
    fn arrayvec_string(x) {
        let mut text = ArrayString::<32>::new();
        (all(phrase(x, 1).split(' ').map(|word| text.try_push_str(word).is_ok())), text.pop(), text)
    }
    fn crc_checksums(x) { (CASTAGNOLI.checksum(phrase(x, 1).as_bytes()), DARC.checksum(&bytes::<9>(x))) }
    fn itoa_digits(x) { all(itoa::Buffer::new().format(integer(x, 1, 128) as i128).bytes()) }
    fn ryu_digits(x) {
        (all(ryu::Buffer::new().format(double(x, 1)).bytes()), all(ryu::Buffer::new().format(single(x, 1)).bytes()))
    }
    fn siphash(x) {
        let mut hasher = SipHasher24::new_with_keys(x.into(), 7);
        hasher.write(phrase(x, 1).as_bytes());
        hasher.finish()
    }
    fn libm_sine(x) { (bits(libm::sin(double(x, 1))), bits(libm::cosf(single(x, 1)))) }
    fn libm_power(x) { (bits(libm::pow(double(x, 1), double(x, 2))), bits(libm::expf(single(x, 1)))) }
    fn libm_gamma(x) { bits(libm::tgamma(double(x, 1))) }
    // The host has instructions for these, and a GPU runs the crate's integer code.
    fn libm_in_software(x) { [libm::fma(double(x, 1), double(x, 2), double(x, 3)), libm::sqrt(double(x, 1))].map(bits) }
}
