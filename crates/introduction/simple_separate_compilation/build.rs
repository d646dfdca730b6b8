//! Compiles the kernels for the GPU, as the sample's entry asks, and the two modules that `--link` links.

fn main() {
    ptx_builder::build_sample();
    ptx_builder::build_linkable("../../../kernels/introduction/simple_separate_compilation/caller");
    ptx_builder::build_linkable(
        "../../../kernels/introduction/simple_separate_compilation/exports",
    );
}
