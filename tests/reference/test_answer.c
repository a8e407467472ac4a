/* Holds the reference evaluator alone, with no planner, against answers worked out apart from it.
 */
#include "reference/answer.h"
#include "semantic/rule_file.h"
#include "verify/site.h"

static const Moment now = INT64_C(1710545400) * MICROS_PER_SECOND; /* That of the rule files. */

static Rows *read_object(Context *cx, const DataObject *object, TextList codes, void *site)
{
    return site_stream(site, cx, site_select(site, cx, object, codes));
}

static Table *shown_rows(Arena *arena, const Query *query, const Answer *answer)
{
    ResultColumn *columns = arena_array(arena, ResultColumn, answer->column_count);
    Table *table = arena_new(arena, Table);
    assert_true(columns && table);
    *table = (Table){columns, answer->column_count};
    for (size_t i = 0; i < answer->column_count; i++)
        columns[i].name = query_column_name(arena, query, i);
    for (size_t row = (size_t)query->offset;
         row < answer->row_count && (!query->has_limit || table->row_count < (size_t)query->limit);
         row++) {
        for (size_t i = 0; i < answer->column_count; i++) {
            Value value = answer->cells[row * answer->column_count + i].shown;
            columns[i].type.kind = value_is_null(value) ? columns[i].type.kind : value.kind;
            vec_push(arena, &table->cells, value_to_cell(arena, value));
        }
        table->row_count++;
    }
    return table;
}

typedef struct Tally {
    size_t agreed, abstained, failed;
} Tally;

static void judge_case(const RuleFile *file, Dataset *dataset, size_t index, Tally *tally)
{
    Arena arena = {0};
    Context cx = NEW_ATTEMPT(&arena);
    const Doc *rule_case = doc_value(file->cases, index);
    const Query *query = query_read(&cx, file->model, doc_get(rule_case, "query"));
    const Answer *answer = query ? reference_answer(&cx, dataset, query, now) : NULL;
    const Table *rows = answer ? shown_rows(&arena, query, answer) : NULL;
    if (attempt_failed_with(&cx, REFERENCE_UNSUPPORTED)) {
        tally->abstained++;
    } else if (doc_get(rule_case, "refused") ? !rows
                                             : rows && rule_rows_match(&arena, rule_case, rows)) {
        tally->agreed++;
    } else {
        print_error("%s: %s\n%s%s\n", file->path, doc_key(file->cases, index)->text,
                    diags_render(cx.diags, &arena),
                    rows ? rows_text(&cx, rows_from_table(&arena, rows)) : "");
        tally->failed++;
    }
    diags_free(cx.diags);
    arena_free(&arena);
}

static void close_session(void *session)
{
    session_close(session);
}

/* A site with the file's tables. */
static Site *site_for(Context *cx, const RuleFile *file)
{
    Site *site = arena_new(cx->arena, Site);
    Session *session =
        session_open(cx, NULL, (SessionOptions){.connect = {.writable = true, .threads = 1}});
    assert_true(site && session && arena_defer(cx->arena, close_session, session));
    *site = (Site){.session = session, session_connection(session), file->model};
    site->dataset = (Dataset){cx->arena, file->model, read_object, site};
    rule_file_load_tables(cx, file, site->connection);
    assert_true(site_define_graphs(site, cx));
    return site;
}

TEST(the_rule_files_are_answered_as_labelled)
{
    TextList paths = rule_file_paths(cx);
    Tally tally = {0};
    for (size_t i = 0; i < paths.count; i++) {
        RuleFile file = rule_file_read(cx, paths.items[i]);
        Site *site = site_for(cx, &file);
        for (size_t j = 0; j < file.cases->count; j++)
            judge_case(&file, &site->dataset, j, &tally);
    }
    print_message("%zu agreed, %zu left to the planner\n", tally.agreed, tally.abstained);
    assert_int_equal(tally.failed, 0);
    assert_true(tally.abstained * 20 < tally.agreed);
}

typedef struct Problem {
    const Query *query;
    Dataset *dataset;
} Problem;

static void answer_problem(Context *cx, void *data)
{
    const Problem *problem = data;
    reference_answer(cx, problem->dataset, problem->query, now);
}

TEST(survives_each_failed_allocation)
{
    static const char text[] =
        "select: {dimensions: [Year, Month], measures: [People YTD, Last Year, Share]}\n"
        "where: [{field: Day, op: between, value: ['2024-03-01', '2024-03-10']}]\n"
        "orderBy: [{field: Month}]\ngrouping: rollup";
    RuleFile file = rule_file_read(cx, "tests/semantic/rules/time.yaml");
    Problem problem = {query_parse(cx, file.model, test_span(cx, text).source),
                       &site_for(cx, &file)->dataset};
    assert_ok(cx);
    assert_non_null(reference_answer(cx, problem.dataset, problem.query, now));
    fail_each_allocation(answer_problem, &problem);
}

RUN_TESTS(CASE(the_rule_files_are_answered_as_labelled), CASE(survives_each_failed_allocation))
