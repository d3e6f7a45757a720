//! `FILE:NAME`, which is how reports name a function. pytest's `FILE::Class::method` will do too.

use std::path::Path;

use report::Diagnostic;

/// Splits off the name, unless a file is called just so.
pub fn split(subject: &str) -> Option<(&str, String)> {
    let cuts = || subject.match_indices(':').map(|(at, _)| subject.split_at(at));
    let (file, name) = cuts().find(|(file, _)| Path::new(file).is_file()).or(cuts().find(|it| it.0.ends_with(".py")))?;
    let name = name.trim_start_matches(':').replace("::", ".");
    (!name.is_empty() && !Path::new(subject).exists()).then_some((file, name))
}

/// Gives the file, and the functions that it or `--function` names.
pub fn resolve(subject: String, flagged: Vec<String>) -> Result<(String, Vec<String>), Diagnostic> {
    match split(&subject) {
        None => Ok((subject, flagged)),
        Some((file, name)) if flagged.is_empty() => Ok((file.to_owned(), vec![name])),
        Some(_) => Err(Diagnostic::usage(format!("{subject} names a function, so it takes no --function"))),
    }
}
