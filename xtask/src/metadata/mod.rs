//! `cargo xtask metadata`.

mod consistency;
mod import;
mod show;
mod validate;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Validate(validate::Args),
    Show(show::Args),
    Import(import::Args),
}

pub(crate) fn run(command: Command) -> Result<bool> {
    match command {
        Command::Validate(args) => validate::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Import(args) => import::run(&args),
    }
}
