//! Writes seeded random programs, to find what the back end gets wrong and nobody thought to try.
//!
//! To hunt, change [`SEEDS`] and run `cargo run -p differential` on a GPU. Take a few hundred seeds at
//! a time, since LLVM's time grows with the square of a module's size. A failure names its seed, and
//! the source is in this crate's `OUT_DIR`. Cut it down, and add it to `src/traps.rs`. If `ptxas -O0` gives
//! the right result, the fault is the assembler's. A few programs stop LLVM's x86 back end at `opt-level`
//! 0, with "Unable to copy EFLAGS": pass over their seeds.

mod expression;
mod program;

use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs, io};

/// One program for each. These few keep the generator working.
const SEEDS: Range<u64> = 0..24;

/// Each kernel has a file of its own, since rustc's lints take time that grows with a file's square.
const PROGRAMS_IN_A_KERNEL: usize = 25;

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let seeds: Vec<u64> = SEEDS.collect();
    let mut text = String::new();
    let mut groups = String::new();
    for seeds in seeds.chunks(PROGRAMS_IN_A_KERNEL) {
        let name = format!("random_from_{}", seeds[0]);
        let programs: String = seeds.iter().copied().map(program::write).collect();
        fs::write(out.join(format!("{name}.rs")), format!("group! {{\n{name};\n{programs}}}\n"))?;
        text += &format!("mod {name} {{\nuse super::*;\ninclude!(\"{name}.rs\");\n}}\n");
        groups += &format!("{name}::GROUP, ");
    }
    text += "#[cfg(not(target_os = \"cuda\"))]\n";
    text += &format!("pub(crate) const GROUPS: &[crate::Group] = &[{groups}];\n");

    println!("cargo::rerun-if-changed=generator");
    fs::write(out.join("programs.rs"), text)
}
