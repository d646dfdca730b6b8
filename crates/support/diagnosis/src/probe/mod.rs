//! The process that touches the GPUs. It prints each reading as soon as it has it, and judges none.

mod burn;
mod card;
mod copies;
mod counters;
mod expected;
mod factors;
mod memory;
mod multiplier;
mod nvml;
mod peers;
mod sensors;

use anyhow::Result;
use card::Machine;
use runner::diagnose::Fault;
use runner::machine::Gpu;
use runner::process::RECORD_SEPARATOR;
use runner::say;
use serde::Serialize;

use crate::metric::Metric;
use crate::protocol::{Figure, Lack, Order, Reading, Step, Subject};

pub(crate) fn run(order: &Order) -> Result<()> {
    let machine = Machine::new(order)?;
    match order.step {
        Step::Survey => print(&machine.survey()),
        Step::Alone => {
            order
                .gpus
                .iter()
                .for_each(|gpu| or_fail(order.step, gpu, examine_alone(&machine, gpu)));
        }
        Step::Peers => peers::examine(&machine, &order.gpus),
        Step::Burn(length) => burn::hold(&machine, &order.gpus, length),
        Step::Counters => order.gpus.iter().for_each(counters::read),
    }
    Ok(())
}

fn examine_alone(machine: &Machine<'_>, gpu: &Gpu) -> Result<(), Lack> {
    let card = machine.open(gpu)?;
    match card.fault {
        Some(Fault::Hang) => loop {
            std::thread::park();
        },
        Some(Fault::Crash) => std::process::exit(99),
        _ => {}
    }
    // The copies come first. Once all of the memory is freed, they are slow for half a second.
    copies::examine(&card)?;
    Ok(memory::examine(&card)?)
}

fn deliver(gpu: usize, metric: Metric, outcome: Result<Figure, Lack>) {
    print(&Reading { subject: Subject::of(gpu, metric), outcome });
}

/// After an error, gives it as every reading of the step. Of two readings, the first one counts.
fn or_fail(step: Step, gpu: &Gpu, result: Result<(), Lack>) {
    let Err(lack) = result else { return };
    for subject in step.subjects(std::slice::from_ref(gpu)) {
        print(&Reading { subject, outcome: Err(lack.clone()) });
    }
}

fn print(answer: &impl Serialize) {
    say!("{RECORD_SEPARATOR}{}", serde_json::to_string(answer).expect("plain structs serialise"));
}
