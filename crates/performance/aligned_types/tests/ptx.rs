//! The sample is about which instructions a struct gets, and the CPU device cannot show that.

#[test]
fn each_struct_moves_in_pieces_as_wide_as_its_alignment() {
    let path = concat!(env!("OUT_DIR"), "/aligned_types.sm_50.ptx");
    let ptx =
        std::fs::read_to_string(path).expect("PTX was built; if not, run `cargo xtask setup`");
    for (kernel, pieces, bits) in [
        ("copy_byte", 1, 8),
        ("copy_pixel", 4, 8),
        ("copy_aligned_pixel", 1, 32),
        ("copy_pair", 2, 32),
        ("copy_aligned_pair", 1, 64),
        ("copy_triple", 3, 32),
        ("copy_quad", 4, 32),
        ("copy_aligned_quad", 1, 128),
        ("copy_octet", 8, 32),
        ("copy_aligned_octet", 2, 128),
    ] {
        let body = ptx.split(".entry ").find(|entry| entry.starts_with(&format!("{kernel}(")));
        let words = body.expect("the kernel is in the PTX").split_whitespace();
        for access in ["ld.global", "st.global"] {
            let accesses = words.clone().filter(|word| word.starts_with(access));
            let widths: Vec<_> = accesses.map(width).collect();
            assert_eq!(widths, vec![bits; pieces], "{access} in {kernel}");
        }
    }
}

/// The bits that an instruction such as `ld.global.nc.v4.b32` moves.
fn width(instruction: &str) -> u32 {
    instruction.split('.').filter_map(|part| part[1..].parse::<u32>().ok()).product()
}
