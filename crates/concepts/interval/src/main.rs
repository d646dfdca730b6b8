//! Finds every real root of many polynomials, with proof.
//!
//! Newton's method finds one root, if it starts near one. On intervals it rules out all that is no
//! root, and since the arithmetic rounds outward, no rounding error can lose one. In the output, see
//! how narrow the proved enclosures are, and what each way to keep a stack costs.

mod polynomials;
mod reference;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use cust::context::CacheConfig;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, Unit, count, number};
use kernels::{Enclosure, Goal, Interval, LEAST_TOLERANCE, MOST_BOUND};
use polynomials::Polynomials;
use simt::{View2d, ViewMut2d};
use simt_host::Timer;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
struct Args {
    /// Run only this form of the search [default: all]
    #[arg(long, visible_alias = "n", value_enum, ignore_case = true)]
    form: Option<Form>,

    /// How many quadratics to generate [default: 65536, or 512 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 24), conflicts_with = "input")]
    equations: Option<usize>,

    /// A CSV file with a polynomial in each row: 2 to 9 coefficients, that of the highest power first
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Where the search starts [default: 0.01, or -1e6 with --input]
    #[arg(long, value_parser = number(-MOST_BOUND..=MOST_BOUND))]
    from: Option<f64>,

    /// Where the search ends [default: 4, or 1e6 with --input]
    #[arg(long, value_parser = number(-MOST_BOUND..=MOST_BOUND))]
    to: Option<f64>,

    /// The width at which the search stops dividing. Beyond ±1 it is relative
    #[arg(long, default_value = "1e-6", value_parser = number(LEAST_TOLERANCE..=1e-3))]
    tolerance: f64,

    /// Write the enclosures as CSV
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(number_table::EXTENSIONS))]
    output: Option<OutputFile>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// With a stack in local memory. Also 0
    #[value(alias = "0")]
    Stack,
    /// With the top of that stack in registers. Also 1
    #[value(alias = "1")]
    Registers,
    /// By recursion. Also 2
    #[value(alias = "2")]
    Recursion,
}

/// Each polynomial's enclosures, or why they cannot be read.
type Found = Vec<Result<Vec<Enclosure>, String>>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let [from, to] = if args.input.is_some() { [-MOST_BOUND, MOST_BOUND] } else { [0.01, 4.0] };
    let [from, to] = [args.from.unwrap_or(from), args.to.unwrap_or(to)];
    ensure!(from < to, "the range from {from} to {to} is empty\n  fix: give --from less than --to");
    let goal = Goal { range: Interval::new(from, to), tolerance: args.tolerance };

    let polynomials = match &args.input {
        Some(path) => Polynomials::read(path)?,
        None => {
            let equations = args.equations.unwrap_or(gpu.default_size(1 << 16, 512));
            gpu.require_memory("--equations", equations, 16 * size_of::<Enclosure>())?;
            Polynomials::quadratics(equations)
        }
    };
    let roots = reference::roots_of_each(&polynomials, goal.range);

    let all_forms = vec![Form::Stack, Form::Registers, Form::Recursion];
    let mut found = Found::new();
    for form in args.form.map_or(all_forms, |form| vec![form]) {
        let name = match form {
            Form::Stack => "with a stack",
            Form::Registers => "with its top in registers",
            Form::Recursion => "with recursion",
        };
        let time;
        (found, time) = search(gpu, form, &polynomials, goal)?;
        report.time(name, time);

        let verdicts = found.iter().enumerate().map(|(index, enclosures)| {
            let enclosures = enclosures.as_ref()?;
            reference::check(polynomials.get(index), &roots[index], enclosures, goal)?;
            match args.input {
                Some(_) => Ok(()),
                None => reference::check_quadratic(polynomials.get(index), enclosures, goal),
            }
        });
        report.check_all(name, verdicts);
    }
    describe(&found, report);
    args.output.map_or(Ok(()), |path| write(&found, &path, report))
}

/// Gives the enclosures, and the kernel's median time.
fn search(
    gpu: &Gpu,
    form: Form,
    polynomials: &Polynomials,
    goal: Goal,
) -> Result<(Found, Duration)> {
    let mut kernel = gpu.kernel(match form {
        Form::Stack => kernels::with_stack,
        Form::Registers => kernels::with_top_in_registers,
        Form::Recursion => kernels::with_recursion,
    })?;
    // The stacks live in the L1 cache, which on most GPUs divides one memory with shared memory.
    kernel.raw_mut().set_cache_config(CacheConfig::PreferL1)?;

    // A multiple root can come out in several pieces, so there is room for more than the degree.
    let equations = polynomials.len();
    let room = 2 * polynomials.degree();
    let coefficients = DeviceBuffer::from_slice(&polynomials.by_power())?;
    let mut enclosures = harness::poisoned::<Enclosure>(equations * room)?;
    let mut counts = harness::poisoned::<u32>(equations)?;

    let config = LaunchConfig::covering(equations, 64);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let enclosures = scope.lend(&mut enclosures);
        let counts = scope.lend(&mut counts);
        for _ in 0..gpu.default_size(5, 1) {
            let coefficients = View2d::args(&coefficients, [equations, polynomials.degree() + 1]);
            let enclosures = ViewMut2d::args(enclosures, [equations, room]);
            let arguments = (coefficients, goal, enclosures, counts);
            timer.time(|| scope.launch(&kernel, config, &stream, arguments))?;
        }
        Ok(())
    })?;

    let enclosures = enclosures.as_host_vec()?;
    let column = |(equation, count): (usize, u32)| match count as usize <= room {
        true => Ok((0..count as usize).map(|row| enclosures[row * equations + equation]).collect()),
        false => Err(format!("has {count} enclosures, in room for {room}")),
    };
    Ok((counts.as_host_vec()?.into_iter().enumerate().map(column).collect(), timer.median()?))
}

/// All enclosures, each with the number of its polynomial, which counts from 1.
fn numbered(found: &Found) -> impl Iterator<Item = (usize, &Enclosure)> {
    let lists = found.iter().zip(1..);
    lists.flat_map(|(list, number)| list.iter().flatten().map(move |each| (number, each)))
}

fn describe(found: &Found, report: &mut Report) {
    const MOST_SHOWN: usize = 9;
    let rows = numbered(found).take(MOST_SHOWN).map(|(number, enclosure)| {
        let Interval { lower, upper } = enclosure.interval;
        let roots = if enclosure.is_proved == 1 { "exactly one" } else { "any number" };
        [number.to_string(), format!("{lower:?}"), format!("{upper:?}"), roots.to_owned()]
    });
    report.table(["polynomial", "from", "to", "roots"], rows);

    let proved = numbered(found).filter(|(_, enclosure)| enclosure.is_proved == 1).count();
    report.measure("proved roots", proved as f64, Unit::Count);
    report.measure("other enclosures", (numbered(found).count() - proved) as f64, Unit::Count);
}

fn write(found: &Found, path: &OutputFile, report: &mut Report) -> Result<()> {
    let mut text = String::from("polynomial,lower,upper,proved\n");
    for (number, Enclosure { interval, is_proved }) in numbered(found) {
        text += &format!("{number},{:?},{:?},{is_proved}\n", interval.lower, interval.upper);
    }
    harness::write_file("--output", path, text)?;
    report.show(format!("wrote {}", path.display()));
    Ok(())
}
