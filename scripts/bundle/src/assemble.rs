//! From two crates to one, without their tests and docs.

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

const IS_X86_64: bool = cfg!(target_arch = "x86_64");

/// The core is the root of the result, and io-fast a module of it.
pub fn assemble(io_fast: &Path, core: &Path) -> Result<TokenStream> {
    let io_fast = repath(load(io_fast)?, "crate");
    let core = repath(load(core)?, "io_fast");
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

fn load(source: &Path) -> Result<TokenStream> {
    let mut file = parse(&source.join("lib.rs"))?;
    inline_modules(&mut file.items, source)?;
    Strip.visit_file_mut(&mut file);
    Ok(file.into_token_stream())
}

fn parse(path: &Path) -> Result<File> {
    let read = || anyhow::Ok(syn::parse_file(&fs::read_to_string(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn inline_modules(items: &mut Vec<Item>, folder: &Path) -> Result<()> {
    items.retain(is_wanted);
    for item in items {
        let Item::Mod(ItemMod { attrs, ident, content, semi, .. }) = item else { continue };
        let inner = folder.join(ident.to_string());
        if semi.take().is_some() {
            let flat = inner.with_extension("rs");
            let file = parse(&if flat.exists() { flat } else { inner.join("mod.rs") })?;
            attrs.extend(file.attrs);
            *content = Some((Default::default(), file.items));
        }
        content.iter_mut().try_for_each(|(_, items)| inline_modules(items, &inner))?;
    }
    Ok(())
}

/// False for what is only for tests. Away from x86-64 it is false for that processor's code too,
/// since the compiler would not tell what that needs.
fn is_wanted(code: &impl ToTokens) -> bool {
    let leading = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let attributes = leading.parse2(code.to_token_stream()).unwrap_or_default();
    let conditions = attributes.iter().filter_map(|it| it.meta.require_list().ok());
    let is_met = conditions
        .filter(|it| it.path.is_ident("cfg"))
        .map(|it| it.tokens.to_string())
        .all(|it| it != "test" && (IS_X86_64 || !it.contains("\"x86_64\"")));
    is_met && !attributes.iter().any(|it| it.path().is_ident("test"))
}

struct Strip;

impl VisitMut for Strip {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|it| !NOTES.iter().any(|note| it.path().is_ident(note)));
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

/// Makes the paths that start with `root` lead to io-fast's module, and every `pub(..)` plain.
fn repath(tokens: TokenStream, root: &str) -> TokenStream {
    let (mut tokens, mut result) = (tokens.into_iter().peekable(), TokenStream::new());
    let is_scope = |it: &TokenTree| matches!(&*it.to_string(), "(crate)" | "(super)");
    while let Some(token) = tokens.next() {
        match &token {
            TokenTree::Ident(name) if name == root => result.extend(quote!(crate::io_fast)),
            TokenTree::Ident(name) if name == "pub" => {
                let scope = tokens.next_if(is_scope);
                result.extend([token]);
                // A macro can be exported no further.
                if scope.is_some() && tokens.peek().is_some_and(|next| next.to_string() == "use") {
                    result.extend(quote!((crate)));
                }
            }
            // What `is_wanted` left out must not be asked for on the judge either.
            TokenTree::Literal(text) if !IS_X86_64 && text.to_string() == "\"x86_64\"" => {
                result.extend(quote!("left out"));
            }
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), repath(group.stream(), root)).to_tokens(&mut result);
            }
            _ => result.extend([token]),
        }
    }
    result
}
