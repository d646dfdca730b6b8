//! Queued uses of memory, kept so that a search by address need not look at them all.

use cuda_loader::calls::Handle;

use super::ledger::Use;

/// A use, with its stream and the latest time at which it was queued there.
pub(super) struct Queued {
    pub(super) usage: Use,
    pub(super) stream: Handle,
    pub(super) time: u64,
}

pub(super) struct Pending {
    /// Sorted by [`Queued::key`].
    sorted: Vec<Queued>,
    /// No use has more bytes, so none that starts further back reaches a given address.
    longest: usize,
    /// The stream that they are all in, if that is known.
    only_stream: Option<Handle>,
}

impl Queued {
    #[inline(always)]
    fn key(&self) -> (usize, usize, usize) {
        (self.usage.bytes.start, self.usage.bytes.end, self.stream.addr())
    }
}

impl Pending {
    pub(super) const EMPTY: Self = Self { sorted: Vec::new(), longest: 0, only_stream: None };

    /// Adds a use. It takes the place of an earlier one of the same bytes in the same stream.
    #[inline(always)]
    pub(super) fn add(&mut self, new: Queued) {
        // A loop uses the same few buffers again and again, and a look at each beats a search.
        const FEW: usize = 8;
        match self.sorted.iter_mut().take(FEW).find(|known| known.key() == new.key()) {
            Some(known) => *known = new,
            None => self.search_and_add(new),
        }
    }

    #[inline(never)]
    fn search_and_add(&mut self, new: Queued) {
        self.only_stream = self.is_all_in(new.stream).then_some(new.stream);
        self.longest = self.longest.max(new.usage.bytes.len());
        match self.sorted.binary_search_by_key(&new.key(), Queued::key) {
            Ok(index) => self.sorted[index] = new,
            Err(index) => self.sorted.insert(index, new),
        }
    }

    /// Whether it is known that no other stream has a use.
    #[inline]
    pub(super) fn is_all_in(&self, stream: Handle) -> bool {
        self.sorted.is_empty() || self.only_stream == Some(stream)
    }

    /// Those that have a byte in common with `usage`.
    pub(super) fn overlapping(&self, usage: &Use) -> impl Iterator<Item = &Queued> {
        let earliest = usage.bytes.start.saturating_sub(self.longest);
        let first = self.sorted.partition_point(|queued| queued.usage.bytes.start < earliest);
        self.sorted[first..]
            .iter()
            .take_while(|queued| queued.usage.bytes.start < usage.bytes.end)
            .filter(|queued| queued.usage.overlaps(usage))
    }

    pub(super) fn remove(&mut self, has_ended: impl Fn(&Queued) -> bool) {
        self.sorted.retain(|queued| !has_ended(queued));
        if self.sorted.is_empty() {
            self.longest = 0;
        }
    }
}

#[test]
fn a_search_finds_what_a_look_at_each_use_would() {
    let ranges = || (0..12).flat_map(|start| (start..12).map(move |end| start..end));
    let access = super::ledger::Access::Read;
    let use_of = |bytes| Use { bytes, access, work: "", argument: None };
    let mut pending = Pending::EMPTY;
    let mut added = Vec::new();
    // Short uses come first, so that the longest grows.
    let mut to_add: Vec<_> = ranges().step_by(5).collect();
    to_add.sort_by_key(ExactSizeIterator::len);
    for bytes in to_add {
        added.push(bytes.clone());
        added.sort_by_key(|bytes| (bytes.start, bytes.end));
        for time in [1, 2] {
            pending.add(Queued { usage: use_of(bytes.clone()), stream: Handle::default(), time });
        }
        for wanted in ranges().map(use_of) {
            let found =
                pending.overlapping(&wanted).map(|queued| (&queued.usage.bytes, queued.time));
            let shares_a_byte =
                |bytes: &&_| wanted.bytes.clone().any(|at| std::ops::Range::contains(bytes, &at));
            let expected = added.iter().filter(shares_a_byte).map(|bytes| (bytes, 2));
            assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        }
    }
}
