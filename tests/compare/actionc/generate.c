/*
 * generate SEED: prints a random ACTION! program. It ends, keeps inside its own memory, and prints
 * nothing that depends on where it lies: 16 checksums of all its variables, and then END.
 * One program in 16 is free to use forms that the cartridge refuses. None uses those for which
 * it makes wrong code, which docs/action-language.md lists.
 */
#include <stdio.h>

#include "tests/compare/actionc/generator.h"

#define SECTIONS 16
#define FUNCTIONS 4

static bool reckless;
static bool no_pointers;
static unsigned functions; /* that can be called so far */
static unsigned parameter_counts[FUNCTIONS];
static unsigned parameters; /* of the routine being written */
static unsigned loops;      /* round this point */

static void variable(void)
{
    static const char *const names[] = { "b0", "b1", "b2", "c0", "c1", "i0", "i1", "zb", "zc" };
    if (parameters > 0 && one_in(2))
        say("a%u", below(parameters));
    else
        say("%s", PICK(names));
}

static void value(unsigned depth, bool may_call);

static void place(unsigned depth, bool may_call)
{
    static const char *const fixed[] = { "pb^",   "pc^",   "pi^",  "zp^",  "zw^",  "rec.f",
                                         "rec.g", "rec.h", "pr.f", "pr.g", "pr.h", "small^" };
    static const char *const arrays[] = { "small", "large", "cards", "ints", "pb", "pc", "zp" };
    unsigned kind = no_pointers ? 0 : below(8);
    if (kind < 4) {
        variable();
    } else if (kind == 4) {
        say("%s", PICK(fixed));
    } else if (kind == 5) {
        say(one_in(2) ? "%s(%u)" : "%s(k)", PICK(arrays), below(8));
    } else {
        say("%s((", PICK(arrays));
        value(depth / 2, may_call);
        say(")&7)");
    }
}

static void call(unsigned depth)
{
    unsigned function = below(functions);
    bool outer = no_pointers;
    say("F%u(", function);
    for (unsigned i = 0; i < parameter_counts[function]; i++) {
        if (i > 0)
            say(",");
        bool computed = i < 2 && one_in(2);
        no_pointers = outer || computed || (!reckless && i > 1);
        if (computed)
            value(MIN(depth, 1), reckless && one_in(20));
        else if (one_in(3))
            number();
        else
            place(0, false);
    }
    no_pointers = outer;
    say(")");
}

static void operand(unsigned depth, bool may_call)
{
    if (one_in(10))
        say("-");
    if (depth > 0 && one_in(3)) {
        say("(");
        value(depth - 1, may_call);
        say(")");
    } else if (may_call && functions > 0 && one_in(5)) {
        call(depth);
    } else if (one_in(3)) {
        number();
    } else {
        place(depth, may_call);
    }
}

/* A plain or a computed value. As a factor or a bound, the cartridge gets some others wrong. */
static void factor(unsigned depth, bool may_call)
{
    if (one_in(3)) {
        say("(");
        operand(depth, may_call);
        say("+0)");
    } else if (one_in(2)) {
        number();
    } else {
        variable();
    }
}

static void tail(unsigned depth, bool may_call)
{
    static const char *const sums[] = { "+", "+", "-", "-", "&", "%", "!" };
    static const char *const products[] = { "*", "/", "MOD" };
    if (below(10) < 6) {
        say("%s", PICK(sums));
        operand(depth, may_call);
        return;
    }
    if (!one_in(3)) {
        say("%s", PICK(products));
        factor(depth, may_call);
        return;
    }
    say(one_in(2) ? "LSH" : "RSH");
    if (one_in(3))
        operand(0, false);
    else
        say("%u", below(one_in(2) ? 5 : 18));
}

/* The cartridge holds one result at a time, so only one operand calls. */
static void value(unsigned depth, bool may_call)
{
    unsigned count = depth == 0 ? 1 : 1 + below(3);
    unsigned caller = reckless ? below(count) : count - 1;
    operand(depth, may_call && (caller == 0 || reckless));
    for (unsigned i = 1; i < count; i++)
        tail(depth, may_call && (caller == i || reckless));
}

static void condition(unsigned depth, bool with_or)
{
    static const char *const signs[] = { "<", "<=", ">", ">=", "=", "#", "<>" };
    if (depth > 0 && one_in(3)) {
        bool parenthesised = with_or && one_in(2);
        say(parenthesised ? "(" : "");
        condition(depth - 1, with_or);
        say(with_or && !one_in(3) ? "OR" : "AND");
        condition(depth - 1, with_or);
        say(parenthesised ? ")" : "");
        return;
    }
    unsigned caller = no_pointers ? below(2) : 2;
    unsigned sign = below(COUNT_OF(signs));
    bool computed = sign >= 4 && !no_pointers;
    for (unsigned side = 0; side < 2; side++) {
        if (side == 1)
            say("%s", signs[sign]);
        if (with_or || (!computed && one_in(2))) {
            operand(0, caller == side && (!with_or || one_in(3)));
        } else {
            say("(");
            value(1, caller == side);
            say(computed ? "+0)" : ")");
        }
    }
}

static void test(void)
{
    no_pointers = one_in(2);
    if (one_in(8))
        value(1, true);
    else
        condition(no_pointers ? 2 : 1, no_pointers && one_in(2));
    no_pointers = false;
}

static void statements(unsigned depth, unsigned most);

static void branches(unsigned depth)
{
    say("IF");
    do {
        test();
        say("THEN");
        statements(depth, 2);
    } while (one_in(4) && (say("ELSEIF"), true));
    if (one_in(2)) {
        say("ELSE");
        statements(depth, 2);
    }
    say("FI");
}

static void loop(unsigned depth)
{
    unsigned kind = below(4);
    say("n%u=0", loops);
    if (kind == 0) {
        say("WHILE");
        test();
    } else if (kind > 1) {
        say("FOR");
        variable();
        say("=");
        value(below(2), true);
        say("TO");
        no_pointers = true;
        factor(1, false);
        if (one_in(3)) {
            say("STEP");
            factor(0, false);
        }
        no_pointers = false;
    }
    say("DO n%u==+1 IF n%u>%u THEN EXIT FI", loops, loops, 1 + below(4));
    loops++;
    statements(depth, 2);
    loops--;
    if (one_in(3)) {
        say("UNTIL");
        test();
    }
    say("OD");
}

static void library_call(void)
{
    static const char *const sources[] = { "\"\"", "\"7\"", "\" -312x\"", "\"rook\"", "t1", "t2" };
    const char *source = PICK(sources);
    const char *target = one_in(2) ? "t1" : "t2";
    switch (below(8)) {
    case 0:
        say("Str%c(", "BCI"[below(3)]);
        value(1, false);
        say(",%s)", target);
        break;
    case 1:
        say("SCopy(%s,%s)", target, source);
        break;
    case 2:
    case 3:
        say("%s(%s,%s,%u,%u)", one_in(2) ? "SCopyS" : "SAssign", target, source, below(7),
            below(9));
        break;
    case 4:
        say("i0=SCompare(%s,%s)", target, source);
        break;
    case 5:
        say("c1=Val%c(%s)", "BCI"[below(3)], source);
        break;
    case 6:
        say("MoveBlock(large+%u,large+%u,%u)", below(8), below(8), below(9));
        break;
    default:
        say("PokeC(small+%u,c0) b1=Peek(cards+%u) SetBlock(ints,%u,b2)", below(7), below(16),
            below(4));
    }
}

static void assignment(void)
{
    bool update = one_in(3);

    bool long_update = update && one_in(3);
    bool calls = !update && one_in(3);
    if (long_update)
        variable();
    else if (calls)
        say(one_in(2) ? "result" : "pc(k)");
    else
        place(one_in(4) ? 2 : 1, false);
    say(update ? "==" : "=");
    if (update)
        tail(long_update ? 1 : 0, false);
    if (long_update)
        tail(1, false);
    if (!update)
        value(below(one_in(4) ? 3 : 2), calls);
}

static void statements(unsigned depth, unsigned most)
{
    for (unsigned count = 1 + below(most); count > 0; count--) {
        unsigned kind = below(16);
        if (kind < 2 && depth > 0)
            branches(depth - 1);
        else if (kind < 4 && depth > 0)
            loop(depth - 1);
        else if (kind == 4)
            library_call();
        else if (kind == 5 && functions > 0)
            call(1);
        else if (kind == 6)
            say("k=%u pb=large+%u pc=cards+%u zp=small+%u", below(8), below(8), below(8), below(8));
        else
            assignment();
        end_row();
    }
}

static void list(const char *head, unsigned count, unsigned limit)
{
    say("%s=[", head);
    while (count-- > 0)
        say("%u", below(limit));
    say("]");
    end_row();
}

static void declarations(void)
{
    puts("TYPE Rec3=[BYTE f CARD g INT h]\n"
         "BYTE zb=$CB CARD zc=$CC\n"
         "SET $600=$E^ SET $E=$E6 SET $F=0\n"
         "BYTE POINTER zp CARD POINTER zw MODULE\n"
         "SET $E=$600^\n"
         "MODULE BYTE POINTER pb CARD POINTER pc INT POINTER pi Rec3 POINTER pr BYTE k=[3]");
    for (unsigned i = 0; i < 3; i++)
        printf("BYTE b%u=[%u] CARD c%u=[%u] INT i%u=[%u]\n", i, below(256), i, below(65536), i,
               below(65536));
    list("Rec3 rec", 5, 256);
    list("BYTE ARRAY small(16)", 16, 256);
    list("BYTE ARRAY large(300)", 16, 256);
    list("CARD ARRAY cards(12)", 12, 65536);
    list("INT ARRAY ints", 8, 65536);
    puts("BYTE ARRAY t1(40), t2(40) CARD sum, result=[0]\n"
         "PROC Mix(BYTE ARRAY from, BYTE size) BYTE at\n"
         " FOR at=1 TO size DO sum=(sum LSH 1)+(sum RSH 15)+from(at-1) OD RETURN\n"
         "PROC Show() Mix(@b0,36) Mix(large,16) Mix(cards,24) Mix(ints,16) Mix(@zb,3)\n"
         " Mix(t1,9) Mix(t2,9) Mix(@result,2) PrintCE(sum) RETURN");
}

static void function(void)
{
    static const char *const types[] = { "BYTE", "CARD", "INT" };
    parameters = parameter_counts[functions] = below(one_in(4) ? 7 : 4);
    say("%s FUNC F%u(", PICK(types), functions);
    for (unsigned i = 0; i < parameters; i++)
        say("%s a%u", PICK(types), i);
    say(") BYTE n0,n1");
    end_row();
    statements(1, 2);
    say("RETURN(");
    value(1, true);
    say(")");
    end_row();
    functions++;
    parameters = 0;
}

int main(int argc, char **argv)
{
    if (!take_seed(argc, argv))
        return 2;
    reckless = one_in(16);
    declarations();
    while (functions < FUNCTIONS)
        function();
    puts("PROC Main() BYTE n0,n1\n"
         " Graphics(0) zb=5 zc=300 sum=0 Zero(t1,40) Zero(t2,40)\n"
         " pb=large pc=cards pi=ints+2 pr=small+3 zp=small zw=ints+5");
    for (unsigned i = 0; i < SECTIONS; i++) {
        statements(2, 3);
        puts("Show()");
    }
    puts("PrintE(\"END\") DO OD");
    return 0;
}
