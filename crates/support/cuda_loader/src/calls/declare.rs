//! The macro that declares driver calls.

/// Makes three things of each declaration: a method of the trait, its implementation for the system's
/// library, and the exported function.
///
/// For the tests that hold the declarations against `cuda.h`, it also lists them, in a constant with
/// the trait's name.
macro_rules! driver_calls {
    ($(#[$doc:meta])* trait $area:ident; $(fn $name:ident($($parameter:ident: $type:ty),* $(,)?);)*) => {
        $(#[$doc])*
        #[allow(non_snake_case, unused_variables, clippy::too_many_arguments)]
        pub trait $area {
            $(
                #[doc = concat!("`", stringify!($name), "`.\n\n# Safety\n\nAs NVIDIA documents it.")]
                unsafe fn $name(&self, $($parameter: $type),*) -> crate::Outcome {
                    Err(crate::Refusal::Missing)
                }
            )*
        }

        #[cfg(test)]
        #[allow(non_upper_case_globals)]
        pub(crate) const $area: &[crate::header::Binding] = &[$(
            crate::header::Binding {
                name: stringify!($name),
                parameters: &[$((stringify!($parameter), <$type as crate::header::Shaped>::SHAPE)),*],
            }
        ),*];

        impl $area for crate::library::Library {
            $(
                unsafe fn $name(&self, $($parameter: $type),*) -> crate::Outcome {
                    type Function = unsafe extern "C" fn($($type),*) -> u32;
                    static FUNCTION: std::sync::OnceLock<Option<Function>> = std::sync::OnceLock::new();
                    if false $(|| crate::pointers::is_emulated(&$parameter))* {
                        return Err(crate::Code::INVALID_HANDLE.into());
                    }
                    // SAFETY: this is the symbol's signature in `cuda.h`.
                    let function = FUNCTION.get_or_init(|| unsafe { self.symbol(stringify!($name)) });
                    // SAFETY: the caller keeps the call's contract.
                    match unsafe { function.ok_or(crate::Refusal::Missing)?($($parameter),*) } {
                        0 => Ok(()),
                        code => Err(crate::Code(code).into()),
                    }
                }
            )*
        }

        $(
            #[doc = concat!("`", stringify!($name), "`, on the installed driver.\n\n# Safety\n\nAs NVIDIA documents it.")]
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn $name($($parameter: $type),*) -> crate::Status {
                let driver = crate::calls::installed::driver();
                // SAFETY: the caller keeps the call's contract.
                crate::Status::of(stringify!($name), unsafe { driver.$name($($parameter),*) })
            }
        )*
    };
}
pub(super) use driver_calls;
