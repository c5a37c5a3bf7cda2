//! Joins io-fast and a core into one crate with a `main`, and leaves out their tests and docs.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, File, Item, ItemImpl, ItemMod};

/// The attributes that change nothing in what is compiled.
const NOTES: [&str; 5] = ["doc", "allow", "expect", "must_use", "non_exhaustive"];

/// The later steps ask this machine's compiler which items are used. On another processor it would
/// not look into the code for x86-64, and so would call what that needs unused. A bundle that is made
/// there has the portable code alone.
const KEEPS_X86_64: bool = cfg!(target_arch = "x86_64");
/// How a `cfg` names that processor.
const X86_64: &str = "\"x86_64\"";

/// The core becomes the root of the result, and io-fast a module of it. Each is given as its `src`.
pub fn assemble(io_fast: &Path, core: &Path) -> Result<TokenStream> {
    let io_fast = adapt(load(io_fast)?, "crate");
    let core = adapt(load(core)?, "io_fast");
    Ok(quote! {
        #core
        mod io_fast { #io_fast }
        fn main() {
            if let Err(error) = solve(std::io::stdin().lock(), std::io::stdout().lock()) {
                eprintln!("error: {}", error);
                std::process::exit(1);
            }
        }
    })
}

/// The crate in the folder `source`, with all its modules.
fn load(source: &Path) -> Result<TokenStream> {
    let mut file = parse(&source.join("lib.rs"))?;
    inline_modules(&mut file.items, source)?;
    Strip.visit_file_mut(&mut file);
    Ok(file.into_token_stream())
}

fn parse(path: &Path) -> Result<File> {
    let context = || format!("cannot read {}", path.display());
    let text = fs::read_to_string(path).with_context(context)?;
    syn::parse_file(&text).with_context(context)
}

/// Drops the unwanted `items`, and turns each `mod name;` into `mod name { .. }` with its file's
/// contents. Their files are in `folder`.
fn inline_modules(items: &mut Vec<Item>, folder: &Path) -> Result<()> {
    items.retain(is_wanted);
    for item in items {
        let Item::Mod(ItemMod { attrs, ident, content, semi, .. }) = item else { continue };
        let own_folder = folder.join(ident.to_string());
        if semi.take().is_some() {
            let beside = own_folder.with_extension("rs");
            let file = parse(&if beside.exists() { beside } else { own_folder.join("mod.rs") })?;
            attrs.extend(file.attrs);
            *content = Some((Default::default(), file.items));
        }
        if let Some((_, inner_items)) = content {
            inline_modules(inner_items, &own_folder)?;
        }
    }
    Ok(())
}

/// Whether an item or a statement belongs in the bundle. What is only for tests does not.
fn is_wanted(code: &impl ToTokens) -> bool {
    !leading_attributes(code).iter().any(|attribute| {
        let condition = match attribute.meta.require_list() {
            Ok(list) if list.path.is_ident("cfg") => list.tokens.to_string(),
            _ => return attribute.path().is_ident("test"),
        };
        matches!(&*condition, "test" | "doctest") || condition.contains(X86_64) && !KEEPS_X86_64
    })
}

/// Each kind of item and statement keeps its attributes in a field of its own, so it is simpler to
/// parse them again from the start of its tokens.
fn leading_attributes(code: &impl ToTokens) -> Vec<Attribute> {
    let parser = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>()?;
        Ok(attributes)
    };
    parser.parse2(code.to_token_stream()).unwrap_or_default()
}

/// Removes the [`NOTES`], and the unwanted methods and statements.
struct Strip;

impl VisitMut for Strip {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| !NOTES.iter().any(|note| attribute.path().is_ident(note)));
    }

    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        block.items.retain(is_wanted);
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain(is_wanted);
        visit_mut::visit_block_mut(self, block);
    }
}

/// Adapts a crate's tokens to their place in the bundle. `io_fast_root` is the word with which this
/// crate starts its paths into io-fast.
fn adapt(tokens: TokenStream, io_fast_root: &str) -> TokenStream {
    let mut tokens = tokens.into_iter().peekable();
    let mut result = TokenStream::new();
    while let Some(token) = tokens.next() {
        match &token {
            TokenTree::Ident(name) if name == io_fast_root => result.extend(quote!(crate::io_fast)),
            // A plain `pub` is shorter than `pub(crate)`, and in a program it means the same.
            TokenTree::Ident(name) if name == "pub" => {
                let had_scope = tokens.next_if(is_scope).is_some();
                let is_import = tokens.peek().is_some_and(|next| next.to_string() == "use");
                // An import may be of a macro, which cannot be made more public than that.
                result.extend(if had_scope && is_import {
                    quote!(pub(crate))
                } else {
                    quote!(pub)
                });
            }
            // If the code for x86-64 was left out, no `cfg` may choose it on the judge.
            TokenTree::Literal(text) if !KEEPS_X86_64 && text.to_string() == X86_64 => {
                result.extend(quote!("left out"));
            }
            TokenTree::Group(group) => {
                let inside = adapt(group.stream(), io_fast_root);
                Group::new(group.delimiter(), inside).to_tokens(&mut result);
            }
            _ => result.extend([token]),
        }
    }
    result
}

fn is_scope(token: &TokenTree) -> bool {
    matches!(token.to_string().as_str(), "(crate)" | "(super)")
}
