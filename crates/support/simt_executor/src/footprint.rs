//! Which bytes a piece of work has touched, and from which lines.
//!
//! Two pieces of work that nothing orders are held against each other once both have run, so it makes
//! no difference which ran first.

use std::ops::Range;
use std::{fmt, ptr};

use crate::pages::Pages;
use crate::{Access, Site, bitmap};

const PAGE_WORDS: usize = 16;
const PAGE_BYTES: usize = 64 * PAGE_WORDS;

/// A bit for each byte.
type Page = [u64; PAGE_WORDS];

/// An allocation, told apart from a later one at the same address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buffer {
    pub(crate) generation: u64,
    pub(crate) start: usize,
    pub(crate) len: usize,
}

impl Buffer {
    /// Its addresses.
    pub fn bytes(self) -> Range<usize> {
        self.start..self.start + self.len
    }
}

/// One way in which memory is used.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// What is done to it.
    pub access: Access,
    /// The kernel that does it, and where. A copy has none.
    pub kernel: Option<(&'static str, Site)>,
}

impl Touch {
    fn is(self, other: Self) -> bool {
        let identity =
            |touch: Self| touch.kernel.map(|(name, site)| (name.as_ptr(), ptr::from_ref(site)));
        self.access == other.access && identity(self) == identity(other)
    }

    /// Whether the two need an order, if they are of the same bytes.
    pub(crate) fn conflicts_with(self, other: Self) -> bool {
        let both_atomic = self.access.is_atomic() && other.access.is_atomic();
        // That is how a kernel waits for a flag that a copy sets.
        let polls = |reader: Self, writer: Self| {
            reader.access == Access::AtomicRead && writer.kernel.is_none()
        };
        (self.access.writes() || other.access.writes())
            && !(both_atomic || polls(self, other) || polls(other, self))
    }
}

/// Such as "kernel `add` reads it at src/lib.rs:9:5", or for a copy just "reads it".
impl fmt::Display for Touch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kernel {
            Some((name, site)) => {
                write!(f, "kernel `{name}` {} at {site}", self.access.as_action())
            }
            None => f.write_str(self.access.as_action()),
        }
    }
}

/// A byte that two footprints use in ways that need an order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Clash {
    /// The first footprint's use, and the second's.
    pub touches: [Touch; 2],
    pub(crate) buffer: Buffer,
    pub(crate) address: usize,
}

/// Where it is.
impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Buffer { start, len, .. } = self.buffer;
        write!(f, "byte {} of a buffer of {len} bytes", self.address - start)
    }
}

/// The global memory that some work has used.
#[derive(Debug, Default)]
pub struct Footprint {
    parts: Vec<Part>,
    /// The part that was added to last. A kernel goes through its lines in turn.
    latest: usize,
    /// Whether the work has a fence, with which it can hand data to another that is running.
    pub(crate) has_fence: bool,
}

#[derive(Debug)]
struct Part {
    touch: Touch,
    buffer: Buffer,
    /// By the address over [`PAGE_BYTES`].
    pages: Pages<Page>,
}

impl Footprint {
    /// Notes a use of `bytes`, which lie in `buffer`.
    #[inline]
    pub fn add(&mut self, touch: Touch, buffer: Buffer, bytes: Range<usize>) {
        let pages = self.pages_of(touch, buffer);
        for (word, mask) in bitmap::masks(bytes) {
            pages.get_or_make(word / PAGE_WORDS, Page::default)[word % PAGE_WORDS] |= mask;
        }
    }

    /// Whether nothing was used.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// A byte that makes a race of the two, if nothing orders them.
    ///
    /// Two that use a flag and a fence may have ordered themselves, and are given the benefit of the doubt.
    pub fn clash(&self, other: &Self) -> Option<Clash> {
        self.overlap(other, Touch::conflicts_with).filter(|_| !self.may_hand_over(other))
    }

    fn may_hand_over(&self, other: &Self) -> bool {
        let signals = |from: Touch, to: Touch| {
            from.access.is_atomic()
                && from.access.writes()
                && to.access.is_atomic()
                && to.access.reads()
        };
        let sends = |from: &Self, to: &Self| from.has_fence && from.overlap(to, signals).is_some();
        sends(self, other) || sends(other, self)
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.has_fence |= other.has_fence;
        for Part { touch, buffer, pages } in other.parts {
            let own = self.pages_of(touch, buffer);
            for (number, page) in pages.into_pages() {
                let own = own.get_or_make(number, Page::default);
                own.iter_mut().zip(page).for_each(|(own, bits)| *own |= bits);
            }
        }
    }

    /// Each use, with runs of the bytes that it covers.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Touch, Buffer, Range<usize>)> {
        self.parts.iter().flat_map(|part| {
            let words =
                part.pages.iter().flat_map(|(number, page)| (number * PAGE_WORDS..).zip(*page));
            let runs = words.flat_map(|(word, bits)| runs_of(word * 64, bits));
            runs.map(|bytes| (part.touch, part.buffer, bytes))
        })
    }

    fn overlap(&self, other: &Self, matters: impl Fn(Touch, Touch) -> bool) -> Option<Clash> {
        let pairs =
            self.parts.iter().flat_map(|own| other.parts.iter().map(move |other| (own, other)));
        pairs
            .filter(|(own, other)| own.buffer == other.buffer && matters(own.touch, other.touch))
            .find_map(|(own, other)| {
                let address = first_common_byte(&own.pages, &other.pages)?;
                Some(Clash { touches: [own.touch, other.touch], buffer: own.buffer, address })
            })
    }

    #[inline]
    fn pages_of(&mut self, touch: Touch, buffer: Buffer) -> &mut Pages<Page> {
        let count = self.parts.len();
        let fits = |part: &Part| part.touch.is(touch) && part.buffer == buffer;
        let next = if self.latest + 1 < count { self.latest + 1 } else { 0 };
        if self.parts.get(next).is_some_and(fits) {
            self.latest = next;
        } else if !self.parts.get(self.latest).is_some_and(fits) {
            self.latest = self.parts.iter().position(fits).unwrap_or(count);
        }
        if self.latest == count {
            self.parts.push(Part { touch, buffer, pages: Pages::default() });
        }
        &mut self.parts[self.latest].pages
    }
}

fn first_common_byte(one: &Pages<Page>, other: &Pages<Page>) -> Option<usize> {
    let (few, many) = if one.len() < other.len() { (one, other) } else { (other, one) };
    few.iter().find_map(|(number, page)| {
        let common = page.iter().zip(many.get(number)?).map(|(one, other)| one & other);
        let (word, bits) = common.enumerate().find(|&(_, bits)| bits != 0)?;
        Some(number * PAGE_BYTES + word * 64 + bits.trailing_zeros() as usize)
    })
}

/// The runs of set bits, as the addresses that they stand for.
fn runs_of(start: usize, mut bits: u64) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = first + (bits >> first).trailing_ones();
        bits &= u64::MAX.unbounded_shl(end);
        Some(start + first as usize..start + end as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUFFER: Buffer = Buffer { generation: 1, start: 1000, len: 3000 };

    fn footprint(access: Access, buffer: Buffer, bytes: Range<usize>) -> Footprint {
        let mut footprint = Footprint::default();
        footprint.add(Touch { access, kernel: None }, buffer, bytes);
        footprint
    }

    #[test]
    fn two_ranges_clash_at_their_first_common_byte_and_nowhere_else() {
        let edges = [1000, 1023, 1024, 1025, 1087, 1088, 2047, 2049, 4000];
        let ranges = || {
            edges
                .into_iter()
                .flat_map(|start| edges.map(|end| start..end))
                .filter(|range| !range.is_empty())
        };
        for (read, written) in
            ranges().flat_map(|read| ranges().map(move |written| (read.clone(), written)))
        {
            let expected = read.clone().find(|byte| written.contains(byte));
            let reader = footprint(Access::Read, BUFFER, read.clone());
            let clash = reader.clash(&footprint(Access::Write, BUFFER, written));
            assert_eq!(clash.map(|clash| clash.address), expected);
            assert!(reader.runs().flat_map(|(.., bytes)| bytes).eq(read));
        }
    }

    #[test]
    fn a_later_allocation_at_the_same_address_is_other_memory() {
        let successor = Buffer { generation: 2, ..BUFFER };
        let [old, new] =
            [BUFFER, successor].map(|buffer| footprint(Access::Write, buffer, 1000..1004));
        assert!(old.clash(&new).is_none());
    }
}
