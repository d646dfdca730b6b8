//! The flags that every sample has, and NVIDIA's ways of spelling flags.

use std::ffi::OsString;

use clap::{Args, Command, FromArgMatches};
use cpu_device::Profile;

use crate::count;
use crate::image::Embedded;

#[derive(Args, Debug)]
#[command(next_help_heading = "Every sample")]
pub(crate) struct Common {
    /// A GPU's number, or `cpu` [default: GPU 0 if there is one, and otherwise `cpu`]
    #[arg(long, value_name = "N|cpu", value_parser = device)]
    pub(crate) device: Option<Choice>,

    /// Print the report as one JSON object
    #[arg(long)]
    pub(crate) json: bool,

    #[command(flatten)]
    pub(crate) cpu: CpuFlags,
}

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "The CPU device (each implies --device cpu)")]
pub(crate) struct CpuFlags {
    /// Look for races and for reads of memory that nothing wrote
    #[arg(long)]
    pub(crate) check: bool,

    /// Have the limits of this card: 75, 86, 90 or 120 [default: 90]
    #[arg(long, value_name = "SM", value_parser = profile)]
    cpu_sm: Option<Profile>,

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
}

impl CpuFlags {
    pub(crate) fn config(&self) -> cpu_device::Config {
        let mut config = cpu_device::Config::default();
        config.profile = self.cpu_sm.unwrap_or(config.profile);
        config.devices = self.cpu_devices.unwrap_or(config.devices);
        config.memory = self.cpu_memory.map_or(config.memory, |mebibytes| mebibytes << 20);
        (config.check, config.corrupt) = (self.check, self.cpu_corrupt);
        config
    }
}

fn device(text: &str) -> Result<Choice, &'static str> {
    if text.trim().eq_ignore_ascii_case("cpu") {
        return Ok(Choice::Cpu);
    }
    text.trim().parse().map(Choice::Gpu).map_err(|_| "give a GPU's number, from 0, or `cpu`")
}

fn profile(text: &str) -> Result<Profile, String> {
    let digits = text.to_lowercase().replace(['s', 'm', '_', '.'], "");
    let known = Profile::ALL.map(|profile| profile.sm().to_string());
    let position = known.iter().position(|sm| *sm == digits.trim());
    position
        .map(|position| Profile::ALL[position])
        .ok_or_else(|| format!("give one of {}", known.join(", ")))
}

/// Parses the sample's own flags and the common ones.
pub(crate) fn parse<A: Args>(
    sample: &Embedded,
    words: &[OsString],
) -> Result<(A, Common), clap::Error> {
    let exits = "Exit status: 0 passed, 1 failed or misused, 2 waived.";
    let command = Common::augment_args(A::augment_args(Command::new(sample.name)));
    let command = command
        .about(format!("{}\n\n{}", sample.title, sample.description))
        .long_about(None)
        .after_help(exits);
    // So that `--n -5` is refused as a size, and not as an unknown flag.
    let command = command.mut_args(|arg| {
        let takes_value = arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_value)
    });
    let words: Vec<_> =
        words.iter().map(|word| respell(&command, word).unwrap_or_else(|| word.clone())).collect();
    let matches = command.args_override_self(true).try_get_matches_from(words)?;
    Ok((A::from_arg_matches(&matches)?, Common::from_arg_matches(&matches)?))
}

/// NVIDIA's samples take any number of dashes, any letter case, and `_` between words.
fn respell(command: &Command, word: &OsString) -> Option<OsString> {
    let flag = word.to_str()?.strip_prefix('-')?.trim_start_matches('-');
    let (name, value) = flag.split_at(flag.find('=').unwrap_or(flag.len()));
    let bare = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    let mut known = command.get_arguments().filter_map(|arg| arg.get_long()).chain(["help"]);
    known.find(|long| bare(long) == bare(name)).map(|long| format!("--{long}{value}").into())
}
