//! Finds labelled programs: those with an `# expect:` header, and those beside one of ESBMC's `test.desc` files.

use std::path::{Path, PathBuf};

use report::{Diagnostic, Verdict, folder_of, read_bytes};

const DESCRIPTION: &str = "test.desc";

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub verdict: Verdict,
    /// The exception of a FAILED program, or the reason of an UNKNOWN one.
    pub detail: Option<String>,
    pub arguments: Vec<String>,
    /// Whether the arguments are a whole command line, which names the program itself.
    pub is_command: bool,
    /// ESBMC itself does not reach this verdict, so the label may never have been confirmed.
    pub is_known_bug: bool,
}

#[derive(Debug)]
pub struct Case {
    pub program: PathBuf,
    /// `Err` says why the program is skipped.
    pub label: Result<Label, String>,
}

/// Adds the cases at or under `path`, in order of name.
pub fn collect(path: &Path, cases: &mut Vec<Case>) -> Result<(), Diagnostic> {
    let unreadable = |error| Diagnostic::io("read", path, &error);
    let malformed = |why| Diagnostic::new("label", format!("{}: {why}", path.display()));
    if path.join(DESCRIPTION).is_file() {
        return collect(&path.join(DESCRIPTION), cases);
    }
    if path.is_dir() {
        let entries = path.read_dir().map_err(unreadable)?.flatten();
        let mut children: Vec<_> = entries.map(|entry| (entry.path(), entry.file_type())).collect();
        children.sort_by(|a, b| a.0.cmp(&b.0));
        for (child, kind) in children {
            let is_program = child.is_file() && child.extension().is_some_and(|end| end == "py");
            if is_program || kind.is_ok_and(|kind| kind.is_dir()) {
                collect(&child, cases)?;
            }
        }
        return Ok(());
    }
    let text = String::from_utf8_lossy(&read_bytes(path).map_err(unreadable)?).into_owned();
    if path.ends_with(DESCRIPTION) {
        let (program, label) = read_description(&text);
        cases.push(Case { program: folder_of(path).join(program), label });
    } else if let Some(label) = read_header(&text) {
        cases.push(Case { program: path.to_owned(), label: Ok(label.map_err(malformed)?) });
    }
    Ok(())
}

/// Reads `# expect:`, and `# args:` or `# command:`. Gives `None` for a file with no label.
pub fn read_header(text: &str) -> Option<Result<Label, String>> {
    let lines = report::split_lines(text.trim_start_matches('\u{feff}'));
    let fields: Vec<_> = lines.filter_map(|line| line.strip_prefix('#')?.split_once(':')).collect();
    let field = |name| fields.iter().find(|field| field.0.trim().eq_ignore_ascii_case(name)).map(|field| field.1);
    let mut words = field("expect")?.split_whitespace();
    let Some(verdict) = words.next().and_then(verdict_named) else {
        return Some(Err("`# expect:` takes SUCCESSFUL, FAILED or UNKNOWN".to_owned()));
    };
    let detail = words.next().map(str::to_owned);
    let flags = match (field("args"), field("command").map(|command| command.trim().strip_prefix("verify "))) {
        (arguments, None) => arguments.unwrap_or_default(),
        (None, Some(Some(command))) => command,
        _ => return Some(Err("`# command:` starts with `verify`, and stands in place of `# args:`".to_owned())),
    };
    let is_command = field("command").is_some();
    Some(split(flags).map(|arguments| Label { verdict, detail, arguments, is_command, is_known_bug: false }))
}

/// Reads a `test.desc`: a level, the program, its flags, and patterns that ESBMC's output must match.
pub fn read_description(text: &str) -> (&str, Result<Label, String>) {
    let mut lines = text.lines().map(str::trim);
    let [level, program, flags] = [(); 3].map(|()| lines.next().unwrap_or_default());
    if !program.ends_with(".py") {
        return (DESCRIPTION, Err("it names no Python program".to_owned()));
    }
    let verdict = lines.find_map(|pattern| {
        let rest = pattern.split_once("VERIFICATION ")?.1;
        verdict_named(rest.split(|c: char| !c.is_ascii_uppercase()).next()?)
    });
    let Some(verdict) = verdict else { return (program, Err("it expects ESBMC's output, not a verdict".to_owned())) };
    let is_known_bug = matches!(level, "KNOWNBUG" | "FUTURE");
    (program, split(flags).map(|arguments| Label { verdict, detail: None, arguments, is_command: false, is_known_bug }))
}

fn verdict_named(name: &str) -> Option<Verdict> {
    [Verdict::Successful, Verdict::Failed, Verdict::Unknown].into_iter().find(|verdict| verdict.name() == name)
}

fn split(flags: &str) -> Result<Vec<String>, String> {
    shlex::split(flags).ok_or_else(|| "its flags have an unclosed quote".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_gives_the_verdict_the_exception_and_the_flags() {
        let label =
            read_header("# expect: FAILED KeyError\r\n# args: -f g --args 'x:int | None'\r\n").unwrap().unwrap();
        assert_eq!((label.verdict, label.detail.as_deref()), (Verdict::Failed, Some("KeyError")));
        assert_eq!(label.arguments, ["-f", "g", "--args", "x:int | None"]);
        assert_eq!(read_header("#Expect : FAILED\r#args:-f g").unwrap().unwrap().arguments, ["-f", "g"]);
        assert_eq!(read_header("x = 1\n"), None);
        assert!(read_header("# expect: maybe\n").unwrap().is_err());
    }

    #[test]
    fn a_description_without_a_verdict_is_skipped() {
        let (program, label) = read_description("KNOWNBUG\nmain.py\n--unwind 3\n^VERIFICATION FAILED$\n");
        let label = label.unwrap();
        assert_eq!((program, label.verdict, label.is_known_bug), ("main.py", Verdict::Failed, true));
        assert!(read_description("CORE\nmain.py\n\n^ERROR: no\n").1.is_err());
        assert!(read_description("").1.is_err());
    }
}
