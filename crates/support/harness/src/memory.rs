//! Refuses a size that does not fit, before anything is allocated, and says which size would.

use std::fs;

use anyhow::{Result, bail};

use crate::Gpu;

/// One kind of memory, and what a sample may have of it.
struct Room {
    name: &'static str,
    free: usize,
    /// How many times over the sample's buffers lie there.
    copies: usize,
}

impl Gpu {
    /// Fails with advice unless `items` of `bytes_each` fit in the device's free memory, and a copy of
    /// them in the host's. `flag` is the one that sets `items`.
    pub fn require_memory(&self, flag: &str, items: usize, bytes_each: usize) -> Result<()> {
        self.require_memory_for([(flag, items)], |[items]| items.saturating_mul(bytes_each))
    }

    /// The same where several flags decide the size, or where it is not in proportion to one.
    ///
    /// `bytes` gives the size for any values of the flags, up to those in `flags`.
    pub fn require_memory_for<const N: usize>(
        &self,
        flags: [(&str, usize); N],
        bytes: impl Fn([usize; N]) -> usize,
    ) -> Result<()> {
        self.require_room(&flags, &|values| bytes(std::array::from_fn(|index| values[index])))
    }

    fn require_room(
        &self,
        flags: &[(&str, usize)],
        bytes: &dyn Fn(&[usize]) -> usize,
    ) -> Result<()> {
        self.usage.lock().size_flags.extend(flags.iter().map(|&(flag, _)| flag.to_owned()));
        let device = Room { name: "device", free: cust::memory::mem_get_info()?.0, copies: 1 };
        // The CPU device's memory is the host's too.
        let copies = if self.is_cpu() { 2 } else { 1 };
        let host = Room { name: "host", free: free_on_host(), copies };
        let rooms = [device, host];

        let values: Vec<usize> = flags.iter().map(|&(_, value)| value).collect();
        let Some(full) = rooms.iter().find(|room| !room.holds(bytes(&values))) else {
            return Ok(());
        };
        let given: Vec<_> = flags.iter().map(|(flag, value)| format!("{flag} {value}")).collect();
        let fits = |values: &[usize]| rooms.iter().all(|room| room.holds(bytes(values)));
        bail!(
            "{} needs {} MiB of {} memory, and {} MiB is free\n  fix: {}",
            given.join(" with "),
            bytes(&values).div_ceil(1 << 20) * full.copies,
            full.name,
            full.usable() >> 20,
            advice(flags, &fits)
        )
    }
}

impl Room {
    /// Not all that is free can be had, and a sample has a few small buffers too.
    fn usable(&self) -> usize {
        self.free / 32 * 31
    }

    fn holds(&self, bytes: usize) -> bool {
        bytes <= self.usable() / self.copies
    }
}

/// Each change of a single flag that is enough, the largest flag first.
fn advice(flags: &[(&str, usize)], fits: &dyn Fn(&[usize]) -> bool) -> String {
    let values: Vec<usize> = flags.iter().map(|&(_, value)| value).collect();
    let mut order: Vec<usize> = (0..flags.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(values[index]));

    let mut changes = Vec::new();
    for index in order {
        let limit = first_too_large(values.clone(), index, fits);
        if limit > 1 {
            changes.push(format!("{} less than {limit}", flags[index].0));
        }
    }
    if !changes.is_empty() {
        format!("give {}", changes.join(", or "))
    } else if fits(&vec![1; flags.len()]) {
        "make several of these smaller".into()
    } else {
        "free some memory, or make the sample's other sizes smaller".into()
    }
}

/// By bisection, the least value at `index` that does not fit. The one that is there does not.
fn first_too_large(mut values: Vec<usize>, index: usize, fits: &dyn Fn(&[usize]) -> bool) -> usize {
    let mut fitting = 0;
    let mut too_large = values[index];
    while too_large - fitting > 1 {
        values[index] = fitting.midpoint(too_large);
        if fits(&values) { fitting = values[index] } else { too_large = values[index] }
    }
    too_large
}

/// What Linux can give this process. It may grant more, and then kill the process for using it.
fn free_on_host() -> usize {
    let kibibytes = |path, label| Some(number_after(path, label)? << 10);
    let swap = kibibytes("/proc/meminfo", "SwapFree:").unwrap_or(0);
    let unused = kibibytes("/proc/meminfo", "MemAvailable:");
    let in_container = number_after("/sys/fs/cgroup/memory.max", "");
    let address_space = number_after("/proc/self/limits", "Max address space");
    let with_swap = unused.into_iter().chain(in_container).map(|bytes| bytes + swap);
    with_swap.chain(address_space).min().unwrap_or(usize::MAX)
}

/// There is none where the file is missing, or says `unlimited` or `max`.
fn number_after(path: &str, label: &str) -> Option<usize> {
    let text = fs::read_to_string(path).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[test]
fn the_advice_names_only_changes_that_are_enough() {
    let advise = |rows, columns, room| {
        advice(&[("--rows", rows), ("--columns", columns)], &|sides| sides[0] * sides[1] <= room)
    };
    assert_eq!(advise(20, 30, 100), "give --columns less than 6, or --rows less than 4");
    assert_eq!(advise(2, 500, 100), "give --columns less than 51");
    assert_eq!(advise(500, 500, 100), "make several of these smaller");
    assert!(advise(1, 1, 0).starts_with("free some memory"));
}
