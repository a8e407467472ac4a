# A plain star, in whose random queries every rewrite finds a use. It has no data of its own.
version: 1.0
name: star

dataObjects:
  Clients:
    code: clients
    columns:
      Id: {code: id, abstractType: int, primaryKey: true}
      City: {code: city, abstractType: string}
  Products:
    code: products
    columns:
      Id: {code: id, abstractType: int, primaryKey: true}
      Kind: {code: kind, abstractType: string}
      Stock: {code: stock, abstractType: int}
  Stores:
    code: stores
    columns:
      Code: {code: code, abstractType: string, primaryKey: true}
      Town: {code: town, abstractType: string}
      Loud Town: {expression: 'upper({Town})', abstractType: string}
  Visits:
    code: visits
    columns:
      Client: {code: client, abstractType: int}
      Store: {code: store, abstractType: string}
      Product: {code: product, abstractType: int}
      Minutes: {code: minutes, abstractType: int}
    joins:
      - {joinType: many-to-one, joinTo: Products, columnsFrom: [Product], columnsTo: [Id]}
      - {joinType: many-to-one, joinTo: Clients, columnsFrom: [Client], columnsTo: [Id]}
      - {joinType: many-to-one, joinTo: Stores, columnsFrom: [Store], columnsTo: [Code]}
  Sales:
    code: sales
    columns:
      Store: {code: store, abstractType: string}
      Client: {code: client, abstractType: int}
      Product: {code: product, abstractType: int}
      Day: {code: day, abstractType: date}
      Channel: {code: channel, abstractType: string}
      Amount: {code: amount, abstractType: float}
    joins:
      - {joinType: many-to-one, joinTo: Clients, columnsFrom: [Client], columnsTo: [Id]}
      - {joinType: many-to-one, joinTo: Products, columnsFrom: [Product], columnsTo: [Id]}
      - {joinType: many-to-one, joinTo: Stores, columnsFrom: [Store], columnsTo: [Code]}

dimensions:
  City: {dataObject: Clients, column: City}
  Kind: {dataObject: Products, column: Kind}
  Town: {dataObject: Stores, column: Loud Town}
  Month: {dataObject: Sales, column: Day, timeGrain: month}

measures:
  Revenue: {aggregation: sum, expression: '{[Sales].[Amount]}'}
  Web Revenue:
    aggregation: sum
    expression: '{[Sales].[Amount]}'
    filters: [{column: {dataObject: Sales, column: Channel}, operator: equals, values: [web]}]
  Tea Revenue:
    aggregation: sum
    expression: '{[Sales].[Amount]}'
    filters: [{column: {dataObject: Products, column: Kind}, operator: equals, values: [tea]}]
  Stock: {aggregation: sum, expression: '{[Products].[Stock]}'}
  Minutes: {aggregation: avg, expression: '{[Visits].[Minutes]}'}
  Visit Count: {aggregation: count, expression: '{[Visits].[Minutes]}'}
