//! The items of both crates, each with its parent and children.
//!
//! Items are numbered in the order of the text, the problem's first. A question about what holds an
//! item takes time in proportion to its depth.

use super::manifests::Manifests;
use crate::syntax::conditions::{self, Features};
use crate::syntax::items::{Item, Kind};
use crate::syntax::source::Source;
use crate::syntax::token::Token;
use std::ops::Index;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub struct Id(usize);

pub struct Node {
    pub item: Item,
    /// Only a crate has no parent.
    pub parent: Option<Id>,
    /// The items of a module or an impl, or the tests inside anything else.
    pub children: Vec<Id>,
    /// The file of a module that has its own, or the one that an `include!` item reads.
    pub file: Option<Rc<Source>>,
}

pub struct Tree {
    nodes: Vec<Node>,
    pub problem: Id,
    pub common: Id,
    pub manifests: Manifests,
    pub features: Features,
}

impl Index<Id> for Tree {
    type Output = Node;
    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.0]
    }
}

impl Tree {
    pub(super) fn new(manifests: Manifests) -> Tree {
        let features = manifests.features();
        Tree { nodes: Vec::new(), problem: Id(0), common: Id(0), manifests, features }
    }

    pub(super) fn add(&mut self, item: Item, parent: Option<Id>) -> Id {
        let id = Id(self.nodes.len());
        self.nodes.push(Node { item, parent, children: Vec::new(), file: None });
        if let Some(parent) = parent {
            self.node_mut(parent).children.push(id);
        }
        id
    }

    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id.0]
    }

    /// Every item that is not a test, each before its children.
    pub fn items(&self) -> impl Iterator<Item = (Id, &Item)> {
        let items = self.nodes.iter().enumerate().map(|(index, node)| (Id(index), &node.item));
        items.filter(|(_, item)| item.kind != Kind::Test)
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = &Item> {
        self[id].children.iter().map(|&child| &self[child].item)
    }

    pub fn kind(&self, id: Id) -> Kind {
        self[id].item.kind
    }

    pub fn is_module(&self, id: Id) -> bool {
        self.kind(id) == Kind::Module
    }

    pub fn is_in_common(&self, id: Id) -> bool {
        id >= self.common
    }

    /// Whether an item is a macro with `macro_export`, even under a `cfg_attr` that only may be
    /// true.
    pub fn is_exported_macro(&self, id: Id) -> bool {
        let mut exports = self[id].item.head().iter().filter(|token| token.is("macro_export"));
        self.kind(id) == Kind::Macro
            && exports.any(|export| !conditions::is_in_false_cfg_attr(export, &self.features))
    }

    pub fn is_exported_by_common(&self, id: Id) -> bool {
        self.is_in_common(id) && self.is_exported_macro(id)
    }

    pub fn crate_of(&self, id: Id) -> Id {
        if self.is_in_common(id) { self.common } else { self.problem }
    }

    /// The module that holds an item. A crate holds itself.
    pub fn module_of(&self, id: Id) -> Id {
        self.outward(id).skip(1).find(|&holder| self.is_module(holder)).unwrap_or(id)
    }

    /// An item, and then everything that holds it.
    pub fn outward(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn contains(&self, outer: Id, inner: Id) -> bool {
        self.outward(inner).any(|id| id == outer)
    }

    /// The tokens of an item that are not its children's. Those in its own file come last.
    pub fn own_tokens(&self, id: Id) -> Vec<Token<'_>> {
        let Node { item, file, .. } = &self[id];
        let mut tokens = Vec::new();
        let mut rest = item.span();
        if let Some(file) = file {
            tokens.extend(rest.iter());
            rest = file.tokens();
        }
        for child in self.children(id).map(Item::span) {
            tokens.extend(rest.start.until(child.start).iter());
            rest.start = child.end;
        }
        tokens.extend(rest.iter());
        tokens
    }
}
