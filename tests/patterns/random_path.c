#include "patterns/random_path.h"

#define ANONYMOUS SIZE_MAX /* In place of the index of a variable. */

enum { MOST_PATHS = 3, MOST_NESTING = 3 };

/* Where in a path pattern the generator is. */
typedef struct Place {
    unsigned block, nesting;
    bool no_quantifiers, restricted, must_be_bounded;
} Place;

static const char *const modes[] = {"TRAIL ", "ACYCLIC ", "SIMPLE "};

static void write_path_term(Generator *generator, Place place);

static bool grows(Generator *generator, size_t percent)
{
    return generator->edges_left > 0 && rarely(generator, percent);
}

static bool may_repeat(const Generator *generator, const Declared *earlier, Declared wanted)
{
    if (earlier->is_edge != wanted.is_edge || earlier->block != wanted.block || earlier->is_hidden)
        return false;
    bool is_shared = earlier->paths & ~generator->path;
    bool inner_there = !earlier->is_endpoint && (earlier->paths & generator->selective_paths);
    bool inner_here = !wanted.is_endpoint && (generator->path & generator->selective_paths);
    return !is_shared || !(inner_there || inner_here);
}

/* Returns the index of a new variable, or by chance that of one which may be repeated here. */
static size_t declare(Generator *generator, Declared wanted, size_t repeat_percent)
{
    Writer *writer = &generator->writer;
    if (writer->variables.count > 0 && rarely(generator, repeat_percent)) {
        size_t index = choose(generator->choices, writer->variables.count);
        if (may_repeat(generator, &writer->variables.items[index], wanted)) {
            writer->variables.items[index].paths |= generator->path;
            return index;
        }
    }
    wanted.name =
        text_format(writer->out.arena, "%c%u", wanted.is_edge ? 'e' : 'v', ++generator->names);
    wanted.paths = generator->path;
    vec_push(writer->out.arena, &writer->variables, wanted);
    return writer->variables.count - 1;
}

/* fill = [variable] [IS label] [WHERE condition] */
static void write_fill(Generator *generator, Declared *variable, bool is_edge)
{
    Writer *writer = &generator->writer;
    bool labelled = generator->one_label || rarely(generator, 25);
    if (variable) {
        add(generator, variable->name);
        variable->is_labelled |= labelled;
    }
    if (generator->one_label)
        add(generator, is_edge ? " IS R" : " IS A");
    else if (labelled)
        add(generator, is_edge ? " IS $R" : " IS $A");
    writer->own = variable ? variable->name : NULL;
    if (rarely(generator, variable ? 14 : 2))
        add(generator, " WHERE $c");
    writer->own = NULL;
}

static Declared *maybe_declare(Generator *generator, Place place, bool is_edge)
{
    if (!rarely(generator, 60))
        return NULL;
    size_t index =
        declare(generator, (Declared){.is_edge = is_edge, .block = place.block}, is_edge ? 6 : 18);
    return &generator->writer.variables.items[index];
}

static void write_vertex(Generator *generator, Declared *variable)
{
    add(generator, "(");
    write_fill(generator, variable, false);
    add(generator, ")");
}

static void write_edge(Generator *generator, Place place, const char *inner_quantifier)
{
    static const char *const arrows[][2] = {{"-", "->"}, {"-", "->"}, {"-", "->"},
                                            {"<-", "-"}, {"-", "-"},  {"<-", "->"}};
    static const char *const costs[] = {"c + 1", "c", "c * 0.5", "id"};
    const char *const *arrow = choose_from(generator->choices, arrows);
    Declared *variable = maybe_declare(generator, place, true);
    generator->edges_left -= generator->edges_left > 0;
    add(generator, arrow[0]);
    add(generator, "[");
    write_fill(generator, variable, true);
    if (generator->by_cost && variable && (!generator->has_cost || rarely(generator, 70)))
        buf_format(&generator->writer.out, " COST %s.%s", variable->name,
                   choose_from(generator->choices, costs));
    else if (generator->by_cost && !generator->has_cost)
        add(generator, " COST 2");
    generator->has_cost = true;
    add(generator, "]");
    add(generator, inner_quantifier);
    add(generator, arrow[1]);
}

static void hide_from(Generator *generator, size_t first, bool hidden)
{
    for (size_t i = first; i < generator->writer.variables.count; i++)
        generator->writer.variables.items[i].is_hidden = hidden;
}

/* alternatives = term {(| or |+|) term} */
static void write_alternatives(Generator *generator, Place place)
{
    const char *bar = rarely(generator, 35) ? " |+| " : " | ";
    bool same_names = rarely(generator, 50);
    size_t first = generator->writer.variables.count, count = 2 + grows(generator, 10);
    unsigned names = generator->names, most_names = names;
    place.no_quantifiers |= same_names;
    for (size_t i = 0; i < count; i++) {
        add(generator, i > 0 ? bar : "");
        generator->names = same_names ? names : most_names;
        place.block = ++generator->blocks;
        write_path_term(generator, place);
        hide_from(generator, first, true);
        if (generator->names > most_names)
            most_names = generator->names;
    }
    generator->names = most_names;
    hide_from(generator, first, false);
}

/* subpath = ( [mode] (term | alternatives) [WHERE condition] ) */
static void write_subpath(Generator *generator, Place place)
{
    Writer *writer = &generator->writer;
    size_t first = writer->variables.count;
    bool has_where = rarely(generator, 25);
    add(generator, " (");
    if (rarely(generator, 20)) {
        add(generator, choose_from(generator->choices, modes));
        place.restricted = true;
    }
    place.nesting++;
    place.must_be_bounded |= has_where;
    if (grows(generator, 35))
        write_alternatives(generator, place);
    else
        write_path_term(generator, place);
    writer->first_group = first;
    add(generator, has_where ? " WHERE $c)" : ")");
    writer->first_group = SIZE_MAX;
}

static void write_primary(Generator *generator, Place place, size_t subpath_percent)
{
    if (place.nesting < MOST_NESTING && rarely(generator, subpath_percent))
        write_subpath(generator, place);
    else
        write_edge(generator, place, "");
}

static void write_quantified(Generator *generator, Place place)
{
    static const char *const bounded[] = {"{1,2}", "{0,1}", "{2}",   "{,2}", "{1,3}",
                                          "{2,3}", "{1}",   "{1,4}", "{0,5}"};
    static const char *const unbounded[] = {"+", "*", "{2,}", "+"};
    bool is_finite = place.restricted ||
                     (!place.must_be_bounded && (generator->different_edges ||
                                                 (generator->path & generator->selective_paths)));
    size_t first = generator->writer.variables.count;
    const char *quantifier = is_finite && rarely(generator, 60)
                                 ? choose_from(generator->choices, unbounded)
                                 : choose_from(generator->choices, bounded);
    place.block = ++generator->blocks;
    place.no_quantifiers = true;
    if (rarely(generator, 8)) {
        write_edge(generator, place, quantifier);
    } else {
        write_primary(generator, place, 35);
        add(generator, quantifier);
    }
    for (size_t i = first; i < generator->writer.variables.count; i++)
        generator->writer.variables.items[i].is_group = true;
}

/* term = [vertex] factor {[vertex] factor} [vertex]. Only its first factor is sure to hold an edge.
 */
static void write_path_term(Generator *generator, Place place)
{
    size_t vertex_percent = place.nesting ? 35 : 0;
    bool first = true;
    do {
        if (rarely(generator, first ? vertex_percent : 100))
            write_vertex(generator, maybe_declare(generator, place, false));
        if (!place.no_quantifiers && rarely(generator, place.nesting ? 30 : 55)) {
            write_quantified(generator, place);
        } else if ((!first || !place.nesting) && rarely(generator, 12)) {
            Place optional = place;
            optional.block = ++generator->blocks;
            optional.no_quantifiers |= !rarely(generator, 15);
            write_primary(generator, optional, 50);
            add(generator, "?");
        } else {
            write_primary(generator, place, 25);
        }
        first = false;
    } while (grows(generator, place.nesting ? 20 : 30));
    if (rarely(generator, vertex_percent))
        write_vertex(generator, maybe_declare(generator, place, false));
}

typedef struct Prefix {
    const char *selector, *mode, *groups;
} Prefix;

static Prefix choose_prefix(Generator *generator, size_t selector_percent)
{
    static const Prefix selectors[] = {
        {"ANY SHORTEST "}, {"ANY SHORTEST "}, {"ALL SHORTEST "},
        {"ALL SHORTEST "}, {"ANY "},          {"ANY 2 "},
        {"SHORTEST 2 "},   {"SHORTEST 3 "},   {"SHORTEST 2 ", .groups = "GROUPS "},
        {"ANY CHEAPEST "}, {"ANY CHEAPEST "}, {"CHEAPEST 2 "}};
    Prefix prefix = rarely(generator, selector_percent) ? choose_from(generator->choices, selectors)
                                                        : (Prefix){0};
    prefix.mode = rarely(generator, 30) ? choose_from(generator->choices, modes) : NULL;
    return prefix;
}

static void write_prefix(Generator *generator, Prefix prefix)
{
    add(generator, prefix.selector ? prefix.selector : "");
    add(generator, prefix.mode ? prefix.mode : "");
    add(generator, prefix.groups ? prefix.groups : "");
}

static void write_pinned_vertex(Generator *generator, const Declared *variable)
{
    buf_format(&generator->writer.out, "(%s IS A WHERE %s.id = %zu)", variable->name,
               variable->name, 1 + choose(generator->choices, 4));
}

static void write_endpoint(Generator *generator, size_t variable, bool may_be_omitted)
{
    if (variable != ANONYMOUS && generator->pins_ends && rarely(generator, 75))
        write_pinned_vertex(generator, &generator->writer.variables.items[variable]);
    else if (variable != ANONYMOUS)
        write_vertex(generator, &generator->writer.variables.items[variable]);
    else if (!may_be_omitted || rarely(generator, 50))
        write_vertex(generator, NULL);
}

/* The endpoints are declared first, so that conditions may look to their right. */
static void write_path(Generator *generator, size_t index, Prefix prefix)
{
    Writer *writer = &generator->writer;
    generator->path = 1U << index;
    generator->selective_paths |= prefix.selector ? generator->path : 0;
    generator->by_cost = prefix.selector && strstr(prefix.selector, "CHEAPEST");
    generator->has_cost = false;
    writer->readable_paths = prefix.selector ? generator->path : EVERY_PATH;
    Declared endpoint = {.is_endpoint = true, .is_labelled = generator->one_label};
    size_t first = rarely(generator, 6) ? ANONYMOUS : declare(generator, endpoint, 85);
    size_t last =
        rarely(generator, 10) ? ANONYMOUS : declare(generator, endpoint, index > 0 ? 30 : 8);
    bool has_edges = !rarely(generator, 3);
    write_endpoint(generator, first, has_edges);
    if (has_edges)
        write_path_term(generator, (Place){.restricted = prefix.mode != NULL});
    write_endpoint(generator, last, has_edges);
}

size_t write_paths(Generator *generator)
{
    size_t count = 1;
    while (count < MOST_PATHS && count < generator->edges_left && rarely(generator, 20))
        count++;
    Prefix keep = rarely(generator, 6) ? choose_prefix(generator, 70) : (Prefix){0};
    bool keeps = keep.selector || keep.mode;
    generator->different_edges = rarely(generator, 8);
    add(generator, generator->different_edges ? "DIFFERENT EDGES " : "");
    for (size_t i = 0; i < count; i++) {
        Prefix prefix = keeps ? keep : choose_prefix(generator, 40);
        if (generator->pins_ends && !keeps && rarely(generator, 70))
            prefix = (Prefix){"ANY SHORTEST ", prefix.mode};
        buf_format(&generator->writer.out, "%sP%zu = ", i > 0 ? ", " : "", i);
        write_prefix(generator, keeps ? (Prefix){0} : prefix);
        write_path(generator, i, prefix);
    }
    if (keeps) {
        add(generator, " KEEP ");
        write_prefix(generator, keep);
    }
    return count;
}
