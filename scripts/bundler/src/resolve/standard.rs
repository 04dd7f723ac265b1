//! The little that the bundler knows about the standard library.
//!
//! An imported trait is used without being named. So an import from std can be dropped only if it
//! is known to be no trait, or if its methods are known and none of them is called.

use crate::syntax::context::is_camel_case;

pub const CRATES: [&str; 3] = ["std", "core", "alloc"];

/// The macros that read a file or an environment variable while the code is compiled.
pub const READING_MACROS: [&str; 5] =
    ["env", "include", "include_bytes", "include_str", "option_env"];

/// The tools that an attribute's path may start with, as in `#[rustfmt::skip]`.
const TOOLS: &str = "clippy diagnostic miri rust_analyzer rustdoc rustfmt";

const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// The types and traits that need no import.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend From FromIterator Into IntoIterator Iterator Option Ord PartialEq \
    PartialOrd Result Send String Sync ToOwned ToString TryFrom TryInto Vec";

const MODULES_WITHOUT_TRAITS: &str = "cell collections fs marker mem num path rc sync time";

/// Types that are often imported from the modules that do have traits.
const TYPES: &str = "Arguments BufReader BufWriter Bytes Chain Chars ControlFlow Cow Cursor \
    ErrorKind ExitCode Formatter Lines Ordering Peekable Range RangeInclusive Reverse \
    SplitAsciiWhitespace SplitWhitespace Stdin StdinLock Stdout StdoutLock Take";

/// Traits that are often imported, each with its methods and the macros that call them.
const METHODS: [(&str, &str); 9] = [
    ("BufRead", "consume fill_buf lines read_line read_until skip_until split"),
    ("Debug", "fmt"),
    ("Display", "fmt"),
    ("FromIterator", "from_iter"),
    ("FromStr", "from_str"),
    ("Read", "by_ref bytes chain read read_exact read_to_end read_to_string read_vectored take"),
    ("TryFrom", "try_from"),
    ("TryInto", "try_into"),
    ("Write", "by_ref flush write write_all write_char write_fmt write_str write_vectored writeln"),
];

/// Whether a path can start with this name, with no import and no dependency.
pub fn provides(name: &str) -> bool {
    CRATES.contains(&name) || [TOOLS, PRIMITIVES, PRELUDE].iter().any(|list| lists(list, name))
}

/// Whether the outside item at `path` may be a trait with a method for which `is_called` holds.
pub fn may_lend_methods(path: &[&str], is_called: impl Fn(&str) -> bool) -> bool {
    let Some(name) = path.last() else { return false };
    if let Some((_, methods)) = METHODS.iter().find(|(known, _)| known == name) {
        return methods.split(' ').any(is_called);
    }
    let in_plain_module = path.get(1).is_some_and(|module| lists(MODULES_WITHOUT_TRAITS, module));
    is_camel_case(name) && !in_plain_module && !lists(TYPES, name)
}

fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}
