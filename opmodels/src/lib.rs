//! The operational models.
pub struct Model { pub code: std::rc::Rc<goto::Code>, pub is_package: bool }
#[derive(Clone, Copy)]
pub struct Builtin { pub module: &'static str, pub public: bool }
pub fn module(_name: &str) -> Option<Model> { None }
pub fn module_names() -> Vec<String> { Vec::new() }
pub fn builtin(_name: &str) -> Option<Builtin> { None }
pub fn builtin_names() -> Vec<&'static str> { Vec::new() }
