//! Reads source files, and names them as the user would.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use frontend::Span;
use frontend::disk::{self, Note, Scope};
use irep::Location;

use crate::{Diagnostic, Place, split_lines};

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    disk::read(path)
}

pub fn read_source(file: &str) -> Result<String, Diagnostic> {
    let path = Path::new(file);
    if disk::is_dir(path) {
        let diagnostic = Diagnostic::new("read", format!("{file} is a folder"));
        return Err(diagnostic.with_help("`verify scan FOLDER` verifies every function in a folder"));
    }
    if disk::exists(path) && !disk::is_file(path) {
        let diagnostic = Diagnostic::new("read", format!("{file} is not a regular file"));
        return Err(diagnostic.with_help("a program is read more than once, so save it to a file first"));
    }
    let bytes = read_bytes(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    frontend::decode(&bytes).map_err(|error| refusal(file, &String::from_utf8_lossy(&bytes), &error))
}

/// Places a diagnostic of the frontend in its file.
pub fn refusal(file: &str, source: &str, error: &frontend::Diagnostic) -> Diagnostic {
    let message = match error.exception() {
        Some(exception) => format!("{exception}: {}", error.message),
        None => error.message.clone(),
    };
    Diagnostic { help: error.help.clone(), ..Diagnostic::new(error.id, message) }
        .at(Place::within(file, source, error.span))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The lines of the files that a report mentions, each under the name that the user would give it.
#[derive(Default)]
pub struct Sources {
    main: String,
    files: HashMap<String, File>,
}

struct File {
    name: String,
    real: Option<PathBuf>,
    lines: Vec<String>,
}

impl Sources {
    /// `main` keeps the spelling that the user gave it.
    pub fn new(main: &str) -> Self {
        Self { main: main.to_owned(), files: HashMap::new() }
    }

    fn file(&mut self, path: &str) -> &File {
        self.files.entry(path.to_owned()).or_insert_with(|| {
            let read =
                || (read_source(path).unwrap_or_default(), disk::real(Path::new(path)), name_for(path, &self.main));
            let (source, real, name) = disk::within(Scope::Outline, read);
            File { name, real, lines: split_lines(&source).map(str::to_owned).collect() }
        })
    }

    pub fn name(&mut self, path: &str) -> String {
        self.file(path).name.clone()
    }

    pub fn line_count(&mut self, path: &str) -> u32 {
        let lines = &self.file(path).lines;
        (lines.len() - usize::from(lines.last().is_some_and(String::is_empty))) as u32
    }

    pub fn line(&mut self, path: &str, line: u32) -> &str {
        let File { real, lines, .. } = self.file(path);
        real.iter().for_each(|real| disk::note(|| Note::Line(real.clone(), line)));
        line.checked_sub(1).and_then(|index| lines.get(index as usize)).map_or("", String::as_str)
    }

    /// The place of all the code on a location's first line.
    pub fn whole_line(&mut self, location: &Location) -> Place {
        let place = self.place(location);
        let indent = place.source.chars().take_while(|character| character.is_whitespace()).count() as u32;
        let end_column = place.source.trim_end().chars().count() as u32 + 1;
        Place { column: indent + 1, end_line: place.line, end_column, ..place }
    }

    pub fn place(&mut self, location: &Location) -> Place {
        let Location { line, column, end_line, end_column, .. } = *location;
        let name = self.name(&location.file);
        let place = Place::new(&name, Span { line, column, end_line, end_column }, self.line(&location.file, line));
        Place { function: location.function.to_string(), ..place }
    }
}

fn name_for(path: &str, main: &str) -> String {
    let real = |path: &str| disk::real(Path::new(path));
    let Some(absolute) = real(path).filter(|_| path != main) else { return path.to_owned() };
    if real(main).as_ref() == Some(&absolute) {
        return main.to_owned();
    }
    let here: Option<PathBuf> = real(".").filter(|_| Path::new(main).is_relative());
    here.and_then(|here| absolute.strip_prefix(here).ok()).unwrap_or(&absolute).to_string_lossy().into_owned()
}
