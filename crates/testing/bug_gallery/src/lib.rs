//! The list of the gallery's programs.

/// One small program.
#[allow(missing_docs, reason = "each is described at its code")]
#[derive(Clone, Copy, PartialEq, PartialOrd, clap::ValueEnum)]
pub enum Bug {
    GlobalOverrun,
    SharedOverrun,
    PointerOverrun,
    Panic,
    SkippedBarrier,
    TwoBarriers,
    AbsentLane,
    GridSyncNotCooperative,
    GridSyncInOneBlock,
    TwoGridSyncs,
    SpinBeforeBarrier,
    KeptLock,
    KeptLockCooperative,
    TooManyBlocksWait,
    HeapDoubleFree,
    SharedRace,
    OverwriteRace,
    WarpRace,
    GlobalRace,
    MissingFence,
    EarlyTotal,
    EarlySharedTotal,
    WrongFlag,
    PlainSpin,
    UnwrittenGlobal,
    UnwrittenShared,
    UnwrittenAtomic,
    MisalignedVector,
    ShuffleOutsideMask,
    RunawayRecursion,
    RaceWithChild,
    RaceOfChildren,
    StreamRace,
    StreamRaceAfterSleep,
    StreamRaceReaderFirst,
    EventTooEarly,
    MemsetAndNonBlocking,
    MissingEdge,
    DownloadAndSleep,
    RefillUpload,
    ManagedInUse,
    CallbackInOtherStream,
    ForeignEvent,
    LateHeapLimit,
    OddPitchElement,
    BlockTooLarge,
    GridTooHigh,
    TooMuchShared,
    CooperativeGridTooLarge,
    Leak,
    DoubleFree,
    UseAfterFree,
    LaunchAfterAsyncFree,
    CopyAfterAsyncFree,
    DoubleAsyncFree,
    FreeInOtherStream,
    DropInFlight,
    ManagedRace,
    MappedRace,
    PrefetchUnmanaged,
    Aliasing,
    CopyOverrun,
    MissingSynchronize,
    PanicInCallback,
    CallInCallback,
    // From here on they only look like bugs.
    Unsupported,
    FewBlocksWait,
    FlagFromOtherStream,
    FlagFromHost,
    LargeLocal,
    DropFromOtherDevice,
    OrderedChildren,
    OrderedByEvent,
    OrderedByQuery,
    OrderedByCallback,
    TwoHalves,
    FillBesideUpload,
    CallbackInSameStream,
}

impl Bug {
    /// False for the correct programs, which are there to catch false alarms.
    pub fn is_real(self) -> bool {
        self < Self::Unsupported
    }

    /// Whether it is kept off a GPU, where it would never end, launch grids, or need two devices.
    pub fn needs_cpu_device(self) -> bool {
        let never_ends = matches!(
            self,
            Self::GridSyncNotCooperative
                | Self::GridSyncInOneBlock
                | Self::SpinBeforeBarrier
                | Self::KeptLock
                | Self::KeptLockCooperative
                | Self::TooManyBlocksWait
        );
        let launches_grids =
            matches!(self, Self::RaceWithChild | Self::RaceOfChildren | Self::OrderedChildren);
        let tries_the_cpu_device = matches!(
            self,
            Self::Unsupported
                | Self::FewBlocksWait
                | Self::FlagFromOtherStream
                | Self::FlagFromHost
                | Self::LargeLocal
        );
        never_ends || launches_grids || tries_the_cpu_device || self.needs_two_devices()
    }

    /// Whether it needs `--cpu-devices 2`.
    pub fn needs_two_devices(self) -> bool {
        matches!(self, Self::ForeignEvent | Self::DropFromOtherDevice)
    }
}
