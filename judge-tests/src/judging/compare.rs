//! Compares an answer with the expected one, in linear time, and describes the first difference.

use super::rules::Rules;
use crate::text::excerpt;
use std::cell::LazyCell;

/// Lets a difference of exactly the tolerance pass, though neither is exact in binary.
const ROUNDING: f64 = 1.0 + 1e-6;
/// A hint names the first of these that would let an answer pass.
const HINTED_TOLERANCES: [f64; 4] = [1e-9, 1e-6, 1e-4, 1e-3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Only line endings and the final newline may differ.
    Exact,
    Tokens,
    /// Tokens, with numbers within this absolute or relative error.
    Tolerance(f64),
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub method: Method,
    pub ignore_case: bool,
    /// The problem's own checker may accept a line that differs.
    pub rules: Option<&'static dyn Rules>,
}

impl Comparison {
    pub fn compare(self, input: &[u8], expected: &[u8], answer: &[u8]) -> Result<(), String> {
        let by_lines = || self.compare_lines(input, expected, answer);
        if self.method == Method::Exact {
            return by_lines();
        }
        let by_tokens = self.compare_tokens(expected, answer);
        by_tokens.or_else(|difference| by_lines().map_err(|_| difference))
    }

    /// The fewest further options that would let a rejected answer pass, if any would.
    pub fn remedy(self, input: &[u8], expected: &[u8], answer: &[u8]) -> Option<String> {
        let mut methods = vec![(String::new(), self.method)];
        if self.method == Method::Exact {
            methods.push(("--compare tokens".into(), Method::Tokens));
        }
        // A tolerance that the user chose is the statement's, and whole numbers must be exact.
        if !matches!(self.method, Method::Tolerance(_)) && !whole_numbers_differ(expected, answer) {
            let hint = |error| (format!("--tolerance {error:e}"), Method::Tolerance(error));
            methods.extend(HINTED_TOLERANCES.map(hint));
        }
        let cases = [("", self.ignore_case), (" --ignore-case", true)];
        methods.into_iter().find_map(|(option, method)| {
            let (further, _) = cases.into_iter().find(|&(_, ignore_case)| {
                Comparison { method, ignore_case, ..self }.compare(input, expected, answer).is_ok()
            })?;
            Some((option + further).trim_start().into())
        })
    }

    fn compare_lines(self, input: &[u8], expected: &[u8], answer: &[u8]) -> Result<(), String> {
        let checker = LazyCell::new(|| self.rules?.checker(&String::from_utf8_lossy(input)));
        let is_same = |(expected, actual)| self.is_same(expected, actual);
        for ((expected, actual), index) in side_by_side(lines(expected), lines(answer)).zip(0..) {
            if expected.zip(actual).is_some_and(is_same) {
                continue;
            }
            let rule = match (expected, actual, &*checker) {
                (Some(expected), Some(actual), Some(checker)) => {
                    let [expected, actual] = [expected, actual].map(String::from_utf8_lossy);
                    let Err(rule) = checker(index, &expected, &actual) else { continue };
                    format!(": {rule}")
                }
                _ => String::from(" differs"),
            };
            let heading = format!("line {}{rule}", index + 1);
            return Err(difference(&heading, [expected, actual], "line"));
        }
        Ok(())
    }

    fn compare_tokens(self, expected: &[u8], answer: &[u8]) -> Result<(), String> {
        for (pair, number) in side_by_side(tokens(expected), tokens(answer)).zip(1_usize..) {
            if let (Some((expected, _)), Some((actual, _))) = pair {
                let is_near = || matches!(self.method, Method::Tolerance(it) if is_close(expected, actual, it));
                if self.is_same(expected, actual) || is_near() {
                    continue;
                }
            }
            let line = pair.1.map_or(String::new(), |(_, line)| format!(", on line {line},"));
            let texts = [pair.0, pair.1].map(|token| token.map(|(text, _)| text));
            return Err(difference(&format!("token {number}{line} differs"), texts, "token"));
        }
        Ok(())
    }

    fn is_same(self, expected: &[u8], actual: &[u8]) -> bool {
        if self.ignore_case { expected.eq_ignore_ascii_case(actual) } else { expected == actual }
    }
}

/// Whether two texts differ at most in their line endings and final newline.
pub fn is_same_text(one: &[u8], other: &[u8]) -> bool {
    lines(one).eq(lines(other))
}

fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let number =
        |token| String::from_utf8_lossy(token).parse().ok().filter(|it: &f64| it.is_finite());
    number(expected).zip(number(actual)).is_some_and(|(expected, actual)| {
        (expected - actual).abs() <= tolerance * ROUNDING * expected.abs().max(1.0)
    })
}

fn whole_numbers_differ(expected: &[u8], answer: &[u8]) -> bool {
    let is_whole = |token: &[u8]| token.iter().all(|byte| b"+-0123456789".contains(byte));
    let mut pairs = tokens(expected).zip(tokens(answer));
    pairs.any(|((expected, _), (actual, _))| {
        expected != actual && is_whole(expected) && is_whole(actual)
    })
}

fn difference(heading: &str, texts: [Option<&[u8]>; 2], unit: &str) -> String {
    let [expected, actual] =
        excerpt::differing(texts).map(|it| it.unwrap_or(format!("(no such {unit})")));
    format!("{heading}\nexpected: {expected}\nactual:   {actual}")
}

/// Each token comes with the number of its line.
fn tokens(text: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let is_space = |byte: &u8| byte.is_ascii() && char::from(*byte).is_whitespace();
    text.split(|&byte| byte == b'\n').zip(1..).flat_map(move |(line, number)| {
        line.split(is_space).filter(|token| !token.is_empty()).map(move |token| (token, number))
    })
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    // A lone newline counts as an empty text, since the final newline may differ.
    let text = if matches!(text, b"\n" | b"\r\n") { &[] } else { text };
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line))
}

/// Pairs the items of two sequences, until both have ended.
fn side_by_side<T>(
    mut left: impl Iterator<Item = T>,
    mut right: impl Iterator<Item = T>,
) -> impl Iterator<Item = (Option<T>, Option<T>)> {
    let pairs = std::iter::repeat_with(move || (left.next(), right.next()));
    pairs.take_while(|(left, right)| left.is_some() || right.is_some())
}

#[cfg(test)]
mod tests {
    use super::Method::{Exact, Tokens, Tolerance};
    use super::*;

    fn judged(method: Method, expected: &str, answer: &str) -> Result<(), String> {
        let comparison = Comparison { method, ignore_case: false, rules: None };
        comparison.compare(b"", expected.as_bytes(), answer.as_bytes())
    }

    #[test]
    fn the_remedy_is_the_least_that_is_needed() {
        let remedy = |method, ignore_case, answer: &str| {
            Comparison { method, ignore_case, rules: None }.remedy(b"", b"YES 1", answer.as_bytes())
        };
        for (method, ignore_case, answer, options) in [
            (Exact, false, "YES 1 ", Some("--compare tokens")),
            (Exact, false, "Yes 1", Some("--ignore-case")),
            (Exact, false, "Yes\n1", Some("--compare tokens --ignore-case")),
            (Exact, true, "Yes\n1", Some("--compare tokens")),
            (Tolerance(0.1), false, "yes\n1.01", Some("--ignore-case")),
            (Exact, false, "NO 1", None),
            (Exact, false, "YES 1.0", Some("--tolerance 1e-9")),
            (Tokens, false, "yes 0.9999999", Some("--tolerance 1e-6 --ignore-case")),
            (Tokens, false, "YES 1.1", None),
            (Tolerance(1e-9), false, "YES 0.9999999", None),
        ] {
            assert_eq!(remedy(method, ignore_case, answer).as_deref(), options, "{answer:?}");
        }
    }

    #[test]
    fn no_tolerance_is_hinted_for_whole_numbers() {
        let comparison = Comparison { method: Tokens, ignore_case: false, rules: None };
        assert_eq!(comparison.remedy(b"", b"0.5 1000000007", b"0.50 1000000008"), None);
    }

    #[test]
    fn exact_forgives_only_line_endings() {
        for answer in ["a b\nc\n", "a b\nc", "a b\r\nc\r\n"] {
            assert_eq!(judged(Exact, "a b\r\nc\n", answer), Ok(()));
        }
        for answer in [
            "a b \nc\n",
            "a b\nc ",
            " a b\nc",
            "a  b\nc",
            "a b\nc\n\n",
            "a b\rc",
            "A b\nc",
            "a b",
            "",
        ] {
            assert!(judged(Exact, "a b\nc\n", answer).is_err(), "{answer:?}");
        }
        assert_eq!(judged(Exact, "", "\n"), Ok(()));
    }

    #[test]
    fn tokens_forgive_only_white_space() {
        assert_eq!(judged(Tokens, "a b\n1\n", "\n a\r\n\x0b\tb 1 \n\n"), Ok(()));
        for (answer, difference) in [
            ("a\nb\n1.0", "token 3, on line 3, differs\nexpected: \"1\"\nactual:   \"1.0\""),
            ("a b", "token 3 differs\nexpected: \"1\"\nactual:   (no such token)"),
            ("a b 1 2", "token 4, on line 1, differs\nexpected: (no such token)\nactual:   \"2\""),
        ] {
            assert_eq!(judged(Tokens, "a b\n1\n", answer).unwrap_err(), difference);
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_for_finite_numbers() {
        let is_match = |(expected, answer)| judged(Tolerance(1e-6), expected, answer).is_ok();
        let near = [
            ("0.3", "0.300001"),
            ("-2e9", "-2000001999"),
            ("0", "-1e-7"),
            ("x  1", "x 1."),
            ("nan", "nan"),
        ];
        let far = [
            ("0.3", "0.3000011"),
            ("2e9", "2000002100"),
            ("1", "NaN"),
            ("nan", "1"),
            ("inf", "1"),
            ("1", "1e999"),
            ("1", "1x"),
            ("x", "X"),
        ];
        assert_eq!(near.map(is_match), [true; 5]);
        assert_eq!(far.map(is_match), [false; 8]);
    }
}
