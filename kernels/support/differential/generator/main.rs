//! Writes seeded random programs, to find what the back end gets wrong and nobody thought to try.
//!
//! To hunt, widen [`SEEDS`] and run `cargo run -p differential` on a GPU. A failure names its seed,
//! and the source is `programs.rs` in this crate's `OUT_DIR`. Cut it down, and add it to `src/traps.rs`.

mod expression;
mod program;

use std::ops::Range;
use std::path::Path;
use std::{env, fs, io};

/// One program for each. These few keep the generator working.
const SEEDS: Range<u64> = 0..24;

const PROGRAMS_IN_A_KERNEL: usize = 100;

fn main() -> io::Result<()> {
    let seeds: Vec<u64> = SEEDS.collect();
    let mut text = String::new();
    let mut groups = String::new();
    for seeds in seeds.chunks(PROGRAMS_IN_A_KERNEL) {
        let name = format!("random_from_{}", seeds[0]);
        let programs: String = seeds.iter().copied().map(program::write).collect();
        text += &format!("mod {name} {{\nuse super::*;\ngroup! {{\n{name};\n{programs}}}\n}}\n");
        groups += &format!("{name}::GROUP, ");
    }
    text += "#[cfg(not(target_os = \"cuda\"))]\n";
    text += &format!("pub(crate) const GROUPS: &[crate::Group] = &[{groups}];\n");

    println!("cargo::rerun-if-changed=generator");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("programs.rs"), text)
}
