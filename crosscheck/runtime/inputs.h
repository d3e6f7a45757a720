// The symbolic inputs. They are drawn in the same order and from the same domains as the evaluator's, so that either
// side can replay the other's.

RUNTIME void assume(bool holds) {
    if (!holds) klee_silent_exit(0);
}

// Draws a signed number in the smallest C type that has `width` bits.
RUNTIME Value draw_signed(int width) {
#define DRAW(type) { type drawn; klee_make_symbolic(&drawn, sizeof drawn, "int"); return number(INT, drawn, true, width); }
    if (width <= 8) DRAW(int8_t)
    if (width <= 16) DRAW(int16_t)
    if (width <= 32) DRAW(int32_t)
    if (width <= 64) DRAW(int64_t)
    DRAW(Integer)
}

RUNTIME Value draw_int(void) {
    Value drawn = draw_signed(INT_BITS);
    Integer excess = drawn->number >> (INT_BITS - 1);
    if (INT_BITS < 8 || (INT_BITS & (INT_BITS - 1))) klee_assume((excess == 0) | (excess == -1));
    return drawn;
}

// Draws from 0 up to but not including a positive `end`.
RUNTIME Value draw_below(Value end) {
    Value drawn = draw_signed(width_of(end));
    klee_assume((drawn->number >= 0) & (drawn->number < end->number));
    return drawn;
}

RUNTIME Value draw_bool(void) {
    uint8_t drawn;
    klee_make_symbolic(&drawn, sizeof drawn, "bool");
    return boolean(drawn & 1, true);
}

RUNTIME int draw_choice(int count) { return each_value(draw_below(integer(count)), 0, count - 1); }

RUNTIME Value draw_items(Kind kind, int most, Value (*draw_item)(void)) {
    Value made = make(kind, NULL, NULL);
    for (int count = draw_choice(most + 1); count > 0; count--) append(made, draw_item());
    made->is_input = true;
    return made;
}

// A repeated key is left out, as the evaluator leaves it out.
RUNTIME Value draw_entries(int most, Value (*draw_key)(void), Value (*draw_value)(void)) {
    Value made = make(DICT, NULL, NULL);
    for (int count = draw_choice(most + 1); count > 0; count--) {
        Value key = draw_key(), value = draw_value();
        if (!truth(has_item(made, 2, key))) add_entry(made, key, value);
    }
    made->is_input = true;
    return made;
}

RUNTIME Object module_intrinsics = {.kind = MODULE}, module_random = {.kind = MODULE};
#define INTRINSIC(name, least, most) NATIVE(intrinsic_##name, BUILTIN, name, least, most, .owner = &module_intrinsics)

INTRINSIC(nondet_int, 0, 0) { return draw_int(); }
INTRINSIC(nondet_bool, 0, 0) { return draw_bool(); }
INTRINSIC(assume, 1, 1) { return assume(truth(a[0])), None; }
INTRINSIC(assert, 1, 2) { return truth(a[0]) ? None : RAISE(AssertionError); }
INTRINSIC(unreachable, 0, 0) { return RAISE(AssertionError); }

// The items have the type of an example, or are what an intrinsic makes.
INTRINSIC(nondet_list, 0, 2) {
    Value most = count > 0 ? a[0] : None, example = count > 1 ? a[1] : None;
    if (most->kind == BUILTIN) example = most, most = None;
    if (most == None) most = integer(MAX_ITEMS);
    if (most->kind != INT || most->is_input || most->number < 0 || most->number > LONGEST) {
        refuse(most, "a list with this bound");
    }
    bool has_bools = example->kind == BOOL || example == &builtin_bool || example == &intrinsic_nondet_bool;
    bool has_ints = example == None || example->kind == INT || example == &builtin_int || example == &intrinsic_nondet_int;
    if (!has_bools && !has_ints) refuse(example, "a list of this type");
    return draw_items(LIST, (int)most->number, has_bools ? draw_bool : draw_int);
}

#define RANDOM(name, least, most) NATIVE(random_##name, BUILTIN, name, least, most, .owner = &module_random)

RANDOM(randrange, 1, 3) {
    Value range = run_builtin_range(count, a);
    NEED(range);
    Value start = range->items[0], step = range->items[2];
    Value size = negate(divide(add(start, range->items[1], true), step, false));
    return size->number > 0 ? add(start, multiply(step, draw_below(size)), false) : RAISE(ValueError);
}

RANDOM(randint, 2, 2) {
    Value end = binary(ADD, a[1], True);
    NEED(end);
    return run_random_randrange(VALUES(a[0], end));
}

RANDOM(getrandbits, 1, 1) {
    if (!is_integer(a[0]) || a[0]->is_input) refuse(a[0], "a number of random bits that is not fixed");
    return a[0]->number < 0 ? RAISE(ValueError) : draw_below(shift(True, a[0], true));
}

RANDOM(choice, 1, 1) {
    if (!is_sequence(a[0])) return mismatch(a[0], "a choice from this value");
    return a[0]->length ? a[0]->items[draw_choice(a[0]->length)] : RAISE(IndexError);
}
