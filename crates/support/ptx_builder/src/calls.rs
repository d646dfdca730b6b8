//! What follows from a module's call graph: the stack that it needs, and how best to compile it.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::instruction::code;
use crate::module::{Graph, Item, Kind, Module, symbols};

/// What a thread gets when recursion leaves its depth open.
const RECURSIVE: Stack = Stack { least: 8 << 10, wanted: 16 << 10 };

/// A frame also holds the registers that `ptxas` saves, of which there are at most 255.
const MOST_SAVED_BYTES: u32 = 1024;

/// A frame's return address and padding.
const LINKAGE_BYTES: u32 = 32;

/// Compiling this much PTX again takes about a second.
const REPEATED_BYTES_WORTH_LINKING: usize = 64 << 10;

/// The bytes of stack for each thread. Both are 0 where the driver can work the size out itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stack {
    pub(crate) least: u32,
    /// What it gets if the GPU has memory to spare.
    pub(crate) wanted: u32,
}

impl Stack {
    pub(crate) fn exactly(bytes: u32) -> Self {
        Self { least: bytes, wanted: bytes }
    }

    /// Enough for either.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), wanted: self.wanted.max(other.wanted) }
    }
}

pub(crate) struct Calls<'a> {
    module: &'a Module,
    /// A call through a pointer leads to every function whose address is taken.
    graph: Graph,
    /// The functions that make such a call.
    indirect: BTreeSet<usize>,
    address_taken: BTreeSet<usize>,
}

/// The deepest chain of calls from a function, without going round a cycle.
#[derive(Clone, Copy, Default)]
struct Depth {
    bytes: u32,
    is_recursive: bool,
}

impl<'a> Calls<'a> {
    pub(crate) fn of(module: &'a Module) -> Self {
        let definitions = module.definitions();
        let function = |name: &str| {
            definitions.get(name).copied().filter(|&at| module.items[at].kind == Kind::Function)
        };
        let mut callees = vec![BTreeSet::new(); module.items.len()];
        let mut indirect = BTreeSet::new();
        let mut address_taken = BTreeSet::new();
        for (index, item) in module.items.iter().enumerate() {
            if item.kind == Kind::Variable {
                address_taken.extend(symbols(&item.text).filter_map(function));
            }
            for instruction in item.instructions() {
                match instruction.callee() {
                    Some(register) if register.starts_with('%') => _ = indirect.insert(index),
                    Some(name) => callees[index].extend(function(name)),
                    None if instruction.name() == "mov" => {
                        address_taken
                            .extend(instruction.operands().into_iter().filter_map(function));
                    }
                    None => {}
                }
            }
        }
        for &caller in &indirect {
            callees[caller].extend(&address_taken);
        }
        Self { module, graph: Graph(callees), indirect, address_taken }
    }

    /// The driver cannot size the stack for recursion or for a call through a pointer.
    pub(crate) fn stack(&self, kernel: usize) -> Stack {
        let depth = self.depth(kernel, &mut HashMap::new());
        if depth.is_recursive {
            // Room to go round a cycle, on top of the frames that lead to it.
            let wanted = depth.bytes.saturating_add(RECURSIVE.least);
            RECURSIVE.or(Stack { least: 0, wanted })
        } else if self.calls_through_a_pointer(kernel) {
            Stack::exactly(depth.bytes)
        } else {
            Stack::default()
        }
    }

    /// Whether to compile the module as relocatable code, and link that.
    ///
    /// Otherwise `ptxas` compiles every function whose address is taken once for each kernel that
    /// calls through a pointer. With `core::fmt` among them, that is seconds for each kernel.
    pub(crate) fn is_worth_linking(&self) -> bool {
        let items = &self.module.items;
        let kernels = (0..items.len()).filter(|&index| items[index].kind == Kind::Kernel);
        let copies = kernels.filter(|&kernel| self.calls_through_a_pointer(kernel)).count();
        let copied = self.graph.reachable(self.address_taken.iter().copied());
        let bytes: usize = copied.into_iter().map(|index| items[index].text.len()).sum();
        copies.saturating_sub(1) * bytes > REPEATED_BYTES_WORTH_LINKING
    }

    fn calls_through_a_pointer(&self, kernel: usize) -> bool {
        !self.graph.reachable([kernel]).is_disjoint(&self.indirect)
    }

    fn depth(&self, function: usize, known: &mut HashMap<usize, Depth>) -> Depth {
        if let Some(depth) = known.get(&function) {
            return *depth;
        }
        // This is what a callee finds if it leads back here.
        known.insert(function, Depth { bytes: 0, is_recursive: true });
        let mut deepest = Depth::default();
        for &callee in &self.graph.0[function] {
            let depth = self.depth(callee, known);
            deepest.bytes = deepest.bytes.max(depth.bytes);
            deepest.is_recursive |= depth.is_recursive;
        }
        deepest.bytes = deepest.bytes.saturating_add(frame_bytes(&self.module.items[function]));
        known.insert(function, deepest);
        deepest
    }
}

/// An upper bound, from declarations such as `.local .b8 depot[96];` and `.reg .b64 %rd<12>;`.
fn frame_bytes(function: &Item) -> u32 {
    let total = |directive: &str, brackets: [char; 2]| {
        let lines = function.text.lines().map(code).filter(|line| line.starts_with(directive));
        let counts = lines.filter_map(|line| line.split(brackets).nth(1)?.parse().ok());
        counts.fold(0, u32::saturating_add)
    };
    let locals = total(".local", ['[', ']']).saturating_add(total(".param", ['[', ']']));
    let saved = total(".reg", ['<', '>']).saturating_mul(8).min(MOST_SAVED_BYTES);
    locals.saturating_add(saved + LINKAGE_BYTES)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stack(functions: &str, kernel_body: &str) -> Stack {
        let module = Module::parse(&format!("{functions}\n.entry kernel() {{\n{kernel_body}\n}}"));
        Calls::of(&module).stack(module.definitions()["kernel"])
    }

    const LEAF: &str = ".func leaf() {\n.local .b8 depot[5000];\n.reg .b64 %rd<10>;\n}";

    #[test]
    fn direct_calls_are_left_to_the_driver() {
        assert_eq!(stack(LEAF, "call.uni leaf, ();"), Stack::exactly(0));
    }

    #[test]
    fn a_call_through_a_pointer_counts_the_functions_whose_address_is_taken() {
        let call = "call (result), %rd1, (), prototype;";
        let in_a_table = format!("{LEAF}\n.global .u64 table[1] = {{leaf}};");
        let both_frames = Stack::exactly(32 + 32 + 5000 + 80);
        assert_eq!(stack(LEAF, call), Stack::exactly(32));
        assert_eq!(stack(&in_a_table, call), both_frames);
        assert_eq!(stack(LEAF, &format!("mov.b64 %rd1, leaf;\n{call}")), both_frames);
    }

    #[test]
    fn linking_pays_once_two_kernels_would_each_take_in_much_code() {
        let is_worth_linking = |instructions: usize, kernels: usize| {
            let body = "add.u32 %r1, %r1, 1;\n".repeat(instructions);
            let kernel = |n| {
                format!(
                    ".entry kernel{n}() {{\nmov.b64 %rd1, large;\ncall %rd1, (), prototype;\n}}\n"
                )
            };
            let text = format!(
                ".func large() {{\n{body}}}\n{}",
                (0..kernels).map(kernel).collect::<String>()
            );
            Calls::of(&Module::parse(&text)).is_worth_linking()
        };
        assert_eq!(
            [(5000, 1), (50, 2), (5000, 2)].map(|(a, b)| is_worth_linking(a, b)),
            [false, false, true]
        );
    }

    #[test]
    fn recursion_gets_the_default_or_room_on_top_of_a_large_frame() {
        let cycle = ".func even() {\ncall.uni odd, ();\n}\n.func odd() {\ncall.uni even, ();\n}";
        let call = "call.uni even, ();";
        assert_eq!(stack(cycle, call), RECURSIVE);
        let large = format!(".local .b8 depot[40000];\n{call}");
        assert_eq!(stack(cycle, &large).wanted, 40000 + 3 * 32 + 8192);
    }
}
