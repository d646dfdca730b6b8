//! Lifts `shared_array![T; N]` out of a kernel's body.
//!
//! PTX wants each array declared once, at module level, and the host wants their total size before
//! any thread runs.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::ParseStream;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Token, Type, parse_quote};

/// The shared arrays of one kernel.
pub(crate) struct SharedArrays {
    kernel: String,
    /// Their module-level PTX declarations.
    pub(crate) declarations: Vec<TokenStream>,
    /// A constant expression for the bytes that they take on the host.
    pub(crate) bytes: TokenStream,
    error: Option<syn::Error>,
}

impl SharedArrays {
    /// Replaces each `shared_array!` in `body` with a view.
    pub(crate) fn lift(kernel: &str, body: &mut Block) -> syn::Result<Self> {
        let mut arrays = Self {
            kernel: kernel.into(),
            declarations: Vec::new(),
            bytes: quote!(0usize),
            error: None,
        };
        arrays.visit_block_mut(body);
        arrays.error.take().map_or(Ok(arrays), Err)
    }

    fn declare(&mut self, element: &Type, len: &Expr) -> Expr {
        let symbol = format!("{}_shared_{}", self.kernel, self.declarations.len());
        let declaration = format!(".shared .align 16 .b8 {symbol}[{{}}];");
        let size = quote!(::core::mem::size_of::<[#element; #len]>());
        self.declarations.push(quote!(::core::arch::global_asm!(#declaration, const #size);));
        let offset = self.bytes.clone();
        self.bytes = quote!((#offset + #size.next_multiple_of(16)));
        parse_quote!(::simt::__shared_view!(#element, #len, #symbol, #offset))
    }
}

impl VisitMut for SharedArrays {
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
                let (path, view) = (&call.mac.path, self.declare(&element, &len));
                // Through the macro as the user named it, so that its import counts as used.
                *expr = parse_quote!(#path!(@lifted #view));
            }
            Err(error) => self.error = Some(error),
        }
    }
}
