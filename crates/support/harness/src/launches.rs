//! The flag `--pending-launches` of the samples whose kernels launch kernels.

use anyhow::{Context, Result};
use cust::context::{CurrentContext, ResourceLimit};

/// Makes room for the `most` launches from kernels that may be pending at once, and gives the room.
///
/// `asked` is the sample's `--pending-launches`, which overrides that and may lower the limit too.
pub fn reserve_launches(most: usize, asked: Option<usize>) -> Result<usize> {
    let limit = ResourceLimit::DeviceRuntimePendingLaunchCount;
    let places = asked.unwrap_or(most.max(CurrentContext::get_resource_limit(limit)?));
    CurrentContext::set_resource_limit(limit, places)
        .with_context(|| format!("making room for {places} launches (see --pending-launches)"))?;
    Ok(places)
}
