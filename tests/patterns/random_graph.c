#include "patterns/random_graph.h"

#include "run/graph_statement.h"
#include "run/statement.h"
#include "support/testing.h"

enum { VERTEX_TABLES = 2, TABLE_COUNT = 5, MOST_COLUMNS = 9, MATCHER_STEPS = 40000 };

typedef struct Shape {
    const char *name, *labels;
    size_t source, destination; /* Indexes of vertex tables. */
    size_t most_rows;
} Shape;

static const Shape shapes[TABLE_COUNT] = {
    {"u", "LABEL A PROPERTIES (id, n, t) LABEL C PROPERTIES (n)", .most_rows = 5},
    {"w", "LABEL B PROPERTIES (id, n, t, x) LABEL C PROPERTIES (n)", .most_rows = 2},
    {"r", "LABEL R PROPERTIES (id, n, t, c) LABEL L NO PROPERTIES", 0, 0, 8},
    {"s", "LABEL S PROPERTIES (id, n, t, c, x) LABEL L NO PROPERTIES", 0, 1, 3},
    {"z", "LABEL Z PROPERTIES (id, n, t, c)", 1, 0, 2}};

/* A vertex's key is (k1, k2). An edge goes from (k1, k2) to (d1, d2). */
static const char *const column_names[MOST_COLUMNS] = {"id", "n",  "t",  "x", "k1",
                                                       "k2", "d1", "d2", "c"};

static size_t column_count(size_t table)
{
    return table < VERTEX_TABLES ? 6 : MOST_COLUMNS;
}

static bool is_text(const RandomGraph *graph, size_t column)
{
    return column == 2 || (graph->text_keys && (column == 4 || column == 6));
}

static const char *small_number(RandomGraph *graph, size_t bound)
{
    return text_format(graph->script.arena, "%zu", random_below(graph->random, bound));
}

/* The key of the vertex at `index`, or by chance a broken one. */
static void make_key(RandomGraph *graph, size_t index, bool may_be_null, Cell key[2])
{
    static const char *const texts[] = {"a", "A", "b", "a ", "c", "d", "e"};
    static const char *const numbers[] = {"1", "11", "0", "-1", "4000000000", "5", "6"};
    size_t first = graph->composite_keys ? index / 2 : index;
    key[0] = cell_of((graph->text_keys ? texts : numbers)[first]);
    key[1] = cell_of(index % 2 ? "11" : "1");
    if (may_be_null && random_chance(graph->random, 6))
        key[random_below(graph->random, 2)] = cell_of(NULL);
}

static void make_end(RandomGraph *graph, size_t table, Cell key[2])
{
    bool may_dangle = !graph->enforced && random_chance(graph->random, 25);
    make_key(graph, random_below(graph->random, graph->vertex_counts[table] + may_dangle), true,
             key);
}

static void make_row(RandomGraph *graph, size_t table, size_t index, Cell row[MOST_COLUMNS])
{
    static const char *const texts[] = {"p", "q", "P", "pq", NULL};
    row[0] = cell_of(text_format(graph->script.arena, "%zu", ++graph->next_id));
    row[1] = cell_of(random_chance(graph->random, 15) ? NULL : small_number(graph, 4));
    row[2] = cell_of(texts[random_below(graph->random, COUNT_OF(texts))]);
    row[3] = cell_of(small_number(graph, 3));
    if (table >= VERTEX_TABLES) {
        make_end(graph, shapes[table].source, row + 4);
        make_end(graph, shapes[table].destination, row + 6);
        row[8] = cell_of(small_number(graph, 6));
    } else {
        bool repeats = !graph->enforced && random_chance(graph->random, 8);
        make_key(graph, repeats ? 0 : index, !graph->enforced, row + 4);
    }
}

static const char *insert_text(const RandomGraph *graph, size_t table, const Cell *row)
{
    Buf sql = {.arena = graph->script.arena};
    buf_format(&sql, "INSERT INTO %s VALUES (", shapes[table].name);
    for (size_t i = 0; i < column_count(table); i++) {
        const char *quote = row[i].text && is_text(graph, i) ? "'" : "";
        buf_format(&sql, "%s%s%s%s", i ? ", " : "", quote, row[i].text ? row[i].text : "NULL",
                   quote);
    }
    buf_char(&sql, ')');
    return buf_text(&sql);
}

static const char *key_text(const RandomGraph *graph, char letter)
{
    return graph->composite_keys ? text_format(graph->script.arena, "(%c1, %c2)", letter, letter)
                                 : text_format(graph->script.arena, "(%c1)", letter);
}

static const char *create_text(const RandomGraph *graph, size_t table)
{
    const Shape *shape = &shapes[table];
    const char *key = key_text(graph, 'k');
    Buf sql = {.arena = graph->script.arena};
    buf_format(&sql, "CREATE TABLE %s (", shape->name);
    for (size_t i = 0; i < column_count(table); i++)
        buf_format(&sql, "%s%s %s", i ? ", " : "", column_names[i],
                   is_text(graph, i) ? "VARCHAR(9)" : "BIGINT");
    if (graph->enforced && table < VERTEX_TABLES)
        buf_format(&sql, ", PRIMARY KEY %s%s", key,
                   graph->text_keys || graph->composite_keys ? "" : ", UNIQUE (id)");
    else if (graph->enforced)
        buf_format(
            &sql,
            ", PRIMARY KEY (id), FOREIGN KEY %s REFERENCES %s %s, FOREIGN KEY %s REFERENCES %s %s",
            key, shapes[shape->source].name, key, key_text(graph, 'd'),
            shapes[shape->destination].name, key);
    buf_char(&sql, ')');
    return buf_text(&sql);
}

static void record(Context *cx, RandomGraph *graph, const char *sql, bool run)
{
    buf_format(&graph->script, "%s;\n", sql);
    if (run)
        rows_collect(cx, statement_run(graph->session, cx,
                                       (Statement){sql, strlen(sql), test_span(cx, sql)}));
    assert_ok(cx);
}

static void create_table(Context *cx, RandomGraph *graph, size_t table, size_t row_count)
{
    ResultColumn columns[MOST_COLUMNS];
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        columns[i] = (ResultColumn){
            column_names[i],
            is_text(graph, i) ? type_of(TYPE_TEXT) : (Type){.kind = TYPE_INTEGER, .precision = 64}};
    Table rows = {columns, column_count(table)};
    record(cx, graph, create_text(graph, table), graph->enforced);
    Cell row[MOST_COLUMNS];
    for (size_t i = 0; i < row_count; i++) {
        if (i == 0 || graph->enforced || !random_chance(graph->random, 6))
            make_row(graph, table, i, row);
        table_add_row(cx->arena, &rows, row);
        record(cx, graph, insert_text(graph, table, row), graph->enforced);
    }
    if (!graph->enforced)
        engine_load_table(session_connection(graph->session), cx,
                          (TableName){.name = shapes[table].name}, &rows);
}

static void define(Context *cx, RandomGraph *graph)
{
    const char *key = key_text(graph, 'k');
    Buf sql = {.arena = cx->arena};
    buf_add(&sql, "CREATE OR REPLACE PROPERTY GRAPH g VERTEX TABLES (");
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        const Shape *shape = &shapes[i];
        buf_add(&sql, i == VERTEX_TABLES ? ") EDGE TABLES (" : i ? ", " : "");
        if (i < VERTEX_TABLES)
            buf_format(&sql, "\n  %s KEY %s %s", shape->name, key, shape->labels);
        else
            buf_format(&sql,
                       "\n  %s%s SOURCE KEY %s REFERENCES %s DESTINATION KEY %s REFERENCES %s %s",
                       shape->name, random_chance(graph->random, 50) ? " KEY (id)" : "", key,
                       shapes[shape->source].name, key_text(graph, 'd'),
                       shapes[shape->destination].name, shape->labels);
    }
    buf_char(&sql, ')');
    const char *text = buf_text(&sql);
    graph_statement_run(session_graphs(graph->session), cx,
                        lexer_start(text, sql.length, test_span(cx, text)), true);
    record(cx, graph, text, false);
}

RandomGraph random_graph_create(Context *cx, Session *session, Random *random)
{
    Connection *connection = session_connection(session);
    const char *dialect = dialect_name(engine_dialect(connection));
    RandomGraph graph = {session, random, .script = {.arena = cx->arena}};
    graph.text_keys = random_chance(random, 30);
    graph.composite_keys = random_chance(random, 30);
    graph.enforced = random_chance(random, 30) &&
                     (text_equal(dialect, "duckdb") || text_equal(dialect, "postgres"));
    engine_begin_scratch(connection, cx);
    session_forget(session);
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        size_t most = shapes[i].most_rows, count = most - random_below(random, most / 2 + 1);
        if (i < VERTEX_TABLES)
            graph.vertex_counts[i] = count;
        create_table(cx, &graph, i, i >= VERTEX_TABLES && random_chance(random, 8) ? 0 : count);
    }
    session_forget(session);
    define(cx, &graph);
    return graph;
}

void random_graph_write(Context *cx, RandomGraph *graph)
{
    if (!engine_is_embedded(session_connection(graph->session)))
        return;
    graph->tables = (Map){0};
    size_t first = graph->enforced ? VERTEX_TABLES : 0;
    size_t table = first + random_below(graph->random, TABLE_COUNT - first);
    size_t id = 1 + random_below(graph->random, graph->next_id);
    const char *name = shapes[table].name;
    Cell row[MOST_COLUMNS];
    make_row(graph, table, random_below(graph->random, shapes[0].most_rows), row);
    const char *const writes[] = {
        insert_text(graph, table, row),
        text_format(cx->arena, "UPDATE %s SET n = 3 - n WHERE id <= %zu", name, id),
        text_format(cx->arena, "DELETE FROM %s WHERE id %% 5 = %zu", name, id % 5)};
    record(cx, graph, writes[random_below(graph->random, COUNT_OF(writes))], true);
}

static const Table *read_table(void *data, Context *cx, TableName name)
{
    RandomGraph *graph = data;
    Arena *arena = graph->script.arena;
    const Table *table = map_get(&graph->tables, name.name);
    MatchSource engine = match_source_of(graph->session);
    if (!table && (table = engine.read_table(engine.data, &(Context){arena, cx->diags}, name)))
        map_put(arena, &graph->tables, text_copy(arena, name.name), table);
    return table;
}

MatchSource random_graph_source(RandomGraph *graph)
{
    return (MatchSource){match_source_of(graph->session).graphs, read_table, graph, MATCHER_STEPS};
}
