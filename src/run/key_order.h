/* A cheap proof that a key is unique. Keys are mostly stored in the order in which they were given
 * out, and values that only rise are all different. */
#pragma once

#include "engine/engine.h"
#include "sql/select.h"

/* Whether the values that a probe for duplicates groups by are seen to rise from row to row. It
 * stops at the first that does not. False after an error too. */
bool key_rises(Context *cx, Connection *connection, const Select *probe);
