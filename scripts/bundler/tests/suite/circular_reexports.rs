//! Many modules may re-export a name back to where it came from. A search that tried them in every
//! order would never end.

use crate::check;

const BASE: &str =
    "pub mod base { pub struct Big; impl Big { pub fn id() -> u8 { 1 } } pub struct Gone; }";

#[test]
fn thirty_modules_can_hand_a_name_back() {
    for body in [
        "pub use crate::Big;",
        "pub use super::Big;",
        "pub use crate::prelude::Big;",
        "pub use self::inner::*; pub mod inner { pub use super::super::Big; }",
    ] {
        let modules =
            (0..30).map(|it| format!("pub use self::m{it}::*; pub mod m{it} {{ {body} }}\n"));
        let hubs = "pub use self::base::*; pub mod prelude { pub use crate::*; }";
        check(&format!("{BASE} {hubs} {}", String::from_iter(modules)), "", "common::Big::id()");
    }
}

/// `first` hides its glob, so the bundle must keep the root's own glob of `base`.
#[test]
fn a_glob_that_a_pending_import_hides_does_not_use_up_its_module() {
    let lib = format!(
        "{BASE} pub use self::first::*; pub use self::base::*;
        pub mod first {{ pub use crate::Big; pub use crate::base::*; }}"
    );
    check(&lib, "", "common::first::Big::id()");
}

#[test]
fn a_repeat_of_a_pending_import_still_hides_a_namesake() {
    let lib = format!(
        "{BASE} pub use self::first::*; pub use self::base::*;
        pub mod other {{ pub struct Big; }}
        pub mod first {{ pub use crate::Big; pub use crate::other::*; }}
        pub mod second {{ pub use crate::Big; }}"
    );
    check(&lib, "", "common::second::Big::id()");
}

#[test]
fn one_path_from_two_starts_is_no_repeat() {
    let lib = format!(
        "{BASE} pub use self::base::Big;
        pub mod outer {{ pub use super::Big; pub mod inner {{ pub use super::Big; }} }}"
    );
    check(
        &lib,
        "use common::outer::inner::Big; mod user { pub(crate) use crate::Big; }",
        "user::Big::id()",
    );
}
