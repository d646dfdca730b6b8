//! Finds races between streams, between the nodes of a graph, and with the host.
//!
//! Each piece of work gets its [`Turn`] when it is queued, from what CUDA guarantees at that point.
//! What it touches is known once it has run, and is then held against all that is in no order with it.

mod clock;
mod deed;
#[cfg(target_os = "linux")]
mod fence;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use clock::{Clock, Strand, Turn};
pub(crate) use deed::{Deed, race_between_nodes};
use parking_lot::{Condvar, Mutex};
use simt_executor::{Buffer, Fault};

use crate::blame::Blame;

/// Elsewhere, the host's own accesses are not seen.
#[cfg(not(target_os = "linux"))]
mod fence {
    use super::*;

    pub(super) fn raise(_: &Arc<Races>, _: &Arc<Turn>, _: &[HostPages]) {}
    pub(super) fn lower(_: &Races, _: &Clock) {}
    pub(super) fn open_for(_: &[HostPages], work: impl FnOnce()) {
        work();
    }
    pub(super) fn keep_closed_for(callback: impl FnOnce()) {
        callback();
    }
}

/// How long other work gets to turn a read of unwritten memory into a race, which says more.
const PATIENCE: Duration = Duration::from_secs(2);

/// Memory that some work may use, and that the host can reach by itself.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(crate) struct HostPages {
    /// Whole pages, which hold nothing but parts of `buffer`.
    pub(crate) pages: Range<usize>,
    pub(crate) buffer: Buffer,
    pub(crate) is_written: bool,
}

/// The order of all work on a driver's devices.
pub(crate) struct Races {
    state: Mutex<State>,
    turn_ended: Condvar,
    has_failed: AtomicBool,
    blame: Arc<Blame>,
}

type Done = (Arc<Turn>, Vec<Deed>);

#[derive(Default)]
struct State {
    streams: u64,
    turns: u64,
    /// What the host has waited for.
    host: Clock,
    /// By number.
    pending: BTreeMap<u64, Arc<Turn>>,
    /// What has run and may yet meet work that is in no order with it. Each strand's is in order.
    done: BTreeMap<Strand, Vec<Done>>,
    /// The turn that has read unwritten memory.
    suspect: Option<Arc<Turn>>,
}

thread_local! {
    /// The turn that this thread of a stream is taking.
    static TAKING: RefCell<Option<(Arc<Races>, Arc<Turn>)>> = const { RefCell::new(None) };
}

/// Calls `work` with the turn that this thread is taking, if races are looked for.
pub(crate) fn with_turn(work: impl FnOnce(&Arc<Races>, &Arc<Turn>)) {
    if let Some((races, turn)) = TAKING.with_borrow(Clone::clone) {
        work(&races, &turn);
    }
}

/// Runs a stream's callback, and watches its accesses if races are looked for.
pub(crate) fn watch(callback: impl FnOnce()) {
    let Some((races, turn)) = TAKING.with_borrow(Clone::clone) else { return callback() };
    // A callback can tell the host's other threads how far its stream has come.
    races.host_has_waited_for(&turn);
    fence::keep_closed_for(callback);
}

impl Races {
    pub(crate) fn new(blame: Arc<Blame>) -> Self {
        Self {
            state: Mutex::default(),
            turn_ended: Condvar::new(),
            has_failed: false.into(),
            blame,
        }
    }

    pub(crate) fn new_stream(&self) -> Strand {
        let mut state = self.state.lock();
        state.streams += 1;
        Strand::Stream(state.streams)
    }

    /// Whether a bug has been reported. It ends every device, as a kernel's fault ends its own.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    pub(crate) fn has_host_waited_for(&self, turn: &Turn) -> bool {
        self.state.lock().host.covers(turn)
    }

    /// The turn of work that is being queued in `strand`, after the turns in `after`.
    pub(crate) fn queue<'a>(
        self: &Arc<Self>,
        strand: Strand,
        after: impl Iterator<Item = &'a Arc<Turn>>,
        host_pages: &[HostPages],
    ) -> Arc<Turn> {
        let mut state = self.state.lock();
        let mut clock = state.host.clone();
        after.for_each(|turn| clock.join(&turn.clock));
        let turn = state.next_turn(strand, clock);
        state.pending.insert(turn.number, Arc::clone(&turn));
        drop(state);
        fence::raise(self, &turn, host_pages);
        turn
    }

    /// Runs the work of a turn that [`queue`](Self::queue) gave.
    pub(crate) fn take(
        self: Arc<Self>,
        turn: Arc<Turn>,
        host_pages: &[HostPages],
        work: impl FnOnce(),
    ) {
        self.settle(&turn.clock);
        TAKING.set(Some((Arc::clone(&self), Arc::clone(&turn))));
        fence::open_for(host_pages, work);
        TAKING.set(None);
        self.state.lock().pending.remove(&turn.number);
        self.turn_ended.notify_all();
    }

    /// Notes that the host knows `turn` to have ended, and with it all that came before.
    pub(crate) fn host_has_waited_for(&self, turn: &Turn) {
        let mut state = self.state.lock();
        state.host.join(&turn.clock);
        let State { host, pending, done, .. } = &mut *state;
        // All work that is yet to be queued comes after these.
        if pending.is_empty() {
            done.values_mut().for_each(|turns| turns.retain(|(turn, _)| !host.covers(turn)));
        }
        let host = host.clone();
        drop(state);
        fence::lower(self, &host);
        self.settle(&turn.clock);
    }

    /// Holds something that the host does now against the work that it has not waited for.
    pub(crate) fn record_for_host(&self, deed: Deed) {
        let mut state = self.state.lock();
        let clock = state.host.clone();
        let turn = state.next_turn(Strand::Host, clock);
        state.host.advance(Strand::Host, turn.number);
        drop(state);
        self.record(&turn, vec![deed]);
    }

    /// Holds what `turn` has done against all that has run and does not come before it.
    pub(crate) fn record(&self, turn: &Arc<Turn>, mut deeds: Vec<Deed>) {
        deeds.retain(|deed| !deed.footprint.is_empty());
        if deeds.is_empty() || self.has_failed() {
            return;
        }
        let mut state = self.state.lock();
        let others = state.done.iter().filter(|(strand, _)| **strand != turn.strand);
        let unseen = others.flat_map(|(_, turns)| {
            &turns[turns.partition_point(|(other, _)| turn.clock.covers(other))..]
        });
        let race =
            unseen.filter(|(other, _)| !other.clock.covers(turn)).find_map(|(other, theirs)| {
                deed::race_between_turns([(other, theirs), (turn, &deeds)])
            });
        state.done.entry(turn.strand).or_default().push((Arc::clone(turn), deeds));
        drop(state);
        race.into_iter().for_each(|report| self.fail(report));
    }

    pub(crate) fn fail(&self, race: String) {
        self.blame.race(race);
        self.has_failed.store(true, Relaxed);
    }

    /// Holds back the report that `turn` has read unwritten memory, until something depends on `turn`.
    pub(crate) fn suspect(&self, turn: &Arc<Turn>, unwritten: &Fault) {
        self.blame.suspect(unwritten);
        self.state.lock().suspect.get_or_insert_with(|| Arc::clone(turn));
    }

    pub(crate) fn has_suspect(&self) -> bool {
        self.state.lock().suspect.is_some()
    }

    /// Gives a held-back report if `clock` covers its turn, once the work that could explain it has run.
    fn settle(&self, clock: &Clock) {
        let mut state = self.state.lock();
        let Some(suspect) = state.suspect.clone().filter(|suspect| clock.covers(suspect)) else {
            return;
        };
        let could_explain = |state: &mut State| {
            !self.has_failed() && state.pending.values().any(|turn| !turn.clock.covers(&suspect))
        };
        self.turn_ended.wait_while_for(&mut state, could_explain, PATIENCE);
        self.blame.confirm();
        self.has_failed.store(true, Relaxed);
    }
}

impl State {
    fn next_turn(&mut self, strand: Strand, mut clock: Clock) -> Arc<Turn> {
        self.turns += 1;
        clock.advance(strand, self.turns);
        Arc::new(Turn { strand, number: self.turns, clock })
    }
}
