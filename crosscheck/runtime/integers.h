// Python's arithmetic on 128 bits. Nothing wraps: a result that might not fit ends the path.
//
// Tests use & and | rather than && and ||, so that KLEE does not fork on them.

typedef enum { ADD, SUB, MUL, MAT_MUL, DIV, FLOOR_DIV, MOD, POW, SHL, SHR, AND, OR, XOR } Operator;
typedef enum { EQ, NE, LT, LE, GT, GE } Comparison;

RUNTIME int larger(int left, int right) { return left > right ? left : right; }

RUNTIME int width_of(Value value) {
    if (value->is_input) return value->width;
    Natural bits = (Natural)(value->number < 0 ? ~value->number : value->number);
    if (bits >> 64) return 129 - __builtin_clzll((uint64_t)(bits >> 64));
    return bits ? 65 - __builtin_clzll((uint64_t)bits) : 1;
}

RUNTIME Value number(Kind kind, Integer amount, bool is_input, int width) {
    Value made = calloc(1, sizeof *made);
    made->kind = kind;
    made->number = amount;
    made->is_input = is_input;
    made->width = width;
    return made;
}

RUNTIME Value integer(Integer amount) { return number(INT, amount, false, 0); }

RUNTIME Value boolean(bool holds, bool is_input) {
    return is_input ? number(BOOL, holds, true, 2) : holds ? True : False;
}

RUNTIME Value both(Value left, Value right) {
    return boolean(left->number & right->number, left->is_input | right->is_input);
}

RUNTIME Value either(Value left, Value right) {
    return boolean(left->number | right->number, left->is_input | right->is_input);
}

// Gives a width of at most `most` that holds the value, and ends the paths on which there is none.
RUNTIME int narrow(Value value, int most) {
    int width = width_of(value);
    if (width <= most) return width;
    Integer excess = value->number >> (most - 1);
    if ((excess != 0) & (excess != -1)) unsupported("an int that may pass 128 bits");
    return most;
}

// Forks once for each value between the ends, which the caller has checked.
RUNTIME int each_value(Value value, int low, int high) {
    if (!value->is_input) return (int)value->number;
    while (low < high && value->number != low) low++;
    return low;
}

RUNTIME Value add(Value left, Value right, bool subtracts) {
    bool is_input = left->is_input | right->is_input;
    Integer result;
    if (!is_input) {
        bool overflows = subtracts ? __builtin_sub_overflow(left->number, right->number, &result)
                                   : __builtin_add_overflow(left->number, right->number, &result);
        if (overflows) unsupported("an int that may pass 128 bits");
        return integer(result);
    }
    int width = larger(narrow(left, 127), narrow(right, 127)) + 1;
    return number(INT, subtracts ? left->number - right->number : left->number + right->number, true, width);
}

RUNTIME Value negate(Value value) { return add(False, value, true); }

RUNTIME Value multiply(Value left, Value right) {
    if (width_of(left) > width_of(right)) return multiply(right, left);
    int width = narrow(left, 64);
    width += narrow(right, 128 - width);
    // A narrower product is much easier for the solver.
    Integer result = width <= 32   ? (int32_t)left->number * (int32_t)right->number
                     : width <= 64 ? (int64_t)left->number * (int64_t)right->number
                                   : left->number * right->number;
    return number(INT, result, left->is_input | right->is_input, width);
}

// C rounds a quotient toward zero and Python rounds it down.
RUNTIME Value divide(Value left, Value right, bool wants_remainder) {
    Integer a = left->number, b = right->number, quotient, remainder;
    if (b == 0) return RAISE(ZeroDivisionError);
    if (b == -1) return wants_remainder ? integer(0) : negate(left);
    int divisor_width = width_of(right), dividend_width = width_of(left), width = larger(dividend_width, divisor_width);
    if (!right->is_input && b > 0 && (b & (b - 1)) == 0) {
        quotient = a >> (divisor_width - 2), remainder = a & (b - 1);
    } else {
        if (width <= 16) quotient = (int16_t)a / (int16_t)b, remainder = (int16_t)a % (int16_t)b;
        else if (width <= 64) quotient = (int64_t)a / (int64_t)b, remainder = (int64_t)a % (int64_t)b;
        else quotient = a / b, remainder = a % b;
        Integer is_rounded_up = (remainder != 0) & ((a < 0) != (b < 0));
        quotient -= is_rounded_up, remainder += b & -is_rounded_up;
    }
    bool is_input = left->is_input | right->is_input;
    return wants_remainder ? number(INT, remainder, is_input, divisor_width) : number(INT, quotient, is_input, dividend_width);
}

RUNTIME Value power(Value base, Value exponent) {
    if (exponent->number < 0) return base->number == 0 ? RAISE(ZeroDivisionError) : opaque("a float");
    if (exponent->number > 127) unsupported("an exponent above 127");
    Value result = number(INT, 1, exponent->is_input, 2);
    for (int count = each_value(exponent, 0, 127); count > 0; count--) result = multiply(result, base);
    return result;
}

RUNTIME Value shift(Value value, Value count, bool is_left) {
    bool is_input = value->is_input | count->is_input;
    if (count->number < 0) return RAISE(ValueError);
    if (!is_left) {
        return number(INT, value->number >> (count->number > 127 ? 127 : count->number), is_input, width_of(value));
    }
    if (count->number > 126) unsupported("an int that may pass 128 bits");
    int places = each_value(count, 0, 126), width = narrow(value, 128 - places) + places;
    return number(INT, (Integer)((Natural)value->number << places), is_input, width);
}

RUNTIME Value integer_binary(Operator operator, Value left, Value right) {
    Integer bits;
    switch (operator) {
    case ADD: case SUB: return add(left, right, operator == SUB);
    case MUL: return multiply(left, right);
    case FLOOR_DIV: case MOD: return divide(left, right, operator == MOD);
    case DIV: return right->number == 0 ? RAISE(ZeroDivisionError) : opaque("a float");
    case POW: return power(left, right);
    case SHL: case SHR: return shift(left, right, operator == SHL);
    case AND: bits = left->number & right->number; break;
    case OR: bits = left->number | right->number; break;
    case XOR: bits = left->number ^ right->number; break;
    default: return RAISE(TypeError);
    }
    Kind kind = left->kind == BOOL && right->kind == BOOL ? BOOL : INT;
    return number(kind, bits, left->is_input | right->is_input, larger(width_of(left), width_of(right)));
}

RUNTIME Value integer_compare(Comparison comparison, Value left, Value right) {
    Integer a = left->number, b = right->number;
    bool is_input = left->is_input | right->is_input;
    switch (comparison) {
    case EQ: return boolean(a == b, is_input);
    case NE: return boolean(a != b, is_input);
    case LT: return boolean(a < b, is_input);
    case LE: return boolean(a <= b, is_input);
    case GT: return boolean(a > b, is_input);
    default: return boolean(a >= b, is_input);
    }
}

// Picks one of two ints without forking.
RUNTIME Value choose(Value condition, Value when_true, Value when_false) {
    Integer mask = -condition->number, result = (when_true->number & mask) | (when_false->number & ~mask);
    bool is_input = condition->is_input | when_true->is_input | when_false->is_input;
    return number(INT, result, is_input, larger(width_of(when_true), width_of(when_false)));
}

// An operator does not apply to a value. For the kinds that are implemented in full, that is Python's TypeError.
RUNTIME Value mismatch(Value value, const char *use) {
    if (value->kind > INSTANCE) refuse(value, use);
    return RAISE(TypeError);
}

RUNTIME Value unary(char operator, Value value) {
    if (!is_integer(value)) return mismatch(value, "a unary operator on this value");
    if (operator == '-') return negate(value);
    return number(INT, operator == '~' ? ~value->number : value->number, value->is_input, value->width);
}

RUNTIME Value to_bool(Value value, bool is_negated) {
    if (is_integer(value)) return boolean((value->number != 0) ^ is_negated, value->is_input);
    return boolean(truth(value) ^ is_negated, value->is_input);
}
