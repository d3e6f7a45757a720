//! ESBMC's flags about C or its own internals. They are accepted with a note, so that its command lines work.

use std::ffi::OsString;

const SWITCHES: &str = "\
    assertion-coverage assertion-coverage-claims boolector compact-trace condition-coverage \
    cvc cvc4 cvc5 data-races-check deadlock-check enable-unreachability-intrinsic fixedbv floatbv \
    force-malloc-success fp2bv gcse generate-html-report goto-functions-only interval-analysis ir-ieee irep2-bodies \
    irep2-native-body k-induction-parallel loop-invariant-check mathsat memory-leak-check no-align-check \
    no-bounds-check no-div-by-zero-check no-irep2-native-body no-library-assertions no-pointer-check \
    no-pointer-relation-check no-por no-simplify no-slice no-standard no-standard-checks no-unlimited-scanf-check \
    no-vla-size-check override-return-annotation python-irep2-adjust python-irep2-adjust-only quiet result-only \
    smt-during-symex smt-symex-assert smt-symex-guard smt-thread-guard state-hashing ub-shift-check \
    unlimited-k-steps validate-violation-witness yices 32 64";

const WITH_VALUE: &str = "claim context-bound k-step python python-list-compare-depth unwindset verbosity witness";

/// Takes those flags out of a command line, and words a note for each.
pub fn set_aside(arguments: Vec<OsString>) -> (Vec<OsString>, Vec<String>) {
    if arguments.get(1).is_some_and(|command| command == "run") {
        return (arguments, Vec::new());
    }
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
    let note = (!ignored.is_empty()).then(|| format!("ignored, as specific to ESBMC: {}", ignored.join(" ")));
    (kept, note.into_iter().collect())
}
