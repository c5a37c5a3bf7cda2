//! Spells `#[inline(always)]` once.
//!
//! The solvers have that attribute on well over a hundred functions, which is a twentieth of a
//! bundle. An attribute cannot be given a shorter name, but a macro can put it on them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, File, ImplItem, Item, parse_quote};

pub fn abbreviate(code: TokenStream) -> syn::Result<TokenStream> {
    let mut file: File = syn::parse2(code)?;
    Wrap.visit_file_mut(&mut file);
    Ok(quote! {
        macro_rules! I { ($function:item) => { #[inline(always)] $function } }
        #file
    })
}

/// Puts each function that has the attribute into the macro instead.
struct Wrap;

impl VisitMut for Wrap {
    fn visit_item_mut(&mut self, item: &mut Item) {
        visit_mut::visit_item_mut(self, item);
        if let Item::Fn(function) = item
            && remove_attribute(&mut function.attrs)
        {
            *item = Item::Verbatim(quote!(I! { #function }));
        }
    }

    fn visit_impl_item_mut(&mut self, item: &mut ImplItem) {
        if let ImplItem::Fn(method) = item
            && remove_attribute(&mut method.attrs)
        {
            *item = ImplItem::Verbatim(quote!(I! { #method }));
        }
    }
}

/// Tells whether it was there.
fn remove_attribute(attributes: &mut Vec<Attribute>) -> bool {
    let wanted: Attribute = parse_quote!(#[inline(always)]);
    let text = |attribute: &Attribute| attribute.to_token_stream().to_string();
    let index = attributes.iter().position(|attribute| text(attribute) == text(&wanted));
    index.map(|index| attributes.remove(index)).is_some()
}
