#include "patterns/random_query.h"

#include "patterns/random_path.h"

static void write_rows(Generator *generator, size_t path_count)
{
    Writer *writer = &generator->writer;
    bool per_step = rarely(generator, 50);
    add(generator, per_step ? " ONE ROW PER STEP (i1, i2, i3)" : " ONE ROW PER VERTEX (i1)");
    if (path_count > 1)
        add(generator, rarely(generator, 40) ? " IN (P1, P0)" : " IN (P1)");
    static const char *const names[] = {"i1", "i2", "i3"};
    for (size_t i = 0; i < (per_step ? COUNT_OF(names) : 1); i++)
        vec_push(writer->out.arena, &writer->variables,
                 (Declared){names[i], .is_edge = i == 1, .paths = EVERY_PATH});
    add(generator,
        per_step ? " COLUMNS (i2.id AS iterated, ELEMENT_NUMBER(i3) AS place, i3.id AS next_id, "
                 : " COLUMNS (i1.id AS iterated, ELEMENT_NUMBER(i1) AS place, ");
    add(generator, rarely(generator, 30) ? "PATH_NAME() AS path_name, " : "");
}

/* What stands around the GRAPH_TABLE. Its columns are c0 and c1, which are numbers, and more. */
typedef struct Wrapper {
    const char *select, *tail;
    const char *free_column; /* One whose values an implementation chooses. */
} Wrapper;

static const Wrapper wrappers[] = {
    {"t.*", ""},
    {"COUNT(*) AS k", ""},
    {"COUNT(DISTINCT c1) AS k", ""},
    {"c0, COUNT(*) AS k, SUM(c1) AS total", " GROUP BY c0"},
    {"MIN(c1) AS low, MAX(c0) AS high, COUNT(c1) AS k", ""},
    {"DISTINCT c0, c1", ""},
    {"c1", " WHERE c0 > 2"},
    {"c0, c1", " ORDER BY c1 DESC NULLS LAST, c0 NULLS LAST LIMIT 3"},
    {"COUNT(DISTINCT f) AS k, COUNT(f) AS bound", "", "ELEMENT_ID($x) AS f, "},
    {"COUNT(*) AS k", " GROUP BY f", "MATCHNUM() AS f, "},
    {"COUNT(*) AS k", " GROUP BY f", "VERTICES(P0) AS f, "},
    {"COUNT(*) AS k", " GROUP BY f", "EDGES(P0) AS f, "}};

static void write_columns(Generator *generator, const Wrapper *wrapper)
{
    Writer *writer = &generator->writer;
    if (wrapper->free_column)
        write_or_else(writer, wrapper->free_column, "0 AS f, ");
    write_or_else(writer, "$v.id AS c0, $x.id AS c1", "0 AS c0, 1 AS c1");
    add(generator, rarely(generator, 50) ? ", PATH_LENGTH(P0) AS hops" : "");
    for (unsigned i = 2; rarely(generator, i < 5 ? 60 : 0); i++) {
        add(generator, rarely(generator, 30) ? ", $t" : ", $n");
        buf_format(&generator->writer.out, " AS c%u", i);
    }
    add(generator, ")");
}

RandomQuery random_query(Choices *choices)
{
    Generator generator = {{choices, {.arena = choices->arena}, .first_group = SIZE_MAX}, choices};
    Writer *writer = &generator.writer;
    const Wrapper *wrapper = rarely(&generator, 40) ? &choose_from(choices, wrappers) : wrappers;
    /* Free values may start anew for each outer row. */
    writer->has_outer_row = !wrapper->free_column && rarely(&generator, 5);
    generator.one_label = rarely(&generator, 55);
    generator.pins_ends = generator.one_label && rarely(&generator, 25);
    generator.edges_left = 1 + choose(choices, rarely(&generator, 10) ? 8 : 3);
    buf_format(&writer->out, "SELECT %s FROM %sGRAPH_TABLE (g MATCH ", wrapper->select,
               writer->has_outer_row ? "u AS o, " : "");
    size_t path_count = write_paths(&generator);

    /* A condition in one path may read which of its tied paths another has chosen. */
    bool reads_across = path_count > 1 && strstr(buf_text(&writer->out), " WHERE ");

    writer->readable_paths = EVERY_PATH;
    writer->first_group = 0;
    writer->endpoints_only = generator.selective_paths && rarely(&generator, 40);
    bool has_where = rarely(&generator, 25), unnests = rarely(&generator, 10);
    if (has_where)
        add(&generator, rarely(&generator, 10) ? " WHERE PATH_LENGTH(P0) $= $d" : " WHERE $c");
    if (unnests)
        write_rows(&generator, path_count);
    else
        add(&generator, " COLUMNS (");
    write_columns(&generator, wrapper);
    buf_format(&writer->out, ") AS t%s", wrapper->tail);
    return (RandomQuery){buf_text(&writer->out), wrapper == wrappers,
                         wrapper == wrappers && !has_where && !reads_across && !unnests &&
                             !generator.different_edges};
}
