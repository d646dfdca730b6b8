//! `marching_cubes`'s tuned kernels against the original's algorithm in C++. Each side counts, hands the
//! count to the host, writes the mesh, and waits for it.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use cust::memory::{DeviceBuffer, LockedBuffer};
use harness::{LaunchConfig, poisoned, sample};
use marching_cubes_kernels::cases::Patch;
use marching_cubes_kernels::{self as kernels, Field, Mesh, THREADS, tuned};
use rayon::prelude::*;
use simt::Vec4;
use volume_trial::Volume;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::verify;

static CUBES: Baseline = Baseline::new(include_str!("../../baselines/marching_cubes.cu"), &[]);

/// The sample's default.
const ISOVALUE: f32 = 51.0;

type Extract =
    unsafe extern "C" fn(u64, u32, f32, u64, u64, *mut u32, u64, u64, u32, *mut c_void) -> i32;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("marching_cubes"), device, "the original's algorithm")?;
    let Contest { gpu, stream, .. } = &contest;
    let size = contest.fit(256, |side| 40 * side.pow(3))?;
    let side = size.actual;
    // SAFETY: this is its signature in the source.
    let baseline: Extract = unsafe { CUBES.function("marching_cubes", gpu) }?;
    let mark = gpu.kernel(tuned::mark)?;
    let count = gpu.kernel(tuned::count)?;
    let scan = kernels::scan(gpu.own_module()?)?;
    let list = gpu.kernel(tuned::list)?;
    let cut = gpu.kernel(tuned::cut)?;

    let volume = Volume::molecule([side; 3]);
    let expected = positions_on_host(&volume);
    let triangles = expected.len() / 3;
    let voxels = DeviceBuffer::from_slice(volume.voxels())?;
    let table = DeviceBuffer::from_slice(&Patch::table())?;
    let sides = [side as u32; 3];
    let field = || Field::args(&voxels, sides, false, ISOVALUE);

    let runs = tuned::run_count(volume.size());
    let mut marks = poisoned::<u32>(runs)?;
    let mut counts = poisoned::<u32>(runs)?;
    let mut offsets = poisoned::<u32>(runs)?;
    let mut jobs = poisoned::<tuned::Job>(triangles)?;
    let mut total = LockedBuffer::new(&0u32, 1)?;
    let mut positions = poisoned::<Vec4<f32>>(expected.len())?;
    let mut normals = poisoned::<Vec4<f32>>(expected.len())?;
    let ours = || {
        let config = LaunchConfig::covering(runs, THREADS);
        simt_host::scope(|scope| {
            let marks = scope.lend(&mut marks);
            let counts = scope.lend(&mut counts);
            let offsets = scope.lend(&mut offsets);
            scope.launch(&mark, config, stream, (field(), marks))?;
            scope.launch(&count, config, stream, (sides, &table, marks, counts))?;
            scan.exclusive(scope, counts, offsets, stream)?;
            scope.download(&mut total[..], offsets.slice(runs - 1..runs), stream)
        })?;
        ensure!(total[0] as usize == triangles, "our count is {}, not {triangles}", total[0]);
        Ok(simt_host::scope(|scope| {
            let jobs = scope.lend(&mut jobs);
            scope.launch(&list, config, stream, (sides, &table, &marks, &offsets, jobs))?;
            let mesh = Mesh::args(&mut positions, &mut normals, false);
            let config = LaunchConfig::covering(triangles, THREADS);
            scope.launch(&cut, config, stream, (field(), &offsets, jobs, mesh))
        })?)
    };

    let scratch = poisoned::<u32>(6 * side.pow(3))?;
    let mut totals = LockedBuffer::new(&0u32, 2)?;
    let their_positions = poisoned::<Vec4<f32>>(expected.len())?;
    let their_normals = poisoned::<Vec4<f32>>(expected.len())?;
    // SAFETY: the buffers have the sizes that its comment asks for, and it waits for its own work.
    let theirs = || unsafe {
        succeeded(baseline(
            address(&voxels),
            side.ilog2(),
            ISOVALUE,
            address(&table),
            address(&scratch),
            totals.as_mut_ptr(),
            address(&their_positions),
            address(&their_normals),
            triangles as u32,
            handle(stream),
        ))
    };
    let row = contest.time_on_host("marching_cubes", size, ours, theirs)?;

    check_mesh("our", &positions, &normals, &expected)?;
    check_mesh("the baseline's", &their_positions, &their_normals, &expected)?;
    Ok(vec![row])
}

fn check_mesh(
    whose: &str,
    positions: &DeviceBuffer<Vec4<f32>>,
    normals: &DeviceBuffer<Vec4<f32>>,
    expected: &[Vec4<f32>],
) -> Result<()> {
    verify(whose, positions, |i, position| (position - expected[i]).length() < 1e-4)?;
    let positions = positions.as_host_vec()?;
    verify(whose, normals, |i, normal| {
        let [a, b, c] = positions.as_chunks().0[i / 3].map(Vec4::truncate);
        (normal - (b - a).cross(c - a).normalize().extend(0.0)).length() < 1e-3
    })
}

fn positions_on_host(volume: &Volume) -> Vec<Vec4<f32>> {
    let cells = volume.size()[0] as u32 - 1;
    let table = Patch::table();
    let of_cell = |index: u32| {
        let cell = [index % cells, index / cells % cells, index / cells / cells];
        let point = move |corner: [u32; 3]| [0, 1, 2].map(|axis| cell[axis] + corner[axis]);
        let level = move |corner| f32::from(volume.voxel(point(corner).map(|at| at as isize)));
        let inside =
            (0..8).filter(|&corner| level([corner % 2, corner / 2 % 2, corner / 4]) > ISOVALUE);
        let patch = table[inside.map(|corner| 1 << corner).sum::<usize>()];
        (0..3 * patch.count()).map(move |vertex| {
            let [low, high] = patch.triangle(vertex / 3).edge(vertex as usize % 3).ends();
            let share = (ISOVALUE - level(low)) / (level(high) - level(low));
            let share = share.clamp(kernels::MARGIN, 1.0 - kernels::MARGIN);
            let along =
                |axis: usize| point(low)[axis] as f32 + share * (high[axis] - low[axis]) as f32;
            Vec4::new(along(0), along(1), along(2), 1.0)
        })
    };
    (0..cells.pow(3)).into_par_iter().flat_map_iter(of_cell).collect()
}
