//! The macros of `simt`, which re-exports and documents them.

mod element;
mod grid_constant;
mod instance;
mod kernel;
mod needs;
mod param;
mod shared;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Implemented in `simt_macros`.
#[proc_macro_attribute]
pub fn kernel(attribute: TokenStream, item: TokenStream) -> TokenStream {
    let mut needs = needs::Needs::default();
    let parser = syn::meta::parser(|meta| needs.parse(&meta));
    parse_macro_input!(attribute with parser);
    let expanded = kernel::expand(needs, parse_macro_input!(item));
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Implements `Element`, and on the host `DeviceCopy` and `Pod`, for a `#[repr(C)]` struct of
/// elements with no padding.
#[proc_macro_derive(Element)]
pub fn derive_element(item: TokenStream) -> TokenStream {
    element::expand(&parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Implemented in `simt_macros`.
#[proc_macro_derive(Param)]
pub fn derive_param(item: TokenStream) -> TokenStream {
    param::expand(&parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}
