//! Puts a block's accesses, which its threads make one after another, back together into requests.
//!
//! The lanes of a warp are taken to make their first access of a line together, then their second, and so
//! on. They fall into step again at each barrier, and at each collective of the whole warp.

use std::collections::VecDeque;
use std::ptr;

use super::request::{Request, Shape};
use super::{Counts, Totals};
use crate::warp::WARP_SIZE;
use crate::{Access, Site};

/// A lane that spins runs ahead without end. Its oldest requests are counted as they are.
const MOST_OPEN: usize = 1 << 17;

#[derive(Default)]
pub(crate) struct Recorder {
    lines: Vec<Line>,
    /// The line of the last access. A kernel goes through its lines in turn.
    latest: usize,
}

struct Line {
    site: Site,
    access: Access,
    shape: Shape,
    counts: Counts,
    warps: Vec<Open>,
}

/// A warp's requests of one line that more lanes may yet join.
#[derive(Default)]
struct Open {
    requests: VecDeque<Request>,
    /// The number of the first of them, and for each lane that of its next.
    first: usize,
    next: [usize; WARP_SIZE as usize],
}

impl Recorder {
    pub(crate) fn record(
        &mut self,
        site: Site,
        access: Access,
        shape: Shape,
        thread: u32,
        address: usize,
    ) {
        let Line { counts, warps, .. } = self.line(site, access, shape);
        let warp = (thread / WARP_SIZE) as usize;
        let lane = (thread % WARP_SIZE) as usize;
        if warps.len() <= warp {
            warps.resize_with(warp + 1, Open::default);
        }
        let Open { requests, first, next } = &mut warps[warp];
        let at = next[lane].saturating_sub(*first);
        next[lane] = *first + at + 1;
        if at == requests.len() {
            requests.push_back(Request::default());
        }
        requests[at].mask |= 1 << lane;
        requests[at].addresses[lane] = address;

        let is_crowded = requests.len() > MOST_OPEN;
        if let Some(request) =
            requests.pop_front_if(|request| is_crowded || request.mask == u32::MAX)
        {
            request.count(shape, counts);
            *first += 1;
        }
    }

    /// Counts the open requests of one warp, or with `None` of all.
    pub(crate) fn reconverge(&mut self, warp: Option<usize>) {
        for Line { shape, counts, warps, .. } in &mut self.lines {
            let chosen = warp.map_or(0..warps.len(), |warp| warp..warp + 1);
            for open in warps.get_mut(chosen).unwrap_or_default() {
                open.requests.drain(..).for_each(|request| request.count(*shape, counts));
                open.first = 0;
                open.next.fill(0);
            }
        }
    }

    /// Adds a block that has ended to `totals`, and is then ready for the next.
    pub(crate) fn block_ended(&mut self, kernel: &'static str, totals: &Totals) {
        self.reconverge(None);
        for Line { site, access, shape, counts, .. } in &mut self.lines {
            totals.add(kernel, site, *access, shape.is_shared, std::mem::take(counts));
        }
    }

    fn line(&mut self, site: Site, access: Access, shape: Shape) -> &mut Line {
        let count = self.lines.len();
        let fits = |&at: &usize| {
            let line = &self.lines[at];
            ptr::eq(line.site, site) && line.access == access && line.shape == shape
        };
        self.latest = (self.latest..count).chain(0..self.latest).find(fits).unwrap_or(count);
        if self.latest == count {
            self.lines.push(Line {
                site,
                access,
                shape,
                counts: Counts::default(),
                warps: Vec::new(),
            });
        }
        &mut self.lines[self.latest]
    }
}

#[test]
fn lanes_that_run_one_after_another_meet_in_the_same_requests() {
    let site = std::panic::Location::caller();
    let shape = Shape { is_shared: false, is_update: true, size: 4, align: 4 };
    let mut recorder = Recorder::default();
    let mut update =
        |thread, address| recorder.record(site, Access::AtomicUpdate, shape, thread, address);
    // A warp and a quarter. Each lane updates one word, and the first eight of each warp another.
    for thread in 0..40 {
        update(thread, 0);
        if thread % WARP_SIZE < 8 {
            update(thread, 64 + 4 * thread as usize);
        }
    }
    // After a barrier, a lane that has skipped the second access does not join it.
    recorder.reconverge(None);
    recorder.record(site, Access::AtomicUpdate, shape, 31, 0);

    let totals = Totals::default();
    recorder.block_ended("kernel", &totals);
    let Counts { requests, sectors, idle_lanes, atomic_collisions, .. } = totals.lines()[0].counts;
    assert_eq!((requests, sectors, idle_lanes, atomic_collisions), (5, 5, 3 * 24 + 31, 31 + 7));
}
