# shellcheck shell=bash disable=SC2154,SC2317
# The engines of `bench/wide/run export`, which sets the variables. Each holds a table `wide_ROWS` of
# an integer, a text, a date, a decimal and a double, which is made once.

table=wide_$ROWS

# versus "ENGINE, FORMAT" OPTION... -- CLIENT...: both print all of the table in $db.
versus() {
  local title=$1 option options=() ours theirs
  [[ " $FORMATS " == *" ${title##* } "* ]] || return 0
  for option in "${@:2}"; do
    [[ $option != -- ]] || break
    options+=("$option")
  done
  ours=$(seconds "$RUNS" "$sextant" sql --db "$db" --read-only -c "SELECT * FROM $table" "${options[@]}")
  theirs=$(seconds "$RUNS" "${@:${#options[@]}+3}")
  row "$title" "$ours" "$theirs" 'r >= 1'
}

# prepare ENGINE SQL: sets $db, and fills the table with the query's rows unless it is there.
prepare() {
  scripts/engines start "$1" >/dev/null
  db=$(scripts/engines urls "$1" | cut -d ' ' -f 2)
  port=${db##*:} && port=${port%%/*}
  "$sextant" sql --db "$db" -c "CREATE TABLE IF NOT EXISTS $table $2" >/dev/null
}

make_duckdb_file() {
  install_duckdb
  mkdir -p "$DATA"
  db=$DATA/$table.duckdb
  duckdb "$db" "CREATE TABLE IF NOT EXISTS $table AS SELECT i, 'name ' || i % 1000 AS s,
    DATE '2020-01-01' + (i % 999)::INT AS d, (i / 100)::DECIMAL(12, 2) AS m, i / 7 AS f FROM range($ROWS) r(i)"
}

export_duckdb() {
  make_duckdb_file
  versus "DuckDB, csv" -f csv -- duckdb -csv "$db" "FROM $table"
  versus "DuckDB, tsv" -f tsv -- duckdb -list -separator $'\t' "$db" "FROM $table"
  versus "DuckDB, json" -f json -- duckdb -json "$db" "FROM $table"
  versus "DuckDB, table" -f table -- duckdb -box "$db" "FROM $table"
  versus "DuckDB, parquet" -o "$work/ours.parquet" -- duckdb "$db" "COPY $table TO '$work/theirs.parquet'"
}

export_adbc() {
  make_duckdb_file
  local file=$db
  db="adbc://?driver=libduckdb.so&entrypoint=duckdb_adbc_init&dialect=duckdb&path=$file"
  versus "DuckDB through ADBC, csv" -f csv -- duckdb -csv "$file" "FROM $table"
}

export_postgres() {
  prepare postgres "AS SELECT i, 'name ' || i % 1000 AS s, DATE '2020-01-01' + i % 999 AS d,
    (i * 0.01)::DECIMAL(12, 2) AS m, i / 7::FLOAT8 AS f FROM generate_series(0, $ROWS - 1) AS r(i)"
  local client=(psql --no-psqlrc "$db" -c "SELECT * FROM $table")
  "${client[@]:0:3}" -qc "VACUUM $table" # Or the first to read it would pay for marking its rows.
  versus "PostgreSQL, csv" -f csv -- "${client[@]}" --csv
  versus "PostgreSQL, tsv" -f tsv -- "${client[@]}" --no-align -F $'\t'
  versus "PostgreSQL, json" -f json -- "${client[@]:0:4}" "SELECT row_to_json(t) FROM $table t" --no-align
  versus "PostgreSQL, table" -f table -- "${client[@]}"
}

export_mysql() {
  prepare mysql "AS WITH RECURSIVE k(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM k WHERE n < 999)
    SELECT i, CONCAT('name ', i % 1000) AS s, DATE '2020-01-01' + INTERVAL i % 999 DAY AS d,
    CAST(i * 0.01 AS DECIMAL(12, 2)) AS m, i / 7e0 AS f
    FROM (SELECT a.n * 1000000 + b.n * 1000 + c.n AS i FROM k a, k b, k c WHERE a.n * 1000000 < $ROWS) r WHERE i < $ROWS"
  local client=("$cache/engines/mysql/bin/mysql" --no-defaults -h127.0.0.1 -P"$port" -uroot test)
  versus "MySQL, tsv" -f tsv -- "${client[@]}" --batch --quick -e "SELECT * FROM $table"
  versus "MySQL, json" -f json -- "${client[@]}" --batch --quick -e "SELECT JSON_ARRAY(i, s, d, m, f) FROM $table"
  versus "MySQL, table" -f table -- "${client[@]}" --table --quick -e "SELECT * FROM $table"
}

# The client is curl, so it is the server that does the formatting.
export_clickhouse() {
  prepare clickhouse "ENGINE = MergeTree ORDER BY tuple() AS SELECT number AS i, concat('name ', toString(i % 1000)) AS s,
    toDate('2020-01-01') + i % 999 AS d, toDecimal64(i, 2) / 100 AS m, i / 7 AS f FROM numbers($ROWS)"
  local client=(curl --silent --show-error --fail --data-binary "SELECT * FROM $table")
  local url="http://127.0.0.1:$port/?output_format_pretty_max_rows=$ROWS&default_format"
  versus "ClickHouse, csv" -f csv -- "${client[@]}" "$url=CSVWithNames"
  versus "ClickHouse, tsv" -f tsv -- "${client[@]}" "$url=TSVWithNames"
  versus "ClickHouse, json" -f json -- "${client[@]}" "$url=JSONCompact"
  versus "ClickHouse, table" -f table -- "${client[@]}" "$url=PrettyCompact"
  versus "ClickHouse, parquet" -o "$work/ours.parquet" -- "${client[@]}" "$url=Parquet" -o "$work/theirs.parquet"
}

export_spark() {
  prepare spark "USING parquet AS SELECT id AS i, concat('name ', id % 1000) AS s, date_add(DATE '2020-01-01', int(id % 999)) AS d,
    CAST(id / 100 AS DECIMAL(12, 2)) AS m, id / 7 AS f FROM range($ROWS)"
  local home=("$cache"/engines/spark/lib/python*/site-packages/pyspark)
  versus "Spark, csv" -f csv -- env SPARK_HOME="${home[0]}" "${home[0]}/bin/beeline" -n test --incremental=true \
    -u "jdbc:hive2://127.0.0.1:$port/default;auth=noSasl" --outputformat=csv2 -e "SELECT * FROM $table"
}

exports() {
  local engine db port
  [[ $# -gt 0 ]] || set -- duckdb adbc postgres mysql clickhouse spark
  printf '%-48s %10s %10s\n' "$ROWS rows" sextant client
  for engine; do "export_$engine"; done
}
