//! Reads the PTX for each known trap of rustc's GPU back end. `docs/toolchain.md` explains them.
//!
//! These need what `cargo xtask setup` fetches, and fail with that advice if it is missing.

mod common;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use common::{assemble, compile, root};
use ptx_builder::{Ptx, PtxBuilder};

static TRAPS: LazyLock<[Ptx; 3]> = LazyLock::new(|| {
    ["50", "90", "90a"].map(|sm| compile(PtxBuilder::new(root().join("kernels/testing/traps")), sm))
});

/// One kernel's PTX for each SM that has it.
fn each(kernel: &str) -> Vec<&'static str> {
    let entries: Vec<_> = TRAPS.iter().filter_map(|ptx| ptx.entry(kernel)).collect();
    assert!(!entries.is_empty(), "no image has `{kernel}`");
    entries
}

#[test]
fn a_barrier_is_never_copied() {
    for ptx in [each("barrier_between_branches"), each("barrier_in_loop")].concat() {
        assert_eq!(ptx.matches("bar.sync").count(), 1, "{ptx}");
    }
}

#[test]
fn a_collective_is_never_moved_into_a_branch() {
    for ptx in each("collectives_before_branch") {
        let (before_any_branch, _) = ptx.split_once(" bra").unwrap();
        assert!(
            ["match.all.sync", "vote.sync.ballot", "shfl.sync.bfly"]
                .iter()
                .all(|name| before_any_branch.contains(name)),
            "{ptx}"
        );
    }
}

#[test]
fn each_access_is_one_instruction_that_names_its_address_space() {
    for ptx in each("address_spaces") {
        let instructions = ptx.lines().filter_map(|line| line.split_whitespace().next());
        let accesses = instructions.filter(|name| {
            (name.starts_with("ld.") || name.starts_with("st.")) && !name.contains(".param")
        });
        let shapes: Vec<_> = accesses.map(|name| name.replace("v2.b64", "v4.b32")).collect();
        assert_eq!(
            shapes,
            ["ld.global.nc.v4.b32", "st.shared.v4.b32", "ld.shared.v4.b32", "st.global.v4.b32"],
            "{ptx}"
        );
        assert!(
            ptx.lines().filter(|line| line.contains(".shared")).all(|line| !line.contains("[%rd")),
            "a 64-bit address in {ptx}"
        );
    }
}

#[test]
fn an_aligned_struct_is_copied_in_one_piece() {
    for ptx in each("whole_struct") {
        assert_eq!(
            ["ld.global.nc.v", "ld.global", "st.global"].map(|name| ptx.matches(name).count()),
            [1; 3],
            "{ptx}"
        );
    }
}

#[test]
fn a_constant_has_its_own_load_and_a_grid_sync_the_ordering_that_its_sm_has() {
    let counts = |ptx: &&str| {
        ["ld.const.b32", "membar.gl", "atom.release", "ld.acquire"]
            .map(|name| ptx.matches(name).count())
    };
    assert_eq!(
        each("constant_after_grid_sync").iter().map(counts).take(2).collect::<Vec<_>>(),
        [[1, 2, 0, 0], [1, 0, 1, 1]]
    );
}

#[test]
fn a_fence_stays_between_the_data_and_the_flag() {
    for ptx in each("release") {
        let places = ["st.global", "membar.gl", "atom.global.max.u32", "st.volatile.global"]
            .map(|name| ptx.find(name));
        assert!(places[0].is_some() && places.is_sorted(), "{ptx}");
    }
}

#[test]
fn fma_is_fused_and_an_unrolled_array_stays_in_registers() {
    for ptx in each("accumulate") {
        assert!(
            ptx.matches("fma.rn.f32").count() >= 48
                && !ptx.contains("mul.rn.f32")
                && !ptx.contains(".local"),
            "{ptx}"
        );
    }
}

#[test]
fn launch_bounds_reach_the_entrys_header() {
    for ptx in each("accumulate") {
        assert!(ptx.contains(")\n.maxntid 128, 1, 1\n.minnctapersm 3\n{"), "{ptx}");
    }
    assert!(each("release").iter().all(|ptx| !ptx.contains(".maxntid")));
}

#[test]
fn a_panic_keeps_its_file_and_line() {
    let ptx = TRAPS[0].text();
    let file = "lib.rs".bytes().map(|byte| byte.to_string()).collect::<Vec<_>>().join(", ");
    // A location's line and column are one 64-bit constant.
    let line_and_column = (u64::from(traps::PANIC_LINE) + (5 << 32)).to_string();
    assert!(
        ptx.contains("__assertfail") && ptx.contains(&file) && ptx.contains(&line_and_column),
        "{ptx}"
    );
}

#[test]
fn a_kernel_is_only_in_the_images_that_meet_its_needs() {
    let has = |kernel| TRAPS.each_ref().map(|ptx| ptx.kernels().contains(&kernel));
    assert_eq!(has("collectives_before_branch"), [false, true, true]);
    assert_eq!(has("hopper_only"), [false, false, true]);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "needs NVIDIA's tools")]
fn a_kernel_pays_only_for_its_own_shared_arrays() {
    let resources = assemble(&TRAPS[2], "90a");
    assert_eq!(
        (resources["address_spaces"].shared_bytes, resources["release"].shared_bytes),
        (1024, 0)
    );
    assert!(
        resources["panics"].stack_bytes > 0 && resources["accumulate"].registers > 48,
        "{resources:?}"
    );
}

#[test]
fn each_remainder_becomes_a_call_and_the_same_steps_by_hand_do_not() {
    // From sm_100 on, LLVM also does arithmetic on pairs of floats.
    let blackwell = compile(PtxBuilder::new(root().join("kernels/testing/traps")), "100");
    for ptx in each("remainders").into_iter().chain(blackwell.entry("remainders")) {
        let counts = [", fmodf,", ", fmod,", "fma.", "selp."].map(|text| ptx.matches(text).count());
        assert_eq!(counts, [8, 1, 0, 0], "{ptx}");
    }
    for ptx in each("remainder_by_hand") {
        assert!(ptx.contains("fma.rn.f32") && !ptx.contains("fmod"), "{ptx}");
    }
}

#[test]
fn a_remainder_that_needs_no_call_gets_its_zero_right() {
    for ptx in each("simplified_remainders") {
        assert_eq!(ptx.matches("copysign.f32").count(), 2, "{ptx}");
        let from_product = ptx.lines().skip_while(|line| !line.contains("mul.f32"));
        let turns_the_sign = |line: &str| line.contains("neg.f32") || line.contains("0x80000000");
        assert_eq!(from_product.take(3).filter(|line| turns_the_sign(line)).count(), 2, "{ptx}");
    }
}

#[test]
fn ptxas_sees_no_integer_instruction_that_it_gets_wrong() {
    for ptx in each("lowest_integers") {
        for wrong in ["abs.s", "neg.s16", "sub.s16", "min.s16", "max.s16", "min.u16"] {
            assert!(!ptx.contains(wrong), "{wrong}: {ptx}");
        }
        let counts =
            [".reg .s32 %negated", ".reg .s64 %negated"].map(|text| ptx.matches(text).count());
        assert_eq!(counts, [2, 1], "{ptx}");
    }
}

#[test]
fn an_offset_that_can_wrap_is_not_taken_for_a_constant_distance() {
    for ptx in each("wrapping_offsets") {
        let stores = ptx.lines().filter(|line| line.contains("st.volatile"));
        let bases: BTreeSet<_> =
            stores.filter_map(|line| line.split(['[', '+', ']']).nth(1)).collect();
        assert_eq!(bases.len(), 4, "{ptx}");
    }
}

#[test]
fn builtins_are_defined_where_they_are_called_and_nowhere_else() {
    let ptx = TRAPS[0].text();
    assert!(ptx.contains(" memcmp(") && !ptx.contains("strlen("), "{ptx}");
    let external = ptx.lines().filter(|line| line.starts_with(".extern .func"));
    assert_eq!(external.collect::<Vec<_>>(), [".extern .func __assertfail"]);
}

#[test]
fn an_atomic_of_cores_stands_between_fences() {
    for ptx in each("core_atomic") {
        let (before, after) = ptx.split_once("atom.").unwrap();
        assert!(before.contains("membar.gl") && after.contains("membar.gl"), "{ptx}");
    }
}

#[test]
fn a_primitive_of_a_later_sm_moves_its_kernel_to_an_image_for_that_sm() {
    let kernels = [
        "half_product",
        "double_sum",
        "half_sum",
        "system_maximum",
        "byte_product",
        "matching",
        "brain_product",
        "cluster_rank",
        "in_clusters",
    ];
    assert_eq!(kernels.map(|kernel| TRAPS[0].kernels().contains(&kernel)), [false; 9]);
    assert_eq!(kernels.map(|kernel| TRAPS[1].kernels().contains(&kernel)), [true; 9]);
    let needs: BTreeSet<_> = TRAPS[0].unmet_needs().map(|sm| sm.short()).collect();
    assert_eq!(Vec::from_iter(needs), ["53", "60", "61", "70", "80", "90", "90a"]);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "needs NVIDIA's tools")]
fn ptxas_takes_what_is_left_for_the_oldest_sm() {
    assert!(assemble(&TRAPS[0], "90").contains_key("builtins"));
}

#[test]
fn a_load_from_writable_memory_is_opaque_to_the_compiler() {
    for ptx in each("racy_index") {
        assert_eq!(ptx.matches("ld.global").count(), 1, "{ptx}");
        assert!(ptx.contains("// begin inline asm\n\tld.global.b32"), "{ptx}");
    }
}
