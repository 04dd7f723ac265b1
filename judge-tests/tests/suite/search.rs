//! What the search promises beyond a right answer.

use common::puzzle::Puzzle;
use common::search::find_keys;

fn count_keys(input: &str, wanted: usize, guesses: u64) -> Option<usize> {
    find_keys(&Puzzle::read(input.as_bytes()).unwrap(), wanted, guesses).map(|keys| keys.len())
}

#[test]
fn it_stops_at_the_keys_wanted_or_gives_up() {
    let input = "x y.\n3\na\ni\no\n";
    assert_eq!(count_keys(input, 0, u64::MAX), Some(0));
    assert_eq!(count_keys(input, 2, u64::MAX), Some(2));
    assert_eq!(count_keys(input, 9, u64::MAX), Some(6));
    assert_eq!(count_keys(input, 9, 3), None);
}

#[test]
fn it_sees_that_13_letters_do_not_fit_into_12() {
    // The doubled letters may be anything, so counting all the options together shows nothing.
    let singles = ('a'..='l').map(String::from);
    let words: Vec<String> = singles.chain(('a'..='z').map(|c| format!("{c}{c}"))).collect();
    let input =
        format!("a b c d e f g h i j k l m yy zz.\n{}\n{}\n", words.len(), words.join("\n"));
    assert_eq!(count_keys(&input, 1, 100_000), Some(0));
}
