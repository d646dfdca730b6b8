//! Finds the kernels that use an instruction which their SM lacks.
//!
//! One such instruction would keep the whole module from loading. So the kernel is left out, and
//! asks for an image of its own, as if it had a `min_sm`.

use std::collections::{BTreeMap, BTreeSet};

use nsight_metadata::Sm;

use crate::instruction::Instruction;
use crate::module::{Item, Module};
use crate::parameters;

/// An instruction that has all these parts needs that SM. The first row that fits counts.
const LOWEST_SM: &[(&[&str], &str)] = &[
    (&["wgmma"], "90a"),
    (&["cluster"], "90"),
    (&["shared::cluster"], "90"),
    (&["bulk"], "90"),
    (&["expect_tx"], "90"),
    (&["bf16x2"], "80"),
    (&["mma", "bf16"], "80"),
    (&["mma", "tf32"], "80"),
    (&["mma", "f64"], "80"),
    (&["mma", "m16n8k8"], "75"),
    (&["mma", "m8n8k16"], "75"),
    (&["ldmatrix"], "75"),
    (&["match"], "70"),
    (&["dp4a"], "61"),
    (&["atom", "sys"], "60"),
    (&["atom", "add", "f64"], "60"),
    (&["atom", "f16x2"], "60"),
    (&["f16x2"], "53"),
];

/// Removes each kernel and exported function that `sm` cannot run, and gives the SM that each needs.
/// The kernels named in `clustered` are launched in clusters.
pub(crate) fn leave_out_unmet(
    module: &mut Module,
    sm: Sm,
    clustered: &[&str],
) -> BTreeMap<String, Sm> {
    let is_unmet = |need: &Sm| if need.is_specific() { sm != *need } else { sm < *need };
    let own_need = |item: &Item| {
        let has_clusters =
            clustered.contains(&item.name.as_str()) || item.text.contains("%cluster");
        let for_clusters = Sm::new(90).filter(|_| has_clusters);
        let for_parameters =
            Sm::new(parameters::SM_FOR_LARGE).filter(|_| parameters::are_large(item));
        let for_instructions = item.instructions().filter_map(lowest_sm);
        for_instructions.chain(for_clusters).chain(for_parameters).filter(is_unmet).max()
    };
    let own_needs: Vec<Option<Sm>> = module.items.iter().map(own_need).collect();
    let mut needs = BTreeMap::new();
    if own_needs.iter().all(Option::is_none) {
        return needs;
    }

    let references = module.references();
    let mut unwanted = BTreeSet::new();
    for (index, item) in module.items.iter().enumerate().filter(|(_, item)| item.is_exported()) {
        let used = references.reachable([index]);
        if let Some(need) = used.into_iter().filter_map(|used| own_needs[used]).max() {
            needs.insert(item.name.clone(), need);
            unwanted.insert(index);
        }
    }
    module.remove(&unwanted);
    needs
}

fn lowest_sm(instruction: Instruction<'_>) -> Option<Sm> {
    let fits = |parts: &[&str]| parts.iter().all(|part| instruction.has(part));
    let (_, sm) = LOWEST_SM.iter().find(|(parts, _)| fits(parts))?;
    sm.parse().ok()
}
