//! The fourth stage: which items of `common` the problem can reach.
//!
//! ```text
//! fn main() { common::Grid::new(); }
//!
//! pub struct Grid;                          kept, as main names it
//! impl Grid { pub fn new() {}         =>    kept, as main mentions Grid::new
//!             pub fn flip() {} }            dropped
//! impl Drop for Grid { … }                  kept, as it applies to Grid without being named
//! ```
//!
//! It works like a garbage collector's marking, with the problem's items as the roots. Whatever is
//! in doubt is kept: too much costs only bytes, but too little breaks the bundle.
//!
//! Each file imports only from those before it: `named`, `impls`, `traits`, `needs`, `live`.

mod impls;
pub mod live;
mod named;
mod needs;
mod traits;
