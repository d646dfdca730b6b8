//! `#[derive(Param)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Error, Member};

use crate::kernel::MAX_PARAMETERS;

pub(crate) fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let DeriveInput { ident, vis, generics, data, .. } = input;
    let Data::Struct(data) = data else {
        return Err(Error::new_spanned(ident, "`Param` is derived for structs"));
    };
    if !(1..=MAX_PARAMETERS).contains(&data.fields.len()) {
        let fix =
            format!("a `Param` has 1 to {MAX_PARAMETERS} fields, which can be `Param`s themselves");
        return Err(Error::new_spanned(ident, fix));
    }
    let members: Vec<Member> = data.fields.members().collect();
    let types = data.fields.iter().map(|field| &field.ty);
    let binding = |member: &Member| match member {
        Member::Named(name) => name.clone(),
        Member::Unnamed(position) => format_ident!("field_{}", position.index),
    };
    let bindings: Vec<_> = members.iter().map(binding).collect();
    let arguments: Vec<_> = (0..members.len()).map(|n| format_ident!("Arg{n}")).collect();
    let (parameters, type_arguments, bounds) = generics.split_for_impl();

    Ok(quote! {
        ::simt::__composite!([#parameters] #ident #type_arguments [#bounds] #(#members #bindings: #types),*);

        #[cfg(not(target_os = "cuda"))]
        impl #parameters #ident #type_arguments #bounds {
            /// The host's argument for this parameter, from an argument for each field.
            #[allow(clippy::too_many_arguments, dead_code)]
            #vis fn args<#(#arguments),*>(
                #(#bindings: #arguments),*
            ) -> ::simt::FieldArgs<Self, (#(#arguments,)*)> {
                ::simt::FieldArgs::new((#(#bindings,)*))
            }
        }
    })
}
