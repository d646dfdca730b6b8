//! Notes SIGINT and SIGTERM, so that a command can stop its processes and write its reports first.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

/// The signal's number, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, these signals are only noted.
pub fn catch() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }
    Ok(())
}

/// The name of the signal that has come, if one has.
pub fn received() -> Option<&'static str> {
    low_level::signal_name(RECEIVED.load(SeqCst) as i32)
}

/// Ends the process by the signal that has come, if one has. So a shell stops its script too.
pub fn obey() {
    if received().is_some() {
        let _ = low_level::emulate_default_handler(RECEIVED.load(SeqCst) as i32);
    }
}
