//! A sample's `main`: parse, choose a device, run, judge.

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use clap::{ArgMatches, Command};
use cust::context::CurrentContext;
use simt_host::GpuCode;

use crate::cli::{self, Common, Csv, Format, Parsed};
use crate::embedded::Embedded;
use crate::files::NamedFile;
use crate::output::{self, Ending, StandIn, Status};
use crate::report::Findings;
use crate::selection::{Reach, select};
use crate::usage::Usage;
use crate::{Gpu, LastLine, Report, failure, spelling, stand_in};

/// The [`Sample`] that this crate's build script made from its entry and its kernel crate.
///
/// With a package's name, it is that one of those which `ptx_builder::build_samples` made.
#[macro_export]
macro_rules! sample {
    () => {
        $crate::sample!(env!("CARGO_PKG_NAME"))
    };
    ($package:expr) => {
        include!(concat!(env!("OUT_DIR"), "/", $package, ".rs"))
    };
}

/// A sample's facts and its GPU code. It comes from [`sample!`](crate::sample!).
#[derive(Clone, Copy)]
pub struct Sample {
    pub(crate) embedded: Embedded,
    csv: Csv,
    reach: Reach,
    last_line: Option<LastLine>,
    is_gpu_check: fn(&ArgMatches) -> bool,
}

/// What a sample does before the device is open. It reads its flags from the matches.
type Prepare<'a> = Box<dyn FnOnce(&ArgMatches) -> Result<Work<'a>> + 'a>;

/// What a sample does on the device.
type Work<'a> = Box<dyn FnOnce(&Gpu, &mut Report) -> Result<()> + 'a>;

/// The first panic on any thread, a callback's included.
static PANIC: OnceLock<String> = OnceLock::new();

impl Sample {
    #[doc(hidden)]
    pub fn new(embedded: Embedded) -> Self {
        Self {
            embedded,
            csv: Csv::Never,
            reach: Reach::One,
            last_line: None,
            is_gpu_check: |_| false,
        }
    }

    /// A program with no entry and no GPU code, which always runs on the CPU device.
    pub fn cpu_only(name: &'static str) -> Self {
        Self::new(Embedded { code: GpuCode::CPU_ONLY, ..Self::without_kernels(name).embedded })
    }

    /// A program with no entry that launches no kernel, and so can use any device.
    pub fn without_kernels(name: &'static str) -> Self {
        static NO_KERNELS: GpuCode =
            GpuCode { images: &[], declared: &[], device_runtime: None, unavailable: None };
        Self::new(Embedded {
            name,
            entry_name: name,
            title: name,
            description: "",
            from: 0,
            exclude: &[],
            cooperative: false,
            code: &NO_KERNELS,
        })
    }

    /// Adds the flag `--csv`, which prints the report's [`records`](Report::records) and nothing else.
    #[must_use]
    pub fn with_csv(self) -> Self {
        Self { csv: Csv::Offered, ..self }
    }

    /// Prints CSV, as `--csv` does, when the sample's own `bool` flag of this name is given.
    #[must_use]
    pub fn with_csv_for(self, flag: &'static str) -> Self {
        Self { csv: Csv::For(flag), ..self }
    }

    /// Takes `--device all`, with which [`Gpu::for_each_device`] visits every device.
    #[must_use]
    pub fn with_device_all(self) -> Self {
        Self { reach: Reach::AllOnRequest, ..self }
    }

    /// Makes [`Gpu::for_each_device`] visit every device, unless `--device` names one.
    #[must_use]
    pub fn on_all_devices(self) -> Self {
        Self { reach: Reach::All, ..self }
    }

    /// Under its entry's name, the sample ends with this line of NVIDIA's, however the run went.
    #[must_use]
    pub fn with_last_line(self, line: LastLine) -> Self {
        Self { last_line: Some(line), ..self }
    }

    /// For flags of which `condition` holds, a machine with no GPU fails, unless `--device cpu` is given.
    ///
    /// Any sample does that under its entry's name. This is for one that has no other name.
    #[must_use]
    pub fn as_gpu_check_if(self, condition: fn(&ArgMatches) -> bool) -> Self {
        Self { is_gpu_check: condition, ..self }
    }

    /// Runs `work` with the command line's flags, prints its report, and gives the exit status:
    /// 0 passed, 1 failed or misused, 2 waived. Call it once in a process.
    ///
    /// `A` holds the sample's own flags, and is `()` if there are none.
    pub fn run<A: clap::Args>(
        self,
        work: impl FnOnce(A, &Gpu, &mut Report) -> Result<()>,
    ) -> ExitCode {
        self.run_prepared(Ok, work)
    }

    /// Like [`run`](Self::run), with a step before the device is opened.
    #[doc(hidden)]
    pub fn run_prepared<A: clap::Args, P>(
        self,
        prepare: impl FnOnce(A) -> Result<P>,
        work: impl FnOnce(P, &Gpu, &mut Report) -> Result<()>,
    ) -> ExitCode {
        let prepare = |matches: &ArgMatches| -> Result<Work<'_>> {
            let prepared = prepare(A::from_arg_matches(matches)?)?;
            Ok(Box::new(|gpu, report| work(prepared, gpu, report)))
        };
        self.run_boxed(A::augment_args, Box::new(prepare))
    }

    /// It is not generic, so it is compiled once and not again for each sample.
    fn run_boxed(self, add_flags: fn(Command) -> Command, prepare: Prepare<'_>) -> ExitCode {
        let words: Vec<OsString> = std::env::args_os().collect();
        let parsed = match cli::parse(&self.embedded, add_flags, self.csv, &words) {
            Ok(parsed) => parsed,
            Err(error) => return self.refuse(&error, &words),
        };
        let Parsed { matches, mut common, files } = parsed;
        if std::ptr::eq(self.embedded.code, GpuCode::CPU_ONLY) {
            common.device.get_or_insert(cli::Choice::Cpu);
        }

        let ending = Ending::new(self.embedded.name, common.format(), self.stand_in());
        let mut report = Report { findings: Arc::clone(&ending.findings) };
        let open = || {
            #[cfg(unix)]
            crate::interruption::watch(&ending)?;
            NamedFile::check(&files)?;
            let work = prepare(&matches)?;
            let needs_gpu = ending.stand_in.is_some() || (self.is_gpu_check)(&matches);
            Ok((self.open(&common, needs_gpu, &ending)?, work))
        };
        let result = guarded(open, &mut report);
        let (status, reason) = judge(result, &ending.findings.lock(), &ending.usage.lock());
        ending.print(status, reason)
    }

    /// Prints a mistake in the command line, or the help.
    fn refuse(&self, error: &clap::Error, words: &[OsString]) -> ExitCode {
        if error.use_stderr() && spelling::asks_for_json(words) {
            let reason = error.to_string().trim_start_matches("error: ").trim_end().to_owned();
            return Ending::new(self.embedded.name, Format::Json, None)
                .print(Status::Failed, Some(reason));
        }
        let _ = error.print();
        // clap would exit with 2, which here means waived.
        ExitCode::from(u8::from(error.use_stderr()))
    }

    /// Opens GPU `number` for a program that makes its own report, such as a benchmark.
    pub fn open_gpu(self, number: u32) -> Result<Gpu> {
        let flags = Common { device: Some(cli::Choice::Gpu(number)), ..Common::default() };
        Gpu::open(self.embedded, &select(&flags, Reach::One, true)?, number, Arc::default())
    }

    fn stand_in(&self) -> Option<StandIn> {
        stand_in::has_entry_name(&self.embedded).then_some(StandIn { last_line: self.last_line })
    }

    fn open(&self, flags: &Common, needs_gpu: bool, ending: &Ending) -> Result<Gpu> {
        let selected = select(flags, self.reach, needs_gpu)?;
        ending.usage.lock().max_sm = flags.max_sm;
        let open = |number| Gpu::open(self.embedded, &selected, number, Arc::clone(&ending.usage));
        // A run that examines each device reports those that do not open, and starts on one that does.
        let mut candidates = selected.numbers.clone().filter(|_| selected.is_each);
        let first = selected.numbers.start;
        let working = candidates.find_map(|number| Some((number, open(number).ok()?)));
        let number = working.as_ref().map_or(first, |(number, _)| *number);

        let description = &selected.descriptions[(number - first) as usize];
        if flags.format() == Format::Text {
            output::print(&format!("{} on {description}", self.embedded.name))?;
        }
        ending.usage.lock().device = Some(description.clone());
        working.map_or_else(|| open(first), |(_, gpu)| Ok(gpu))
    }
}

/// Runs the work so that nothing that goes wrong in it, or after it on the device, is lost.
fn guarded<'a>(open: impl FnOnce() -> Result<(Gpu, Work<'a>)>, report: &mut Report) -> Result<()> {
    panic::set_hook(Box::new(|info| {
        _ = PANIC.get_or_init(|| format!("the host {info}").replace(":\n", ": "))
    }));
    let run = AssertUnwindSafe(|| {
        let (gpu, work) = open()?;
        work(&gpu, report)?;
        if gpu.usage.lock().caught_panic {
            return Ok(());
        }
        gpu.make_current()?;
        Ok(CurrentContext::synchronize()?)
    });
    panic::catch_unwind(run).unwrap_or_else(|_| Err(anyhow!("the host panicked")))
}

/// The status and its reason. A cause comes before what followed from it, and any failure comes
/// before a waiver.
fn judge(result: Result<()>, report: &Findings, usage: &Usage) -> (Status, Option<String>) {
    let bug = cpu_device::installed()
        .and_then(|driver| driver.fault())
        .filter(|_| !usage.caught_panic)
        .or_else(|| PANIC.get().map(String::as_str));
    let error = result.err().map(failure::unwrapped).or_else(failure::unnoticed);
    let waiver = error.as_ref().and_then(failure::waiver);
    let error = error.filter(|_| waiver.is_none()).map(|error| failure::explain(&error, usage));
    let wrong = report
        .checks
        .iter()
        .find(|check| !check.passed)
        .map(|check| format!("{}: {}", check.name, check.detail));
    match (bug.map(str::to_owned).or(error).or(wrong), waiver) {
        (Some(reason), _) => (Status::Failed, Some(reason)),
        (None, Some(reason)) => (Status::Waived, Some(reason)),
        (None, None) if report.checks.is_empty() => {
            (Status::Failed, Some("the sample checked nothing".into()))
        }
        (None, None) => (Status::Passed, None),
    }
}
