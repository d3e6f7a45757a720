// Functions, generators and plain classes: one base, and no special methods but __init__ and those of `with`.

// Well below Python's recursion limit.
#define DEEPEST 400

// A native function keeps the least and the most arguments that it takes as its width and its capacity.
#define NATIVE(symbol, object_kind, name, least, most, ...)                                                     \
    static Value run_##symbol(int count, Value *a);                                                             \
    RUNTIME Object symbol = {.kind = object_kind, .text = #name, .native = run_##symbol, .width = least,        \
                             .capacity = most, __VA_ARGS__};                                                    \
    static Value run_##symbol(UNUSED int count, UNUSED Value *a)
#define BUILTIN(name, least, most) NATIVE(builtin_##name, BUILTIN, name, least, most, .owner = NULL)
#define HELPER(name, least, most) NATIVE(helper_##name, BUILTIN, name, least, most, .owner = NULL)
// The values of a native function's keywords follow its positional arguments, and are NULL when left out.
#define KEYWORDS(...) .items = (Value[]){__VA_ARGS__, NULL}
#define KEYWORDED(name, least, most, ...) NATIVE(builtin_##name, BUILTIN, name, least, most, KEYWORDS(__VA_ARGS__))
// A method of builtin containers keeps, as its length, a bit for each kind that has it.
#define ON(kind) (1 << kind)
#define MEMBER(name, least, most, kinds) NATIVE(member_##name, BUILTIN, name, least, most, .length = kinds)
#define KEYWORDED_MEMBER(name, kinds, ...)                                                                      \
    NATIVE(member_##name, BUILTIN, name, 1, 1, .length = kinds, KEYWORDS(__VA_ARGS__))
#define CONSTRUCTOR(name, least, most, ...) NATIVE(builtin_##name, CLASS, name, least, most, __VA_ARGS__)

RUNTIME int depth;

RUNTIME Value call(Value callee, int count, Value *arguments, int named, Value *names);
RUNTIME Value call_plain(Value callee, int count, Value *arguments) { return call(callee, count, arguments, 0, NULL); }

RUNTIME bool is_subclass(Value class, Value base) {
    while (class && class != base) class = class->owner;
    return class != NULL;
}

RUNTIME bool is_exception(Value value) {
    return value->kind == INSTANCE && is_subclass(value->owner, &builtin_BaseException);
}

// `defaults` has a place for each named parameter, and `cells` are those that the function captures.
RUNTIME Value function(Code *code, Value defaults, Value cells) {
    Value made = make(FUNCTION, cells, defaults);
    made->code = code;
    return made;
}

RUNTIME Value run_frame(Code *code, Value *frame) {
    Code outer = *code;
    if (depth++ == DEEPEST) unsupported("deep recursion");
    code->counted_calls = outer.is_running ? outer.counted_calls + (outer.decisions != decisions) : 0;
    if (code->counted_calls > UNWIND) past_bound();
    code->decisions = decisions, code->is_running = true;
    Value result = code->run(frame);
    code->counted_calls = outer.counted_calls, code->decisions = outer.decisions, code->is_running = outer.is_running;
    depth--;
    return result;
}

// The place after a generator's registers says where it resumes. It is empty unless the generator is suspended.
RUNTIME Value step_generator(Value self) {
    if (self->length++) return self->length--, RAISE(ValueError);
    Value item = run_frame(self->code, self->items);
    self->length--;
    if (self->items[self->code->registers]) return item;
    if (item && item != None) unsupported("a generator that returns a value");
    finish(self);
    if (item) return DONE;
    return is_subclass(pending->owner, &builtin_StopIteration) ? RAISE(RuntimeError) : NULL;
}

RUNTIME Value call_function(Value callee, int count, Value *arguments, int named, Value *names) {
    Code *code = callee->code;
    int given = count - named, parameters = code->positional + code->keyword_only, next = parameters;
    Value *frame = calloc((size_t)code->registers + 1, sizeof(Value));
    if (given > code->positional && !code->has_varargs) return RAISE(TypeError);
    if (code->has_varargs) frame[next++] = make(TUPLE, NULL, NULL);
    for (int at = 0; at < given; at++) {
        if (at < code->positional) frame[at] = arguments[at];
        else append(frame[parameters], arguments[at]);
    }
    for (int at = 0; at < named; at++) {
        int place = code->positional_only;
        while (place < parameters && !same_text(code->parameters[place], names[at]->text)) place++;
        if (place == parameters || frame[place]) return RAISE(TypeError);
        frame[place] = arguments[given + at];
    }
    for (int at = 0; at < parameters; at++) {
        if (!frame[at] && !(callee->inner && (frame[at] = callee->inner->items[at]))) return RAISE(TypeError);
    }
    for (int at = 0; callee->owner && at < callee->owner->length; at++) frame[next++] = callee->owner->items[at];
    if (!code->is_generator) return run_frame(code, frame);
    Value generator = make(GENERATOR, NULL, NULL);
    generator->code = code, generator->items = frame, generator->step = step_generator;
    return generator;
}

RUNTIME Value instantiate(Value class, int count, Value *arguments, int named, Value *names) {
    if (!class->inner && class != &builtin_object && !is_subclass(class, &builtin_BaseException)) {
        unsupported("an instance of this builtin class");
    }
    Value instance = make(INSTANCE, class, make(DICT, NULL, NULL)), init = look_up(class, &name___init__);
    if (is_exception(instance)) store(instance->inner, &name_args, build(TUPLE, count - named, arguments));
    if (!init && named) unsupported("keywords for a builtin constructor");
    if (!init) return count > 0 && !is_exception(instance) ? RAISE(TypeError) : instance;
    if (init->kind != FUNCTION) refuse(init, "an __init__ that is not a function");
    Value result = call(make(METHOD, instance, init), count, arguments, named, names);
    NEED(result);
    return truth(identical(result, None)) ? instance : RAISE(TypeError);
}

RUNTIME Value call_native(Value callee, int count, Value *arguments, int named, Value *names) {
    int given = count - named, matched = 0;
    if (callee->items) {
        Value all = build(TUPLE, given, arguments);
        for (Value *keyword = callee->items; *keyword; keyword++) {
            int at = 0;
            while (at < named && names[at] != *keyword) at++;
            matched += at < named;
            append(all, at < named ? arguments[given + at] : NULL);
        }
        arguments = all->items;
    }
    if (matched < named || given < callee->width || given > callee->capacity) {
        unsupported("these arguments for a builtin");
    }
    return callee->native(given, arguments);
}

// The last `named` arguments are passed by name.
RUNTIME Value call(Value callee, int count, Value *arguments, int named, Value *names) {
    if (callee->kind == FUNCTION) return call_function(callee, count, arguments, named, names);
    if (callee->native) return call_native(callee, count, arguments, named, names);
    if (callee->kind == CLASS) return instantiate(callee, count, arguments, named, names);
    if (callee->kind != METHOD) return mismatch(callee, "calling this value");
    Value all = build(TUPLE, 1, &callee->owner);
    for (int at = 0; at < count; at++) append(all, arguments[at]);
    return call(callee->inner, all->length, all->items, named, names);
}

RUNTIME Value call_spread(Value callee, Value arguments) {
    return call_plain(callee, arguments->length, arguments->items);
}

// Binds what was found in `class` to an instance, or to none.
RUNTIME Value bind(Value found, Value instance, Value class) {
    switch (found->kind) {
    case FUNCTION: return instance ? make(METHOD, instance, found) : found;
    case STATIC_METHOD: return found->inner;
    case CLASS_METHOD: return make(METHOD, class, found->inner);
    case PROPERTY: return instance ? call_plain(found->inner, 1, &instance) : found;
    default: return found;
    }
}

HELPER(builtin_init, 1, 99) {
    if (is_exception(a[0])) return store(a[0]->inner, &name_args, build(TUPLE, count - 1, a + 1));
    return count > 1 ? RAISE(TypeError) : None;
}

// `member` is the method of containers, or the function of a module, that the runtime has under this name, if any.
RUNTIME Value get_attribute(Value object, Value name, Value member) {
    Value found, instance = object->kind == SUPER ? object->inner : object;
    switch (object->kind) {
    case INSTANCE:
        found = look_up(object->owner, name);
        Value own = found && found->kind == PROPERTY ? NULL : find(object->inner, name);
        if (own) return own;
        if (found) return bind(found, object, object->owner);
        break;
    case SUPER:
        if ((found = look_up(object->owner->owner, name))) return bind(found, instance, instance->owner);
        if (name == &name___init__) return make(METHOD, instance, &helper_builtin_init);
        break;
    case CLASS:
        if ((found = look_up(object, name))) return bind(found, NULL, object);
        unsupported("this attribute of a class");
    case LIST: case TUPLE: case DICT: case SET:
        if (member && member->length & ON(object->kind)) return make(METHOD, object, member);
        unsupported("this method of a container");
    case MODULE:
        if (member && member->owner && (member->owner == object || member->owner == object->owner)) return member;
        unsupported("this member of a module");
    case NONE: break;
    default: refuse(object, "an attribute of this value");
    }
    if (is_dunder(name->text) || is_exception(instance)) unsupported("a builtin attribute");
    return RAISE(AttributeError);
}

RUNTIME Value set_attribute(Value object, Value name, Value value) {
    if (is_dunder(name->text) || name == &name_args) unsupported("assigning to a special attribute");
    if (object->kind == CLASS && object->inner) return store(object->inner, name, value);
    if (object->kind > INSTANCE) refuse(object, "assigning to an attribute of this value");
    if (object->kind != INSTANCE || object->owner == &builtin_object) return RAISE(AttributeError);
    Value found = look_up(object->owner, name), guard = look_up(object->owner, &name___setattr__);
    if (guard) unsupported(guard->text);
    return found && found->kind == PROPERTY ? RAISE(AttributeError) : store(object->inner, name, value);
}

RUNTIME bool is_harmless_member(const char *name) {
    static const char *const harmless[] = {"__module__", "__qualname__", "__firstlineno__", "__static_attributes__",
                                           "__init__", "__annotations__", "__doc__", "__repr__", "__str__",
                                           "__enter__", "__exit__"};
    for (size_t at = 0; is_dunder(name) && at < sizeof harmless / sizeof *harmless; at++) {
        if (same_text(name, harmless[at])) return true;
    }
    return !is_dunder(name);
}

// A special attribute that a class lacks is unsupported, so its first line need not be kept.
HELPER(note_first_line, 1, 1) { return None; }

HELPER(build_class, 2, 3) {
    Value base = count > 2 ? a[2] : &builtin_object, class = make(CLASS, base, make(DICT, NULL, NULL));
    if (base->kind != CLASS || !(base->inner || base == &builtin_object || is_subclass(base, &builtin_BaseException))) {
        refuse(base, "a class with this base");
    }
    class->text = a[1]->text;
    NEED(call_plain(a[0], 1, &class->inner));
    for (int at = 0; at < class->inner->length; at += 2) {
        const char *name = class->inner->items[at]->text;
        if (same_text(name, "__classcell__")) class->inner->items[at + 1]->inner = class;
        else if (!is_harmless_member(name)) unsupported("a class with special methods");
    }
    if (is_subclass(base, &builtin_BaseException) && find(class->inner, &name_args)) {
        unsupported("a class that overrides `args`");
    }
    return class;
}

RUNTIME Value to_exception(Value value) {
    if (value->kind == CLASS && is_subclass(value, &builtin_BaseException)) NEED(value = call_plain(value, 0, NULL));
    return is_exception(value) ? value : mismatch(value, "raising this value");
}

RUNTIME void throw(Value exception, Value cause) {
    if ((exception = to_exception(exception)) && (cause == None || to_exception(cause))) pending = exception;
}

HELPER(exception_matches, 2, 2) {
    bool is_match = false, is_many = a[1]->kind == TUPLE;
    for (int at = 0; at < (is_many ? a[1]->length : 1); at++) {
        Value class = is_many ? a[1]->items[at] : a[1];
        if (class->kind != CLASS || !is_subclass(class, &builtin_BaseException)) {
            return mismatch(class, "catching this value");
        }
        is_match |= is_subclass(a[0]->owner, class);
    }
    return is_match ? True : False;
}

HELPER(context_methods, 2, 2) {
    if (a[0]->kind != INSTANCE) return mismatch(a[0], "`with` on this value");
    Value enter = look_up(a[0]->owner, &name___enter__), leave = look_up(a[0]->owner, &name___exit__);
    if (!enter || !leave) return RAISE(TypeError);
    if (enter->kind != FUNCTION || leave->kind != FUNCTION) unsupported("`with` on methods that are not functions");
    return build(TUPLE, VALUES(make(METHOD, a[0], enter), make(METHOD, a[0], leave)));
}

HELPER(exit_arguments, 1, 1) { return build(TUPLE, VALUES(a[0]->owner, a[0], opaque("a traceback"))); }
HELPER(delegate_for, 1, 1) { return iterate(a[0]); }

// Nothing is ever sent or thrown into a generator, and none returns a value.
HELPER(resume_delegate, 3, 3) {
    Value item = a[0]->step(a[0]);
    NEED(item);
    return item == DONE ? build(TUPLE, VALUES(True, None)) : build(TUPLE, VALUES(False, item));
}

HELPER(load_builtin, 1, 1) {
    if (!same_text(a[0]->text, "AssertionError")) unsupported("complex numbers and async code");
    return &builtin_AssertionError;
}
