// The runtime's values, and the ways in which a path ends.
//
// A value is a pointer, and NULL means "unbound" in a variable and "raised" in a result. Only the numbers in ints and
// bools are ever symbolic. Whatever this runtime lacks ends the path as "not cross-checked"; it never guesses.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void klee_make_symbolic(void *address, size_t size, const char *name);
void klee_assume(uintptr_t condition);
_Noreturn void klee_silent_exit(int status);
_Noreturn void klee_report_error(const char *file, int line, const char *message, const char *suffix);
_Noreturn void __assert_fail(const char *message, const char *file, unsigned line, const char *function);
void *calloc(size_t count, size_t size);

// A program uses only part of the runtime.
#define UNUSED __attribute__((unused))
#define RUNTIME static UNUSED

__extension__ typedef __int128 Integer;
__extension__ typedef unsigned __int128 Natural;
typedef struct Object Object, *Value;

// The kinds up to INSTANCE support only the operators that this runtime implements, so others are a TypeError.
typedef enum {
    NONE, BOOL, INT, LIST, TUPLE, INSTANCE,
    TEXT, DICT, SET, VIEW, SLICE, RANGE, CLASS, FUNCTION, BUILTIN, METHOD, SUPER, CELL, ITERATOR, GENERATOR, MODULE,
    STATIC_METHOD, CLASS_METHOD, PROPERTY,
    ANNOTATION, // Something from `typing`, or a subscripted class.
    OPAQUE,     // May be stored and passed around, but not used. Its text says what it is.
} Kind;

typedef struct {
    Value (*run)(Value *frame);
    int registers, positional_only, positional, keyword_only;
    bool has_varargs, is_generator;
    const char *const *parameters;
    int counted_calls, decisions; // Of the innermost call that is under way.
    bool is_running;
} Code;

struct Object {
    Kind kind;
    bool is_input; // Whether the number, or the length, depends on the input.
    int width;     // A signed number of this many bits holds a number that depends on the input.
    Integer number;
    const char *text;
    Value *items;
    int length, capacity;
    Value owner; // An instance's class, a class's base, a method's receiver, an iterator's source.
    Value inner; // A dict of attributes, a cell's contents, a wrapped function, a function's defaults.
    Value (*native)(int count, Value *arguments);
    Value (*step)(Value iterator);
    Code *code;
};

RUNTIME Object none = {.kind = NONE}, yes = {.kind = BOOL, .number = 1}, no = {.kind = BOOL};
RUNTIME Object done = {.kind = OPAQUE, .text = "the end of an iteration"};
#define None (&none)
#define True (&yes)
#define False (&no)
#define DONE (&done)

// Each string is one constant, so strings are compared by address. The translator uses these rather than its own.
#define NAME(name) RUNTIME Object name_##name = {.kind = TEXT, .length = sizeof #name - 1, .text = #name}
NAME(__annotations__);
NAME(__dataclass_fields__);
NAME(__enter__);
NAME(__exit__);
NAME(__init__);
NAME(__setattr__);
NAME(args);
NAME(default);
NAME(end);
NAME(frozen);
NAME(key);
NAME(reverse);
NAME(sep);
NAME(start);

// Stands for any string that the program computes. No text is ever made.
RUNTIME Object computed_text = {.kind = OPAQUE, .text = "a computed string"};

RUNTIME Value pending;  // The exception that is being raised.
RUNTIME int decisions;  // How many branches the input has decided.

RUNTIME _Noreturn void unsupported(const char *what) {
    klee_report_error(__FILE__, __LINE__, what, "unsupported.err");
}

RUNTIME _Noreturn void past_bound(void) {
    klee_report_error(__FILE__, __LINE__, "a run goes past --unwind", "unwind.err");
}

// Ends a path on a value that cannot be used in some way, and names the value if that is the cause.
RUNTIME _Noreturn void refuse(Value value, const char *use) {
    unsupported(value->kind == OPAQUE ? value->text : use);
}

RUNTIME Value make(Kind kind, Value owner, Value inner) {
    Value made = calloc(1, sizeof *made);
    made->kind = kind;
    made->owner = owner;
    made->inner = inner;
    return made;
}

RUNTIME Value opaque(const char *what) {
    Value made = make(OPAQUE, NULL, NULL);
    made->text = what;
    return made;
}

RUNTIME bool same_text(const char *left, const char *right) {
    while (left != right && *left == *right) {
        if (!*left) return true;
        left++, right++;
    }
    return left == right;
}

RUNTIME bool is_dunder(const char *name) { return name[0] == '_' && name[1] == '_'; }
RUNTIME bool is_integer(Value value) { return value->kind == INT || value->kind == BOOL; }
RUNTIME bool is_text(Value value) { return value->kind == TEXT || value == &computed_text; }
RUNTIME bool is_sequence(Value value) { return value->kind == LIST || value->kind == TUPLE; }

// The translator looks for the names in this macro, and in the others that define what a program can name.
#define CLASS(name, base) RUNTIME Object builtin_##name = {.kind = CLASS, .text = #name, .owner = base}
#define EXCEPTION(name, base) CLASS(name, &builtin_##base)

CLASS(object, NULL);
EXCEPTION(BaseException, object);
EXCEPTION(Exception, BaseException);
EXCEPTION(ArithmeticError, Exception);
EXCEPTION(AssertionError, Exception);
EXCEPTION(AttributeError, Exception);
EXCEPTION(LookupError, Exception);
EXCEPTION(NameError, Exception);
EXCEPTION(RuntimeError, Exception);
EXCEPTION(StopIteration, Exception);
EXCEPTION(TypeError, Exception);
EXCEPTION(ValueError, Exception);
EXCEPTION(IndexError, LookupError);
EXCEPTION(KeyError, LookupError);
EXCEPTION(NotImplementedError, RuntimeError);
EXCEPTION(OverflowError, ArithmeticError);
EXCEPTION(UnboundLocalError, NameError);
EXCEPTION(ZeroDivisionError, ArithmeticError);

RUNTIME Value fail(Value class) {
    pending = make(INSTANCE, class, make(DICT, NULL, NULL));
    return NULL;
}

#define RAISE(name) fail(&builtin_##name)
// Passes an exception on to the caller.
#define NEED(result) do { if (!(result)) return NULL; } while (0)
// An exception keeps, as its length, the Python line on which it was first raised.
#define ON_RAISE(action) do { if (!pending->length) pending->length = __LINE__; action; } while (0)
#define TRY(result, action) if (!(result)) ON_RAISE(action)
#define ASSIGN(variable, expression, action) TRY(result = (expression), action); variable = result
#define CATCH(variable, label) variable = pending; goto label
#define LABEL(name) name: UNUSED;
#define VALUES(...) (int)(sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)), (Value[]){__VA_ARGS__}

// Reports the exception that has left the program, as "Name 12" with its line.
RUNTIME _Noreturn void uncaught(void) {
    char message[128];
    int end = 0, scale = 1;
    for (const char *name = pending->owner->text; *name && end < 100; name++) message[end++] = *name;
    message[end++] = ' ';
    while (pending->length / scale >= 10) scale *= 10;
    for (; scale > 0; scale /= 10) message[end++] = (char)('0' + pending->length / scale % 10);
    message[end] = 0;
    __assert_fail(message, __FILE__, __LINE__, "uncaught");
}

RUNTIME bool truth(Value value) {
    if (value->kind == VIEW) value = value->owner;
    decisions += value->is_input;
    switch (value->kind) {
    case NONE: return false;
    case BOOL: case INT: return value->number != 0;
    case LIST: case TUPLE: case DICT: case SET: case TEXT: return value->length > 0;
    case INSTANCE: case CLASS: case FUNCTION: case BUILTIN: case METHOD: return true;
    default: refuse(value, "the truth of this value");
    }
}

// A loop's counter keeps its count as its length, and the decisions before its test as its capacity.
RUNTIME Value enter_loop(void) {
    Value counter = make(CELL, NULL, NULL);
    counter->capacity = decisions;
    return counter;
}

RUNTIME void begin_test(Value counter) { counter->capacity = decisions; }

RUNTIME void count_iteration(Value counter) {
    if (counter->capacity != decisions && ++counter->length > UNWIND) past_bound();
    counter->capacity = decisions;
}

RUNTIME Value bound(Value value, Value otherwise) { return value ? value : fail(otherwise); }
