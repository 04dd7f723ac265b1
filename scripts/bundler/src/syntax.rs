//! The first stage: text becomes tokens, and tokens become items.
//!
//! ```text
//! /// The side.                       tokens   pub  const  SIDE  :  u8  =  3  ;  impl  Square  { …
//! pub const SIDE: u8 = 3;       =>    items    a value named SIDE, with the comment above it
//! impl Square { … }                            an impl with no trait
//! ```
//!
//! Expressions and types are never parsed. Later stages look at the tokens around a word to see
//! how it is used, which works inside macros too. Nothing here looks beyond one file.
//!
//! Each file imports only from those before it: `keywords`, `lexer`, `source`, `token`, `context`,
//! `attributes`, `conditions`, `imports`, `items`, `switched_off`.

pub mod attributes;
pub mod conditions;
pub mod context;
pub mod imports;
pub mod items;
pub mod keywords;
pub mod lexer;
pub mod source;
pub mod switched_off;
pub mod token;
