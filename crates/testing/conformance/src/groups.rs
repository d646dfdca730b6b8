//! Cooperative groups.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::groups;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    let mut out = poisoned(64)?;
    suite.launch(groups::tiles, LaunchConfig::new(1, (16, 4)), (&mut out,))?;
    suite.expect("tiles of 1, 8 and 32", &out, |t| {
        [1, 8, 32].map(|n| {
            let t = t as u32;
            let first = t / n * n;
            [t % n, t / n, 64 / n, first + n - 1 - t % n, first + 3 % n, (first..first + n).sum()]
        })
    })?;

    let sides = [0, 1, 1 << 31, 0xffff, 0xaaaa_aaaa, 0x1234_5678, u32::MAX];
    let mut out = poisoned(sides.len() * 32)?;
    let config = LaunchConfig::new(sides.len() as u32, 32);
    suite.launch(groups::partitions, config, (&DeviceBuffer::from_slice(&sides)?, &mut out))?;
    suite.expect("binary partitions", &out, |i| {
        let side = |lane: u64| sides[i / 32] >> lane & 1;
        let me = i as u64 % 32;
        let part: Vec<u64> = (0..32).filter(|&lane| side(lane) == side(me)).collect();
        let rank = part.iter().filter(|&&lane| lane < me).count();
        let number = |lanes: &[u64]| lanes.iter().fold(0, |number, lane| 3 * number + lane % 3);
        [
            part.iter().map(|lane| 1 << lane).sum(),
            rank as u64,
            part.iter().filter(|&&lane| lane < 10).count() as u64,
            part[part.len() - 1 - rank],
            number(&part[..=rank]),
            number(&part),
        ]
    })?;

    if suite.has(groups::labels)? {
        let mut out = poisoned(32)?;
        suite.launch(groups::labels, LaunchConfig::new(1, 32), (&mut out,))?;
        suite.expect("a labeled partition", &out, |lane| {
            (lane % 5..32).step_by(5).map(|other| 1 << other).sum()
        })?;
    }

    let mut counter = DeviceBuffer::<u32>::zeroed(1)?;
    let mut holders = poisoned::<u32>(100)?;
    suite.launch(groups::aggregated, LaunchConfig::new(3, 100), (&mut counter, &mut holders))?;
    let mut holders = holders.as_host_vec()?;
    holders.sort();
    suite.report.check_each("coalesced groups", &holders, |i| 3 * i as u32);
    Ok(())
}
