//! What `mpirun` or `srun` tells each process through its environment.
//!
//! `OMPI_` names are Open MPI's. `PMI_` and `MPI_` names are MPICH's, and Slurm sets the first too.

use std::env;

/// How many ranks were started, if a launcher started this process.
pub(crate) fn ranks() -> Option<usize> {
    number(&["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"])
}

/// This rank's number among those on its machine.
pub(crate) fn rank_on_this_machine() -> Option<usize> {
    number(&["OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"])
}

/// Whether the launcher is of MPICH's family, whose ranks cannot use Open MPI's library.
pub(crate) fn is_mpichs() -> bool {
    number(&["MPI_LOCALRANKID"]).is_some()
}

/// Drops the standard output of every rank but the root, so that there is one report. Errors still show.
pub(crate) fn leave_the_report_to_the_root() {
    #[cfg(unix)]
    if number(&["OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"]).is_some_and(|rank| rank > 0)
        && let Ok(nowhere) = std::fs::File::create("/dev/null")
    {
        // SAFETY: both descriptors are open, and standard output stays so.
        unsafe { libc::dup2(std::os::fd::AsRawFd::as_raw_fd(&nowhere), libc::STDOUT_FILENO) };
    }
}

fn number(variables: &[&str]) -> Option<usize> {
    variables.iter().find_map(|name| env::var(name).ok()?.parse().ok())
}
