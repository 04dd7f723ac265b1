//! The items of the problem and of `common`, with module files read in. Linear in the sources.

use crate::items::{self, Item, Kind};
use crate::source::Source;
use crate::{Error, attributes};
use std::fs;
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub struct Id(usize);

pub struct Node {
    pub item: Item,
    pub parent: Option<Id>,
    /// The items of a module or an impl, or the tests inside anything else.
    pub children: Vec<Id>,
    /// The file of a module that has its own.
    pub file: Option<Rc<Source>>,
}

pub struct Tree {
    nodes: Vec<Node>,
    workspace: PathBuf,
    /// The lines of both crates' `Cargo.toml`, without spaces.
    manifests: Vec<String>,
    pub problem: Id,
    pub common: Id,
}

impl Index<Id> for Tree {
    type Output = Node;
    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.0]
    }
}

impl Tree {
    pub fn load(workspace: &Path, problem: &str) -> Result<Tree, Error> {
        let read =
            |name| fs::read_to_string(workspace.join(name).join("Cargo.toml")).unwrap_or_default();
        let manifests = [problem, "common"]
            .map(read)
            .join("\n")
            .replace(' ', "")
            .lines()
            .map(String::from)
            .collect();
        let mut tree = Tree {
            nodes: Vec::new(),
            workspace: workspace.into(),
            manifests,
            problem: Id(0),
            common: Id(0),
        };
        tree.problem = tree
            .add_crate(problem, Source::read(workspace, Path::new(problem).join("src/main.rs"))?)?;
        // A problem that does not use it is not held up by its faults.
        let is_used = tree
            .items()
            .flat_map(|(id, _)| tree.own_tokens(id))
            .any(|(it, at)| it.at(at) == "common");
        let common = if is_used {
            Source::read(workspace, "common/src/lib.rs".into())?
        } else {
            Source::default()
        };
        tree.common = tree.add_crate("common", common)?;
        Ok(tree)
    }

    pub fn depends_on(&self, name: &str) -> bool {
        let keys = self
            .manifests
            .iter()
            .map(|line| line.trim_start_matches("[dependencies.").replace('-', "_"));
        keys.into_iter().any(|key| key.split(['=', '.', ']']).next() == Some(name))
    }

    pub fn turns_features_on(&self) -> bool {
        self.manifests.iter().any(|line| {
            line.starts_with("default=[\"")
                || line == "default=["
                || line.starts_with("common=") && line.contains("features=[")
        })
    }

    /// Every item but tests, each before its children.
    pub fn items(&self) -> impl Iterator<Item = (Id, &Item)> {
        let items = self.nodes.iter().enumerate().map(|(index, node)| (Id(index), &node.item));
        items.filter(|(_, item)| !matches!(item.kind, Kind::Test))
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = &Item> {
        let items = self[id].children.iter().map(|&child| &self[child].item);
        items.filter(|item| !matches!(item.kind, Kind::Test))
    }

    pub fn is_in_common(&self, id: Id) -> bool {
        id.0 >= self.common.0
    }

    pub fn is_module(&self, id: Id) -> bool {
        matches!(self[id].item.kind, Kind::Module)
    }

    pub fn crate_of(&self, id: Id) -> Id {
        if self.is_in_common(id) { self.common } else { self.problem }
    }

    /// An item, and then everything that holds it.
    pub fn outward(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn contains(&self, outer: Id, inner: Id) -> bool {
        self.outward(inner).any(|id| id == outer)
    }

    /// The innermost module around both, or the crate of `asker` if there is none.
    pub fn around(&self, module: Id, asker: Id) -> Id {
        self.outward(asker).find(|&id| self.contains(id, module)).unwrap_or(self.crate_of(asker))
    }

    /// Whether a module may see an item. Any `pub(..)` counts as the whole crate.
    pub fn is_visible(&self, id: Id, asker: Id) -> bool {
        let Item { source, tokens, keyword, kind, .. } = &self[id].item;
        match source.outermost(tokens.start..*keyword).find(|&at| source.at(at) == "pub") {
            _ if matches!(kind, Kind::Macro { .. } | Kind::MacroCall | Kind::Other) => true,
            Some(at) => source.at(at + 1) != "(" || self.crate_of(id) == self.crate_of(asker),
            None => self.contains(self.module_of(id), asker),
        }
    }

    /// The module that holds an item. A crate holds itself.
    pub fn module_of(&self, id: Id) -> Id {
        match self[id].parent {
            Some(parent) if matches!(self[parent].item.kind, Kind::Module) => parent,
            Some(parent) => self.module_of(parent),
            None => id,
        }
    }

    /// The tokens of an item that are not its children's, in its module file too.
    pub fn own_tokens(&self, id: Id) -> impl Iterator<Item = (&Source, usize)> {
        let Node { item, file, children, .. } = &self[id];
        let file = file.iter().map(|file| (file, 0..file.tokens.len()));
        [(&item.source, item.tokens.clone())].into_iter().chain(file).flat_map(
            move |(source, tokens)| {
                let children = children.iter().map(|&child| &self[child].item);
                let holes = children.filter(|child| Rc::ptr_eq(&child.source, source));
                let holes = holes.map(|child| child.tokens.clone());
                let starts = [tokens.start].into_iter().chain(holes.clone().map(|hole| hole.end));
                let ends = holes.map(|hole| hole.start).chain([tokens.end]);
                starts.zip(ends).flat_map(|(start, end)| start..end).map(|index| (&**source, index))
            },
        )
    }

    fn add_crate(&mut self, name: &str, root: Source) -> Result<Id, Error> {
        let (folder, source) = (Path::new(name).join("src"), Rc::new(root));
        let (kind, name, file) = (Kind::Module, name.to_owned(), Rc::clone(&source));
        let id = self.add(Item { source, kind, name, tokens: 0..0, keyword: 0, bytes: 0..0 }, None);
        self.add_file(id, file, &folder)?;
        Ok(id)
    }

    fn add(&mut self, item: Item, parent: Option<Id>) -> Id {
        let id = Id(self.nodes.len());
        self.nodes.push(Node { item, parent, children: Vec::new(), file: None });
        if let Some(parent) = parent {
            self.nodes[parent.0].children.push(id);
        }
        id
    }

    fn add_file(&mut self, module: Id, file: Rc<Source>, folder: &Path) -> Result<(), Error> {
        self.nodes[module.0].file = Some(Rc::clone(&file));
        self.add_items(module, &file, 0..file.tokens.len(), folder)
    }

    /// `folder` is where the files of the modules among these items lie.
    fn add_items(
        &mut self,
        parent: Id,
        source: &Rc<Source>,
        mut tokens: Range<usize>,
        folder: &Path,
    ) -> Result<(), Error> {
        let start = tokens.start;
        while source.reads(tokens.start, &["#", "!", "["]) {
            tokens.start = source.after(tokens.start + 2);
        }
        if attributes::is_test_only(source, start..tokens.start) {
            self.nodes[parent.0].item.kind = Kind::Test;
            return Ok(());
        }
        while !tokens.is_empty() {
            let item = Item::parse(source, tokens.clone())?;
            tokens.start = item.tokens.end;
            let id = self.add(item, Some(parent));
            let item = &self[id].item;
            match (&item.kind, item.body()) {
                (Kind::Module, _) if item.has_attribute("path") => {
                    return Err(source.error(item.tokens.start, "#[path] is not supported"));
                }
                (Kind::Module, Some(body)) => {
                    self.add_items(id, source, body, &folder.join(&item.name))?;
                }
                (Kind::Module, None) => {
                    if let Some(file) = self.read_module(item, folder)? {
                        self.add_file(id, Rc::new(file), &folder.join(&item.name))?;
                    }
                }
                (Kind::Impl { .. }, Some(body)) => self.add_items(id, source, body, folder)?,
                (Kind::Definition | Kind::Trait, Some(body)) => self.add_tests(id, source, body)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A module under `cfg` needs no file where that is off.
    fn read_module(&self, module: &Item, folder: &Path) -> Result<Option<Source>, Error> {
        let name = &module.name;
        let paths = [folder.join(format!("{name}.rs")), folder.join(name).join("mod.rs")];
        match paths.iter().find(|path| self.workspace.join(path).is_file()) {
            Some(path) => Source::read(&self.workspace, path.clone()).map(Some),
            None if module.has_attribute("cfg") => Ok(None),
            None => {
                let [flat, nested] = paths.each_ref().map(|path| path.display());
                let cause = format!("module `{name}` has no file: looked for {flat} and {nested}");
                Err(module.source.error(module.keyword, &cause))
            }
        }
    }

    /// Finds the test items in a body, leaving what macros are given alone.
    fn add_tests(
        &mut self,
        parent: Id,
        source: &Rc<Source>,
        body: Range<usize>,
    ) -> Result<(), Error> {
        const KEYWORDS: [&str; 11] = [
            "fn", "mod", "use", "struct", "enum", "trait", "impl", "type", "const", "static", "let",
        ];
        let mut index = body.start;
        while index < body.end {
            let keyword = items::find_keyword(source, index);
            index = match source.at(index) {
                "macro_rules" => source.after(index + 3),
                "!" if source.is_word(index - 1) => source.after(index + 1),
                "#" if KEYWORDS.contains(&source.at(keyword)) => {
                    let item = Item::parse(source, index..body.end)?;
                    if let Kind::Test = item.kind {
                        let test = self.add(item, Some(parent));
                        self[test].item.tokens.end
                    } else {
                        keyword
                    }
                }
                _ => index + 1,
            };
        }
        Ok(())
    }
}
