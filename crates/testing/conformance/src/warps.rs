//! Votes, shuffles and matches, in every lane.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poison_value, poisoned};
use kernels::warps::{self, OPERANDS};

use crate::Suite;

const MASKS: [u32; 6] = [u32::MAX, 1, 1 << 31, 0x0000_ffff, 0xaaaa_aaaa, 0x1234_5678];

/// A full warp, and one of 13 lanes.
const THREADS: usize = 45;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    votes(suite)?;
    matches(suite)?;
    shuffles(suite)?;

    let mut out = poisoned(64)?;
    suite.launch(warps::combinations, LaunchConfig::new(1, 64), (&mut out,))?;
    suite.expect("reduce and inclusive_scan", &out, |t| {
        let t = t as u32;
        let first = t / 32 * 32;
        [(first..first + 32).sum(), (first..=t).fold(0, |digits, t| digits << 4 | (t % 16))]
    })?;

    // Both signs, and sums that wrap.
    let values: Vec<i32> = (0..64i32).map(|t| t.wrapping_mul(0x3779_b97f) - 9).collect();
    let mut out = poisoned(64)?;
    let arguments = (&DeviceBuffer::from_slice(&values)?, &mut out);
    suite.launch(warps::integer_sums, LaunchConfig::new(1, 64), arguments)?;
    suite.expect("reduce_add", &out, |t| {
        values[t / 32 * 32..][..32].iter().map(|&value| i64::from(value)).sum::<i64>() as i32
    })?;

    let mut out = poisoned(64)?;
    suite.launch(warps::warp_barrier, LaunchConfig::new(1, 64), (&mut out,))?;
    suite.expect("sync_warp and active_mask", &out, |t| [(t as u32 ^ 31).pow(2), u32::MAX])
}

/// For element `i` of a launch of cases: the lanes that take part, if its own does, and its lane.
fn company(mask: u32, i: usize) -> Option<(u32, u32)> {
    let existing = if i % THREADS < 32 { u32::MAX } else { (1 << (THREADS - 32)) - 1 };
    let lane = i % THREADS % 32;
    (mask >> lane & 1 == 1).then_some((mask & existing, lane as u32))
}

fn cases(seconds: &[u32]) -> Vec<[u32; 2]> {
    MASKS.iter().flat_map(|&mask| seconds.iter().map(move |&second| [mask, second])).collect()
}

fn votes(suite: &mut Suite<'_>) -> Result<()> {
    let one_lane = (0..32).flat_map(|lane| [1 << lane, !(1 << lane)]);
    let cases = cases(&MASKS.into_iter().chain([0]).chain(one_lane).collect::<Vec<_>>());
    let mut out = poisoned(cases.len() * THREADS)?;
    let config = LaunchConfig::new(cases.len() as u32, THREADS as u32);
    suite.launch(warps::votes, config, (&DeviceBuffer::from_slice(&cases)?, &mut out))?;
    suite.expect("any, all and ballot", &out, |i| {
        let [mask, ayes] = cases[i / THREADS];
        let tally = |(voters, _)| {
            [u32::from(voters & ayes != 0), u32::from(voters & !ayes == 0), voters & ayes]
        };
        company(mask, i).map_or_else(poison_value, tally)
    })
}

fn matches(suite: &mut Suite<'_>) -> Result<()> {
    let mut out = poisoned(256 * 32)?;
    suite.launch(warps::byte_matches, LaunchConfig::new(256, 32), (&mut out,))?;
    suite.expect("match_byte", &out, |i| {
        let agrees = |lane: &usize| ((lane * 37) ^ (i % 32 * 37)) & (i / 32) == 0;
        (0..32).filter(agrees).map(|lane| 1 << lane).sum()
    })?;

    if !suite.has(warps::matches)? {
        return Ok(());
    }
    let cases = cases(&[1, 2, 3, 7, 32]);
    let mut out = poisoned(cases.len() * THREADS)?;
    let config = LaunchConfig::new(cases.len() as u32, THREADS as u32);
    suite.launch(warps::matches, config, (&DeviceBuffer::from_slice(&cases)?, &mut out))?;
    suite.expect("match_any and match_all", &out, |i| {
        let [mask, modulus] = cases[i / THREADS];
        company(mask, i).map_or_else(poison_value, |(present, lane)| {
            let alike =
                (lane % modulus..32).step_by(modulus as usize).map(|other| 1 << other).sum::<u32>()
                    & present;
            [alike, u32::from(alike == present)]
        })
    })
}

fn shuffles(suite: &mut Suite<'_>) -> Result<()> {
    let mut out = poisoned(6 * OPERANDS as usize * 64)?;
    suite.launch(warps::shuffles, LaunchConfig::new(6 * OPERANDS, 64), (&mut out,))?;
    suite.expect("four shuffles at every width and operand", &out, |i| {
        let case = i as u32 / 64;
        let thread = i as u32 % 64;
        let width = 1 << (case / OPERANDS);
        let operand = case % OPERANDS % 32;
        let place = thread % width;
        [
            thread - place + operand % width,
            if operand <= place { thread - operand } else { thread },
            if place + operand < width { thread + operand } else { thread },
            if (thread ^ operand) / width <= thread / width { thread ^ operand } else { thread },
        ]
    })?;

    let mut out = poisoned(32)?;
    suite.launch(warps::divided_shuffles, LaunchConfig::new(1, 32), (&mut out,))?;
    suite.expect("wide shuffles under two masks", &out, |lane| {
        let source = if lane % 2 == 0 { lane as u64 ^ 2 } else { 31 };
        [source << 40 | source, !source]
    })
}
