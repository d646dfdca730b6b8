//! `#[derive(Element)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Data, DeriveInput, Error, Meta, Token};

pub(crate) fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let name = &input.ident;
    let (Data::Struct(data), true) = (&input.data, input.generics.params.is_empty()) else {
        return Err(Error::new_spanned(
            name,
            "`Element` is derived for structs with no generic parameters",
        ));
    };
    if !has_fixed_layout(input)? {
        return Err(Error::new_spanned(
            name,
            "add `#[repr(C)]`, so that host and device agree on the layout",
        ));
    }
    let fields: Vec<_> = data.fields.iter().map(|field| &field.ty).collect();
    let padded = format!("`{name}` has padding: reorder its fields, or fill the gap with one");
    Ok(quote! {
        const _: () = assert!(size_of::<#name>() == 0 #(+ ::simt::__private::element_size::<#fields>())*, #padded);
        ::simt::__element!([] #name);
    })
}

fn has_fixed_layout(input: &DeriveInput) -> syn::Result<bool> {
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr")) {
        let hints = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)?;
        if hints.iter().any(|hint| hint.path().is_ident("C") || hint.path().is_ident("transparent"))
        {
            return Ok(true);
        }
    }
    Ok(false)
}
