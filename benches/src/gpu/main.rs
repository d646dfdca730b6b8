//! Runs our kernels and CUDA C++ baselines on the same GPU and the same data, in one run.

mod baseline;
mod contest;
mod reduce;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use contest::Row;

#[derive(Parser)]
#[command(name = "bench", about = "Times our kernels against CUDA C++. Needs a GPU and nvcc.")]
struct Args {
    /// The cases to run [default: all]
    #[arg(value_enum)]
    cases: Vec<Case>,

    /// The GPU's number
    #[arg(long, default_value_t = 0)]
    device: u32,

    /// Print the rows as a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Case {
    Reduce,
}

fn main() -> ExitCode {
    let result = match Args::try_parse() {
        Ok(args) => run(&args),
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(args: &Args) -> Result<()> {
    let mut rows = Vec::new();
    for case in if args.cases.is_empty() { Case::value_variants() } else { &args.cases } {
        rows.extend(match case {
            Case::Reduce => reduce::run(args.device)?,
        });
    }
    let text = if args.json { serde_json::to_string_pretty(&rows)? } else { Row::table(&rows) };
    // A reader that has closed the pipe has seen enough.
    let _ = writeln!(std::io::stdout(), "{text}");
    Ok(())
}
