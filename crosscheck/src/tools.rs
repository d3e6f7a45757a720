//! Finds clang and KLEE, and runs them within a deadline.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::translate::C_FILE;
use crate::{Draw, Outcome};

const POLL: Duration = Duration::from_millis(5);
const BITCODE: &str = "program.bc";
const NATIVE_SHIM: &str = include_str!("../runtime/native.c");
/// The share of the time left that KLEE may explore for. The rest lets it write its output.
const EXPLORING_SHARE: f64 = 0.8;

/// The outside programs.
#[derive(Clone, Debug)]
pub struct Tools {
    pub klee: PathBuf,
    pub clang: PathBuf,
}

impl Tools {
    /// Uses the given programs, or those on `PATH`. The error names what is missing.
    pub fn find(klee: Option<&Path>, clang: Option<&Path>) -> Result<Self, String> {
        let locate = |given: Option<&Path>, names: &[&str]| match given {
            Some(path) => executable(path).ok_or_else(|| format!("{} is not a program", path.display())),
            None => names
                .iter()
                .find_map(|name| executable(Path::new(name)))
                .ok_or_else(|| format!("{} is not on PATH", names[names.len() - 1])),
        };
        let klee = locate(klee, &["klee"]);
        // KLEE reads only bitcode that is no newer than its own LLVM.
        let matching = format!("clang-{}", klee.as_deref().ok().and_then(llvm_version).unwrap_or(16));
        match (klee, locate(clang, &[&matching, "clang"])) {
            (Ok(klee), Ok(clang)) => Ok(Self { klee, clang }),
            (klee, clang) => Err([klee.err(), clang.err()].into_iter().flatten().collect::<Vec<_>>().join(", and ")),
        }
    }
}

fn executable(name: &Path) -> Option<PathBuf> {
    let folders = if name.components().count() > 1 { ".".into() } else { std::env::var_os("PATH")? };
    std::path::absolute(std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())?)
        .ok()
}

fn llvm_version(klee: &Path) -> Option<u32> {
    let output = Command::new(klee).arg("--version").stdin(Stdio::null()).output().ok()?;
    String::from_utf8_lossy(&output.stdout).split_once("LLVM version ")?.1.split('.').next()?.parse().ok()
}

/// A folder that holds one translated program and what is made from it.
pub struct Workspace<'a> {
    folder: &'a Path,
    clang: &'a Path,
    deadline: Instant,
}

impl<'a> Workspace<'a> {
    pub fn new(folder: &'a Path, c: &str, clang: &'a Path, deadline: Instant) -> Result<Self, String> {
        let workspace = Self { folder, clang, deadline };
        workspace.write(C_FILE, c.as_bytes())?;
        Ok(workspace)
    }

    /// Compiles without optimisation, which would turn KLEE's forks into symbolic pointers.
    pub fn build_bitcode(&self) -> Result<PathBuf, String> {
        let flags = ["-std=c11", "-g", "-O0", "-emit-llvm", "-c", C_FILE, "-o", BITCODE];
        self.run("clang", Command::new(self.clang).args(flags), Stdio::null())?;
        Ok(self.folder.join(BITCODE))
    }

    /// Runs KLEE on the bitcode, and gives its output folder. It stops at the first exception unless `finds_all`.
    pub fn explore(&self, klee: &Path, finds_all: bool, memory: u64) -> Result<PathBuf, String> {
        let mut names = (0..).map(|index: u32| format!("klee-out-{index}"));
        let output = names.find(|name| !self.folder.join(name).exists()).expect("the names never end");
        let time = self.deadline.saturating_duration_since(Instant::now()).mul_f64(EXPLORING_SHARE).as_millis().max(1);
        let mut command = Command::new(klee);
        command.args([format!("--output-dir={output}"), format!("--max-memory={}", (memory >> 20).max(1))]);
        command.args([format!("--max-time={time}ms"), format!("--max-solver-time={}ms", time / 4 + 1)]);
        command.args([
            "--search=random-path",
            "--emit-all-errors",
            "--dump-states-on-halt=false",
            "--external-calls=none",
        ]);
        // The runtime makes Python's own checks, and only coverage is read from the per-instruction statistics.
        command.args(["--check-div-zero=false", "--check-overshift=false", "--use-call-paths=false"]);
        command.args((!finds_all).then_some("--exit-on-error-type=Assert")).arg(BITCODE);
        self.run("klee", &mut command, Stdio::null())?;
        Ok(self.folder.join(output))
    }

    pub fn build_native(&self) -> Result<(), String> {
        self.write("native.c", NATIVE_SHIM.as_bytes())?;
        self.run(
            "clang",
            Command::new(self.clang).args(["-std=c11", C_FILE, "native.c", "-o", "program"]),
            Stdio::null(),
        )
        .map(drop)
    }

    /// Runs the program that [`Workspace::build_native`] made on one input.
    pub fn run_native(&self, draws: &[Draw]) -> Result<Outcome, String> {
        let bytes = draws.iter().flat_map(|draw| match *draw {
            Draw::Bool(truth) => i128::from(truth).to_le_bytes(),
            Draw::Int(number) => number.to_le_bytes(),
        });
        self.write("input", &bytes.collect::<Vec<_>>())?;
        let input = File::open(self.folder.join("input")).map_err(|error| error.to_string())?;
        let program = std::path::absolute(self.folder.join("program")).map_err(|error| error.to_string())?;
        let output = self.run("program", &mut Command::new(program), input.into())?;
        Ok(output
            .split_once('\n')
            .map_or(Outcome::Returned, |(kind, message)| Outcome::reported(kind, message.trim_end(), None)))
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<(), String> {
        let path = self.folder.join(name);
        fs::write(&path, contents).map_err(|error| format!("cannot write {}: {error}", path.display()))
    }

    /// Gives the command's output, which is also kept as `NAME.log`. The command never outlives the deadline.
    fn run(&self, name: &str, command: &mut Command, input: Stdio) -> Result<String, String> {
        let failed = |error: std::io::Error| format!("cannot run {name}: {error}");
        let path = self.folder.join(format!("{name}.log"));
        let log = File::create(&path).map_err(failed)?;
        command
            .current_dir(self.folder)
            .env("TMPDIR", ".")
            .stdin(input)
            .stdout(log.try_clone().map_err(failed)?)
            .stderr(log);
        let mut child = command.spawn().map_err(failed)?;
        let status = loop {
            match child.try_wait().map_err(failed)? {
                Some(status) => break status,
                None if Instant::now() < self.deadline => std::thread::sleep(POLL),
                None => {
                    child.kill().and_then(|()| child.wait()).map_err(failed)?;
                    return Err(format!("time ran out while {name} was running"));
                }
            }
        };
        let output = String::from_utf8_lossy(&fs::read(&path).map_err(failed)?).into_owned();
        if status.success() {
            return Ok(output);
        }
        let complaint = output.lines().find(|line| line.to_lowercase().contains("error")).or(output.lines().last());
        Err(format!("{name} failed ({status}): {}", complaint.unwrap_or("it printed nothing")))
    }
}
