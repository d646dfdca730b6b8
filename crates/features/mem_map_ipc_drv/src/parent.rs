//! The exporting process. It makes the pieces, fills them and checks them, and launches nothing.

use crew::Crew;
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use kernels::Trail;
use rand::RngExt;
use simt_host::virtual_memory::{PhysicalMemory, Properties, VirtualBuffer};

use crate::Args;
use crate::layout::Layout;

pub(crate) fn run(args: &Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let layout = Layout::new(args, gpu)?;
    let Layout { pieces, piece_bytes, trails, .. } = layout;
    let own = layout.device(0);
    own.make_current()?;
    own.require_memory("--n", trails, pieces * size_of::<Trail>())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut crew = Crew::start(pieces as u32)?;
    report.facts("process ids", crew.process_ids());

    // 1. Make each piece, send every worker its file descriptor, and map it here too.
    let mut buffer = VirtualBuffer::<Trail>::reserve(own, pieces * piece_bytes)?;
    for piece in 0..pieces {
        let properties = Properties::on(layout.device(piece))?.shareable()?;
        let memory = PhysicalMemory::new(properties, piece_bytes)?;
        crew.hand_out(memory.export()?, &piece_bytes.to_string())?;
        buffer.map(memory)?;
    }
    buffer.grant_access(own)?;
    buffer.resize(buffer.capacity())?;

    // 2. Fill the pieces. The scope waits for that, which another process's streams would not.
    let mut rng = harness::rng(1);
    let seeds: Vec<Trail> =
        (0..pieces * trails).map(|_| rng.random::<u64>().to_le_bytes()).collect();
    simt_host::scope(|scope| {
        let all = scope.lend(&mut buffer);
        let mut parts = seeds.chunks(trails).enumerate();
        parts.try_for_each(|(piece, seeds)| {
            scope.upload(all.slice(layout.place(piece)), seeds, &stream)
        })
    })?;

    // 3. Worker 1 starts with piece 0, and so on, and each goes back by one piece in every round. All
    //    finish a round before the next starts, so no two ever have the same piece.
    for round in 0..pieces {
        crew.ask_all(|worker| ((worker as usize - 1 + pieces - round) % pieces).to_string())?;
    }
    crew.dismiss()?;

    // 4. The workers are gone, and the memory lasts while any process has it mapped.
    let mut rows = Vec::new();
    for (piece, seeds) in seeds.chunks(trails).enumerate() {
        let marked = buffer.index(layout.place(piece)).as_host_vec()?;
        let marks: Vec<u8> = (1..=pieces as u8).cycle().skip(piece).take(pieces).collect();
        report.check_each(format!("piece {piece} has the marks {marks:?}"), &marked, |i| {
            after(seeds[i], &marks)
        });
        let device = layout.device(piece).device().as_raw();
        rows.push([
            piece.to_string(),
            device.to_string(),
            format!("{:?}", seeds[0]),
            format!("{:?}", marked[0]),
        ]);
    }
    report.table(["piece", "device", "its first trail was", "and is now"], rows);
    Ok(())
}

/// What a trail should be once it has had these marks.
fn after(mut trail: Trail, marks: &[u8]) -> Trail {
    for &mark in marks {
        trail.rotate_right(1);
        trail[0] = trail[1].wrapping_add(mark);
    }
    trail
}
