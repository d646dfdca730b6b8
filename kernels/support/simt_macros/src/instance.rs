//! One compiled form of a kernel. A generic kernel has one for each entry of `instances(...)`.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, Signature, Type};

use crate::needs::Needs;

pub(crate) struct Instance {
    /// The name of its PTX entry, such as `scale_f32`.
    pub(crate) name: String,
    /// Each of the kernel's type parameters, with the type that it stands for here.
    types: Vec<(Ident, Type)>,
}

impl Instance {
    pub(crate) fn all(sig: &Signature, needs: &Needs) -> syn::Result<Vec<Self>> {
        let listed = &needs.instances[..];
        let name = match &needs.prefix {
            Some(prefix) => format!("{}_{}", prefix.unraw(), sig.ident.unraw()),
            None => sig.ident.unraw().to_string(),
        };
        if !name.is_ascii() {
            return Err(Error::new_spanned(
                &sig.ident,
                "a GPU takes only ASCII in a kernel's name",
            ));
        }
        let parameters: Vec<_> = sig.generics.type_params().map(|it| it.ident.clone()).collect();
        if parameters.len() < sig.generics.params.len() {
            let fix = "a kernel is generic over types only: put a constant in a trait that they implement";
            return Err(Error::new_spanned(&sig.generics, fix));
        }
        match (&parameters[..], listed) {
            ([], []) => Ok(vec![Self { name, types: Vec::new() }]),
            ([], [first, ..]) => {
                Err(Error::new_spanned(first, "the kernel has no type parameter for this"))
            }
            (_, []) => {
                let fix =
                    "list the types to compile it for, as in `#[kernel(instances(f32, f64))]`";
                Err(Error::new_spanned(&sig.generics, fix))
            }
            _ => listed.iter().map(|entry| Self::new(&name, &parameters, entry)).collect(),
        }
    }

    fn new(kernel: &str, parameters: &[Ident], entry: &Type) -> syn::Result<Self> {
        let types: Vec<Type> = match entry {
            _ if parameters.len() == 1 => vec![entry.clone()],
            Type::Tuple(tuple) if tuple.elems.len() == parameters.len() => {
                tuple.elems.iter().cloned().collect()
            }
            _ => {
                let fix = format!("expected a tuple of {} types", parameters.len());
                return Err(Error::new_spanned(entry, fix));
            }
        };
        let spelling = format!("{kernel} {}", entry.to_token_stream());
        let words = spelling.split(|c: char| !(c.is_ascii_alphanumeric() || c == '_'));
        let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        Ok(Self { name, types: parameters.iter().cloned().zip(types).collect() })
    }

    /// The types, in the order of the kernel's type parameters.
    pub(crate) fn type_arguments(&self) -> Vec<&Type> {
        self.types.iter().map(|(_, concrete)| concrete).collect()
    }

    /// What [`concrete`](Self::concrete) refers to. An alias can stand where `Complex<f32>` cannot,
    /// as in `T::LANES`.
    pub(crate) fn aliases(&self) -> TokenStream {
        let aliases = self.types.iter().map(|(parameter, concrete)| {
            let alias = self.alias(parameter);
            quote!(#[allow(dead_code, non_camel_case_types)] type #alias = #concrete;)
        });
        aliases.collect()
    }

    /// `tokens` with this instance's types in the place of the kernel's type parameters.
    pub(crate) fn concrete(&self, tokens: impl ToTokens) -> TokenStream {
        let replace = |token| match token {
            TokenTree::Ident(name)
                if self.types.iter().any(|(parameter, _)| *parameter == name) =>
            {
                self.alias(&name).into()
            }
            TokenTree::Group(group) => {
                let mut replaced = Group::new(group.delimiter(), self.concrete(group.stream()));
                replaced.set_span(group.span());
                replaced.into()
            }
            other => other,
        };
        tokens.to_token_stream().into_iter().map(replace).collect()
    }

    fn alias(&self, parameter: &Ident) -> Ident {
        format_ident!("__{}_{parameter}", self.name)
    }
}
