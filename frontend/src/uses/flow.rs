//! Follows the parameters of one function through its local names.

use std::collections::{BTreeSet, HashMap};

use rustpython_ast::{Arguments, Constant, Expr, ExprCall, Operator, Stmt};

use super::{Act, Use};
use crate::walk::{self, Compound};
use crate::with_stack;

/// A later assignment can feed an earlier line through a loop. Each pass follows one more such step.
const PASSES: usize = 3;
/// These give a new container, which holds what their argument does.
const COPIERS: [&str; 10] =
    ["list", "sorted", "dict", "set", "tuple", "frozenset", "deque", "copy", "zip", "enumerate"];
/// These give nothing that their argument holds.
const MEASURES: [&str; 12] =
    ["len", "str", "repr", "int", "float", "bool", "sum", "isinstance", "range", "type", "deepcopy", "join"];

/// What the value of an expression may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Origin<'a> {
    parameter: &'a str,
    attribute: Option<&'a str>,
    is_inherited: bool,
    relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    Same,
    Part,
    /// A new container that holds it, or its parts.
    Copy,
}

type Origins<'a> = BTreeSet<Origin<'a>>;

struct Flow<'a> {
    first: Option<&'a str>,
    names: HashMap<&'a str, Origins<'a>>,
    uses: Vec<Use>,
    /// How many inner definitions and lambdas are around.
    nesting: usize,
}

pub(super) fn of_function(arguments: &Arguments, body: &[Stmt]) -> Vec<Use> {
    follow(arguments, |flow| flow.block(body))
}

pub(super) fn of_lambda(arguments: &Arguments, body: &Expr) -> Vec<Use> {
    follow(arguments, |flow| drop(flow.read(body)))
}

fn follow<'a>(arguments: &'a Arguments, pass: impl Fn(&mut Flow<'a>)) -> Vec<Use> {
    let origin = |parameter| Origin { parameter, attribute: None, is_inherited: false, relation: Relation::Same };
    let names = walk::parameters(arguments).map(|it| (it.arg.as_str(), Origins::from([origin(it.arg.as_str())])));
    let first = walk::positional(arguments).next().map(|it| it.def.arg.as_str());
    let mut flow = Flow { first, names: names.collect(), uses: Vec::new(), nesting: 0 };
    for _ in 0..PASSES {
        flow.uses.clear();
        pass(&mut flow);
    }
    flow.uses
}

fn related<'a>(origins: &Origins<'a>, relation: Relation) -> Origins<'a> {
    // What a call makes of the parameter as a whole is out of sight. The callee's own uses tell.
    let is_followed = |it: &&Origin| it.attribute.is_some();
    origins.iter().filter(is_followed).map(|&origin| Origin { relation, ..origin }).collect()
}

/// The origins of an attribute of a value, or of the special method that stands for its items.
fn member<'a>(origins: &Origins<'a>, name: &'a str, relation: Relation) -> Origins<'a> {
    let step = |&origin: &Origin<'a>| match origin.attribute {
        None => Origin { attribute: Some(name), relation, ..origin },
        Some(_) => Origin { relation: Relation::Part, ..origin },
    };
    origins.iter().map(step).collect()
}

fn dotted(expression: &Expr) -> Vec<String> {
    let (mut parts, mut rest) = (Vec::new(), expression);
    while let Expr::Attribute(it) = rest {
        parts.push(it.attr.to_string());
        rest = &it.value;
    }
    parts.push(rest.as_name_expr().map_or(String::new(), |name| name.id.to_string()));
    parts.reverse();
    parts
}

impl<'a> Flow<'a> {
    fn record(&mut self, origin: &Origin, act: Act) {
        let Origin { parameter, attribute, is_inherited, relation } = *origin;
        let (parameter, attribute) = (parameter.to_owned(), attribute.map(str::to_owned));
        let (is_direct, is_deferred) = (relation == Relation::Same, self.nesting > 0);
        let found = Use { parameter, attribute, is_inherited, is_direct, is_deferred, act };
        if !self.uses.contains(&found) {
            self.uses.push(found);
        }
    }

    /// Records an act on a value, which a copy takes in place of its original.
    fn act_on(&mut self, origins: &Origins, act: impl Fn(&Origin) -> Act) {
        for origin in origins {
            self.record(origin, if origin.relation == Relation::Copy { Act::Read } else { act(origin) });
        }
    }

    fn block(&mut self, block: &'a [Stmt]) {
        for statement in block {
            self.statement(statement);
            let levels = usize::from(walk::definition(statement).is_some());
            self.nesting += levels;
            walk::all_blocks(statement).into_iter().for_each(|inner| with_stack(|| self.block(inner)));
            self.nesting -= levels;
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match (statement, walk::compound(statement)) {
            (Stmt::Assign(it), _) => it.targets.iter().for_each(|target| self.assign(target, &it.value)),
            (Stmt::AnnAssign(it), _) => it.value.iter().for_each(|value| self.assign(&it.target, value)),
            (Stmt::Return(it), _) if self.nesting == 0 => {
                it.value.iter().for_each(|value| drop(self.give(value, Act::Give)))
            }
            (Stmt::Delete(it), _) => {
                for target in &it.targets {
                    let deleted = self.read(target);
                    if !target.is_name_expr() && !target.is_subscript_expr() {
                        self.act_on(&deleted, |it| if it.relation == Relation::Same { Act::Delete } else { Act::Read });
                    }
                    self.bind(target, &Origins::new(), &[]);
                }
            }
            (Stmt::AugAssign(it), _) => {
                let (changed, _) = (self.read(&it.target), self.read(&it.value));
                // No builtin container takes a number, but to repeat itself.
                let number = it.value.as_constant_expr().map(|constant| &constant.value);
                if it.op == Operator::Mult || !matches!(number, Some(Constant::Int(_) | Constant::Float(_))) {
                    self.act_on(&changed, |_| Act::Update);
                }
                self.bind(&it.target, &Origins::new(), &[]);
            }
            (Stmt::Match(it), _) => {
                let parts = related(&self.read(&it.subject), Relation::Part);
                for case in &it.cases {
                    walk::captures(&case.pattern).into_iter().for_each(|name| self.name(name, &parts));
                    case.guard.iter().for_each(|guard| drop(self.read(guard)));
                }
            }
            (_, Some(Compound::For(it))) => self.iterate(it.target, it.iterable),
            (_, Some(Compound::With { items, .. })) => {
                for item in items {
                    let entered = self.read(&item.context_expr);
                    for origin in entered.iter().filter(|origin| origin.attribute.is_none()) {
                        for method in ["__enter__", "__exit__"] {
                            self.record(&Origin { attribute: Some(method), ..*origin }, Act::Call);
                        }
                    }
                    item.optional_vars.iter().for_each(|target| self.bind(target, &entered, &[]));
                }
            }
            _ => walk::operands(statement).into_iter().for_each(|operand| drop(self.read(operand))),
        }
    }

    fn name(&mut self, name: &'a str, origins: &Origins<'a>) {
        self.names.entry(name).or_default().extend(origins);
    }

    fn assign(&mut self, target: &'a Expr, value: &'a Expr) {
        let origins = match target {
            Expr::Name(_) if value.is_name_expr() => self.origins(value),
            Expr::Attribute(_) => self.give(value, Act::Keep),
            _ => self.read(value),
        };
        let sources = self.sources([value], &origins);
        self.bind(target, &origins, &sources);
    }

    fn sources(&self, values: impl IntoIterator<Item = &'a Expr>, origins: &Origins) -> Vec<String> {
        let mut sources: BTreeSet<_> = origins.iter().filter_map(|it| Some(format!(".{}", it.attribute?))).collect();
        let mut pending: Vec<_> = values.into_iter().collect();
        while let Some(value) = pending.pop() {
            match value {
                Expr::Name(it) if self.names.contains_key(it.id.as_str()) && Some(it.id.as_str()) != self.first => {
                    sources.insert(it.id.to_string());
                }
                _ => pending.extend(walk::children(value)),
            }
        }
        sources.into_iter().collect()
    }

    fn bind(&mut self, target: &'a Expr, origins: &Origins<'a>, sources: &[String]) {
        let change = || Act::Change { sources: sources.to_vec() };
        match target {
            Expr::Name(it) => self.name(&it.id, origins),
            Expr::Attribute(it) => {
                for holder in self.origins(&it.value) {
                    match holder.attribute {
                        Some(_) => self.record(&holder, change()),
                        None => {
                            let attribute = Origin { attribute: Some(&it.attr), ..holder };
                            self.record(&attribute, Act::Store { sources: sources.to_vec() });
                        }
                    }
                }
            }
            Expr::Subscript(it) => {
                self.read(&it.slice);
                let method = if it.ctx.is_del() { "__delitem__" } else { "__setitem__" };
                for holder in self.origins(&it.value) {
                    match holder.attribute {
                        Some(_) => self.act_on(&Origins::from([holder]), |_| change()),
                        None => self.record(&Origin { attribute: Some(method), ..holder }, Act::Call),
                    }
                }
            }
            _ => {
                let parts = related(origins, Relation::Part);
                walk::children(target).into_iter().for_each(|part| with_stack(|| self.bind(part, &parts, sources)));
            }
        }
    }

    fn iterate(&mut self, target: &'a Expr, iterable: &'a Expr) {
        let whole = self.origins(iterable);
        let items = self.step(&whole, "__iter__");
        self.bind(target, &items, &[]);
    }

    fn step(&mut self, whole: &Origins<'a>, method: &'a str) -> Origins<'a> {
        for origin in whole {
            match origin.attribute {
                Some(_) => self.act_on(&Origins::from([*origin]), |_| Act::Step),
                None => self.record(&Origin { attribute: Some(method), ..*origin }, Act::Call),
            }
        }
        member(whole, method, Relation::Part)
    }

    fn give(&mut self, expression: &'a Expr, act: Act) -> Origins<'a> {
        let origins = self.origins(expression);
        self.act_on(&origins, |origin| if origin.relation == Relation::Same { act.clone() } else { Act::Read });
        origins
    }

    fn read(&mut self, expression: &'a Expr) -> Origins<'a> {
        let origins = self.origins(expression);
        self.act_on(&origins, |_| Act::Read);
        origins
    }

    /// Records what evaluating an expression does, but not what becomes of its value.
    fn origins(&mut self, expression: &'a Expr) -> Origins<'a> {
        with_stack(|| match expression {
            Expr::Name(it) => self.names.get(it.id.as_str()).cloned().unwrap_or_default(),
            Expr::Attribute(it) => member(&self.origins(&it.value), &it.attr, Relation::Same),
            Expr::Subscript(it) => {
                let (whole, _) = (self.origins(&it.value), self.read(&it.slice));
                let items = self.step(&whole, "__getitem__");
                if it.slice.is_slice_expr() { related(&items, Relation::Copy) } else { items }
            }
            Expr::Call(it) => self.call(it),
            Expr::NamedExpr(it) => {
                let origins = self.origins(&it.value);
                self.bind(&it.target, &origins, &[]);
                origins
            }
            _ => {
                let (clauses, parts) =
                    walk::comprehension(expression).unwrap_or_else(|| (&[][..], walk::children(expression)));
                for clause in clauses {
                    self.iterate(&clause.target, &clause.iter);
                    clause.ifs.iter().for_each(|test| drop(self.read(test)));
                }
                let levels = usize::from(expression.is_lambda_expr());
                self.nesting += levels;
                let inner: Origins = parts.into_iter().flat_map(|part| self.read(part)).collect();
                self.nesting -= levels;
                match expression {
                    Expr::BoolOp(_) | Expr::IfExp(_) | Expr::Await(_) => inner,
                    Expr::Compare(_) | Expr::UnaryOp(_) | Expr::JoinedStr(_) => Origins::new(),
                    _ => related(&inner, Relation::Copy),
                }
            }
        })
    }

    fn call(&mut self, call: &'a ExprCall) -> Origins<'a> {
        let callee = dotted(&call.func);
        if callee == ["super"] {
            let origin =
                |parameter| Origin { parameter, attribute: None, is_inherited: true, relation: Relation::Same };
            return self.first.map(origin).into_iter().collect();
        }
        if callee == ["getattr"]
            && let [holder, name, default @ ..] = &call.args[..]
            && let Some(name) = walk::string(name)
        {
            let mut origins = member(&self.origins(holder), name, Relation::Same);
            default.iter().for_each(|default| origins.extend(self.read(default)));
            return origins;
        }
        let is_spread = call.args.iter().any(Expr::is_starred_expr);
        let positional = call.args.iter().enumerate().map(|(at, it)| (it, Some(at).filter(|_| !is_spread), None));
        let named = call.keywords.iter().map(|it| (&it.value, None, it.arg.as_ref().map(ToString::to_string)));
        let arguments: Vec<_> = positional.chain(named).collect();
        let mut given = Origins::new();
        for (argument, position, keyword) in &arguments {
            let origins = self.origins(argument);
            self.act_on(&origins, |_| Act::Pass {
                callee: callee.clone(),
                position: *position,
                keyword: keyword.clone(),
            });
            given.extend(origins);
        }
        let sources = self.sources(arguments.iter().map(|argument| argument.0), &given);
        let called = match &*call.func {
            Expr::Attribute(method) => {
                let holders = self.origins(&method.value);
                for holder in &holders {
                    let act = || Act::Method { name: method.attr.to_string(), sources: sources.clone() };
                    match holder.attribute {
                        Some(_) => self.act_on(&Origins::from([*holder]), |_| act()),
                        None => self.record(&Origin { attribute: Some(&method.attr), ..*holder }, Act::Call),
                    }
                }
                member(&holders, &method.attr, Relation::Part)
            }
            other => {
                let origins = self.origins(other);
                self.act_on(&origins, |_| Act::Call);
                origins
            }
        };
        let name = callee.last().map_or("", String::as_str);
        if MEASURES.contains(&name) {
            return Origins::new();
        }
        given.extend(called);
        related(&given, if COPIERS.contains(&name) { Relation::Copy } else { Relation::Part })
    }
}
