"""The names in CPython's own modules. `scripts/module_names.py` writes this file.

A word is `name:kind`. The kind is `f`unction, `m`odule, `d`ata, `i`nt and its value, `c`lass or `e`xception and any
bases, or `a`lias of an exception. It is a capital if `import *` takes the name.
"""

# fmt: off
SHELLS = (
    " _ast _bz2 _curses _imp _locale _lsprof _lzma _multibytecodec _opcode _posixsubprocess _signal _socket _sqlite3"
    " _ssl _symtable _tokenize _tracemalloc faulthandler fcntl grp marshal mmap posix pwd pyexpat readline resource"
    " select signal ssl syslog termios "
)


def of___future__() -> str:
    return (
        " CO_FUTURE_ABSOLUTE_IMPORT:d CO_FUTURE_ANNOTATIONS:d CO_FUTURE_BARRY_AS_BDFL:d CO_FUTURE_DIVISION:d"
        " CO_FUTURE_GENERATOR_STOP:d CO_FUTURE_PRINT_FUNCTION:d CO_FUTURE_UNICODE_LITERALS:d"
        " CO_FUTURE_WITH_STATEMENT:d CO_GENERATOR_ALLOWED:d CO_NESTED:d _Feature:c __all__:d __builtins__:d __file__:d"
        " __loader__:d __spec__:d absolute_import:D all_feature_names:D annotations:D barry_as_FLUFL:D division:D"
        " generator_stop:D generators:D nested_scopes:D print_function:D unicode_literals:D with_statement:D "
    )


def of__ast() -> str:
    return (
        " AST:Cobject Add:Coperator And:Cboolop AnnAssign:Cstmt Assert:Cstmt Assign:Cstmt AsyncFor:Cstmt"
        " AsyncFunctionDef:Cstmt AsyncWith:Cstmt Attribute:Cexpr AugAssign:Cstmt Await:Cexpr BinOp:Cexpr"
        " BitAnd:Coperator BitOr:Coperator BitXor:Coperator BoolOp:Cexpr Break:Cstmt Call:Cexpr ClassDef:Cstmt"
        " Compare:Cexpr Constant:Cexpr Continue:Cstmt Del:Cexpr_context Delete:Cstmt Dict:Cexpr DictComp:Cexpr"
        " Div:Coperator Eq:Ccmpop ExceptHandler:Cexcepthandler Expr:Cstmt Expression:Cmod FloorDiv:Coperator For:Cstmt"
        " FormattedValue:Cexpr FunctionDef:Cstmt FunctionType:Cmod GeneratorExp:Cexpr Global:Cstmt Gt:Ccmpop"
        " GtE:Ccmpop If:Cstmt IfExp:Cexpr Import:Cstmt ImportFrom:Cstmt In:Ccmpop Interactive:Cmod Invert:Cunaryop"
        " Is:Ccmpop IsNot:Ccmpop JoinedStr:Cexpr LShift:Coperator Lambda:Cexpr List:Cexpr ListComp:Cexpr"
        " Load:Cexpr_context Lt:Ccmpop LtE:Ccmpop MatMult:Coperator Match:Cstmt MatchAs:Cpattern MatchClass:Cpattern"
        " MatchMapping:Cpattern MatchOr:Cpattern MatchSequence:Cpattern MatchSingleton:Cpattern MatchStar:Cpattern"
        " MatchValue:Cpattern Mod:Coperator Module:Cmod Mult:Coperator Name:Cexpr NamedExpr:Cexpr Nonlocal:Cstmt"
        " Not:Cunaryop NotEq:Ccmpop NotIn:Ccmpop Or:Cboolop ParamSpec:Ctype_param Pass:Cstmt Pow:Coperator"
        " PyCF_ALLOW_TOP_LEVEL_AWAIT:I8192 PyCF_ONLY_AST:I1024 PyCF_OPTIMIZED_AST:I33792 PyCF_TYPE_COMMENTS:I4096"
        " RShift:Coperator Raise:Cstmt Return:Cstmt Set:Cexpr SetComp:Cexpr Slice:Cexpr Starred:Cexpr"
        " Store:Cexpr_context Sub:Coperator Subscript:Cexpr Try:Cstmt TryStar:Cstmt Tuple:Cexpr TypeAlias:Cstmt"
        " TypeIgnore:Ctype_ignore TypeVar:Ctype_param TypeVarTuple:Ctype_param UAdd:Cunaryop USub:Cunaryop"
        " UnaryOp:Cexpr While:Cstmt With:Cstmt Yield:Cexpr YieldFrom:Cexpr __loader__:cobject __spec__:d alias:CAST"
        " arg:CAST arguments:CAST boolop:CAST cmpop:CAST comprehension:CAST excepthandler:CAST expr:CAST"
        " expr_context:CAST keyword:CAST match_case:CAST mod:CAST operator:CAST pattern:CAST stmt:CAST"
        " type_ignore:CAST type_param:CAST unaryop:CAST withitem:CAST MatchAs.__annotations__:d"
        " MatchAs.__match_args__:d MatchAs._field_types:d MatchAs._fields:d MatchAs.name:d MatchAs.pattern:d"
        " Lambda.__annotations__:d Lambda.__match_args__:d Lambda._field_types:d Lambda._fields:d"
        " Set.__annotations__:d Set.__match_args__:d Set._field_types:d Set._fields:d While.__annotations__:d"
        " While.__match_args__:d While._field_types:d While._fields:d Del.__annotations__:d Del.__match_args__:d"
        " Del._field_types:d Del._fields:d type_ignore.__match_args__:d type_ignore._attributes:d"
        " type_ignore._fields:d JoinedStr.__annotations__:d JoinedStr.__match_args__:d JoinedStr._field_types:d"
        " JoinedStr._fields:d AsyncFor.__annotations__:d AsyncFor.__match_args__:d AsyncFor._field_types:d"
        " AsyncFor._fields:d AsyncFor.type_comment:d Mult.__annotations__:d Mult.__match_args__:d Mult._field_types:d"
        " Mult._fields:d boolop.__match_args__:d boolop._attributes:d boolop._fields:d Attribute.__annotations__:d"
        " Attribute.__match_args__:d Attribute._field_types:d Attribute._fields:d mod.__match_args__:d"
        " mod._attributes:d mod._fields:d Global.__annotations__:d Global.__match_args__:d Global._field_types:d"
        " Global._fields:d NotEq.__annotations__:d NotEq.__match_args__:d NotEq._field_types:d NotEq._fields:d"
        " LShift.__annotations__:d LShift.__match_args__:d LShift._field_types:d LShift._fields:d"
        " MatchMapping.__annotations__:d MatchMapping.__match_args__:d MatchMapping._field_types:d"
        " MatchMapping._fields:d MatchMapping.rest:d TypeVarTuple.__annotations__:d TypeVarTuple.__match_args__:d"
        " TypeVarTuple._field_types:d TypeVarTuple._fields:d TypeVarTuple.default_value:d SetComp.__annotations__:d"
        " SetComp.__match_args__:d SetComp._field_types:d SetComp._fields:d MatchOr.__annotations__:d"
        " MatchOr.__match_args__:d MatchOr._field_types:d MatchOr._fields:d NotIn.__annotations__:d"
        " NotIn.__match_args__:d NotIn._field_types:d NotIn._fields:d Return.__annotations__:d Return.__match_args__:d"
        " Return._field_types:d Return._fields:d Return.value:d Eq.__annotations__:d Eq.__match_args__:d"
        " Eq._field_types:d Eq._fields:d ImportFrom.__annotations__:d ImportFrom.__match_args__:d"
        " ImportFrom._field_types:d ImportFrom._fields:d ImportFrom.level:d ImportFrom.module:d"
        " FormattedValue.__annotations__:d FormattedValue.__match_args__:d FormattedValue._field_types:d"
        " FormattedValue._fields:d FormattedValue.format_spec:d arg.__annotations__:d arg.__match_args__:d"
        " arg._attributes:d arg._field_types:d arg._fields:d arg.annotation:d arg.end_col_offset:d arg.end_lineno:d"
        " arg.type_comment:d Load.__annotations__:d Load.__match_args__:d Load._field_types:d Load._fields:d"
        " MatchStar.__annotations__:d MatchStar.__match_args__:d MatchStar._field_types:d MatchStar._fields:d"
        " MatchStar.name:d BitOr.__annotations__:d BitOr.__match_args__:d BitOr._field_types:d BitOr._fields:d"
        " stmt.__match_args__:d stmt._attributes:d stmt._fields:d stmt.end_col_offset:d stmt.end_lineno:d"
        " MatchSequence.__annotations__:d MatchSequence.__match_args__:d MatchSequence._field_types:d"
        " MatchSequence._fields:d Assert.__annotations__:d Assert.__match_args__:d Assert._field_types:d"
        " Assert._fields:d Assert.msg:d Nonlocal.__annotations__:d Nonlocal.__match_args__:d Nonlocal._field_types:d"
        " Nonlocal._fields:d Yield.__annotations__:d Yield.__match_args__:d Yield._field_types:d Yield._fields:d"
        " Yield.value:d Compare.__annotations__:d Compare.__match_args__:d Compare._field_types:d Compare._fields:d"
        " DictComp.__annotations__:d DictComp.__match_args__:d DictComp._field_types:d DictComp._fields:d"
        " AsyncFunctionDef.__annotations__:d AsyncFunctionDef.__match_args__:d AsyncFunctionDef._field_types:d"
        " AsyncFunctionDef._fields:d AsyncFunctionDef.returns:d AsyncFunctionDef.type_comment:d"
        " alias.__annotations__:d alias.__match_args__:d alias._attributes:d alias._field_types:d alias._fields:d"
        " alias.asname:d alias.end_col_offset:d alias.end_lineno:d AugAssign.__annotations__:d"
        " AugAssign.__match_args__:d AugAssign._field_types:d AugAssign._fields:d UnaryOp.__annotations__:d"
        " UnaryOp.__match_args__:d UnaryOp._field_types:d UnaryOp._fields:d ListComp.__annotations__:d"
        " ListComp.__match_args__:d ListComp._field_types:d ListComp._fields:d Break.__annotations__:d"
        " Break.__match_args__:d Break._field_types:d Break._fields:d TypeVar.__annotations__:d"
        " TypeVar.__match_args__:d TypeVar._field_types:d TypeVar._fields:d TypeVar.bound:d TypeVar.default_value:d"
        " arguments.__annotations__:d arguments.__match_args__:d arguments._attributes:d arguments._field_types:d"
        " arguments._fields:d arguments.kwarg:d arguments.vararg:d Await.__annotations__:d Await.__match_args__:d"
        " Await._field_types:d Await._fields:d Div.__annotations__:d Div.__match_args__:d Div._field_types:d"
        " Div._fields:d GtE.__annotations__:d GtE.__match_args__:d GtE._field_types:d GtE._fields:d"
        " ClassDef.__annotations__:d ClassDef.__match_args__:d ClassDef._field_types:d ClassDef._fields:d"
        " Sub.__annotations__:d Sub.__match_args__:d Sub._field_types:d Sub._fields:d For.__annotations__:d"
        " For.__match_args__:d For._field_types:d For._fields:d For.type_comment:d IfExp.__annotations__:d"
        " IfExp.__match_args__:d IfExp._field_types:d IfExp._fields:d LtE.__annotations__:d LtE.__match_args__:d"
        " LtE._field_types:d LtE._fields:d operator.__match_args__:d operator._attributes:d operator._fields:d"
        " AnnAssign.__annotations__:d AnnAssign.__match_args__:d AnnAssign._field_types:d AnnAssign._fields:d"
        " AnnAssign.value:d cmpop.__match_args__:d cmpop._attributes:d cmpop._fields:d IsNot.__annotations__:d"
        " IsNot.__match_args__:d IsNot._field_types:d IsNot._fields:d Lt.__annotations__:d Lt.__match_args__:d"
        " Lt._field_types:d Lt._fields:d comprehension.__annotations__:d comprehension.__match_args__:d"
        " comprehension._attributes:d comprehension._field_types:d comprehension._fields:d Pass.__annotations__:d"
        " Pass.__match_args__:d Pass._field_types:d Pass._fields:d expr_context.__match_args__:d"
        " expr_context._attributes:d expr_context._fields:d BitXor.__annotations__:d BitXor.__match_args__:d"
        " BitXor._field_types:d BitXor._fields:d keyword.__annotations__:d keyword.__match_args__:d"
        " keyword._attributes:d keyword._field_types:d keyword._fields:d keyword.arg:d keyword.end_col_offset:d"
        " keyword.end_lineno:d Is.__annotations__:d Is.__match_args__:d Is._field_types:d Is._fields:d"
        " Constant.__annotations__:d Constant.__match_args__:d Constant._field_types:d Constant._fields:d"
        " Constant.kind:d In.__annotations__:d In.__match_args__:d In._field_types:d In._fields:d"
        " MatchValue.__annotations__:d MatchValue.__match_args__:d MatchValue._field_types:d MatchValue._fields:d"
        " Raise.__annotations__:d Raise.__match_args__:d Raise._field_types:d Raise._fields:d Raise.cause:d"
        " Raise.exc:d Store.__annotations__:d Store.__match_args__:d Store._field_types:d Store._fields:d"
        " expr.__match_args__:d expr._attributes:d expr._fields:d expr.end_col_offset:d expr.end_lineno:d"
        " Assign.__annotations__:d Assign.__match_args__:d Assign._field_types:d Assign._fields:d"
        " Assign.type_comment:d Expr.__annotations__:d Expr.__match_args__:d Expr._field_types:d Expr._fields:d"
        " FloorDiv.__annotations__:d FloorDiv.__match_args__:d FloorDiv._field_types:d FloorDiv._fields:d"
        " Name.__annotations__:d Name.__match_args__:d Name._field_types:d Name._fields:d BitAnd.__annotations__:d"
        " BitAnd.__match_args__:d BitAnd._field_types:d BitAnd._fields:d match_case.__annotations__:d"
        " match_case.__match_args__:d match_case._attributes:d match_case._field_types:d match_case._fields:d"
        " match_case.guard:d ParamSpec.__annotations__:d ParamSpec.__match_args__:d ParamSpec._field_types:d"
        " ParamSpec._fields:d ParamSpec.default_value:d withitem.__annotations__:d withitem.__match_args__:d"
        " withitem._attributes:d withitem._field_types:d withitem._fields:d withitem.optional_vars:d"
        " TypeAlias.__annotations__:d TypeAlias.__match_args__:d TypeAlias._field_types:d TypeAlias._fields:d"
        " Subscript.__annotations__:d Subscript.__match_args__:d Subscript._field_types:d Subscript._fields:d"
        " Continue.__annotations__:d Continue.__match_args__:d Continue._field_types:d Continue._fields:d"
        " type_param.__match_args__:d type_param._attributes:d type_param._fields:d UAdd.__annotations__:d"
        " UAdd.__match_args__:d UAdd._field_types:d UAdd._fields:d BinOp.__annotations__:d BinOp.__match_args__:d"
        " BinOp._field_types:d BinOp._fields:d USub.__annotations__:d USub.__match_args__:d USub._field_types:d"
        " USub._fields:d Invert.__annotations__:d Invert.__match_args__:d Invert._field_types:d Invert._fields:d"
        " AsyncWith.__annotations__:d AsyncWith.__match_args__:d AsyncWith._field_types:d AsyncWith._fields:d"
        " AsyncWith.type_comment:d Starred.__annotations__:d Starred.__match_args__:d Starred._field_types:d"
        " Starred._fields:d YieldFrom.__annotations__:d YieldFrom.__match_args__:d YieldFrom._field_types:d"
        " YieldFrom._fields:d unaryop.__match_args__:d unaryop._attributes:d unaryop._fields:d"
        " Module.__annotations__:d Module.__match_args__:d Module._field_types:d Module._fields:d"
        " With.__annotations__:d With.__match_args__:d With._field_types:d With._fields:d With.type_comment:d"
        " Tuple.__annotations__:d Tuple.__match_args__:d Tuple._field_types:d Tuple._fields:d"
        " GeneratorExp.__annotations__:d GeneratorExp.__match_args__:d GeneratorExp._field_types:d"
        " GeneratorExp._fields:d NamedExpr.__annotations__:d NamedExpr.__match_args__:d NamedExpr._field_types:d"
        " NamedExpr._fields:d BoolOp.__annotations__:d BoolOp.__match_args__:d BoolOp._field_types:d BoolOp._fields:d"
        " FunctionType.__annotations__:d FunctionType.__match_args__:d FunctionType._field_types:d"
        " FunctionType._fields:d Import.__annotations__:d Import.__match_args__:d Import._field_types:d"
        " Import._fields:d Interactive.__annotations__:d Interactive.__match_args__:d Interactive._field_types:d"
        " Interactive._fields:d ExceptHandler.__annotations__:d ExceptHandler.__match_args__:d"
        " ExceptHandler._field_types:d ExceptHandler._fields:d ExceptHandler.name:d ExceptHandler.type:d"
        " FunctionDef.__annotations__:d FunctionDef.__match_args__:d FunctionDef._field_types:d FunctionDef._fields:d"
        " FunctionDef.returns:d FunctionDef.type_comment:d Or.__annotations__:d Or.__match_args__:d Or._field_types:d"
        " Or._fields:d Try.__annotations__:d Try.__match_args__:d Try._field_types:d Try._fields:d"
        " Gt.__annotations__:d Gt.__match_args__:d Gt._field_types:d Gt._fields:d List.__annotations__:d"
        " List.__match_args__:d List._field_types:d List._fields:d Dict.__annotations__:d Dict.__match_args__:d"
        " Dict._field_types:d Dict._fields:d excepthandler.__match_args__:d excepthandler._attributes:d"
        " excepthandler._fields:d excepthandler.end_col_offset:d excepthandler.end_lineno:d Slice.__annotations__:d"
        " Slice.__match_args__:d Slice._field_types:d Slice._fields:d Slice.lower:d Slice.step:d Slice.upper:d"
        " MatchSingleton.__annotations__:d MatchSingleton.__match_args__:d MatchSingleton._field_types:d"
        " MatchSingleton._fields:d Expression.__annotations__:d Expression.__match_args__:d Expression._field_types:d"
        " Expression._fields:d And.__annotations__:d And.__match_args__:d And._field_types:d And._fields:d"
        " If.__annotations__:d If.__match_args__:d If._field_types:d If._fields:d Add.__annotations__:d"
        " Add.__match_args__:d Add._field_types:d Add._fields:d Pow.__annotations__:d Pow.__match_args__:d"
        " Pow._field_types:d Pow._fields:d TypeIgnore.__annotations__:d TypeIgnore.__match_args__:d"
        " TypeIgnore._field_types:d TypeIgnore._fields:d MatchClass.__annotations__:d MatchClass.__match_args__:d"
        " MatchClass._field_types:d MatchClass._fields:d Delete.__annotations__:d Delete.__match_args__:d"
        " Delete._field_types:d Delete._fields:d Call.__annotations__:d Call.__match_args__:d Call._field_types:d"
        " Call._fields:d Mod.__annotations__:d Mod.__match_args__:d Mod._field_types:d Mod._fields:d"
        " TryStar.__annotations__:d TryStar.__match_args__:d TryStar._field_types:d TryStar._fields:d"
        " Match.__annotations__:d Match.__match_args__:d Match._field_types:d Match._fields:d pattern.__match_args__:d"
        " pattern._attributes:d pattern._fields:d RShift.__annotations__:d RShift.__match_args__:d"
        " RShift._field_types:d RShift._fields:d Not.__annotations__:d Not.__match_args__:d Not._field_types:d"
        " Not._fields:d AST.__match_args__:d AST._attributes:d AST._fields:d MatMult.__annotations__:d"
        " MatMult.__match_args__:d MatMult._field_types:d MatMult._fields:d "
    )


def of__bz2() -> str:
    return (
        " BZ2Compressor:Cobject BZ2Decompressor:Cobject __file__:d __loader__:d __spec__:d BZ2Compressor.compress:f"
        " BZ2Compressor.flush:f BZ2Decompressor.decompress:f BZ2Decompressor.eof:d BZ2Decompressor.needs_input:d"
        " BZ2Decompressor.unused_data:d "
    )


def of__collections_abc() -> str:
    return (
        " ABCMeta:c AsyncGenerator:C AsyncIterable:C AsyncIterator:C Awaitable:C Buffer:C ByteString:C Callable:C"
        " Collection:C Container:C Coroutine:C EllipsisType:c FunctionType:c Generator:C GenericAlias:c Hashable:C"
        " ItemsView:C Iterable:C Iterator:C KeysView:C Mapping:C MappingView:C MutableMapping:C MutableSequence:C"
        " MutableSet:C Reversible:C Sequence:C Set:C Sized:C ValuesView:C _CallableGenericAlias:c"
        " _DeprecateByteStringMeta:c __all__:d __builtins__:d __file__:d __loader__:c __spec__:d _check_methods:f"
        " _is_param_expr:f _type_repr:f abstractmethod:f async_generator:c bytearray_iterator:c bytes_iterator:c"
        " coroutine:c dict_itemiterator:c dict_items:c dict_keyiterator:c dict_keys:c dict_valueiterator:c"
        " dict_values:c framelocalsproxy:c generator:c list_iterator:c list_reverseiterator:c longrange_iterator:c"
        " mappingproxy:c range_iterator:c set_iterator:c str_iterator:c sys:m tuple_iterator:c zip_iterator:c "
    )


def of__csv() -> str:
    return (
        " Dialect:C Error:C QUOTE_ALL:D QUOTE_MINIMAL:D QUOTE_NONE:D QUOTE_NONNUMERIC:D QUOTE_NOTNULL:D"
        " QUOTE_STRINGS:D Reader:C Writer:C __file__:d __loader__:d __spec__:d _dialects:d field_size_limit:F"
        " get_dialect:F list_dialects:F reader:F register_dialect:F unregister_dialect:F writer:F "
    )


def of__curses() -> str:
    return (
        " ALL_MOUSE_EVENTS:D A_ALTCHARSET:D A_ATTRIBUTES:D A_BLINK:D A_BOLD:D A_CHARTEXT:D A_COLOR:D A_DIM:D"
        " A_HORIZONTAL:D A_INVIS:D A_ITALIC:D A_LEFT:D A_LOW:D A_NORMAL:D A_PROTECT:D A_REVERSE:D A_RIGHT:D"
        " A_STANDOUT:D A_TOP:D A_UNDERLINE:D A_VERTICAL:D BUTTON1_CLICKED:D BUTTON1_DOUBLE_CLICKED:D BUTTON1_PRESSED:D"
        " BUTTON1_RELEASED:D BUTTON1_TRIPLE_CLICKED:D BUTTON2_CLICKED:D BUTTON2_DOUBLE_CLICKED:D BUTTON2_PRESSED:D"
        " BUTTON2_RELEASED:D BUTTON2_TRIPLE_CLICKED:D BUTTON3_CLICKED:D BUTTON3_DOUBLE_CLICKED:D BUTTON3_PRESSED:D"
        " BUTTON3_RELEASED:D BUTTON3_TRIPLE_CLICKED:D BUTTON4_CLICKED:D BUTTON4_DOUBLE_CLICKED:D BUTTON4_PRESSED:D"
        " BUTTON4_RELEASED:D BUTTON4_TRIPLE_CLICKED:D BUTTON5_CLICKED:D BUTTON5_DOUBLE_CLICKED:D BUTTON5_PRESSED:D"
        " BUTTON5_RELEASED:D BUTTON5_TRIPLE_CLICKED:D BUTTON_ALT:D BUTTON_CTRL:D BUTTON_SHIFT:D COLOR_BLACK:D"
        " COLOR_BLUE:D COLOR_CYAN:D COLOR_GREEN:D COLOR_MAGENTA:D COLOR_RED:D COLOR_WHITE:D COLOR_YELLOW:D ERR:D"
        " KEY_A1:D KEY_A3:D KEY_B2:D KEY_BACKSPACE:D KEY_BEG:D KEY_BREAK:D KEY_BTAB:D KEY_C1:D KEY_C3:D KEY_CANCEL:D"
        " KEY_CATAB:D KEY_CLEAR:D KEY_CLOSE:D KEY_COMMAND:D KEY_COPY:D KEY_CREATE:D KEY_CTAB:D KEY_DC:D KEY_DL:D"
        " KEY_DOWN:D KEY_EIC:D KEY_END:D KEY_ENTER:D KEY_EOL:D KEY_EOS:D KEY_EXIT:D KEY_F0:D KEY_F1:D KEY_F10:D"
        " KEY_F11:D KEY_F12:D KEY_F13:D KEY_F14:D KEY_F15:D KEY_F16:D KEY_F17:D KEY_F18:D KEY_F19:D KEY_F2:D KEY_F20:D"
        " KEY_F21:D KEY_F22:D KEY_F23:D KEY_F24:D KEY_F25:D KEY_F26:D KEY_F27:D KEY_F28:D KEY_F29:D KEY_F3:D KEY_F30:D"
        " KEY_F31:D KEY_F32:D KEY_F33:D KEY_F34:D KEY_F35:D KEY_F36:D KEY_F37:D KEY_F38:D KEY_F39:D KEY_F4:D KEY_F40:D"
        " KEY_F41:D KEY_F42:D KEY_F43:D KEY_F44:D KEY_F45:D KEY_F46:D KEY_F47:D KEY_F48:D KEY_F49:D KEY_F5:D KEY_F50:D"
        " KEY_F51:D KEY_F52:D KEY_F53:D KEY_F54:D KEY_F55:D KEY_F56:D KEY_F57:D KEY_F58:D KEY_F59:D KEY_F6:D KEY_F60:D"
        " KEY_F61:D KEY_F62:D KEY_F63:D KEY_F7:D KEY_F8:D KEY_F9:D KEY_FIND:D KEY_HELP:D KEY_HOME:D KEY_IC:D KEY_IL:D"
        " KEY_LEFT:D KEY_LL:D KEY_MARK:D KEY_MAX:D KEY_MESSAGE:D KEY_MIN:D KEY_MOUSE:D KEY_MOVE:D KEY_NEXT:D"
        " KEY_NPAGE:D KEY_OPEN:D KEY_OPTIONS:D KEY_PPAGE:D KEY_PREVIOUS:D KEY_PRINT:D KEY_REDO:D KEY_REFERENCE:D"
        " KEY_REFRESH:D KEY_REPLACE:D KEY_RESET:D KEY_RESIZE:D KEY_RESTART:D KEY_RESUME:D KEY_RIGHT:D KEY_SAVE:D"
        " KEY_SBEG:D KEY_SCANCEL:D KEY_SCOMMAND:D KEY_SCOPY:D KEY_SCREATE:D KEY_SDC:D KEY_SDL:D KEY_SELECT:D"
        " KEY_SEND:D KEY_SEOL:D KEY_SEXIT:D KEY_SF:D KEY_SFIND:D KEY_SHELP:D KEY_SHOME:D KEY_SIC:D KEY_SLEFT:D"
        " KEY_SMESSAGE:D KEY_SMOVE:D KEY_SNEXT:D KEY_SOPTIONS:D KEY_SPREVIOUS:D KEY_SPRINT:D KEY_SR:D KEY_SREDO:D"
        " KEY_SREPLACE:D KEY_SRESET:D KEY_SRIGHT:D KEY_SRSUME:D KEY_SSAVE:D KEY_SSUSPEND:D KEY_STAB:D KEY_SUNDO:D"
        " KEY_SUSPEND:D KEY_UNDO:D KEY_UP:D OK:D REPORT_MOUSE_POSITION:D _C_API:d __file__:d __loader__:d __spec__:d"
        " __version__:d baudrate:F beep:F can_change_color:F cbreak:F color_content:F color_pair:F curs_set:F"
        " def_prog_mode:F def_shell_mode:F delay_output:F doupdate:F echo:F endwin:F erasechar:F error:EException"
        " filter:F flash:F flushinp:F get_escdelay:F get_tabsize:F getmouse:F getsyx:F getwin:F halfdelay:F"
        " has_colors:F has_extended_color_support:F has_ic:F has_il:F has_key:F init_color:F init_pair:F initscr:F"
        " intrflush:F is_term_resized:F isendwin:F keyname:F killchar:F longname:F meta:F mouseinterval:F mousemask:F"
        " napms:F ncurses_version:D newpad:F newwin:F nl:F nocbreak:F noecho:F nonl:F noqiflush:F noraw:F"
        " pair_content:F pair_number:F putp:F qiflush:F raw:F reset_prog_mode:F reset_shell_mode:F resetty:F"
        " resize_term:F resizeterm:F savetty:F set_escdelay:F set_tabsize:F setsyx:F setupterm:F start_color:F"
        " termattrs:F termname:F tigetflag:F tigetnum:F tigetstr:F tparm:F typeahead:F unctrl:F unget_wch:F ungetch:F"
        " ungetmouse:F update_lines_cols:F use_default_colors:F use_env:F version:D window:Cobject window.addch:f"
        " window.addnstr:f window.addstr:f window.attroff:f window.attron:f window.attrset:f window.bkgd:f"
        " window.bkgdset:f window.border:f window.box:f window.chgat:f window.clear:f window.clearok:f"
        " window.clrtobot:f window.clrtoeol:f window.cursyncup:f window.delch:f window.deleteln:f window.derwin:f"
        " window.echochar:f window.enclose:f window.encoding:d window.erase:f window.get_wch:f window.getbegyx:f"
        " window.getbkgd:f window.getch:f window.getkey:f window.getmaxyx:f window.getparyx:f window.getstr:f"
        " window.getyx:f window.hline:f window.idcok:f window.idlok:f window.immedok:f window.inch:f window.insch:f"
        " window.insdelln:f window.insertln:f window.insnstr:f window.insstr:f window.instr:f window.is_linetouched:f"
        " window.is_wintouched:f window.keypad:f window.leaveok:f window.move:f window.mvderwin:f window.mvwin:f"
        " window.nodelay:f window.notimeout:f window.noutrefresh:f window.overlay:f window.overwrite:f window.putwin:f"
        " window.redrawln:f window.redrawwin:f window.refresh:f window.resize:f window.scroll:f window.scrollok:f"
        " window.setscrreg:f window.standend:f window.standout:f window.subpad:f window.subwin:f window.syncdown:f"
        " window.syncok:f window.syncup:f window.timeout:f window.touchline:f window.touchwin:f window.untouchwin:f"
        " window.vline:f "
    )


def of__imp() -> str:
    return (
        " __loader__:cobject __spec__:d _fix_co_filename:f _frozen_module_names:f _override_frozen_modules_for_tests:f"
        " _override_multi_interp_extensions_check:f acquire_lock:F check_hash_based_pycs:D create_builtin:F"
        " create_dynamic:F exec_builtin:F exec_dynamic:F extension_suffixes:F find_frozen:F get_frozen_object:F"
        " init_frozen:F is_builtin:F is_frozen:F is_frozen_package:F lock_held:F release_lock:F source_hash:F "
    )


def of__locale() -> str:
    return (
        " ABDAY_1:I131072 ABDAY_2:I131073 ABDAY_3:I131074 ABDAY_4:I131075 ABDAY_5:I131076 ABDAY_6:I131077"
        " ABDAY_7:I131078 ABMON_1:I131086 ABMON_10:I131095 ABMON_11:I131096 ABMON_12:I131097 ABMON_2:I131087"
        " ABMON_3:I131088 ABMON_4:I131089 ABMON_5:I131090 ABMON_6:I131091 ABMON_7:I131092 ABMON_8:I131093"
        " ABMON_9:I131094 ALT_DIGITS:I131119 AM_STR:I131110 CHAR_MAX:I127 CODESET:I14 CRNCYSTR:I262159 DAY_1:I131079"
        " DAY_2:I131080 DAY_3:I131081 DAY_4:I131082 DAY_5:I131083 DAY_6:I131084 DAY_7:I131085 D_FMT:I131113"
        " D_T_FMT:I131112 ERA:I131116 ERA_D_FMT:I131118 ERA_D_T_FMT:I131120 ERA_T_FMT:I131121 Error:EException"
        " LC_ALL:I6 LC_COLLATE:I3 LC_CTYPE:I0 LC_MESSAGES:I5 LC_MONETARY:I4 LC_NUMERIC:I1 LC_TIME:I2 MON_1:I131098"
        " MON_10:I131107 MON_11:I131108 MON_12:I131109 MON_2:I131099 MON_3:I131100 MON_4:I131101 MON_5:I131102"
        " MON_6:I131103 MON_7:I131104 MON_8:I131105 MON_9:I131106 NOEXPR:I327681 PM_STR:I131111 RADIXCHAR:I65536"
        " THOUSEP:I65537 T_FMT:I131114 T_FMT_AMPM:I131115 YESEXPR:I327680 _DATE_FMT:d __loader__:cobject __spec__:d"
        " bind_textdomain_codeset:F bindtextdomain:F dcgettext:F dgettext:F getencoding:F gettext:F localeconv:F"
        " nl_langinfo:F setlocale:F strcoll:F strxfrm:F textdomain:F "
    )


def of__lsprof() -> str:
    return (
        " Profiler:Cobject __file__:d __loader__:d __spec__:d profiler_entry:Ctuple profiler_subentry:Ctuple"
        " profiler_entry.__match_args__:d profiler_entry.__replace__:f profiler_entry.callcount:d"
        " profiler_entry.calls:d profiler_entry.code:d profiler_entry.inlinetime:d profiler_entry.n_fields:d"
        " profiler_entry.n_sequence_fields:d profiler_entry.n_unnamed_fields:d profiler_entry.reccallcount:d"
        " profiler_entry.totaltime:d Profiler._ccall_callback:f Profiler._creturn_callback:f"
        " Profiler._pyreturn_callback:f Profiler._pystart_callback:f Profiler.clear:f Profiler.disable:f"
        " Profiler.enable:f Profiler.getstats:f profiler_subentry.__match_args__:d profiler_subentry.__replace__:f"
        " profiler_subentry.callcount:d profiler_subentry.code:d profiler_subentry.inlinetime:d"
        " profiler_subentry.n_fields:d profiler_subentry.n_sequence_fields:d profiler_subentry.n_unnamed_fields:d"
        " profiler_subentry.reccallcount:d profiler_subentry.totaltime:d "
    )


def of__lzma() -> str:
    return (
        " CHECK_CRC32:I1 CHECK_CRC64:I4 CHECK_ID_MAX:I15 CHECK_NONE:I0 CHECK_SHA256:I10 CHECK_UNKNOWN:I16"
        " FILTER_ARM:I7 FILTER_ARMTHUMB:I8 FILTER_DELTA:I3 FILTER_IA64:I6 FILTER_LZMA1:I4611686018427387905"
        " FILTER_LZMA2:I33 FILTER_POWERPC:I5 FILTER_SPARC:I9 FILTER_X86:I4 FORMAT_ALONE:I2 FORMAT_AUTO:I0"
        " FORMAT_RAW:I3 FORMAT_XZ:I1 LZMACompressor:Cobject LZMADecompressor:Cobject LZMAError:EException MF_BT2:I18"
        " MF_BT3:I19 MF_BT4:I20 MF_HC3:I3 MF_HC4:I4 MODE_FAST:I1 MODE_NORMAL:I2 PRESET_DEFAULT:I6"
        " PRESET_EXTREME:I2147483648 __file__:d __loader__:d __spec__:d _decode_filter_properties:f"
        " _encode_filter_properties:f is_check_supported:F LZMACompressor.compress:f LZMACompressor.flush:f"
        " LZMADecompressor.check:d LZMADecompressor.decompress:f LZMADecompressor.eof:d LZMADecompressor.needs_input:d"
        " LZMADecompressor.unused_data:d "
    )


def of__multibytecodec() -> str:
    return (
        " MultibyteIncrementalDecoder:Cobject MultibyteIncrementalEncoder:Cobject MultibyteStreamReader:Cobject"
        " MultibyteStreamWriter:Cobject __create_codec:f __file__:d __loader__:d __spec__:d"
        " MultibyteIncrementalDecoder.decode:f MultibyteIncrementalDecoder.errors:d"
        " MultibyteIncrementalDecoder.getstate:f MultibyteIncrementalDecoder.reset:f"
        " MultibyteIncrementalDecoder.setstate:f MultibyteStreamReader.errors:d MultibyteStreamReader.read:f"
        " MultibyteStreamReader.readline:f MultibyteStreamReader.readlines:f MultibyteStreamReader.reset:f"
        " MultibyteStreamReader.stream:d MultibyteIncrementalEncoder.encode:f MultibyteIncrementalEncoder.errors:d"
        " MultibyteIncrementalEncoder.getstate:f MultibyteIncrementalEncoder.reset:f"
        " MultibyteIncrementalEncoder.setstate:f MultibyteStreamWriter.errors:d MultibyteStreamWriter.reset:f"
        " MultibyteStreamWriter.stream:d MultibyteStreamWriter.write:f MultibyteStreamWriter.writelines:f "
    )


def of__opcode() -> str:
    return (
        " ENABLE_SPECIALIZATION:I1 __file__:d __loader__:d __spec__:d get_executor:F get_intrinsic1_descs:F"
        " get_intrinsic2_descs:F get_nb_ops:F get_specialization_stats:F has_arg:F has_const:F has_exc:F has_free:F"
        " has_jump:F has_local:F has_name:F is_valid:F stack_effect:F "
    )


def of__posixsubprocess() -> str:
    return (
        " __file__:d __loader__:d __spec__:d fork_exec:F "
    )


def of__signal() -> str:
    return (
        " ITIMER_PROF:I2 ITIMER_REAL:I0 ITIMER_VIRTUAL:I1 ItimerError:EOSError NSIG:I65 SIGABRT:I6 SIGALRM:I14"
        " SIGBUS:I7 SIGCHLD:I17 SIGCLD:I17 SIGCONT:I18 SIGFPE:I8 SIGHUP:I1 SIGILL:I4 SIGINT:I2 SIGIO:I29 SIGIOT:I6"
        " SIGKILL:I9 SIGPIPE:I13 SIGPOLL:I29 SIGPROF:I27 SIGPWR:I30 SIGQUIT:I3 SIGRTMAX:I64 SIGRTMIN:I34 SIGSEGV:I11"
        " SIGSTKFLT:I16 SIGSTOP:I19 SIGSYS:I31 SIGTERM:I15 SIGTRAP:I5 SIGTSTP:I20 SIGTTIN:I21 SIGTTOU:I22 SIGURG:I23"
        " SIGUSR1:I10 SIGUSR2:I12 SIGVTALRM:I26 SIGWINCH:I28 SIGXCPU:I24 SIGXFSZ:I25 SIG_BLOCK:I0 SIG_DFL:I0"
        " SIG_IGN:I1 SIG_SETMASK:I2 SIG_UNBLOCK:I1 __loader__:cobject __spec__:d alarm:F default_int_handler:F"
        " getitimer:F getsignal:F pause:F pidfd_send_signal:F pthread_kill:F pthread_sigmask:F raise_signal:F"
        " set_wakeup_fd:F setitimer:F siginterrupt:F signal:F sigpending:F sigtimedwait:F sigwait:F sigwaitinfo:F"
        " strsignal:F struct_siginfo:Ctuple valid_signals:F struct_siginfo.__match_args__:d"
        " struct_siginfo.__replace__:f struct_siginfo.n_fields:d struct_siginfo.n_sequence_fields:d"
        " struct_siginfo.n_unnamed_fields:d struct_siginfo.si_band:d struct_siginfo.si_code:d"
        " struct_siginfo.si_errno:d struct_siginfo.si_pid:d struct_siginfo.si_signo:d struct_siginfo.si_status:d"
        " struct_siginfo.si_uid:d "
    )


def of__socket() -> str:
    return (
        " AF_ALG:I38 AF_APPLETALK:I5 AF_ASH:I18 AF_ATMPVC:I8 AF_ATMSVC:I20 AF_AX25:I3 AF_BRIDGE:I7 AF_CAN:I29"
        " AF_DECnet:I12 AF_ECONET:I19 AF_INET:I2 AF_INET6:I10 AF_IPX:I4 AF_IRDA:I23 AF_KEY:I15 AF_LLC:I26"
        " AF_NETBEUI:I13 AF_NETLINK:I16 AF_NETROM:I6 AF_PACKET:I17 AF_PPPOX:I24 AF_QIPCRTR:I42 AF_RDS:I21 AF_ROSE:I11"
        " AF_ROUTE:I16 AF_SECURITY:D AF_SNA:I22 AF_TIPC:I30 AF_UNIX:I1 AF_UNSPEC:I0 AF_VSOCK:I40 AF_WANPIPE:I25"
        " AF_X25:I9 AI_ADDRCONFIG:I32 AI_ALL:I16 AI_CANONNAME:I2 AI_NUMERICHOST:I4 AI_NUMERICSERV:I1024 AI_PASSIVE:I1"
        " AI_V4MAPPED:I8 ALG_OP_DECRYPT:I0 ALG_OP_ENCRYPT:I1 ALG_OP_SIGN:I2 ALG_OP_VERIFY:I3 ALG_SET_AEAD_ASSOCLEN:I4"
        " ALG_SET_AEAD_AUTHSIZE:D ALG_SET_IV:I2 ALG_SET_KEY:I1 ALG_SET_OP:I3 ALG_SET_PUBKEY:I6 CAN_BCM:I2"
        " CAN_BCM_CAN_FD_FRAME:I2048 CAN_BCM_RX_ANNOUNCE_RESUME:I256 CAN_BCM_RX_CHANGED:I12 CAN_BCM_RX_CHECK_DLC:I64"
        " CAN_BCM_RX_DELETE:I6 CAN_BCM_RX_FILTER_ID:I32 CAN_BCM_RX_NO_AUTOTIMER:I128 CAN_BCM_RX_READ:I7"
        " CAN_BCM_RX_RTR_FRAME:I1024 CAN_BCM_RX_SETUP:I5 CAN_BCM_RX_STATUS:I10 CAN_BCM_RX_TIMEOUT:I11"
        " CAN_BCM_SETTIMER:I1 CAN_BCM_STARTTIMER:I2 CAN_BCM_TX_ANNOUNCE:I8 CAN_BCM_TX_COUNTEVT:I4"
        " CAN_BCM_TX_CP_CAN_ID:I16 CAN_BCM_TX_DELETE:I2 CAN_BCM_TX_EXPIRED:I9 CAN_BCM_TX_READ:I3"
        " CAN_BCM_TX_RESET_MULTI_IDX:I512 CAN_BCM_TX_SEND:I4 CAN_BCM_TX_SETUP:I1 CAN_BCM_TX_STATUS:I8"
        " CAN_EFF_FLAG:I2147483648 CAN_EFF_MASK:I536870911 CAN_ERR_FLAG:I536870912 CAN_ERR_MASK:I536870911"
        " CAN_ISOTP:I6 CAN_J1939:I7 CAN_RAW:I1 CAN_RAW_FD_FRAMES:I5 CAN_RAW_FILTER:I1 CAN_RAW_JOIN_FILTERS:I6"
        " CAN_RAW_LOOPBACK:I3 CAN_RAW_RECV_OWN_MSGS:I4 CAN_RTR_FLAG:I1073741824 CAN_SFF_MASK:I2047 CAPI:D CMSG_LEN:F"
        " CMSG_SPACE:F EAI_ADDRFAMILY:I-9 EAI_AGAIN:I-3 EAI_BADFLAGS:I-1 EAI_FAIL:I-4 EAI_FAMILY:I-6 EAI_MEMORY:I-10"
        " EAI_NODATA:I-5 EAI_NONAME:I-2 EAI_OVERFLOW:I-12 EAI_SERVICE:I-8 EAI_SOCKTYPE:I-7 EAI_SYSTEM:I-11"
        " ETHERTYPE_ARP:I2054 ETHERTYPE_IP:I2048 ETHERTYPE_IPV6:I34525 ETHERTYPE_VLAN:I33024 ETH_P_ALL:I3"
        " INADDR_ALLHOSTS_GROUP:I3758096385 INADDR_ANY:I0 INADDR_BROADCAST:I4294967295 INADDR_LOOPBACK:I2130706433"
        " INADDR_MAX_LOCAL_GROUP:I3758096639 INADDR_NONE:I4294967295 INADDR_UNSPEC_GROUP:I3758096384"
        " IOCTL_VM_SOCKETS_GET_LOCAL_CID:I1977 IPPORT_RESERVED:I1024 IPPORT_USERRESERVED:I5000 IPPROTO_AH:I51"
        " IPPROTO_DSTOPTS:I60 IPPROTO_EGP:I8 IPPROTO_ESP:I50 IPPROTO_FRAGMENT:I44 IPPROTO_GRE:I47 IPPROTO_HOPOPTS:I0"
        " IPPROTO_ICMP:I1 IPPROTO_ICMPV6:I58 IPPROTO_IDP:I22 IPPROTO_IGMP:I2 IPPROTO_IP:I0 IPPROTO_IPIP:I4"
        " IPPROTO_IPV6:I41 IPPROTO_MPTCP:I262 IPPROTO_NONE:I59 IPPROTO_PIM:I103 IPPROTO_PUP:I12 IPPROTO_RAW:I255"
        " IPPROTO_ROUTING:I43 IPPROTO_RSVP:I46 IPPROTO_SCTP:I132 IPPROTO_TCP:I6 IPPROTO_TP:I29 IPPROTO_UDP:I17"
        " IPPROTO_UDPLITE:I136 IPV6_CHECKSUM:I7 IPV6_DONTFRAG:I62 IPV6_DSTOPTS:I59 IPV6_HOPLIMIT:I52 IPV6_HOPOPTS:I54"
        " IPV6_JOIN_GROUP:I20 IPV6_LEAVE_GROUP:I21 IPV6_MULTICAST_HOPS:I18 IPV6_MULTICAST_IF:I17"
        " IPV6_MULTICAST_LOOP:I19 IPV6_NEXTHOP:I9 IPV6_PATHMTU:I61 IPV6_PKTINFO:I50 IPV6_RECVDSTOPTS:I58"
        " IPV6_RECVHOPLIMIT:I51 IPV6_RECVHOPOPTS:I53 IPV6_RECVPATHMTU:I60 IPV6_RECVPKTINFO:I49 IPV6_RECVRTHDR:I56"
        " IPV6_RECVTCLASS:I66 IPV6_RTHDR:I57 IPV6_RTHDRDSTOPTS:I55 IPV6_RTHDR_TYPE_0:I0 IPV6_TCLASS:I67"
        " IPV6_UNICAST_HOPS:I16 IPV6_V6ONLY:I26 IP_ADD_MEMBERSHIP:I35 IP_ADD_SOURCE_MEMBERSHIP:I39"
        " IP_BIND_ADDRESS_NO_PORT:I24 IP_BLOCK_SOURCE:I38 IP_DEFAULT_MULTICAST_LOOP:I1 IP_DEFAULT_MULTICAST_TTL:I1"
        " IP_DROP_MEMBERSHIP:I36 IP_DROP_SOURCE_MEMBERSHIP:I40 IP_HDRINCL:I3 IP_MAX_MEMBERSHIPS:I20"
        " IP_MULTICAST_IF:I32 IP_MULTICAST_LOOP:I34 IP_MULTICAST_TTL:I33 IP_OPTIONS:I4 IP_PKTINFO:I8 IP_RECVOPTS:I6"
        " IP_RECVRETOPTS:I7 IP_RECVTOS:I13 IP_RETOPTS:I7 IP_TOS:I1 IP_TRANSPARENT:I19 IP_TTL:I2 IP_UNBLOCK_SOURCE:I37"
        " J1939_EE_INFO_NONE:I0 J1939_EE_INFO_TX_ABORT:I1 J1939_FILTER_MAX:I512 J1939_IDLE_ADDR:I254"
        " J1939_MAX_UNICAST_ADDR:I253 J1939_NLA_BYTES_ACKED:I1 J1939_NLA_PAD:I0 J1939_NO_ADDR:I255 J1939_NO_NAME:I0"
        " J1939_NO_PGN:I262144 J1939_PGN_ADDRESS_CLAIMED:I60928 J1939_PGN_ADDRESS_COMMANDED:I65240"
        " J1939_PGN_MAX:I262143 J1939_PGN_PDU1_MAX:I261888 J1939_PGN_REQUEST:I59904 MSG_CMSG_CLOEXEC:I1073741824"
        " MSG_CONFIRM:I2048 MSG_CTRUNC:I8 MSG_DONTROUTE:I4 MSG_DONTWAIT:I64 MSG_EOR:I128 MSG_ERRQUEUE:I8192"
        " MSG_FASTOPEN:I536870912 MSG_MORE:I32768 MSG_NOSIGNAL:I16384 MSG_OOB:I1 MSG_PEEK:I2 MSG_TRUNC:I32"
        " MSG_WAITALL:I256 NETLINK_CRYPTO:I21 NETLINK_DNRTMSG:I14 NETLINK_FIREWALL:I3 NETLINK_IP6_FW:I13"
        " NETLINK_NFLOG:I5 NETLINK_ROUTE:I0 NETLINK_USERSOCK:I2 NETLINK_XFRM:I6 NI_DGRAM:I16 NI_IDN:I32"
        " NI_MAXHOST:I1025 NI_MAXSERV:I32 NI_NAMEREQD:I8 NI_NOFQDN:I4 NI_NUMERICHOST:I1 NI_NUMERICSERV:I2"
        " PACKET_BROADCAST:I1 PACKET_FASTROUTE:I6 PACKET_HOST:I0 PACKET_LOOPBACK:I5 PACKET_MULTICAST:I2"
        " PACKET_OTHERHOST:I3 PACKET_OUTGOING:I4 PF_CAN:I29 PF_PACKET:I17 PF_RDS:I21 SCM_CREDENTIALS:I2"
        " SCM_J1939_DEST_ADDR:I1 SCM_J1939_DEST_NAME:I2 SCM_J1939_ERRQUEUE:I4 SCM_J1939_PRIO:I3 SCM_RIGHTS:I1"
        " SHUT_RD:I0 SHUT_RDWR:I2 SHUT_WR:I1 SOCK_CLOEXEC:I524288 SOCK_DGRAM:I2 SOCK_NONBLOCK:I2048 SOCK_RAW:I3"
        " SOCK_RDM:I4 SOCK_SEQPACKET:I5 SOCK_STREAM:I1 SOL_ALG:I279 SOL_CAN_BASE:I100 SOL_CAN_RAW:I101 SOL_IP:I0"
        " SOL_RDS:I276 SOL_SOCKET:I1 SOL_TCP:I6 SOL_TIPC:I271 SOL_UDP:I17 SOMAXCONN:D SO_ACCEPTCONN:I30"
        " SO_BINDTODEVICE:I25 SO_BINDTOIFINDEX:I62 SO_BROADCAST:I6 SO_DEBUG:I1 SO_DOMAIN:I39 SO_DONTROUTE:I5"
        " SO_ERROR:I4 SO_INCOMING_CPU:I49 SO_J1939_ERRQUEUE:I4 SO_J1939_FILTER:I1 SO_J1939_PROMISC:I2"
        " SO_J1939_SEND_PRIO:I3 SO_KEEPALIVE:I9 SO_LINGER:I13 SO_MARK:I36 SO_OOBINLINE:I10 SO_PASSCRED:I16"
        " SO_PASSSEC:I34 SO_PEERCRED:I17 SO_PEERSEC:I31 SO_PRIORITY:D SO_PROTOCOL:I38 SO_RCVBUF:I8 SO_RCVLOWAT:I18"
        " SO_RCVTIMEO:I20 SO_REUSEADDR:I2 SO_REUSEPORT:I15 SO_SNDBUF:I7 SO_SNDLOWAT:I19 SO_SNDTIMEO:I21 SO_TYPE:I3"
        " SO_VM_SOCKETS_BUFFER_MAX_SIZE:D SO_VM_SOCKETS_BUFFER_MIN_SIZE:D SO_VM_SOCKETS_BUFFER_SIZE:D"
        " SocketType:Cobject TCP_CC_INFO:I26 TCP_CONGESTION:I13 TCP_CORK:I3 TCP_DEFER_ACCEPT:I9 TCP_FASTOPEN:I23"
        " TCP_FASTOPEN_CONNECT:I30 TCP_FASTOPEN_KEY:I33 TCP_FASTOPEN_NO_COOKIE:I34 TCP_INFO:I11 TCP_INQ:I36"
        " TCP_KEEPCNT:I6 TCP_KEEPIDLE:I4 TCP_KEEPINTVL:I5 TCP_LINGER2:I8 TCP_MAXSEG:I2 TCP_MD5SIG:I14"
        " TCP_MD5SIG_EXT:I32 TCP_NODELAY:I1 TCP_NOTSENT_LOWAT:I25 TCP_QUEUE_SEQ:I21 TCP_QUICKACK:I12 TCP_REPAIR:I19"
        " TCP_REPAIR_OPTIONS:I22 TCP_REPAIR_QUEUE:I20 TCP_REPAIR_WINDOW:I29 TCP_SAVED_SYN:I28 TCP_SAVE_SYN:I27"
        " TCP_SYNCNT:I7 TCP_THIN_DUPACK:I17 TCP_THIN_LINEAR_TIMEOUTS:I16 TCP_TIMESTAMP:I24 TCP_TX_DELAY:I37"
        " TCP_ULP:I31 TCP_USER_TIMEOUT:I18 TCP_WINDOW_CLAMP:I10 TCP_ZEROCOPY_RECEIVE:I35 TIPC_ADDR_ID:I3"
        " TIPC_ADDR_NAME:I2 TIPC_ADDR_NAMESEQ:I1 TIPC_CFG_SRV:I0 TIPC_CLUSTER_SCOPE:I2 TIPC_CONN_TIMEOUT:I130"
        " TIPC_CRITICAL_IMPORTANCE:I3 TIPC_DEST_DROPPABLE:I129 TIPC_HIGH_IMPORTANCE:I2 TIPC_IMPORTANCE:I127"
        " TIPC_LOW_IMPORTANCE:I0 TIPC_MEDIUM_IMPORTANCE:I1 TIPC_NODE_SCOPE:I3 TIPC_PUBLISHED:I1"
        " TIPC_SRC_DROPPABLE:I128 TIPC_SUBSCR_TIMEOUT:I3 TIPC_SUB_CANCEL:I4 TIPC_SUB_PORTS:I1 TIPC_SUB_SERVICE:I2"
        " TIPC_TOP_SRV:I1 TIPC_WAIT_FOREVER:I-1 TIPC_WITHDRAWN:I2 TIPC_ZONE_SCOPE:I1 UDPLITE_RECV_CSCOV:I11"
        " UDPLITE_SEND_CSCOV:I10 VMADDR_CID_ANY:I4294967295 VMADDR_CID_HOST:I2 VMADDR_PORT_ANY:I4294967295"
        " VM_SOCKETS_INVALID_VERSION:D __file__:d __loader__:d __spec__:d close:F dup:F error:AOSError"
        " gaierror:EOSError getaddrinfo:F getdefaulttimeout:F gethostbyaddr:F gethostbyname:F gethostbyname_ex:F"
        " gethostname:F getnameinfo:F getprotobyname:F getservbyname:F getservbyport:F has_ipv6:D herror:EOSError"
        " htonl:F htons:F if_indextoname:F if_nameindex:F if_nametoindex:F inet_aton:F inet_ntoa:F inet_ntop:F"
        " inet_pton:F ntohl:F ntohs:F setdefaulttimeout:F sethostname:F socket:Cobject socketpair:F"
        " timeout:ATimeoutError socket.__del__:f socket._accept:f socket.bind:f socket.close:f socket.connect:f"
        " socket.connect_ex:f socket.detach:f socket.family:d socket.fileno:f socket.getblocking:f"
        " socket.getpeername:f socket.getsockname:f socket.getsockopt:f socket.gettimeout:f socket.listen:f"
        " socket.proto:d socket.recv:f socket.recv_into:f socket.recvfrom:f socket.recvfrom_into:f socket.recvmsg:f"
        " socket.recvmsg_into:f socket.send:f socket.sendall:f socket.sendmsg:f socket.sendmsg_afalg:f socket.sendto:f"
        " socket.setblocking:f socket.setsockopt:f socket.settimeout:f socket.shutdown:f socket.timeout:d"
        " socket.type:d "
    )


def of__sqlite3() -> str:
    return (
        " Blob:Cobject Connection:Cobject Cursor:Cobject DataError:EDatabaseError DatabaseError:EError"
        " Error:EException IntegrityError:EDatabaseError InterfaceError:EError InternalError:EDatabaseError"
        " LEGACY_TRANSACTION_CONTROL:D NotSupportedError:EDatabaseError OperationalError:EDatabaseError"
        " PARSE_COLNAMES:D PARSE_DECLTYPES:D PrepareProtocol:Cobject ProgrammingError:EDatabaseError Row:Cobject"
        " SQLITE_ABORT:D SQLITE_ABORT_ROLLBACK:D SQLITE_ALTER_TABLE:D SQLITE_ANALYZE:D SQLITE_ATTACH:D SQLITE_AUTH:D"
        " SQLITE_AUTH_USER:D SQLITE_BUSY:D SQLITE_BUSY_RECOVERY:D SQLITE_BUSY_SNAPSHOT:D SQLITE_BUSY_TIMEOUT:D"
        " SQLITE_CANTOPEN:D SQLITE_CANTOPEN_CONVPATH:D SQLITE_CANTOPEN_DIRTYWAL:D SQLITE_CANTOPEN_FULLPATH:D"
        " SQLITE_CANTOPEN_ISDIR:D SQLITE_CANTOPEN_NOTEMPDIR:D SQLITE_CANTOPEN_SYMLINK:D SQLITE_CONSTRAINT:D"
        " SQLITE_CONSTRAINT_CHECK:D SQLITE_CONSTRAINT_COMMITHOOK:D SQLITE_CONSTRAINT_FOREIGNKEY:D"
        " SQLITE_CONSTRAINT_FUNCTION:D SQLITE_CONSTRAINT_NOTNULL:D SQLITE_CONSTRAINT_PINNED:D"
        " SQLITE_CONSTRAINT_PRIMARYKEY:D SQLITE_CONSTRAINT_ROWID:D SQLITE_CONSTRAINT_TRIGGER:D"
        " SQLITE_CONSTRAINT_UNIQUE:D SQLITE_CONSTRAINT_VTAB:D SQLITE_CORRUPT:D SQLITE_CORRUPT_INDEX:D"
        " SQLITE_CORRUPT_SEQUENCE:D SQLITE_CORRUPT_VTAB:D SQLITE_CREATE_INDEX:D SQLITE_CREATE_TABLE:D"
        " SQLITE_CREATE_TEMP_INDEX:D SQLITE_CREATE_TEMP_TABLE:D SQLITE_CREATE_TEMP_TRIGGER:D SQLITE_CREATE_TEMP_VIEW:D"
        " SQLITE_CREATE_TRIGGER:D SQLITE_CREATE_VIEW:D SQLITE_CREATE_VTABLE:D SQLITE_DBCONFIG_DEFENSIVE:D"
        " SQLITE_DBCONFIG_DQS_DDL:D SQLITE_DBCONFIG_DQS_DML:D SQLITE_DBCONFIG_ENABLE_FKEY:D"
        " SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER:D SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION:D"
        " SQLITE_DBCONFIG_ENABLE_QPSG:D SQLITE_DBCONFIG_ENABLE_TRIGGER:D SQLITE_DBCONFIG_ENABLE_VIEW:D"
        " SQLITE_DBCONFIG_LEGACY_ALTER_TABLE:D SQLITE_DBCONFIG_LEGACY_FILE_FORMAT:D SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE:D"
        " SQLITE_DBCONFIG_RESET_DATABASE:D SQLITE_DBCONFIG_TRIGGER_EQP:D SQLITE_DBCONFIG_TRUSTED_SCHEMA:D"
        " SQLITE_DBCONFIG_WRITABLE_SCHEMA:D SQLITE_DELETE:D SQLITE_DENY:D SQLITE_DETACH:D SQLITE_DONE:D"
        " SQLITE_DROP_INDEX:D SQLITE_DROP_TABLE:D SQLITE_DROP_TEMP_INDEX:D SQLITE_DROP_TEMP_TABLE:D"
        " SQLITE_DROP_TEMP_TRIGGER:D SQLITE_DROP_TEMP_VIEW:D SQLITE_DROP_TRIGGER:D SQLITE_DROP_VIEW:D"
        " SQLITE_DROP_VTABLE:D SQLITE_EMPTY:D SQLITE_ERROR:D SQLITE_ERROR_MISSING_COLLSEQ:D SQLITE_ERROR_RETRY:D"
        " SQLITE_ERROR_SNAPSHOT:D SQLITE_FORMAT:D SQLITE_FULL:D SQLITE_FUNCTION:D SQLITE_IGNORE:D SQLITE_INSERT:D"
        " SQLITE_INTERNAL:D SQLITE_INTERRUPT:D SQLITE_IOERR:D SQLITE_IOERR_ACCESS:D SQLITE_IOERR_AUTH:D"
        " SQLITE_IOERR_BEGIN_ATOMIC:D SQLITE_IOERR_BLOCKED:D SQLITE_IOERR_CHECKRESERVEDLOCK:D SQLITE_IOERR_CLOSE:D"
        " SQLITE_IOERR_COMMIT_ATOMIC:D SQLITE_IOERR_CONVPATH:D SQLITE_IOERR_CORRUPTFS:D SQLITE_IOERR_DATA:D"
        " SQLITE_IOERR_DELETE:D SQLITE_IOERR_DELETE_NOENT:D SQLITE_IOERR_DIR_CLOSE:D SQLITE_IOERR_DIR_FSYNC:D"
        " SQLITE_IOERR_FSTAT:D SQLITE_IOERR_FSYNC:D SQLITE_IOERR_GETTEMPPATH:D SQLITE_IOERR_LOCK:D SQLITE_IOERR_MMAP:D"
        " SQLITE_IOERR_NOMEM:D SQLITE_IOERR_RDLOCK:D SQLITE_IOERR_READ:D SQLITE_IOERR_ROLLBACK_ATOMIC:D"
        " SQLITE_IOERR_SEEK:D SQLITE_IOERR_SHMLOCK:D SQLITE_IOERR_SHMMAP:D SQLITE_IOERR_SHMOPEN:D"
        " SQLITE_IOERR_SHMSIZE:D SQLITE_IOERR_SHORT_READ:D SQLITE_IOERR_TRUNCATE:D SQLITE_IOERR_UNLOCK:D"
        " SQLITE_IOERR_VNODE:D SQLITE_IOERR_WRITE:D SQLITE_LIMIT_ATTACHED:D SQLITE_LIMIT_COLUMN:D"
        " SQLITE_LIMIT_COMPOUND_SELECT:D SQLITE_LIMIT_EXPR_DEPTH:D SQLITE_LIMIT_FUNCTION_ARG:D SQLITE_LIMIT_LENGTH:D"
        " SQLITE_LIMIT_LIKE_PATTERN_LENGTH:D SQLITE_LIMIT_SQL_LENGTH:D SQLITE_LIMIT_TRIGGER_DEPTH:D"
        " SQLITE_LIMIT_VARIABLE_NUMBER:D SQLITE_LIMIT_VDBE_OP:D SQLITE_LIMIT_WORKER_THREADS:D SQLITE_LOCKED:D"
        " SQLITE_LOCKED_SHAREDCACHE:D SQLITE_LOCKED_VTAB:D SQLITE_MISMATCH:D SQLITE_MISUSE:D SQLITE_NOLFS:D"
        " SQLITE_NOMEM:D SQLITE_NOTADB:D SQLITE_NOTFOUND:D SQLITE_NOTICE:D SQLITE_NOTICE_RECOVER_ROLLBACK:D"
        " SQLITE_NOTICE_RECOVER_WAL:D SQLITE_OK:D SQLITE_OK_LOAD_PERMANENTLY:D SQLITE_OK_SYMLINK:D SQLITE_PERM:D"
        " SQLITE_PRAGMA:D SQLITE_PROTOCOL:D SQLITE_RANGE:D SQLITE_READ:D SQLITE_READONLY:D SQLITE_READONLY_CANTINIT:D"
        " SQLITE_READONLY_CANTLOCK:D SQLITE_READONLY_DBMOVED:D SQLITE_READONLY_DIRECTORY:D SQLITE_READONLY_RECOVERY:D"
        " SQLITE_READONLY_ROLLBACK:D SQLITE_RECURSIVE:D SQLITE_REINDEX:D SQLITE_ROW:D SQLITE_SAVEPOINT:D"
        " SQLITE_SCHEMA:D SQLITE_SELECT:D SQLITE_TOOBIG:D SQLITE_TRANSACTION:D SQLITE_UPDATE:D SQLITE_WARNING:D"
        " SQLITE_WARNING_AUTOINDEX:D Warning:EException __file__:d __loader__:d __spec__:d _deprecated_version:d"
        " adapt:F adapters:D complete_statement:F connect:F converters:D enable_callback_tracebacks:F"
        " register_adapter:F register_converter:F sqlite_version:D threadsafety:D Row.__eq__:f Row.__getitem__:f"
        " Row.__iter__:f Row.__len__:f Row.keys:f Blob.__delitem__:f Blob.__enter__:f Blob.__exit__:f"
        " Blob.__getitem__:f Blob.__len__:f Blob.__setitem__:f Blob.close:f Blob.read:f Blob.seek:f Blob.tell:f"
        " Blob.write:f Cursor.__iter__:f Cursor.__next__:f Cursor.arraysize:d Cursor.close:f Cursor.connection:d"
        " Cursor.description:d Cursor.execute:f Cursor.executemany:f Cursor.executescript:f Cursor.fetchall:f"
        " Cursor.fetchmany:f Cursor.fetchone:f Cursor.lastrowid:d Cursor.row_factory:d Cursor.rowcount:d"
        " Cursor.setinputsizes:f Cursor.setoutputsize:f Connection.DataError:d Connection.DatabaseError:d"
        " Connection.Error:d Connection.IntegrityError:d Connection.InterfaceError:d Connection.InternalError:d"
        " Connection.NotSupportedError:d Connection.OperationalError:d Connection.ProgrammingError:d"
        " Connection.Warning:d Connection.__call__:f Connection.__del__:f Connection.__enter__:f Connection.__exit__:f"
        " Connection.__text_signature__:d Connection.autocommit:d Connection.backup:f Connection.blobopen:f"
        " Connection.close:f Connection.commit:f Connection.create_aggregate:f Connection.create_collation:f"
        " Connection.create_function:f Connection.create_window_function:f Connection.cursor:f"
        " Connection.deserialize:f Connection.execute:f Connection.executemany:f Connection.executescript:f"
        " Connection.getconfig:f Connection.getlimit:f Connection.in_transaction:d Connection.interrupt:f"
        " Connection.isolation_level:d Connection.iterdump:f Connection.rollback:f Connection.row_factory:d"
        " Connection.serialize:f Connection.set_authorizer:f Connection.set_progress_handler:f"
        " Connection.set_trace_callback:f Connection.setconfig:f Connection.setlimit:f Connection.text_factory:d"
        " Connection.total_changes:d "
    )


def of__ssl() -> str:
    return (
        " ALERT_DESCRIPTION_ACCESS_DENIED:I49 ALERT_DESCRIPTION_BAD_CERTIFICATE:I42"
        " ALERT_DESCRIPTION_BAD_CERTIFICATE_HASH_VALUE:I114 ALERT_DESCRIPTION_BAD_CERTIFICATE_STATUS_RESPONSE:I113"
        " ALERT_DESCRIPTION_BAD_RECORD_MAC:I20 ALERT_DESCRIPTION_CERTIFICATE_EXPIRED:I45"
        " ALERT_DESCRIPTION_CERTIFICATE_REVOKED:I44 ALERT_DESCRIPTION_CERTIFICATE_UNKNOWN:I46"
        " ALERT_DESCRIPTION_CERTIFICATE_UNOBTAINABLE:I111 ALERT_DESCRIPTION_CLOSE_NOTIFY:I0"
        " ALERT_DESCRIPTION_DECODE_ERROR:I50 ALERT_DESCRIPTION_DECOMPRESSION_FAILURE:I30"
        " ALERT_DESCRIPTION_DECRYPT_ERROR:I51 ALERT_DESCRIPTION_HANDSHAKE_FAILURE:I40"
        " ALERT_DESCRIPTION_ILLEGAL_PARAMETER:I47 ALERT_DESCRIPTION_INSUFFICIENT_SECURITY:D"
        " ALERT_DESCRIPTION_INTERNAL_ERROR:I80 ALERT_DESCRIPTION_NO_RENEGOTIATION:I100"
        " ALERT_DESCRIPTION_PROTOCOL_VERSION:D ALERT_DESCRIPTION_RECORD_OVERFLOW:I22"
        " ALERT_DESCRIPTION_UNEXPECTED_MESSAGE:I10 ALERT_DESCRIPTION_UNKNOWN_CA:I48"
        " ALERT_DESCRIPTION_UNKNOWN_PSK_IDENTITY:D ALERT_DESCRIPTION_UNRECOGNIZED_NAME:I112"
        " ALERT_DESCRIPTION_UNSUPPORTED_CERTIFICATE:I43 ALERT_DESCRIPTION_UNSUPPORTED_EXTENSION:I110"
        " ALERT_DESCRIPTION_USER_CANCELLED:I90 CERT_NONE:I0 CERT_OPTIONAL:I1 CERT_REQUIRED:I2 Certificate:Cobject"
        " ENCODING_DER:I2 ENCODING_PEM:I1 HAS_ALPN:D HAS_ECDH:D HAS_NPN:D HAS_PSK:D HAS_SNI:D HAS_SSLv2:D HAS_SSLv3:D"
        " HAS_TLS_UNIQUE:D HAS_TLSv1:D HAS_TLSv1_1:D HAS_TLSv1_2:D HAS_TLSv1_3:D HOSTFLAG_ALWAYS_CHECK_SUBJECT:I1"
        " HOSTFLAG_MULTI_LABEL_WILDCARDS:I8 HOSTFLAG_NEVER_CHECK_SUBJECT:I32 HOSTFLAG_NO_PARTIAL_WILDCARDS:I4"
        " HOSTFLAG_NO_WILDCARDS:I2 HOSTFLAG_SINGLE_LABEL_SUBDOMAINS:I16 MemoryBIO:Cobject OPENSSL_VERSION:D"
        " OPENSSL_VERSION_INFO:D OPENSSL_VERSION_NUMBER:D OP_ALL:D OP_CIPHER_SERVER_PREFERENCE:I4194304"
        " OP_ENABLE_KTLS:I8 OP_ENABLE_MIDDLEBOX_COMPAT:I1048576 OP_IGNORE_UNEXPECTED_EOF:I128"
        " OP_LEGACY_SERVER_CONNECT:I4 OP_NO_COMPRESSION:I131072 OP_NO_RENEGOTIATION:I1073741824 OP_NO_SSLv2:I0"
        " OP_NO_SSLv3:I33554432 OP_NO_TICKET:I16384 OP_NO_TLSv1:I67108864 OP_NO_TLSv1_1:I268435456"
        " OP_NO_TLSv1_2:I134217728 OP_NO_TLSv1_3:I536870912 OP_SINGLE_DH_USE:I0 OP_SINGLE_ECDH_USE:I0"
        " PROTOCOL_SSLv23:I2 PROTOCOL_TLS:I2 PROTOCOL_TLS_CLIENT:I16 PROTOCOL_TLS_SERVER:I17 PROTOCOL_TLSv1:I3"
        " PROTOCOL_TLSv1_1:I4 PROTOCOL_TLSv1_2:I5 PROTO_MAXIMUM_SUPPORTED:I-1 PROTO_MINIMUM_SUPPORTED:I-2"
        " PROTO_SSLv3:I768 PROTO_TLSv1:I769 PROTO_TLSv1_1:I770 PROTO_TLSv1_2:I771 PROTO_TLSv1_3:I772 RAND_add:F"
        " RAND_bytes:F RAND_status:F SSLCertVerificationError:ESSLError,ValueError SSLEOFError:ESSLError"
        " SSLError:EOSError SSLSession:Cobject SSLSyscallError:ESSLError SSLWantReadError:ESSLError"
        " SSLWantWriteError:ESSLError SSLZeroReturnError:ESSLError SSL_ERROR_EOF:I8 SSL_ERROR_INVALID_ERROR_CODE:I10"
        " SSL_ERROR_SSL:I1 SSL_ERROR_SYSCALL:I5 SSL_ERROR_WANT_CONNECT:I7 SSL_ERROR_WANT_READ:I2"
        " SSL_ERROR_WANT_WRITE:I3 SSL_ERROR_WANT_X509_LOOKUP:I4 SSL_ERROR_ZERO_RETURN:I6 VERIFY_ALLOW_PROXY_CERTS:I64"
        " VERIFY_CRL_CHECK_CHAIN:I12 VERIFY_CRL_CHECK_LEAF:I4 VERIFY_DEFAULT:I0 VERIFY_X509_PARTIAL_CHAIN:I524288"
        " VERIFY_X509_STRICT:I32 VERIFY_X509_TRUSTED_FIRST:I32768 _DEFAULT_CIPHERS:d _OPENSSL_API_VERSION:d"
        " _SSLContext:cobject _SSLSocket:cobject __file__:d __loader__:d __spec__:d _test_decode_cert:f"
        " get_default_verify_paths:F nid2obj:F txt2obj:F Certificate.__eq__:f Certificate.get_info:f"
        " Certificate.public_bytes:f MemoryBIO.eof:d MemoryBIO.pending:d MemoryBIO.read:f MemoryBIO.write:f"
        " MemoryBIO.write_eof:f _SSLSocket.cipher:f _SSLSocket.compression:f _SSLSocket.context:d"
        " _SSLSocket.do_handshake:f _SSLSocket.get_channel_binding:f _SSLSocket.get_unverified_chain:f"
        " _SSLSocket.get_verified_chain:f _SSLSocket.getpeercert:f _SSLSocket.owner:d _SSLSocket.pending:f"
        " _SSLSocket.read:f _SSLSocket.selected_alpn_protocol:f _SSLSocket.server_hostname:d _SSLSocket.server_side:d"
        " _SSLSocket.session:d _SSLSocket.session_reused:d _SSLSocket.shared_ciphers:f _SSLSocket.shutdown:f"
        " _SSLSocket.verify_client_post_handshake:f _SSLSocket.version:f _SSLSocket.write:f SSLSession.__eq__:f"
        " SSLSession.has_ticket:d SSLSession.id:d SSLSession.ticket_lifetime_hint:d SSLSession.time:d"
        " SSLSession.timeout:d _SSLContext._host_flags:d _SSLContext._msg_callback:d _SSLContext._set_alpn_protocols:f"
        " _SSLContext._wrap_bio:f _SSLContext._wrap_socket:f _SSLContext.cert_store_stats:f"
        " _SSLContext.check_hostname:d _SSLContext.get_ca_certs:f _SSLContext.get_ciphers:f"
        " _SSLContext.keylog_filename:d _SSLContext.load_cert_chain:f _SSLContext.load_dh_params:f"
        " _SSLContext.load_verify_locations:f _SSLContext.maximum_version:d _SSLContext.minimum_version:d"
        " _SSLContext.num_tickets:d _SSLContext.options:d _SSLContext.post_handshake_auth:d _SSLContext.protocol:d"
        " _SSLContext.security_level:d _SSLContext.session_stats:f _SSLContext.set_ciphers:f"
        " _SSLContext.set_default_verify_paths:f _SSLContext.set_ecdh_curve:f _SSLContext.set_psk_client_callback:f"
        " _SSLContext.set_psk_server_callback:f _SSLContext.sni_callback:d _SSLContext.verify_flags:d"
        " _SSLContext.verify_mode:d "
    )


def of__symtable() -> str:
    return (
        " CELL:I5 DEF_ANNOT:I256 DEF_BOUND:I134 DEF_FREE:I32 DEF_FREE_CLASS:I64 DEF_GLOBAL:I1 DEF_IMPORT:I128"
        " DEF_LOCAL:I2 DEF_NONLOCAL:I8 DEF_PARAM:I4 FREE:I4 GLOBAL_EXPLICIT:I2 GLOBAL_IMPLICIT:I3 LOCAL:I1"
        " SCOPE_MASK:I15 SCOPE_OFF:I12 TYPE_ANNOTATION:I3 TYPE_CLASS:I1 TYPE_FUNCTION:I0 TYPE_MODULE:I2"
        " TYPE_TYPE_ALIAS:I4 TYPE_TYPE_PARAMETERS:I5 TYPE_TYPE_VARIABLE:I6 USE:I16 __loader__:cobject __spec__:d"
        " symtable:F "
    )


def of__thread() -> str:
    return (
        " LockType:C RLock:C TIMEOUT_MAX:D _ExceptHookArgs:c _ThreadHandle:c __loader__:c __spec__:d _count:f"
        " _excepthook:f _get_main_thread_ident:f _is_main_interpreter:f _local:c _make_thread_handle:f _shutdown:f"
        " allocate:F allocate_lock:F daemon_threads_allowed:F error:C exit:F exit_thread:F get_ident:F get_native_id:F"
        " interrupt_main:F lock:C stack_size:F start_joinable_thread:F start_new:F start_new_thread:F "
    )


def of__tokenize() -> str:
    return (
        " TokenizerIter:Cobject __loader__:cobject __spec__:d TokenizerIter.__iter__:f TokenizerIter.__next__:f "
    )


def of__tracemalloc() -> str:
    return (
        " __loader__:cobject __spec__:d _get_object_traceback:f _get_traces:f clear_traces:F get_traceback_limit:F"
        " get_traced_memory:F get_tracemalloc_memory:F is_tracing:F reset_peak:F start:F stop:F "
    )


def of_abc() -> str:
    return (
        " ABC:C ABCMeta:C __builtins__:d __file__:d __loader__:c __spec__:d _abc_init:f _abc_instancecheck:f"
        " _abc_register:f _abc_subclasscheck:f _get_dump:f _reset_caches:f _reset_registry:f abstractclassmethod:C"
        " abstractmethod:F abstractproperty:C abstractstaticmethod:C get_cache_token:F update_abstractmethods:F "
    )


def of_array() -> str:
    return (
        " ArrayType:C __file__:d __loader__:d __spec__:d _array_reconstructor:f array:C typecodes:D "
    )


def of_asyncio() -> str:
    return (
        " ALL_COMPLETED:D AbstractChildWatcher:C AbstractEventLoop:C AbstractEventLoopPolicy:C AbstractServer:C"
        " Barrier:C BaseEventLoop:C BaseProtocol:C BaseTransport:C BoundedSemaphore:C BrokenBarrierError:C"
        " BufferedProtocol:C CancelledError:C Condition:C DatagramProtocol:C DatagramTransport:C"
        " DefaultEventLoopPolicy:C Event:C EventLoop:C FIRST_COMPLETED:D FIRST_EXCEPTION:D FastChildWatcher:C Future:C"
        " Handle:C IncompleteReadError:C InvalidStateError:C LifoQueue:C LimitOverrunError:C Lock:C"
        " MultiLoopChildWatcher:C PidfdChildWatcher:C PriorityQueue:C Protocol:C Queue:C QueueEmpty:C QueueFull:C"
        " QueueShutDown:C ReadTransport:C Runner:C SafeChildWatcher:C SelectorEventLoop:C Semaphore:C"
        " SendfileNotAvailableError:C Server:C StreamReader:C StreamReaderProtocol:C StreamWriter:C"
        " SubprocessProtocol:C SubprocessTransport:C Task:C TaskGroup:C ThreadedChildWatcher:C Timeout:C"
        " TimeoutError:C TimerHandle:C Transport:C WriteTransport:C __all__:d __builtins__:d __file__:d __loader__:d"
        " __path__:d __spec__:d _enter_task:F _get_running_loop:F _leave_task:F _register_task:F _set_running_loop:F"
        " _unregister_task:F all_tasks:F as_completed:F base_events:m base_futures:m base_subprocess:m base_tasks:m"
        " constants:m coroutines:m create_eager_task_factory:F create_subprocess_exec:F create_subprocess_shell:F"
        " create_task:F current_task:F eager_task_factory:F ensure_future:F events:m exceptions:m format_helpers:m"
        " futures:m gather:F get_child_watcher:F get_event_loop:F get_event_loop_policy:F get_running_loop:F"
        " iscoroutine:F iscoroutinefunction:F isfuture:F locks:m log:m mixins:m new_event_loop:F open_connection:F"
        " open_unix_connection:F protocols:m queues:m run:F run_coroutine_threadsafe:F runners:m selector_events:m"
        " set_child_watcher:F set_event_loop:F set_event_loop_policy:F shield:F sleep:F sslproto:m staggered:m"
        " start_server:F start_unix_server:F streams:m subprocess:m sys:m taskgroups:m tasks:m threads:m timeout:F"
        " timeout_at:F timeouts:m to_thread:F transports:m trsock:m unix_events:m wait:F wait_for:F wrap_future:F "
    )


def of_atexit() -> str:
    return (
        " __loader__:c __spec__:d _clear:f _ncallbacks:f _run_exitfuncs:f register:F unregister:F "
    )


def of_binascii() -> str:
    return (
        " Error:C Incomplete:C __file__:d __loader__:d __spec__:d a2b_base64:F a2b_hex:F a2b_qp:F a2b_uu:F"
        " b2a_base64:F b2a_hex:F b2a_qp:F b2a_uu:F crc32:F crc_hqx:F hexlify:F unhexlify:F "
    )


def of_bisect() -> str:
    return (
        " __builtins__:d __file__:d __loader__:d __spec__:d bisect:F bisect_left:F bisect_right:F insort:F"
        " insort_left:F insort_right:F "
    )


def of_cmath() -> str:
    return (
        " __file__:d __loader__:d __spec__:d acos:F acosh:F asin:F asinh:F atan:F atanh:F cos:F cosh:F e:D exp:F inf:D"
        " infj:D isclose:F isfinite:F isinf:F isnan:F log:F log10:F nan:D nanj:D phase:F pi:D polar:F rect:F sin:F"
        " sinh:F sqrt:F tan:F tanh:F tau:D "
    )


def of_codecs() -> str:
    return (
        " BOM:D BOM32_BE:D BOM32_LE:D BOM64_BE:D BOM64_LE:D BOM_BE:D BOM_LE:D BOM_UTF16:D BOM_UTF16_BE:D"
        " BOM_UTF16_LE:D BOM_UTF32:D BOM_UTF32_BE:D BOM_UTF32_LE:D BOM_UTF8:D BufferedIncrementalDecoder:c"
        " BufferedIncrementalEncoder:c Codec:C CodecInfo:C EncodedFile:F IncrementalDecoder:C IncrementalEncoder:C"
        " StreamReader:C StreamReaderWriter:C StreamRecoder:C StreamWriter:C __all__:d __builtins__:d __file__:d"
        " __loader__:c __spec__:d _false:d ascii_decode:f ascii_encode:f backslashreplace_errors:F builtins:m"
        " charmap_build:f charmap_decode:f charmap_encode:f decode:F encode:F escape_decode:f escape_encode:f"
        " getdecoder:F getencoder:F getincrementaldecoder:F getincrementalencoder:F getreader:F getwriter:F"
        " ignore_errors:F iterdecode:F iterencode:F latin_1_decode:f latin_1_encode:f lookup:F lookup_error:F"
        " make_encoding_map:f make_identity_dict:f namereplace_errors:F open:F raw_unicode_escape_decode:f"
        " raw_unicode_escape_encode:f readbuffer_encode:f register:F register_error:F replace_errors:F strict_errors:F"
        " sys:m unicode_escape_decode:f unicode_escape_encode:f unregister:f utf_16_be_decode:f utf_16_be_encode:f"
        " utf_16_decode:f utf_16_encode:f utf_16_ex_decode:f utf_16_le_decode:f utf_16_le_encode:f utf_32_be_decode:f"
        " utf_32_be_encode:f utf_32_decode:f utf_32_encode:f utf_32_ex_decode:f utf_32_le_decode:f utf_32_le_encode:f"
        " utf_7_decode:f utf_7_encode:f utf_8_decode:f utf_8_encode:f xmlcharrefreplace_errors:F "
    )


def of_collections() -> str:
    return (
        " ChainMap:C Counter:C OrderedDict:C UserDict:C UserList:C UserString:C _Link:c _OrderedDictItemsView:c"
        " _OrderedDictKeysView:c _OrderedDictValuesView:c __all__:d __builtins__:d __file__:d __loader__:d __path__:d"
        " __spec__:d _chain:c _collections_abc:m _count_elements:f _deque_iterator:c _eq:f _iskeyword:f _itemgetter:c"
        " _proxy:f _recursive_repr:f _repeat:c _starmap:c _sys:m _tuplegetter:c abc:m defaultdict:C deque:C"
        " namedtuple:F "
    )


def of_collections_abc() -> str:
    return (
        " ABCMeta:c AsyncGenerator:C AsyncIterable:C AsyncIterator:C Awaitable:C Buffer:C ByteString:C Callable:C"
        " Collection:C Container:C Coroutine:C EllipsisType:c FunctionType:c Generator:C GenericAlias:c Hashable:C"
        " ItemsView:C Iterable:C Iterator:C KeysView:C Mapping:C MappingView:C MutableMapping:C MutableSequence:C"
        " MutableSet:C Reversible:C Sequence:C Set:C Sized:C ValuesView:C _CallableGenericAlias:c"
        " _DeprecateByteStringMeta:c __all__:d __builtins__:d __file__:d __loader__:c __spec__:d _check_methods:f"
        " _is_param_expr:f _type_repr:f abstractmethod:f async_generator:c bytearray_iterator:c bytes_iterator:c"
        " coroutine:c dict_itemiterator:c dict_items:c dict_keyiterator:c dict_keys:c dict_valueiterator:c"
        " dict_values:c framelocalsproxy:c generator:c list_iterator:c list_reverseiterator:c longrange_iterator:c"
        " mappingproxy:c range_iterator:c set_iterator:c str_iterator:c sys:m tuple_iterator:c zip_iterator:c "
    )


def of_concurrent() -> str:
    return (
        " __builtins__:d __file__:d __loader__:d __path__:d __spec__:d futures:M "
    )


def of_concurrent_futures() -> str:
    return (
        " ALL_COMPLETED:D BrokenExecutor:C CancelledError:C Executor:C FIRST_COMPLETED:D FIRST_EXCEPTION:D Future:C"
        " InvalidStateError:C ProcessPoolExecutor:C ThreadPoolExecutor:C TimeoutError:C __author__:d as_completed:F"
        " wait:F "
    )


def of_concurrent_futures_thread() -> str:
    return (
        " BrokenThreadPool:C ThreadPoolExecutor:C _WorkItem:c __author__:d __builtins__:d __file__:d __loader__:d"
        " __spec__:d _base:m _global_shutdown_lock:d _python_exit:f _shutdown:d _threads_queues:d _worker:f"
        " itertools:M os:M queue:M threading:M types:M weakref:M "
    )


def of_contextlib() -> str:
    return (
        " AbstractAsyncContextManager:C AbstractContextManager:C AsyncContextDecorator:c AsyncExitStack:C"
        " ContextDecorator:C ExitStack:C GenericAlias:c MethodType:c _AsyncGeneratorContextManager:c _BaseExitStack:c"
        " _GeneratorContextManager:c _GeneratorContextManagerBase:c _RedirectStream:c __all__:d __builtins__:d"
        " __file__:d __loader__:d __spec__:d _collections_abc:m abc:m aclosing:C asynccontextmanager:F chdir:C"
        " closing:C contextmanager:F deque:c nullcontext:C os:m redirect_stderr:C redirect_stdout:C suppress:C sys:m"
        " wraps:f "
    )


def of_contextvars() -> str:
    return (
        " Context:C ContextVar:C Token:C __all__:d __builtins__:d __file__:d __loader__:d __spec__:d copy_context:F "
    )


def of_copy() -> str:
    return (
        " Error:C __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _copy_dispatch:d _copy_immutable:f"
        " _deepcopy_atomic:f _deepcopy_dict:f _deepcopy_dispatch:d _deepcopy_list:f _deepcopy_method:f"
        " _deepcopy_tuple:f _keep_alive:f _reconstruct:f copy:F deepcopy:F dispatch_table:d error:c replace:F "
    )


def of_dataclasses() -> str:
    return (
        " Field:C FrozenInstanceError:C InitVar:C KW_ONLY:D MISSING:D _ATOMIC_TYPES:d _DataclassParams:c"
        " _EMPTY_METADATA:d _FIELD:d _FIELDS:d _FIELD_BASE:c _FIELD_CLASSVAR:d _FIELD_INITVAR:d _FuncBuilder:c"
        " _HAS_DEFAULT_FACTORY:d _HAS_DEFAULT_FACTORY_CLASS:c _KW_ONLY_TYPE:c _MISSING_TYPE:c _MODULE_IDENTIFIER_RE:d"
        " _PARAMS:d _POST_INIT_NAME:d __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _add_slots:f"
        " _asdict_inner:f _astuple_inner:f _dataclass_getstate:f _dataclass_setstate:f _field_assign:f _field_init:f"
        " _fields_in_init_order:f _frozen_get_del_attr:f _get_field:f _get_slots:f _hash_action:d _hash_add:f"
        " _hash_exception:f _hash_set_none:f _init_fn:f _init_param:f _is_classvar:f _is_dataclass_instance:f"
        " _is_initvar:f _is_kw_only:f _is_type:f _process_class:f _replace:f _set_new_attribute:f _tuple_str:f abc:m"
        " asdict:F astuple:F copy:m dataclass:F field:F fields:F inspect:m is_dataclass:F itertools:m keyword:m"
        " make_dataclass:F re:m recursive_repr:f replace:F sys:m types:m "
    )


def of_datetime() -> str:
    return (
        " MAXYEAR:D MINYEAR:D UTC:D __all__:d __builtins__:d __file__:d __loader__:d __spec__:d date:C datetime:C"
        " datetime_CAPI:d time:C timedelta:C timezone:C tzinfo:C "
    )


def of_decimal() -> str:
    return (
        " BasicContext:D Clamped:C Context:C ConversionSyntax:C Decimal:C DecimalException:C DecimalTuple:C"
        " DefaultContext:D DivisionByZero:C DivisionImpossible:C DivisionUndefined:C ExtendedContext:D"
        " FloatOperation:C HAVE_CONTEXTVAR:D HAVE_THREADS:D Inexact:C InvalidContext:C InvalidOperation:C MAX_EMAX:D"
        " MAX_PREC:D MIN_EMIN:D MIN_ETINY:D Overflow:C ROUND_05UP:D ROUND_CEILING:D ROUND_DOWN:D ROUND_FLOOR:D"
        " ROUND_HALF_DOWN:D ROUND_HALF_EVEN:D ROUND_HALF_UP:D ROUND_UP:D Rounded:C Subnormal:C Underflow:C"
        " __builtins__:d __file__:d __libmpdec_version__:d __loader__:d __spec__:d __version__:d getcontext:F"
        " localcontext:F setcontext:F "
    )


def of_enum() -> str:
    return (
        " CONFORM:D CONTINUOUS:D DynamicClassAttribute:c EJECT:D Enum:C EnumCheck:C EnumDict:C EnumMeta:C EnumType:C"
        " Flag:C FlagBoundary:C IntEnum:C IntFlag:C KEEP:D MappingProxyType:c NAMED_FLAGS:D ReprEnum:C STRICT:D"
        " StrEnum:C UNIQUE:D _EnumDict:c __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _auto_null:d"
        " _dataclass_repr:f _dedent:f _high_bit:f _is_descriptor:f _is_dunder:f _is_internal_class:f _is_private:f"
        " _is_single_bit:f _is_sunder:f _iter_bits_lsb:f _make_class_unpicklable:f _not_given:d _old_convert_:f"
        " _proto_member:c _reduce_ex_by_global_name:f _simple_enum:f _stdlib_enums:d _test_simple_enum:f auto:C bin:f"
        " bltns:m global_enum:F global_enum_repr:F global_flag_repr:F global_str:F member:C nonmember:C"
        " pickle_by_enum_name:F pickle_by_global_name:F property:C show_flag_values:f sys:m unique:F verify:C "
    )


def of_errno() -> str:
    return (
        " E2BIG:I7 EACCES:I13 EADDRINUSE:I98 EADDRNOTAVAIL:I99 EADV:I68 EAFNOSUPPORT:I97 EAGAIN:I11 EALREADY:I114"
        " EBADE:I52 EBADF:I9 EBADFD:I77 EBADMSG:I74 EBADR:I53 EBADRQC:I56 EBADSLT:I57 EBFONT:I59 EBUSY:I16"
        " ECANCELED:I125 ECHILD:I10 ECHRNG:I44 ECOMM:I70 ECONNABORTED:I103 ECONNREFUSED:I111 ECONNRESET:I104"
        " EDEADLK:I35 EDEADLOCK:I35 EDESTADDRREQ:I89 EDOM:I33 EDOTDOT:I73 EDQUOT:I122 EEXIST:I17 EFAULT:I14 EFBIG:I27"
        " EHOSTDOWN:I112 EHOSTUNREACH:I113 EIDRM:I43 EILSEQ:I84 EINPROGRESS:I115 EINTR:I4 EINVAL:I22 EIO:I5"
        " EISCONN:I106 EISDIR:I21 EISNAM:I120 EKEYEXPIRED:I127 EKEYREJECTED:I129 EKEYREVOKED:I128 EL2HLT:I51"
        " EL2NSYNC:I45 EL3HLT:I46 EL3RST:I47 ELIBACC:I79 ELIBBAD:I80 ELIBEXEC:I83 ELIBMAX:I82 ELIBSCN:I81 ELNRNG:I48"
        " ELOOP:I40 EMEDIUMTYPE:I124 EMFILE:I24 EMLINK:I31 EMSGSIZE:D EMULTIHOP:I72 ENAMETOOLONG:I36 ENAVAIL:I119"
        " ENETDOWN:I100 ENETRESET:I102 ENETUNREACH:I101 ENFILE:I23 ENOANO:I55 ENOBUFS:I105 ENOCSI:I50 ENODATA:I61"
        " ENODEV:I19 ENOENT:I2 ENOEXEC:I8 ENOKEY:I126 ENOLCK:I37 ENOLINK:I67 ENOMEDIUM:I123 ENOMEM:I12 ENOMSG:I42"
        " ENONET:I64 ENOPKG:I65 ENOPROTOOPT:I92 ENOSPC:I28 ENOSR:I63 ENOSTR:I60 ENOSYS:I38 ENOTBLK:I15 ENOTCONN:I107"
        " ENOTDIR:I20 ENOTEMPTY:I39 ENOTNAM:I118 ENOTRECOVERABLE:I131 ENOTSOCK:I88 ENOTSUP:I95 ENOTTY:I25 ENOTUNIQ:I76"
        " ENXIO:I6 EOPNOTSUPP:I95 EOVERFLOW:I75 EOWNERDEAD:I130 EPERM:I1 EPFNOSUPPORT:I96 EPIPE:I32 EPROTO:I71"
        " EPROTONOSUPPORT:I93 EPROTOTYPE:I91 ERANGE:I34 EREMCHG:I78 EREMOTE:I66 EREMOTEIO:I121 ERESTART:I85"
        " ERFKILL:I132 EROFS:I30 ESHUTDOWN:I108 ESOCKTNOSUPPORT:I94 ESPIPE:I29 ESRCH:I3 ESRMNT:I69 ESTALE:I116"
        " ESTRPIPE:I86 ETIME:I62 ETIMEDOUT:I110 ETOOMANYREFS:I109 ETXTBSY:I26 EUCLEAN:I117 EUNATCH:I49 EUSERS:I87"
        " EWOULDBLOCK:I11 EXDEV:I18 EXFULL:I54 __loader__:c __spec__:d errorcode:D "
    )


def of_faulthandler() -> str:
    return (
        " __loader__:cobject __spec__:d _fatal_error_c_thread:f _read_null:f _sigabrt:f _sigfpe:f _sigsegv:f"
        " _stack_overflow:f cancel_dump_traceback_later:F disable:F dump_traceback:F dump_traceback_later:F enable:F"
        " is_enabled:F register:F unregister:F "
    )


def of_fcntl() -> str:
    return (
        " DN_ACCESS:I1 DN_ATTRIB:I32 DN_CREATE:I4 DN_DELETE:I8 DN_MODIFY:I2 DN_MULTISHOT:I2147483648 DN_RENAME:I16"
        " FASYNC:I8192 FD_CLOEXEC:I1 FICLONE:I1074041865 FICLONERANGE:I1075876877 F_ADD_SEALS:I1033 F_DUPFD:I0"
        " F_DUPFD_CLOEXEC:I1030 F_EXLCK:I4 F_GETFD:I1 F_GETFL:I3 F_GETLEASE:I1025 F_GETLK:I5 F_GETLK64:I5 F_GETOWN:I9"
        " F_GETOWN_EX:I16 F_GETPIPE_SZ:I1032 F_GETSIG:I11 F_GET_FILE_RW_HINT:I1037 F_GET_RW_HINT:I1035"
        " F_GET_SEALS:I1034 F_NOTIFY:I1026 F_OFD_GETLK:I36 F_OFD_SETLK:I37 F_OFD_SETLKW:I38 F_OWNER_PGRP:I2"
        " F_OWNER_PID:I1 F_OWNER_TID:I0 F_RDLCK:I0 F_SEAL_FUTURE_WRITE:I16 F_SEAL_GROW:I4 F_SEAL_SEAL:I1"
        " F_SEAL_SHRINK:I2 F_SEAL_WRITE:I8 F_SETFD:I2 F_SETFL:I4 F_SETLEASE:I1024 F_SETLK:I6 F_SETLK64:I6 F_SETLKW:I7"
        " F_SETLKW64:I7 F_SETOWN:I8 F_SETOWN_EX:I15 F_SETPIPE_SZ:I1031 F_SETSIG:I10 F_SET_FILE_RW_HINT:I1038"
        " F_SET_RW_HINT:I1036 F_SHLCK:I8 F_UNLCK:I2 F_WRLCK:I1 LOCK_EX:I2 LOCK_MAND:I32 LOCK_NB:I4 LOCK_READ:I64"
        " LOCK_RW:I192 LOCK_SH:I1 LOCK_UN:I8 LOCK_WRITE:I128 RWH_WRITE_LIFE_EXTREME:I5 RWH_WRITE_LIFE_LONG:I4"
        " RWH_WRITE_LIFE_MEDIUM:I3 RWH_WRITE_LIFE_NONE:I1 RWH_WRITE_LIFE_NOT_SET:I0 RWH_WRITE_LIFE_SHORT:I2 __file__:d"
        " __loader__:d __spec__:d fcntl:F flock:F ioctl:F lockf:F "
    )


def of_fractions() -> str:
    return (
        " Decimal:c Fraction:C _FLOAT_FORMAT_SPECIFICATION_MATCHER:f _GENERAL_FORMAT_SPECIFICATION_MATCHER:f"
        " _PyHASH_INF:d _PyHASH_MODULUS:d _RATIONAL_FORMAT:d __all__:d __builtins__:d __file__:d __loader__:d"
        " __spec__:d _hash_algorithm:f _round_to_exponent:f _round_to_figures:f functools:m math:m numbers:m"
        " operator:m re:m sys:m "
    )


def of_functools() -> str:
    return (
        " GenericAlias:c RLock:c WRAPPER_ASSIGNMENTS:D WRAPPER_UPDATES:D _CacheInfo:c _HashedSeq:c _NOT_FOUND:d"
        " __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _c3_merge:f _c3_mro:f _compose_mro:f _convert:d"
        " _find_impl:f _ge_from_gt:f _ge_from_le:f _ge_from_lt:f _gt_from_ge:f _gt_from_le:f _gt_from_lt:f"
        " _initial_missing:d _le_from_ge:f _le_from_gt:f _le_from_lt:f _lru_cache_wrapper:c _lt_from_ge:f"
        " _lt_from_gt:f _lt_from_le:f _make_key:f _unwrap_partial:f _unwrap_partialmethod:f cache:F cached_property:C"
        " cmp_to_key:F get_cache_token:f lru_cache:F namedtuple:f partial:C partialmethod:C recursive_repr:f reduce:F"
        " singledispatch:F singledispatchmethod:C total_ordering:F update_wrapper:F wraps:F "
    )


def of_gc() -> str:
    return (
        " DEBUG_COLLECTABLE:D DEBUG_LEAK:D DEBUG_SAVEALL:D DEBUG_STATS:D DEBUG_UNCOLLECTABLE:D __loader__:c __spec__:d"
        " callbacks:D collect:F disable:F enable:F freeze:F garbage:D get_count:F get_debug:F get_freeze_count:F"
        " get_objects:F get_referents:F get_referrers:F get_stats:F get_threshold:F is_finalized:F is_tracked:F"
        " isenabled:F set_debug:F set_threshold:F unfreeze:F "
    )


def of_gettext() -> str:
    return (
        " Catalog:F GNUTranslations:C NullTranslations:C __all__:d __builtins__:d __file__:d __loader__:d __spec__:d"
        " _as_int:f _as_int2:f _binary_ops:d _c2py_ops:d _current_domain:d _default_localedir:d _error:f"
        " _expand_lang:f _localedirs:d _parse:f _token_pattern:d _tokenize:f _translations:d bindtextdomain:F c2py:f"
        " dgettext:F dngettext:F dnpgettext:F dpgettext:F find:F gettext:F install:F ngettext:F npgettext:F operator:m"
        " os:m pgettext:F re:m sys:m textdomain:F translation:F "
    )


def of_glob() -> str:
    return (
        " _Globber:c _StringGlobber:c __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _compile_pattern:f"
        " _deprecated_function_message:d _dir_open_flags:d _glob0:f _glob1:f _glob2:f _iglob:f _isdir:f _ishidden:f"
        " _isrecursive:f _iterdir:f _join:f _lexists:f _listdir:f _no_recurse_symlinks:d _rlistdir:f _special_parts:d"
        " contextlib:m escape:F fnmatch:m functools:m glob:F glob0:f glob1:f has_magic:f iglob:F itertools:m"
        " magic_check:d magic_check_bytes:d operator:m os:m re:m stat:m sys:m translate:F "
    )


def of_grp() -> str:
    return (
        " __file__:d __loader__:d __spec__:d getgrall:F getgrgid:F getgrnam:F struct_group:Ctuple"
        " struct_group.__match_args__:d struct_group.__replace__:f struct_group.gr_gid:d struct_group.gr_mem:d"
        " struct_group.gr_name:d struct_group.gr_passwd:d struct_group.n_fields:d struct_group.n_sequence_fields:d"
        " struct_group.n_unnamed_fields:d "
    )


def of_hashlib() -> str:
    return (
        " __all__:d __block_openssl_constructor:d __builtin_constructor_cache:d __builtins__:d __file__:d"
        " __get_builtin_constructor:f __loader__:d __spec__:d _hashlib:m algorithms_available:D"
        " algorithms_guaranteed:D blake2b:C blake2s:C file_digest:F md5:F new:F pbkdf2_hmac:F scrypt:f sha1:F sha224:F"
        " sha256:F sha384:F sha3_224:F sha3_256:F sha3_384:F sha3_512:F sha512:F shake_128:F shake_256:F "
    )


def of_heapq() -> str:
    return (
        " __about__:d __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _heapify_max:f _heappop_max:f"
        " _heapreplace_max:f _siftdown:f _siftdown_max:f _siftup:f _siftup_max:f heapify:F heappop:F heappush:F"
        " heappushpop:F heapreplace:F merge:F nlargest:F nsmallest:F "
    )


def of_hmac() -> str:
    return (
        " HMAC:C __builtins__:d __file__:d __loader__:d __spec__:d _functype:c _hashlib:m _hashopenssl:m _warnings:m"
        " compare_digest:F digest:F digest_size:D new:F trans_36:D trans_5C:D "
    )


def of_importlib() -> str:
    return (
        " _RELOADING:d __all__:d __builtins__:d __file__:d __import__:F __loader__:d __path__:d __spec__:d"
        " _bootstrap:m _bootstrap_external:m _imp:m _pack_uint32:f _unpack_uint32:f import_module:F"
        " invalidate_caches:F machinery:m reload:F sys:m "
    )


def of_importlib_abc() -> str:
    return (
        " ExecutionLoader:C FileLoader:C InspectLoader:C Loader:C MetaPathFinder:C PathEntryFinder:C ResourceLoader:C"
        " SourceLoader:C __all__:d __builtins__:d __file__:d __getattr__:f __loader__:d __spec__:d"
        " _bootstrap_external:m _frozen_importlib:m _frozen_importlib_external:m _register:f _resources_abc:m abc:m"
        " machinery:m warnings:m "
    )


def of_importlib_machinery() -> str:
    return (
        " AppleFrameworkLoader:C BYTECODE_SUFFIXES:D BuiltinImporter:C DEBUG_BYTECODE_SUFFIXES:D EXTENSION_SUFFIXES:D"
        " ExtensionFileLoader:C FileFinder:C FrozenImporter:C ModuleSpec:C NamespaceLoader:C"
        " OPTIMIZED_BYTECODE_SUFFIXES:D PathFinder:C SOURCE_SUFFIXES:D SourceFileLoader:C SourcelessFileLoader:C"
        " WindowsRegistryFinder:C __builtins__:d __file__:d __loader__:c __spec__:d all_suffixes:F "
    )


def of_importlib_metadata() -> str:
    return (
        " Any:c DeprecatedNonAbstract:c Distribution:C DistributionFinder:C EntryPoint:c EntryPoints:c FastPath:c"
        " FileHash:c FreezableDefaultDict:c Iterable:f List:f Lookup:c Mapping:f Match:f MetaPathFinder:c"
        " MetadataPathFinder:c Optional:f PackageMetadata:C PackageNotFoundError:C PackagePath:c Pair:c"
        " PathDistribution:c Prepared:c Sectioned:c Set:f SimplePath:c __all__:d __builtins__:d __file__:d"
        " __loader__:d __path__:d __spec__:d _collections:m _functools:m _get_toplevel_name:f _itertools:m _meta:m"
        " _top_level_declared:f _top_level_inferred:f _topmost:f _unique:f abc:m always_iterable:f annotations:d"
        " cast:f collections:m distribution:F distributions:F email:m entry_points:F files:F functools:m"
        " import_module:f inspect:m itertools:m json:m metadata:F method_cache:f operator:m os:m"
        " packages_distributions:F pass_none:f pathlib:m posixpath:m re:m requires:F starmap:c suppress:c sys:m"
        " textwrap:m types:m unique_everseen:f version:F warnings:m zipfile:m "
    )


def of_importlib_resources() -> str:
    return (
        " Anchor:F Package:F ResourceReader:C __all__:d __builtins__:d __file__:d __loader__:d __path__:d __spec__:d"
        " _common:m _functional:m abc:m as_file:F contents:F files:F is_resource:F open_binary:F open_text:F path:F"
        " read_binary:F read_text:F "
    )


def of_importlib_util() -> str:
    return (
        " LazyLoader:C Loader:C MAGIC_NUMBER:D _LazyModule:c _RAW_MAGIC_NUMBER:d __builtins__:d __file__:d"
        " __loader__:c __spec__:d _find_spec:f _find_spec_from_path:f _imp:m"
        " _incompatible_extension_module_restrictions:c _resolve_name:f cache_from_source:F decode_source:F"
        " find_spec:F module_from_spec:F resolve_name:F source_from_cache:F source_hash:F spec_from_file_location:F"
        " spec_from_loader:F sys:M types:M "
    )


def of_inspect() -> str:
    return (
        " AGEN_CLOSED:D AGEN_CREATED:D AGEN_RUNNING:D AGEN_SUSPENDED:D ArgInfo:C Arguments:C Attribute:C BlockFinder:C"
        " BoundArguments:C BufferFlags:C CORO_CLOSED:D CORO_CREATED:D CORO_RUNNING:D CORO_SUSPENDED:D"
        " CO_ASYNC_GENERATOR:I512 CO_COROUTINE:I128 CO_GENERATOR:I32 CO_ITERABLE_COROUTINE:I256 CO_NESTED:I16"
        " CO_NEWLOCALS:I2 CO_NOFREE:I64 CO_OPTIMIZED:I1 CO_VARARGS:I4 CO_VARKEYWORDS:I8 ClassFoundException:C"
        " ClosureVars:C EndOfBlock:C FrameInfo:C FullArgSpec:C GEN_CLOSED:D GEN_CREATED:D GEN_RUNNING:D"
        " GEN_SUSPENDED:D OrderedDict:c Parameter:C Signature:C TPFLAGS_IS_ABSTRACT:I1048576 Traceback:C _FrameInfo:c"
        " _KEYWORD_ONLY:d _NonUserDefinedCallables:d _POSITIONAL_ONLY:d _POSITIONAL_OR_KEYWORD:d _ParameterKind:c"
        " _Traceback:c _VAR_KEYWORD:d _VAR_POSITIONAL:d __all__:d __author__:d __builtins__:d __file__:d __loader__:d"
        " __spec__:d _check_class:f _check_instance:f _descriptor_get:f _empty:c _filesbymodname:d _findclass:f"
        " _finddoc:f _get_code_position:f _get_code_position_from_tb:f _get_dunder_dict_of_class:f _getmembers:f"
        " _has_code_flag:f _has_coroutine_mark:f _is_coroutine_mark:d _main:f _missing_arguments:f _sentinel:d"
        " _shadowed_dict:f _shadowed_dict_from_weakref_mro_tuple:f _signature_bound_method:f _signature_from_builtin:f"
        " _signature_from_callable:f _signature_from_function:f _signature_fromstr:f _signature_get_partial:f"
        " _signature_get_user_defined_method:f _signature_is_builtin:f _signature_is_functionlike:f"
        " _signature_strip_non_python_syntax:f _static_getmro:f _too_many:f _void:c abc:m ast:m attrgetter:c"
        " builtins:m classify_class_attrs:F cleandoc:F collections:m currentframe:F dis:m enum:m findsource:F"
        " formatannotation:F formatannotationrelativeto:F formatargvalues:F functools:m get_annotations:F getabsfile:F"
        " getargs:F getargvalues:F getasyncgenlocals:F getasyncgenstate:F getattr_static:F getblock:F getcallargs:F"
        " getclasstree:F getclosurevars:F getcomments:F getcoroutinelocals:F getcoroutinestate:F getdoc:F getfile:F"
        " getframeinfo:F getfullargspec:F getgeneratorlocals:F getgeneratorstate:F getinnerframes:F getlineno:F"
        " getmembers:F getmembers_static:F getmodule:F getmodulename:F getmro:F getouterframes:F getsource:F"
        " getsourcefile:F getsourcelines:F importlib:m indentsize:F isabstract:F isasyncgen:F isasyncgenfunction:F"
        " isawaitable:F isbuiltin:F isclass:F iscode:F iscoroutine:F iscoroutinefunction:F isdatadescriptor:F"
        " isframe:F isfunction:F isgenerator:F isgeneratorfunction:F isgetsetdescriptor:F iskeyword:f"
        " ismemberdescriptor:F ismethod:F ismethoddescriptor:F ismethodwrapper:F ismodule:F isroutine:F istraceback:F"
        " itertools:m linecache:m make_weakref:c markcoroutinefunction:F modulesbyfile:d namedtuple:f os:m re:m"
        " signature:F stack:F sys:m token:m tokenize:m trace:F types:m unwrap:F walktree:F "
    )


def of_io() -> str:
    return (
        " BlockingIOError:C BufferedIOBase:C BufferedRWPair:C BufferedRandom:C BufferedReader:C BufferedWriter:C"
        " BytesIO:C DEFAULT_BUFFER_SIZE:D FileIO:C IOBase:C IncrementalNewlineDecoder:C RawIOBase:C SEEK_CUR:D"
        " SEEK_END:D SEEK_SET:D StringIO:C TextIOBase:C TextIOWrapper:C UnsupportedOperation:C __all__:d __author__:d"
        " __builtins__:d __file__:d __loader__:c __spec__:d _io:m abc:m open:F open_code:F text_encoding:F "
    )


def of_itertools() -> str:
    return (
        " __loader__:c __spec__:d _grouper:c _tee:c _tee_dataobject:c accumulate:C batched:C chain:C combinations:C"
        " combinations_with_replacement:C compress:C count:C cycle:C dropwhile:C filterfalse:C groupby:C islice:C"
        " pairwise:C permutations:C product:C repeat:C starmap:C takewhile:C tee:F zip_longest:C "
    )


def of_json() -> str:
    return (
        " JSONDecodeError:C JSONDecoder:C JSONEncoder:C __all__:d __author__:d __builtins__:d __file__:d __loader__:d"
        " __path__:d __spec__:d __version__:d _default_decoder:d _default_encoder:d codecs:m decoder:m"
        " detect_encoding:f dump:F dumps:F encoder:m load:F loads:F scanner:m "
    )


def of_json_decoder() -> str:
    return (
        " BACKSLASH:d FLAGS:d JSONArray:f JSONDecodeError:C JSONDecoder:C JSONObject:f NaN:d NegInf:d PosInf:d"
        " STRINGCHUNK:d WHITESPACE:d WHITESPACE_STR:d _CONSTANTS:d __all__:d __builtins__:d __file__:d __loader__:d"
        " __spec__:d _decode_uXXXX:f c_scanstring:f py_scanstring:f re:m scanner:m scanstring:f "
    )


def of_json_encoder() -> str:
    return (
        " ESCAPE:D ESCAPE_ASCII:D ESCAPE_DCT:D HAS_UTF8:D INFINITY:D JSONEncoder:C __builtins__:d __file__:d"
        " __loader__:d __spec__:d _make_iterencode:f c_encode_basestring:F c_encode_basestring_ascii:F"
        " c_make_encoder:C encode_basestring:F encode_basestring_ascii:F py_encode_basestring:F"
        " py_encode_basestring_ascii:F re:M "
    )


def of_logging() -> str:
    return (
        " BASIC_FORMAT:D BufferingFormatter:C CRITICAL:D DEBUG:D ERROR:D FATAL:D FileHandler:C Filter:C Filterer:c"
        " Formatter:C GenericAlias:c Handler:C INFO:D LogRecord:C Logger:C LoggerAdapter:C Manager:c NOTSET:D"
        " NullHandler:C PercentStyle:c PlaceHolder:c RootLogger:c StrFormatStyle:c StreamHandler:C"
        " StringTemplateStyle:c Template:c WARN:D WARNING:D _STYLES:d _StderrHandler:c __all__:d __author__:d"
        " __builtins__:d __date__:d __file__:d __loader__:d __path__:d __spec__:d __status__:d __version__:d"
        " _addHandlerRef:f _afterFork:f _after_at_fork_child_reinit_locks:f _at_fork_reinit_lock_weakset:d"
        " _checkLevel:f _defaultFormatter:d _defaultLastResort:d _handlerList:d _handlers:d _is_internal_frame:f"
        " _levelToName:d _lock:d _logRecordFactory:c _loggerClass:c _nameToLevel:d _prepareFork:f"
        " _register_at_fork_reinit_lock:f _removeHandlerRef:f _showwarning:f _srcfile:d _startTime:d _str_formatter:d"
        " _warnings_showwarning:d addLevelName:F atexit:m basicConfig:F captureWarnings:F collections:m critical:F"
        " currentframe:f debug:F disable:F error:F exception:F fatal:F getHandlerByName:F getHandlerNames:F"
        " getLevelName:F getLevelNamesMapping:F getLogRecordFactory:F getLogger:F getLoggerClass:F info:F io:m"
        " lastResort:D log:F logAsyncioTasks:d logMultiprocessing:d logProcesses:d logThreads:d makeLogRecord:F os:m"
        " raiseExceptions:D re:m root:d setLogRecordFactory:F setLoggerClass:F shutdown:F sys:m threading:m time:m"
        " traceback:m warn:F warning:F warnings:m weakref:m "
    )


def of_logging_config() -> str:
    return (
        " BaseConfigurator:C ConvertingDict:C ConvertingList:C ConvertingMixin:C ConvertingTuple:C"
        " DEFAULT_LOGGING_CONFIG_PORT:D DictConfigurator:C IDENTIFIER:D RESET_ERROR:D StreamRequestHandler:C"
        " ThreadingTCPServer:C __builtins__:d __file__:d __loader__:d __spec__:d _clearExistingHandlers:f"
        " _create_formatters:f _handle_existing_loggers:f _install_handlers:f _install_loggers:f"
        " _is_queue_like_object:f _listener:d _resolve:f _strip_spaces:f dictConfig:F dictConfigClass:C errno:M"
        " fileConfig:F functools:M io:M listen:F logging:M os:M queue:M re:M stopListening:F struct:M threading:M"
        " traceback:M valid_ident:F "
    )


def of_logging_handlers() -> str:
    return (
        " BaseRotatingHandler:C BufferingHandler:C DEFAULT_HTTP_LOGGING_PORT:D DEFAULT_SOAP_LOGGING_PORT:D"
        " DEFAULT_TCP_LOGGING_PORT:D DEFAULT_UDP_LOGGING_PORT:D DatagramHandler:C HTTPHandler:C MemoryHandler:C"
        " NTEventLogHandler:C QueueHandler:C QueueListener:C RotatingFileHandler:C SMTPHandler:C SYSLOG_TCP_PORT:D"
        " SYSLOG_UDP_PORT:D SocketHandler:C SysLogHandler:C TimedRotatingFileHandler:C WatchedFileHandler:C"
        " _MIDNIGHT:d __builtins__:d __file__:d __loader__:d __spec__:d copy:M io:M logging:M os:M pickle:M queue:M"
        " re:M socket:M struct:M threading:M time:M "
    )


def of_marshal() -> str:
    return (
        " __loader__:cobject __spec__:d dump:F dumps:F load:F loads:F version:D "
    )


def of_math() -> str:
    return (
        " __file__:d __loader__:d __spec__:d acos:F acosh:F asin:F asinh:F atan:F atan2:F atanh:F cbrt:F ceil:F comb:F"
        " copysign:F cos:F cosh:F degrees:F dist:F e:D erf:F erfc:F exp:F exp2:F expm1:F fabs:F factorial:F floor:F"
        " fma:F fmod:F frexp:F fsum:F gamma:F gcd:F hypot:F inf:D isclose:F isfinite:F isinf:F isnan:F isqrt:F lcm:F"
        " ldexp:F lgamma:F log:F log10:F log1p:F log2:F modf:F nan:D nextafter:F perm:F pi:D pow:F prod:F radians:F"
        " remainder:F sin:F sinh:F sqrt:F sumprod:F tan:F tanh:F tau:D trunc:F ulp:F "
    )


def of_mmap() -> str:
    return (
        " ACCESS_COPY:I3 ACCESS_DEFAULT:I0 ACCESS_READ:I1 ACCESS_WRITE:I2 ALLOCATIONGRANULARITY:D MADV_DODUMP:I17"
        " MADV_DOFORK:I11 MADV_DONTDUMP:I16 MADV_DONTFORK:I10 MADV_DONTNEED:I4 MADV_FREE:I8 MADV_HUGEPAGE:I14"
        " MADV_HWPOISON:I100 MADV_MERGEABLE:I12 MADV_NOHUGEPAGE:I15 MADV_NORMAL:I0 MADV_RANDOM:I1 MADV_REMOVE:I9"
        " MADV_SEQUENTIAL:I2 MADV_UNMERGEABLE:I13 MADV_WILLNEED:I3 MAP_32BIT:D MAP_ANON:I32 MAP_ANONYMOUS:I32"
        " MAP_DENYWRITE:I2048 MAP_EXECUTABLE:I4096 MAP_NORESERVE:I16384 MAP_POPULATE:I32768 MAP_PRIVATE:I2"
        " MAP_SHARED:I1 MAP_STACK:I131072 PAGESIZE:D PROT_EXEC:I4 PROT_READ:I1 PROT_WRITE:I2 __file__:d __loader__:d"
        " __spec__:d error:AOSError mmap:Cobject mmap.__buffer__:f mmap.__delitem__:f mmap.__enter__:f mmap.__exit__:f"
        " mmap.__getitem__:f mmap.__len__:f mmap.__release_buffer__:f mmap.__setitem__:f mmap.close:f mmap.closed:d"
        " mmap.find:f mmap.flush:f mmap.madvise:f mmap.move:f mmap.read:f mmap.read_byte:f mmap.readline:f"
        " mmap.resize:f mmap.rfind:f mmap.seek:f mmap.seekable:f mmap.size:f mmap.tell:f mmap.write:f"
        " mmap.write_byte:f "
    )


def of_numbers() -> str:
    return (
        " ABCMeta:c Complex:C Integral:C Number:C Rational:C Real:C __all__:d __builtins__:d __file__:d __loader__:d"
        " __spec__:d abstractmethod:f "
    )


def of_operator() -> str:
    return (
        " __abs__:f __add__:f __all__:d __and__:f __builtins__:d __call__:f __concat__:f __contains__:f __delitem__:f"
        " __eq__:f __file__:d __floordiv__:f __ge__:f __getitem__:f __gt__:f __iadd__:f __iand__:f __iconcat__:f"
        " __ifloordiv__:f __ilshift__:f __imatmul__:f __imod__:f __imul__:f __index__:f __inv__:f __invert__:f"
        " __ior__:f __ipow__:f __irshift__:f __isub__:f __itruediv__:f __ixor__:f __le__:f __loader__:d __lshift__:f"
        " __lt__:f __matmul__:f __mod__:f __mul__:f __ne__:f __neg__:f __not__:f __or__:f __pos__:f __pow__:f"
        " __rshift__:f __setitem__:f __spec__:d __sub__:f __truediv__:f __xor__:f _abs:f abs:F add:F and_:F"
        " attrgetter:C call:F concat:F contains:F countOf:F delitem:F eq:F floordiv:F ge:F getitem:F gt:F iadd:F"
        " iand:F iconcat:F ifloordiv:F ilshift:F imatmul:F imod:F imul:F index:F indexOf:F inv:F invert:F ior:F ipow:F"
        " irshift:F is_:F is_not:F isub:F itemgetter:C itruediv:F ixor:F le:F length_hint:F lshift:F lt:F matmul:F"
        " methodcaller:C mod:F mul:F ne:F neg:F not_:F or_:F pos:F pow:F rshift:F setitem:F sub:F truediv:F truth:F"
        " xor:F "
    )


def of_os() -> str:
    return (
        " CLD_CONTINUED:I6 CLD_DUMPED:I3 CLD_EXITED:I1 CLD_KILLED:I2 CLD_STOPPED:I5 CLD_TRAPPED:I4 CLONE_FILES:I1024"
        " CLONE_FS:I512 CLONE_NEWCGROUP:I33554432 CLONE_NEWIPC:I134217728 CLONE_NEWNET:I1073741824 CLONE_NEWNS:I131072"
        " CLONE_NEWPID:I536870912 CLONE_NEWTIME:I128 CLONE_NEWUSER:I268435456 CLONE_NEWUTS:I67108864"
        " CLONE_SIGHAND:I2048 CLONE_SYSVSEM:I262144 CLONE_THREAD:I65536 CLONE_VM:I256 DirEntry:C EFD_CLOEXEC:I524288"
        " EFD_NONBLOCK:I2048 EFD_SEMAPHORE:I1 EX_CANTCREAT:I73 EX_CONFIG:I78 EX_DATAERR:I65 EX_IOERR:I74 EX_NOHOST:I68"
        " EX_NOINPUT:I66 EX_NOPERM:I77 EX_NOUSER:I67 EX_OK:I0 EX_OSERR:I71 EX_OSFILE:I72 EX_PROTOCOL:I76"
        " EX_SOFTWARE:I70 EX_TEMPFAIL:I75 EX_UNAVAILABLE:I69 EX_USAGE:I64 F_LOCK:I1 F_OK:I0 F_TEST:I3 F_TLOCK:I2"
        " F_ULOCK:I0 GRND_NONBLOCK:I1 GRND_RANDOM:I2 GenericAlias:c MFD_ALLOW_SEALING:I2 MFD_CLOEXEC:I1 MFD_HUGETLB:I4"
        " MFD_HUGE_16GB:I2281701376 MFD_HUGE_16MB:I1610612736 MFD_HUGE_1GB:I2013265920 MFD_HUGE_1MB:I1342177280"
        " MFD_HUGE_256MB:I1879048192 MFD_HUGE_2GB:I2080374784 MFD_HUGE_2MB:I1409286144 MFD_HUGE_32MB:I1677721600"
        " MFD_HUGE_512KB:I1275068416 MFD_HUGE_512MB:I1946157056 MFD_HUGE_64KB:I1073741824 MFD_HUGE_8MB:I1543503872"
        " MFD_HUGE_MASK:I63 MFD_HUGE_SHIFT:I26 Mapping:c MutableMapping:c NGROUPS_MAX:I65536 O_ACCMODE:I3"
        " O_APPEND:I1024 O_ASYNC:I8192 O_CLOEXEC:I524288 O_CREAT:I64 O_DIRECT:D O_DIRECTORY:D O_DSYNC:I4096"
        " O_EXCL:I128 O_FSYNC:I1052672 O_LARGEFILE:D O_NDELAY:I2048 O_NOATIME:I262144 O_NOCTTY:I256 O_NOFOLLOW:D"
        " O_NONBLOCK:I2048 O_PATH:I2097152 O_RDONLY:I0 O_RDWR:I2 O_RSYNC:I1052672 O_SYNC:I1052672 O_TMPFILE:D"
        " O_TRUNC:I512 O_WRONLY:I1 POSIX_FADV_DONTNEED:I4 POSIX_FADV_NOREUSE:I5 POSIX_FADV_NORMAL:I0"
        " POSIX_FADV_RANDOM:I1 POSIX_FADV_SEQUENTIAL:I2 POSIX_FADV_WILLNEED:I3 POSIX_SPAWN_CLOSE:I1"
        " POSIX_SPAWN_CLOSEFROM:I3 POSIX_SPAWN_DUP2:I2 POSIX_SPAWN_OPEN:I0 PRIO_PGRP:I1 PRIO_PROCESS:I0 PRIO_USER:I2"
        " P_ALL:I0 P_NOWAIT:I1 P_NOWAITO:I1 P_PGID:I2 P_PID:I1 P_PIDFD:I3 P_WAIT:I0 PathLike:c RTLD_DEEPBIND:I8"
        " RTLD_GLOBAL:I256 RTLD_LAZY:I1 RTLD_LOCAL:I0 RTLD_NODELETE:I4096 RTLD_NOLOAD:I4 RTLD_NOW:I2 RWF_APPEND:I16"
        " RWF_DSYNC:I2 RWF_HIPRI:I1 RWF_NOWAIT:I8 RWF_SYNC:I4 R_OK:I4 SCHED_BATCH:I3 SCHED_FIFO:I1 SCHED_IDLE:I5"
        " SCHED_OTHER:I0 SCHED_RESET_ON_FORK:I1073741824 SCHED_RR:I2 SEEK_CUR:I1 SEEK_DATA:I3 SEEK_END:I2 SEEK_HOLE:I4"
        " SEEK_SET:I0 SPLICE_F_MORE:I4 SPLICE_F_MOVE:I1 SPLICE_F_NONBLOCK:I2 ST_APPEND:I256 ST_MANDLOCK:I64"
        " ST_NOATIME:I1024 ST_NODEV:I4 ST_NODIRATIME:I2048 ST_NOEXEC:I8 ST_NOSUID:I2 ST_RDONLY:I1 ST_RELATIME:I4096"
        " ST_SYNCHRONOUS:I16 ST_WRITE:I128 TFD_CLOEXEC:I524288 TFD_NONBLOCK:I2048 TFD_TIMER_ABSTIME:I1"
        " TFD_TIMER_CANCEL_ON_SET:I2 TMP_MAX:I238328 WCONTINUED:I8 WCOREDUMP:F WEXITED:I4 WEXITSTATUS:F WIFCONTINUED:F"
        " WIFEXITED:F WIFSIGNALED:F WIFSTOPPED:F WNOHANG:I1 WNOWAIT:I16777216 WSTOPPED:I2 WSTOPSIG:F WTERMSIG:F"
        " WUNTRACED:I2 W_OK:I2 XATTR_CREATE:I1 XATTR_REPLACE:I2 XATTR_SIZE_MAX:D X_OK:I1 _Environ:c __all__:d"
        " __builtins__:d __file__:d __loader__:c __spec__:d _check_methods:f _execvpe:f _exists:f _exit:F _fspath:f"
        " _fwalk:f _fwalk_close:d _fwalk_walk:d _fwalk_yield:d _get_exports_list:f _spawnvef:f"
        " _walk_symlinks_as_files:d _wrap_close:c abc:m abort:F access:F altsep:D chdir:F chmod:F chown:F chroot:F"
        " close:F closerange:F confstr:F confstr_names:D copy_file_range:F cpu_count:F ctermid:F curdir:D defpath:D"
        " device_encoding:F devnull:D dup:F dup2:F environ:D environb:D error:C eventfd:F eventfd_read:F"
        " eventfd_write:F execl:F execle:F execlp:F execlpe:F execv:F execve:F execvp:F execvpe:F extsep:D fchdir:F"
        " fchmod:F fchown:F fdatasync:F fdopen:F fork:F forkpty:F fpathconf:F fsdecode:F fsencode:F fspath:F fstat:F"
        " fstatvfs:F fsync:F ftruncate:F fwalk:F get_blocking:F get_exec_path:F get_inheritable:F get_terminal_size:F"
        " getcwd:F getcwdb:F getegid:F getenv:F getenvb:F geteuid:F getgid:F getgrouplist:F getgroups:F getloadavg:F"
        " getlogin:F getpgid:F getpgrp:F getpid:F getppid:F getpriority:F getrandom:F getresgid:F getresuid:F getsid:F"
        " getuid:F getxattr:F grantpt:F initgroups:F isatty:F kill:F killpg:F lchown:F linesep:D link:F listdir:F"
        " listxattr:F lockf:F login_tty:F lseek:F lstat:F major:F makedev:F makedirs:F memfd_create:F minor:F mkdir:F"
        " mkfifo:F mknod:F name:D nice:F open:F openpty:F pardir:D path:M pathconf:F pathconf_names:D pathsep:D"
        " pidfd_open:F pipe:F pipe2:F popen:F posix_fadvise:F posix_fallocate:F posix_openpt:F posix_spawn:F"
        " posix_spawnp:F pread:F preadv:F process_cpu_count:f ptsname:F putenv:F pwrite:F pwritev:F read:F readlink:F"
        " readv:F register_at_fork:F remove:F removedirs:F removexattr:F rename:F renames:F replace:F rmdir:F"
        " scandir:F sched_get_priority_max:F sched_get_priority_min:F sched_getaffinity:F sched_getparam:F"
        " sched_getscheduler:F sched_param:C sched_rr_get_interval:F sched_setaffinity:F sched_setparam:F"
        " sched_setscheduler:F sched_yield:F sendfile:F sep:D set_blocking:F set_inheritable:F setegid:F seteuid:F"
        " setgid:F setgroups:F setns:F setpgid:F setpgrp:F setpriority:F setregid:F setresgid:F setresuid:F setreuid:F"
        " setsid:F setuid:F setxattr:F spawnl:F spawnle:F spawnlp:F spawnlpe:F spawnv:F spawnve:F spawnvp:F spawnvpe:F"
        " splice:F st:m stat:F stat_result:C statvfs:F statvfs_result:C strerror:F supports_bytes_environ:D"
        " supports_dir_fd:d supports_effective_ids:d supports_fd:d supports_follow_symlinks:d symlink:F sync:F sys:m"
        " sysconf:F sysconf_names:D system:F tcgetpgrp:F tcsetpgrp:F terminal_size:C timerfd_create:F"
        " timerfd_gettime:F timerfd_gettime_ns:F timerfd_settime:F timerfd_settime_ns:F times:F times_result:C"
        " truncate:F ttyname:F umask:F uname:F uname_result:C unlink:F unlockpt:F unsetenv:F unshare:F urandom:F"
        " utime:F wait:F wait3:F wait4:F waitid:F waitid_result:C waitpid:F waitstatus_to_exitcode:F walk:F write:F"
        " writev:F "
    )


def of_os_path() -> str:
    return (
        " __all__:d __builtins__:d __file__:d __loader__:c __spec__:d _get_sep:f _varprog:d _varprogb:d abspath:F"
        " altsep:D basename:F commonpath:F commonprefix:F curdir:D defpath:D devnull:D dirname:F exists:F expanduser:F"
        " expandvars:F extsep:D genericpath:m getatime:F getctime:F getmtime:F getsize:F isabs:F isdevdrive:F isdir:F"
        " isfile:F isjunction:F islink:F ismount:F join:F lexists:F normcase:F normpath:F os:m pardir:D pathsep:D"
        " realpath:F relpath:F samefile:F sameopenfile:F samestat:F sep:D split:F splitdrive:F splitext:F splitroot:F"
        " stat:m supports_unicode_filenames:D sys:m "
    )


def of_pathlib() -> str:
    return (
        " Path:C PosixPath:C PurePath:C PurePosixPath:C PureWindowsPath:C UnsupportedOperation:C WindowsPath:C"
        " __all__:d __builtins__:d __file__:d __loader__:d __path__:d __spec__:d _abc:m _local:m "
    )


def of_platform() -> str:
    return (
        " AndroidVer:C IOSVersionInfo:C _Processor:c _WIN32_CLIENT_RELEASES:d _WIN32_SERVER_RELEASES:d __builtins__:d"
        " __copyright__:d __file__:d __loader__:d __spec__:d __version__:d _comparable_version:f"
        " _default_architecture:d _follow_symlinks:f _get_machine_win32:f _java_getprop:f _mac_ver_xml:f _node:f"
        " _norm_version:f _os_release_cache:d _os_release_candidates:d _parse_os_release:f _platform:f"
        " _platform_cache:d _sys_version:f _sys_version_cache:d _syscmd_file:f _syscmd_ver:f _uname_cache:d"
        " _unknown_as_blank:f _ver_stages:d _win32_ver:f _wmi:d _wmi_query:f android_ver:F architecture:F"
        " collections:M freedesktop_os_release:F functools:M ios_ver:F itertools:M java_ver:F libc_ver:F mac_ver:F"
        " machine:F node:F os:M platform:F processor:F python_branch:F python_build:F python_compiler:F"
        " python_implementation:F python_revision:F python_version:F python_version_tuple:F re:M release:F sys:M"
        " system:F system_alias:F uname:F uname_result:C version:F win32_edition:F win32_is_iot:F win32_ver:F "
    )


def of_posix() -> str:
    return (
        " CLD_CONTINUED:I6 CLD_DUMPED:I3 CLD_EXITED:I1 CLD_KILLED:I2 CLD_STOPPED:I5 CLD_TRAPPED:I4 CLONE_FILES:I1024"
        " CLONE_FS:I512 CLONE_NEWCGROUP:I33554432 CLONE_NEWIPC:I134217728 CLONE_NEWNET:I1073741824 CLONE_NEWNS:I131072"
        " CLONE_NEWPID:I536870912 CLONE_NEWTIME:I128 CLONE_NEWUSER:I268435456 CLONE_NEWUTS:I67108864"
        " CLONE_SIGHAND:I2048 CLONE_SYSVSEM:I262144 CLONE_THREAD:I65536 CLONE_VM:I256 DirEntry:Cobject"
        " EFD_CLOEXEC:I524288 EFD_NONBLOCK:I2048 EFD_SEMAPHORE:I1 EX_CANTCREAT:I73 EX_CONFIG:I78 EX_DATAERR:I65"
        " EX_IOERR:I74 EX_NOHOST:I68 EX_NOINPUT:I66 EX_NOPERM:I77 EX_NOUSER:I67 EX_OK:I0 EX_OSERR:I71 EX_OSFILE:I72"
        " EX_PROTOCOL:I76 EX_SOFTWARE:I70 EX_TEMPFAIL:I75 EX_UNAVAILABLE:I69 EX_USAGE:I64 F_LOCK:I1 F_OK:I0 F_TEST:I3"
        " F_TLOCK:I2 F_ULOCK:I0 GRND_NONBLOCK:I1 GRND_RANDOM:I2 MFD_ALLOW_SEALING:I2 MFD_CLOEXEC:I1 MFD_HUGETLB:I4"
        " MFD_HUGE_16GB:I2281701376 MFD_HUGE_16MB:I1610612736 MFD_HUGE_1GB:I2013265920 MFD_HUGE_1MB:I1342177280"
        " MFD_HUGE_256MB:I1879048192 MFD_HUGE_2GB:I2080374784 MFD_HUGE_2MB:I1409286144 MFD_HUGE_32MB:I1677721600"
        " MFD_HUGE_512KB:I1275068416 MFD_HUGE_512MB:I1946157056 MFD_HUGE_64KB:I1073741824 MFD_HUGE_8MB:I1543503872"
        " MFD_HUGE_MASK:I63 MFD_HUGE_SHIFT:I26 NGROUPS_MAX:I65536 O_ACCMODE:I3 O_APPEND:I1024 O_ASYNC:I8192"
        " O_CLOEXEC:I524288 O_CREAT:I64 O_DIRECT:D O_DIRECTORY:D O_DSYNC:I4096 O_EXCL:I128 O_FSYNC:I1052672"
        " O_LARGEFILE:D O_NDELAY:I2048 O_NOATIME:I262144 O_NOCTTY:I256 O_NOFOLLOW:D O_NONBLOCK:I2048 O_PATH:I2097152"
        " O_RDONLY:I0 O_RDWR:I2 O_RSYNC:I1052672 O_SYNC:I1052672 O_TMPFILE:D O_TRUNC:I512 O_WRONLY:I1"
        " POSIX_FADV_DONTNEED:I4 POSIX_FADV_NOREUSE:I5 POSIX_FADV_NORMAL:I0 POSIX_FADV_RANDOM:I1"
        " POSIX_FADV_SEQUENTIAL:I2 POSIX_FADV_WILLNEED:I3 POSIX_SPAWN_CLOSE:I1 POSIX_SPAWN_CLOSEFROM:I3"
        " POSIX_SPAWN_DUP2:I2 POSIX_SPAWN_OPEN:I0 PRIO_PGRP:I1 PRIO_PROCESS:I0 PRIO_USER:I2 P_ALL:I0 P_PGID:I2"
        " P_PID:I1 P_PIDFD:I3 RTLD_DEEPBIND:I8 RTLD_GLOBAL:I256 RTLD_LAZY:I1 RTLD_LOCAL:I0 RTLD_NODELETE:I4096"
        " RTLD_NOLOAD:I4 RTLD_NOW:I2 RWF_APPEND:I16 RWF_DSYNC:I2 RWF_HIPRI:I1 RWF_NOWAIT:I8 RWF_SYNC:I4 R_OK:I4"
        " SCHED_BATCH:I3 SCHED_FIFO:I1 SCHED_IDLE:I5 SCHED_OTHER:I0 SCHED_RESET_ON_FORK:I1073741824 SCHED_RR:I2"
        " SEEK_DATA:I3 SEEK_HOLE:I4 SPLICE_F_MORE:I4 SPLICE_F_MOVE:I1 SPLICE_F_NONBLOCK:I2 ST_APPEND:I256"
        " ST_MANDLOCK:I64 ST_NOATIME:I1024 ST_NODEV:I4 ST_NODIRATIME:I2048 ST_NOEXEC:I8 ST_NOSUID:I2 ST_RDONLY:I1"
        " ST_RELATIME:I4096 ST_SYNCHRONOUS:I16 ST_WRITE:I128 TFD_CLOEXEC:I524288 TFD_NONBLOCK:I2048"
        " TFD_TIMER_ABSTIME:I1 TFD_TIMER_CANCEL_ON_SET:I2 TMP_MAX:I238328 WCONTINUED:I8 WCOREDUMP:F WEXITED:I4"
        " WEXITSTATUS:F WIFCONTINUED:F WIFEXITED:F WIFSIGNALED:F WIFSTOPPED:F WNOHANG:I1 WNOWAIT:I16777216 WSTOPPED:I2"
        " WSTOPSIG:F WTERMSIG:F WUNTRACED:I2 W_OK:I2 XATTR_CREATE:I1 XATTR_REPLACE:I2 XATTR_SIZE_MAX:D X_OK:I1"
        " __loader__:cobject __spec__:d _exit:f _have_functions:d _inputhook:f _is_inputhook_installed:f"
        " _path_normpath:f _path_splitroot_ex:f abort:F access:F chdir:F chmod:F chown:F chroot:F close:F closerange:F"
        " confstr:F confstr_names:D copy_file_range:F cpu_count:F ctermid:F device_encoding:F dup:F dup2:F environ:D"
        " error:AOSError eventfd:F eventfd_read:F eventfd_write:F execv:F execve:F fchdir:F fchmod:F fchown:F"
        " fdatasync:F fork:F forkpty:F fpathconf:F fspath:F fstat:F fstatvfs:F fsync:F ftruncate:F get_blocking:F"
        " get_inheritable:F get_terminal_size:F getcwd:F getcwdb:F getegid:F geteuid:F getgid:F getgrouplist:F"
        " getgroups:F getloadavg:F getlogin:F getpgid:F getpgrp:F getpid:F getppid:F getpriority:F getrandom:F"
        " getresgid:F getresuid:F getsid:F getuid:F getxattr:F grantpt:F initgroups:F isatty:F kill:F killpg:F"
        " lchown:F link:F listdir:F listxattr:F lockf:F login_tty:F lseek:F lstat:F major:F makedev:F memfd_create:F"
        " minor:F mkdir:F mkfifo:F mknod:F nice:F open:F openpty:F pathconf:F pathconf_names:D pidfd_open:F pipe:F"
        " pipe2:F posix_fadvise:F posix_fallocate:F posix_openpt:F posix_spawn:F posix_spawnp:F pread:F preadv:F"
        " ptsname:F putenv:F pwrite:F pwritev:F read:F readlink:F readv:F register_at_fork:F remove:F removexattr:F"
        " rename:F replace:F rmdir:F scandir:F sched_get_priority_max:F sched_get_priority_min:F sched_getaffinity:F"
        " sched_getparam:F sched_getscheduler:F sched_param:Ctuple sched_rr_get_interval:F sched_setaffinity:F"
        " sched_setparam:F sched_setscheduler:F sched_yield:F sendfile:F set_blocking:F set_inheritable:F setegid:F"
        " seteuid:F setgid:F setgroups:F setns:F setpgid:F setpgrp:F setpriority:F setregid:F setresgid:F setresuid:F"
        " setreuid:F setsid:F setuid:F setxattr:F splice:F stat:F stat_result:Ctuple statvfs:F statvfs_result:Ctuple"
        " strerror:F symlink:F sync:F sysconf:F sysconf_names:D system:F tcgetpgrp:F tcsetpgrp:F terminal_size:Ctuple"
        " timerfd_create:F timerfd_gettime:F timerfd_gettime_ns:F timerfd_settime:F timerfd_settime_ns:F times:F"
        " times_result:Ctuple truncate:F ttyname:F umask:F uname:F uname_result:Ctuple unlink:F unlockpt:F unsetenv:F"
        " unshare:F urandom:F utime:F wait:F wait3:F wait4:F waitid:F waitid_result:Ctuple waitpid:F"
        " waitstatus_to_exitcode:F write:F writev:F uname_result.__match_args__:d uname_result.__replace__:f"
        " uname_result.machine:d uname_result.n_fields:d uname_result.n_sequence_fields:d"
        " uname_result.n_unnamed_fields:d uname_result.nodename:d uname_result.release:d uname_result.sysname:d"
        " uname_result.version:d waitid_result.__match_args__:d waitid_result.__replace__:f waitid_result.n_fields:d"
        " waitid_result.n_sequence_fields:d waitid_result.n_unnamed_fields:d waitid_result.si_code:d"
        " waitid_result.si_pid:d waitid_result.si_signo:d waitid_result.si_status:d waitid_result.si_uid:d"
        " sched_param.__match_args__:d sched_param.__replace__:f sched_param.n_fields:d"
        " sched_param.n_sequence_fields:d sched_param.n_unnamed_fields:d sched_param.sched_priority:d"
        " statvfs_result.__match_args__:d statvfs_result.__replace__:f statvfs_result.f_bavail:d"
        " statvfs_result.f_bfree:d statvfs_result.f_blocks:d statvfs_result.f_bsize:d statvfs_result.f_favail:d"
        " statvfs_result.f_ffree:d statvfs_result.f_files:d statvfs_result.f_flag:d statvfs_result.f_frsize:d"
        " statvfs_result.f_fsid:d statvfs_result.f_namemax:d statvfs_result.n_fields:d"
        " statvfs_result.n_sequence_fields:d statvfs_result.n_unnamed_fields:d terminal_size.__match_args__:d"
        " terminal_size.__replace__:f terminal_size.columns:d terminal_size.lines:d terminal_size.n_fields:d"
        " terminal_size.n_sequence_fields:d terminal_size.n_unnamed_fields:d DirEntry.__class_getitem__:f"
        " DirEntry.__fspath__:f DirEntry.inode:f DirEntry.is_dir:f DirEntry.is_file:f DirEntry.is_junction:f"
        " DirEntry.is_symlink:f DirEntry.name:d DirEntry.path:d DirEntry.stat:f times_result.__match_args__:d"
        " times_result.__replace__:f times_result.children_system:d times_result.children_user:d"
        " times_result.elapsed:d times_result.n_fields:d times_result.n_sequence_fields:d"
        " times_result.n_unnamed_fields:d times_result.system:d times_result.user:d stat_result.__match_args__:d"
        " stat_result.__replace__:f stat_result.n_fields:d stat_result.n_sequence_fields:d"
        " stat_result.n_unnamed_fields:d stat_result.st_atime:d stat_result.st_atime_ns:d stat_result.st_blksize:d"
        " stat_result.st_blocks:d stat_result.st_ctime:d stat_result.st_ctime_ns:d stat_result.st_dev:d"
        " stat_result.st_gid:d stat_result.st_ino:d stat_result.st_mode:d stat_result.st_mtime:d"
        " stat_result.st_mtime_ns:d stat_result.st_nlink:d stat_result.st_rdev:d stat_result.st_size:d"
        " stat_result.st_uid:d "
    )


def of_pwd() -> str:
    return (
        " __loader__:cobject __spec__:d getpwall:F getpwnam:F getpwuid:F struct_passwd:Ctuple"
        " struct_passwd.__match_args__:d struct_passwd.__replace__:f struct_passwd.n_fields:d"
        " struct_passwd.n_sequence_fields:d struct_passwd.n_unnamed_fields:d struct_passwd.pw_dir:d"
        " struct_passwd.pw_gecos:d struct_passwd.pw_gid:d struct_passwd.pw_name:d struct_passwd.pw_passwd:d"
        " struct_passwd.pw_shell:d struct_passwd.pw_uid:d "
    )


def of_pyexpat() -> str:
    return (
        " EXPAT_VERSION:D ErrorString:F ExpatError:EException ParserCreate:F XMLParserType:Cobject"
        " XML_PARAM_ENTITY_PARSING_ALWAYS:D XML_PARAM_ENTITY_PARSING_NEVER:D"
        " XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE:D __file__:d __loader__:d __spec__:d error:AExpatError errors:M"
        " expat_CAPI:D features:D model:M native_encoding:D version_info:D "
    )


def of_queue() -> str:
    return (
        " Empty:C Full:C LifoQueue:C PriorityQueue:C Queue:C ShutDown:C SimpleQueue:C _PySimpleQueue:c __all__:d"
        " __builtins__:d __file__:d __loader__:d __spec__:d deque:c heappop:f heappush:f threading:m time:f types:m "
    )


def of_random() -> str:
    return (
        " BPF:d LOG4:d NV_MAGICCONST:d RECIP_BPF:d Random:C SG_MAGICCONST:d SystemRandom:C TWOPI:d _ONE:d _Sequence:c"
        " __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _accumulate:c _acos:f _bisect:f _ceil:f _cos:f"
        " _e:d _exp:f _fabs:f _floor:f _index:f _inst:d _isfinite:f _lgamma:f _log:f _log2:f _os:m _parse_args:f _pi:d"
        " _random:m _repeat:c _sha512:d _sin:f _sqrt:f _test:f _test_generator:f _urandom:f betavariate:F"
        " binomialvariate:F choice:F choices:F expovariate:F gammavariate:F gauss:F getrandbits:F getstate:F"
        " lognormvariate:F main:f normalvariate:F paretovariate:F randbytes:F randint:F random:F randrange:F sample:F"
        " seed:F setstate:F shuffle:F triangular:F uniform:F vonmisesvariate:F weibullvariate:F "
    )


def of_re() -> str:
    return (
        " A:D ASCII:D DEBUG:d DOTALL:D I:D IGNORECASE:D L:D LOCALE:D M:D MULTILINE:D Match:C NOFLAG:D Pattern:C"
        " PatternError:C RegexFlag:C S:D Scanner:c U:D UNICODE:D VERBOSE:D X:D _MAXCACHE:d _MAXCACHE2:d"
        " _ZeroSentinel:c __all__:d __builtins__:d __file__:d __loader__:d __path__:d __spec__:d __version__:d"
        " _cache:d _cache2:d _casefix:m _compile:f _compile_template:f _compiler:m _constants:m _parser:m _pickle:f"
        " _special_chars_map:d _sre:m _zero_sentinel:d compile:F copyreg:m enum:m error:C escape:F findall:F"
        " finditer:F fullmatch:F functools:m match:F purge:F search:F split:F sub:F subn:F "
    )


def of_readline() -> str:
    return (
        " _READLINE_LIBRARY_VERSION:d _READLINE_RUNTIME_VERSION:d _READLINE_VERSION:d __file__:d __loader__:d"
        " __spec__:d add_history:F append_history_file:F backend:D clear_history:F get_begidx:F get_completer:F"
        " get_completer_delims:F get_completion_type:F get_current_history_length:F get_endidx:F get_history_item:F"
        " get_history_length:F get_line_buffer:F insert_text:F parse_and_bind:F read_history_file:F read_init_file:F"
        " redisplay:F remove_history_item:F replace_history_item:F set_auto_history:F set_completer:F"
        " set_completer_delims:F set_completion_display_matches_hook:F set_history_length:F set_pre_input_hook:F"
        " set_startup_hook:F write_history_file:F "
    )


def of_resource() -> str:
    return (
        " RLIMIT_AS:I9 RLIMIT_CORE:I4 RLIMIT_CPU:I0 RLIMIT_DATA:I2 RLIMIT_FSIZE:D RLIMIT_MEMLOCK:I8"
        " RLIMIT_MSGQUEUE:I12 RLIMIT_NICE:I13 RLIMIT_NOFILE:I7 RLIMIT_NPROC:I6 RLIMIT_OFILE:I7 RLIMIT_RSS:I5"
        " RLIMIT_RTPRIO:I14 RLIMIT_RTTIME:I15 RLIMIT_SIGPENDING:I11 RLIMIT_STACK:I3 RLIM_INFINITY:D"
        " RUSAGE_CHILDREN:I-1 RUSAGE_SELF:I0 RUSAGE_THREAD:I1 __file__:d __loader__:d __spec__:d error:AOSError"
        " getpagesize:F getrlimit:F getrusage:F prlimit:F setrlimit:F struct_rusage:Ctuple"
        " struct_rusage.__match_args__:d struct_rusage.__replace__:f struct_rusage.n_fields:d"
        " struct_rusage.n_sequence_fields:d struct_rusage.n_unnamed_fields:d struct_rusage.ru_idrss:d"
        " struct_rusage.ru_inblock:d struct_rusage.ru_isrss:d struct_rusage.ru_ixrss:d struct_rusage.ru_majflt:d"
        " struct_rusage.ru_maxrss:d struct_rusage.ru_minflt:d struct_rusage.ru_msgrcv:d struct_rusage.ru_msgsnd:d"
        " struct_rusage.ru_nivcsw:d struct_rusage.ru_nsignals:d struct_rusage.ru_nswap:d struct_rusage.ru_nvcsw:d"
        " struct_rusage.ru_oublock:d struct_rusage.ru_stime:d struct_rusage.ru_utime:d "
    )


def of_secrets() -> str:
    return (
        " DEFAULT_ENTROPY:d SystemRandom:C __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _sysrand:d"
        " base64:m choice:F compare_digest:F randbelow:F randbits:F token_bytes:F token_hex:F token_urlsafe:F "
    )


def of_select() -> str:
    return (
        " EPOLLERR:I8 EPOLLET:I2147483648 EPOLLEXCLUSIVE:I268435456 EPOLLHUP:I16 EPOLLIN:I1 EPOLLMSG:I1024"
        " EPOLLONESHOT:I1073741824 EPOLLOUT:I4 EPOLLPRI:I2 EPOLLRDBAND:I128 EPOLLRDHUP:I8192 EPOLLRDNORM:I64"
        " EPOLLWRBAND:I512 EPOLLWRNORM:I256 EPOLL_CLOEXEC:I524288 PIPE_BUF:I4096 POLLERR:I8 POLLHUP:I16 POLLIN:I1"
        " POLLMSG:I1024 POLLNVAL:I32 POLLOUT:I4 POLLPRI:I2 POLLRDBAND:I128 POLLRDHUP:I8192 POLLRDNORM:I64"
        " POLLWRBAND:I512 POLLWRNORM:I256 __file__:d __loader__:d __spec__:d epoll:Cobject error:AOSError poll:F"
        " select:F epoll.__enter__:f epoll.__exit__:f epoll.close:f epoll.closed:d epoll.fileno:f epoll.fromfd:f"
        " epoll.modify:f epoll.poll:f epoll.register:f epoll.unregister:f "
    )


def of_shutil() -> str:
    return (
        " COPY_BUFSIZE:d Error:C ExecError:C ReadError:c RegistryError:c SameFileError:C SpecialFileError:C"
        " _ARCHIVE_FORMATS:d _BZ2_SUPPORTED:d _GiveupOnFastCopy:c _HAS_FCOPYFILE:d _LZMA_SUPPORTED:d _UNPACK_FORMATS:d"
        " _USE_CP_SENDFILE:d _WINDOWS:d _WIN_DEFAULT_PATHEXT:d _ZLIB_SUPPORTED:d __all__:d __builtins__:d __file__:d"
        " __loader__:d __spec__:d _access_check:f _basename:f _check_unpack_options:f _copyfileobj_readinto:f"
        " _copytree:f _copyxattr:f _destinsrc:f _ensure_directory:f _fastcopy_fcopyfile:f _fastcopy_sendfile:f"
        " _find_unpack_format:f _get_gid:f _get_uid:f _is_immutable:f _islink:f _make_tarball:f _make_zipfile:f"
        " _ntuple_diskusage:c _rmtree_islink:f _rmtree_safe_fd:f _rmtree_unsafe:f _samefile:f _stat:f"
        " _unpack_tarfile:f _unpack_zipfile:f _use_fd_functions:d _win_path_needs_curdir:f _winapi:d chown:F"
        " collections:m copy:F copy2:F copyfile:F copyfileobj:F copymode:F copystat:F copytree:F disk_usage:F errno:m"
        " fnmatch:m get_archive_formats:F get_terminal_size:F get_unpack_formats:F ignore_patterns:F make_archive:F"
        " move:F nt:d os:m posix:m register_archive_format:F register_unpack_format:F rmtree:F stat:m sys:m"
        " unpack_archive:F unregister_archive_format:F unregister_unpack_format:F which:F "
    )


def of_signal() -> str:
    return (
        " Handlers:C ITIMER_PROF:D ITIMER_REAL:D ITIMER_VIRTUAL:D ItimerError:EOSError NSIG:D SIGABRT:D SIGALRM:D"
        " SIGBUS:D SIGCHLD:D SIGCLD:D SIGCONT:D SIGFPE:D SIGHUP:D SIGILL:D SIGINT:D SIGIO:D SIGIOT:D SIGKILL:D"
        " SIGPIPE:D SIGPOLL:D SIGPROF:D SIGPWR:D SIGQUIT:D SIGRTMAX:D SIGRTMIN:D SIGSEGV:D SIGSTKFLT:D SIGSTOP:D"
        " SIGSYS:D SIGTERM:D SIGTRAP:D SIGTSTP:D SIGTTIN:D SIGTTOU:D SIGURG:D SIGUSR1:D SIGUSR2:D SIGVTALRM:D"
        " SIGWINCH:D SIGXCPU:D SIGXFSZ:D SIG_BLOCK:D SIG_DFL:D SIG_IGN:D SIG_SETMASK:D SIG_UNBLOCK:D Sigmasks:C"
        " Signals:C _IntEnum:c __builtins__:d __file__:d __loader__:d __spec__:d _enum_to_int:f _int_to_enum:f"
        " _signal:m alarm:F default_int_handler:F getitimer:F getsignal:F pause:F pidfd_send_signal:F pthread_kill:F"
        " pthread_sigmask:F raise_signal:F set_wakeup_fd:F setitimer:F siginterrupt:F signal:F sigpending:F"
        " sigtimedwait:F sigwait:F sigwaitinfo:F strsignal:F struct_siginfo:Ctuple valid_signals:F"
        " struct_siginfo.__match_args__:d struct_siginfo.__replace__:f struct_siginfo.n_fields:d"
        " struct_siginfo.n_sequence_fields:d struct_siginfo.n_unnamed_fields:d struct_siginfo.si_band:d"
        " struct_siginfo.si_code:d struct_siginfo.si_errno:d struct_siginfo.si_pid:d struct_siginfo.si_signo:d"
        " struct_siginfo.si_status:d struct_siginfo.si_uid:d "
    )


def of_socket() -> str:
    return (
        " AF_ALG:D AF_APPLETALK:D AF_ASH:D AF_ATMPVC:D AF_ATMSVC:D AF_AX25:D AF_BRIDGE:D AF_CAN:D AF_DECnet:I12"
        " AF_ECONET:D AF_INET:D AF_INET6:D AF_IPX:D AF_IRDA:D AF_KEY:D AF_LLC:D AF_NETBEUI:D AF_NETLINK:D AF_NETROM:D"
        " AF_PACKET:D AF_PPPOX:D AF_QIPCRTR:D AF_RDS:D AF_ROSE:D AF_ROUTE:D AF_SECURITY:D AF_SNA:D AF_TIPC:D AF_UNIX:D"
        " AF_UNSPEC:D AF_VSOCK:D AF_WANPIPE:D AF_X25:D AI_ADDRCONFIG:D AI_ALL:D AI_CANONNAME:D AI_NUMERICHOST:D"
        " AI_NUMERICSERV:D AI_PASSIVE:D AI_V4MAPPED:D ALG_OP_DECRYPT:I0 ALG_OP_ENCRYPT:I1 ALG_OP_SIGN:I2"
        " ALG_OP_VERIFY:I3 ALG_SET_AEAD_ASSOCLEN:I4 ALG_SET_AEAD_AUTHSIZE:D ALG_SET_IV:I2 ALG_SET_KEY:I1 ALG_SET_OP:I3"
        " ALG_SET_PUBKEY:I6 AddressFamily:C AddressInfo:c CAN_BCM:I2 CAN_BCM_CAN_FD_FRAME:I2048"
        " CAN_BCM_RX_ANNOUNCE_RESUME:I256 CAN_BCM_RX_CHANGED:I12 CAN_BCM_RX_CHECK_DLC:I64 CAN_BCM_RX_DELETE:I6"
        " CAN_BCM_RX_FILTER_ID:I32 CAN_BCM_RX_NO_AUTOTIMER:I128 CAN_BCM_RX_READ:I7 CAN_BCM_RX_RTR_FRAME:I1024"
        " CAN_BCM_RX_SETUP:I5 CAN_BCM_RX_STATUS:I10 CAN_BCM_RX_TIMEOUT:I11 CAN_BCM_SETTIMER:I1 CAN_BCM_STARTTIMER:I2"
        " CAN_BCM_TX_ANNOUNCE:I8 CAN_BCM_TX_COUNTEVT:I4 CAN_BCM_TX_CP_CAN_ID:I16 CAN_BCM_TX_DELETE:I2"
        " CAN_BCM_TX_EXPIRED:I9 CAN_BCM_TX_READ:I3 CAN_BCM_TX_RESET_MULTI_IDX:I512 CAN_BCM_TX_SEND:I4"
        " CAN_BCM_TX_SETUP:I1 CAN_BCM_TX_STATUS:I8 CAN_EFF_FLAG:I2147483648 CAN_EFF_MASK:I536870911"
        " CAN_ERR_FLAG:I536870912 CAN_ERR_MASK:I536870911 CAN_ISOTP:I6 CAN_J1939:I7 CAN_RAW:I1 CAN_RAW_FD_FRAMES:I5"
        " CAN_RAW_FILTER:I1 CAN_RAW_JOIN_FILTERS:I6 CAN_RAW_LOOPBACK:I3 CAN_RAW_RECV_OWN_MSGS:I4"
        " CAN_RTR_FLAG:I1073741824 CAN_SFF_MASK:I2047 CAPI:D CMSG_LEN:F CMSG_SPACE:F EAGAIN:i11 EAI_ADDRFAMILY:I-9"
        " EAI_AGAIN:I-3 EAI_BADFLAGS:I-1 EAI_FAIL:I-4 EAI_FAMILY:I-6 EAI_MEMORY:I-10 EAI_NODATA:I-5 EAI_NONAME:I-2"
        " EAI_OVERFLOW:I-12 EAI_SERVICE:I-8 EAI_SOCKTYPE:I-7 EAI_SYSTEM:I-11 EBADF:i9 ETHERTYPE_ARP:I2054"
        " ETHERTYPE_IP:I2048 ETHERTYPE_IPV6:I34525 ETHERTYPE_VLAN:I33024 ETH_P_ALL:I3 EWOULDBLOCK:i11"
        " INADDR_ALLHOSTS_GROUP:I3758096385 INADDR_ANY:I0 INADDR_BROADCAST:I4294967295 INADDR_LOOPBACK:I2130706433"
        " INADDR_MAX_LOCAL_GROUP:I3758096639 INADDR_NONE:I4294967295 INADDR_UNSPEC_GROUP:I3758096384"
        " IOCTL_VM_SOCKETS_GET_LOCAL_CID:I1977 IPPORT_RESERVED:I1024 IPPORT_USERRESERVED:I5000 IPPROTO_AH:I51"
        " IPPROTO_DSTOPTS:I60 IPPROTO_EGP:I8 IPPROTO_ESP:I50 IPPROTO_FRAGMENT:I44 IPPROTO_GRE:I47 IPPROTO_HOPOPTS:I0"
        " IPPROTO_ICMP:I1 IPPROTO_ICMPV6:I58 IPPROTO_IDP:I22 IPPROTO_IGMP:I2 IPPROTO_IP:I0 IPPROTO_IPIP:I4"
        " IPPROTO_IPV6:I41 IPPROTO_MPTCP:I262 IPPROTO_NONE:I59 IPPROTO_PIM:I103 IPPROTO_PUP:I12 IPPROTO_RAW:I255"
        " IPPROTO_ROUTING:I43 IPPROTO_RSVP:I46 IPPROTO_SCTP:I132 IPPROTO_TCP:I6 IPPROTO_TP:I29 IPPROTO_UDP:I17"
        " IPPROTO_UDPLITE:I136 IPV6_CHECKSUM:I7 IPV6_DONTFRAG:I62 IPV6_DSTOPTS:I59 IPV6_HOPLIMIT:I52 IPV6_HOPOPTS:I54"
        " IPV6_JOIN_GROUP:I20 IPV6_LEAVE_GROUP:I21 IPV6_MULTICAST_HOPS:I18 IPV6_MULTICAST_IF:I17"
        " IPV6_MULTICAST_LOOP:I19 IPV6_NEXTHOP:I9 IPV6_PATHMTU:I61 IPV6_PKTINFO:I50 IPV6_RECVDSTOPTS:I58"
        " IPV6_RECVHOPLIMIT:I51 IPV6_RECVHOPOPTS:I53 IPV6_RECVPATHMTU:I60 IPV6_RECVPKTINFO:I49 IPV6_RECVRTHDR:I56"
        " IPV6_RECVTCLASS:I66 IPV6_RTHDR:I57 IPV6_RTHDRDSTOPTS:I55 IPV6_RTHDR_TYPE_0:I0 IPV6_TCLASS:I67"
        " IPV6_UNICAST_HOPS:I16 IPV6_V6ONLY:I26 IP_ADD_MEMBERSHIP:I35 IP_ADD_SOURCE_MEMBERSHIP:I39"
        " IP_BIND_ADDRESS_NO_PORT:I24 IP_BLOCK_SOURCE:I38 IP_DEFAULT_MULTICAST_LOOP:I1 IP_DEFAULT_MULTICAST_TTL:I1"
        " IP_DROP_MEMBERSHIP:I36 IP_DROP_SOURCE_MEMBERSHIP:I40 IP_HDRINCL:I3 IP_MAX_MEMBERSHIPS:I20"
        " IP_MULTICAST_IF:I32 IP_MULTICAST_LOOP:I34 IP_MULTICAST_TTL:I33 IP_OPTIONS:I4 IP_PKTINFO:I8 IP_RECVOPTS:I6"
        " IP_RECVRETOPTS:I7 IP_RECVTOS:I13 IP_RETOPTS:I7 IP_TOS:I1 IP_TRANSPARENT:I19 IP_TTL:I2 IP_UNBLOCK_SOURCE:I37"
        " IntEnum:c IntFlag:c J1939_EE_INFO_NONE:I0 J1939_EE_INFO_TX_ABORT:I1 J1939_FILTER_MAX:I512"
        " J1939_IDLE_ADDR:I254 J1939_MAX_UNICAST_ADDR:I253 J1939_NLA_BYTES_ACKED:I1 J1939_NLA_PAD:I0"
        " J1939_NO_ADDR:I255 J1939_NO_NAME:I0 J1939_NO_PGN:I262144 J1939_PGN_ADDRESS_CLAIMED:I60928"
        " J1939_PGN_ADDRESS_COMMANDED:I65240 J1939_PGN_MAX:I262143 J1939_PGN_PDU1_MAX:I261888 J1939_PGN_REQUEST:I59904"
        " MSG_CMSG_CLOEXEC:D MSG_CONFIRM:D MSG_CTRUNC:D MSG_DONTROUTE:D MSG_DONTWAIT:D MSG_EOR:D MSG_ERRQUEUE:D"
        " MSG_FASTOPEN:D MSG_MORE:D MSG_NOSIGNAL:D MSG_OOB:D MSG_PEEK:D MSG_TRUNC:D MSG_WAITALL:D MsgFlag:c"
        " NETLINK_CRYPTO:I21 NETLINK_DNRTMSG:I14 NETLINK_FIREWALL:I3 NETLINK_IP6_FW:I13 NETLINK_NFLOG:I5"
        " NETLINK_ROUTE:I0 NETLINK_USERSOCK:I2 NETLINK_XFRM:I6 NI_DGRAM:I16 NI_IDN:I32 NI_MAXHOST:I1025 NI_MAXSERV:I32"
        " NI_NAMEREQD:I8 NI_NOFQDN:I4 NI_NUMERICHOST:I1 NI_NUMERICSERV:I2 PACKET_BROADCAST:I1 PACKET_FASTROUTE:I6"
        " PACKET_HOST:I0 PACKET_LOOPBACK:I5 PACKET_MULTICAST:I2 PACKET_OTHERHOST:I3 PACKET_OUTGOING:I4 PF_CAN:I29"
        " PF_PACKET:I17 PF_RDS:I21 SCM_CREDENTIALS:I2 SCM_J1939_DEST_ADDR:I1 SCM_J1939_DEST_NAME:I2"
        " SCM_J1939_ERRQUEUE:I4 SCM_J1939_PRIO:I3 SCM_RIGHTS:I1 SHUT_RD:I0 SHUT_RDWR:I2 SHUT_WR:I1 SOCK_CLOEXEC:D"
        " SOCK_DGRAM:D SOCK_NONBLOCK:D SOCK_RAW:D SOCK_RDM:D SOCK_SEQPACKET:D SOCK_STREAM:D SOL_ALG:I279"
        " SOL_CAN_BASE:I100 SOL_CAN_RAW:I101 SOL_IP:I0 SOL_RDS:I276 SOL_SOCKET:I1 SOL_TCP:I6 SOL_TIPC:I271 SOL_UDP:I17"
        " SOMAXCONN:D SO_ACCEPTCONN:I30 SO_BINDTODEVICE:I25 SO_BINDTOIFINDEX:I62 SO_BROADCAST:I6 SO_DEBUG:I1"
        " SO_DOMAIN:I39 SO_DONTROUTE:I5 SO_ERROR:I4 SO_INCOMING_CPU:I49 SO_J1939_ERRQUEUE:I4 SO_J1939_FILTER:I1"
        " SO_J1939_PROMISC:I2 SO_J1939_SEND_PRIO:I3 SO_KEEPALIVE:I9 SO_LINGER:I13 SO_MARK:I36 SO_OOBINLINE:I10"
        " SO_PASSCRED:I16 SO_PASSSEC:I34 SO_PEERCRED:I17 SO_PEERSEC:I31 SO_PRIORITY:D SO_PROTOCOL:I38 SO_RCVBUF:I8"
        " SO_RCVLOWAT:I18 SO_RCVTIMEO:I20 SO_REUSEADDR:I2 SO_REUSEPORT:I15 SO_SNDBUF:I7 SO_SNDLOWAT:I19"
        " SO_SNDTIMEO:I21 SO_TYPE:I3 SO_VM_SOCKETS_BUFFER_MAX_SIZE:D SO_VM_SOCKETS_BUFFER_MIN_SIZE:D"
        " SO_VM_SOCKETS_BUFFER_SIZE:D SocketIO:c SocketKind:C SocketType:C TCP_CC_INFO:I26 TCP_CONGESTION:I13"
        " TCP_CORK:I3 TCP_DEFER_ACCEPT:I9 TCP_FASTOPEN:I23 TCP_FASTOPEN_CONNECT:I30 TCP_FASTOPEN_KEY:I33"
        " TCP_FASTOPEN_NO_COOKIE:I34 TCP_INFO:I11 TCP_INQ:I36 TCP_KEEPCNT:I6 TCP_KEEPIDLE:I4 TCP_KEEPINTVL:I5"
        " TCP_LINGER2:I8 TCP_MAXSEG:I2 TCP_MD5SIG:I14 TCP_MD5SIG_EXT:I32 TCP_NODELAY:I1 TCP_NOTSENT_LOWAT:I25"
        " TCP_QUEUE_SEQ:I21 TCP_QUICKACK:I12 TCP_REPAIR:I19 TCP_REPAIR_OPTIONS:I22 TCP_REPAIR_QUEUE:I20"
        " TCP_REPAIR_WINDOW:I29 TCP_SAVED_SYN:I28 TCP_SAVE_SYN:I27 TCP_SYNCNT:I7 TCP_THIN_DUPACK:I17"
        " TCP_THIN_LINEAR_TIMEOUTS:I16 TCP_TIMESTAMP:I24 TCP_TX_DELAY:I37 TCP_ULP:I31 TCP_USER_TIMEOUT:I18"
        " TCP_WINDOW_CLAMP:I10 TCP_ZEROCOPY_RECEIVE:I35 TIPC_ADDR_ID:I3 TIPC_ADDR_NAME:I2 TIPC_ADDR_NAMESEQ:I1"
        " TIPC_CFG_SRV:I0 TIPC_CLUSTER_SCOPE:I2 TIPC_CONN_TIMEOUT:I130 TIPC_CRITICAL_IMPORTANCE:I3"
        " TIPC_DEST_DROPPABLE:I129 TIPC_HIGH_IMPORTANCE:I2 TIPC_IMPORTANCE:I127 TIPC_LOW_IMPORTANCE:I0"
        " TIPC_MEDIUM_IMPORTANCE:I1 TIPC_NODE_SCOPE:I3 TIPC_PUBLISHED:I1 TIPC_SRC_DROPPABLE:I128"
        " TIPC_SUBSCR_TIMEOUT:I3 TIPC_SUB_CANCEL:I4 TIPC_SUB_PORTS:I1 TIPC_SUB_SERVICE:I2 TIPC_TOP_SRV:I1"
        " TIPC_WAIT_FOREVER:I-1 TIPC_WITHDRAWN:I2 TIPC_ZONE_SCOPE:I1 UDPLITE_RECV_CSCOV:I11 UDPLITE_SEND_CSCOV:I10"
        " VMADDR_CID_ANY:I4294967295 VMADDR_CID_HOST:I2 VMADDR_PORT_ANY:I4294967295 VM_SOCKETS_INVALID_VERSION:D"
        " _GLOBAL_DEFAULT_TIMEOUT:d _GiveupOnSendfile:c _LOCALHOST:d _LOCALHOST_V6:d __all__:d __builtins__:d"
        " __file__:d __loader__:d __spec__:d _blocking_errnos:d _fallback_socketpair:f _intenum_converter:f _socket:m"
        " array:m close:F create_connection:F create_server:F dup:F errno:m error:C fromfd:F gaierror:C getaddrinfo:F"
        " getdefaulttimeout:F getfqdn:F gethostbyaddr:F gethostbyname:F gethostbyname_ex:F gethostname:F getnameinfo:F"
        " getprotobyname:F getservbyname:F getservbyport:F has_dualstack_ipv6:F has_ipv6:D herror:C htonl:F htons:F"
        " if_indextoname:F if_nameindex:F if_nametoindex:F inet_aton:F inet_ntoa:F inet_ntop:F inet_pton:F io:m"
        " ntohl:F ntohs:F os:m recv_fds:F selectors:m send_fds:F setdefaulttimeout:F sethostname:F socket:C"
        " socketpair:F sys:m timeout:C "
    )


def of_ssl() -> str:
    return (
        " ALERT_DESCRIPTION_ACCESS_DENIED:D ALERT_DESCRIPTION_BAD_CERTIFICATE:D"
        " ALERT_DESCRIPTION_BAD_CERTIFICATE_HASH_VALUE:D ALERT_DESCRIPTION_BAD_CERTIFICATE_STATUS_RESPONSE:D"
        " ALERT_DESCRIPTION_BAD_RECORD_MAC:D ALERT_DESCRIPTION_CERTIFICATE_EXPIRED:D"
        " ALERT_DESCRIPTION_CERTIFICATE_REVOKED:D ALERT_DESCRIPTION_CERTIFICATE_UNKNOWN:D"
        " ALERT_DESCRIPTION_CERTIFICATE_UNOBTAINABLE:D ALERT_DESCRIPTION_CLOSE_NOTIFY:D"
        " ALERT_DESCRIPTION_DECODE_ERROR:D ALERT_DESCRIPTION_DECOMPRESSION_FAILURE:D ALERT_DESCRIPTION_DECRYPT_ERROR:D"
        " ALERT_DESCRIPTION_HANDSHAKE_FAILURE:D ALERT_DESCRIPTION_ILLEGAL_PARAMETER:D"
        " ALERT_DESCRIPTION_INSUFFICIENT_SECURITY:D ALERT_DESCRIPTION_INTERNAL_ERROR:D"
        " ALERT_DESCRIPTION_NO_RENEGOTIATION:D ALERT_DESCRIPTION_PROTOCOL_VERSION:D"
        " ALERT_DESCRIPTION_RECORD_OVERFLOW:D ALERT_DESCRIPTION_UNEXPECTED_MESSAGE:D ALERT_DESCRIPTION_UNKNOWN_CA:D"
        " ALERT_DESCRIPTION_UNKNOWN_PSK_IDENTITY:D ALERT_DESCRIPTION_UNRECOGNIZED_NAME:D"
        " ALERT_DESCRIPTION_UNSUPPORTED_CERTIFICATE:D ALERT_DESCRIPTION_UNSUPPORTED_EXTENSION:D"
        " ALERT_DESCRIPTION_USER_CANCELLED:D AlertDescription:C CERT_NONE:D CERT_OPTIONAL:D CERT_REQUIRED:D"
        " CHANNEL_BINDING_TYPES:D CertificateError:ASSLCertVerificationError DER_cert_to_PEM_cert:F"
        " DefaultVerifyPaths:Ctuple HAS_ALPN:D HAS_ECDH:D HAS_NEVER_CHECK_COMMON_NAME:D HAS_NPN:D HAS_PSK:D HAS_SNI:D"
        " HAS_SSLv2:D HAS_SSLv3:D HAS_TLSv1:D HAS_TLSv1_1:D HAS_TLSv1_2:D HAS_TLSv1_3:D MemoryBIO:Cobject"
        " OPENSSL_VERSION:D OPENSSL_VERSION_INFO:D OPENSSL_VERSION_NUMBER:D OP_ALL:D OP_CIPHER_SERVER_PREFERENCE:D"
        " OP_ENABLE_KTLS:D OP_ENABLE_MIDDLEBOX_COMPAT:D OP_IGNORE_UNEXPECTED_EOF:D OP_LEGACY_SERVER_CONNECT:D"
        " OP_NO_COMPRESSION:D OP_NO_RENEGOTIATION:D OP_NO_SSLv2:D OP_NO_SSLv3:D OP_NO_TICKET:D OP_NO_TLSv1:D"
        " OP_NO_TLSv1_1:D OP_NO_TLSv1_2:D OP_NO_TLSv1_3:D OP_SINGLE_DH_USE:D OP_SINGLE_ECDH_USE:D Options:C"
        " PEM_FOOTER:D PEM_HEADER:D PEM_cert_to_DER_cert:F PROTOCOL_SSLv23:D PROTOCOL_TLS:D PROTOCOL_TLS_CLIENT:D"
        " PROTOCOL_TLS_SERVER:D PROTOCOL_TLSv1:D PROTOCOL_TLSv1_1:D PROTOCOL_TLSv1_2:D Purpose:C RAND_add:F"
        " RAND_bytes:F RAND_status:F SOCK_STREAM:D SOL_SOCKET:D SO_TYPE:D"
        " SSLCertVerificationError:ESSLError,ValueError SSLContext:C_SSLContext SSLEOFError:ESSLError"
        " SSLError:EOSError SSLErrorNumber:C SSLObject:Cobject SSLSession:Cobject SSLSocket:Csocket"
        " SSLSyscallError:ESSLError SSLWantReadError:ESSLError SSLWantWriteError:ESSLError"
        " SSLZeroReturnError:ESSLError SSL_ERROR_EOF:D SSL_ERROR_INVALID_ERROR_CODE:D SSL_ERROR_SSL:D"
        " SSL_ERROR_SYSCALL:D SSL_ERROR_WANT_CONNECT:D SSL_ERROR_WANT_READ:D SSL_ERROR_WANT_WRITE:D"
        " SSL_ERROR_WANT_X509_LOOKUP:D SSL_ERROR_ZERO_RETURN:D TLSVersion:C VERIFY_ALLOW_PROXY_CERTS:D"
        " VERIFY_CRL_CHECK_CHAIN:D VERIFY_CRL_CHECK_LEAF:D VERIFY_DEFAULT:D VERIFY_X509_PARTIAL_CHAIN:D"
        " VERIFY_X509_STRICT:D VERIFY_X509_TRUSTED_FIRST:D VerifyFlags:C VerifyMode:C _ASN1Object:c_ASN1Object"
        " _DEFAULT_CIPHERS:d _Enum:c _GLOBAL_DEFAULT_TIMEOUT:d _IntEnum:c _IntFlag:c _OPENSSL_API_VERSION:d"
        " _PROTOCOL_NAMES:d _RESTRICTED_SERVER_CIPHERS:d _SSLContext:cobject _SSLMethod:c _SSLv2_IF_EXISTS:d"
        " _TLSAlertType:c _TLSContentType:c _TLSMessageType:c __builtins__:d __file__:d __loader__:d __spec__:d"
        " _create_default_https_context:f _create_stdlib_context:f _create_unverified_context:f _dnsname_match:f"
        " _inet_paton:f _ipaddress_match:f _nid2obj:f _simple_enum:f _socket:m _ssl:m _sslcopydoc:f _txt2obj:f"
        " base64:M cert_time_to_seconds:F create_connection:F create_default_context:F errno:M"
        " get_default_verify_paths:F get_protocol_name:F get_server_certificate:F namedtuple:F os:M socket:Csocket"
        " socket_error:AOSError sys:M warnings:M SSLObject.__firstlineno__:d SSLObject.__static_attributes__:d"
        " SSLObject._create:d SSLObject.cipher:f SSLObject.compression:f SSLObject.context:d SSLObject.do_handshake:f"
        " SSLObject.get_channel_binding:f SSLObject.get_unverified_chain:f SSLObject.get_verified_chain:f"
        " SSLObject.getpeercert:f SSLObject.pending:f SSLObject.read:f SSLObject.selected_alpn_protocol:f"
        " SSLObject.selected_npn_protocol:f SSLObject.server_hostname:d SSLObject.server_side:d SSLObject.session:d"
        " SSLObject.session_reused:d SSLObject.shared_ciphers:f SSLObject.unwrap:f"
        " SSLObject.verify_client_post_handshake:f SSLObject.version:f SSLObject.write:f SSLContext.__firstlineno__:d"
        " SSLContext.__static_attributes__:d SSLContext._encode_hostname:f SSLContext._load_windows_store_certs:f"
        " SSLContext._msg_callback:d SSLContext._windows_cert_stores:d SSLContext.hostname_checks_common_name:d"
        " SSLContext.load_default_certs:f SSLContext.maximum_version:d SSLContext.minimum_version:d"
        " SSLContext.options:d SSLContext.protocol:d SSLContext.set_alpn_protocols:f SSLContext.set_npn_protocols:f"
        " SSLContext.set_servername_callback:f SSLContext.sslobject_class:f SSLContext.sslsocket_class:f"
        " SSLContext.verify_flags:d SSLContext.verify_mode:d SSLContext.wrap_bio:f SSLContext.wrap_socket:f"
        " SSLSocket.__firstlineno__:d SSLSocket.__static_attributes__:d SSLSocket._checkClosed:f"
        " SSLSocket._check_connected:f SSLSocket._create:d SSLSocket._real_close:f SSLSocket._real_connect:f"
        " SSLSocket.accept:f SSLSocket.cipher:f SSLSocket.compression:f SSLSocket.connect:f SSLSocket.connect_ex:f"
        " SSLSocket.context:d SSLSocket.do_handshake:f SSLSocket.dup:f SSLSocket.get_channel_binding:f"
        " SSLSocket.get_unverified_chain:f SSLSocket.get_verified_chain:f SSLSocket.getpeercert:f SSLSocket.pending:f"
        " SSLSocket.read:f SSLSocket.recv:f SSLSocket.recv_into:f SSLSocket.recvfrom:f SSLSocket.recvfrom_into:f"
        " SSLSocket.recvmsg:f SSLSocket.recvmsg_into:f SSLSocket.selected_alpn_protocol:f"
        " SSLSocket.selected_npn_protocol:f SSLSocket.send:f SSLSocket.sendall:f SSLSocket.sendfile:f"
        " SSLSocket.sendmsg:f SSLSocket.sendto:f SSLSocket.session:d SSLSocket.session_reused:d"
        " SSLSocket.shared_ciphers:f SSLSocket.shutdown:f SSLSocket.unwrap:f SSLSocket.verify_client_post_handshake:f"
        " SSLSocket.version:f SSLSocket.write:f _ASN1Object.__firstlineno__:d _ASN1Object.__slots__:d"
        " _ASN1Object.__static_attributes__:d _ASN1Object.fromname:d _ASN1Object.fromnid:d MemoryBIO.eof:d"
        " MemoryBIO.pending:d MemoryBIO.read:f MemoryBIO.write:f MemoryBIO.write_eof:f"
        " DefaultVerifyPaths.__getnewargs__:f DefaultVerifyPaths.__match_args__:d DefaultVerifyPaths.__replace__:f"
        " DefaultVerifyPaths.__slots__:d DefaultVerifyPaths._asdict:f DefaultVerifyPaths._field_defaults:d"
        " DefaultVerifyPaths._fields:d DefaultVerifyPaths._make:d DefaultVerifyPaths._replace:f"
        " DefaultVerifyPaths.cafile:d DefaultVerifyPaths.capath:d DefaultVerifyPaths.openssl_cafile:d"
        " DefaultVerifyPaths.openssl_cafile_env:d DefaultVerifyPaths.openssl_capath:d"
        " DefaultVerifyPaths.openssl_capath_env:d SSLSession.__eq__:f SSLSession.has_ticket:d SSLSession.id:d"
        " SSLSession.ticket_lifetime_hint:d SSLSession.time:d SSLSession.timeout:d socket.__enter__:f"
        " socket.__exit__:f socket.__firstlineno__:d socket.__slots__:d socket.__static_attributes__:d"
        " socket._check_sendfile_params:f socket._closed:d socket._decref_socketios:f socket._io_refs:d"
        " socket._real_close:f socket._sendfile_use_send:f socket._sendfile_use_sendfile:f socket.accept:f"
        " socket.close:f socket.detach:f socket.dup:f socket.family:d socket.get_inheritable:f socket.makefile:f"
        " socket.sendfile:f socket.set_inheritable:f socket.type:d _SSLContext._host_flags:d"
        " _SSLContext._msg_callback:d _SSLContext._set_alpn_protocols:f _SSLContext._wrap_bio:f"
        " _SSLContext._wrap_socket:f _SSLContext.cert_store_stats:f _SSLContext.check_hostname:d"
        " _SSLContext.get_ca_certs:f _SSLContext.get_ciphers:f _SSLContext.keylog_filename:d"
        " _SSLContext.load_cert_chain:f _SSLContext.load_dh_params:f _SSLContext.load_verify_locations:f"
        " _SSLContext.maximum_version:d _SSLContext.minimum_version:d _SSLContext.num_tickets:d _SSLContext.options:d"
        " _SSLContext.post_handshake_auth:d _SSLContext.protocol:d _SSLContext.security_level:d"
        " _SSLContext.session_stats:f _SSLContext.set_ciphers:f _SSLContext.set_default_verify_paths:f"
        " _SSLContext.set_ecdh_curve:f _SSLContext.set_psk_client_callback:f _SSLContext.set_psk_server_callback:f"
        " _SSLContext.sni_callback:d _SSLContext.verify_flags:d _SSLContext.verify_mode:d "
    )


def of_string() -> str:
    return (
        " Formatter:C Template:C _ChainMap:c __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _re:m"
        " _sentinel_dict:d _string:m ascii_letters:D ascii_lowercase:D ascii_uppercase:D capwords:F digits:D"
        " hexdigits:D octdigits:D printable:D punctuation:D whitespace:D "
    )


def of_struct() -> str:
    return (
        " Struct:C __all__:d __builtins__:d __file__:d __loader__:d __spec__:d _clearcache:f calcsize:F error:C"
        " iter_unpack:F pack:F pack_into:F unpack:F unpack_from:F "
    )


def of_subprocess() -> str:
    return (
        " CalledProcessError:C CompletedProcess:C DEVNULL:D PIPE:D Popen:C STDOUT:D SubprocessError:C TimeoutExpired:C"
        " _HAVE_POSIX_SPAWN_CLOSEFROM:d _PIPE_BUF:d _PopenSelector:c _USE_POSIX_SPAWN:d _USE_VFORK:d __all__:d"
        " __builtins__:d __file__:d __loader__:d __spec__:d _active:d _args_from_interpreter_flags:f _can_fork_exec:d"
        " _cleanup:f _del_safe:c _fork_exec:f _mswindows:d _optim_args_from_interpreter_flags:f _text_encoding:f"
        " _time:f _use_posix_spawn:f builtins:m call:F check_call:F check_output:F contextlib:m errno:m fcntl:m"
        " getoutput:F getstatusoutput:F io:m list2cmdline:f locale:m os:m run:F select:m selectors:m signal:m sys:m"
        " threading:m time:m types:m warnings:m "
    )


def of_sys() -> str:
    return (
        " __breakpointhook__:f __displayhook__:f __excepthook__:f __interactivehook__:f __loader__:c __spec__:d"
        " __stderr__:d __stdin__:d __stdout__:d __unraisablehook__:f _base_executable:d _baserepl:f"
        " _clear_internal_caches:f _clear_type_cache:f _current_exceptions:f _current_frames:f _debugmallocstats:f"
        " _framework:d _get_cpu_count_config:f _getframe:f _getframemodulename:f _git:d _home:d _is_gil_enabled:f"
        " _is_interned:f _setprofileallthreads:f _settraceallthreads:f _stdlib_dir:d _xoptions:d abiflags:D"
        " activate_stack_trampoline:F addaudithook:F api_version:D argv:D audit:F base_exec_prefix:D base_prefix:D"
        " breakpointhook:F builtin_module_names:D byteorder:D call_tracing:F copyright:D deactivate_stack_trampoline:F"
        " displayhook:F dont_write_bytecode:D exc_info:F excepthook:F exception:F exec_prefix:D executable:D exit:F"
        " flags:D float_info:D float_repr_style:D get_asyncgen_hooks:F get_coroutine_origin_tracking_depth:F"
        " get_int_max_str_digits:F getallocatedblocks:F getdefaultencoding:F getdlopenflags:F"
        " getfilesystemencodeerrors:F getfilesystemencoding:F getprofile:F getrecursionlimit:F getrefcount:F"
        " getsizeof:F getswitchinterval:F gettrace:F getunicodeinternedsize:F hash_info:D hexversion:D"
        " implementation:D int_info:D intern:F is_finalizing:F is_stack_trampoline_active:F maxsize:D maxunicode:D"
        " meta_path:D modules:D monitoring:M orig_argv:D path:D path_hooks:D path_importer_cache:D platform:D"
        " platlibdir:D prefix:D pycache_prefix:D set_asyncgen_hooks:F set_coroutine_origin_tracking_depth:F"
        " set_int_max_str_digits:F setdlopenflags:F setprofile:F setrecursionlimit:F setswitchinterval:F settrace:F"
        " stderr:D stdin:D stdlib_module_names:D stdout:D thread_info:D unraisablehook:F version:D version_info:D"
        " warnoptions:D "
    )


def of_sysconfig() -> str:
    return (
        " _ALWAYS_STR:d _BASE_EXEC_PREFIX:d _BASE_PREFIX:d _CONFIG_VARS:d _CONFIG_VARS_INITIALIZED:d"
        " _CONFIG_VARS_LOCK:d _EXEC_PREFIX:d _HAS_USER_BASE:d _INSTALL_SCHEMES:d _PREFIX:d _PROJECT_BASE:d"
        " _PYTHON_BUILD:d _PY_VERSION:d _PY_VERSION_SHORT:d _PY_VERSION_SHORT_NO_DOT:d _SCHEME_KEYS:d _USER_BASE:d"
        " __all__:d __builtins__:d __file__:d __loader__:d __path__:d __spec__:d _expand_vars:f _extend_dict:f"
        " _get_implementation:f _get_preferred_schemes:f _get_python_version_abi:f _get_sysconfigdata_name:f"
        " _getuserbase:f _init_config_vars:f _init_non_posix:f _init_posix:f _safe_realpath:f _subst_vars:f"
        " _sys_home:d expand_makefile_vars:f get_config_h_filename:F get_config_var:F get_config_vars:F"
        " get_default_scheme:f get_makefile_filename:F get_path:F get_path_names:F get_paths:F get_platform:F"
        " get_preferred_scheme:f get_python_version:F get_scheme_names:F is_python_build:f os:m parse_config_h:F"
        " realpath:f sys:m threading:m "
    )


def of_syslog() -> str:
    return (
        " LOG_ALERT:D LOG_AUTH:D LOG_AUTHPRIV:D LOG_CONS:D LOG_CRIT:D LOG_CRON:D LOG_DAEMON:D LOG_DEBUG:D LOG_EMERG:D"
        " LOG_ERR:D LOG_FTP:D LOG_INFO:D LOG_KERN:D LOG_LOCAL0:D LOG_LOCAL1:D LOG_LOCAL2:D LOG_LOCAL3:D LOG_LOCAL4:D"
        " LOG_LOCAL5:D LOG_LOCAL6:D LOG_LOCAL7:D LOG_LPR:D LOG_MAIL:D LOG_MASK:F LOG_NDELAY:D LOG_NEWS:D LOG_NOTICE:D"
        " LOG_NOWAIT:D LOG_ODELAY:D LOG_PERROR:D LOG_PID:D LOG_SYSLOG:D LOG_UPTO:F LOG_USER:D LOG_UUCP:D LOG_WARNING:D"
        " __file__:d __loader__:d __spec__:d closelog:F openlog:F setlogmask:F syslog:F "
    )


def of_tempfile() -> str:
    return (
        " NamedTemporaryFile:F SpooledTemporaryFile:C TMP_MAX:D TemporaryDirectory:C TemporaryFile:F"
        " _O_TMPFILE_WORKS:d _Random:c _RandomNameSequence:c _TemporaryFileCloser:c _TemporaryFileWrapper:c __all__:d"
        " __builtins__:d __file__:d __loader__:d __spec__:d _allocate_lock:f _bin_openflags:d"
        " _candidate_tempdir_list:f _dont_follow_symlinks:f _errno:m _exists:f _functools:m _get_candidate_names:f"
        " _get_default_tempdir:f _gettempdir:f _infer_return_type:f _io:m _mkstemp_inner:f _name_sequence:d"
        " _once_lock:d _os:m _resetperms:f _sanitize_params:f _shutil:m _sys:m _text_openflags:d _thread:m _types:m"
        " _warnings:m _weakref:m gettempdir:F gettempdirb:F gettempprefix:F gettempprefixb:F mkdtemp:F mkstemp:F"
        " mktemp:F tempdir:D template:d "
    )


def of_termios() -> str:
    return (
        " B0:D B1000000:D B110:D B115200:D B1152000:D B1200:D B134:D B150:D B1500000:D B1800:D B19200:D B200:D"
        " B2000000:D B230400:D B2400:D B2500000:D B300:D B3000000:D B3500000:D B38400:D B4000000:D B460800:D B4800:D"
        " B50:D B500000:D B57600:D B576000:D B600:D B75:D B921600:D B9600:D BRKINT:D BS0:D BS1:D BSDLY:D CBAUD:D"
        " CBAUDEX:D CDSUSP:D CEOF:D CEOL:D CEOT:D CERASE:D CFLUSH:D CIBAUD:D CINTR:D CKILL:D CLNEXT:D CLOCAL:D CQUIT:D"
        " CR0:D CR1:D CR2:D CR3:D CRDLY:D CREAD:D CRPRNT:D CRTSCTS:D CS5:D CS6:D CS7:D CS8:D CSIZE:D CSTART:D CSTOP:D"
        " CSTOPB:D CSUSP:D CWERASE:D ECHO:D ECHOCTL:D ECHOE:D ECHOK:D ECHOKE:D ECHONL:D ECHOPRT:D EXTA:D EXTB:D"
        " EXTPROC:D FF0:D FF1:D FFDLY:D FIOASYNC:D FIOCLEX:D FIONBIO:D FIONCLEX:D FIONREAD:D FLUSHO:D HUPCL:D ICANON:D"
        " ICRNL:D IEXTEN:D IGNBRK:D IGNCR:D IGNPAR:D IMAXBEL:D INLCR:D INPCK:D IOCSIZE_MASK:D IOCSIZE_SHIFT:D ISIG:D"
        " ISTRIP:D IUCLC:D IUTF8:D IXANY:D IXOFF:D IXON:D NCC:D NCCS:D NL0:D NL1:D NLDLY:D NOFLSH:D N_MOUSE:D N_PPP:D"
        " N_SLIP:D N_STRIP:D N_TTY:D OCRNL:D OFDEL:D OFILL:D OLCUC:D ONLCR:D ONLRET:D ONOCR:D OPOST:D PARENB:D"
        " PARMRK:D PARODD:D PENDIN:D TAB0:D TAB1:D TAB2:D TAB3:D TABDLY:D TCFLSH:D TCGETA:D TCGETS:D TCIFLUSH:D"
        " TCIOFF:D TCIOFLUSH:D TCION:D TCOFLUSH:D TCOOFF:D TCOON:D TCSADRAIN:D TCSAFLUSH:D TCSANOW:D TCSBRK:D"
        " TCSBRKP:D TCSETA:D TCSETAF:D TCSETAW:D TCSETS:D TCSETSF:D TCSETSW:D TCXONC:D TIOCCONS:D TIOCEXCL:D"
        " TIOCGETD:D TIOCGICOUNT:D TIOCGLCKTRMIOS:D TIOCGPGRP:D TIOCGSERIAL:D TIOCGSOFTCAR:D TIOCGWINSZ:D TIOCINQ:D"
        " TIOCLINUX:D TIOCMBIC:D TIOCMBIS:D TIOCMGET:D TIOCMIWAIT:D TIOCMSET:D TIOCM_CAR:D TIOCM_CD:D TIOCM_CTS:D"
        " TIOCM_DSR:D TIOCM_DTR:D TIOCM_LE:D TIOCM_RI:D TIOCM_RNG:D TIOCM_RTS:D TIOCM_SR:D TIOCM_ST:D TIOCNOTTY:D"
        " TIOCNXCL:D TIOCOUTQ:D TIOCPKT:D TIOCPKT_DATA:D TIOCPKT_DOSTOP:D TIOCPKT_FLUSHREAD:D TIOCPKT_FLUSHWRITE:D"
        " TIOCPKT_NOSTOP:D TIOCPKT_START:D TIOCPKT_STOP:D TIOCSCTTY:D TIOCSERCONFIG:D TIOCSERGETLSR:D"
        " TIOCSERGETMULTI:D TIOCSERGSTRUCT:D TIOCSERGWILD:D TIOCSERSETMULTI:D TIOCSERSWILD:D TIOCSER_TEMT:D TIOCSETD:D"
        " TIOCSLCKTRMIOS:D TIOCSPGRP:D TIOCSSERIAL:D TIOCSSOFTCAR:D TIOCSTI:D TIOCSWINSZ:D TOSTOP:D VDISCARD:D VEOF:D"
        " VEOL:D VEOL2:D VERASE:D VINTR:D VKILL:D VLNEXT:D VMIN:D VQUIT:D VREPRINT:D VSTART:D VSTOP:D VSUSP:D VSWTC:D"
        " VSWTCH:D VT0:D VT1:D VTDLY:D VTIME:D VWERASE:D XCASE:D XTABS:D _POSIX_VDISABLE:d __file__:d __loader__:d"
        " __spec__:d error:EException tcdrain:F tcflow:F tcflush:F tcgetattr:F tcgetwinsize:F tcsendbreak:F"
        " tcsetattr:F tcsetwinsize:F "
    )


def of_threading() -> str:
    return (
        " Barrier:C BoundedSemaphore:C BrokenBarrierError:C Condition:C Event:C ExceptHookArgs:C Lock:C RLock:F"
        " Semaphore:C TIMEOUT_MAX:D Thread:C ThreadError:C Timer:C WeakSet:c _CRLock:c _DeleteDummyThreadOnDel:c"
        " _DummyThread:c _HAVE_THREAD_NATIVE_ID:d _LockType:c _MainThread:c _PyRLock:c _RLock:c _SHUTTING_DOWN:d"
        " _ThreadHandle:c __all__:d __builtins__:d __excepthook__:f __file__:d __loader__:d __spec__:d _active:d"
        " _active_limbo_lock:d _after_fork:f _allocate_lock:f _count:c _counter:f _daemon_threads_allowed:f"
        " _dangling:d _deque:c _enumerate:f _get_main_thread_ident:f _is_main_interpreter:f _limbo:d _main_thread:d"
        " _make_invoke_excepthook:f _make_thread_handle:f _newname:f _os:m _profile_hook:d _register_atexit:f"
        " _shutdown:f _start_joinable_thread:f _sys:m _thread_local_info:d _thread_shutdown:f _threading_atexits:d"
        " _time:f _trace_hook:d activeCount:f active_count:F currentThread:f current_thread:F enumerate:F excepthook:F"
        " get_ident:F get_native_id:F getprofile:F gettrace:F local:C main_thread:F setprofile:F"
        " setprofile_all_threads:F settrace:F settrace_all_threads:F stack_size:F warnings:m "
    )


def of_time() -> str:
    return (
        " CLOCK_BOOTTIME:I7 CLOCK_MONOTONIC:I1 CLOCK_MONOTONIC_RAW:I4 CLOCK_PROCESS_CPUTIME_ID:I2 CLOCK_REALTIME:I0"
        " CLOCK_TAI:I11 CLOCK_THREAD_CPUTIME_ID:I3 _STRUCT_TM_ITEMS:d __loader__:c __spec__:d altzone:D asctime:F"
        " clock_getres:F clock_gettime:F clock_gettime_ns:F clock_settime:F clock_settime_ns:F ctime:F daylight:D"
        " get_clock_info:F gmtime:F localtime:F mktime:F monotonic:F monotonic_ns:F perf_counter:F perf_counter_ns:F"
        " process_time:F process_time_ns:F pthread_getcpuclockid:F sleep:F strftime:F strptime:F struct_time:C"
        " thread_time:F thread_time_ns:F time:F time_ns:F timezone:D tzname:D tzset:F "
    )


def of_traceback() -> str:
    return (
        " ANSIColors:c BUILTIN_EXCEPTION_LIMIT:d FrameSummary:C StackSummary:C TracebackException:C _Anchors:c"
        " _CASE_COST:d _ExceptionPrintContext:c _MAX_CANDIDATE_ITEMS:d _MAX_STRING_SIZE:d _MOVE_COST:d"
        " _RECURSIVE_CUTOFF:d _Sentinel:c _WIDE_CHAR_SPECIFIERS:d __all__:d __builtins__:d __file__:d __loader__:d"
        " __spec__:d _byte_offset_to_character_offset:f _cause_message:d _colorize:m _compute_suggestion_error:f"
        " _context_message:d _display_width:f _extract_caret_anchors_from_line_segment:f _format_final_exc_line:f"
        " _get_code_position:f _levenshtein_distance:f _parse_value_tb:f _print_exception_bltin:f _safe_string:f"
        " _sentinel:d _substitution_cost:f _walk_tb_with_full_positions:f clear_frames:F collections:m extract_stack:F"
        " extract_tb:F format_exc:F format_exception:F format_exception_only:F format_list:F format_stack:F"
        " format_tb:F itertools:m linecache:m print_exc:F print_exception:F print_last:F print_list:f print_stack:F"
        " print_tb:F suppress:c sys:m textwrap:m walk_stack:F walk_tb:F warnings:m "
    )


def of_types() -> str:
    return (
        " AsyncGeneratorType:C BuiltinFunctionType:C BuiltinMethodType:C CapsuleType:C CellType:C"
        " ClassMethodDescriptorType:C CodeType:C CoroutineType:C DynamicClassAttribute:C EllipsisType:C FrameType:C"
        " FunctionType:C GeneratorType:C GenericAlias:C GetSetDescriptorType:C LambdaType:C MappingProxyType:C"
        " MemberDescriptorType:C MethodDescriptorType:C MethodType:C MethodWrapperType:C ModuleType:C NoneType:C"
        " NotImplementedType:C SimpleNamespace:C TracebackType:C UnionType:C WrapperDescriptorType:C"
        " _GeneratorWrapper:c __all__:d __builtins__:d __file__:d __getattr__:f __loader__:d __spec__:d"
        " _calculate_meta:f coroutine:F get_original_bases:F new_class:F prepare_class:F resolve_bases:F "
    )


def of_typing() -> str:
    return (
        " ABCMeta:c AbstractSet:F Annotated:F Any:C AnyStr:D AsyncContextManager:F AsyncGenerator:F AsyncIterable:F"
        " AsyncIterator:F Awaitable:F BinaryIO:C ByteString:F CT_co:d Callable:F ChainMap:F ClassVar:F Collection:F"
        " Concatenate:F Container:F ContextManager:F Coroutine:F Counter:F DefaultDict:F Deque:F Dict:F"
        " EXCLUDED_ATTRIBUTES:d Final:F ForwardRef:C FrozenSet:F Generator:F Generic:C GenericAlias:c Hashable:F IO:C"
        " ItemsView:F Iterable:F Iterator:F KT:d KeysView:F List:F Literal:F LiteralString:F Mapping:F MappingView:F"
        " Match:F MethodDescriptorType:c MethodWrapperType:c MutableMapping:F MutableSequence:F MutableSet:F"
        " NamedTuple:F NamedTupleMeta:c Never:F NewType:C NoDefault:D NoReturn:F NotRequired:F Optional:F"
        " OrderedDict:F ParamSpec:C ParamSpecArgs:C ParamSpecKwargs:C Pattern:F Protocol:C ReadOnly:F Required:F"
        " Reversible:F Self:F Sequence:F Set:F Sized:F SupportsAbs:C SupportsBytes:C SupportsComplex:C SupportsFloat:C"
        " SupportsIndex:C SupportsInt:C SupportsRound:C T:d TYPE_CHECKING:D T_co:d T_contra:d Text:C TextIO:C Tuple:F"
        " Type:F TypeAlias:F TypeAliasType:C TypeGuard:F TypeIs:F TypeVar:C TypeVarTuple:C TypedDict:F Union:F"
        " Unpack:F VT:d VT_co:d V_co:d ValuesView:F WrapperDescriptorType:c _ASSERT_NEVER_REPR_MAX_LENGTH:d"
        " _AnnotatedAlias:c _AnyMeta:c _BaseGenericAlias:c _CallableGenericAlias:c _CallableType:c"
        " _ConcatenateGenericAlias:c _DeprecatedGenericAlias:c _Final:c _Func:d _GenericAlias:c _IdentityCallable:c"
        " _LiteralGenericAlias:c _NamedTuple:c _NotIterable:c _PROTO_ALLOWLIST:d _ProtocolMeta:c _SPECIAL_NAMES:d"
        " _Sentinel:c _SpecialForm:c _SpecialGenericAlias:c _TYPING_INTERNALS:d _TupleType:c _TypedCacheSpecialForm:c"
        " _TypedDict:c _TypedDictMeta:c _TypingEllipsis:c _UnionGenericAlias:c _UnpackGenericAlias:c __all__:d"
        " __builtins__:d __file__:d __getattr__:f __loader__:d __spec__:d _abc_instancecheck:f _abc_subclasscheck:f"
        " _alias:c _allow_reckless_class_checks:f _allowed_types:d _caches:d _caller:f _check_generic_specialization:f"
        " _cleanups:d _collect_type_parameters:f _compare_args_orderless:f _deduplicate:f _deduplicate_unhashable:f"
        " _deprecation_warning_for_no_type_params_passed:f _eval_type:f _flatten_literal_params:f"
        " _generic_class_getitem:f _generic_init_subclass:f _get_protocol_attrs:f _get_typeddict_qualifiers:f"
        " _idfunc:f _is_dunder:f _is_param_expr:f _is_typevar_like:f _is_unpacked_typevartuple:f"
        " _lazy_load_getattr_static:f _make_nmtuple:f _make_union:f _namedtuple_mro_entries:f"
        " _no_init_or_replace_init:f _overload_dummy:f _overload_registry:d _paramspec_prepare_subst:f"
        " _paramspec_subst:f _prohibited:d _proto_hook:d _remove_dups_flatten:f _sentinel:d"
        " _should_unflatten_callable_args:f _special:d _strip_annotations:f _tp_cache:f _type_check:f"
        " _type_check_issubclass_arg_1:f _type_convert:f _type_repr:f _typevar_subst:f _typevartuple_prepare_subst:f"
        " _unpack_args:f _value_and_type_iter:f abstractmethod:f assert_never:F assert_type:F cast:F clear_overloads:F"
        " collections:m copyreg:m dataclass_transform:F defaultdict:c final:F functools:m get_args:F get_origin:F"
        " get_overloads:F get_protocol_members:F get_type_hints:F is_protocol:F is_typeddict:F no_type_check:F"
        " no_type_check_decorator:F operator:m overload:F override:F reveal_type:F runtime_checkable:F sys:m types:m "
    )


def of_unicodedata() -> str:
    return (
        " UCD:C __file__:d __loader__:d __spec__:d _ucnhash_CAPI:d bidirectional:F category:F combining:F decimal:F"
        " decomposition:F digit:F east_asian_width:F is_normalized:F lookup:F mirrored:F name:F normalize:F numeric:F"
        " ucd_3_2_0:D unidata_version:D "
    )


def of_unittest() -> str:
    return (
        " BaseTestSuite:c FunctionTestCase:C IsolatedAsyncioTestCase:C SkipTest:C TestCase:C TestLoader:C"
        " TestProgram:c TestResult:C TestSuite:C TextTestResult:C TextTestRunner:C __all__:d __builtins__:d __dir__:f"
        " __file__:d __getattr__:f __loader__:d __path__:d __spec__:d __unittest:d addModuleCleanup:F case:m"
        " defaultTestLoader:D doModuleCleanups:F enterModuleContext:F expectedFailure:F installHandler:F loader:m"
        " main:C registerResult:F removeHandler:F removeResult:F result:m runner:m signals:m skip:F skipIf:F"
        " skipUnless:F suite:m util:m "
    )


def of_warnings() -> str:
    return (
        " WarningMessage:c _DEPRECATED_MSG:d _OptionError:c __all__:d __builtins__:d __file__:d __loader__:d"
        " __spec__:d _add_filter:f _defaultaction:d _deprecated:f _filters_mutated:f _formatwarning_orig:f"
        " _formatwarnmsg:f _formatwarnmsg_impl:f _getaction:f _getcategory:f _is_filename_to_skip:f"
        " _is_internal_filename:f _is_internal_frame:f _next_external_frame:f _onceregistry:d _processoptions:f"
        " _setoption:f _showwarning_orig:f _showwarnmsg:f _showwarnmsg_impl:f _warn_unawaited_coroutine:f"
        " catch_warnings:C defaultaction:d deprecated:C filters:d filterwarnings:F formatwarning:F onceregistry:d"
        " resetwarnings:F showwarning:F simplefilter:F sys:m warn:F warn_explicit:F "
    )


def of_weakref() -> str:
    return (
        " CallableProxyType:C KeyedRef:c ProxyType:C ProxyTypes:D ReferenceType:C WeakKeyDictionary:C WeakMethod:C"
        " WeakSet:C WeakValueDictionary:C _IterationGuard:c __all__:d __builtins__:d __file__:d __loader__:d"
        " __spec__:d _collections_abc:m _remove_dead_weakref:f finalize:C getweakrefcount:F getweakrefs:F itertools:m"
        " proxy:F ref:C sys:m "
    )


def of_zlib() -> str:
    return (
        " DEFLATED:I8 DEF_BUF_SIZE:D DEF_MEM_LEVEL:I8 MAX_WBITS:I15 ZLIB_RUNTIME_VERSION:D ZLIB_VERSION:D"
        " Z_BEST_COMPRESSION:I9 Z_BEST_SPEED:I1 Z_BLOCK:I5 Z_DEFAULT_COMPRESSION:I-1 Z_DEFAULT_STRATEGY:I0"
        " Z_FILTERED:I1 Z_FINISH:I4 Z_FIXED:I4 Z_FULL_FLUSH:I3 Z_HUFFMAN_ONLY:I2 Z_NO_COMPRESSION:I0 Z_NO_FLUSH:I0"
        " Z_PARTIAL_FLUSH:I1 Z_RLE:I3 Z_SYNC_FLUSH:I2 Z_TREES:I6 _ZlibDecompressor:c __file__:d __loader__:d"
        " __spec__:d __version__:d adler32:F compress:F compressobj:F crc32:F decompress:F decompressobj:F error:C "
    )


def of_zoneinfo() -> str:
    return (
        " InvalidTZPathWarning:C TZPATH:D ZoneInfo:C ZoneInfoNotFoundError:C __all__:d __builtins__:d __dir__:f"
        " __file__:d __getattr__:f __loader__:d __path__:d __spec__:d _common:m _tzpath:m available_timezones:F"
        " reset_tzpath:F "
    )
