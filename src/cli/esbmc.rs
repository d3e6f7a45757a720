//! ESBMC's flags about C or its own internals. They are accepted with a note, so that its command lines work.

use std::ffi::OsString;

const SWITCHES: &str = "\
    assertion-coverage assertion-coverage-claims boolector compact-trace condition-coverage \
    cvc cvc4 cvc5 enable-unreachability-intrinsic fixedbv floatbv \
    force-malloc-success fp2bv gcse generate-html-report goto-functions-only interval-analysis ir-ieee irep2-bodies \
    irep2-native-body k-induction-parallel mathsat memory-leak-check no-align-check \
    no-bounds-check no-div-by-zero-check no-irep2-native-body no-library-assertions no-pointer-check \
    no-pointer-relation-check no-por no-simplify no-slice no-standard no-standard-checks no-unlimited-scanf-check \
    no-vla-size-check override-return-annotation python-irep2-adjust python-irep2-adjust-only quiet result-only \
    smt-during-symex smt-symex-assert smt-symex-guard smt-thread-guard state-hashing ub-shift-check \
    unlimited-k-steps validate-violation-witness yices 32 64";

const WITH_VALUE: &str = "claim k-step python python-list-compare-depth unwindset verbosity witness";

/// Takes those flags out of a command line, and words a note for each.
pub fn set_aside(arguments: Vec<OsString>) -> (Vec<OsString>, Vec<String>) {
    if arguments.get(1).is_some_and(|command| command == "run") {
        return (arguments, Vec::new());
    }
    let mut notes = differences(&arguments);
    let (mut kept, mut ignored) = (Vec::new(), Vec::new());
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let flag = argument.to_str().and_then(|text| text.strip_prefix("--")).unwrap_or_default();
        let name = flag.split('=').next().unwrap_or_default();
        let is_among = |names: &str| !name.is_empty() && names.split(' ').any(|known| known == name);
        if is_among(WITH_VALUE) && name == flag {
            arguments.next();
        }
        if is_among(SWITCHES) || is_among(WITH_VALUE) {
            ignored.push(format!("--{name}"));
        } else {
            kept.push(argument);
        }
    }
    notes.extend((!ignored.is_empty()).then(|| format!("ignored, as specific to ESBMC: {}", ignored.join(" "))));
    (kept, notes)
}

/// Words a note for each flag that ESBMC has too, and that means something else here.
fn differences(arguments: &[OsString]) -> Vec<String> {
    let words: Vec<&str> = arguments.iter().filter_map(|word| word.to_str()).flat_map(|it| it.splitn(2, '=')).collect();
    let has = |flag: &str| words.contains(&flag);
    let unwind = words.windows(2).rev().find(|pair| pair[0] == "--unwind").map(|pair| pair[1].parse::<u32>());
    let induces = ["--k-induction", "--unbounded", "--loop-invariant", "--loop-invariant-check"].into_iter().any(has);
    let deepens = induces || has("--incremental-bmc") || has("--falsification");
    let is_scan = words.get(1) == Some(&"scan");
    let notes = [
        (unwind == Some(Ok(0)), "--unwind 0 allows no iteration that the input decides; in ESBMC it means no bound"),
        (
            induces && has("--no-unwinding-assertions"),
            "--no-unwinding-assertions has no effect on a proof by induction",
        ),
        (has("--falsification"), "--falsification also proves here, as --incremental-bmc does"),
        (has("--unsigned-overflow-check"), "--unsigned-overflow-check is --overflow-check here, for signed ints"),
        (has("--branch-function-coverage"), "--branch-function-coverage reports only branches here"),
        (
            has("--no-unwinding-assertions") && unwind.is_none() && !is_scan && !induces,
            "--no-unwinding-assertions has no effect without --unwind",
        ),
        (has("--max-k-step") && unwind.is_some() && !deepens, "--max-k-step has no effect with a fixed --unwind"),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}
