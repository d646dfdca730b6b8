//! A warp votes.
#![no_std]

use simt::prelude::*;

/// What one lane learns from the vote. All lanes that take part learn the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C)]
pub struct Tally {
    /// 1 if some voter said yes.
    pub any: u32,
    /// 1 if every voter said yes.
    pub all: u32,
    /// One bit for each lane that said yes.
    pub ballot: u32,
}

/// In each warp, the lanes in `invited` vote on their own element of `opinions`.
#[kernel]
pub fn vote(opinions: View<u32>, invited: u32, tallies: ViewMut<Tally>) {
    let i = thread::index_1d();
    let takes_part = i < opinions.len() && invited >> warp::lane_id() & 1 == 1;

    // A vote waits for every lane in its mask, so the mask must name exactly the lanes that vote.
    // A ballot finds them here, before the warp diverges at the `if`.
    let voters = warp::ballot(warp::FULL_MASK, takes_part);
    if takes_part {
        let yes = opinions.get(i) != 0;
        let any = warp::any(voters, yes).into();
        let all = warp::all(voters, yes).into();
        tallies.set(i, Tally { any, all, ballot: warp::ballot(voters, yes) });
    }
}
