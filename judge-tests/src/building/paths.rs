//! Spells the paths in a compiler's message as the user's file would, in one pass over each line.
//! In a bundle `common` is a module, so rustc's own spelling would fail under Cargo.
//!
//! ```text
//! in the problem    crate::common::grid    becomes    common::grid
//! in common         crate::common::grid    becomes    crate::grid
//! ```

use std::ops::Range;

const CRATE: &str = "crate::";
const COMMON: &str = "common::";

/// Takes the lines of one message in order.
#[derive(Default)]
pub struct Respeller {
    /// The columns that the last line of code has lost. The marks under it must lose them too.
    cuts_above: Vec<Range<usize>>,
}

impl Respeller {
    pub fn line(&mut self, line: &str, is_in_problem: bool) -> String {
        if !line.trim_start().starts_with('|') {
            self.cuts_above = extra_segments(line, is_in_problem);
            return without(line, &self.cuts_above);
        }
        let is_only_marks = |cut: &&Range<usize>| {
            line.get(cut.start..cut.end).is_some_and(|it| it.chars().all(|c| " ^-+~_".contains(c)))
        };
        let cuts = Vec::from_iter(self.cuts_above.iter().filter(is_only_marks).cloned());
        let line = without(line, &cuts);
        without(&line, &extra_segments(&line, is_in_problem))
    }
}

/// The segments that a path has only because of the bundling.
fn extra_segments(line: &str, is_in_problem: bool) -> Vec<Range<usize>> {
    let extra = |(at, _): (usize, &str)| match line[..at].strip_suffix(CRATE) {
        Some(before) if is_in_problem => Some(before.len()..at),
        None if is_in_problem => None,
        None if line[..at].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c)) => None,
        _ => Some(at..at + COMMON.len()),
    };
    line.match_indices(COMMON).filter_map(extra).collect()
}

fn without(line: &str, cuts: &[Range<usize>]) -> String {
    let starts = [0].into_iter().chain(cuts.iter().map(|cut| cut.end));
    let ends = cuts.iter().map(|cut| cut.start).chain([line.len()]);
    starts.zip(ends).map(|(start, end)| &line[start..end]).collect()
}

#[cfg(test)]
mod tests {
    use super::Respeller;

    #[test]
    fn marks_stay_under_their_code() {
        let lines = [
            "7 | let x: u8 = crate::common::a::f(uncommon::N);",
            "  |        --   ^^^^^^^^^^^^^^^^^^^ ---- found `common::a::T`",
        ];
        let respelt = |is_in_problem| {
            let mut respeller = Respeller::default();
            lines.map(|line| respeller.line(line, is_in_problem))
        };
        let in_problem = [
            "7 | let x: u8 = common::a::f(uncommon::N);",
            "  |        --   ^^^^^^^^^^^^ ---- found `common::a::T`",
        ];
        let in_common = [
            "7 | let x: u8 = crate::a::f(uncommon::N);",
            "  |        --   ^^^^^^^^^^^ ---- found `a::T`",
        ];
        assert_eq!([respelt(true), respelt(false)], [in_problem, in_common]);
    }
}
