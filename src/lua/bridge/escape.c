#include "bridge/escape.h"

#include <string.h>

#include "bridge/object.h"

#if LUA_VERSION_NUM == 504

/* This reads what lua_dump writes. Lua promises one virtual machine for all releases of a version,
 * so the layout and the opcodes' numbers hold for every 5.4. */

enum { HEADER_SIZE = 32, SECOND_PARAMETER = 1 /* its register */ };

/* The opcodes that can copy a register, or pass it to another value's metamethod. Calls and
 * concatenation take only temporaries, so a parameter reaches them through a MOVE. */
enum {
    MOVE = 0,
    SETUPVAL = 10,
    GETTABLE = 12,
    SETTABUP = 15,
    SETTABLE = 16,
    SETI = 17,
    SETFIELD = 18,
    SELF = 20,
    MMBIN = 46,
    MMBINI = 47,
    MMBINK = 48,
    EQ = 57,
    LT = 58,
    LE = 59,
    LTI = 62,
    LEI = 63,
    GTI = 64,
    GEI = 65,
    TESTSET = 67,
    RETURN = 70,
    RETURN1 = 72,
    CLOSURE = 79,
    OPCODE_COUNT = 83
};

/* The types of constants that bytes follow. */
enum {
    INTEGER_CONSTANT = 3,
    FLOAT_CONSTANT = 19,
    SHORT_STRING_CONSTANT = 4,
    LONG_STRING_CONSTANT = 20
};

/* The start of a dumped function, which is where its instructions and constants are. */
typedef struct dump {
    unsigned char start[4096];
    size_t size;      /* of the whole */
    size_t constants; /* where they begin */
} dump;

static int keep_start(lua_State *L, const void *bytes, size_t size, void *context)
{
    (void)L;
    dump *dumped = context;
    const size_t room =
        dumped->size < sizeof dumped->start ? sizeof dumped->start - dumped->size : 0;
    if (size > 0 && room > 0)
        memcpy(dumped->start + dumped->size, bytes, size < room ? size : room);
    dumped->size += size;
    return 0;
}

/* Seven bits a byte, the highest first. The last byte has its top bit set. */
static size_t read_count(const dump *dumped, size_t *at)
{
    size_t count = 0;
    for (bool is_last = false; !is_last && *at < sizeof dumped->start; ++*at) {
        count = count << 7U | (dumped->start[*at] & 0x7FU);
        is_last = dumped->start[*at] & 0x80U;
    }
    return count;
}

/* Moves `at` past a constant's type, and returns the size of the bytes that it is then at. */
static size_t open_constant(const dump *dumped, size_t *at, unsigned *type)
{
    *type = *at < sizeof dumped->start ? dumped->start[(*at)++] : LUA_TNIL;
    if (*type == INTEGER_CONSTANT) return sizeof(lua_Integer);
    if (*type == FLOAT_CONSTANT) return sizeof(lua_Number);
    const size_t count = *type == SHORT_STRING_CONSTANT || *type == LONG_STRING_CONSTANT
                             ? read_count(dumped, at)
                             : 0;
    return count > 0 ? count - 1 : 0;
}

/* False too if the constant lies beyond what was kept. */
static bool is_name_of_method(const dump *dumped, unsigned constant)
{
    size_t at = dumped->constants;
    unsigned type = LUA_TNIL;
    read_count(dumped, &at);
    size_t size = open_constant(dumped, &at, &type);
    for (; constant > 0; constant--) {
        at += size;
        size = open_constant(dumped, &at, &type);
    }
    if (type != SHORT_STRING_CONSTANT || at + size > sizeof dumped->start) return false;
    for (const luaL_Reg *method = gmbl_hit_class.methods; method->name; method++)
        if (strlen(method->name) == size && memcmp(method->name, dumped->start + at, size) == 0)
            return true;
    return false;
}

static bool lets_parameter_escape(const dump *dumped, uint32_t instruction)
{
    const unsigned opcode = instruction & 0x7FU;
    const bool c_is_constant = instruction >> 15U & 1U;
    const bool in_a = (instruction >> 7U & 0xFFU) == SECOND_PARAMETER;
    const bool in_b = (instruction >> 16U & 0xFFU) == SECOND_PARAMETER;
    const bool in_c = instruction >> 24U == SECOND_PARAMETER && !c_is_constant;
    switch (opcode) {
    case MOVE:
    case TESTSET: return in_b;
    case GETTABLE:
    case SETTABUP:
    case SETI:
    case SETFIELD: return in_c;
    /* `hit:type()` passes the hit to whatever a string's __call is. */
    case SELF: return in_b && !(c_is_constant && is_name_of_method(dumped, instruction >> 24U));
    case SETTABLE: return in_b || in_c;
    case MMBIN:
    case EQ:
    case LT:
    case LE: return in_a || in_b;
    case SETUPVAL:
    case MMBINI:
    case MMBINK:
    case LTI:
    case LEI:
    case GTI:
    case GEI:
    case RETURN:
    case RETURN1: return in_a;
    default: return opcode == CLOSURE || opcode >= OPCODE_COUNT;
    }
}

bool gmbl_second_parameter_may_escape(lua_State *L, const gmbl_link *link)
{
    static const char header[] = LUA_SIGNATURE "\x54\x00\x19\x93\r\n\x1a\n\x04";
    dump dumped = {{0}, 0, 0};
    if (lua_iscfunction(L, -1) || lua_dump(L, keep_start, &dumped, true) != 0) return true;
    gmbl_charge_link_later(link, (double)dumped.size);
    if (memcmp(dumped.start, header, sizeof header - 1) != 0) return true;

    size_t at = HEADER_SIZE;
    for (int skipped = 0; skipped < 3; skipped++) /* the source, and the first and last line */
        read_count(&dumped, &at);
    const bool takes_varargs = dumped.start[at + 1];
    at += 3; /* the number of parameters, that flag, and the size of the stack */
    const size_t length = read_count(&dumped, &at);
    if (takes_varargs || length > (sizeof dumped.start - at) / sizeof(uint32_t)) return true;

    dumped.constants = at + length * sizeof(uint32_t);
    for (size_t i = 0; i < length; i++) {
        uint32_t instruction;
        memcpy(&instruction, dumped.start + at + i * sizeof instruction, sizeof instruction);
        if (lets_parameter_escape(&dumped, instruction)) return true;
    }
    return false;
}

#elif GMBL_LUAJIT

/* jit.util.funcbc gives each instruction with the modes of its operands, so no opcode matters. */
enum { SECOND_PARAMETER = 1 /* its slot */ };
enum { MODE_BASE = 2, MODE_VARIABLE = 3, MODE_READ_BASE = 4, MODE_STRING = 10, MODE_FUNCTION = 12 };

static bool reads_parameter(unsigned mode, unsigned operand)
{
    return mode >= MODE_BASE && mode <= MODE_READ_BASE && operand == SECOND_PARAMETER;
}

/* All that it may do with the parameter is to index it by a constant string. */
static bool lets_parameter_escape(uint32_t instruction, unsigned modes)
{
    const unsigned a_mode = modes & 7U;
    const unsigned b_mode = modes >> 3U & 15U;
    const unsigned c_mode = modes >> 7U & 15U;
    const unsigned c = b_mode ? instruction >> 16U & 0xFFU : instruction >> 16U;
    return c_mode == MODE_FUNCTION || reads_parameter(a_mode, instruction >> 8U & 0xFFU) ||
           reads_parameter(c_mode, c) ||
           (c_mode != MODE_STRING && reads_parameter(b_mode, instruction >> 24U));
}

/* Pushes the module jit.util, or else something that is no table. */
static void push_jit_util(lua_State *L)
{
    static const char key = 0;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) == LUA_TTABLE) return;
    if (lua_getfield(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE) != LUA_TTABLE) return;
    if (lua_getfield(L, -1, "jit.util") != LUA_TFUNCTION) return;
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
}

static bool any_instruction_lets_escape(lua_State *L, int function, int util)
{
    lua_getfield(L, util, "funcinfo");
    lua_pushvalue(L, function);
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "isvararg");
    lua_getfield(L, -2, "bytecodes");
    if (lua_toboolean(L, -2) || !lua_isnumber(L, -1)) return true;

    const lua_Integer length = lua_tointeger(L, -1);
    for (lua_Integer position = 1; position < length; position++) { /* 0 is the function's header */
        lua_getfield(L, util, "funcbc");
        lua_pushvalue(L, function);
        lua_pushinteger(L, position);
        lua_call(L, 2, 2);
        if (lets_parameter_escape((uint32_t)(int64_t)lua_tonumber(L, -2),
                                  (unsigned)lua_tointeger(L, -1)))
            return true;
        lua_pop(L, 2);
    }
    return false;
}

bool gmbl_second_parameter_may_escape(lua_State *L, const gmbl_link *link)
{
    (void)link;
    const int function = lua_gettop(L);
    gmbl_reserve_stack(L, LUA_MINSTACK);
    push_jit_util(L);
    const bool may_escape =
        !lua_istable(L, -1) || any_instruction_lets_escape(L, function, lua_gettop(L));
    lua_settop(L, function);
    return may_escape;
}

#else

bool gmbl_second_parameter_may_escape(lua_State *L, const gmbl_link *link)
{
    (void)L;
    (void)link;
    return true;
}

#endif
