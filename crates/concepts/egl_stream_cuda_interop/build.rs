//! Embeds the facts of the sample's entry.

fn main() {
    ptx_builder::build_sample();
}
