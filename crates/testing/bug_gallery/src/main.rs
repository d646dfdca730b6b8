//! Small broken programs, to show what the CPU device says about each.
//!
//! `cargo run -p bug_gallery -- shared-race --check`

mod cpu_only;
mod host;
mod streams;

use std::process::ExitCode;

use bug_gallery::Bug;
use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Sample, Waived};
use streams::Between;

#[derive(clap::Args)]
struct Args {
    /// The bug to run. Races and unwritten reads are found only with --check
    #[arg(value_enum)]
    bug: Bug,
}

const THREADS: usize = 128;

fn shape() -> LaunchConfig {
    LaunchConfig::covering(THREADS, 64)
}

fn main() -> ExitCode {
    // A broken program goes to a GPU only when it is told to.
    let names_a_device = std::env::args().any(|word| word.starts_with("--device"));
    let sample = if names_a_device { harness::sample!() } else { Sample::cpu_only("bug_gallery") };
    sample.run(run)
}

fn run(Args { bug }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let is_a_gpu = !gpu.is_cpu();
    if is_a_gpu && bug.needs_cpu_device() {
        return Err(Waived::because("this program runs only with `--device cpu`").into());
    }
    let stream = &Stream::new(StreamFlags::DEFAULT, None)?;
    let kernel = match bug {
        Bug::GlobalOverrun => kernels::global_overrun,
        Bug::SharedOverrun => kernels::shared_overrun,
        Bug::PointerOverrun => kernels::pointer_overrun,
        Bug::Panic => kernels::panic,
        Bug::SkippedBarrier => kernels::skipped_barrier,
        Bug::TwoBarriers => kernels::two_barriers,
        Bug::AbsentLane => kernels::absent_lane,
        Bug::GridSyncNotCooperative | Bug::GridSyncInOneBlock => cpu_only::grid_sync,
        Bug::TwoGridSyncs => kernels::two_grid_syncs,
        Bug::SpinBeforeBarrier => cpu_only::spin_before_barrier,
        Bug::KeptLock | Bug::KeptLockCooperative => cpu_only::kept_lock,
        Bug::TooManyBlocksWait | Bug::FewBlocksWait => cpu_only::counting_barrier,
        Bug::LargeLocal => cpu_only::large_local,
        Bug::HeapDoubleFree => kernels::heap_double_free,
        Bug::SharedRace => kernels::shared_race,
        Bug::OverwriteRace => kernels::overwrite_race,
        Bug::WarpRace => kernels::warp_race,
        Bug::GlobalRace => kernels::global_race,
        Bug::MissingFence => kernels::missing_fence,
        Bug::EarlyTotal => kernels::early_total,
        Bug::EarlySharedTotal => kernels::early_shared_total,
        Bug::WrongFlag => kernels::wrong_flag,
        Bug::PlainSpin => kernels::plain_spin,
        Bug::UnwrittenGlobal => kernels::unwritten_global,
        Bug::UnwrittenShared => kernels::unwritten_shared,
        Bug::UnwrittenAtomic => kernels::unwritten_atomic,
        Bug::MisalignedVector => kernels::misaligned_vector,
        Bug::ShuffleOutsideMask => kernels::shuffle_outside_mask,
        Bug::RunawayRecursion => kernels::runaway_recursion,
        Bug::RaceWithChild => cpu_only::race_with_child,
        Bug::RaceOfChildren => cpu_only::race_of_children,
        Bug::OrderedChildren => cpu_only::ordered_children,
        Bug::BlockTooLarge
        | Bug::GridTooHigh
        | Bug::TooMuchShared
        | Bug::CooperativeGridTooLarge => kernels::add_one,
        Bug::StreamRace => return streams::two_streams(gpu, stream, Between::Nothing),
        Bug::StreamRaceAfterSleep => return streams::two_streams(gpu, stream, Between::Sleep),
        Bug::StreamRaceReaderFirst => return streams::two_streams(gpu, stream, Between::SlowFirst),
        Bug::EventTooEarly => return streams::two_streams(gpu, stream, Between::EarlyEvent),
        Bug::OrderedByEvent => return streams::two_streams(gpu, stream, Between::Event),
        Bug::OrderedByQuery => return streams::two_streams(gpu, stream, Between::Query),
        Bug::OrderedByCallback => return streams::two_streams(gpu, stream, Between::Callback),
        Bug::TwoHalves => return streams::two_halves(gpu, stream),
        Bug::MemsetAndNonBlocking => return streams::memset_and_non_blocking(),
        Bug::MissingEdge => return streams::missing_edge(gpu, stream),
        Bug::RefillUpload => return streams::refill_upload(stream, 0),
        Bug::FillBesideUpload => return streams::refill_upload(stream, 1),
        Bug::DownloadAndSleep => return expect_42(streams::download_and_sleep(stream)?, report),
        Bug::ManagedInUse => return expect_42(streams::managed_in_use(gpu, stream)?, report),
        Bug::CallbackInSameStream => {
            return expect_42(streams::callback_reads(stream, stream)?, report);
        }
        Bug::CallbackInOtherStream => {
            let other = Stream::new(StreamFlags::DEFAULT, None)?;
            return expect_42(streams::callback_reads(stream, &other)?, report);
        }
        Bug::ForeignEvent => return host::foreign_event(stream),
        Bug::LateHeapLimit => return host::late_heap_limit(gpu, stream),
        Bug::OddPitchElement => return host::odd_pitch_element(),
        Bug::Leak => return host::leak(),
        Bug::DoubleFree => return host::double_free(),
        Bug::UseAfterFree => return host::use_after_free(gpu, stream),
        Bug::LaunchAfterAsyncFree => return host::launch_after_async_free(gpu, stream),
        Bug::CopyAfterAsyncFree => return host::copy_after_async_free(stream),
        Bug::DoubleAsyncFree => return host::double_async_free(stream),
        Bug::FreeInOtherStream => return host::free_in_other_stream(gpu, stream),
        Bug::DropInFlight => return host::drop_in_flight(gpu, stream),
        Bug::ManagedRace => return host::race_in(gpu, stream, &mut UnifiedBuffer::new(&0, 1)?),
        Bug::MappedRace => return host::race_in(gpu, stream, &mut LockedBuffer::new(&0, 1)?),
        Bug::PrefetchUnmanaged => return host::prefetch_unmanaged(stream),
        Bug::Aliasing => return host::aliasing(gpu, stream),
        Bug::CopyOverrun => return host::copy_overrun(),
        Bug::MissingSynchronize => return expect_42(host::missing_synchronize(stream)?, report),
        Bug::PanicInCallback => return host::in_callback(stream, || panic!("in a callback")),
        Bug::CallInCallback => return host::in_callback(stream, host::cuda_call),
        Bug::Unsupported => return host::unsupported(),
        Bug::FlagFromOtherStream => return host::flag_from_other_stream(gpu, stream),
        Bug::FlagFromHost => return host::flag_from_host(gpu, stream),
        Bug::DropFromOtherDevice => return host::drop_from_other_device(gpu, stream),
    };

    let kernel = gpu.kernel(kernel)?;
    let mut out = match bug {
        // SAFETY: any bits are a `u32`.
        Bug::UnwrittenGlobal | Bug::UnwrittenAtomic => unsafe {
            DeviceBuffer::uninitialized(THREADS)?
        },
        Bug::PointerOverrun => DeviceBuffer::zeroed(THREADS - 1)?,
        _ => DeviceBuffer::zeroed(THREADS)?,
    };
    let shape = match bug {
        Bug::TooManyBlocksWait => LaunchConfig::new(1000, 64),
        Bug::CooperativeGridTooLarge => LaunchConfig::new(100_000, 64),
        Bug::BlockTooLarge => LaunchConfig::new(1, (64, 32)),
        Bug::GridTooHigh => LaunchConfig::new((1, 70_000), 1),
        Bug::TooMuchShared => shape().with_shared_bytes(60_000),
        Bug::FewBlocksWait => LaunchConfig::new(100, 64),
        _ => shape(),
    };
    // SAFETY: `out` lives until the callback has said that the kernel has ended.
    unsafe {
        match bug {
            Bug::GridSyncInOneBlock
            | Bug::TwoGridSyncs
            | Bug::KeptLockCooperative
            | Bug::CooperativeGridTooLarge => {
                kernel.launch_cooperative(shape, stream, (&mut out,))?
            }
            _ => kernel.launch(shape, stream, (&mut out,))?,
        }
    }
    // A callback is called after a failed launch too, or this would hang.
    host::in_callback(stream, || ())?;
    report.show("Nothing was found. Try --check.");
    Ok(())
}

fn expect_42(seen_by_host: u32, report: &mut Report) -> Result<()> {
    report.check_eq("the download", seen_by_host, 42);
    Ok(())
}
