//! What goes wrong, in a form that a program can match and a person can act on.

mod driver;

use std::fmt;

use cuda_loader::DriverError;

/// The result of a call of this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, with its cause and, where one is known, its fix. Errors of cust convert into it.
///
/// `Debug` prints the same sentences as `Display`, so it reads well from `main` and from a test.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    /// What was being done, outermost first.
    actions: Vec<String>,
    cause: Box<dyn std::error::Error + Send + Sync>,
    driver_error: Option<DriverError>,
    /// What else is known, such as the compiler's log or the thread that went wrong.
    report: Option<String>,
    fixes: Vec<String>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The device that was asked for is not there, or its driver does not work.
    NoDevice,
    /// The device or its driver lacks a feature. The program is not at fault.
    Unsupported,
    /// The program has no code for this GPU, or that code does not load.
    NoGpuCode,
    /// The module has no kernel or constant of that name.
    NotInModule,
    /// A size, a launch's shape or another argument is refused.
    InvalidArgument,
    /// There is not enough memory.
    OutOfMemory,
    /// A kernel panicked, used a bad address, or has a bug that the CPU device found. Every later
    /// call on that device fails too.
    KernelFailed,
    /// Any other failure of a driver call.
    Driver,
    /// A call of one of NVIDIA's libraries failed.
    Library,
    /// An error of the caller's own, from [`Error::other`].
    Other,
}

impl Error {
    /// Wraps an error of the caller's own, to leave a [`scope`](crate::scope) with.
    pub fn other(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::new(ErrorKind::Other, error)
    }

    /// An error of the kind [`InvalidArgument`](ErrorKind::InvalidArgument), for a library's own checks.
    pub fn invalid_argument(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, problem.into()).with_fix(fix)
    }

    /// What kind of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The driver call that failed and its code, if that is the cause.
    pub fn driver_error(&self) -> Option<DriverError> {
        self.0.driver_error
    }

    /// The cause that it was [made](Self::new) with, if that is an `E`.
    pub fn cause_as<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.cause.downcast_ref()
    }

    /// What went wrong, without the fixes.
    pub fn problem(&self) -> String {
        let Details { actions, cause, driver_error, report, .. } = &*self.0;
        let mut text: String = actions.iter().map(|action| format!("{action}: ")).collect();
        text += &driver_error.map_or_else(|| cause.to_string(), |error| error.to_string());
        text.extend(report.iter().map(|report| format!("\n  {report}")));
        text
    }

    /// What may mend it, the likeliest first.
    pub fn fixes(&self) -> &[String] {
        &self.0.fixes
    }

    /// What was being done, outermost first, and the cause, if that is an `E` and says it all.
    #[doc(hidden)]
    pub fn into_cause<E: std::error::Error + 'static>(self) -> Result<(Vec<String>, E), Self> {
        if self.0.report.is_some() && self.0.kind != ErrorKind::KernelFailed {
            return Err(self);
        }
        match self.0.cause.downcast() {
            Ok(cause) => Ok((self.0.actions, *cause)),
            Err(cause) => Err(Self(Box::new(Details { cause, ..*self.0 }))),
        }
    }

    /// An error of any kind, for a library that is built on this crate.
    pub fn new(
        kind: ErrorKind,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        Self(Box::new(Details {
            kind,
            actions: Vec::new(),
            cause: cause.into(),
            driver_error: None,
            report: None,
            fixes: Vec::new(),
        }))
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_report(mut self, report: impl Into<String>) -> Self {
        self.0.report = Some(report.into());
        self
    }

    /// Adds something that may mend it.
    #[must_use]
    pub fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fixes.push(fix.into());
        self
    }

    pub(crate) fn during(mut self, action: impl Into<String>) -> Self {
        self.0.actions.insert(0, action.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem())?;
        self.fixes().iter().try_for_each(|fix| write!(f, "\n  fix: {fix}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<std::ffi::NulError> for Error {
    fn from(error: std::ffi::NulError) -> Self {
        Self::new(ErrorKind::InvalidArgument, error)
    }
}

/// So that `?` works on `anyhow`'s results inside a [`scope`](crate::scope).
impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::other(Anyhow(error))
    }
}

/// An `anyhow::Error`, kept whole so that it can be taken out again.
#[derive(Debug)]
pub struct Anyhow(pub anyhow::Error);

impl fmt::Display for Anyhow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Anyhow {}

/// Says what was being done when an error came.
pub(crate) trait Context<T>: Sized {
    fn with_context(self, action: impl FnOnce() -> String) -> Result<T>;

    fn context(self, action: &str) -> Result<T> {
        self.with_context(|| action.into())
    }
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn with_context(self, action: impl FnOnce() -> String) -> Result<T> {
        self.map_err(|error| error.into().during(action()))
    }
}

/// Returns an error unless the condition holds. Its kind is `InvalidArgument`, or `Unsupported`.
macro_rules! ensure {
    (@ $kind:ident, $holds:expr, ($($problem:expr),+) $($fix:literal)?) => {
        if !$holds {
            let error = $crate::Error::new($crate::ErrorKind::$kind, format!($($problem),+));
            return Err(error$(.with_fix(format!($fix)))?);
        }
    };
    ($holds:expr, unsupported $problem:literal) => {
        ensure!(@ Unsupported, $holds, ($problem))
    };
    ($holds:expr, $problem:literal $(, $value:expr)* $(; fix $fix:literal)?) => {
        ensure!(@ InvalidArgument, $holds, ($problem $(, $value)*) $($fix)?)
    };
}
pub(crate) use ensure;
