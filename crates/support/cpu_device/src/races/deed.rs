//! What one piece of work has done, and how a race between two reads.

use std::ops::Range;

use simt_executor::{Access, Buffer, Clash, Footprint, Touch};

use super::{Strand, Turn};
use crate::blame::HostLine;

/// One run of an operation, or one access by the host.
pub(crate) struct Deed {
    /// Such as "download". A kernel's footprint names it instead.
    pub(crate) name: &'static str,
    pub(crate) line: HostLine,
    /// Whether the program's own code made the access, and not the device.
    pub(crate) is_direct: bool,
    pub(crate) footprint: Footprint,
}

impl Deed {
    /// An access by the program's own code.
    pub(crate) fn direct(
        name: &'static str,
        line: HostLine,
        access: Access,
        buffer: Buffer,
        bytes: Range<usize>,
    ) -> Self {
        let mut footprint = Footprint::default();
        footprint.add(Touch { access, kernel: None }, buffer, bytes);
        Self { name, line, is_direct: true, footprint }
    }

    fn clash(&self, other: &Self) -> Option<Clash> {
        let clash = self.footprint.clash(&other.footprint)?;
        // Nothing shows whether the host's own access is an atomic one too.
        let may_be_atomic = (self.is_direct || other.is_direct)
            && clash.touches.iter().any(|touch| touch.access.is_atomic());
        (!may_be_atomic).then_some(clash)
    }

    fn describe(&self, touch: Touch, origin: &str) -> String {
        let Self { name, line, .. } = self;
        match touch.kernel {
            Some(_) => format!("{touch}\n    {origin} at {line}"),
            // A page's first fault does not tell a read from a write.
            None if self.is_direct && touch.access == Access::Read => {
                format!("{name} uses it at {line}")
            }
            None if self.is_direct => format!("{name} {touch} at {line}"),
            None => format!("the {name} {touch}\n    {origin} at {line}"),
        }
    }
}

/// The report of a race between two turns that nothing orders, if they have one.
pub(crate) fn race_between_turns(mut sides: [(&Turn, &[Deed]); 2]) -> Option<String> {
    // In the order of the host's calls, so that the report is the same whichever ran first.
    sides.sort_by_key(|(turn, _)| turn.number);
    let [(first, first_deeds), (second, second_deeds)] = sides;
    let (deeds, clash) = first_clash(first_deeds, second_deeds)?;
    let [from, to] = [first.strand, second.strand];
    let fix = match to {
        Strand::Host => format!("wait for {from} first, or for an event that is recorded in it"),
        _ => format!(
            "record an event in {from} after the first, and have {to} wait for it before the second"
        ),
    };
    let origins = [from, to].map(|strand| format!("queued in {strand}"));
    Some(report(&format!("{from} and {to}"), deeds, clash, [&origins[0], &origins[1]], &fix))
}

/// The same for two nodes of a graph, of which `first` was added first.
pub(crate) fn race_between_nodes(first: &[Deed], second: &[Deed]) -> Option<String> {
    let (deeds, clash) = first_clash(first, second)?;
    let fix = "make the second node depend on the first; in a capture, with an event";
    Some(report("two nodes of a graph", deeds, clash, ["added to the graph"; 2], fix))
}

fn first_clash<'a>(first: &'a [Deed], second: &'a [Deed]) -> Option<([&'a Deed; 2], Clash)> {
    let mut pairs = first.iter().flat_map(|one| second.iter().map(move |other| [one, other]));
    pairs.find_map(|deeds| Some((deeds, deeds[0].clash(deeds[1])?)))
}

fn report(between: &str, deeds: [&Deed; 2], clash: Clash, origins: [&str; 2], fix: &str) -> String {
    let [first, second] =
        [0, 1].map(|side| deeds[side].describe(clash.touches[side], origins[side]));
    format!("a race between {between}, on {clash}\n  {first}\n  {second}\n  fix: {fix}")
}
