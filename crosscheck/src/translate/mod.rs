//! Translates a GOTO program to one C file: the runtime, then a statement for each instruction.

mod harness;
mod instructions;
mod symbols;

use std::collections::BTreeSet;
use std::path::Path;

use frontend::Diagnostic;
use goto::{Function, FunctionKind, Instruction, Mode};
use serde::Serialize;

use instructions::Frame;
use symbols::Symbols;

/// Joins files of the runtime. Each uses only those before it.
macro_rules! runtime {
    ($($name:literal)*) => { concat!($(include_str!(concat!("../../runtime/", $name, ".h")), "\n"),*) };
}

const RUNTIME: &str = runtime!(
    "values" "integers" "containers" "mappings" "operators" "objects" "builtins" "ordering" "methods" "dataclasses"
    "inputs"
);

pub(crate) const C_FILE: &str = "program.c";
/// The width of an int input when the true domain does not fit the runtime's ints.
const FALLBACK_BITS: u32 = 64;

/// What to check, and within which bounds.
#[derive(Clone, Debug)]
pub struct Options<'a> {
    pub file: &'a Path,
    /// The function to call on symbolic arguments, after the file is imported.
    pub function: Option<&'a str>,
    /// Annotations that replace those of its parameters.
    pub types: &'a [(String, String)],
    pub unwind: u32,
    /// `None` allows any integer.
    pub int_bits: Option<u32>,
    pub max_items: u32,
    /// Where a module of the user's could shadow one that the runtime provides.
    pub folders: &'a [&'a Path],
}

#[derive(Clone, Debug)]
pub struct Translation {
    pub c: String,
    pub map: CodeMap,
    /// Whether int inputs have a smaller domain than was asked for, so that finding no failure proves nothing.
    pub is_narrowed: bool,
}

/// Links each GOTO instruction to its Python, its C and its LLVM.
#[derive(Clone, Debug, Serialize)]
pub struct CodeMap {
    pub schema: u32,
    pub python_file: String,
    /// The file that `#line` puts in LLVM's debug locations. Their lines are the Python lines.
    pub debug_file: String,
    pub entries: Vec<MapEntry>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MapEntry {
    pub function: String,
    pub label: u32,
    pub python_line: u32,
    pub python_column: u32,
    pub c_function: String,
    pub c_line: u32,
    /// The first and last line of KLEE's `assembly.ll` that have this debug location, once KLEE has run.
    pub llvm_lines: Option<(u32, u32)>,
}

/// Translates all of a program. What is outside the subset becomes a statement that ends its path.
pub fn translate(source: &str, options: &Options<'_>) -> Result<Translation, Diagnostic> {
    let code = goto::compile(source, "", Mode::Module)?;
    let module = frontend::parse(source)?;
    let mut symbols = Symbols::new(code.function(), options.folders);
    let bodies: Vec<Body<'_>> =
        symbols.functions().into_iter().map(|function| Body::new(function, &mut symbols)).collect();
    let main = harness::main(&module, options, &mut symbols);

    let int_bits = options.int_bits.filter(|&bits| bits <= i128::BITS);
    let mut writer = Writer::new(options.file, &module.source);
    writer.write(&format!("// Translated by verify from {}.\n", writer.map.debug_file));
    writer.write(&format!("#define UNWIND {}", options.unwind.min(i32::MAX as u32 - 1)));
    writer.write(&format!("#define INT_BITS {}", int_bits.unwrap_or(FALLBACK_BITS)));
    writer.write(&format!("#define MAX_ITEMS {}\n", options.max_items));
    writer.write(RUNTIME);
    writer.write("// The program.\n");
    writer.write(&symbols.declarations());
    bodies.iter().for_each(|body| writer.function(body));
    writer.write(&main);
    Ok(Translation { c: writer.text, map: writer.map, is_narrowed: int_bits.is_none() })
}

/// One function in C, not yet placed in the file.
struct Body<'a> {
    function: &'a Function,
    name: String,
    prologue: String,
    statements: Vec<String>,
}

impl<'a> Body<'a> {
    fn new(function: &'a Function, symbols: &mut Symbols<'a>) -> Self {
        let name = symbols.function(function);
        let mut frame = Frame::new(function, symbols);
        let statements = (0..function.instructions.len()).map(|index| frame.statement(index)).collect();
        Self { function, name, prologue: frame.prologue(), statements }
    }

    fn targets(&self) -> BTreeSet<u32> {
        let handlers = self.function.sites.iter().filter_map(|site| site.handler).map(|handler| handler.target);
        let jumps = self.function.instructions.iter().flat_map(Instruction::jumps);
        jumps.chain(handlers).map(|label| label.0).collect()
    }
}

struct Writer<'a> {
    text: String,
    lines: u32,
    source: Vec<&'a str>,
    map: CodeMap,
}

impl<'a> Writer<'a> {
    fn new(file: &Path, source: &'a str) -> Self {
        let debug_file = format!("{}.py", identifier(&file.file_stem().unwrap_or_default().to_string_lossy()));
        let map = CodeMap { schema: 1, python_file: file.display().to_string(), debug_file, entries: Vec::new() };
        Self { text: String::new(), lines: 0, source: source.split('\n').collect(), map }
    }

    fn write(&mut self, text: &str) {
        self.text.extend([text, "\n"]);
        self.lines += 1 + text.matches('\n').count() as u32;
    }

    fn function(&mut self, body: &Body<'_>) {
        self.write(&format!("// {}", comment(&body.function.qualified_name)));
        self.write(&format!("static Value {}(UNUSED Value *frame) {{\n{}", body.name, body.prologue));
        let (targets, mut previous) = (body.targets(), None);
        for (label, (statement, site)) in (0..).zip(body.statements.iter().zip(&body.function.sites)) {
            // The `return` that ends a function unwritten belongs to its heading, not to its last line.
            let is_written = (site.span.line, site.span.column) != (site.span.end_line, site.span.end_column);
            let span = if is_written { site.span } else { body.function.span };
            let is_mapped = is_written || body.function.kind != FunctionKind::Module;
            if previous != Some(span.line) && is_written {
                self.write(&format!("    // {}", comment(self.source.get(span.line as usize - 1).unwrap_or(&""))));
            }
            match is_mapped {
                true if previous.is_none() => self.write(&format!("#line {} \"{}\"", span.line, self.map.debug_file)),
                true => self.write(&format!("#line {}", span.line)),
                false => self.leave_python(),
            }
            previous = Some(span.line);
            let lead = if targets.contains(&label) { format!("LABEL(L{label}) ") } else { String::new() };
            self.write(&format!("    {lead}{statement}"));
            self.map.entries.extend(is_mapped.then(|| MapEntry {
                function: body.function.qualified_name.clone(),
                label,
                python_line: span.line,
                python_column: span.column,
                c_function: body.name.clone(),
                c_line: self.lines,
                llvm_lines: None,
            }));
        }
        self.leave_python();
        self.write("}\n");
    }

    fn leave_python(&mut self) {
        self.write(&format!("#line {} \"{C_FILE}\"", self.lines + 2));
    }
}

/// Keeps what C allows in a name. Callers make the result unique.
fn identifier(text: &str) -> String {
    text.chars().filter(|c| !"<>".contains(*c)).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect()
}

/// Makes text safe after `//`, where a backslash or a trigraph could join the next line to it.
fn comment(text: &str) -> String {
    let is_safe = |c: char| (c == ' ' || c.is_ascii_graphic()) && c != '\\' && c != '?';
    text.trim().chars().take(110).map(|c| if is_safe(c) { c } else { '.' }).collect()
}

fn string_literal(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}
