//! The `--sm` flag.

use anyhow::{Context, Result};
use cuda_loader::Inventory;
use nsight_metadata::{Selection, Sm};

#[derive(clap::Args)]
pub(crate) struct Sms {
    /// SMs such as 80, 8.0, sm_80 or 90a, or `native` or `all`, with commas between [default: each entry's own]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    sm: Vec<String>,
}

impl Sms {
    pub(crate) fn selection(&self) -> Result<Selection> {
        if self.sm.is_empty() {
            return Ok(Selection::Entry);
        }
        Ok(self.sm.iter().map(|word| spell(word)).collect::<Result<Vec<_>>>()?.join(",").parse()?)
    }
}

/// `word`, with `native` spelt out.
pub(crate) fn spell(word: &str) -> Result<String> {
    if word.trim().eq_ignore_ascii_case("native") {
        native().context("`--sm native` needs a GPU; without one, name an SM such as 80")
    } else {
        Ok(word.into())
    }
}

/// The SMs of this machine's GPUs. One newer than any known gets the newest, whose PTX it can run.
pub(crate) fn native() -> Result<String> {
    let inventory = Inventory::take()?;
    if let Some(fault) = inventory.cards[0].fault
        && inventory.cards.iter().all(|card| card.fault.is_some())
    {
        anyhow::bail!("no GPU answers ({fault}); name the SMs instead, as in `--sm 90`");
    }
    let nearest = |number| Sm::all().take_while(|sm| sm.number() <= number).last().map(Sm::short);
    let sms: Option<Vec<_>> = inventory
        .cards
        .iter()
        .filter(|card| card.fault.is_none())
        .map(|card| nearest(card.sm))
        .collect();
    Ok(sms.context("the driver reports an SM that does not exist")?.join(","))
}
