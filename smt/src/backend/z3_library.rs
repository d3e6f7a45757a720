//! Loads libz3 at the first query that needs it.
//!
//! Mapping and relocating its 30 MB would cost every run more than a small program takes to verify.

use std::ffi::{c_char, c_void};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use libloading::Library;

const OVERRIDE: &str = "VERIFYPY_Z3_LIBRARY";

/// Any of the opaque pointers of Z3's C API.
pub(super) type Handle = *mut c_void;

/// The library is never unloaded.
pub(super) fn load() -> Result<&'static Z3, String> {
    static LOADED: OnceLock<Result<Z3, String>> = OnceLock::new();
    LOADED.get_or_init(|| Z3::open(&locate()?)).as_ref().map_err(String::clone)
}

/// Where Z3 would be loaded from.
pub fn locate() -> Result<PathBuf, String> {
    if let Some(path) = std::env::var_os(OVERRIDE) {
        return Ok(path.into());
    }
    let binary = std::env::current_exe().unwrap_or_default();
    let installed = binary.parent().into_iter().flat_map(|folder| [folder.into(), folder.join("../lib/verifypy")]);
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../.deps/solvers/runtime");
    let mut candidates = installed.chain([checkout]).map(|folder| folder.join("libz3.so"));
    candidates.find(|path| path.is_file()).ok_or(format!("libz3.so was not found; set {OVERRIDE} to its path"))
}

/// The system's own words are in the cause.
fn describe(error: libloading::Error) -> String {
    std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string)
}

/// Declares functions of the C API, without their `Z3_`. Each is as unsafe as `z3_api.h` says.
macro_rules! functions {
    ($($name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        pub(super) struct Z3 {
            $($name: unsafe extern "C" fn($($type),*) $(-> $result)?,)*
            _library: Library,
        }

        impl Z3 {
            fn open(path: &Path) -> Result<Self, String> {
                let lacks = |name| format!("{} is too old, or no Z3: it lacks Z3_{name}", path.display());
                // SAFETY: loading Z3 runs only its own initialisers, and the types are those of its headers.
                unsafe {
                    let library = Library::new(path).map_err(describe)?;
                    Ok(Self {
                        $($name: *library.get(concat!("Z3_", stringify!($name))).map_err(|_| lacks(stringify!($name)))?,)*
                        _library: library,
                    })
                }
            }

            $(pub unsafe fn $name(&self, $($parameter: $type),*) $(-> $result)? {
                // SAFETY: the caller's promise.
                unsafe { (self.$name)($($parameter),*) }
            })*
        }
    };
}

functions! {
    ast_vector_dec_ref(c: Handle, v: Handle);
    ast_vector_get(c: Handle, v: Handle, i: u32) -> Handle;
    ast_vector_inc_ref(c: Handle, v: Handle);
    ast_vector_size(c: Handle, v: Handle) -> u32;
    dec_ref(c: Handle, a: Handle);
    del_config(c: Handle);
    get_bool_value(c: Handle, a: Handle) -> i32;
    get_numeral_string(c: Handle, a: Handle) -> *const c_char;
    get_version(major: *mut u32, minor: *mut u32, build_number: *mut u32, revision_number: *mut u32);
    inc_ref(c: Handle, a: Handle);
    interrupt(c: Handle);
    is_numeral_ast(c: Handle, a: Handle) -> bool;
    mk_add(c: Handle, num_args: u32, args: *const Handle) -> Handle;
    mk_and(c: Handle, num_args: u32, args: *const Handle) -> Handle;
    mk_bool_sort(c: Handle) -> Handle;
    mk_bv_sort(c: Handle, sz: u32) -> Handle;
    mk_bvadd(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvand(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvashr(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvlshr(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvmul(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvnot(c: Handle, a: Handle) -> Handle;
    mk_bvor(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvshl(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvsle(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvsub(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvudiv(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvule(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvurem(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_bvxor(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_concat(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_config() -> Handle;
    mk_const(c: Handle, s: Handle, sort: Handle) -> Handle;
    mk_context_rc(c: Handle) -> Handle;
    mk_div(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_eq(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_extract(c: Handle, high: u32, low: u32, a: Handle) -> Handle;
    mk_false(c: Handle) -> Handle;
    mk_fpa_abs(c: Handle, a: Handle) -> Handle;
    mk_fpa_add(c: Handle, mode: Handle, a: Handle, b: Handle) -> Handle;
    mk_fpa_div(c: Handle, mode: Handle, a: Handle, b: Handle) -> Handle;
    mk_fpa_eq(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_fpa_is_infinite(c: Handle, a: Handle) -> Handle;
    mk_fpa_is_nan(c: Handle, a: Handle) -> Handle;
    mk_fpa_is_negative(c: Handle, a: Handle) -> Handle;
    mk_fpa_leq(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_fpa_lt(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_fpa_mul(c: Handle, mode: Handle, a: Handle, b: Handle) -> Handle;
    mk_fpa_neg(c: Handle, a: Handle) -> Handle;
    mk_fpa_rne(c: Handle) -> Handle;
    mk_fpa_round_to_integral(c: Handle, mode: Handle, a: Handle) -> Handle;
    mk_fpa_rtn(c: Handle) -> Handle;
    mk_fpa_rtp(c: Handle) -> Handle;
    mk_fpa_rtz(c: Handle) -> Handle;
    mk_fpa_sort(c: Handle, ebits: u32, sbits: u32) -> Handle;
    mk_fpa_sqrt(c: Handle, mode: Handle, a: Handle) -> Handle;
    mk_fpa_sub(c: Handle, mode: Handle, a: Handle, b: Handle) -> Handle;
    mk_fpa_to_fp_bv(c: Handle, bv: Handle, s: Handle) -> Handle;
    mk_fpa_to_fp_signed(c: Handle, mode: Handle, a: Handle, s: Handle) -> Handle;
    mk_fpa_to_sbv(c: Handle, mode: Handle, a: Handle, sz: u32) -> Handle;
    mk_int2real(c: Handle, a: Handle) -> Handle;
    mk_int_sort(c: Handle) -> Handle;
    mk_int_symbol(c: Handle, i: i32) -> Handle;
    mk_ite(c: Handle, a: Handle, b: Handle, other: Handle) -> Handle;
    mk_le(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_mod(c: Handle, a: Handle, b: Handle) -> Handle;
    mk_mul(c: Handle, num_args: u32, args: *const Handle) -> Handle;
    mk_not(c: Handle, a: Handle) -> Handle;
    mk_numeral(c: Handle, numeral: *const c_char, sort: Handle) -> Handle;
    mk_params(c: Handle) -> Handle;
    mk_real2int(c: Handle, a: Handle) -> Handle;
    mk_real_sort(c: Handle) -> Handle;
    mk_sign_ext(c: Handle, i: u32, a: Handle) -> Handle;
    mk_solver_from_tactic(c: Handle, a: Handle) -> Handle;
    mk_string_symbol(c: Handle, s: *const c_char) -> Handle;
    mk_sub(c: Handle, num_args: u32, args: *const Handle) -> Handle;
    mk_tactic(c: Handle, name: *const c_char) -> Handle;
    mk_true(c: Handle) -> Handle;
    mk_zero_ext(c: Handle, i: u32, a: Handle) -> Handle;
    model_dec_ref(c: Handle, m: Handle);
    model_eval(c: Handle, m: Handle, a: Handle, model_completion: bool, v: *mut Handle) -> bool;
    model_inc_ref(c: Handle, m: Handle);
    params_dec_ref(c: Handle, p: Handle);
    params_inc_ref(c: Handle, p: Handle);
    params_set_bool(c: Handle, p: Handle, k: Handle, v: bool);
    params_set_uint(c: Handle, p: Handle, k: Handle, v: u32);
    set_error_handler(c: Handle, h: Handle);
    solver_assert(c: Handle, s: Handle, a: Handle);
    solver_check_assumptions(c: Handle, s: Handle, num_assumptions: u32, assumptions: *const Handle) -> i32;
    solver_dec_ref(c: Handle, s: Handle);
    solver_get_model(c: Handle, s: Handle) -> Handle;
    solver_get_reason_unknown(c: Handle, s: Handle) -> *const c_char;
    solver_get_unsat_core(c: Handle, s: Handle) -> Handle;
    solver_inc_ref(c: Handle, s: Handle);
    solver_set_params(c: Handle, s: Handle, p: Handle);
    tactic_and_then(c: Handle, a: Handle, b: Handle) -> Handle;
    tactic_dec_ref(c: Handle, g: Handle);
    tactic_inc_ref(c: Handle, a: Handle);
}
