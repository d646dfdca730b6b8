//! The links between devices, on a driver that fails in ways that the CPU device cannot.

use cuda_loader::{Code, Outcome, calls};
use cust::device::Device;

use crate::links_from;

/// Four devices, of which 1 is lost. The link from 3 to 0 cannot be asked about, and 2 reaches nobody.
struct Ailing;

const LOST: i32 = 1;

impl calls::Kernels for Ailing {}
impl calls::Memory for Ailing {}
impl calls::Textures for Ailing {}
impl calls::Streams for Ailing {}
impl calls::Graphs for Ailing {}

impl calls::Devices for Ailing {
    unsafe fn cuDeviceGetCount(&self, count: *mut i32) -> Outcome {
        answer(count, Some(4))
    }

    unsafe fn cuDeviceGet(&self, device: *mut i32, ordinal: i32) -> Outcome {
        answer(device, Some(ordinal))
    }

    unsafe fn cuDeviceGetAttribute(&self, value: *mut i32, _: u32, device: i32) -> Outcome {
        answer(value, (device != LOST).then_some(9))
    }

    unsafe fn cuDeviceCanAccessPeer(&self, can: *mut i32, from: i32, to: i32) -> Outcome {
        answer(can, (to != LOST && (from, to) != (3, 0)).then_some((from != 2).into()))
    }

    unsafe fn cuDeviceGetP2PAttribute(&self, value: *mut i32, _: u32, _: i32, _: i32) -> Outcome {
        answer(value, Some(0))
    }
}

fn answer(place: *mut i32, value: Option<i32>) -> Outcome {
    let value = value.ok_or(Code::UNKNOWN)?;
    // SAFETY: each of these calls is given somewhere to write one integer.
    unsafe { place.write(value) };
    Ok(())
}

/// Each peer's number, and whether it can be reached.
fn peers_of(number: u32) -> harness::Result<Vec<(i32, bool)>> {
    cuda_loader::bind_thread(Some(&Ailing));
    let links = links_from(Device::get_device(number)?)?;
    Ok(links.iter().map(|(other, link)| (other.as_raw(), link.access)).collect())
}

#[test]
fn a_lost_device_is_left_out_of_the_others_peers() {
    assert_eq!(peers_of(0).unwrap(), [(2, true), (3, true)]);
    assert_eq!(peers_of(2).unwrap(), [(0, false), (3, false)]);
}

#[test]
fn a_link_that_cannot_be_asked_about_is_an_error_and_not_a_no() {
    let error = peers_of(3).unwrap_err().to_string();
    assert!(error.contains("`cuDeviceCanAccessPeer` failed with error 999"), "{error}");
}
