//! Runs the commands, most of them on folders and workspaces made for the purpose.

mod entries;
mod export;
mod features;
mod folder;
mod init;
#[cfg(target_os = "linux")]
mod machine;
mod new;
mod ptx;
