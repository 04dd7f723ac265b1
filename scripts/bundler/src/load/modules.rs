//! Adds a crate's items to the tree, and follows each `mod name;` to its file, in linear time.
//!
//! Modules and impls are taken apart, because their items can be dropped one by one. Anything else
//! is kept or dropped whole, so only the tests inside it are looked for.

use super::tree::{Id, Tree};
use crate::error::Error;
use crate::syntax::items::{self, Item, Kind};
use crate::syntax::keywords::{self, Keyword};
use crate::syntax::source::Source;
use crate::syntax::switched_off::is_switched_off;
use crate::syntax::token::Span;
use crate::syntax::{attributes, conditions};
use std::path::Path;
use std::rc::Rc;

pub fn add_crate(tree: &mut Tree, workspace: &Path, root: Source) -> Result<Id, Error> {
    let root = Rc::new(root);
    let id = tree.add(Item::crate_root(Rc::clone(&root)), None);
    Loader { tree, workspace }.add_file(id, &root, &root.path.with_file_name(""))?;
    Ok(id)
}

struct Loader<'a> {
    tree: &'a mut Tree,
    workspace: &'a Path,
}

impl Loader<'_> {
    fn add_file(&mut self, module: Id, file: &Rc<Source>, folder: &Path) -> Result<(), Error> {
        self.tree.node_mut(module).file = Some(Rc::clone(file));
        self.add_items(module, file, file.tokens(), folder)
    }

    /// Adds the items in the body of a module or an impl. Their module files are in `folder`.
    fn add_items(
        &mut self,
        parent: Id,
        source: &Rc<Source>,
        body: Span,
        folder: &Path,
    ) -> Result<(), Error> {
        let inner_attributes = attributes::inner(body);
        if conditions::leave_out(inner_attributes, None) {
            self.tree.node_mut(parent).item.kind = Kind::Test;
            return Ok(());
        }
        let mut rest = inner_attributes.end.until(body.end);
        while !rest.is_empty() {
            let item = Item::parse(source, rest.start)?;
            rest.start = source.token(item.span().end.index);
            // The last token is a closing brace if the item has a body.
            let last = rest.start.previous();
            let body = last.is("}").then(|| last.surroundings());
            let (kind, inner_folder) =
                (item.kind, folder.join(keywords::without_prefix(&item.name)));
            let has_path = kind == Kind::Module && item.has_attribute("path");
            if has_path && !is_switched_off(item.keyword(), &self.tree.features) {
                return Err(item.span().start.error("#[path] is not supported"));
            }
            let id = self.tree.add(item, Some(parent));
            match (kind, body) {
                (Kind::Module, Some(body)) => self.add_items(id, source, body, &inner_folder)?,
                (Kind::Module, None) => {
                    if let Some(file) = self.read_module(&self.tree[id].item, folder)? {
                        self.add_file(id, &Rc::new(file), &inner_folder)?;
                    }
                }
                (Kind::MacroCall, _) => {
                    self.tree.node_mut(id).file = self.read_included(&self.tree[id].item);
                }
                (_, Some(body)) if kind.is_impl() => self.add_items(id, source, body, folder)?,
                (Kind::Value | Kind::Trait, Some(body)) => self.add_tests(id, source, body)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// The compiler looks for no file while a module's `cfg` is false. So a module that is switched
    /// off stays a bare `mod name;`, and so does one under any `cfg` whose file is missing.
    fn read_module(&self, module: &Item, folder: &Path) -> Result<Option<Source>, Error> {
        if is_switched_off(module.keyword(), &self.tree.features) {
            return Ok(None);
        }
        let name = keywords::without_prefix(&module.name);
        let paths = [folder.join(format!("{name}.rs")), folder.join(name).join("mod.rs")];
        match paths.iter().find(|path| self.workspace.join(path).is_file()) {
            Some(path) => Source::read(self.workspace, path.clone()).map(Some),
            None if module.is_conditional() => Ok(None),
            None => {
                let [flat, nested] = paths.each_ref().map(|path| path.display());
                let cause = format!("module `{name}` has no file: looked for {flat} and {nested}");
                Err(module.keyword().error(&cause))
            }
        }
    }

    /// The file of an `include!("name")` item. The call is refused if it is kept, but only that
    /// file's tokens can show whether anything needs it.
    fn read_included(&self, call: &Item) -> Option<Rc<Source>> {
        let include = call.span().outermost().find(|token| token.reads(&["include", "!"]))?;
        let path = call.source.path.parent()?.join(include.ahead(3).unquoted()?);
        Source::read(self.workspace, path).ok().map(Rc::new)
    }

    /// Adds the test items at any depth of a body, so that they can be dropped. A test inside a
    /// macro's rules or arguments is passed over, as the macro may need its tokens.
    fn add_tests(&mut self, parent: Id, source: &Rc<Source>, body: Span) -> Result<(), Error> {
        let mut token = body.start;
        while body.contains(token) {
            let keyword = items::find_keyword(token);
            token = match token.text() {
                "macro_rules" => token.ahead(3).skip(),
                "!" if token.previous().is_word() => token.next().skip(),
                "#" if keyword.keyword().is_some_and(|it| it != Keyword::Other) => {
                    let item = Item::parse(source, token)?;
                    if item.kind == Kind::Test {
                        let test = self.tree.add(item, Some(parent));
                        source.token(self.tree[test].item.span().end.index)
                    } else {
                        keyword
                    }
                }
                _ => token.next(),
            };
        }
        Ok(())
    }
}
