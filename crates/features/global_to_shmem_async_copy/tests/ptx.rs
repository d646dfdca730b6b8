//! The sample is about one instruction, and the CPU device cannot show that it is used.

/// The instructions of one kernel in the image for `sm`, without comments.
fn body(sm: u32, kernel: &str) -> String {
    let path = format!("{}/global_to_shmem_async_copy.sm_{sm}.ptx", env!("OUT_DIR"));
    let ptx =
        std::fs::read_to_string(path).expect("PTX was built; if not, run `cargo xtask setup`");
    let entry = ptx.split(".entry ").find(|entry| entry.starts_with(&format!("{kernel}(")));
    let lines = entry.expect("the kernel is in the PTX").lines();
    lines.filter_map(|line| line.split("//").next()).collect()
}

#[test]
fn from_sm_80_on_tiles_come_by_cp_async_and_not_through_registers() {
    let narrow = "cp.async.ca.shared.global";
    let wide = "cp.async.cg.shared.global";
    for (kernel, copy, wait) in [
        ("single_stage", narrow, "cp.async.wait_group 0"),
        ("single_stage_wide", wide, "cp.async.wait_group 0"),
        ("single_stage_barrier", wide, "cp.async.mbarrier.arrive"),
        ("multi_stage", narrow, "cp.async.wait_group 2"),
        ("multi_stage_wide", wide, "cp.async.wait_group 2"),
        ("producer_and_consumers", wide, "cp.async.mbarrier.arrive"),
    ] {
        let new = body(80, kernel);
        let old = body(70, kernel);
        assert!(new.contains(copy) && new.contains(wait) && !new.contains("ld.global"), "{kernel}");
        assert!(!old.contains("cp.async") && old.contains("ld.global"), "{kernel}");
    }
}

#[test]
fn the_naive_kernels_do_without() {
    for kernel in ["naive", "naive_wide"] {
        assert!(!body(80, kernel).contains("cp.async"), "{kernel}");
    }
}
