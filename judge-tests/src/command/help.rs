//! The text of `--help`.

pub const CHECK: &str = "\
usage: scripts/check.sh [PROBLEM...] [OPTION...]

Bundles each problem (all by default), compiles the bundle with rustc -O, and judges
it on the problem's samples. A bundle that passes them is saved in target/submissions/.

  --cases PATH         judge one problem on this folder or input file instead
  --cases -            run one problem on an input from stdin, and show the output";

pub const STRESS: &str = "\
usage: scripts/stress.sh PROBLEM [OPTION...]

Judges the problem's bundle on generated inputs. The first that fails is shrunk
and saved under target/stress/.

  --generator PROGRAM  run with SEED SIZE; prints an input
  --reference PROGRAM  gives the expected answer
  --only NAME          use one built-in generator
  --rounds N           how many inputs (default 200)
  --seed N             the first input's seed (default 1)
  --size N             the first input's size (default 1)
  --max-size N         sizes stop rising here, and seeds go on";

pub const SHARED: &str = "  --source PROGRAM     judge this in place of the bundle
  --compact            judge the compact bundle, even if the full one fits
  --compare HOW        exact (default), or tokens to ignore white space
  --tolerance ERROR    tokens, with this absolute or relative error, below 1
  --ignore-case        take YES for Yes
  --checker PROGRAM    run with INPUT OUTPUT ANSWER; accepts by exit status 0,
                       with nothing printed or a last line that starts with ok
  --interactor PROGRAM talks with the submission, and is run as a checker is
  --convention NAME    how those two are run: testlib (default, as above) or kattis
  --files IN,OUT       judge through these files
  --also-stdin         with --files: the bundle takes stdin and stdout too
  --time-limit SECONDS CPU time for a case (default 2)
  --memory-limit MB    peak memory of the largest process (default 256)
  --stack-limit MB     the size of the stack (default: the memory limit)
  --source-limit BYTES source size, with a line break as two (default 65536)
  --cfg NAME           define NAME when compiling, such as ONLINE_JUDGE
  --debug              build unoptimised, with overflow checks and a panic's calls
  --edition YEAR       2015, 2018, 2021 (default) or 2024
  --rustc PATH         the compiler (default rustc)
  --show               print each case's whole output, dialogue and messages

A PROGRAM is a .rs, .cpp, .c or .py file, or an executable. Options may also stand
in PROBLEM/judge.flags, one to a line. The command line wins.

Exit status: 0 nothing failed, 1 a failure, 2 a wrong call.";
