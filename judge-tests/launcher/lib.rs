//! An empty crate, in a workspace of its own, through which the scripts build the judge and the
//! bundler. Cargo then reads no problem's manifest, so a problem that is half made or freshly
//! copied cannot stop the others. Nor does it look up the dev-dependencies, which needs a network.
