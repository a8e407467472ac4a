# Types that no portable type holds as they are, beside a measure of another fact.
model: |
  version: 1.0
  dataObjects:
    Stores:
      code: stores
      columns:
        id: {code: id, abstractType: int, primaryKey: true}
        town: {code: town, abstractType: string}
    Visits:
      code: visits
      columns:
        store: {code: store, abstractType: int}
      joins: &to_stores [{joinType: many-to-one, joinTo: Stores, columnsFrom: [store], columnsTo: [id]}]
    Alarms:
      code: alarms
      columns:
        store: {code: store, abstractType: int}
        level: {code: level, abstractType: string}
        share: {code: share, abstractType: float}
      joins: *to_stores
  dimensions:
    Town: {dataObject: Stores, column: town}
  measures:
    Worst: {aggregation: max, expression: "{[Alarms].[level]}", resultType: string}
    Largest: {aggregation: max, expression: "{[Alarms].[share]}"}
duckdb:
  - CREATE TABLE stores AS FROM (VALUES (1, 'Ash'), (2, 'Birch')) t(id, town)
  - CREATE TABLE visits AS FROM (VALUES (1), (2), (2)) t(store)
  - CREATE TABLE alarms (store INTEGER, level ENUM ('low', 'mid', 'high'), share REAL)
  - INSERT INTO alarms VALUES (1, 'mid', 0.1), (2, 'high', 0.2), (2, 'low', 0.1)
cases:
  a subtotal keeps the order of an enum:
    query: {select: {dimensions: [Town], measures: [Visits Count, Worst]}, grouping: rollup}
    rows: [Ash|1|mid|0, Birch|2|high|0, NULL|3|high|1]
  a REAL is not widened:
    query: {select: {dimensions: [Town], measures: [Visits Count, Largest]}}
    rows: [Ash|1|0.1, Birch|2|0.2]
