//! Makes `docs/gallery.md` from the samples' own pictures. `cargo xtask gallery` builds and runs it.
//!
//! It is a program of its own so that it also runs on a machine with a GPU and no compiler.

mod exhibit;
mod page;
mod pictures;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use exhibit::Exhibit;
use runner::{console, say};

/// Runs each line of docs/gallery/commands.txt, and writes the pictures, the page and the strip
#[derive(clap::Parser)]
struct Args {
    #[command(flatten)]
    choice: runner::gallery::Args,

    /// The folder with the samples' binaries
    #[arg(long, value_name = "DIR")]
    binaries: PathBuf,

    /// The repository
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
}

/// The widest and the highest that a sample's picture is kept.
const THUMBNAIL: [u32; 2] = [480, 360];

fn main() -> ExitCode {
    console::main(|args: Args| {
        let docs = args.root.join("docs");
        let folder = docs.join("gallery");
        let exhibits = Exhibit::all(&args.root)?;
        let chosen = args.choice.packages(&args.root)?;
        let in_strip = pictures::in_strip(&folder, &exhibits)?;

        // A sample that fails keeps its old picture, and does not stop the others.
        let mut all_drew = true;
        for exhibit in exhibits.iter().filter(|exhibit| chosen.contains(&exhibit.package)) {
            match redraw(exhibit, &args, &folder) {
                Ok(device) => say!("drew    {} on {device}", exhibit.package),
                Err(error) => {
                    say!(
                        "FAILED  {}: {}",
                        exhibit.package,
                        console::printable(&format!("{error:#}"))
                    );
                    all_drew = false;
                }
            }
        }

        let shown: Vec<_> = exhibits.iter().filter(|it| folder.join(it.file()).exists()).collect();
        write(&docs.join("gallery.md"), page::text(&shown).as_bytes())?;
        if let Some(strip) = pictures::strip(&in_strip)? {
            write(&folder.join("strip.jpg"), &pictures::jpeg(&strip)?)?;
        }
        say!("docs/gallery.md shows {} of {} samples", shown.len(), exhibits.len());
        Ok(all_drew)
    })
}

/// Gives the name of the device that the sample ran on.
fn redraw(exhibit: &Exhibit, args: &Args, folder: &Path) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let whole = scratch.path().join("whole.png");
    let device = exhibit.draw(&args.binaries, &args.choice.device, &whole)?;
    let thumbnail = pictures::within(pictures::open(&whole)?, THUMBNAIL);
    write(&folder.join(exhibit.file()), &pictures::jpeg(&thumbnail)?)?;
    Ok(device)
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    whole_file::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}
