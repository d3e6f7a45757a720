//! Writes `main`, which runs the module and then perhaps calls one function on symbolic arguments.

use frontend::ast::{Constant, Expr, Operator, Stmt};
use frontend::scopes::Scopes;
use frontend::{Module, walk};

use super::Options;
use super::instructions::unsupported;
use super::symbols::Symbols;

/// A type of input that the runtime can draw.
#[derive(Clone, PartialEq)]
enum Shape {
    None,
    Bool,
    Int,
    /// A list or a tuple of any length, by the runtime's name for its kind.
    Items(&'static str, Box<Shape>),
    Tuple(Vec<Shape>),
    /// A dict whose keys are ints or bools.
    Entries(Box<[Shape; 2]>),
    /// In the evaluator's order: as written, but with `None` first.
    Union(Vec<Shape>),
}

pub(super) fn main(module: &Module, options: &Options<'_>, symbols: &mut Symbols<'_>) -> String {
    let stem = options.file.file_stem().unwrap_or_default().to_string_lossy();
    let name = symbols.text(if options.function.is_some() { &stem } else { "__main__" });
    let mut lines = vec![
        format!("{} = {name};", symbols.global("__name__")),
        format!("if (!{}(NULL)) uncaught();", symbols.function(symbols.functions()[0])),
    ];
    let mut drawers = Vec::new();
    if let Some(function) = options.function {
        lines.extend(
            call(module, function, options, symbols, &mut drawers).unwrap_or_else(|why| vec![unsupported(&why)]),
        );
    }
    format!("{}int main(void) {{\n    {}\n    return 0;\n}}", drawers.concat(), lines.join("\n    "))
}

fn call(
    module: &Module,
    name: &str,
    options: &Options<'_>,
    symbols: &mut Symbols<'_>,
    drawers: &mut Vec<String>,
) -> Result<Vec<String>, String> {
    let definition = module.body.iter().rev().filter_map(walk::definition).find(|it| it.name == name);
    let definition = definition
        .filter(|it| it.decorators.is_empty() && it.arguments.vararg.is_none())
        .ok_or("a target other than a plain top-level function")?;
    let scopes = Scopes::of(module, false).map_err(|error| error.message)?;
    let mut lines = vec!["Value arguments = build(TUPLE, 0, NULL);".to_owned()];
    for parameter in walk::parameters(definition.arguments) {
        let given = options.types.iter().rev().find(|(name, _)| name == parameter.arg.as_str());
        let shape = match given {
            Some((_, text)) => quoted_shape(text, &scopes),
            None => parameter.annotation.as_ref().and_then(|annotation| shape(annotation, &scopes)),
        };
        let shape = shape.ok_or_else(|| format!("the type of the parameter `{}`", parameter.arg))?;
        lines.push(format!("append(arguments, {}());", drawer(&shape, drawers)));
    }
    let names: Vec<_> =
        definition.arguments.kwonlyargs.iter().map(|parameter| symbols.text(&parameter.def.arg)).collect();
    let names = if names.is_empty() { "0, NULL".to_owned() } else { format!("VALUES({})", names.join(", ")) };
    let target = symbols.global(name);
    lines.push(format!(
        "if (!{target} || {target}->kind != FUNCTION || {target}->code->is_generator) {}",
        unsupported("this target")
    ));
    lines.push(format!("if (!call({target}, arguments->length, arguments->items, {names})) uncaught();"));
    Ok(lines)
}

fn quoted_shape(text: &str, scopes: &Scopes) -> Option<Shape> {
    match &frontend::parse_expression(text).ok()?.body[..] {
        [Stmt::Expr(quoted)] => shape(&quoted.value, scopes),
        _ => None,
    }
}

fn shape(annotation: &Expr, scopes: &Scopes) -> Option<Shape> {
    let name = |expression| {
        let is_assigned = |name| scopes.symbol(Scopes::MODULE, name).is_some_and(|symbol| symbol.is_assigned);
        walk::last_name(expression).filter(|&name| !is_assigned(name))
    };
    let inner = |annotation| frontend::with_stack(|| shape(annotation, scopes));
    match annotation {
        Expr::Constant(it) if it.value.is_none() => Some(Shape::None),
        Expr::Constant(_) => quoted_shape(walk::string(annotation)?, scopes),
        Expr::BinOp(it) if it.op == Operator::BitOr => Some(union([inner(&it.left)?, inner(&it.right)?])),
        Expr::Subscript(it) => {
            let arguments = it.slice.as_tuple_expr().map_or(std::slice::from_ref(&*it.slice), |tuple| &tuple.elts);
            let all = || arguments.iter().map(inner).collect::<Option<Vec<_>>>();
            match (name(&it.value)?, arguments) {
                ("list" | "List", [item]) => Some(Shape::Items("LIST", Box::new(inner(item)?))),
                ("tuple" | "Tuple", [item, Expr::Constant(more)]) if more.value == Constant::Ellipsis => {
                    Some(Shape::Items("TUPLE", Box::new(inner(item)?)))
                }
                ("tuple" | "Tuple", _) => all().map(Shape::Tuple),
                ("dict" | "Dict", [key, value]) => {
                    let key = inner(key).filter(|key| matches!(key, Shape::Int | Shape::Bool))?;
                    Some(Shape::Entries(Box::new([key, inner(value)?])))
                }
                ("Optional", [item]) => Some(union([inner(item)?, Shape::None])),
                ("Union", _) => all().map(union),
                _ => None,
            }
        }
        _ => [("int", Shape::Int), ("bool", Shape::Bool)]
            .into_iter()
            .find(|it| name(annotation) == Some(it.0))
            .map(|it| it.1),
    }
}

fn union(members: impl IntoIterator<Item = Shape>) -> Shape {
    let mut all = Vec::new();
    for member in members.into_iter().flat_map(|it| if let Shape::Union(inner) = it { inner } else { vec![it] }) {
        if !all.contains(&member) {
            all.push(member);
        }
    }
    all.sort_by_key(|member| *member != Shape::None);
    if all.len() == 1 { all.remove(0) } else { Shape::Union(all) }
}

/// Names a C function that draws a value of the shape, and adds the definitions that it needs.
fn drawer(shape: &Shape, drawers: &mut Vec<String>) -> String {
    let body = match shape {
        Shape::Int => return "draw_int".to_owned(),
        Shape::Bool => return "draw_bool".to_owned(),
        Shape::None => "return None;".to_owned(),
        Shape::Items(kind, item) => format!("return draw_items({kind}, MAX_ITEMS, {});", drawer(item, drawers)),
        Shape::Entries(parts) => {
            format!("return draw_entries(MAX_ITEMS, {}, {});", drawer(&parts[0], drawers), drawer(&parts[1], drawers))
        }
        Shape::Tuple(items) => {
            let parts: String =
                items.iter().map(|item| format!("append(drawn, {}());\n    ", drawer(item, drawers))).collect();
            format!("Value drawn = build(TUPLE, 0, NULL);\n    {parts}return drawn;")
        }
        Shape::Union(members) => {
            let listed = members.iter().map(|member| drawer(member, drawers)).collect::<Vec<_>>().join(", ");
            format!(
                "Value (*const members[])(void) = {{{listed}}};\n    return members[draw_choice({})]();",
                members.len()
            )
        }
    };
    let name = format!("draw_input{}", drawers.len());
    drawers.push(format!("RUNTIME Value {name}(void) {{\n    {body}\n}}\n\n"));
    name
}
