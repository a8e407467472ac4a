#include "run/metrics.h"

#include <time.h>

#include "engine/duckdb.h"
#include "graph/query.h"
#include "run/graph_store.h"
#include "run/key_check.h"
#include "run/model_graph.h"

/* What the planner's callbacks need. `session` may be NULL, and they are then not given. */
typedef struct Target {
    Session *session;
    const Dialect *dialect;
} Target;

static Select *lower_graph(Context *cx, const DataObject *object, void *data)
{
    const Target *target = data;
    GraphStore *store = session_graphs(target->session);
    Lexer text = lexer_start(object->code, strlen(object->code), object->code_span);
    return graph_query_lower(cx, text, graph_store_catalog(store), graph_store_finder(store),
                             target->dialect);
}

static void declare_columns(Context *cx, const DataObject *object, void *data)
{
    const Target *target = data;
    VEC(ColumnInfo) columns = {0};
    for (size_t i = 0; i < object->columns.count; i++) {
        const Column *column = object->columns.items[i];
        if (column->code)
            vec_push(cx->arena, &columns, (ColumnInfo){column->code, column->type});
    }
    engine_declare_columns(session_connection(target->session),
                           (TableName){object->database, object->schema, object->code},
                           columns.items, columns.count);
}

/* The engine's rules for a zone are those that will apply to the rows. */
static bool ask_local_time(Context *cx, const char *zone, Moment instant, Moment *out, void *data)
{
    const Target *target = data;
    Arena *arena = cx->arena;
    Connection *connection = session_connection(target->session);
    Select *select = select_new(arena);
    select_add_output(arena, select, "local",
                      expr_call(arena, FN_TO_ZONE, expr_moment(arena, TYPE_TIMESTAMP_TZ, instant),
                                expr_text(arena, zone)));
    const char *sql = context_ok(cx)
                          ? dialect_print(cx, engine_dialect(connection), select, (PrintOptions){0})
                          : NULL;
    const Table *answer = sql ? rows_collect(cx, engine_query(connection, cx, sql)) : NULL;
    const char *text = answer && answer->row_count == 1 ? table_row(answer, 0)->text : NULL;
    ParsedMoment parsed;
    if (!text || !moment_parse(text, &parsed))
        return false;
    *out = parsed.local;
    return true;
}

static const Dialect *choose_dialect(const Query *query, Session *session, MetricsOptions options)
{
    if (options.dialect)
        return options.dialect;
    if (session)
        return engine_dialect(session_connection(session));
    const char *name = query->model->settings.default_dialect;
    return dialect_find(name ? name : "postgres");
}

static PlanOptions plan_options(Target *target, MetricsOptions options)
{
    PlanOptions planning = {
        .economies_off = options.rewrites_off & ((1U << ECONOMY_BITS) - 1),
        .explain = options.explain,
        .can_unnest = dialect_can(target->dialect, CAN_UNNEST),
        /* So that a test on one engine meets the subtotals of the others too. */
        .can_grouping_sets =
            dialect_can(target->dialect, CAN_GROUPING_SETS) && !options.rewrite_wherever_valid,
        .now = options.has_now ? options.now : (Moment)time(NULL) * MICROS_PER_SECOND,
        .now_is_pinned = options.has_now,
        .data = target,
    };
    if (target->session) {
        planning.catalog = engine_catalog(session_connection(target->session));
        planning.lower_graph = lower_graph;
        planning.local_time = ask_local_time;
        planning.will_find_table = declare_columns;
    }
    return planning;
}

static void add_names(Buf *out, unsigned bits, const char *(*name_of)(unsigned bit))
{
    for (unsigned bit = 1; bit; bit <<= 1)
        if (bits & bit)
            buf_format(out, "%s%s", out->length ? ", " : "", name_of(bit));
}

static const char *explain(Arena *arena, const CompiledQuery *compiled)
{
    Buf names = {.arena = arena};
    add_names(&names, compiled->plan->economies_used, economy_name);
    add_names(&names, compiled->rewrites_used, rewrite_name);
    return text_format(arena, "%sRewrites: %s\n", compiled->plan->explanation,
                       names.length ? buf_text(&names) : "none");
}

static RewriteOptions rewrite_options(Session *session, MetricsOptions options)
{
    Connection *connection = session ? session_connection(session) : NULL;
    RewriteSet off = options.rewrites_off >> ECONOMY_BITS;
    if (!connection || !engine_is_embedded(connection) ||
        options.dialect != engine_dialect(connection))
        off |= DUCKDB_REWRITES;
    if (!dialect_can(options.dialect, CAN_MATERIALIZE))
        off |= REWRITE_SHARED_SUMMARY | REWRITE_SHARED_ROWS;
    return (RewriteOptions){connection ? engine_catalog(connection) : NULL, off,
                            options.rewrite_wherever_valid};
}

/* Accepts a NULL plan. */
static const CompiledQuery *print_plan(Context *cx, Plan *plan, Session *session,
                                       MetricsOptions options, bool exported)
{
    CompiledQuery *compiled = plan ? arena_new(cx->arena, CompiledQuery) : NULL;
    if (!compiled)
        return NULL;
    compiled->dialect = options.dialect;
    compiled->plan = plan;
    compiled->rewrites_used =
        rewrite_statement(cx->arena, plan->select, rewrite_options(session, options));
    if (!context_ok(cx))
        return NULL;
    /* SET counts as a write. */
    bool may_be_set = session && duck_write_count(session_connection(session)) > 0;
    compiled->sql = dialect_print(cx, options.dialect, plan->select,
                                  (PrintOptions){.compact = options.compact,
                                                 .user_session = may_be_set,
                                                 .exported = exported});
    compiled->explanation = options.explain ? explain(cx->arena, compiled) : NULL;
    return context_ok(cx) ? compiled : NULL;
}

const CompiledQuery *metrics_compile(Context *cx, const Query *query, Session *session,
                                     MetricsOptions options)
{
    options.dialect = choose_dialect(query, session, options);
    if (!options.dialect) {
        diag_error(cx, "UNSUPPORTED_DIALECT", NO_SPAN, "there is no dialect \"%s\"",
                   query->model->settings.default_dialect);
        return NULL;
    }
    if (session && !model_graphs_declare(session, cx, query->model))
        return NULL;
    Target target = {session, options.dialect};
    PlanOptions planning = plan_options(&target, options);
    return print_plan(cx, plan_query(cx, query, &planning), session, options, true);
}

Plan *metrics_plan(Context *cx, const Query *query, Session *session, MetricsOptions options)
{
    Target target = {session, engine_dialect(session_connection(session))};
    PlanOptions planning = plan_options(&target, options);
    /* This plan runs now, so today is the model's and not the engine's. */
    planning.now_is_pinned = true;
    Plan *plan = plan_query(cx, query, &planning);
    return plan && (options.trust_keys || key_check(cx, session, query, plan, &planning)) ? plan
                                                                                          : NULL;
}

/* An engine may have shortened the names. */
static Rows *with_plan_names(Arena *arena, Rows *rows, const Plan *plan)
{
    ResultColumn *columns = arena_copy(arena, rows->columns, rows->column_count * sizeof *columns);
    if (!columns)
        return NULL;
    for (size_t i = 0; i < rows->column_count && i < plan->columns.count; i++)
        columns[i].name = plan->columns.items[i].name;
    rows->columns = columns;
    return rows;
}

Rows *metrics_execute(Context *cx, const Query *query, Session *session, MetricsOptions options,
                      const CompiledQuery **compiled)
{
    Connection *connection = session_connection(session);
    options.dialect = engine_dialect(connection);
    bool has_graphs = model_graphs_declare(session, cx, query->model);
    const CompiledQuery *result = print_plan(
        cx, has_graphs ? metrics_plan(cx, query, session, options) : NULL, session, options, false);
    if (compiled)
        *compiled = result;
    Rows *rows = result ? engine_query(connection, cx, result->sql) : NULL;
    return rows ? with_plan_names(cx->arena, rows, result->plan) : NULL;
}

/* Planning is the test, so that the two can never disagree. */
static bool can_add(const Query *query, const Dimension *dimension, const Measure *measure,
                    Arena *scratch)
{
    Diags diags = {0};
    Context cx = {scratch, &diags};
    Query *trial = query_copy(scratch, query);
    if (trial && dimension)
        query_add_field(scratch, trial, dimension->field);
    if (trial && measure)
        vec_push(scratch, &trial->measures, measure);
    PlanOptions options = {.can_unnest = true, .can_grouping_sets = true, .paths_only = true};
    bool is_planned = context_ok(&cx) && plan_query(&cx, trial, &options);
    diags_free(&diags);
    return is_planned;
}

static bool selects_dimension(const Query *query, const Dimension *dimension)
{
    for (size_t i = 0; i < query->dimensions.count; i++)
        if (query->dimensions.items[i].fields.items[0].dimension == dimension)
            return true;
    return false;
}

static bool selects_measure(const Query *query, const Measure *measure)
{
    for (size_t i = 0; i < query->measures.count; i++)
        if (query->measures.items[i] == measure)
            return true;
    return false;
}

bool metrics_combinable(Context *cx, const Query *query, Combinable *out)
{
    const Model *model = query->model;
    Arena scratch = {0};
    *out = (Combinable){0};
    for (size_t i = 0; i < model->dimensions.count && !query->raw; i++) {
        const Dimension *dimension = model->dimensions.items[i];
        if (!selects_dimension(query, dimension) && can_add(query, dimension, NULL, &scratch))
            vec_push(cx->arena, &out->dimensions, dimension);
        arena_reset(&scratch);
    }
    for (size_t i = 0; i < model->measures.count && !query->raw && !query->dimensions_exclude;
         i++) {
        const Measure *measure = model->measures.items[i];
        if (!selects_measure(query, measure) && can_add(query, NULL, measure, &scratch))
            vec_push(cx->arena, &out->measures, measure);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return !arena_failed(cx->arena);
}
