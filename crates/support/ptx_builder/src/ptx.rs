//! Reads what `simt` has left in the PTX, and adds what Rust cannot say.

use std::collections::BTreeMap;
use std::path::PathBuf;

use nsight_metadata::{Flag, Sm};
use serde::{Deserialize, Serialize};

use crate::calls::{Calls, Stack};
use crate::module::Module;
use crate::{
    Error, builtins, core_atomics, extremes, integers, needs, parameters, recursion, remainder,
    selects, signs,
};

const LAUNCH_SYMBOL: &str = "__cudaCDP2LaunchDeviceV2";
const KERNEL_MARKER: &str = "// simt:kernel ";
const IDENTITY_MARKER: &str = "// simt:identity ";
const ALTERNATIVE_MARKER: &str = "// simt:from ";
const PREFERENCE_MARKER: &str = "// simt:prefer ";
const GRID_SYNC_MARKER: &str = "// simt:grid_sync";

/// The PTX of one kernel crate for one SM.
#[derive(Clone, Debug)]
pub struct Ptx {
    text: String,
    sm: Sm,
    markers: Vec<Marker>,
    /// The kernels that use an instruction which `sm` lacks, each with the SM that has it.
    pub(crate) left_out: BTreeMap<String, Sm>,
    pub(crate) stack: Stack,
    /// Whether it compiles much faster as relocatable code that is then linked.
    pub(crate) is_worth_linking: bool,
    /// A function that it calls, and that nothing defines.
    pub(crate) undefined: Option<String>,
    pub(crate) sources: Vec<PathBuf>,
}

/// What `#[kernel]` says about a kernel, whether or not this PTX has it.
#[derive(Clone, Debug)]
struct Marker {
    name: String,
    min_sm: Option<Sm>,
    max_threads: u32,
    min_blocks: u32,
    cluster: u32,
    stack_bytes: u32,
}

/// Where a kernel or a constant is from, and the signature of its types. The host holds its own against it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Declared {
    pub(crate) name: String,
    pub(crate) crate_name: String,
    pub(crate) version: String,
    pub(crate) signature: u64,
}

impl Ptx {
    pub(crate) fn finish(raw: &str, sm: Sm, sources: Vec<PathBuf>) -> Result<Self, Error> {
        let lines = raw.lines().filter_map(|line| line.strip_prefix(KERNEL_MARKER));
        let markers: Vec<_> = lines.map(Marker::parse).collect::<Result<_, _>>()?;
        let clustered = markers.iter().filter(|marker| marker.cluster > 0);
        let clustered: Vec<_> = clustered.map(|marker| marker.name.as_str()).collect();

        let text: String = raw.lines().flat_map(|line| [for_sm(line, sm), "\n"]).collect();
        let mut module = Module::parse(&text);
        let left_out = needs::leave_out_unmet(&mut module, sm, &clustered);
        parameters::raise_version(&mut module);
        remainder::make_exact(&mut module);
        signs::make_bitwise(&mut module);
        integers::repair(&mut module);
        extremes::keep_apart(&mut module);
        selects::protect(&mut module);
        core_atomics::make_faithful(&mut module);
        builtins::link(&mut module);

        let calls = Calls::of(&module);
        let definitions = module.definitions();
        let stack_of = |marker: &Marker| {
            let kernel = *definitions.get(marker.name.as_str())?;
            Some(if marker.stack_bytes > 0 {
                Stack::exactly(marker.stack_bytes)
            } else {
                calls.stack(kernel)
            })
        };
        let stack = markers.iter().filter_map(stack_of).fold(Stack::default(), Stack::or);
        let is_worth_linking = calls.is_worth_linking();
        // This comes last, since nothing calls through the addresses that it takes.
        recursion::take_addresses(&mut module);

        let mut ptx = Self {
            text: module.to_string(),
            sm,
            left_out,
            stack,
            is_worth_linking,
            undefined: builtins::first_undefined(&module).map(str::to_owned),
            markers,
            sources,
        };
        ptx.insert_launch_bounds();
        ptx.drop_calls_beside_wgmma();
        Ok(ptx)
    }

    /// The PTX itself.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The SM that it was compiled for.
    pub fn sm(&self) -> Sm {
        self.sm
    }

    /// The names of the kernels that it holds.
    pub fn kernels(&self) -> Vec<&str> {
        self.markers
            .iter()
            .map(|marker| marker.name.as_str())
            .filter(|name| self.entry(name).is_some())
            .collect()
    }

    /// The text of one kernel, from `.entry` to its closing brace.
    pub fn entry(&self, name: &str) -> Option<&str> {
        let rest = &self.text[definition(&self.text, name)?..];
        Some(&rest[..rest.find("\n}")? + 2])
    }

    /// The SMs that kernels left out of this PTX ask for, and those that have better instructions for it.
    pub fn unmet_needs(&self) -> impl Iterator<Item = Sm> {
        let preferred = self
            .text
            .lines()
            .filter_map(|line| line.trim().strip_prefix(PREFERENCE_MARKER)?.parse().ok());
        self.markers
            .iter()
            .filter(|marker| self.entry(&marker.name).is_none())
            .filter_map(|marker| self.left_out.get(&marker.name).copied().or(marker.min_sm))
            .chain(preferred)
    }

    /// Every kernel and constant of the crate, whether or not this PTX has it.
    pub(crate) fn declared(&self) -> impl Iterator<Item = Declared> {
        self.text.lines().filter_map(|line| {
            let mut words = line.strip_prefix(IDENTITY_MARKER)?.split(' ');
            Some(Declared {
                name: words.next()?.into(),
                crate_name: words.next()?.split(':').next()?.into(),
                version: words.next()?.into(),
                signature: words.next()?.parse().ok()?,
            })
        })
    }

    /// Whether it is compiled as relocatable code, and then linked.
    pub(crate) fn is_relocatable(&self) -> bool {
        self.is_worth_linking || self.undefined.is_some() || self.text.contains("__cudaCDP2")
    }

    /// The dependencies that the kernels use, each with what gave it away.
    pub(crate) fn flags_used(&self) -> impl Iterator<Item = (Flag, &'static str)> {
        let signs = [
            (LAUNCH_SYMBOL, Flag::Cdp, "launches a kernel"),
            (GRID_SYNC_MARKER, Flag::Mbcg, "calls `grid::sync`"),
        ];
        signs
            .into_iter()
            .filter(|(sign, ..)| self.text.contains(sign))
            .map(|(_, flag, what)| (flag, what))
    }

    /// Launch bounds stand between an entry's parameters and its body, where `asm!` cannot reach.
    fn insert_launch_bounds(&mut self) {
        for Marker { name, max_threads, min_blocks, cluster, .. } in &self.markers {
            let mut bounds = String::new();
            if *max_threads > 0 {
                bounds += &format!("\n.maxntid {max_threads}, 1, 1");
            }
            if *min_blocks > 0 {
                bounds += &format!("\n.minnctapersm {min_blocks}");
            }
            if *cluster > 0 {
                bounds += &format!("\n.explicitcluster\n.reqnctapercluster {cluster}, 1, 1");
            }
            if let Some(head) = definition(&self.text, name)
                && let Some(length) = self.text[head..].find("\n{")
            {
                self.text.insert_str(head + length, &bounds);
            }
        }
    }

    /// With any call in a kernel, `ptxas` makes each `wgmma` wait for the one before. So a failed check
    /// in such a kernel becomes a trap, which fails the launch and does not report its line.
    fn drop_calls_beside_wgmma(&mut self) {
        let entries = self.kernels().into_iter().filter_map(|name| self.entry(name));
        let affected: Vec<_> =
            entries.filter(|entry| entry.contains("wgmma.mma_async")).map(str::to_owned).collect();
        for entry in affected {
            let lines = entry.lines().map(|line| {
                if line.contains("call.uni") && line.contains("assert_fail") {
                    "\ttrap;"
                } else {
                    line
                }
            });
            self.text = self.text.replace(&entry, &lines.collect::<Vec<_>>().join("\n"));
        }
    }
}

/// `simt` is compiled once for all SMs, so it writes `old // simt:from 70 new` where they differ.
fn for_sm(line: &str, sm: Sm) -> &str {
    let Some((old, rest)) = line.split_once(ALTERNATIVE_MARKER) else { return line };
    let (from, new) = rest.split_once(' ').unwrap_or((rest, ""));
    if from.parse().is_ok_and(|from: u32| sm.number() >= from) { for_sm(new, sm) } else { old }
}

/// Where a kernel's definition starts. One that another kernel launches is also declared before that.
fn definition(text: &str, name: &str) -> Option<usize> {
    text.rfind(&format!(".entry {name}("))
}

impl Marker {
    fn parse(line: &str) -> Result<Self, Error> {
        let unreadable =
            || Error::Sample(format!("`#[kernel]` left a marker that cannot be read: {line}"));
        let [name, min_sm, max_threads, min_blocks, cluster, stack_bytes] =
            line.split(' ').collect::<Vec<_>>()[..]
        else {
            return Err(unreadable());
        };
        let unknown = |error| Error::Sample(format!("`min_sm` of kernel `{name}`: {error}"));
        Ok(Self {
            name: name.to_owned(),
            min_sm: (min_sm != "0").then(|| min_sm.parse()).transpose().map_err(unknown)?,
            max_threads: max_threads.parse().map_err(|_| unreadable())?,
            cluster: cluster.parse().map_err(|_| unreadable())?,
            stack_bytes: stack_bytes.parse().map_err(|_| unreadable())?,
            min_blocks: min_blocks.parse().map_err(|_| unreadable())?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finish(raw: &str, sm: &str) -> Ptx {
        Ptx::finish(raw, sm.parse().unwrap(), Vec::new()).unwrap()
    }

    #[test]
    fn an_sm_gets_the_last_alternative_that_it_has() {
        let raw = "old; // simt:from 80 newer; // simt:from 90 newest;\n// simt:from 80 only;";
        assert_eq!(
            ["75", "80", "89", "90a", "120"].map(|sm| finish(raw, sm).text),
            [
                "old; \n\n",
                "newer; \nonly;\n",
                "newer; \nonly;\n",
                "newest;\nonly;\n",
                "newest;\nonly;\n"
            ]
        );
    }

    #[test]
    fn absent_kernels_and_preferences_ask_for_images() {
        let raw = "// simt:kernel here 60 0 0 0 0\n// simt:kernel absent 90a 0 0 0 0\n\
                   .entry here()\n{\n\t// simt:prefer 80\n}";
        let needs: Vec<_> = finish(raw, "60").unmet_needs().map(Sm::short).collect();
        assert_eq!(needs, ["90a", "80"]);
    }

    #[test]
    fn only_a_failed_check_beside_wgmma_becomes_a_trap() {
        let calls = "\tcall.uni simt_assert_fail, (param0);\n\tcall.uni vprintf, (param0);\n}";
        let raw = format!(
            "// simt:kernel a 0 0 0 0 0\n// simt:kernel b 0 0 0 0 0\n\
             .entry a()\n{{\n\twgmma.mma_async;\n{calls}\n.entry b()\n{{\n{calls}"
        );
        let ptx = finish(&raw, "90a");
        assert!(ptx.entry("a").unwrap().ends_with("\ttrap;\n\tcall.uni vprintf, (param0);\n}"));
        assert!(ptx.entry("b").unwrap().ends_with(calls));
    }
}
