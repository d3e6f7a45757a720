//! Turns each GOTO instruction into one line of C over the runtime.

use std::collections::HashSet;
use std::rc::Rc;

use goto::{
    BinaryOp, BuildKind, Constant, Function, FunctionKind, FunctionParts, Instruction, Label, NameId, Operand, Register,
};

use super::symbols::{Symbols, is_translatable};
use super::{identifier, string_literal};

pub(super) struct Frame<'s, 'a> {
    function: &'a Function,
    symbols: &'s mut Symbols<'a>,
    registers: Rc<[String]>,
    /// What the statement being written does with an exception.
    on_raise: String,
}

impl<'s, 'a> Frame<'s, 'a> {
    pub fn new(function: &'a Function, symbols: &'s mut Symbols<'a>) -> Self {
        let mut seen = HashSet::new();
        let registers =
            function.registers.iter().enumerate().map(|(index, name)| match name.as_deref().map(identifier) {
                // A generator's registers outlive each call.
                _ if function.kind == FunctionKind::Generator => format!("frame[{index}]"),
                Some(name) if seen.insert(name.clone()) => format!("v_{name}"),
                Some(name) => format!("v{index}_{name}"),
                None => format!("t{index}"),
            });
        Self { function, symbols, registers: registers.collect(), on_raise: String::new() }
    }

    pub fn prologue(&self) -> String {
        let mut lines = vec!["    UNUSED Value result;".to_owned()];
        let count = self.registers.len();
        if self.function.kind == FunctionKind::Generator {
            lines.push(format!("    UNUSED int resume = frame[{count}] ? (int)frame[{count}]->number : -1;"));
            lines.push(format!("    frame[{count}] = NULL;"));
            let yields = (0..)
                .zip(&self.function.instructions)
                .filter(|it| matches!(it.1, Instruction::Yield { cleanup: false, .. }));
            lines.extend(yields.map(|(label, _): (u32, _)| format!("    if (resume == {label}) goto R{label};")));
        } else {
            let given = self.function.signature.parameters() + self.function.captures as usize;
            lines.extend(self.registers.iter().enumerate().map(|(index, name)| match index < given {
                true => format!("    UNUSED Value {name} = frame[{index}];"),
                false => format!("    UNUSED Value {name} = NULL;"),
            }));
        }
        lines.join("\n")
    }

    pub fn statement(&mut self, index: usize) -> String {
        self.on_raise = match self.function.sites[index].handler {
            Some(handler) => format!("CATCH({}, L{})", self.register(handler.exception), handler.target.0),
            None => "return NULL".to_owned(),
        };
        let instruction = &self.function.instructions[index];
        let statement = match self.expression(index) {
            Some(expression) => match instruction.writes() {
                [dst] => format!("ASSIGN({}, {expression}, {});", self.register(*dst), self.on_raise),
                _ => format!("TRY({expression}, {});", self.on_raise),
            },
            None => self.plain_statement(index),
        };
        // A loop with no test counts an iteration whenever the input has decided anything since the last.
        match index.checked_sub(1).map(|before| &self.function.instructions[before]) {
            Some(Instruction::LoopEnter { counter }) if !matches!(instruction, Instruction::LoopBody { .. }) => {
                format!("begin_test({}); {statement}", self.register(*counter))
            }
            _ => statement,
        }
    }

    /// The call that performs an instruction and gives NULL if it raises, for the instructions that are just that.
    fn expression(&mut self, index: usize) -> Option<String> {
        use Instruction::*;
        Some(match &self.function.instructions[index] {
            CheckBound { register } => format!("bound({}, &builtin_UnboundLocalError)", self.register(*register)),
            LoadGlobal { name, .. } => self.global(*name),
            LoadName { namespace, name, cell, .. } => {
                let outer = match cell {
                    Some(cell) => format!("bound({}->inner, &builtin_NameError)", self.register(*cell)),
                    None => self.global(*name),
                };
                format!(
                    "(result = find({}, {})) ? result : {outer}",
                    self.registers[namespace.0 as usize].clone(),
                    self.name(*name)
                )
            }
            LoadCell { cell, captured, .. } => {
                let class = if *captured { "NameError" } else { "UnboundLocalError" };
                format!("bound({}->inner, &builtin_{class})", self.register(*cell))
            }
            Unary { op, operand, .. } => format!("unary('{}', {})", op.symbol(), self.operand(*operand)),
            Binary { op, in_place, left, right, .. } => {
                format!(
                    "{}({}, {})",
                    if *in_place { "update" } else { "binary" },
                    operator(*op),
                    self.list(&[*left, *right])
                )
            }
            Compare { op, left, right, .. } => {
                format!("compare({}, {})", format!("{op:?}").to_uppercase(), self.list(&[*left, *right]))
            }
            Is { negated, left, right, .. } => {
                format!("to_bool(identical({}), {negated})", self.list(&[*left, *right]))
            }
            Contains { negated, item, container, .. } => {
                format!("contains({}, {negated})", self.list(&[*container, *item]))
            }
            Truth { negated, operand, .. } => format!("to_bool({}, {negated})", self.operand(*operand)),
            GetAttr { object, name, .. } => self.attribute(*object, &self.function.names[name.0 as usize]),
            SetAttr { object, name, src } => {
                format!("set_attribute({}, {}, {})", self.operand(*object), self.name(*name), self.operand(*src))
            }
            GetItem { object, key, .. } => format!("get_item({})", self.list(&[*object, *key])),
            SetItem { object, key, src } => format!("set_item({})", self.list(&[*object, *key, *src])),
            DeleteItem { object, key } => format!("delete_item({})", self.list(&[*object, *key])),
            GetSlice { object, parts, .. } => {
                format!("get_slice({}, {})", self.operand(*object), self.list(&parts[..]))
            }
            Build { kind: BuildKind::Dict, items, .. } => format!("build_dict({})", self.values(items)),
            Build { kind: BuildKind::Set, items, .. } => format!("build_set({})", self.values(items)),
            Append { container, item } => format!("gather({})", self.list(&[(*container).into(), *item])),
            Iter { iterable, .. } => format!("iterate({})", self.operand(*iterable)),
            Call { callee, arguments, keywords, .. } => match self.import(index, arguments) {
                Some(import) => import,
                None if keywords.is_empty() => {
                    format!("call_plain({}, {})", self.operand(*callee), self.values(arguments))
                }
                None => {
                    let names = keywords.iter().map(|name| self.name(*name)).collect::<Vec<_>>().join(", ");
                    format!("call({}, {}, VALUES({names}))", self.operand(*callee), self.values(arguments))
                }
            },
            CallSpread { callee, arguments, keywords: None, .. } => {
                format!("call_spread({})", self.list(&[*callee, *arguments]))
            }
            _ => return None,
        })
    }

    fn plain_statement(&mut self, index: usize) -> String {
        use Instruction::*;
        let (registers, on_raise) = (Rc::clone(&self.registers), self.on_raise.clone());
        let r = |register: &Register| &registers[register.0 as usize];
        let name_of = |name: &NameId| &self.function.names[name.0 as usize];
        match &self.function.instructions[index] {
            Move { dst, src } if *src == (*dst).into() => ";".to_owned(),
            Move { dst, src } => format!("{} = {};", r(dst), self.operand(*src)),
            Clear { register } => format!("{} = NULL;", r(register)),
            StoreGlobal { name, src } => format!("{} = {};", self.symbols.global(name_of(name)), self.operand(*src)),
            DeleteGlobal { name } => {
                let global = self.symbols.global(name_of(name));
                format!("TRY(bound({global}, &builtin_NameError), {on_raise}); {global} = NULL;")
            }
            LoadModel { dst, module, name } => {
                format!("{} = {};", r(dst), self.symbols.helper(name_of(module), name_of(name)))
            }
            NewCell { dst, value } => format!("{} = make(CELL, NULL, {});", r(dst), self.optional(*value, "NULL")),
            StoreCell { cell, src, .. } => format!("{}->inner = {};", r(cell), self.operand(*src)),
            ClearCell { cell } => format!("{}->inner = NULL;", r(cell)),
            Build { dst, kind: BuildKind::Str, .. } => format!("{} = &computed_text;", r(dst)),
            Build { dst, kind, items } => {
                format!("{} = build({}, {});", r(dst), format!("{kind:?}").to_uppercase(), self.values(items))
            }
            Unpack { targets, star, src } => {
                let parts: String = (0..)
                    .zip(targets)
                    .map(|(at, dst): (u32, _)| format!(" {} = result->items[{at}];", r(dst)))
                    .collect();
                let star = star.map_or(-1, i64::from);
                format!("TRY(result = unpack({}, {}, {star}), {on_raise});{parts}", self.operand(*src), targets.len())
            }
            MakeFunction { dst, parts } => format!("{} = {};", r(dst), self.made_function(parts)),
            Next { dst, iterator, counter, done: Label(done), .. } => format!(
                "TRY(result = {0}->step({0}), {on_raise}); if (result == DONE) goto L{done}; {1} = result; count_iteration({2});",
                r(iterator),
                r(dst),
                r(counter)
            ),
            Yield { dst, value, cleanup: false } => {
                let (slot, value) = (registers.len(), self.operand(*value));
                format!("frame[{slot}] = integer({index}); return {value}; R{index}: {} = None;", r(dst))
            }
            Raise { exception, cause, .. } => {
                format!("throw({}, {}); ON_RAISE({on_raise});", self.operand(*exception), self.optional(*cause, "None"))
            }
            Reraise { exception: Some(exception) } => format!("pending = {}; ON_RAISE({on_raise});", r(exception)),
            Assertion => "; // assert".to_owned(),
            Goto { target } => format!("goto L{};", target.0),
            Branch { condition, when, target, .. } => {
                format!("if ({}truth({})) goto L{};", if *when { "" } else { "!" }, self.operand(*condition), target.0)
            }
            LoopEnter { counter } => format!("{} = enter_loop();", r(counter)),
            LoopBody { counter, .. } => format!("count_iteration({});", r(counter)),
            Return { value } => format!("return {};", self.operand(*value)),
            Yield { .. } => unsupported("a `yield` inside `try` or `with`"),
            Reraise { .. } => unsupported("a bare `raise` outside `except`"),
            DeleteAttr { .. } => unsupported("deleting an attribute"),
            CallSpread { .. } => unsupported("a call with ** or with both * and keywords"),
            other => unreachable!("{other:?} is an expression"),
        }
    }

    /// Resolves a call of the import system, whose helper is always loaded just before and is given a constant name.
    fn import(&mut self, index: usize, arguments: &[Operand]) -> Option<String> {
        let Instruction::LoadModel { module, name, .. } = self.function.instructions[index.checked_sub(1)?] else {
            return None;
        };
        let text = |operand: &Operand| match *operand {
            Operand::Constant(at) if let Constant::Str(points) = &self.function.constants[at as usize] => {
                points.iter().map(|&point| char::from_u32(point)).collect::<Option<String>>()
            }
            _ => None,
        };
        match [module, name].map(|name| self.function.names[name.0 as usize].as_str()) {
            ["_import", kind @ ("import_name" | "import_from")] => {
                self.symbols.module(&text(&arguments[0])?, kind == "import_from")
            }
            ["_import", "import_member"] => Some(self.attribute(arguments[0], &text(&arguments[1])?)),
            _ => None,
        }
    }

    fn attribute(&mut self, object: Operand, name: &str) -> String {
        format!("get_attribute({}, {}, {})", self.operand(object), self.symbols.text(name), self.symbols.member(name))
    }

    fn made_function(&mut self, parts: &FunctionParts) -> String {
        let made = self.function.functions[parts.function as usize].function();
        let is_empty = matches!(made.instructions[..], [Instruction::Return { value: Operand::Constant(at) }] if made.constants[at as usize] == Constant::None);
        // An intrinsic may be declared with an empty body.
        if is_empty && ["nondet_", "__ESBMC_", "__VERIFIER_"].iter().any(|prefix| made.name.starts_with(prefix)) {
            return self.symbols.fallback(&made.name).expect("such a name is at least opaque");
        }
        if !is_translatable(made) {
            return self.symbols.opaque("an async function, or one with **kwargs,");
        }
        let mut defaults = vec![None; made.signature.positional as usize - parts.defaults.len()];
        defaults.extend(parts.defaults.iter().copied().map(Some).chain(parts.keyword_defaults.iter().copied()));
        defaults.resize((made.signature.positional + made.signature.keyword_only) as usize, None);
        let captures = parts.captures.iter().map(|&cell| Some(cell.into())).collect();
        let [defaults, captures] = [defaults, captures].map(|operands: Vec<Option<Operand>>| {
            let listed = operands.iter().map(|&operand| self.optional(operand, "NULL")).collect::<Vec<_>>().join(", ");
            if operands.iter().all(Option::is_none) {
                "NULL".to_owned()
            } else {
                format!("build(TUPLE, VALUES({listed}))")
            }
        });
        format!("function(&{}_code, {defaults}, {captures})", self.symbols.function(made))
    }

    fn global(&mut self, name: NameId) -> String {
        let name = &self.function.names[name.0 as usize];
        let global = self.symbols.global(name);
        match self.symbols.fallback(name) {
            Some(fallback) => format!("{global} ? {global} : {fallback}"),
            None => format!("bound({global}, &builtin_NameError)"),
        }
    }

    fn register(&self, register: Register) -> &str {
        &self.registers[register.0 as usize]
    }

    fn name(&mut self, name: NameId) -> String {
        self.symbols.text(&self.function.names[name.0 as usize])
    }

    fn operand(&mut self, operand: Operand) -> String {
        match operand {
            Operand::Register(register) => self.register(register).to_owned(),
            Operand::Constant(index) => self.symbols.constant(&self.function.constants[index as usize]),
        }
    }

    fn optional(&mut self, operand: Option<Operand>, otherwise: &str) -> String {
        operand.map_or_else(|| otherwise.to_owned(), |operand| self.operand(operand))
    }

    fn list(&mut self, operands: &[Operand]) -> String {
        operands.iter().map(|&operand| self.operand(operand)).collect::<Vec<_>>().join(", ")
    }

    /// A count and an array.
    fn values(&mut self, operands: &[Operand]) -> String {
        if operands.is_empty() { "0, NULL".to_owned() } else { format!("VALUES({})", self.list(operands)) }
    }
}

pub(super) fn unsupported(what: &str) -> String {
    format!("unsupported({});", string_literal(what))
}

fn operator(op: BinaryOp) -> String {
    match op {
        BinaryOp::MatMul => "MAT_MUL".to_owned(),
        BinaryOp::FloorDiv => "FLOOR_DIV".to_owned(),
        other => format!("{other:?}").to_uppercase(),
    }
}
