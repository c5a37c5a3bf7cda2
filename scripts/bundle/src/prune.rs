//! Leaves out the functions, constants and imports that the compiler calls unused.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{File, ImplItem, Item, ItemMod, UseTree};

use crate::print::one_a_line;
use crate::rustc::Rustc;

/// Removing an item may leave others unused, so this goes on until a round removes nothing.
pub fn prune(mut code: TokenStream, rustc: &Rustc) -> Result<TokenStream> {
    loop {
        let text = one_a_line(code);
        let remarks = rustc.check(&text)?;
        ensure!(remarks.errors.is_empty(), "the bundle does not compile:{}", remarks.errors);
        let mut file: File = syn::parse_file(&text)?;
        let mut unused = Unused(remarks.unused);
        file.items.retain_mut(|item| unused.keeps(item));
        unused.visit_file_mut(&mut file);
        code = file.into_token_stream();
        if one_a_line(code.clone()) == text {
            return Ok(code);
        }
    }
}

/// The lines of the names that the compiler calls unused.
struct Unused(BTreeSet<usize>);

impl Unused {
    fn is_used(&self, name: &Ident) -> bool {
        !self.0.contains(&name.span().start().line)
    }

    /// Prunes `item`, and tells whether anything is left of it.
    fn keeps(&self, item: &mut Item) -> bool {
        match item {
            Item::Fn(function) => self.is_used(&function.sig.ident),
            Item::Const(constant) => self.is_used(&constant.ident),
            Item::Use(import) => self.keeps_import(&mut import.tree),
            Item::Impl(block) if block.trait_.is_none() => {
                block.items.retain(|item| match item {
                    ImplItem::Fn(function) => self.is_used(&function.sig.ident),
                    _ => true,
                });
                !block.items.is_empty()
            }
            _ => true,
        }
    }

    /// The same for an import, of which each name is kept or dropped by itself.
    fn keeps_import(&self, tree: &mut UseTree) -> bool {
        match tree {
            UseTree::Path(path) => self.keeps_import(&mut path.tree),
            UseTree::Name(name) => self.is_used(&name.ident),
            UseTree::Rename(rename) => self.is_used(&rename.ident),
            UseTree::Glob(_) => true,
            UseTree::Group(group) => {
                for mut inner in std::mem::take(&mut group.items) {
                    if self.keeps_import(&mut inner) {
                        group.items.push(inner);
                    }
                }
                !group.items.is_empty()
            }
        }
    }
}

impl VisitMut for Unused {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        if let Some((_, items)) = &mut module.content {
            items.retain_mut(|item| self.keeps(item));
        }
        visit_mut::visit_item_mod_mut(self, module);
    }
}
