//! Cases as people have them: each layout, stray files, rival answers, and a typed input.

use crate::support::{Desk, Ran};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

const CAT: &str = "check echo --source cat --cases";

fn desk() -> Desk {
    let desk = Desk::with_echo();
    desk.script("cat", "cat");
    desk
}

#[test]
fn each_layout_is_read_as_a_folder_and_as_one_file() {
    for (input, answer) in [
        ("a.IN", "a.Out"),
        ("a.b.in", "a.b.ANS"),
        ("in/a", "out/a"),
        ("in/01", "out/01"),
        ("in/a.b", "out/a.b"),
        ("in/a.txt", "out/a.TXT"),
        ("deep/in/a.in", "deep/out/a.out"),
        ("in/a.in", "out/a.in"),
        ("input1.txt", "output1.txt"),
        ("input02.TXT", "output02.Txt"),
        ("01", "01.a"),
        ("tests/7", "tests/7.A"),
        ("out/7", "out/7.a"),
        ("input/input00.txt", "output/output00.txt"),
        ("deep/INPUT/INPUT00.TXT", "deep/OUTPUT/OUTPUT00.TXT"),
        ("Input/a.txt", "Output/a.txt"),
        ("in/input1.txt", "out/input1.txt"),
        ("in/1.txt", "out/1.out"),
        ("in/a.b", "out/a.b.ans"),
        ("a.inp", "a.out"),
        ("01/SUM.INP", "01/SUM.OUT"),
        (".kept/a.in", ".kept/a.out"),
        ("in7", "out7"),
        ("in7.in", "out7.in"),
        ("in1.txt", "ans1.txt"),
        ("in_1.txt", "out_1.txt"),
        ("A_input0.txt", "A_output0.txt"),
        ("all_in_2-Input-3b.TXT", "all_in_2-Ans-3b.txt"),
        ("in/in_1.txt", "out/out_1.txt"),
        ("A.in1", "A.ans1"),
        ("task.in.1a", "task.out.1a"),
        ("TASK.IN.10", "TASK.out.10"),
        ("in/A.in1", "out/A.out1"),
        ("in/a.in.1", "out/a.in.1.out"),
    ] {
        let (desk, [input, answer]) = (desk(), [input, answer].map(|it| format!("cases/{it}")));
        desk.write(&input, "same").write(&answer, "same").write("cases/in/.DS_Store", "");
        let ran = desk.judge(&format!("{CAT} cases"));
        assert!(!ran.expect(0, &["1 accepted"]).stdout.contains("not used"), "{}", ran.stdout);
        desk.write(&answer, "other").judge(&format!("{CAT} {input}")).expect(1, &["WA "]);
    }
}

#[test]
fn a_lone_file_is_a_stray_among_plain_cases_and_a_fault_elsewhere() {
    let desk = desk();
    desk.case("plain/in/1", "a", "a");
    for stray in ["2024", "input1.txt", "input.txt", "output.txt", "in/notes", "OLD.IN", "._1.in"] {
        desk.write(&format!("plain/{stray}"), stray);
    }
    desk.judge(&format!("{CAT} plain")).expect(0, &["1 accepted", "6 files not used"]);
    desk.write("polygon/01", "a").write("polygon/01.a", "a").write("polygon/02", "b");
    desk.judge(&format!("{CAT} polygon")).expect(1, &["AC   01", "--   02"]);
}

#[test]
fn layouts_mix_and_nest_and_the_first_answer_counts() {
    let desk = desk();
    desk.case("cases/sample", "a", "a").write("cases/in/easy/1.txt", "b");
    desk.write("cases/out/easy/1.out", "c").write("cases/in/easy/1.out", "b");
    desk.write("cases/input1.txt", "d").write("cases/output1.txt", "d");
    desk.write("cases/input1.out", "what some program printed");
    desk.judge(&format!("{CAT} cases")).expect(
        1,
        &["WA   in/easy/1", "2 accepted, 1 failed", r#"used: "in/easy/1.out", "input1.out""#],
    );
    desk.judge(&format!("{CAT} cases/in")).expect(1, &["WA   easy/1"]);
}

#[test]
fn a_folder_above_the_cases_is_no_part_of_their_layout() {
    let desk = desk();
    desk.case("in/cases/1", "a", "a").write("in/cases/notes", "a").write("out/cases/notes", "b");
    desk.judge(&format!("{CAT} in/cases")).expect(0, &["1 accepted", r#"used: "notes""#]);
}

#[test]
fn every_other_file_is_named_in_one_line_and_fails_nothing() {
    let desk = desk();
    desk.write("cases/01", "a").write("cases/01.a", "a");
    for name in ["2.out", "a\nb", "deep/3.dat", "out/04", ".notes", ".git/HEAD", ".old/07"] {
        desk.write(&format!("cases/{name}"), "");
    }
    symlink("nowhere", desk.path("cases/dangling")).unwrap();
    symlink("..", desk.path("cases/deep/loop")).unwrap();
    let line =
        r#"  6 files not used: "2.out", "a\nb", "dangling", "deep/3.dat", "deep/loop", "out/04""#;
    desk.judge(&format!("{CAT} cases")).expect(0, &["1 accepted", &format!("\n{line}\n")]);
    for number in 10..40 {
        desk.write(&format!("many/{number}.dat"), "");
    }
    desk.judge(&format!("{CAT} many")).expect(1, &["30 files not used", "\"19.dat\", ...\n"]);
}

#[test]
fn an_input_named_like_its_neighbours_answer_is_still_an_input() {
    let desk = desk();
    for name in ["in1.txt", "out1.txt"] {
        desk.write(&format!("cases/in/{name}"), name).write(&format!("cases/out/{name}"), name);
    }
    desk.judge(&format!("{CAT} cases")).expect(0, &["2 accepted"]);
}

#[test]
fn groups_named_in_and_out_keep_their_own_answers() {
    let desk = desk();
    for group in ["in", "out"] {
        desk.write(&format!("cases/{group}/input7.txt"), group);
        desk.write(&format!("cases/{group}/output7.txt"), group);
    }
    desk.judge(&format!("{CAT} cases")).expect(0, &["2 accepted"]);
}

#[test]
fn a_leftover_that_could_be_the_answer_must_agree_with_it() {
    for (input, answer, leftover) in [
        ("in/1.in", "in/1.out", "out/1.out"),
        ("in/1.in", "out/1.ans", "out/1.out"),
        ("in/1.txt", "out/1.txt", "out/1.out"),
        ("in/2", "out/2", "out/2.ans"),
        ("input3.txt", "output3.txt", "output3.out"),
        ("in1.txt", "out1.txt", "ans1.txt"),
        ("A.in1", "A.ans1", "A.out1"),
    ] {
        let (desk, [input, answer, leftover]) =
            (desk(), [input, answer, leftover].map(|it| format!("cases/{it}")));
        desk.write(&input, "a").write(&answer, "a").write(&leftover, "a");
        assert!(
            !desk
                .judge(&format!("{CAT} cases"))
                .expect(0, &["1 accepted"])
                .stdout
                .contains("not used")
        );
        desk.write(&leftover, "b");
        for place in ["cases", &input] {
            desk.judge(&format!("{CAT} {place}"))
                .expect(1, &[&format!("{answer} and {leftover} differ")]);
        }
    }
}

#[test]
fn a_file_is_used_once_even_from_outside_the_cases() {
    let desk = desk();
    desk.write("cases/in/2.in", "a").case("cases/out/2", "a", "a");
    desk.judge(&format!("{CAT} cases")).expect(1, &["--   in/2", "AC   out/2"]);
    for place in ["cases/in", "cases/in/2.in"] {
        desk.judge(&format!("{CAT} {place}")).expect(1, &["--   2", "no expected output"]);
    }
}

#[test]
fn cases_named_in_and_out_and_their_notes_make_no_pair() {
    let desk = desk();
    for name in ["all_in", "all_out", "in_1", "out_1", "in2", "out2"] {
        desk.case(&format!("flat/{name}"), name, name).write(&format!("flat/{name}.desc"), name);
        desk.write(&format!("twin/in/{name}.txt"), name)
            .write(&format!("twin/out/{name}.txt"), name);
    }
    for name in ["all_in.txt", "all_out.txt", "main1.txt", "maout1.txt"] {
        desk.write(&format!("flat/{name}"), name);
    }
    desk.judge(&format!("{CAT} flat")).expect(0, &["6 accepted", "10 files not used"]);
    desk.judge(&format!("{CAT} twin")).expect(0, &["6 accepted"]);
    desk.judge(&format!("{CAT} twin/in/in_1.txt")).expect(0, &["1 accepted"]);
}

#[test]
fn names_that_differ_in_letter_case_or_in_stray_bytes_are_other_cases() {
    let desk = desk();
    desk.case("cases/a", "a", "a").write("cases/A.in", "b");
    for name in [&b"\xe8.in"[..], b"\xe9.out"] {
        fs::write(desk.path("cases").join(OsStr::from_bytes(name)), "a").unwrap();
    }
    desk.judge(&format!("{CAT} cases")).expect(1, &["1 accepted, 2 failed", "--   A"]);
}

#[test]
fn an_answer_that_lacks_its_input_is_no_case() {
    let desk = desk();
    desk.write("cases/input/01", "a").write("cases/output/01", "a").write("cases/output/02", "b");
    desk.judge(&format!("{CAT} cases")).expect(0, &["1 accepted", r#"used: "output/02""#]);
}

#[test]
fn links_to_files_and_folders_are_followed() {
    let desk = desk();
    desk.case("elsewhere/1", "a", "b").write("cases/2.out", "a");
    symlink("../elsewhere", desk.path("cases/linked")).unwrap();
    symlink("../elsewhere/1.in", desk.path("cases/2.in")).unwrap();
    desk.judge(&format!("{CAT} cases")).expect(1, &["AC   2", "WA   linked/1"]);
}

#[test]
fn any_spelling_of_a_path_reads_the_same_cases() {
    let desk = desk();
    desk.case("flat/1", "a", "a").write("twin/in/1.txt", "a").write("twin/out/1.txt", "a");
    ["flat/sub", "twin/in/sub"].iter().for_each(|it| fs::create_dir(desk.path(it)).unwrap());
    fs::create_dir(desk.path("linked")).unwrap();
    desk.write("questions/1.txt", "a").write("replies/1.txt", "a");
    for (link, folder) in
        [("alias", "twin/in"), ("linked/in", "questions"), ("linked/out", "replies")]
    {
        symlink(desk.path(folder), desk.path(link)).unwrap();
    }
    for (here, places) in [
        ("flat/sub", &["..", "../", "../.", "../1.in", "../sub/../1.in", "../../flat/sub/.."][..]),
        ("twin/in/sub", &["..", "../1.txt", "../..", "../../out/../in/"]),
        ("twin/in", &[".", "1.txt", "./1.txt"]),
        ("", &["alias", "alias/1.txt", "alias/..", "linked/in", "linked/in/1.txt"]),
    ] {
        for place in places {
            let mut judge = desk.command(&format!("check echo --cases {place} --source"));
            Ran::of(judge.arg(desk.path("cat")).current_dir(desk.path(here)))
                .expect(0, &["1 accepted"]);
        }
    }
}

#[test]
fn cases_run_in_natural_order_and_the_summary_names_the_slowest() {
    let desk = desk();
    let names = ["1", "2", "03", "10", "a2", "a10", "g2/9", "g10/1"];
    for name in names {
        desk.case(&format!("cases/{name}"), name, name);
    }
    desk.script("cat", "read n; [ $n != 10 ] || while :; do :; done; echo $n");
    let ran = desk.judge(&format!("{CAT} cases"));
    let rows = ran.stdout.lines().filter(|line| line.contains(" ms  "));
    assert_eq!(rows.map(|row| row.split_whitespace().nth(1).unwrap()).collect::<Vec<_>>(), names);
    let summary = ran.stdout.lines().last().unwrap();
    assert!(summary.starts_with("7 accepted, 1 failed; slowest: "), "{summary}");
    assert!(summary.ends_with(" ms on 10 (echo)"), "{summary}");
}

#[test]
fn two_answers_must_agree() {
    let desk = desk();
    desk.case("cases/1", "wrong", "wrong").write("cases/1.ans", "right");
    desk.judge(&format!("{CAT} cases")).expect(1, &["--   1  cases/1.ans and cases/1.out differ"]);
    desk.write("cases/1.ans", "wrong\r\n").judge(&format!("{CAT} cases")).expect(0, &[]);
    desk.write("cases/1.ans", "wrong ")
        .judge(&format!("{CAT} cases --compare tokens"))
        .expect(0, &[]);
    desk.script("any-w", "grep -q w $2").write("cases/1.ans", "word");
    desk.judge(&format!("{CAT} cases --checker any-w")).expect(0, &[]);
}

#[test]
fn two_answers_agree_only_if_each_is_accepted_against_the_other() {
    let desk = desk();
    desk.script("at-most", "[ $(cat $2) -le $(cat $3) ]");
    for [answer, rival] in [["5", "3"], ["3", "5"]] {
        desk.case("cases/1", "3", rival).write("cases/1.ans", answer);
        for flags in ["--checker at-most", "--tolerance 0.5", "--tolerance 0.9 --checker at-most"] {
            desk.judge(&format!("{CAT} cases {flags}")).expect(1, &["1.out differ"]);
        }
    }
    // This answer is only a hint for the checker, and no output.
    desk.script("hinted", "cmp -s $1 $2").case("cases/1", "3", "a hint\n");
    desk.write("cases/1.ans", "a hint\r\n");
    desk.judge(&format!("{CAT} cases --checker hinted")).expect(0, &[]);
}

#[test]
fn a_typed_input_is_run_under_the_limits_and_shown() {
    let desk = desk();
    desk.script("sleeps", "cat; sleep 600").write("typed", "line\n".repeat(99));
    let run = |words| Ran::of(desk.command(words).stdin(File::open(desk.path("typed")).unwrap()));
    let ran = run("check echo --source cat --cases -");
    ran.expect(0, &["--   typed", "0 accepted, 0 failed, 1 not judged"]);
    assert_eq!(ran.stdout.matches(" line\n").count(), 99);
    assert!(!run("check echo --cases -").expect(0, &[]).stdout.contains("ready to paste"));
    run("check echo --source sleeps --cases - --time-limit 0.1").expect(1, &["TLE  typed"]);
}

#[test]
fn a_marked_file_reaches_every_program_as_plain_utf8() {
    let desk = desk();
    let marked = "\u{feff}é 1\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    desk.write("clean", "é 1\n");
    let same =
        format!("for file; do cmp -s $file '{}' || exit 1; done", desk.path("clean").display());
    desk.script("same", &same).script("talks", &format!("cat $1; exec >&-; cat >$2; {same}"));
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), Vec::from(marked)] {
        desk.write("cases/1.in", &bytes).write("cases/1.ans", &bytes).write("cases/1.out", &bytes);
        for flags in ["", " --checker same", " --interactor talks --checker same"] {
            desk.judge(&format!("{CAT} cases{flags}")).expect(0, &["1 accepted"]);
        }
        let typed = File::open(desk.path("cases/1.in")).unwrap();
        Ran::of(desk.command(&format!("{CAT} -")).stdin(typed)).expect(0, &["   é 1\n"]);
    }
}

#[test]
fn other_bytes_pass_unchanged() {
    let desk = desk();
    desk.write("cases/1.in", b"caf\xe9").write("cases/1.out", "63 61 66 e9");
    desk.script("cat", "od -An -tx1")
        .judge(&format!("{CAT} cases --compare tokens"))
        .expect(0, &[]);
}
