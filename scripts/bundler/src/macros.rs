//! Which macros each item calls. None is expanded: an item stands for its own tokens and those of
//! every macro that it reaches, all read in the item's scope. Linear in those tokens.

use crate::foreign;
use crate::items::Kind;
use crate::mentions::Mention;
use crate::scopes::{Namespace, Scopes, Target};
use crate::source::Source;
use crate::tree::{Id, Tree};
use std::collections::{HashMap, HashSet};

/// The keywords before the name of something new.
const DEFINING: &str = "const enum fn mod mut static struct trait type union";

pub struct Macros<'a> {
    tree: &'a Tree,
    /// Each item, and then the macros that it reaches.
    reached: HashMap<Id, Vec<Id>>,
    generated: HashMap<Id, HashSet<&'a str>>,
    /// The modules and macro calls that leave macros in scope after them.
    leaking: HashSet<Id>,
}

impl<'a> Macros<'a> {
    /// Also tells `scopes` what the macros import and may define.
    pub fn new(scopes: &mut Scopes<'a>) -> Macros<'a> {
        let (tree, (reached, generated, leaking)) = (scopes.tree, Default::default());
        let mut macros = Macros { tree, reached, generated, leaking };
        for (id, item) in tree.items() {
            let is_inert = matches!(item.kind, Kind::Macro { .. } | Kind::Module | Kind::Use(_));
            macros.reached.insert(id, if is_inert { vec![id] } else { macros.reach(scopes, id) });
            macros.generated.insert(id, macros.names_defined(id));
            let has = |word: &str| macros.tokens(id).any(|(source, at)| source.at(at) == word);
            let mut homes = Vec::new();
            if matches!(item.kind, Kind::MacroCall | Kind::Other) {
                homes.extend(tree[id].parent);
            }
            // `supported` refuses such a macro, if it is ever needed.
            let defines_macro = macros.tokens(id).any(|(source, at)| is_inner_macro(source, at));
            if !is_inert && defines_macro && has("macro_export") {
                homes.push(tree.crate_of(id));
            }
            for home in homes {
                macros.generated(id).iter().for_each(|name| scopes.bind(home, name, id));
            }
            if tree.is_module(id) && has("macro_use")
                || matches!(item.kind, Kind::MacroCall) && defines_macro
            {
                macros.leaking.insert(id);
            }
        }
        scopes.settle_globs();
        macros
    }

    pub fn reached(&self, id: Id) -> &[Id] {
        self.reached.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn tokens(&self, id: Id) -> impl Iterator<Item = (&'a Source, usize)> {
        let tree = self.tree;
        self.reached(id).iter().flat_map(move |&writer| tree.own_tokens(writer))
    }

    /// Whether an argument may end up after one of `marks`, as in `x.$method()`.
    pub fn splices_after(&self, id: Id, marks: &[&str]) -> bool {
        self.tokens(id).any(|(source, at)| {
            let is_variable = source.at(at + 1) == "$" && source.at(at + 2) != "crate";
            let is_separator = source.before(at) == ")" && matches!(source.at(at + 1), "+" | "*");
            marks.contains(&source.at(at)) && (is_variable || is_separator)
        })
    }

    /// Whether an item calls a macro whose name is an argument.
    pub fn calls_argument(&self, writer: Id) -> bool {
        self.tree
            .own_tokens(writer)
            .any(|(it, at)| it.at(at) == "$" && it.at(at + 2) == "!" && it.is_word(at + 1))
    }

    /// The names that an item may define at any depth, with `*` if it writes a `use` of its own.
    pub fn generated(&self, id: Id) -> &HashSet<&'a str> {
        &self.generated[&id]
    }

    fn names_defined(&self, id: Id) -> HashSet<&'a str> {
        let names_argument =
            self.splices_after(id, &Vec::from_iter(DEFINING.split(' ').chain(["!"])));
        let words = self.tokens(id).filter(|&(source, at)| source.is_word(at));
        let names = words.filter_map(|(source, at)| {
            let is_new = foreign::lists(DEFINING, source.before(at)) || is_inner_macro(source, at);
            let is_named = is_new || names_argument && source.is_argument(at);
            if source.at(at) == "use" && !source.is_in_function(at) {
                Some("*")
            } else {
                is_named.then(|| source.at(at))
            }
        });
        names.collect()
    }

    /// The macros in textual scope before `site`, which is where a bare name is looked for first.
    pub fn textual(&self, site: Id, name: &str) -> Vec<Id> {
        let mut found = Vec::new();
        self.tree.outward(site).find(|&id| {
            let siblings =
                self.tree[id].parent.map_or(&[][..], |parent| &self.tree[parent].children);
            self.search_back(&siblings[..siblings.partition_point(|&it| it < id)], name, &mut found)
        });
        found
    }

    /// Says whether it has found one that surely hides all before it.
    fn search_back(&self, items: &[Id], name: &str, found: &mut Vec<Id>) -> bool {
        items.iter().rev().any(|&id| {
            let item = &self.tree[id].item;
            let is_sure = match item.kind {
                Kind::Macro { .. } if item.name == name => {
                    found.push(id);
                    true
                }
                _ if !self.leaking.contains(&id) => false,
                Kind::Module => self.search_back(&self.tree[id].children, name, found),
                _ if self.generated(id).contains(name) => {
                    found.push(id);
                    false
                }
                _ => false,
            };
            is_sure && !item.has_attribute("cfg")
        })
    }

    /// The macros that a call by `path` in `site` may mean.
    pub fn meant(&self, scopes: &Scopes, site: Id, path: &[String]) -> Vec<Id> {
        let mut meant = if let [name] = path { self.textual(site, name) } else { Vec::new() };
        let mut found = if meant.is_empty() {
            scopes.resolve(site, path, Namespace::Macro)
        } else {
            Vec::new()
        };
        let mut followed = Vec::new();
        while let Some(next) = found.pop() {
            meant.extend(if let Target::Item(id) = next.target { Some(id) } else { None });
            // `use name;` turns a macro in textual scope into one with a path.
            for import in next.via {
                if !followed.contains(&import) {
                    followed.push(import);
                    let (holder, it) = scopes.import(import);
                    meant.extend(
                        it.path
                            .iter()
                            .filter(|_| it.path.len() == 1)
                            .flat_map(|name| self.textual(*holder, name)),
                    );
                    found.extend(scopes.meanings(import).into_iter().filter(|_| it.name != "*"));
                }
            }
        }
        meant.retain(|&id| matches!(self.tree[id].item.kind, Kind::Macro { .. } | Kind::MacroCall));
        meant
    }

    fn reach(&self, scopes: &mut Scopes, site: Id) -> Vec<Id> {
        let (mut reached, mut arguments, mut calls_argument) = (vec![site], Vec::new(), false);
        let mut next = 0;
        while let Some(&writer) = reached.get(next) {
            next += 1;
            if writer != site {
                scopes.add_imports(site, writer);
            }
            let (mut calls, rest): (Vec<_>, _) =
                Mention::all_in(self.tree, writer).into_iter().partition(|it| it.is_macro);
            arguments.extend(rest.into_iter().filter(|it| it.is_argument));
            calls_argument |= self.calls_argument(writer);
            if calls_argument {
                calls.append(&mut arguments);
            }
            for id in calls.iter().flat_map(|call| self.meant(scopes, site, &call.path)) {
                for &writer in [id].iter().chain(self.reached(id)) {
                    reached.extend((!reached.contains(&writer)).then_some(writer));
                }
            }
        }
        reached
    }
}

/// Whether a token names a macro that is defined inside a function or another macro.
fn is_inner_macro(source: &Source, index: usize) -> bool {
    let is_module = |open: usize| source.before(open.wrapping_sub(1)) == "mod";
    source.defines_macro(index) && !source.brackets_around(index).all(is_module)
}
