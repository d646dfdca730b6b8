//! The arguments of `#[kernel(...)]`.

use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::{Expr, Ident, Lit, LitInt, Token, Type};

/// What a kernel asks of the GPU and of the compiler.
#[derive(Default)]
pub(crate) struct Needs {
    /// The lowest SM, such as 80, or 0 for any.
    pub(crate) min_sm: u32,
    /// Whether it needs that SM's own instructions, as `"90a"` does.
    pub(crate) specific: bool,
    pub(crate) max_threads: Option<Expr>,
    pub(crate) min_blocks: Option<Expr>,
    pub(crate) cluster: Option<Expr>,
    pub(crate) stack: Option<Expr>,
    pub(crate) gpu_only: bool,
    /// The types that a generic kernel is compiled for.
    pub(crate) instances: Vec<Type>,
    /// What stands before its name in the PTX.
    pub(crate) prefix: Option<Ident>,
}

impl Needs {
    pub(crate) fn parse(&mut self, meta: &ParseNestedMeta<'_>) -> syn::Result<()> {
        let name = meta.path.get_ident().map(ToString::to_string).unwrap_or_default();
        match name.as_str() {
            "min_sm" => {
                let sm = match meta.value()?.parse()? {
                    Lit::Int(number) => split_sm(LitInt::base10_digits(&number)),
                    Lit::Str(text) => split_sm(&text.value()),
                    _ => None,
                };
                (self.min_sm, self.specific) =
                    sm.ok_or_else(|| meta.error("expected an SM, like `80` or `\"90a\"`"))?;
            }
            "max_threads" => self.max_threads = Some(meta.value()?.parse()?),
            "min_blocks" => self.min_blocks = Some(meta.value()?.parse()?),
            "cluster" => self.cluster = Some(meta.value()?.parse()?),
            "stack" => self.stack = Some(meta.value()?.parse()?),
            "instances" => {
                let list;
                syn::parenthesized!(list in meta.input);
                self.instances.extend(list.parse_terminated(Type::parse, Token![,])?);
            }
            "prefix" => self.prefix = Some(meta.value()?.parse()?),
            "gpu_only" => self.gpu_only = true,
            _ => {
                return Err(meta.error(
                    "expected `min_sm`, `max_threads`, `min_blocks`, `cluster`, `stack`, `instances`, `prefix` or `gpu_only`",
                ));
            }
        }
        Ok(())
    }

    /// Whether the SM that `ptx_builder` is compiling for, if it is, can run the kernel.
    pub(crate) fn are_met(&self) -> bool {
        match std::env::var("SIMT_SM").ok().as_deref().and_then(split_sm) {
            Some(target) if self.specific => target == (self.min_sm, true),
            Some((sm, _)) => sm >= self.min_sm,
            None => true,
        }
    }
}

fn split_sm(text: &str) -> Option<(u32, bool)> {
    let digits = text.strip_suffix('a');
    Some((digits.unwrap_or(text).parse().ok()?, digits.is_some()))
}
