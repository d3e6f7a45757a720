//! The world as a run sees it: the job's options, the files that imports read, and what the harness reports.

mod contracts;
mod library;

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Deserialize;
use serde_json::Value;

pub use self::library::find_cpython;
use crate::job::Job;
use crate::report::ImportProblem;
use crate::{output, process, program};

/// Serves one run of a job.
pub struct Host<'a> {
    job: &'a Job,
    /// Under `verify run` the program has the real standard streams and clock.
    is_live: bool,
    statements: contracts::Statements,
    pub transcript: Transcript,
}

/// What the models told the driver during a run.
#[derive(Debug, Default)]
pub struct Transcript {
    pub inputs: Vec<Drawn>,
    pub call: Option<String>,
    /// What the sources of nondeterminism gave, in order, as Python expressions.
    pub feed: Vec<String>,
    pub exception: Option<Exception>,
    /// Whether an input was drawn whose size has a bound.
    pub has_sized_inputs: bool,
    /// Whether a sample stood in for an input of any type.
    pub has_untyped_inputs: bool,
    /// Whether the function was passed over for having no contract.
    pub lacks_contract: bool,
    /// The details of the unknowns that are the fault of a malformed contract.
    pub contract_faults: Vec<String>,
    pub import_problems: Vec<ImportProblem>,
    /// Every other request, for the command whose harness makes it.
    pub messages: Vec<(String, Vec<Value>)>,
}

/// An input of a replay.
#[derive(Debug)]
pub struct Drawn {
    /// A parameter's name, or the call that gave the value.
    pub name: String,
    pub python: String,
    /// The file and line of that call.
    pub site: Option<(String, u32)>,
}

/// The exception that ended a concrete run.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Exception {
    /// As a traceback names the class.
    pub name: String,
    pub message: String,
    pub notes: Vec<String>,
    /// The exit status, for a `SystemExit` with an int.
    pub status: Option<u8>,
    /// The names of the class and its bases.
    #[serde(skip)]
    pub classes: Vec<String>,
}

impl<'a> Host<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            is_live: job.option("live") == true,
            statements: Default::default(),
            transcript: Transcript::default(),
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        // SV-COMP ships a runnable `_sv_verifier.py` beside each program. Its functions are intrinsics all the same.
        path.is_file() && (self.is_live || !path.ends_with("_sv_verifier.py"))
    }

    fn record(&mut self, request: &str, arguments: Vec<Value>) {
        let text = |index| text_at(&arguments, index).to_owned();
        let transcript = &mut self.transcript;
        match request {
            "argument" => transcript.inputs.push(Drawn { name: text(0), python: text(1), site: None }),
            "input" => {
                let line = line_at(&arguments, 3);
                transcript.inputs.push(Drawn { name: text(0), python: text(1), site: Some((text(2), line)) });
            }
            "import_problem" => {
                let (kind, module, chain) =
                    serde_json::from_value(Value::Array(arguments)).expect("a chain of imports");
                transcript.import_problems.push(ImportProblem { kind, module, chain });
            }
            "untyped_input" => transcript.has_untyped_inputs = true,
            "no_contract" => transcript.lacks_contract = true,
            "contract_fault" => transcript.contract_faults.push(text(0)),
            "call" => transcript.call = Some(text(0)),
            "feed" => transcript.feed.push(text(0)),
            "failure" => {
                let described = serde_json::from_value(Value::Array(arguments));
                let (exception, classes) = described.expect("the harness describes an exception");
                transcript.exception = Some(Exception { classes, ..exception });
            }
            _ => transcript.messages.push((request.to_owned(), arguments)),
        }
    }
}

impl symex::Host for Host<'_> {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        program::read_bytes(Path::new(path)).map(|bytes| self.statements.extract(path, bytes))
    }

    fn request(&mut self, request: &str, arguments: Vec<Value>) -> Value {
        let first = text_at(&arguments, 0);
        match request {
            "option" => {
                self.transcript.has_sized_inputs |= matches!(first, "items" | "str_length");
                self.job.option(first)
            }
            "is_file" => self.is_file(Path::new(first)).into(),
            "is_dir" => Path::new(first).is_dir().into(),
            "absolute" => absolute(Path::new(first)).to_string_lossy().into(),
            "user_path" => {
                let own = output::folder_of(&absolute(Path::new(&self.job.file))).to_owned();
                folders(&[&[own], &self.job.user_path[..]].concat())
            }
            "model_path" => folders(&self.job.model_path),
            "library_path" => folders(library::path()),
            "typing_only_imports" => typing_only_imports(first).into(),
            "contract_statements" => self.statements.of(first, line_at(&arguments, 1)),
            "extract_calls" => {
                serde_json::json!(contracts::extract_calls(first, text_at(&arguments, 1), text_at(&arguments, 2)))
            }
            "source_line" => crate::report::Sources::new(first).line(first, line_at(&arguments, 1)).trim().into(),
            "wants_output" => self.is_live.into(),
            "write" | "read_line" | "clock" | "sleep" if self.is_live => {
                serve_live(request, &arguments).unwrap_or_else(|diagnostic| process::fail(&diagnostic))
            }
            _ => {
                self.record(request, arguments);
                Value::Null
            }
        }
    }
}

fn serve_live(request: &str, arguments: &[Value]) -> Result<Value, crate::Diagnostic> {
    let first = arguments.first().unwrap_or(&Value::Null);
    if request == "clock" {
        let wall = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let reading = if first == true { wall } else { process::started().elapsed() };
        return Ok((reading.as_nanos() as u64).into());
    }
    if request == "write" && first == "stdout" {
        let text = text_at(arguments, 1);
        output::print(text)?;
        if !text.contains('\n') || !is_interactive() {
            return Ok(Value::Null);
        }
        return output::flush().map(|()| Value::Null);
    }
    output::flush()?;
    match request {
        "write" => output::warn(text_at(arguments, 1)),
        "sleep" => std::thread::sleep(Duration::try_from_secs_f64(first.as_f64().unwrap_or(0.0)).unwrap_or_default()),
        _ => {
            let mut line = Vec::new();
            // An unreadable input has ended, as far as the program can tell.
            let _ = io::stdin().lock().read_until(b'\n', &mut line);
            return Ok(String::from_utf8_lossy(&line).into());
        }
    }
    Ok(Value::Null)
}

fn is_interactive() -> bool {
    static IS_TERMINAL: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| io::stdout().is_terminal());
    *IS_TERMINAL
}

fn text_at(arguments: &[Value], index: usize) -> &str {
    arguments.get(index).and_then(Value::as_str).unwrap_or_default()
}

fn line_at(arguments: &[Value], index: usize) -> u32 {
    arguments.get(index).and_then(Value::as_u64).unwrap_or(0) as u32
}

fn folders(paths: &[PathBuf]) -> Value {
    paths.iter().map(|path| path.to_string_lossy()).collect()
}

fn absolute(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

fn list_folder(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// The statements in a file's top-level `if TYPE_CHECKING:` blocks, which string annotations may rely on.
fn typing_only_imports(file: &str) -> Vec<String> {
    let source = program::read_source(file).unwrap_or_default();
    let mut statements: Vec<String> = Vec::new();
    let mut lines = crate::report::split_lines(&source).peekable();
    while let Some(line) = lines.next() {
        if !(line.starts_with("if ") && line.contains("TYPE_CHECKING") && !line.contains("not ")) {
            continue;
        }
        let mut indent = None;
        while let Some(line) = lines.next_if(|line| line.is_empty() || line.starts_with([' ', '\t', '#'])) {
            let code = line.trim_start();
            if code.is_empty() || code.starts_with('#') {
                continue;
            }
            let line = line.strip_prefix(*indent.get_or_insert(&line[..line.len() - code.len()])).unwrap_or(code);
            let continues = line.starts_with([' ', '\t', ')', ']', '}']) || line.starts_with("else");
            match statements.last_mut() {
                Some(statement) if continues => *statement += &format!("{line}\n"),
                _ => statements.push(format!("{line}\n")),
            }
        }
    }
    statements
}
