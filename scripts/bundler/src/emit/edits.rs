//! Which tokens change when `common` stops being a crate and becomes a module.
//!
//! ```text
//! in common         crate::grid       =>    crate::common::grid
//!                   pub(crate)        =>    pub(in crate::common)
//! in the problem    ::common::grid    =>    crate::common::grid
//! ```
//!
//! A token in a macro is read once for each site that reaches it, so the cost is linear in the
//! expansions. If two sites need it to read differently, no one text can serve, and the bundle is
//! refused.

use super::exports::exported_name;
use super::file_docs;
use crate::error::Error;
use crate::load::tree::{Id, Tree};
use crate::prune::live::Live;
use crate::resolve::scopes::{Meaning, Namespace};
use crate::resolve::{Resolver, standard};
use crate::syntax::imports::Import;
use crate::syntax::items::Kind;
use crate::syntax::token::{Span, Token};
use std::collections::HashMap;

pub struct Edits<'a>(HashMap<Token<'a>, Edit<'a>>);

/// What one site needs of a token.
#[derive(PartialEq)]
enum Edit<'a> {
    /// The site accepts whatever another one needs.
    Indifferent,
    Keep,
    Replace(Replacement<'a>),
}

/// The text to write in place of the tokens from the edited one up to and including `last`.
#[derive(PartialEq)]
pub struct Replacement<'a> {
    pub text: String,
    pub last: Token<'a>,
}

impl<'a> Edits<'a> {
    pub fn find(resolver: &'a Resolver<'a>, live: &'a Live) -> Result<Edits<'a>, Error> {
        let (tree, mut edits) = (resolver.tree, Edits(HashMap::new()));
        for (site, item) in tree.items().filter(|(id, _)| live.items.contains(id)) {
            for &writer in &resolver.expansion(site).writers {
                let mut tokens = tree.own_tokens(writer);
                // A macro's rules are edited with each caller. Here only its head and name are.
                if item.kind == Kind::Macro {
                    tokens.retain(|token| token.index <= item.keyword().ahead(2).index);
                }
                for token in tokens {
                    edits.add(token, Place { resolver, tree, live, site, writer, token }.edit())?;
                }
            }
        }
        Ok(edits)
    }

    pub fn replacement(&self, token: Token<'a>) -> Option<&Replacement<'a>> {
        if let Some(Edit::Replace(replacement)) = self.0.get(&token) {
            Some(replacement)
        } else {
            None
        }
    }

    fn add(&mut self, token: Token<'a>, edit: Edit<'a>) -> Result<(), Error> {
        if edit == Edit::Indifferent {
            return Ok(());
        }
        if self.0.get(&token).is_some_and(|earlier| *earlier != edit) {
            let cause = "means different things where this macro is called, which is not supported";
            return Err(token.error(&format!("`{}` {cause}", token.text())));
        }
        self.0.insert(token, edit);
        Ok(())
    }
}

/// A token of `writer`, as it is read in `site`.
struct Place<'a> {
    resolver: &'a Resolver<'a>,
    tree: &'a Tree,
    live: &'a Live,
    site: Id,
    writer: Id,
    token: Token<'a>,
}

impl<'a> Place<'a> {
    fn edit(&self) -> Edit<'a> {
        let (token, in_common) = (self.token, self.tree.is_in_common(self.site));
        if let Some(value) = file_docs::value_around(token, self.resolver.expansion(self.site)) {
            return self.edit_file_doc(value);
        }
        match token.text() {
            _ if token.is_stringified() => Edit::Indifferent,
            "crate" => self.edit_crate(),
            "::" if token.precedes("common") && token.starts_path() => {
                // In `return::common::f()`, the new word must not join the keyword.
                let would_join = token.gap().is_empty()
                    && token.previous().text().ends_with(char::is_alphanumeric);
                self.replace_if(!in_common, if would_join { " crate::" } else { "crate::" })
            }
            // In `use ::{common::a, std::b}`, the braces may come to hold a path from `crate`.
            "::" if token.follows("use") && token.next().inside().has("common") => {
                self.replace_if(!in_common, "")
            }
            "macro_use" if in_common && self.loads_standard_macros() => {
                let last = if token.precedes("(") { token.next().skip().previous() } else { token };
                self.replace_through(last, "allow(unused_extern_crates)")
            }
            "extern" if token.starts_extern_common() => self.import_common(),
            // `mod common` is private to the bundle, so it cannot be re-exported any further.
            "pub" if !in_common && imports_common_itself(token.next()) => {
                self.replace("pub(crate)")
            }
            "cfg_attr" if self.is_conditional_export() => self.make_unconditional(),
            "common" if !in_common && self.is_crate_name() => {
                // At the problem's root, both `common` and `crate::common` mean the module.
                if self.may_be_nested() { self.replace("crate::common") } else { Edit::Indifferent }
            }
            "deny" | "forbid" if token.precedes("(") && token.attribute_around().is_some() => {
                self.replace_if(self.lint_covers_common(), "warn")
            }
            _ if token.defines_macro() => {
                let is_own_name = token == self.tree[self.writer].item.keyword().ahead(2);
                let is_exported = is_own_name && self.tree.is_exported_by_common(self.writer);
                self.replace_if(is_exported, &exported_name(token.text()))
            }
            _ if token.is_word() && !matches!(token.previous().text(), "::" | "$" | ".") => {
                self.edit_first_segment()
            }
            _ => Edit::Indifferent,
        }
    }

    fn replace(&self, text: &str) -> Edit<'a> {
        self.replace_through(self.token, text)
    }

    fn replace_through(&self, last: Token<'a>, text: &str) -> Edit<'a> {
        Edit::Replace(Replacement { text: text.into(), last })
    }

    fn replace_if(&self, condition: bool, text: &str) -> Edit<'a> {
        if condition { self.replace(text) } else { Edit::Keep }
    }

    /// Turns `extern crate common` into a `use`, which may be unused once the paths are rewritten.
    fn import_common(&self) -> Edit<'a> {
        let is_after_visibility = self.token.follows("pub") || self.token.follows(")");
        let attribute = if is_after_visibility { "" } else { "#[allow(unused_imports)] " };
        self.replace_through(self.token.ahead(2), &format!("{attribute}use crate::common"))
    }

    /// Whether the site is like `#[macro_use] extern crate alloc`. Only the root of the bundle may
    /// have that attribute, and it is not needed, as std gives every module the same macros.
    fn loads_standard_macros(&self) -> bool {
        standard::CRATES.iter().any(|name| self.tree[self.site].item.is_extern_crate(name))
    }

    fn is_conditional_export(&self) -> bool {
        self.tree.is_exported_by_common(self.writer)
            && self.tree[self.writer].item.head().contains(self.token)
            && self.token.next().inside().has("macro_export")
    }

    /// Turns the condition on a `macro_export` into `all()`, which is always true. The bundle
    /// reaches an exported macro by a path, so that path must exist on every judge.
    fn make_unconditional(&self) -> Edit<'a> {
        match self.token.next().inside().split_at_commas().next() {
            Some(condition) => self.replace_through(condition.end.previous(), "cfg_attr(all()"),
            None => Edit::Keep,
        }
    }

    fn edit_file_doc(&self, value: Span<'a>) -> Edit<'a> {
        // A macro's variables must stay, as a repetition with none left in it would not compile. So
        // `include_str!($file)` becomes `stringify!($file)`, which reads nothing.
        if value.iter().any(Token::starts_variable) {
            self.replace_if(file_docs::is_reading_call(self.token), "stringify")
        } else if self.token == value.start {
            self.replace_through(value.end.previous(), "\"\"")
        } else {
            Edit::Indifferent
        }
    }

    /// `$crate` means the crate of the macro, but a plain `crate` means that of its caller.
    fn edit_crate(&self) -> Edit<'a> {
        let before = self.token.previous();
        match before.text() {
            "$" => self.replace_if(self.tree.is_in_common(self.writer), "crate::common"),
            _ if before.is("extern") || !self.tree.is_in_common(self.site) => Edit::Keep,
            "(" if before.follows("pub") => self.replace(self.whole_of_common()),
            _ => self.replace("crate::common"),
        }
    }

    /// The shortest visibility that covers just what `pub(crate)` did.
    fn whole_of_common(&self) -> &'static str {
        let (tree, item) = (self.tree, &self.tree[self.site].item);
        let before = item.keyword().until(self.token);
        let is_in_sites_module = self.site == self.writer
            && item.kind != Kind::MacroCall
            && !before.has("mod")
            && !before.has("macro_rules");
        let is_one_deep = tree[tree.module_of(self.site)].parent == Some(tree.common);
        if is_in_sites_module && is_one_deep { "super" } else { "in crate::common" }
    }

    /// Whether this `common` starts a path, and so is not a variable, a field or a function, as in
    /// `common::<u8>()`.
    fn is_crate_name(&self) -> bool {
        let token = self.token;
        token.starts_import()
            || token.precedes("::")
                && !token.ahead(2).is("<")
                && !matches!(token.previous().text(), "::" | "." | "$")
    }

    fn may_be_nested(&self) -> bool {
        self.tree.module_of(self.site) != self.tree.problem
            || self.resolver.expansion(self.site).has("mod")
    }

    /// What was public in `common` may be unused in the bundle, and that must not stop the build.
    fn lint_covers_common(&self) -> bool {
        self.live.items.contains(&self.tree.common)
            && (self.tree.is_in_common(self.writer) || self.site == self.tree.problem)
    }

    /// An exported macro has lost its name in textual scope, so a use of that name becomes a path.
    fn edit_first_segment(&self) -> Edit<'a> {
        let &Place { resolver, tree, site, writer, token, .. } = self;
        let name = token.text();
        let is_call = token.precedes("!") && token.ahead(2).opens_bracket();
        let is_import = token.starts_import();
        if is_call || is_import && !token.precedes("::") {
            let any_exported = |ids: Vec<Id>| ids.iter().any(|&id| tree.is_exported_by_common(id));
            let means_own_crate = is_call
                && tree.is_exported_by_common(writer)
                && tree[writer].item.has_local_inner_macros();
            if token.names_local_macro() {
                return Edit::Keep;
            } else if means_own_crate || any_exported(resolver.macros.textual(site, &[name])) {
                return self.replace(&format!("crate::common::{}", token.spelling()));
            } else if is_call && !any_exported(resolver.macros_meant(site, &[name])) {
                return Edit::Keep;
            }
        }
        if is_import && self.imports_from_own_module() {
            return self.replace(&format!("self::{}", token.spelling()));
        }
        Edit::Indifferent
    }

    /// The 2015 edition looks for an import's first segment at the root, which is no longer that of
    /// `common`. With `self::` before it, the import works in every edition.
    fn imports_from_own_module(&self) -> bool {
        let &Place { resolver, tree, site, writer, token, .. } = self;
        if !tree.is_in_common(site) || tree.kind(writer) != Kind::Use {
            return false;
        }
        let (name, module) = (token.text(), tree[site].parent);
        // The crate compiles, so the name means something. If neither std nor a dependency has it,
        // even a doubtful item of ours must be that meaning. A guess also needs a `::` after the
        // name, since a lone name could be a macro, or a value from the prelude.
        let is_only_ours = !standard::provides(name) && !tree.manifests.has_dependency(name);
        let is_own = |meaning: &Meaning| match meaning.item() {
            Some(id) if tree[id].parent != module => false,
            Some(id) if tree.kind(id).hides_its_names() => is_only_ours && token.precedes("::"),
            Some(id) => is_only_ours || meaning.via.is_empty() && !tree[id].item.is_conditional(),
            None => false,
        };
        !matches!(name, "self" | "super")
            && resolver.scopes.resolve(site, &[name], Namespace::Type).iter().any(is_own)
    }
}

/// Whether the statement at a token imports the crate `common`, and not only things from it.
fn imports_common_itself(keyword: Token) -> bool {
    keyword.starts_extern_common() || Import::all_at(keyword).iter().any(|it| it.path == ["common"])
}
