# healbot's web pack. This copy is yours: change the scopes, and delete the rules that you do not want.
contract_meta:
  id: healbot_web
  version: 2

# Parts that the rules share. `&name` defines one, and `*name` uses it.
definitions:
  - &not-vendored
    - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
    - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
  - &not-tests
    - "!**/{test,tests,spec,__tests__,e2e}/**"
    - "!**/{*.test.*,*.spec.*,test_*}"
  - &javascript
    - "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}"
    - *not-vendored
  - &components
    - "**/*.{jsx,tsx}"
    - "!**/{*.stories.*,{example,examples,demo,demos,docs,scripts}/**}"
    - *not-vendored
    - *not-tests

  - &no-spread {not: {kind: spread_element}}
  - &optional-link {regex: '^\?\.$'}
  - &not-negative {any: [kind: number, pattern: $_.length]}
  - &text {any: [kind: string, kind: template_string]}
  - &globals-turned-off {kind: comment, regex: '^/\*\s*globals?\s[^*]*:\s*off\b'}

  # A method that merely shares its name with a built-in one. The file shows it in three ways.
  - &no-own-object # by the value that the variable is given, or by its type
    not:
      any:
        - {kind: new_expression, not: {regex: '^new (String|\w*Array)\b'}}
        - kind: object
        - kind: this
        - kind: super
        - kind: "null"
        - precedes: {kind: type_annotation, has: {kind: type_identifier}}
  - &no-library # by where it comes from
    not:
      - name: [_, lodash, underscore]
      - from: "*"
      - {from: "*", name: ["[A-Z]*()", "[A-Z]*.*()"]}
  - &is-defined # by a definition
    any:
      - inside: {field: name, any: [kind: method_definition, kind: method_signature, kind: public_field_definition]}
      - inside: {field: property, kind: field_definition}
      - inside: {field: key, kind: pair}
      - kind: shorthand_property_identifier
      - inside: {field: property, kind: member_expression, inside: {field: left, kind: assignment_expression}}

rules:
  non_negotiable:
    - id: WEB-DEBUGGER
      title: No debugger statement is left in
      scope: *javascript
      skip_generated: true
      twins: {eslint: no-debugger, biome: suspicious/noDebugger}
      behavior:
        forbidden_patterns:
          - message: A debugger statement halts the page for anyone with developer tools open. Remove it
            match: {kind: debugger_statement, regex: debugger}
            unless: # the program offers it on purpose
              - inside: {stopBy: end, kind: if_statement, has: {field: condition, regex: '(?i)debug'}}
        example_violation: |
          function total(items) {
            debugger;
            return items.length;
          }
        example_compliant: |
          function total(items) {
            return items.length;
          }
      auto_fix:
        strategy: remove_pattern

    - id: WEB-STRICT-TYPEOF
      title: typeof, and values of one evident type, are compared with === or !==
      scope: *javascript
      skip_generated: true
      twins: {eslint: eqeqeq, biome: suspicious/noDoubleEquals}
      behavior:
        forbidden_patterns:
          - message: Both sides are strings, so the loose comparison gains nothing. Use === or !==
            match:
              any: &loose-comparison
                - pattern: $LEFT == $RIGHT
                - pattern: $LEFT != $RIGHT
            constraints:
              LEFT: {any: [*text, pattern: typeof $_]}
              RIGHT: {any: [*text, pattern: typeof $_]}
          - message: Both sides are numbers, so the loose comparison gains nothing. Use === or !==
            match: {any: *loose-comparison}
            constraints: {LEFT: {kind: number}, RIGHT: {kind: number}}
          - message: Both sides are booleans, so the loose comparison gains nothing. Use === or !==
            match: {any: *loose-comparison}
            constraints: {LEFT: &boolean {any: [kind: "true", kind: "false", pattern: "!$_"]}, RIGHT: *boolean}
        example_violation: |
          const isText = typeof value == 'string';
        example_compliant: |
          const isText = typeof value === 'string';
      auto_fix:
        - rewrite: $LEFT === $RIGHT
          constraints: {LEFT: {precedes: {stopBy: end, regex: ^==$}}}
        - rewrite: $LEFT !== $RIGHT
          constraints: {LEFT: {precedes: {stopBy: end, regex: ^!=$}}}

    - id: WEB-SUBSTR
      title: A part of a string is taken with slice
      scope: *javascript
      skip_generated: true
      twins:
        eslint: [unicorn/prefer-string-slice, "@typescript-eslint/no-deprecated", deprecation/deprecation]
        biome: style/noSubstr
      behavior:
        forbidden_patterns:
          - message: substr is deprecated. With one argument, slice does the same
            match:
              kind: property_identifier
              regex: ^substr$
              inside:
                has: {field: object, pattern: $TEXT}
                inside:
                  field: function
                  any: # the calls that need no arithmetic
                    - pattern: $_()
                    - pattern: $_($START)
                    - pattern: $_(0, $LENGTH)
            constraints: {START: *no-spread, LENGTH: *no-spread}
            values: {TEXT: *no-own-object}
            names: {$TEXT: *no-library}
            unless_file_has: {regex: ^substr$, all: [*is-defined]}
        example_violation: |
          const id = location.hash.substr(1);
        example_compliant: |
          const id = location.hash.slice(1);
      auto_fix:
        - rewrite: slice
          constraints: {LENGTH: *not-negative}
        - rewrite: substring # slice would count a negative length from the end

    - id: WEB-SUBSTRING
      title: slice is used where substring does the same
      scope: *javascript
      skip_generated: true
      twins: {eslint: unicorn/prefer-string-slice, biome: style/noSubstr}
      behavior:
        forbidden_patterns:
          - message: substring swaps its arguments if the first is greater. Here slice does the same, as it does for arrays
            match:
              kind: property_identifier
              regex: ^substring$
              inside:
                has: {field: object, pattern: $TEXT}
                inside:
                  field: function
                  any:
                    - pattern: $_()
                    - pattern: $_($START)
                    - pattern: $_(0, $END)
            constraints:
              START: *not-negative
              END: {all: [*not-negative], not: {regex: ^1$}} # one character is better taken with charAt
            values: {TEXT: *no-own-object}
            names: {$TEXT: *no-library}
            unless_file_has: {regex: ^substring$, all: [*is-defined]}
        example_violation: |
          const query = location.search.substring(1);
        example_compliant: |
          const query = location.search.slice(1);
      auto_fix:
        rewrite: slice

    - id: WEB-ARRAY-LITERAL
      title: An array is written in brackets
      scope: *javascript
      skip_generated: true
      twins: {eslint: no-array-constructor, biome: [style/useArrayLiterals, correctness/useArrayLiterals]}
      behavior:
        forbidden_patterns:
          - message: The Array constructor changes its meaning with its arguments. Write []
            scope: ["**/*.{js,jsx,mjs,cjs}", *not-vendored] # in TypeScript, a field that starts as [] has the type never[]
            match:
              any:
                - pattern: new Array()
                - pattern: new Array
                - pattern: Array()
              not: {has: {kind: arguments, has: {not: {regex: '^[()]$'}}}}
            names: {Array: global}
            unless: [has: *optional-link, precedes: {regex: ^<$}] # Flow's type arguments
            unless_file_has: *globals-turned-off
          - message: The Array constructor changes its meaning with its arguments. Write [a, b]
            match:
              any:
                - pattern: new Array($$$ITEMS)
                - pattern: Array($$$ITEMS)
              has: # one argument would be a length
                kind: arguments
                has: {nthChild: {position: 2, ofRule: {not: {any: [kind: comment, kind: spread_element]}}}}
            names: {Array: global}
            unless: [has: *optional-link, has: {kind: type_arguments}]
            unless_file_has: *globals-turned-off
        example_violation: |
          const rows = new Array(head, body);
        example_compliant: |
          const rows = [head, body];
      auto_fix:
        - rewrite: "[$$$ITEMS]"
        - {match: new Array(), rewrite: "[]"}
        - {match: new Array, rewrite: "[]"}
        - {match: Array(), rewrite: "[]"}

    - id: WEB-INCLUDES
      title: Membership is tested with includes
      scope: *javascript
      skip_generated: true
      twins: {eslint: unicorn/prefer-includes}
      behavior:
        forbidden_patterns:
          - message: A comparison with -1 is easy to get backwards. Use includes
            match:
              any:
                - pattern: $LIST.$FIND($$$ARGS) !== -1
                - pattern: $LIST.$FIND($$$ARGS) != -1
                - pattern: $LIST.$FIND($$$ARGS) > -1
                - pattern: $LIST.$FIND($$$ARGS) >= 0
                - pattern: $LIST.$FIND($$$ARGS) === -1
                - pattern: $LIST.$FIND($$$ARGS) == -1
                - pattern: $LIST.$FIND($$$ARGS) < 0
              has:
                field: left
                any:
                  - pattern: $_.indexOf($_)
                  - pattern: $_.indexOf($_, $_)
                  - pattern: $_.lastIndexOf($_) # with a position, it would search the other way
            values: {LIST: *no-own-object}
            names: {$LIST: *no-library}
            unless: # the old test is true where `?.` gives undefined
              - has: {field: left, any: [has: *optional-link, has: {field: function, regex: '\?\.'}]}
            unless_file_has: {regex: ^(indexOf|lastIndexOf)$, all: [*is-defined]}
        example_violation: |
          const isAdmin = roles.indexOf('admin') !== -1;
        example_compliant: |
          const isAdmin = roles.includes('admin');
      auto_fix: # for review: includes finds NaN, and a class of your own may lack it
        - {match: $LIST.$FIND($$$ARGS) !== -1, rewrite: $LIST.includes($$$ARGS), review: true}
        - {match: $LIST.$FIND($$$ARGS) != -1, rewrite: $LIST.includes($$$ARGS), review: true}
        - {match: $LIST.$FIND($$$ARGS) > -1, rewrite: $LIST.includes($$$ARGS), review: true}
        - {match: $LIST.$FIND($$$ARGS) >= 0, rewrite: $LIST.includes($$$ARGS), review: true}
        - {match: $LIST.$FIND($$$ARGS) === -1, rewrite: "!$LIST.includes($$$ARGS)", review: true}
        - {match: $LIST.$FIND($$$ARGS) == -1, rewrite: "!$LIST.includes($$$ARGS)", review: true}
        - {match: $LIST.$FIND($$$ARGS) < 0, rewrite: "!$LIST.includes($$$ARGS)", review: true}

    - id: WEB-RADIX
      title: parseInt is given its base
      scope: *javascript
      skip_generated: true
      twins: {eslint: radix, biome: correctness/useParseIntRadix}
      behavior:
        forbidden_patterns:
          - message: Without a base, text that starts with 0x is read as hexadecimal. Pass 10
            match: $PARSE($TEXT)
            constraints: {TEXT: *no-spread}
            names:
              $PARSE: {name: [parseInt, Number.parseInt]}
            values:
              TEXT: {not: {regex: '^.0[xX]'}}
            unless: {has: *optional-link}
            unless_file_has: *globals-turned-off
        example_violation: |
          const page = parseInt(params.get('page'));
        example_compliant: |
          const page = parseInt(params.get('page'), 10);
      auto_fix:
        rewrite: $PARSE($TEXT, 10)
        review: true # hexadecimal may be meant

    - id: WEB-THROW-ERROR
      title: Only errors are thrown
      scope: [*javascript, *not-tests]
      skip_generated: true
      twins: {eslint: [no-throw-literal, "@typescript-eslint/only-throw-error"], biome: style/useThrowOnlyError}
      behavior:
        forbidden_patterns:
          - message: A thrown string has no stack trace and no message. Throw an Error
            match: throw $MESSAGE
            constraints:
              MESSAGE:
                any:
                  - *text
                  - pattern: $_ + $_
        example_violation: |
          if (!user) throw 'Not signed in';
        example_compliant: |
          if (!user) throw new Error('Not signed in');
      auto_fix:
        rewrite: throw new Error($MESSAGE)
        review: true # a handler may compare what it catches with the string

    - id: WEB-CONSOLE-LOG
      title: Components do not log to the console
      scope: *components
      skip_generated: true
      twins: {eslint: no-console, biome: [suspicious/noConsole, suspicious/noConsoleLog]}
      behavior:
        forbidden_patterns:
          - message: This prints in every user's browser. Remove it, or use console.error for a failure
            match:
              pattern: console.log($$$ARGS)
              inside: {kind: expression_statement}
            names: {console: global}
            unless: # it may be the only trace of a failure
              - inside: {stopBy: end, kind: catch_clause}
              - has: {kind: arguments, has: {regex: ^(e|err|error)$}}
        example_violation: |
          function Cart({ items }) {
            console.log('items', items);
            return <List items={items} />;
          }
        example_compliant: |
          function Cart({ items }) {
            return <List items={items} />;
          }
      auto_fix:
        strategy: remove_pattern
        review: true # the output may be wanted

    - id: WEB-BUTTON-TYPE
      title: A button with a click handler says whether it submits
      scope: *components
      skip_generated: true
      twins: {eslint: [react/button-has-type, "@eslint-react/dom/no-missing-button-type"], biome: a11y/useButtonType}
      behavior:
        forbidden_patterns:
          - message: Inside a form, a button with no type also submits it. Add type="button"
            match:
              any: [kind: jsx_opening_element, kind: jsx_self_closing_element]
              all:
                - has: {field: name, regex: ^button$}
                - has: {kind: jsx_attribute, has: {kind: property_identifier, regex: ^onClick$}}
            unless:
              - has: {kind: jsx_attribute, has: {kind: property_identifier, regex: ^type$}}
              - has: {kind: jsx_expression} # a spread
        example_violation: |
          <button onClick={close}>Cancel</button>
        example_compliant: |
          <button onClick={close} type="button">Cancel</button>
      auto_fix:
        strategy: add_attribute
        add: type="button"
        review: true # the button may be meant to submit
