//! Loads libz3 at the first query that needs it.
//!
//! Mapping and relocating its 30 MB would cost every run more than a small program takes to verify. So the `z3` crate
//! is linked to stubs from `scripts/setup_z3_stubs.py`, each of which jumps through a slot that this module fills.

use std::ffi::{CStr, CString, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const OVERRIDE: &str = "VERIFYPY_Z3_LIBRARY";

unsafe extern "C" {
    /// The first of the functions' names. Each ends in NUL, and an empty one ends the list.
    static verifypy_z3_names: c_char;
    /// The first of as many slots.
    static mut verifypy_z3_slots: *mut c_void;
}

/// No function of Z3 may be called until this has succeeded.
pub(super) fn load() -> Result<(), String> {
    static LOADED: OnceLock<Result<(), String>> = OnceLock::new();
    LOADED.get_or_init(|| open(&locate()?)).clone()
}

fn locate() -> Result<PathBuf, String> {
    if let Some(path) = std::env::var_os(OVERRIDE) {
        return Ok(path.into());
    }
    let binary = std::env::current_exe().unwrap_or_default();
    let installed = binary.parent().into_iter().flat_map(|folder| [folder.into(), folder.join("../lib/verifypy")]);
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../.deps/solvers/runtime");
    let mut candidates = installed.chain([checkout]).map(|folder| folder.join("libz3.so"));
    candidates.find(|path| path.is_file()).ok_or(format!("libz3.so was not found; set {OVERRIDE} to its path"))
}

fn open(path: &Path) -> Result<(), String> {
    let path = CString::new(path.as_os_str().as_bytes()).map_err(|error| error.to_string())?;
    // SAFETY: the stubs define as many slots as names, and `load` runs this once, before any slot is read.
    unsafe {
        let library = libc::dlopen(path.as_ptr(), libc::RTLD_LAZY | libc::RTLD_LOCAL);
        if library.is_null() {
            return Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into_owned());
        }
        let (mut name, mut slot) = (&raw const verifypy_z3_names, &raw mut verifypy_z3_slots);
        while *name != 0 {
            *slot = libc::dlsym(library, name);
            let text = CStr::from_ptr(name);
            if (*slot).is_null() {
                return Err(format!("{} is too old: it lacks {}", path.to_string_lossy(), text.to_string_lossy()));
            }
            name = name.add(text.count_bytes() + 1);
            slot = slot.add(1);
        }
    }
    Ok(())
}
