# Thirty ast-grep rules for TypeScript, by id. The last eight spell out no rare word, so nearly every file is parsed.
console: {pattern: "console.$METHOD($$$ARGS)"}
debugger: {kind: debugger_statement}
eval: {pattern: "eval($CODE)"}
new-function: {pattern: "new Function($$$ARGS)"}
pow: {pattern: "Math.pow($A, $B)"}
random: {pattern: "Math.random()"}
now: {pattern: "Date.now()"}
parse-int: {pattern: "parseInt($TEXT)"}
has-own: {pattern: "$OBJECT.hasOwnProperty($KEY)"}
index-of: {pattern: "$LIST.indexOf($ITEM) !== -1"}
substr: {pattern: "$TEXT.substr($$$ARGS)"}
apply: {pattern: "$F.apply($THIS, $ARGS)"}
assign: {pattern: "Object.assign({}, $$$SOURCES)"}
new-array: {pattern: "new Array($LENGTH)"}
timer: {pattern: "setTimeout($$$ARGS)"}
clone: {pattern: "JSON.parse(JSON.stringify($VALUE))"}
var: {pattern: "var $NAME = $VALUE"}
loose-equality: {pattern: "$A == $B", not: {has: {kind: "null"}}}
plain-error: {pattern: "throw new Error($MESSAGE)", not: {inside: {kind: catch_clause, stopBy: end}}}
as-any: {pattern: "$VALUE as any"}
delete: {pattern: "delete $OBJECT[$KEY]"}
for-each: {pattern: "$LIST.forEach($CALLBACK)"}
empty-catch: {kind: catch_clause, has: {kind: statement_block, regex: '^\{\s*\}$'}}
await-in-loop: {kind: await_expression, inside: {any: [{kind: for_in_statement}, {kind: while_statement}], stopBy: end}}
nested-ternary: {kind: ternary_expression, inside: {kind: ternary_expression}}
non-null: {kind: non_null_expression}
enum: {kind: enum_declaration}
label: {kind: labeled_statement}
no-default: {kind: switch_body, not: {has: {kind: switch_default}}}
many-parameters: {kind: formal_parameters, has: {kind: required_parameter, nthChild: 12}}
