//! Lifts `shared_array![T; N]` out of a kernel's body.
//!
//! PTX wants each array declared once, at module level, and the host wants their total size before
//! any thread runs.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::ParseStream;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Token, Type, parse_quote};

use crate::instance::Instance;

/// The shared arrays of one kernel.
pub(crate) struct SharedArrays<'a> {
    /// The kernel's one instance. A generic body is given its arrays' addresses instead.
    only_instance: Option<&'a Instance>,
    /// An expression for the size of each array.
    sizes: Vec<TokenStream>,
    error: Option<syn::Error>,
}

impl<'a> SharedArrays<'a> {
    /// Replaces each `shared_array!` in `body` with a view.
    pub(crate) fn lift(only_instance: Option<&'a Instance>, body: &mut Block) -> syn::Result<Self> {
        let mut arrays = Self { only_instance, sizes: Vec::new(), error: None };
        arrays.visit_block_mut(body);
        arrays.error.take().map_or(Ok(arrays), Err)
    }

    /// The parameter by which a generic body learns where the arrays are.
    pub(crate) fn parameter(&self) -> Option<TokenStream> {
        let count = self.sizes.len();
        self.only_instance.is_none().then(|| quote!(__shared_addresses: [usize; #count],))
    }

    /// The argument for [`parameter`](Self::parameter).
    pub(crate) fn argument(&self, instance: &Instance) -> Option<TokenStream> {
        let addresses = (0..self.sizes.len()).map(|index| self.address(instance, index));
        self.only_instance.is_none().then(|| quote!([#(#addresses),*],))
    }

    /// Their module-level PTX declarations.
    pub(crate) fn declarations(&self, instance: &Instance) -> Vec<TokenStream> {
        let declare = |(index, size)| {
            let declaration = format!(".shared .align 16 .b8 {}[{{}}];", symbol(instance, index));
            let size = instance.concrete(size);
            quote!(::core::arch::global_asm!(#declaration, const #size);)
        };
        self.sizes.iter().enumerate().map(declare).collect()
    }

    /// A constant expression for the bytes that they take on the host.
    pub(crate) fn bytes(&self, instance: &Instance) -> TokenStream {
        self.offset(instance, self.sizes.len())
    }

    fn offset(&self, instance: &Instance, index: usize) -> TokenStream {
        let earlier = &self.sizes[..index];
        instance.concrete(quote!(0usize #(+ #earlier.next_multiple_of(16))*))
    }

    fn address(&self, instance: &Instance, index: usize) -> TokenStream {
        let symbol = symbol(instance, index);
        let offset = self.offset(instance, index);
        quote!(::simt::__shared_address!(#symbol, #offset))
    }

    fn declare(&mut self, element: &Type, len: &Expr) -> Expr {
        let index = self.sizes.len();
        self.sizes.push(quote!(::core::mem::size_of::<[#element; #len]>()));
        let address = match self.only_instance {
            Some(instance) => self.address(instance, index),
            None => quote!(__shared_addresses[#index]),
        };
        parse_quote!(::simt::__shared_view!(#element, #len, #address))
    }
}

fn symbol(instance: &Instance, index: usize) -> String {
    format!("{}_shared_{index}", instance.name)
}

impl VisitMut for SharedArrays<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let Expr::Macro(call) = expr else { return visit_mut::visit_expr_mut(self, expr) };
        if call.mac.path.segments.last().is_none_or(|name| name.ident != "shared_array") {
            return;
        }
        let shape = call.mac.parse_body_with(|input: ParseStream<'_>| {
            Ok((input.parse::<Type>()?, input.parse::<Token![;]>()?, input.parse::<Expr>()?))
        });
        match shape {
            Ok((element, _, len)) => {
                let path = &call.mac.path;
                let view = self.declare(&element, &len);
                // Through the macro as the user named it, so that its import counts as used.
                *expr = parse_quote!(#path!(@lifted #view));
            }
            Err(error) => self.error = Some(error),
        }
    }
}
