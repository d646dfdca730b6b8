//! The memory that graphs allocate.
//!
//! An address is fixed when its node is added, and here its bytes exist from then on. Only the
//! accounts follow a GPU's rules, by which they exist from the node's run until their free.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use simt_executor::{Machine, Origin};

/// Bytes that last while a graph names them or they are allocated.
pub(crate) struct Reservation {
    pub(crate) address: usize,
    pub(crate) bytes: usize,
    machine: Arc<Machine>,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // It cannot fail: nothing else frees memory of this origin.
        let _ = self.machine.memory.free(self.address, Origin::Graph);
    }
}

#[derive(Default)]
pub(crate) struct GraphMemory(Mutex<Accounts>);

#[derive(Default)]
struct Accounts {
    known: HashMap<usize, Weak<Reservation>>,
    live: HashMap<usize, Arc<Reservation>>,
    /// The most that has been live at once since the last trim, which is what a GPU holds on to.
    footprint: usize,
}

impl Accounts {
    fn live_bytes(&self) -> usize {
        self.live.values().map(|reservation| reservation.bytes).sum()
    }
}

impl GraphMemory {
    /// Takes charge of `bytes` at `address`, which `machine` has just allocated for a graph.
    pub(crate) fn adopt(
        &self,
        machine: Arc<Machine>,
        address: usize,
        bytes: usize,
    ) -> Arc<Reservation> {
        let reservation = Arc::new(Reservation { address, bytes, machine });
        self.0.lock().known.insert(address, Arc::downgrade(&reservation));
        reservation
    }

    pub(crate) fn find(&self, address: usize) -> Option<Arc<Reservation>> {
        self.0.lock().known.get(&address)?.upgrade()
    }

    pub(crate) fn is_live(&self, address: usize) -> bool {
        self.0.lock().live.contains_key(&address)
    }

    /// Allocates the reservation, and marks its bytes unwritten. Gives false if it is allocated already.
    pub(crate) fn commit(&self, reservation: &Arc<Reservation>) -> bool {
        let mut accounts = self.0.lock();
        let bytes = reservation.address..reservation.address + reservation.bytes;
        if let Ok(allocation) = reservation.machine.memory.find(bytes.clone()) {
            allocation.set_written(bytes, false);
        }
        let was_free = accounts.live.insert(reservation.address, Arc::clone(reservation)).is_none();
        accounts.footprint = accounts.footprint.max(accounts.live_bytes());
        was_free
    }

    /// Frees what is at `address`. Gives false if no graph has that allocated.
    pub(crate) fn release(&self, address: usize) -> bool {
        self.0.lock().live.remove(&address).is_some()
    }

    pub(crate) fn footprint(&self) -> usize {
        self.0.lock().footprint
    }

    pub(crate) fn trim(&self) {
        let mut accounts = self.0.lock();
        accounts.footprint = accounts.live_bytes();
    }
}
