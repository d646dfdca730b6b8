//! `cargo xtask ptx`.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use nsight_metadata::{Entry, Flag, Selection, Sm};
use ptx_builder::{Assembler, Compiler, Error, Ptx, PtxBuilder, Rustc};
use runner::{console, say};

use crate::cargo::Metadata;
use crate::{sms, workspace};

/// Print a sample's PTX, and on standard error each kernel's registers, shared memory and spills
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Its package or entry name
    sample: String,

    /// One SM, such as 80, 90a or `native` [default: the newest that the sample's kernels ask for]
    #[arg(long, value_name = "N")]
    sm: Option<String>,

    /// Say which Rust line each instruction is from
    #[arg(long)]
    lineinfo: bool,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let (sample, entry) = workspace::sample(&args.sample)?;
    ensure!(sample.kernels.exists(), "`{}` has no kernels, and so no PTX", sample.package);
    let chosen = args.sm.as_deref().map(|text| one_sm(text, &entry)).transpose()?;
    let first = chosen.or(entry.supported_sms().next()).context("its entry allows no SM")?;

    let compiler = Compiler::prepare(Metadata::load()?.target_directory.join("gpu/work"))?;
    let builder = PtxBuilder::new(&sample.kernels).line_info(args.lineinfo);
    let mut ptx = builder.clone().arch(first).build(&compiler)?;
    let later = |ptx: &Ptx| ptx.unmet_needs().max().filter(|need| *need > ptx.sm());
    while let Some(sm) = later(&ptx).filter(|_| chosen.is_none()) {
        ptx = builder.clone().arch(sm).build(&compiler)?;
    }
    say!("{}", ptx.text().trim_end());

    match Assembler::find(&Rustc::detect()?) {
        Ok(assembler) => eprintln!("\n{}", resources(&ptx, &entry, &assembler)?),
        Err(error @ Error::Missing(_)) => eprintln!("\nno table of registers: {error}"),
        Err(error) => return Err(error.into()),
    }
    if let Some(sm) = later(&ptx) {
        eprintln!("\n`--sm {}` has more kernels, or better instructions", sm.short());
    }
    Ok(true)
}

fn one_sm(text: &str, entry: &Entry) -> Result<Sm> {
    let selection: Selection = sms::spell(text)?.parse()?;
    match &entry.plan(&selection)[..] {
        [step] if step.supported => Ok(step.sm),
        [step] => bail!("there is no PTX for {}: {}; choose another --sm", step.sm, step.reason),
        _ => bail!("`--sm {text}` is not one SM; name one, such as 80"),
    }
}

/// The table of what each kernel takes.
fn resources(ptx: &Ptx, entry: &Entry, assembler: &Assembler) -> Result<String> {
    if ptx.kernels().is_empty() {
        return Ok(format!("no kernel of it runs on {}", ptx.sm()));
    }
    // PTX for an SM that `ptxas` has dropped still assembles for a later one.
    let later = entry.supported_sms().filter(|sm| *sm > ptx.sm() && !ptx.sm().is_specific());
    let Some(sm) = [ptx.sm()].into_iter().chain(later).find(|sm| assembler.knows(*sm)) else {
        return Ok(format!(
            "no table of registers: the installed ptxas does not know {}",
            ptx.sm()
        ));
    };
    let folder = tempfile::tempdir().context(runner::console::NO_TEMPORARY_FOLDER)?;
    let path = folder.path().join("kernels.ptx");
    fs::write(&path, ptx.text())?;
    let kernels =
        assembler.assemble(&path, sm, entry.needs(Flag::Cdp), &path.with_extension("o"))?;

    let header = ["kernel", "registers", "shared bytes", "stack bytes", "spilled bytes"];
    let rows = kernels.into_iter().map(|(name, of)| {
        let figures = [of.registers, of.shared_bytes, of.stack_bytes, of.spill_bytes];
        [name].into_iter().chain(figures.map(|figure| figure.to_string())).collect()
    });
    Ok(format!(
        "PTX for {}, assembled for {sm}. A launch's dynamic shared memory is not counted.\n\n{}",
        ptx.sm(),
        console::table([header.map(String::from).to_vec()].into_iter().chain(rows).collect())
    ))
}
