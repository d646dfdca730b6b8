//! Turns a function into a PTX entry, a host entry, and a function that returns their descriptor.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, Expr, FnArg, ItemFn, ReturnType, Signature, Type, parse_quote};

use crate::grid_constant;
use crate::instance::Instance;
use crate::needs::Needs;
use crate::shared::SharedArrays;

/// `simt` implements its traits for tuples of up to this many.
pub(crate) const MAX_PARAMETERS: usize = 12;

/// What all instances of a kernel have in common.
struct Kernel<'a> {
    needs: &'a Needs,
    /// What a launch passes for each parameter.
    types: Vec<&'a Type>,
    /// For each, whether the body takes a reference to that.
    is_grid_constant: Vec<bool>,
    shared: SharedArrays<'a>,
    is_unsafe: bool,
}

pub(crate) fn expand(mut needs: Needs, function: ItemFn) -> syn::Result<TokenStream> {
    let ItemFn { attrs, vis, mut sig, mut block, .. } = function;
    let grid_constants = grid_constant::take_marks(&mut sig)?;
    if grid_constants.iter().any(Option::is_some) {
        needs.min_sm = needs.min_sm.max(grid_constant::MIN_SM);
    }
    let needs = &needs;
    let declared = parameter_types(&sig)?.into_iter().zip(&grid_constants);
    let Signature { ident, inputs, generics, .. } = &sig;
    let instances = Instance::all(&sig, needs)?;
    let only_instance = instances.first().filter(|_| generics.params.is_empty());
    let kernel = Kernel {
        needs,
        types: declared.map(|(declared, constant)| constant.as_ref().unwrap_or(declared)).collect(),
        is_grid_constant: grid_constants.iter().map(Option::is_some).collect(),
        shared: SharedArrays::lift(only_instance, &mut block)?,
        is_unsafe: matches!(sig.safety, syn::Safety::Unsafe(_)),
    };

    // A generic kernel finds its code through a trait, which the tuple of each instance's types has.
    let mut descriptor_generics = generics.clone();
    let (instance_trait, code) = match only_instance {
        Some(instance) => (None, kernel.code(instance)),
        None => {
            let name = format_ident!("__{}_instance", ident.unraw());
            let parameters = generics.type_params().map(|parameter| &parameter.ident);
            let tuple = quote!((#(#parameters,)*));
            descriptor_generics.make_where_clause().predicates.push(parse_quote!(#tuple: #name));
            let implementations =
                instances.iter().map(|instance| kernel.implementation(&name, instance));
            let message = format!(
                "`{ident}` is not compiled for `{{Self}}`: add that to its `instances(...)`"
            );
            let declaration = quote! {
                #[doc(hidden)]
                #[allow(non_camel_case_types)]
                #[diagnostic::on_unimplemented(message = #message)]
                #vis trait #name {
                    fn code() -> ::simt::__private::Code;
                }
            };
            (Some(declaration), quote!(#(#implementations)* <#tuple as #name>::code()))
        }
    };

    let types = &kernel.types;
    let shared_parameter = kernel.shared.parameter();
    let body_bounds = &generics.where_clause;
    let descriptor_bounds = &descriptor_generics.where_clause;
    let module_items = instances.iter().map(|instance| kernel.module_items(instance));
    let exists = if needs.are_met() { quote!(all()) } else { quote!(not(target_os = "cuda")) };
    let has_body = if needs.gpu_only { quote!(target_os = "cuda") } else { quote!(all()) };
    Ok(quote! {
        #[cfg(#exists)]
        #(#attrs)*
        #[inline(always)]
        #vis fn #ident #generics() -> ::simt::Kernel<(#(#types,)*)> #descriptor_bounds {
            #[cfg(#has_body)]
            #[inline(always)]
            // `std` has `erf` too, but only on nightly.
            #[allow(clippy::too_many_arguments, unstable_name_collisions)]
            fn kernel_body #generics(#shared_parameter #inputs) #body_bounds {
                // A body may be only `todo!()`.
                #[allow(clippy::diverging_sub_expression)]
                let () = #block;
                #[allow(unreachable_code)]
                ::simt::__private::reached_end();
            }

            ::simt::__mark_float_import_as_used!();
            let code = { #code };
            // SAFETY: the code takes exactly these parameters.
            unsafe { ::simt::__private::kernel(code) }
        }

        #instance_trait
        #(#module_items)*

        // Cargo tracks the variables that a crate reads, and `ptx_builder` changes this one for each
        // image, so cargo never takes one SM's build for another's.
        #[cfg(target_os = "cuda")]
        const _: Option<&str> = option_env!("SIMT_BUILD");
    })
}

impl Kernel<'_> {
    fn implementation(&self, instance_trait: &syn::Ident, instance: &Instance) -> TokenStream {
        let type_arguments = instance.type_arguments();
        let code = self.code(instance);
        quote! {
            #[allow(non_local_definitions)]
            impl #instance_trait for (#(#type_arguments,)*) {
                #[inline(always)]
                fn code() -> ::simt::__private::Code {
                    #code
                }
            }
        }
    }

    /// The entry for each device, and then an expression for the one that is being compiled.
    fn code(&self, instance: &Instance) -> TokenStream {
        let name = &instance.name;
        let types: Vec<_> = self.types.iter().map(|it| instance.concrete(it)).collect();
        let numbered =
            |stem| (0..types.len()).map(|n| format_ident!("{stem}{n}")).collect::<Vec<_>>();
        let heads = numbered("head");
        let tails = numbered("tail");
        let mut on_host = Vec::new();
        let mut on_gpu = Vec::new();
        for (index, (head, tail)) in heads.iter().zip(&tails).enumerate() {
            if self.is_grid_constant[index] {
                on_host.push(quote!(&#head));
                on_gpu.push(grid_constant::reference(name, &types[..index], &types[index]));
            } else {
                on_host.push(quote!(#head));
                // SAFETY: the launch split this very type into these parts.
                on_gpu.push(quote!(unsafe { ::simt::Param::join(#head, #tail) }));
            }
        }
        let type_arguments = instance.type_arguments();
        let body = quote!(kernel_body::<#(#type_arguments),*>);
        let shared_argument = self.shared.argument(instance);
        let shared_bytes = self.shared.bytes(instance);
        let max_threads = or_zero(&self.needs.max_threads, instance);
        let stack = or_zero(&self.needs.stack, instance);
        let min_sm = self.needs.min_sm;
        let signature = self.signature(instance);
        let is_unsafe = self.is_unsafe;
        let host_entry = if self.needs.gpu_only {
            quote!(None)
        } else {
            quote! {
                Some(|packed| {
                    // SAFETY: the executor passes the buffer that a launch packed for these types.
                    let (#(#heads,)*) = unsafe { <(#(#types,)*) as ::simt::Params>::unpack(packed) };
                    ::simt::__private::run_each(#[inline(always)] || #body(#shared_argument #(#on_host),*));
                })
            }
        };
        quote! {
            #[cfg(target_os = "cuda")]
            #[unsafe(export_name = #name)]
            #[allow(improper_ctypes_definitions, unused_variables)]
            unsafe extern "ptx-kernel" fn entry(#(
                #heads: <#types as ::simt::Param>::Head,
                #tails: <#types as ::simt::Param>::Tail,
            )*) {
                #body(#shared_argument #(#on_gpu),*)
            }
            #[cfg(target_os = "cuda")]
            let code = entry as *const ();

            #[cfg(not(target_os = "cuda"))]
            static CODE: ::simt::__private::Native = ::simt::__private::Native {
                on_cpu: ::simt::__private::native::<(#(#types,)*)>(
                    #name, #host_entry, #shared_bytes, #max_threads, #stack, #min_sm,
                ),
                identity: ::simt::__identity!(#signature),
                is_unsafe: #is_unsafe,
            };
            #[cfg(not(target_os = "cuda"))]
            let code = &CODE;
            code
        }
    }

    fn signature(&self, instance: &Instance) -> TokenStream {
        let types = self.types.iter().map(|it| instance.concrete(it));
        quote!(<(#(#types,)*) as ::simt::Params>::SIGNATURE)
    }

    /// What stands beside the kernel. A marker is a comment in the PTX, for `ptx_builder`, and is
    /// there even in an image that lacks the kernel.
    fn module_items(&self, instance: &Instance) -> TokenStream {
        let Needs { min_sm, specific, max_threads, min_blocks, cluster, stack, .. } = self.needs;
        let suffix = if *specific { "a" } else { "" };
        let marker =
            format!("// simt:kernel {} {min_sm}{suffix} {{}} {{}} {{}} {{}}", instance.name);
        let figures =
            [max_threads, min_blocks, cluster, stack].map(|figure| or_zero(figure, instance));
        let name = &instance.name;
        let signature = self.signature(instance);
        let aliases = instance.aliases();
        let declarations = self.shared.declarations(instance);
        quote! {
            #aliases
            #[cfg(target_os = "cuda")]
            ::core::arch::global_asm!(#marker, #(const #figures),*);
            ::simt::__identity!(@marker #name, #signature);
            #(#[cfg(target_os = "cuda")] #declarations)*
        }
    }
}

fn or_zero(figure: &Option<Expr>, instance: &Instance) -> TokenStream {
    figure.as_ref().map_or(quote!(0), |figure| instance.concrete(figure.to_token_stream()))
}

fn parameter_types(sig: &Signature) -> syn::Result<Vec<&Type>> {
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
