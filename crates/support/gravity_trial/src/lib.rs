//! What the n-body samples have in common on the host: the flags, the bodies, the benchmark and the checks.
//!
//! A sample brings the launches, as a [`Launcher`], and the hand-over of the bodies to its graphics API.

mod checks;
mod engine;
mod flags;
mod memory;
mod precision;
mod sky;
mod start;
mod system;
mod tipsy;

use std::time::Instant;

use anyhow::ensure;
use cust::device::DeviceAttribute;
use engine::Engine;
pub use engine::{Launcher, Share};
pub use flags::Flags;
use harness::{Gpu, Report, Result, Unit};
pub use memory::Memory;
pub use precision::Precision;
pub use sky::Sky;
use start::{Scenario, State};
use system::System;

/// A step of this many takes minutes on the fastest GPU.
const MOST_BODIES: usize = 1 << 24;

/// One run of an n-body sample, in the precision `T`.
pub struct Trial<'a, T: Precision> {
    flags: &'a Flags,
    engine: Engine<'a, T>,
    scenario: Scenario,
}

impl<'a, T: Precision> Trial<'a, T> {
    /// Opens any other GPUs that the flags ask for, and reads or counts the bodies.
    pub fn new(
        flags: &'a Flags,
        gpu: &'a Gpu,
        launcher: &'a dyn Launcher<T>,
        report: &mut Report,
    ) -> Result<Self> {
        ensure!(
            flags.is_drawn() || !flags.view.need_graphics(),
            "--benchmark and --compare draw nothing\n  fix: leave them out to get a window or a picture"
        );
        let engine = Engine::new(flags, gpu, launcher)?;
        let loaded = flags.tipsy.as_deref().map(tipsy::read).transpose()?;
        let count = match (&loaded, flags.num_bodies) {
            (Some(state), _) => state.bodies.len(),
            (None, Some(count)) => count,
            (None, None) => default_count(flags, gpu)?,
        };
        ensure!(count <= MOST_BODIES, "--tipsy has {count} bodies, and {MOST_BODIES} is the most");
        gpu.require_memory("--num-bodies", count, 256)?;

        let place = match engine.gpus().len() {
            0 => "the host's cores".to_owned(),
            1 => "1 device".to_owned(),
            several => format!("{several} devices"),
        };
        report.show(format!("{count} bodies in {} precision, on {place}", T::NAME));
        let scenario = Scenario { count, shape: flags.start, loaded, preset: flags.preset - 1 };
        Ok(Self { flags, engine, scenario })
    }

    /// Runs the benchmark if the flags ask for it, and then the checks.
    pub fn finish(self, report: &mut Report) -> Result<()> {
        let start: State<T> = self.scenario.state().to();
        if self.flags.benchmark {
            self.benchmark(&start, report)?;
        }
        let checked = if self.flags.compare { self.scenario.count } else { 1024 };
        checks::one_step(report, &self.engine, &start, self.scenario.rules(), checked)?;
        checks::energy(report, &self.engine)?;
        checks::orbit(report, &self.engine)
    }

    fn benchmark(&self, start: &State<T>, report: &mut Report) -> Result<()> {
        let rules = self.scenario.rules();
        let steps = self.flags.iterations;
        // The first step loads the kernel, and is not timed.
        let mut system = System::new(&self.engine, start)?;
        system.step(rules)?;
        let clock = Instant::now();
        for _ in 0..steps {
            system.step(rules)?;
        }
        let elapsed = clock.elapsed();
        checks::momentum(report, start, &system.state()?, rules, 1 + steps);

        let precision = T::NAME;
        let flops = T::FLOPS;
        let count = start.bodies.len();
        let billions = (count as f64).powi(2) * steps as f64 / elapsed.as_secs_f64() / 1e9;
        let gigaflops = billions * flops;
        if self.engine.is_host {
            report.show("These are the host's times. They say nothing about a GPU.");
        }
        report.time("a step", elapsed.div_f64(steps as f64));
        report.measure("arithmetic", gigaflops, Unit::Gigaflops);
        // Scripts parse these lines.
        report.show(format_args!(
            "{count} bodies, total time for {steps} iterations: {:.3} ms\n\
             = {billions:.3} billion interactions per second\n\
             = {gigaflops:.3} {precision}-precision GFLOP/s at {flops} flops per interaction",
            elapsed.as_secs_f64() * 1e3
        ));
        Ok(())
    }
}

fn default_count(flags: &Flags, gpu: &Gpu) -> Result<usize> {
    let sms = gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)? as usize;
    let full = if flags.compare || flags.cpu { 4096 } else { 1024 * sms * flags.num_devices };
    Ok(gpu.default_size(full, 512))
}
