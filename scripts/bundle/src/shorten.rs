//! Gives short names to what the code declares.
//!
//! Every token of one spelling gets the same new one, so the code means what it did. The exception
//! is a spelling that also names something of `std`'s, such as `len`. Renaming that breaks the code,
//! the compiler points at the place, and the next attempt leaves that spelling alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use proc_macro2::{Group, Ident, Literal, TokenStream, TokenTree};
use syn::visit::{self, Visit};

use crate::print::one_a_line;
use crate::rustc::Rustc;

/// The macros whose first string is a format, such as "{error}", that names variables in its text.
const FORMATTING: [&str; 4] = ["format", "format_args", "write", "writeln"];

type NewNames<'a> = BTreeMap<&'a str, String>;

pub fn shorten(code: TokenStream, rustc: &Rustc) -> Result<TokenStream> {
    let text = one_a_line(code.clone());
    let tokens: Vec<&str> = text.lines().collect();
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    for word in words(&text) {
        *uses.entry(word).or_default() += 1;
    }

    // The names that are used most get the shortest new ones.
    let renamable = renamable_names(code.clone(), &tokens)?;
    let mut names: Vec<&str> = renamable.iter().map(String::as_str).collect();
    names.sort_by_key(|name| Reverse(uses.get(name)));
    loop {
        // A new name must not be a word that stays as it is.
        let is_free = |new: &String| !uses.contains_key(&**new) || names.contains(&&**new);
        let new_names = names.iter().copied().zip(short_names().filter(is_free)).collect();
        let renamed = rename(code.clone(), &new_names, false);
        let remarks = rustc.check(&one_a_line(renamed.clone()))?;
        if remarks.errors.is_empty() {
            return Ok(renamed);
        }

        // Renaming moves no token, so the lines of the errors tell the old spellings.
        let broken: Vec<&str> =
            remarks.wrong.iter().flat_map(|line| words(tokens[line - 1])).collect();
        let before = names.len();
        names.retain(|name| !broken.contains(name));
        ensure!(names.len() < before, "with short names it does not compile:{}", remarks.errors);
    }
}

/// The names that `code` declares, except those whose renaming the compiler would not point at.
fn renamable_names(code: TokenStream, tokens: &[&str]) -> Result<BTreeSet<String>> {
    let mut declared = Declared::default();
    declared.visit_file(&syn::parse2(code)?);
    let Declared(mut names) = declared;
    // The pattern `None` looks like a new variable, and renamed it would match anything.
    names.remove("None");
    names.remove("main");
    // These are also the words of a `cfg`.
    for word in ["all", "any", "not"] {
        names.remove(word);
    }
    // The format of any other macro is left as it is, so its variables are no longer found. But the
    // compiler would not point at a short one, if something else were given that name.
    for literal in tokens.iter().filter(|token| token.starts_with(['"', 'r'])) {
        let variables = literal.split('{').skip(1).filter_map(|rest| words(rest).next());
        for name in variables.filter(|name| name.len() <= 2) {
            names.remove(name);
        }
    }
    Ok(names)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// All names of one letter, and then those of two that end in a capital. No keyword does, and no
/// name in the prelude.
fn short_names() -> impl Iterator<Item = String> {
    let letters = || ('a'..='z').chain('A'..='Z');
    let pairs = letters().flat_map(|first| ('A'..='Z').map(move |last| format!("{first}{last}")));
    letters().map(String::from).chain(pairs)
}

/// If `code` is the arguments of one of the [`FORMATTING`] macros, it `has_format`.
fn rename(code: TokenStream, new_names: &NewNames, mut has_format: bool) -> TokenStream {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    let renamed = tokens.iter().enumerate().map(|(index, token)| match token {
        TokenTree::Group(group) => {
            let inside = rename(group.stream(), new_names, ends_with_formatting(&tokens[..index]));
            Group::new(group.delimiter(), inside).into()
        }
        TokenTree::Ident(old) => match new_names.get(old.to_string().as_str()) {
            Some(new) => Ident::new(new, old.span()).into(),
            None => token.clone(),
        },
        TokenTree::Literal(format) if has_format && format.to_string().starts_with('"') => {
            has_format = false;
            rename_in_format(format, new_names).into()
        }
        _ => token.clone(),
    });
    renamed.collect()
}

fn ends_with_formatting(tokens: &[TokenTree]) -> bool {
    let [.., TokenTree::Ident(name), TokenTree::Punct(sign)] = tokens else { return false };
    sign.as_char() == '!' && FORMATTING.iter().any(|formatting| name == formatting)
}

fn rename_in_format(format: &Literal, new_names: &NewNames) -> Literal {
    let rename_variables = |text: &str| {
        let mut pieces = text.split('{');
        let mut renamed = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (old, rest) = piece.split_at(piece.find([':', '}']).unwrap_or(0));
            renamed.extend(["{", new_names.get(old).map_or(old, String::as_str), rest]);
        }
        renamed
    };
    // A doubled brace stands for itself, and starts no variable.
    let parts: Vec<String> = format.to_string().split("{{").map(rename_variables).collect();
    parts.join("{{").parse().expect("it is still a string")
}

/// Collects the names that are declared in what it visits.
#[derive(Default)]
struct Declared(BTreeSet<String>);

/// Writes each named method of the visitor, so that it notes the name which its node declares. A
/// field's name is optional and the others are not, so each is first made an `Option`.
macro_rules! note_names {
    ($($method:ident: $node:ident,)*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            let name = Option::<Ident>::from(node.ident.clone());
            self.0.extend(name.map(|name| name.to_string()));
            visit::$method(self, node);
        }
    )*};
}

impl Visit<'_> for Declared {
    note_names! {
        visit_field: Field,
        visit_impl_item_const: ImplItemConst,
        visit_item_const: ItemConst,
        visit_item_enum: ItemEnum,
        visit_item_mod: ItemMod,
        visit_item_static: ItemStatic,
        visit_item_struct: ItemStruct,
        visit_item_trait: ItemTrait,
        visit_item_type: ItemType,
        visit_pat_ident: PatIdent,
        visit_signature: Signature,
        visit_variant: Variant,
    }

    /// The methods of a trait are named by the trait, which may be one of `std`'s.
    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for item in &block.items {
            match item {
                syn::ImplItem::Fn(method) if block.trait_.is_some() => {
                    method.sig.inputs.iter().for_each(|input| self.visit_fn_arg(input));
                    self.visit_block(&method.block);
                }
                _ => self.visit_impl_item(item),
            }
        }
    }

    /// A function of the C library keeps its name, by which the linker finds it.
    fn visit_item_foreign_mod(&mut self, _: &syn::ItemForeignMod) {}
}
