//! Turns a function into a PTX entry, a host entry, and a function that returns their descriptor.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, FnArg, ItemFn, ReturnType, Signature, Type};

use crate::needs::Needs;
use crate::shared::SharedArrays;

/// `simt` implements its traits for tuples of up to this many.
const MAX_PARAMETERS: usize = 12;

pub(crate) fn expand(needs: &Needs, function: ItemFn) -> syn::Result<TokenStream> {
    let ItemFn { attrs, vis, sig, mut block, .. } = function;
    let types = parameter_types(&sig)?;
    let Signature { ident, inputs, .. } = &sig;
    let name = ident.unraw().to_string();
    let SharedArrays { declarations, bytes: shared_bytes, .. } =
        SharedArrays::lift(&name, &mut block)?;

    let numbered =
        |stem: &str| (0..types.len()).map(|n| format_ident!("{stem}{n}")).collect::<Vec<_>>();
    let (heads, tails) = (numbered("head"), numbered("tail"));
    let min_sm = needs.min_sm;
    let max_threads = needs.max_threads.as_ref().map_or(quote!(0), |bound| quote!(#bound));
    let min_blocks = needs.min_blocks.as_ref().map_or(quote!(0), |bound| quote!(#bound));
    let cluster = needs.cluster.as_ref().map_or(quote!(0), |blocks| quote!(#blocks));
    let suffix = if needs.specific { "a" } else { "" };
    // A comment in the PTX, for `ptx_builder`. It is there even in an image that lacks the kernel.
    let marker = format!("// simt:kernel {name} {min_sm}{suffix} {{}} {{}} {{}}");
    let on_gpu = quote!(target_os = "cuda");
    let exists = if needs.are_met() { quote!(all()) } else { quote!(not(#on_gpu)) };
    let (has_body, host_entry) = if needs.gpu_only {
        (on_gpu.clone(), quote!(None))
    } else {
        let entry = quote! {
            Some(|packed| {
                // SAFETY: the executor passes the buffer that a launch packed for these types.
                let (#(#heads,)*) = unsafe { <(#(#types,)*) as ::simt::Params>::unpack(packed) };
                ::simt::__private::run_each(#[inline(always)] || kernel_body(#(#heads),*));
            })
        };
        (quote!(all()), entry)
    };

    Ok(quote! {
        #[cfg(#exists)]
        #(#attrs)*
        #[inline(always)]
        #vis fn #ident() -> ::simt::Kernel<(#(#types,)*)> {
            #[cfg(#has_body)]
            #[inline(always)]
            #[allow(clippy::too_many_arguments)]
            fn kernel_body(#inputs) {
                let () = #block;
                #[allow(unreachable_code)]
                ::simt::__private::reached_end();
            }

            #[cfg(#on_gpu)]
            #[unsafe(export_name = #name)]
            #[allow(improper_ctypes_definitions)]
            unsafe extern "ptx-kernel" fn entry(#(
                #heads: <#types as ::simt::Param>::Head,
                #tails: <#types as ::simt::Param>::Tail,
            )*) {
                // SAFETY: the launch split these very types into these parts.
                kernel_body(#(unsafe { ::simt::Param::join(#heads, #tails) }),*)
            }
            #[cfg(#on_gpu)]
            let code = entry as *const ();

            #[cfg(not(#on_gpu))]
            static CODE: ::simt::__private::Native = ::simt::__private::native::<(#(#types,)*)>(
                #name, #host_entry, #shared_bytes, #max_threads, #min_sm,
            );
            #[cfg(not(#on_gpu))]
            let code = &CODE;

            // SAFETY: the code takes exactly these parameters.
            unsafe { ::simt::__private::kernel(code) }
        }

        #[cfg(#on_gpu)]
        ::core::arch::global_asm!(#marker, const #max_threads, const #min_blocks, const #cluster);
        #(#[cfg(#on_gpu)] #declarations)*

        // Cargo tracks the variables that a crate reads, and `ptx_builder` changes this one for each
        // image, so cargo never takes one SM's build for another's.
        #[cfg(#on_gpu)]
        const _: Option<&str> = option_env!("SIMT_BUILD");
    })
}

fn parameter_types(sig: &Signature) -> syn::Result<Vec<&Type>> {
    if !sig.generics.params.is_empty() {
        let fix =
            "a kernel cannot be generic: call a generic function from one kernel for each type";
        return Err(Error::new_spanned(&sig.generics, fix));
    }
    if let ReturnType::Type(..) = sig.output {
        return Err(Error::new_spanned(
            &sig.output,
            "a kernel returns nothing: write its result to a `ViewMut`",
        ));
    }
    if sig.asyncness.is_some() || sig.constness.is_some() || sig.abi.is_some() {
        return Err(Error::new_spanned(sig, "a kernel is a plain `fn`"));
    }
    if sig.inputs.len() > MAX_PARAMETERS {
        let fix =
            format!("a kernel takes at most {MAX_PARAMETERS} parameters: group some in a struct");
        return Err(Error::new_spanned(&sig.inputs, fix));
    }
    let types = sig.inputs.iter().map(|input| match input {
        FnArg::Typed(parameter) => Ok(&*parameter.ty),
        FnArg::Receiver(_) => Err(Error::new_spanned(input, "a kernel cannot take `self`")),
    });
    types.collect()
}
