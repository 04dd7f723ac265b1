//! Makes a problem's bundle, in the style that its source limit allows.

use super::options::Options;
use super::paste;
use crate::building::{cargo, compiler::Source, diagnostics, origins::Origins, second_opinion};
use crate::judging::verdict::Verdict;
use crate::report::console::{self, say};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::{pasted_size, short_path};
use bundler::{Bundle, Style};

/// With the bundle comes what the heading says of its style. If there can be no bundle, this prints
/// the problem's heading and the cause.
pub fn make(options: &Options) -> Result<(Origins, String), Stop> {
    let (bundle, style, note) = fitting_bundle(options).or_else(|error| {
        let from_rustc = rustcs_opinion(options, &error)?;
        say(&options.problem);
        rows::say_fault(Verdict::CompileError, "", &error.to_string());
        console::say_detail(&from_rustc);
        Err(Stop::NotBuilt)
    })?;
    let (name, workspace) = (paste::name(&options.problem), options.workspace.clone());
    Ok((Origins { bundle, style, name, workspace }, note))
}

/// What rustc first says of the file that the bundler could not read, if that is why it refused.
/// The later errors may come only of the file's being alone.
pub fn rustcs_opinion(options: &Options, refusal: &bundler::Error) -> Result<String, Stop> {
    let Some(file) = refusal.unreadable_file() else { return Ok(String::new()) };
    let file = &options.workspace.join(file);
    let source = Source { file, name: &short_path(file), pasted: None };
    let [_, errors] = diagnostics::sort(&options.compiler.build(&source, &options.target())?, None);
    Ok(diagnostics::shortened(errors.split("\n\n").next().unwrap_or_default()))
}

/// What Cargo can add to the `errors` of a bundle.
pub fn cargos_opinion(options: &Options, errors: &str) -> String {
    console::progress(&format!("compiling {} with Cargo", options.problem));
    let Some(messages) = cargo::errors(&options.folder(), &options.target()) else {
        return "The crate compiles with Cargo, but its bundle does not. Unless an option such as\n\
                --edition, --rustc or --cfg is the cause, the fault is the bundler's."
            .into();
    };
    let further = second_opinion::further_errors(&messages, errors, &options.workspace);
    if further.is_empty() {
        return further;
    }
    format!("\nCargo, which sees all of common, also says:\n{}", diagnostics::shortened(&further))
}

/// The full bundle if it is wanted and fits the source limit, and otherwise the compact one.
fn fitting_bundle(options: &Options) -> Result<(Bundle, Style, String), bundler::Error> {
    let bundle = |style| Bundle::new(&options.workspace, &options.problem, style);
    let mut note = String::from(", compact");
    if !options.compact {
        let full = bundle(Style::Full)?;
        let (size, limit) = (pasted_size(full.text().as_bytes()), options.source_limit);
        if size <= limit {
            return Ok((full, Style::Full, String::new()));
        }
        note += &format!(", as the whole one counts as {size} and the limit is {limit}");
    }
    Ok((bundle(Style::Compact)?, Style::Compact, note))
}
