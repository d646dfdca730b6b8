//! The flags that every sample has.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use cpu_device::Profile;

use crate::embedded::Embedded;
use crate::files::NamedFile;
use crate::{count, spelling};

const CPU_HEADING: &str = "The CPU device (each implies --device cpu)";

pub(crate) const DEVICE_FIX: &str = "give a GPU's number, from 0, `gpu` or `cpu`";

#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Every sample")]
pub(crate) struct Common {
    /// A GPU's number, `gpu` or `cpu` [default: $CUDA_SAMPLES_DEVICE, or else `gpu` if there is one]
    #[arg(long, value_name = "N|gpu|cpu", value_parser = device)]
    pub(crate) device: Option<Choice>,

    /// Print the report as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    /// Load no GPU code for a later SM than this, to run what an older GPU would get
    #[arg(long, value_name = "SM", value_parser = sm)]
    pub(crate) max_sm: Option<u32>,
    #[arg(skip)]
    pub(crate) csv: bool,

    #[command(flatten)]
    pub(crate) cpu: CpuFlags,
}

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = CPU_HEADING)]
pub(crate) struct CpuFlags {
    /// Look for races and for reads of memory that nothing wrote
    #[arg(long)]
    pub(crate) check: bool,
    #[arg(skip)]
    pub(crate) profile: bool,

    /// Have the limits of this SM, such as 80. Any number above 120 has those of 120 [default: 90]
    #[arg(long, value_name = "SM", value_parser = profile)]
    cpu_sm: Option<Profile>,

    /// Pose as a driver for this CUDA version, such as 12.2 [default: 13.0]
    #[arg(long, value_name = "X.Y", value_parser = version)]
    cpu_driver: Option<i32>,
    /// Present this many devices [default: 1]
    #[arg(long, value_name = "N", value_parser = count(1..=16usize))]
    cpu_devices: Option<usize>,

    /// Give each device this much memory [default: 4096]
    #[arg(long, value_name = "MiB", value_parser = count(1..=1usize << 20))]
    cpu_memory: Option<usize>,

    /// Damage one element of every result that reaches the host, to see the sample's checks fail
    #[arg(long)]
    cpu_corrupt: bool,
}

/// The value of `--device`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    Cpu,
    Gpu(u32),
    /// GPU 0, and the others for a sample that can use several.
    AnyGpu,
    /// Every GPU, for a sample that examines each in turn.
    All,
}

/// What standard output gets.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Text,
    Json,
    Csv,
}

/// When a sample prints CSV.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Csv {
    Never,
    /// With `--csv`.
    Offered,
    /// With this flag of its own.
    For(&'static str),
}

/// A command line.
pub(crate) struct Parsed {
    /// The sample's own flags.
    pub(crate) matches: ArgMatches,
    pub(crate) common: Common,
    pub(crate) files: Vec<NamedFile>,
}

impl Common {
    pub(crate) fn format(&self) -> Format {
        match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Text,
        }
    }
}

impl CpuFlags {
    pub(crate) fn config(&self) -> cpu_device::Config {
        let mut config = cpu_device::Config::default();
        config.profile = self.cpu_sm.unwrap_or(config.profile);
        config.version = self.cpu_driver.unwrap_or(config.version);
        config.devices = self.cpu_devices.unwrap_or(config.devices);
        config.memory = self.cpu_memory.map_or(config.memory, |mebibytes| mebibytes << 20);
        config.check = self.check;
        config.counters = self.profile;
        config.corrupt = self.cpu_corrupt;
        config
    }
}

pub(crate) fn device(text: &str) -> Result<Choice, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "cpu" => Ok(Choice::Cpu),
        "gpu" => Ok(Choice::AnyGpu),
        "all" => Ok(Choice::All),
        number => number.parse().map(Choice::Gpu).or(Err(DEVICE_FIX)),
    }
}

fn sm(text: &str) -> Result<u32, &'static str> {
    let digits = text.to_lowercase().replace(['s', 'm', '_', '.'], "");
    digits
        .trim()
        .parse()
        .ok()
        .filter(|sm| (30..10_000).contains(sm))
        .ok_or("give an SM, such as 75")
}

fn profile(text: &str) -> Result<Profile, String> {
    let known = (0..=121).filter(|&sm| Profile::of(sm).is_some());
    let known: Vec<_> = known.map(|sm| sm.to_string()).collect();
    sm(text)
        .ok()
        .and_then(Profile::of)
        .ok_or_else(|| format!("give one of {}, or a later one", known.join(", ")))
}

/// As the driver counts: 12020 for 12.2.
fn version(text: &str) -> Result<i32, &'static str> {
    let (major, minor) = text.trim().split_once('.').unwrap_or((text.trim(), "0"));
    let parts = major.parse::<u8>().ok().zip(minor.parse::<u8>().ok().filter(|&minor| minor < 10));
    parts
        .map(|(major, minor)| 1000 * i32::from(major) + 10 * i32::from(minor))
        .ok_or("give a version, such as 12.2")
}

/// Parses the common flags, and those that `add_flags` declares for the sample.
pub(crate) fn parse(
    sample: &Embedded,
    add_flags: fn(Command) -> Command,
    csv: Csv,
    words: &[OsString],
) -> Result<Parsed, clap::Error> {
    const PROFILE: &str = "harness profile";
    let exits = "Exit status: 0 passed, 1 failed or misused, 2 waived.";
    let csv_flag = Arg::new("csv")
        .long("csv")
        .action(ArgAction::SetTrue)
        .conflicts_with("json")
        .help("Print only the table of results, as CSV");
    let profile_flag = Arg::new(PROFILE)
        .long("profile")
        .action(ArgAction::SetTrue)
        .help_heading(CPU_HEADING)
        .help("Count each line's sectors, bank conflicts, idle lanes and atomic collisions");
    let command = add_flags(Command::new(sample.name));
    // A sample may have a flag of its own by that name.
    let offers_profile = !spelling::has_flag(&command, "profile");
    let command = Common::augment_args(command.args((csv == Csv::Offered).then_some(csv_flag)))
        .args(offers_profile.then_some(profile_flag))
        .about(verbatim(&format!("{}\n\n{}", sample.title, sample.description)))
        .long_about(None)
        .after_help(exits)
        .args_override_self(true);
    // So that `--n -5` is refused as a size, and not as an unknown flag.
    let mut command = command.mut_args(|arg| {
        let takes_value = arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_value)
    });
    let plain = spelling::respell(&command, words);
    let matches = match command.try_get_matches_from_mut(plain) {
        Err(error) if error.kind() == ErrorKind::UnknownArgument => {
            let loose = spelling::respell_loosely(&command, words);
            command.try_get_matches_from_mut(loose)
        }
        parsed => parsed,
    }?;
    let csv = match csv {
        Csv::Never => false,
        Csv::Offered => matches.get_flag("csv"),
        Csv::For(flag) => matches.get_flag(flag),
    };
    let mut common = Common { csv, ..Common::from_arg_matches(&matches)? };
    common.cpu.profile = offers_profile && matches.get_flag(PROFILE);
    Ok(Parsed { files: NamedFile::all(&command, &matches), matches, common })
}

/// clap would print `{n}` as a line break. A code that resets the style splits it, and does not show.
fn verbatim(text: &str) -> String {
    text.replace("{n}", "{\x1b[0mn}")
}

#[test]
fn braces_in_a_description_stay_text() {
    let plain = crate::Sample::cpu_only("sums").embedded;
    let sample = Embedded { description: "Adds {n} numbers.", ..plain };
    let words = ["sums", "-HELP"].map(OsString::from);
    let help = parse(&sample, |command| command, Csv::Never, &words).err().unwrap().to_string();
    assert!(help.contains("Adds {n} numbers."), "{help}");
}

#[test]
fn a_samples_own_profile_flag_stays_its_own() {
    let sample = crate::Sample::cpu_only("sums").embedded;
    let own = |command: Command| command.arg(Arg::new("profile").long("profile"));
    let parsed =
        parse(&sample, own, Csv::Never, &["sums", "--profile=fast"].map(OsString::from)).unwrap();
    assert_eq!(parsed.matches.get_one::<String>("profile").unwrap(), "fast");
    assert!(!parsed.common.cpu.profile);
}
