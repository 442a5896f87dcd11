#include "player/machine/program.h"

#include <string.h>

static int compare_places(const void *first, const void *second)
{
    const struct statement *a = first;
    const struct statement *b = second;
    return (a->place > b->place) - (a->place < b->place);
}

struct program program_read(const struct machine *machine)
{
    struct program program = { 0 };
    if (machine->family->program != NULL)
        machine->family->program(machine, &program);
    if (program.statements.count > 0)
        qsort(program.statements.items, program.statements.count, sizeof(struct statement),
              compare_places);
    return program;
}

void basic_program_free(struct program *program)
{
    VEC_FREE(&program->statements);
    arena_free(&program->arena);
}

void program_add(struct program *program, uint32_t place, struct buf *text)
{
    while (text->len > 0 && text->data[text->len - 1] == ' ')
        text->len--;
    const char *start = buf_str(text);
    start += strspn(start, " ");
    VEC_PUSH(&program->statements,
             (struct statement){ place, arena_copy(&program->arena, start, strlen(start)) });
    text->len = 0;
}

const struct statement *program_find(const struct program *program, uint32_t place)
{
    if (program->statements.count == 0)
        return NULL;
    return bsearch(&(struct statement){ .place = place }, program->statements.items,
                   program->statements.count, sizeof(struct statement), compare_places);
}

bool statement_is(const struct statement *statement, const char *keyword)
{
    size_t len = strlen(keyword);
    return strncmp(statement->text, keyword, len) == 0 && !is_letter(statement->text[len]);
}

bool program_uses(const struct program *program, const char *keyword)
{
    for (size_t i = 0; i < program->statements.count; i++) {
        if (statement_is(&program->statements.items[i], keyword))
            return true;
    }
    return false;
}

bool statement_varies(const struct statement *statement)
{
    static const char *const functions[] = {
        " RND", " INKEY$", " PEEK", " IN ", " USR", " POINT", " ATTR", " SCREEN$", " STICK",
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strstr(statement->text, functions[i]) != NULL)
            return true;
    }
    return strpbrk(statement->text, "abcdefghijklmnopqrstuvwxyz") != NULL;
}
