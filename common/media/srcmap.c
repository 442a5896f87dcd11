#include "common/media/srcmap.h"

#include <string.h>

struct srcmap_place srcmap_place(struct srcmap *map, struct span span)
{
    uint32_t file = 0;
    while (file < map->files.count && strcmp(map->files.items[file], span.source->name) != 0)
        file++;
    if (file == map->files.count)
        VEC_PUSH(&map->files, span.source->name);
    return (struct srcmap_place){ file, span_position(span) };
}

void srcmap_free(struct srcmap *map)
{
    VEC_FREE(&map->files);
    VEC_FREE(&map->statements);
    VEC_FREE(&map->code);
    VEC_FREE(&map->routines);
    VEC_FREE(&map->variables);
}

const char *srcmap_path(struct arena *arena, const char *media_path)
{
    return arena_printf(arena, "%s.map", media_path);
}

const struct srcmap_place *srcmap_find_statement(const struct srcmap *map, unsigned line,
                                                 unsigned statement)
{
    const struct srcmap_statement *best = NULL;
    for (size_t i = 0; i < map->statements.count; i++) {
        const struct srcmap_statement *entry = &map->statements.items[i];
        if (entry->line == line &&
            (best == NULL || (entry->statement > best->statement && entry->statement <= statement)))
            best = entry;
    }
    return best != NULL ? &best->place : NULL;
}

const struct srcmap_place *srcmap_find_code(const struct srcmap *map, uint16_t address)
{
    for (size_t i = 0; i < map->code.count; i++) {
        const struct srcmap_code *code = &map->code.items[i];
        if (address >= code->address && address - code->address < code->size)
            return &code->place;
    }
    return NULL;
}

const struct srcmap_routine *srcmap_find_routine(const struct srcmap *map, uint16_t address)
{
    for (size_t i = 0; i < map->routines.count; i++) {
        const struct srcmap_routine *routine = &map->routines.items[i];
        if (address >= routine->address && address - routine->address < routine->size)
            return routine;
    }
    return NULL;
}

const struct srcmap_variable *srcmap_find_global(const struct srcmap *map, const char *name,
                                                 size_t len)
{
    for (size_t i = 0; i < map->variables.count; i++) {
        const struct srcmap_variable *variable = &map->variables.items[i];
        if (variable->routine == NULL && is_word(name, len, variable->name))
            return variable;
    }
    return NULL;
}
