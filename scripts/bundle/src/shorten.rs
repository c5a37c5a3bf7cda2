//! Gives short names to what the code declares.
//!
//! Every token of one spelling gets the same new one, so the code means what it did, unless that
//! spelling also names something of `std`'s. Then the compiler points at it, and it is left alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::visit::{self, Visit};

use crate::print::one_a_line;
use crate::rustc::Rustc;

pub fn shorten(code: TokenStream, rustc: &Rustc) -> Result<TokenStream> {
    let mut declared = Declared::default();
    declared.visit_file(&syn::parse2(code.clone())?);
    let text = one_a_line(code.clone());
    let lines: Vec<&str> = text.lines().collect();
    // As a pattern, a new name for `None` would match anything. A format string may name variables.
    let formats = lines.iter().filter(|line| line.starts_with(['"', 'r']) && line.contains('{'));
    let captured = formats.flat_map(|line| line.split('{').skip(1)).map(|rest| words(rest).next());
    for name in captured.flatten().chain(["None", "main"]) {
        declared.0.remove(name);
    }

    let mut counts = BTreeMap::new();
    words(&text).for_each(|word| *counts.entry(word).or_insert(0_usize) += 1);
    let mut names: Vec<&str> = declared.0.iter().map(String::as_str).collect();
    names.sort_by_key(|name| Reverse(counts.get(name)));
    loop {
        let is_free = |new: &String| !counts.contains_key(&**new) || names.contains(&&**new);
        let renamed = rename(
            code.clone(),
            &names.iter().copied().zip(short_names().filter(is_free)).collect(),
        );
        let remarks = rustc.check(&one_a_line(renamed.clone()))?;
        if remarks.errors.is_empty() {
            return Ok(renamed);
        }
        let foreign: Vec<&str> =
            remarks.wrong.iter().flat_map(|line| words(lines[line - 1])).collect();
        let before = names.len();
        names.retain(|name| !foreign.contains(name));
        ensure!(names.len() < before, "with short names it does not compile:{}", remarks.errors);
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// One letter, and then two. Neither a keyword nor a prelude's name has a capital last.
fn short_names() -> impl Iterator<Item = String> {
    let letters = || ('a'..='z').chain('A'..='Z');
    let pairs = letters().flat_map(|first| ('A'..='Z').map(move |last| format!("{first}{last}")));
    letters().map(String::from).chain(pairs)
}

fn rename(code: TokenStream, names: &BTreeMap<&str, String>) -> TokenStream {
    let renamed = code.into_iter().map(|token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), rename(group.stream(), names)).into()
        }
        TokenTree::Ident(old) => match names.get(&*old.to_string()) {
            Some(new) => Ident::new(new, old.span()).into(),
            None => TokenTree::Ident(old),
        },
        other => other,
    });
    renamed.collect()
}

#[derive(Default)]
struct Declared(BTreeSet<String>);

/// Each named method notes the name that its kind of node declares.
macro_rules! note_names {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            self.0.extend(Option::<Ident>::from(node.ident.clone()).map(|name| name.to_string()));
            visit::$method(self, node);
        }
    )*};
}

impl Visit<'_> for Declared {
    note_names!(
        visit_pat_ident: PatIdent, visit_field: Field, visit_variant: Variant,
        visit_signature: Signature, visit_item_struct: ItemStruct, visit_item_enum: ItemEnum,
        visit_item_trait: ItemTrait, visit_item_type: ItemType, visit_item_mod: ItemMod,
        visit_item_const: ItemConst, visit_item_static: ItemStatic,
        visit_impl_item_const: ImplItemConst
    );
}
