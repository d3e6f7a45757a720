// `@dataclass`, plain or frozen, on a class with no base whose defaults are constants.

RUNTIME Object module_dataclasses = {.kind = MODULE};
#define DATACLASSES(name, least, most, ...)                                                                     \
    NATIVE(dataclasses_##name, BUILTIN, name, least, most, .owner = &module_dataclasses, KEYWORDS(__VA_ARGS__))

// The frame holds the instance, a value for each field, and then the fields of the class that it was made for.
RUNTIME Value initialise_fields(Value *frame) {
    Value fields = frame[0]->kind == INSTANCE ? look_up(frame[0]->owner, &name___dataclass_fields__) : NULL;
    int last = 0;
    while (frame[last + 1]) last++;
    if (frame[last] != fields) unsupported("a dataclass's __init__ on another value");
    for (int at = 0; at < fields->length; at++) {
        Value shadow = look_up(frame[0]->owner, fields->items[at]);
        if (shadow && shadow->kind == PROPERTY) unsupported("a property that overrides a field");
        store(frame[0]->inner, fields->items[at], frame[at + 1]);
    }
    return None;
}

RUNTIME bool mentions(const char *text, const char *word) {
    for (; *text; text++) {
        int at = 0;
        while (word[at] && word[at] == text[at]) at++;
        if (!word[at]) return true;
    }
    return false;
}

// Gives the default of a field, or NULL.
RUNTIME Value check_field(Value class, Value name, Value annotation) {
    // `ClassVar`, `InitVar` and `KW_ONLY` make no plain field, even in quotes.
    const char *quoted = annotation->kind == TEXT ? annotation->text : "";
    bool is_marker = mentions(quoted, "Var") || mentions(quoted, "KW_ONLY");
    if (is_marker || annotation->kind == OPAQUE || is_dunder(name->text) || same_text(name->text, "self")) {
        refuse(annotation, "this field of a dataclass");
    }
    Value given = find(class->inner, name);
    if (given && given->kind > INT && given->kind != TEXT && given->kind != TUPLE) {
        refuse(given, "this default of a field");
    }
    return given;
}

RUNTIME Value make_dataclass(Value class, bool is_frozen) {
    bool is_plain = class->kind == CLASS && class->inner && class->owner == &builtin_object;
    if (!is_plain || find(class->inner, &name___init__)) {
        refuse(class, "a dataclass with a base or an __init__");
    }
    Value annotations = find(class->inner, &name___annotations__), fields = opaque("the fields of a dataclass");
    Value defaults = build(TUPLE, VALUES(NULL));
    int count = annotations ? size_of(annotations) : 0;
    const char **parameters = calloc((size_t)count + 1, sizeof *parameters);
    parameters[0] = "self";
    for (int at = 0; at < count; at++) {
        Value name = annotations->items[2 * at];
        if (name->kind != TEXT) refuse(name, "this field of a dataclass");
        Value given = check_field(class, name, annotations->items[2 * at + 1]);
        if (!given && defaults->items[at]) unsupported("a field with no default after one with a default");
        append(fields, name), append(defaults, given);
        parameters[at + 1] = name->text;
    }
    Code *code = calloc(1, sizeof *code);
    code->run = initialise_fields, code->parameters = parameters;
    code->registers = count + 2, code->positional = count + 1;
    store(class->inner, &name___init__, function(code, defaults, build(TUPLE, 1, &fields)));
    store(class->inner, &name___dataclass_fields__, fields);
    if (is_frozen) store(class->inner, &name___setattr__, opaque("assigning to a frozen dataclass"));
    return class;
}

HELPER(plain_dataclass, 1, 1) { return make_dataclass(a[0], false); }
HELPER(frozen_dataclass, 1, 1) { return make_dataclass(a[0], true); }

DATACLASSES(dataclass, 0, 1, &name_frozen) {
    Value decorator = a[count] && truth(a[count]) ? &helper_frozen_dataclass : &helper_plain_dataclass;
    return count ? call_plain(decorator, 1, a) : decorator;
}
