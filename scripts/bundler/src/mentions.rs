//! The names that kept code mentions, each with as much context as tokens alone can give.
//!
//! A mention may match more items than it means, but never fewer. Recording is linear.

use crate::imports::Import;
use crate::items::Kind;
use crate::lexer;
use crate::source::Source;
use crate::tree::{Id, Tree};
use std::collections::{HashMap, HashSet};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Context {
    /// `name` alone, in this module.
    Bare(Id),
    /// `owner::name`, where the owner is a module or a type.
    Under(String),
    /// `.name`.
    Method,
    /// `something::name`, where tokens cannot tell what that is.
    UnderAny,
    /// In a macro, which may put it anywhere.
    Anywhere,
}

pub struct Mentions<'a> {
    tree: &'a Tree,
    /// A name that leads into a path is also filed as `name::`.
    contexts: HashMap<String, HashSet<Context>>,
    /// Type aliases and renamed imports.
    aliases: HashSet<&'a str>,
    macros: HashSet<&'a str>,
}

impl<'a> Mentions<'a> {
    pub fn new(tree: &'a Tree) -> Mentions<'a> {
        let (mut aliases, mut macros) = (HashSet::new(), HashSet::new());
        for (source, index) in tree.items().flat_map(|(id, _)| tree.own_tokens(id)) {
            match source.at(index) {
                "type" => aliases.extend([source.at(index + 1)]),
                "macro_rules" => macros.extend([source.at(index + 2)]),
                "use" => {
                    let renames = source.statement(index).filter(|&at| source.before(at) == "as");
                    aliases.extend(renames.map(|at| source.at(at)));
                }
                _ => {}
            }
        }
        Mentions { tree, contexts: HashMap::new(), aliases, macros }
    }

    pub fn is_alias(&self, name: &str) -> bool {
        self.aliases.contains(name)
    }

    pub fn has(&self, name: &str, test: impl Fn(&Context) -> bool) -> bool {
        self.contexts.get(name).is_some_and(|contexts| contexts.iter().any(test))
    }

    pub fn add_import(&mut self, id: Id, import: &Import) {
        let mut context = Context::Bare(self.tree.module_of(id));
        for (position, segment) in import.path.iter().enumerate() {
            self.add(segment, context, true);
            context =
                if position == 0 { self.under_root(id, segment) } else { self.under(segment) };
        }
    }

    pub fn add_item(&mut self, id: Id) {
        let tree = self.tree;
        let bare = Context::Bare(tree.module_of(id));
        // Up to here, the tokens are in a macro of ours or in a `use` inside a body.
        let mut loose_until = 0;
        let mut is_nested = false;
        for (source, index) in tree.own_tokens(id) {
            let text = source.at(index);
            let is_our_macro = self.macros.contains(text) || self.aliases.contains(text);
            loose_until = loose_until.max(match text {
                "macro_rules" => source.after(index + 3),
                "use" => source.statement(index).end,
                _ if is_our_macro && source.at(index + 1) == "!" => source.after(index + 2),
                _ => 0,
            });
            let is_loose = index < loose_until;
            is_nested |= matches!(text, "mod" | "impl") && index > tree[id].item.keyword;
            let context = match source.before(index) {
                "fn" | "mod" | "struct" | "enum" | "trait" if !is_loose => continue,
                _ if is_loose => Context::Anywhere,
                "." => Context::Method,
                // Inside a body's own module or impl, `super` and `Self` mean something else.
                "::" if is_nested || source.before(index.wrapping_sub(2)) == "::" => {
                    self.under(source.before(index - 1))
                }
                "::" => self.under_root(id, source.before(index - 1)),
                _ => bare.clone(),
            };
            if source.is_word(index) {
                self.add(text, context, is_loose || source.at(index + 1) == "::");
            } else if text == "*" && is_loose && matches!(source.before(index), "::" | "{" | ",") {
                self.add(text, Context::UnderAny, false);
            } else {
                format_arguments(source, index)
                    .for_each(|name| self.add(name, context.clone(), false));
            }
        }
    }

    fn add(&mut self, name: &str, context: Context, leads_path: bool) {
        if leads_path {
            self.contexts.entry(format!("{name}::")).or_default().insert(context.clone());
        }
        self.contexts.entry(name.to_owned()).or_default().insert(context);
    }

    /// The context of what follows the first segment of a path in an item.
    fn under_root(&self, id: Id, root: &str) -> Context {
        let (tree, module) = (self.tree, self.tree.module_of(id));
        let owner = match root {
            "Self" => tree[id].parent.filter(|&it| matches!(tree[it].item.kind, Kind::Impl { .. })),
            "self" => Some(module),
            "super" => Some(tree.module_of(module)),
            "crate" => Some(if tree.is_in_common(id) { tree.common } else { tree.problem }),
            _ => None,
        };
        self.under(owner.map_or(root, |owner| &tree[owner].item.name))
    }

    fn under(&self, owner: &str) -> Context {
        let is_keyword = matches!(owner, "Self" | "self" | "super" | "crate");
        let is_known = lexer::word_length(owner) > 0 && !is_keyword && !self.is_alias(owner);
        if is_known { Context::Under(owner.into()) } else { Context::UnderAny }
    }
}

/// The names that a string could capture as a format: `{name}`, and `name$` as a width.
fn format_arguments(source: &Source, index: usize) -> impl Iterator<Item = &str> {
    let text = if source.tokens[index].kind == lexer::Kind::Text { source.at(index) } else { "" };
    let fields = text.split('{').skip(1).filter_map(|field| Some(field.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| c != '_' && !c.is_alphanumeric()));
    words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
}
