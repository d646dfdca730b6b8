//! Runs the commands, most of them on folders and workspaces made for the purpose.

mod entries;
mod export;
mod features;
mod folder;
mod init;
mod new;
mod ptx;
