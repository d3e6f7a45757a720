//! Writes GOTO as text, for people to read.

use std::collections::HashSet;

use crate::{
    BinaryOp, BuildKind, Code, CompareOp, Constant, Function, FunctionKind, FunctionParts, Instruction, Label, NameId,
    Operand, Register, UnaryOp,
};

/// Lists a function and then those inside it. A row is a label, an instruction, and after `;` its line and handler.
pub fn print(code: &Code) -> String {
    let mut listings = Vec::new();
    let mut pending = vec![code.function()];
    while let Some(function) = pending.pop() {
        listings.push(Printer::new(function).listing());
        pending.extend(function.functions.iter().rev().map(|inner| inner.function()));
    }
    listings.join("\n")
}

struct Printer<'a> {
    function: &'a Function,
    /// A temporary is `%3`. A variable has its name, and its number too if an earlier one has that name.
    registers: Vec<String>,
}

impl<'a> Printer<'a> {
    fn new(function: &'a Function) -> Self {
        let mut seen = HashSet::new();
        let registers = function.registers.iter().enumerate().map(|(index, name)| match name {
            Some(name) if seen.insert(name) => name.clone(),
            name => format!("{}%{index}", name.as_deref().unwrap_or_default()),
        });
        Self { function, registers: registers.collect() }
    }

    fn listing(&self) -> String {
        let mut text = self.header();
        let mut line = 0;
        for (index, (instruction, site)) in self.function.instructions.iter().zip(&self.function.sites).enumerate() {
            let mut notes = Vec::new();
            if std::mem::replace(&mut line, site.span.line) != site.span.line {
                notes.push(format!("line {line}"));
            }
            notes.extend(site.handler.map(|it| format!("catch {} at {}", self.register(it.exception), it.target.0)));
            notes.extend(site.handling.map(|exception| format!("handling {}", self.register(exception))));
            let row = format!("{index:>5}  {}", self.instruction(instruction));
            text += &if notes.is_empty() { format!("{row}\n") } else { format!("{row:<56} ; {}\n", notes.join(", ")) };
        }
        text
    }

    fn header(&self) -> String {
        let (function, signature) = (self.function, self.function.signature);
        let kind = match function.kind {
            FunctionKind::Module => "module",
            FunctionKind::Class => "class",
            FunctionKind::Plain => "function",
            FunctionKind::Generator => "generator",
            FunctionKind::Coroutine => "coroutine",
            FunctionKind::AsyncGenerator => "async generator",
        };
        let (parameters, rest) = self.registers.split_at(signature.parameters());
        let mut parameters = parameters.to_vec();
        let variadic = [(signature.var_positional, "*"), (signature.var_keyword, "**")].into_iter().filter(|it| it.0);
        for (name, (_, stars)) in parameters.iter_mut().rev().zip(variadic.rev()) {
            name.insert_str(0, stars);
        }
        let captures = rest[..function.captures as usize].join(", ");
        let captures = if captures.is_empty() { captures } else { format!(" captures {captures}") };
        format!("{kind} {}({}){captures}\n", function.qualified_name, parameters.join(", "))
    }

    fn instruction(&self, instruction: &Instruction) -> String {
        let action = self.action(instruction);
        let mut targets: Vec<String> = instruction.writes().iter().map(|&it| self.register(it).to_owned()).collect();
        match instruction {
            Instruction::Unpack { star: Some(star), .. } => targets[*star as usize].insert(0, '*'),
            Instruction::Unpack { .. } => {}
            _ if targets.is_empty() => return action,
            _ => return format!("{} = {action}", targets[0]),
        }
        format!("[{}] = {action}", targets.join(", "))
    }

    fn action(&self, instruction: &Instruction) -> String {
        use Instruction::*;
        let (r, o, n) =
            (|it: &Register| self.register(*it), |it: &Operand| self.operand(*it), |it: &NameId| self.name(*it));
        let word = |is_present: &bool, word: &'static str| if *is_present { word } else { "" };
        match instruction {
            Move { src, .. } | Unpack { src, .. } => o(src),
            Clear { .. } => "unbound".to_owned(),
            CheckBound { register } => format!("check {}", r(register)),
            LoadGlobal { name, .. } => format!("global {}", n(name)),
            StoreGlobal { name, src } => format!("global {} = {}", n(name), o(src)),
            DeleteGlobal { name } => format!("del global {}", n(name)),
            LoadName { namespace, name, cell, .. } => {
                format!("name {} in {}{}", n(name), r(namespace), self.suffix(" or cell ", cell.map(Operand::from)))
            }
            LoadModel { module, name, .. } => format!("model {}.{}", n(module), n(name)),
            NewCell { value, .. } => format!("new cell{}", self.suffix(" of ", *value)),
            LoadCell { cell, .. } => format!("cell {}", r(cell)),
            StoreCell { cell, src, .. } => format!("cell {} = {}", r(cell), o(src)),
            ClearCell { cell } => format!("cell {} = unbound", r(cell)),
            Unary { op, operand, .. } => format!("{}{}", op.symbol(), o(operand)),
            Binary { op, in_place, left, right, .. } => {
                format!("{} {}{} {}", o(left), op.symbol(), word(in_place, "="), o(right))
            }
            Compare { op, left, right, .. } => format!("{} {} {}", o(left), op.symbol(), o(right)),
            Is { negated, left, right, .. } => format!("{} is {}{}", o(left), word(negated, "not "), o(right)),
            Contains { negated, item, container, .. } => {
                format!("{} {}in {}", o(item), word(negated, "not "), o(container))
            }
            Truth { negated, operand, .. } => format!("{} {}", if *negated { "not" } else { "truth" }, o(operand)),
            GetAttr { object, name, .. } => format!("{}.{}", o(object), n(name)),
            SetAttr { object, name, src } => format!("{}.{} = {}", o(object), n(name), o(src)),
            DeleteAttr { object, name } => format!("del {}.{}", o(object), n(name)),
            GetItem { object, key, .. } => format!("{}[{}]", o(object), o(key)),
            SetItem { object, key, src } => format!("{}[{}] = {}", o(object), o(key), o(src)),
            DeleteItem { object, key } => format!("del {}[{}]", o(object), o(key)),
            GetSlice { object, parts, .. } => format!("{}[{}]", o(object), self.operands(&parts[..]).join(":")),
            Build { kind, items, .. } => self.display(*kind, items),
            Append { container, item } => format!("append {} to {}", o(item), r(container)),
            MakeFunction { parts, .. } => self.made_function(parts),
            Call { callee, arguments, keywords, .. } => {
                let mut arguments = self.operands(arguments);
                for (argument, keyword) in arguments.iter_mut().rev().zip(keywords.iter().rev()) {
                    *argument = format!("{}={argument}", n(keyword));
                }
                format!("{}({})", o(callee), arguments.join(", "))
            }
            CallSpread { callee, arguments, keywords, .. } => {
                format!("{}(*{}{})", o(callee), o(arguments), self.suffix(", **", *keywords))
            }
            Iter { iterable, .. } => format!("iter {}", o(iterable)),
            Next { iterator, skip, done, .. } => {
                format!("next {}, skip to {}, done at {}", r(iterator), skip.0, done.0)
            }
            Yield { value, cleanup, .. } => format!("yield {}{}", o(value), word(cleanup, " with cleanup")),
            Raise { exception, cause, .. } => format!("raise {}{}", o(exception), self.suffix(" from ", *cause)),
            Reraise { exception } => format!("reraise{}", self.suffix(" ", exception.map(Operand::from))),
            Assertion => "assertion".to_owned(),
            Goto { target } => format!("goto {}", target.0),
            Branch { condition, when, target, .. } => {
                format!("if {}{} goto {}", word(&!when, "not "), o(condition), target.0)
            }
            LoopEnter { .. } => "enter loop".to_owned(),
            LoopBody { counter, head: Label(head), end: Label(end) } => {
                format!("count {} in loop {head}..{end}", r(counter))
            }
            Return { value } => format!("return {}", o(value)),
        }
    }

    fn display(&self, kind: BuildKind, items: &[Operand]) -> String {
        let items = self.operands(items);
        let listed = items.join(", ");
        match kind {
            BuildKind::Tuple => tuple(&items),
            BuildKind::List => format!("[{listed}]"),
            BuildKind::Set => format!("set {{{listed}}}"),
            BuildKind::Dict => {
                format!("{{{}}}", items.chunks(2).map(|pair| pair.join(": ")).collect::<Vec<_>>().join(", "))
            }
            BuildKind::Slice => format!("slice {listed}"),
            BuildKind::Str => format!("join {listed}"),
        }
    }

    fn made_function(&self, parts: &FunctionParts) -> String {
        let defaults = parts.defaults.iter().chain(parts.keyword_defaults.iter().flatten()).map(|&it| self.operand(it));
        let annotations =
            parts.annotations.iter().map(|&(name, it)| format!("{}: {}", self.name(name), self.operand(it)));
        let captures = parts.captures.iter().map(|&cell| self.register(cell).to_owned());
        let groups: [(&str, Vec<String>); 3] = [
            ("defaults", defaults.collect()),
            ("annotations", annotations.collect()),
            ("captures", captures.collect()),
        ];
        let groups = groups.iter().filter(|group| !group.1.is_empty());
        let details: String = groups.map(|(title, items)| format!(" {title} ({})", items.join(", "))).collect();
        format!("function {}{details}", self.function.functions[parts.function as usize].function().qualified_name)
    }

    fn register(&self, register: Register) -> &str {
        &self.registers[register.0 as usize]
    }

    fn name(&self, name: NameId) -> &str {
        &self.function.names[name.0 as usize]
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Register(register) => self.register(register).to_owned(),
            Operand::Constant(index) => constant(&self.function.constants[index as usize]),
        }
    }

    fn operands(&self, operands: &[Operand]) -> Vec<String> {
        operands.iter().map(|&operand| self.operand(operand)).collect()
    }

    fn suffix(&self, lead: &str, operand: Option<Operand>) -> String {
        operand.map_or_else(String::new, |operand| format!("{lead}{}", self.operand(operand)))
    }
}

fn constant(value: &Constant) -> String {
    match value {
        Constant::None => "None".to_owned(),
        Constant::Ellipsis => "...".to_owned(),
        Constant::Bool(value) => if *value { "True" } else { "False" }.to_owned(),
        Constant::Int(value) => value.to_string(),
        Constant::Float(value) => format!("{value:?}"),
        Constant::Str(points) => frontend::quote(points, false),
        Constant::Bytes(bytes) => frontend::quote(&bytes.iter().map(|&byte| byte.into()).collect::<Vec<_>>(), true),
        Constant::Tuple(items) => tuple(&items.iter().map(constant).collect::<Vec<_>>()),
    }
}

fn tuple(items: &[String]) -> String {
    format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Invert => "~",
        }
    }
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::MatMul => "@",
            Self::Div => "/",
            Self::FloorDiv => "//",
            Self::Mod => "%",
            Self::Pow => "**",
            Self::Shl => "<<",
            Self::Shr => ">>",
            Self::And => "&",
            Self::Or => "|",
            Self::Xor => "^",
        }
    }
}

impl CompareOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
        }
    }
}
