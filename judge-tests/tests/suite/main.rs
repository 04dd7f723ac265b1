//! One test program, so that it is linked once and its tests share the cores.

mod bad_input;
mod bundled_helpers;
mod bundles;
mod cases;
mod checkers;
mod flags;
mod full_disk;
mod helpers;
mod interactive;
mod languages;
mod messages;
mod paste;
mod references;
mod renaming;
mod reuse;
mod scripts;
mod search;
mod solutions;
mod stress;
mod support;
mod template;
mod typed_input;
mod validators;
mod verdicts;
