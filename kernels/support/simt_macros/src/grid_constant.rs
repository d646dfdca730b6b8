//! Parameters marked `#[grid_constant]`, which a kernel reads where the launch has put them.
//!
//! The launch passes a value, and the body takes a reference to it. With a value, rustc would copy
//! it to each thread's stack as soon as an index is not a constant.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, FnArg, Signature, Type};

/// The first SM on which a parameter has an address.
pub(crate) const MIN_SM: u32 = 70;

/// Takes the marks off the parameters. For each that had one, it gives the type behind its reference.
pub(crate) fn take_marks(sig: &mut Signature) -> syn::Result<Vec<Option<Type>>> {
    let take_mark = |input: &mut FnArg| {
        let FnArg::Typed(parameter) = input else { return Ok(None) };
        let marks = parameter.attrs.extract_if(.., |attr| attr.path().is_ident("grid_constant"));
        match (marks.count(), &*parameter.ty) {
            (0, _) => Ok(None),
            (_, Type::Reference(reference)) if reference.mutability.is_none() => {
                Ok(Some((*reference.elem).clone()))
            }
            (_, other) => Err(Error::new_spanned(
                other,
                "a grid constant is a shared reference to an element, as in `&[u32; 8000]`",
            )),
        }
    };
    sig.inputs.iter_mut().map(take_mark).collect()
}

/// On a GPU, a reference to the parameter of `kernel` that has the type `own` and comes after `earlier`.
pub(crate) fn reference(kernel: &str, earlier: &[TokenStream], own: &TokenStream) -> TokenStream {
    // The PTX names its parameters by number, and has none for a part that is empty.
    let address = format!("mov.b64 {{0}}, {kernel}_param_{{1}};\n\tcvta.param.u64 {{0}}, {{0}};");
    quote! {{
        const { assert!(::simt::__private::element_size::<#own>() > 0, "a grid constant cannot be empty") };
        let address: *const #own;
        // SAFETY: it gives the parameter's address. The value lasts as long as the kernel, and nothing writes it.
        unsafe {
            ::core::arch::asm!(
                #address,
                out(reg64) address,
                const 0 #(
                    + (::core::mem::size_of::<<#earlier as ::simt::Param>::Head>() > 0) as usize
                    + (::core::mem::size_of::<<#earlier as ::simt::Param>::Tail>() > 0) as usize
                )*,
                options(pure, nomem, nostack),
            );
            &*address
        }
    }}
}
