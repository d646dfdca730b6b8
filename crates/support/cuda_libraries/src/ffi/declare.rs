//! The macros that a library's `sys` module is written in.
//!
//! Types have the header's names. A function's test covers the types of its parameters too.

/// Declares the functions of one library, each of which returns a status.
///
/// Each becomes an `unsafe fn` that gives a `Result`, and that finds its symbol when first called.
/// A pointer is `*const` where the header has `const`. `constants` are for `#define`s.
macro_rules! functions {
    (
        library $library:ident;
        headers $($header:literal),+;
        status $status:ident { $($status_name:ident = $status_number:literal),* $(,)? }
        $(constants { $($constant:ident: $constant_type:ty = $value:literal),* $(,)? })?
        $(fn $name:ident($($parameter:ident: $type:ty),* $(,)?);)*
    ) => {
        const STATUSES: &[(&str, i32)] = &[$((stringify!($status_name), $status_number)),*];
        $($(pub(crate) const $constant: $constant_type = $value;)*)?

        $(
            /// # Safety
            ///
            /// As NVIDIA documents it.
            #[allow(non_snake_case, clippy::too_many_arguments)]
            pub(crate) unsafe fn $name($($parameter: $type),*) -> simt_host::Result<()> {
                type Function = unsafe extern "C" fn($($type),*) -> i32;
                static FUNCTION: std::sync::OnceLock<Function> = std::sync::OnceLock::new();
                let function = match FUNCTION.get() {
                    Some(function) => function,
                    None => {
                        // SAFETY: a test holds this type against the header.
                        let found = unsafe { $crate::ffi::find($crate::Library::$library, stringify!($name)) }?;
                        FUNCTION.get_or_init(|| found)
                    }
                };
                // SAFETY: the caller keeps the function's contract.
                let status = unsafe { function($($parameter),*) };
                if status == 0 {
                    return Ok(());
                }
                $crate::ffi::judge($crate::Library::$library, stringify!($name), status, STATUSES)
            }
        )*

        #[test]
        #[cfg_attr(
            not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
            ignore = "it needs NVIDIA's headers for Linux"
        )]
        fn every_declaration_is_as_in_the_header() {
            let mut claims = $crate::ffi::header::Claims::default();
            claims.size(stringify!($status), size_of::<i32>());
            STATUSES.iter().for_each(|(name, number)| claims.value(name, number));
            $($(claims.value(stringify!($constant), $constant);)*)?
            $(
                let parameters = [$(<$type as $crate::ffi::header::InC>::spelling(&mut claims)),*];
                claims.function(stringify!($name), stringify!($status), &parameters);
            )*
            let refuted = claims.refuted_by(&[$($header),+]);
            assert!(refuted.is_empty(), "the headers refute:\n{}", refuted.join("\n"));
        }
    };
}
pub(crate) use functions;

/// Declares types that only wrap a pointer or an integer: handles, and enums that a library writes,
/// which may hold a value that is not known here. After `=` stands C's name, if it is another.
macro_rules! newtypes {
    ($($(#[$attribute:meta])* $name:ident($inner:ty) $(= $spelling:literal)?;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(transparent)]
        #[allow(non_camel_case_types)]
        pub(crate) struct $name(pub(crate) $inner);

        #[cfg(test)]
        impl $crate::ffi::header::InC for $name {
            fn spelling(claims: &mut $crate::ffi::header::Claims) -> String {
                let spelling = [$($spelling,)? stringify!($name)][0];
                claims.size(spelling, size_of::<Self>());
                spelling.into()
            }
        }
    )*};
}
pub(crate) use newtypes;

/// Declares enums that a library only reads. Each variant has its name in C, and its value.
macro_rules! enums {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident = $spelling:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $constant:ident = $value:literal),* $(,)?
        }
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(i32)]
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant = $value),*
        }

        #[cfg(test)]
        impl $crate::ffi::header::InC for $name {
            fn spelling(claims: &mut $crate::ffi::header::Claims) -> String {
                claims.size(stringify!($spelling), size_of::<Self>());
                $(claims.value(stringify!($constant), Self::$variant as i32);)*
                stringify!($spelling).into()
            }
        }
    )*};
}
pub(crate) use enums;

/// Declares structs, with the header's names for them and for their fields.
macro_rules! structs {
    ($($(#[$attribute:meta])* struct $name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        #[repr(C)]
        #[allow(non_camel_case_types, non_snake_case)]
        pub(crate) struct $name {
            $(pub(crate) $field: $type),*
        }

        #[cfg(test)]
        impl $crate::ffi::header::InC for $name {
            fn spelling(claims: &mut $crate::ffi::header::Claims) -> String {
                claims.size(stringify!($name), size_of::<Self>());
                $(
                    let spelling = <$type as $crate::ffi::header::InC>::spelling(claims);
                    let offset = std::mem::offset_of!(Self, $field);
                    claims.field(stringify!($name), stringify!($field), &spelling, offset);
                )*
                stringify!($name).into()
            }
        }
    )*};
}
pub(crate) use structs;
