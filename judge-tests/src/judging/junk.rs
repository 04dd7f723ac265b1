//! Outputs that no sound checker accepts all of. They expose one that accepts everything.

/// The two numbers differ in sign and in parity, so that hardly any problem allows both.
const NUMBERS: [&str; 2] = ["1987654322", "-1876543211"];
const TEXTS: [&str; 2] = ["junk ?! junk\n", ""];

/// Every kind of junk, for a case with this answer.
pub fn outputs(answer: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    numbers_like(answer).into_iter().chain(TEXTS.map(Vec::from))
}

/// The text with a huge number in place of each token, and then with a hugely negative one. A
/// checker can still parse those.
pub fn numbers_like(text: &[u8]) -> [Vec<u8>; 2] {
    let text = String::from_utf8_lossy(text);
    let widths = text.trim().split('\n').map(|line| line.split_whitespace().count().max(1));
    let line = |number, width| (vec![number; width].join(" ") + "\n").into_bytes();
    NUMBERS.map(|number| widths.clone().flat_map(|width| line(number, width)).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_keep_the_shape_of_the_text() {
        let [positive, negative] = super::numbers_like(b"YES\r\n1 2\r\n");
        assert_eq!(positive, b"1987654322\n1987654322 1987654322\n");
        assert!(negative.starts_with(b"-1876543211\n-"));
        assert_eq!(super::numbers_like(b"")[0], b"1987654322\n");
    }
}
