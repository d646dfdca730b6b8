//! Empty but for its manifest.
//!
//! Cargo gives a dependency only the features that the selected packages ask for. So `cargo run -p`
//! and `cargo test --workspace` would each compile it, and all that stands on it, anew. This crate asks
//! for the whole workspace's features, and a test in the xtask says when one is missing here.
