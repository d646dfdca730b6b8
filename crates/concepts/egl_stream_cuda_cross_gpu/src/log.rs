//! What one side saw of each frame.

use std::time::Duration;

use harness::Report;
use serde::{Deserialize, Serialize};

use crate::{Args, Side};

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Log {
    tallies: Vec<Tally>,
    /// How long the side took to acquire each frame or to take it back, with its wait for the other.
    pub(crate) getting: Vec<Duration>,
    /// How long it took to release or to present each.
    pub(crate) giving: Vec<Duration>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct Tally {
    right: usize,
    pixels: usize,
}

impl Log {
    /// Notes that a kernel found `right` pixels as they should be, in the next frame.
    pub(crate) fn count(&mut self, right: u32, [width, height]: [usize; 2]) {
        self.tallies.push(Tally { right: right as usize, pixels: width * height });
    }

    pub(crate) fn report(&self, report: &mut Report, side: Side, sent: u32, args: &Args) {
        let (frames, getting, giving) = match side {
            Side::Consumer => ("frames that the consumer acquired", "acquire", "release"),
            Side::Producer => ("frames that returned to the producer", "return", "present"),
        };
        self.check(report, frames, sent);
        if args.verbose {
            let row = |(number, tally): (usize, &Tally)| {
                [format!("  {number}"), format!("{} of {}", tally.right, tally.pixels)]
            };
            report.table([frames, "right pixels"], self.tallies.iter().enumerate().map(row));
        }
        if args.profile {
            report_median(report, format!("{getting}, with its wait"), &self.getting);
            report_median(report, giving.to_owned(), &self.giving);
        }
    }

    /// A producer that dies disconnects as one that has finished does, so the frames are counted too.
    fn check(&self, report: &mut Report, name: &str, sent: u32) {
        let verdict = |number: usize| match self.tallies.get(number) {
            None => Err("did not arrive".to_owned()),
            Some(_) if number >= sent as usize => Err("was never sent".to_owned()),
            Some(Tally { right, pixels }) if right == pixels => Ok(()),
            Some(Tally { right, pixels }) => Err(format!("has {right} right pixels of {pixels}")),
        };
        report.check_all(name, (0..self.tallies.len().max(sent as usize)).map(verdict));
    }
}

fn report_median(report: &mut Report, name: String, times: &[Duration]) {
    let mut sorted = times.to_vec();
    sorted.sort();
    if let Some(&median) = sorted.get(sorted.len() / 2) {
        report.time(name, median);
    }
}

#[test]
fn one_wrong_pixel_in_any_frame_fails_and_so_does_a_lost_frame() {
    let check = |report: &mut Report, counts: &[u32]| {
        let mut log = Log::default();
        counts.iter().for_each(|&right| log.count(right, [3, 2]));
        log.check(report, "frames", 5);
    };
    harness::testing::checks_notice(&[6; 5], |right| right - 1, check);
    for counts in [&[6; 4][..], &[6; 6]] {
        assert_eq!(harness::testing::failed_checks(|report| check(report, counts)), ["frames"]);
    }
}
