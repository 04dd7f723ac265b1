//! Bad input ends in one short line that names the cause.

use crate::solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION, solve};
use crate::support::{PROBLEMS, error, sample};
use judge_tests::random::Random;
use std::io::{self, Read};

#[test]
fn each_cause_is_named() {
    let long_word = format!("{}.\n1\na\n", "ab".repeat(500));
    let inputs = [
        (KAOHSIUNG, ""),
        (KAOHSIUNG, "red\nfox\nuhgira\n0\n"),
        (KAOHSIUNG, "red\nfox\nuhgira\n0\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n"),
        (AGENT_X, "\u{feff} \n\n"),
        (AGENT_X, "Xyy\n"),
        (AGENT_X, "Xyy\nTOO\n"),
        (AGENT_X, "\nXyy\n\n-1\u{1b}\nTOO\n"),
        (AGENT_X, "Xyy x'y\n2\nTOO\nTO\n"),
        (SUBSTITUTION, &long_word),
        (SUBSTITUTION, "xy yx.\n2\nat\nto\n"),
    ];
    let row = |(problem, input): (&str, &str)| {
        format!("{problem} {:?}\n  {}\n", &input[..input.len().min(24)], error(problem, input))
    };
    insta::assert_snapshot!(inputs.map(row).concat());
}

#[test]
fn endless_input_is_refused_at_the_limit() {
    // The limit falls inside a UTF-16 character.
    for (problem, mark) in [(KAOHSIUNG, &b""[..]), (SUBSTITUTION, b""), (AGENT_X, b"\xff\xfe")] {
        let error = solve(problem, mark.chain(io::repeat(b'a'))).unwrap_err();
        assert_eq!(error.0, "the input is over the limit of 64 MiB");
    }
}

#[test]
fn the_limit_is_exactly_64_mib() {
    let (head, tail) = (&b"red\n"[..], &b"\n\nuhg\n0\n"[..]);
    let filler = (64 << 20) - (head.len() + tail.len()) as u64;
    let of_size =
        |extra| solve(KAOHSIUNG, head.chain(io::repeat(b'#').take(filler + extra)).chain(tail));
    assert_eq!(of_size(0).unwrap(), b"k=3: red\n");
    assert!(of_size(1).is_err());
}

#[test]
fn mutated_samples_end_in_an_answer_or_a_clean_error() {
    let pieces: [&[u8]; 12] = [
        b"\n",
        b"\r",
        b" ",
        b"0",
        b"9",
        b"'",
        b"a",
        b"Z",
        b"\0",
        b"\xff\xfe",
        b"\xc2\xa0",
        b"\xe2\x80",
    ];
    for problem in PROBLEMS {
        let mut random = Random::new(1);
        let (mut answers, mut errors) = (0, 0);
        let [clean, _] = sample(problem);
        for _ in 0..3000 {
            let mut input = clean.clone().into_bytes();
            for _ in 0..random.within(1..=4) {
                let start = random.within(0..=input.len());
                let end = input.len().min(start + random.pick(&[0, 0, 1, 2, 30]));
                input.splice(start..end, random.pick(&pieces).repeat(*random.pick(&[0, 1, 1, 20])));
            }
            match solve(problem, &input[..]) {
                Ok(answer) => {
                    assert!(answer.is_empty() || answer.ends_with(b"\n"), "{input:?}");
                    answers += 1;
                }
                Err(error) => {
                    assert!(
                        error.0.len() < 300 && !error.0.contains(char::is_control),
                        "{error:?}"
                    );
                    errors += 1;
                }
            }
        }
        assert!(answers > 100 && errors > 100, "{problem}: {answers} answers, {errors} errors");
    }
}
