//! Lowers calls: the user's, and those of the helpers that stand in for syntax.

use frontend::ast::{Expr, ExprCall, Keyword};
use frontend::scopes::{Place, ScopeKind};

use super::Lowerer;
use super::displays::TO_TUPLE;
use crate::{BuildKind, Instruction, Operand, Register};

/// A function of a model, or a primitive, by module and name.
pub(super) type Helper = (&'static str, &'static str);

const LOAD_BUILTIN: Helper = ("_prim", "load_builtin");
const MERGE_KEYWORDS: Helper = ("_runtime.spreading", "merge_keywords");
const CALL_WITH_LOCALS: Helper = ("_builtins.evaluation", "call_with_locals");

/// The arguments of a call, with operands that the compiler puts around the written positional ones.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a, 'o> {
    pub before: &'o [Operand],
    pub positional: &'a [Expr],
    pub after: Option<Operand>,
    pub keywords: &'a [Keyword],
}

impl<'a> Lowerer<'a> {
    pub(super) fn call_expression(&mut self, call: &'a ExprCall, dst: Register) {
        if let ([_, value], true) = (&call.args[..], self.is_typing(&call.func, &["cast"])) {
            return self.evaluate(value, dst);
        }
        let callee = self.operand(&call.func);
        let arguments = Arguments { before: &[], positional: &call.args, after: None, keywords: &call.keywords };
        let is_bare = call.args.is_empty() && call.keywords.is_empty();
        let name = call.func.as_name_expr().map(|name| name.id.as_str());
        match name.filter(|name| self.scopes.is_builtin(self.scope, name)) {
            Some("super") if is_bare => {
                let implied = self.implied_super_arguments().map_or_else(Vec::new, Vec::from);
                self.call_into(dst, callee, &implied);
            }
            Some(name @ ("eval" | "exec" | "locals" | "vars" | "dir"))
                if !self.is_our_model() && (is_bare || matches!(name, "eval" | "exec")) =>
            {
                let (helper, locals) = (self.helper(CALL_WITH_LOCALS), self.locals());
                self.call_with(dst, helper, Arguments { before: &[callee, locals], ..arguments });
            }
            _ => self.call_with(dst, callee, arguments),
        }
    }

    fn implied_super_arguments(&mut self) -> Option<[Operand; 2]> {
        let frame = &self.scopes[self.frame()];
        if frame.kind == ScopeKind::Class || self.code.function.signature.positional == 0 {
            return None;
        }
        let Place::Variable(class) = self.scopes.symbol(self.scope, "__class__")?.place else { return None };
        Some([class, frame.variables[0]].map(|variable| self.read_variable(variable).into()))
    }

    pub(super) fn call_with(&mut self, dst: Register, callee: Operand, it: Arguments<'a, '_>) {
        let named: Option<Vec<&str>> = it.keywords.iter().map(|keyword| keyword.arg.as_deref()).collect();
        let Some(named) = named.filter(|_| !it.positional.iter().any(Expr::is_starred_expr)) else {
            return self.spread_call(dst, callee, it);
        };
        let mut arguments = it.before.to_vec();
        arguments.extend(self.operands(it.positional));
        arguments.extend(it.after);
        arguments.extend(self.operands(it.keywords.iter().map(|keyword| &keyword.value)));
        let keywords = named.into_iter().map(|name| self.code.name(name)).collect();
        self.emit(Instruction::Call { dst, callee, arguments: arguments.into(), keywords });
    }

    fn spread_call(&mut self, dst: Register, callee: Operand, it: Arguments<'a, '_>) {
        let (arguments, keywords) = if let ([], [Expr::Starred(only)], None) = (it.before, it.positional, it.after) {
            // CPython iterates a lone starred argument last.
            let iterable = self.operand(&only.value);
            let keywords = self.keyword_dict(callee, it.keywords);
            (self.call_helper(TO_TUPLE, &[iterable]), keywords)
        } else {
            let (plain, rest) =
                it.positional.split_at(it.positional.iter().take_while(|it| !it.is_starred_expr()).count());
            let first = [it.before, &self.operands(plain)].concat();
            let container = self.build(BuildKind::List, &first);
            self.add_items(container, BuildKind::List, rest);
            if let Some(item) = it.after {
                self.emit(Instruction::Append { container, item });
            }
            (container.into(), self.keyword_dict(callee, it.keywords))
        };
        self.emit(Instruction::CallSpread { dst, callee, arguments, keywords });
    }

    fn keyword_dict(&mut self, callee: Operand, keywords: &'a [Keyword]) -> Option<Operand> {
        let mut merged = None;
        for run in keywords.chunk_by(|first, second| first.arg.is_some() && second.arg.is_some()) {
            let part = if run[0].arg.is_some() {
                let pairs = run
                    .iter()
                    .flat_map(|it| [self.code.text(it.arg.as_deref().unwrap_or("")), self.operand(&it.value)]);
                let pairs: Vec<Operand> = pairs.collect();
                self.build(BuildKind::Dict, &pairs).into()
            } else {
                merged.get_or_insert_with(|| self.build(BuildKind::Dict, &[]).into());
                self.operand(&run[0].value)
            };
            match merged {
                Some(merged) => _ = self.call_helper(MERGE_KEYWORDS, &[merged, part, callee]),
                None => merged = Some(part),
            }
        }
        merged
    }

    pub(super) fn call_into(&mut self, dst: Register, callee: Operand, arguments: &[Operand]) {
        self.emit(Instruction::Call { dst, callee, arguments: arguments.into(), keywords: Box::new([]) });
    }

    pub(super) fn call(&mut self, callee: Operand, arguments: &[Operand]) -> Operand {
        let dst = self.code.temporary();
        self.call_into(dst, callee, arguments);
        dst.into()
    }

    pub(super) fn helper(&mut self, (module, name): Helper) -> Operand {
        let (module, name) = (self.code.name(module), self.code.name(name));
        self.compute(|dst| Instruction::LoadModel { dst, module, name }).into()
    }

    pub(super) fn call_helper_into(&mut self, dst: Register, helper: Helper, arguments: &[Operand]) {
        let callee = self.helper(helper);
        self.call_into(dst, callee, arguments);
    }

    pub(super) fn call_helper(&mut self, helper: Helper, arguments: &[Operand]) -> Operand {
        let callee = self.helper(helper);
        self.call(callee, arguments)
    }

    /// Calls a helper that returns a tuple, and spreads that.
    pub(super) fn call_for_parts<const N: usize>(&mut self, helper: Helper, arguments: &[Operand]) -> [Operand; N] {
        let src = self.call_helper(helper, arguments);
        let targets: [Register; N] = std::array::from_fn(|_| self.code.temporary());
        self.emit(Instruction::Unpack { targets: targets.into(), star: None, src });
        targets.map(Operand::from)
    }

    /// Loads a builtin that syntax refers to, which the program cannot shadow.
    pub(super) fn builtin(&mut self, name: &str) -> Operand {
        let name = self.code.text(name);
        self.call_helper(LOAD_BUILTIN, &[name])
    }
}
