# healbot's web pack. This copy is yours: change the scopes, and delete the rules that you do not want.
# The lookbehind (?<=^...{0,200}) in a pattern skips text in a string or comment that starts on the same line.
contract_meta:
  id: healbot_web
  version: 1

rules:
  non_negotiable:
    - id: WEB-DEBUGGER
      title: No debugger statement is left in
      scope: &javascript
        - "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bdebugger(?<=(?:^|[;{})]|\belse)[ \t]{0,80}debugger)(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?=[ \t]*(?:[;}]|\/\/|$))(?!.{0,200}no-debugger)(?<!no-debugger[^]{0,120})(?<!\bif ?\(.{0,80}(?:[dD]ebug|DEBUG).{0,80}\)[\s{]*debugger)(?<!\.\s*debugger\b[^]*)(?![^]*\.debugger\b)/m
            message: A debugger statement halts the page for anyone with developer tools open. Remove it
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
      title: typeof is compared with === or !==
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\btypeof(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?: [\w$.[\]]{1,100}| ?\([\w$.[\]]{1,100}\)) ?[=!]=(?= ?['"][a-z]+['"])/m
            message: Both sides are strings, so the loose comparison gains nothing. Use === or !==
        example_violation: |
          const isText = typeof value == 'string';
        example_compliant: |
          const isText = typeof value === 'string';
      auto_fix:
        strategy: replace_with
        find: /[=!]=/
        replace: $&=
        code_only: true

    - id: WEB-SUBSTR
      title: The rest of a string is taken with slice
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\.substr\((?<!\?\.substr\()(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?=(?:[^(),'"\n]|\((?:[^()'"\n]|'[^'\n]*'|"[^"\n]*")*\)){1,100}\))(?!\.\.\.)/m
            message: substr is deprecated. With one argument, slice does the same
        example_violation: |
          const id = location.hash.substr(1);
        example_compliant: |
          const id = location.hash.slice(1);
      auto_fix:
        strategy: replace_with
        replace: .slice(
        code_only: true
        unless: $TEXT.substr($START, $LENGTH)

    - id: WEB-ARRAY-LITERAL
      title: An empty array is written []
      scope: # not TypeScript, where a field that starts as [] has the type never[]
        - "**/*.{js,jsx,mjs,cjs}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bnew Array\(\)(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})/m
            message: The Array constructor changes its meaning with its arguments. Write []
        example_violation: |
          const rows = new Array();
        example_compliant: |
          const rows = [];
      auto_fix:
        strategy: replace_with
        match: new Array()
        rewrite: "[]"

    - id: WEB-INCLUDES
      title: Membership is tested with includes
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\.indexOf\((?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?:[^(),\n]|\([^()\n]{0,100}\)){1,100}\) !== -1/m
            message: A comparison with -1 is easy to get backwards. Use includes
        example_violation: |
          const isAdmin = roles.indexOf('admin') !== -1;
        example_compliant: |
          const isAdmin = roles.includes('admin');
      auto_fix:
        strategy: replace_with
        match: $LIST.indexOf($ITEM) !== -1
        rewrite: $LIST.includes($ITEM)
        review: true # includes finds NaN, and a class of your own may lack it

    - id: WEB-RADIX
      title: parseInt is given its base
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w$.])parseInt\((?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?=(?:[^(),\n]|\([^()\n]{0,100}\)){1,100}\)(?! ?[{:]))(?!['"]0x)/m
            message: Without a base, text that starts with 0x is read as hexadecimal. Pass 10
        example_violation: |
          const page = parseInt(params.get('page'));
        example_compliant: |
          const page = parseInt(params.get('page'), 10);
      auto_fix:
        strategy: replace_with
        match: parseInt($TEXT)
        rewrite: parseInt($TEXT, 10)
        review: true # hexadecimal may be meant

    - id: WEB-THROW-ERROR
      title: Only errors are thrown
      scope:
        - "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
        - "!**/{test,tests,spec,__tests__,e2e}/**"
        - "!**/{*.test.*,*.spec.*,test_*}"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bthrow (?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?=['"`])/m
            message: A thrown string has no stack trace and no message. Throw an Error
        example_violation: |
          if (!user) throw 'Not signed in';
        example_compliant: |
          if (!user) throw new Error('Not signed in');
      auto_fix:
        strategy: replace_with
        match: throw $MESSAGE
        rewrite: throw new Error($MESSAGE)
        review: true # a handler may compare what it catches with the string

    - id: WEB-CONSOLE-LOG
      title: Components do not log to the console
      scope: &components
        - "**/*.{jsx,tsx}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
        - "!**/{test,tests,spec,__tests__,e2e}/**"
        - "!**/{*.test.*,*.spec.*,test_*}"
        - "!**/{*.stories.*,{example,examples,demo,demos,docs,scripts}/**}"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bconsole\.log\((?<=^[ \t]{0,80}console\.log\()(?!(?:e|err|error)\))(?<!no-console[^]{0,120})/m
            message: This prints in every user's browser. Remove it, or use console.error for a failure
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
      behavior:
        forbidden_patterns:
          - pattern: >-
              /<button(?=\s)(?=(?:[^<>]|=>){0,1000}\sonClick=)(?=(?:(?!\stype=|\{\.\.\.)[^<>]|=>){0,1000}(?<![= ] ?(?=> ))(?<!=)>)(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})/m
            message: Inside a form, a button with no type also submits it. Add type="button"
        example_violation: |
          <button onClick={close}>Cancel</button>
        example_compliant: |
          <button onClick={close} type="button">Cancel</button>
      auto_fix:
        strategy: add_attribute
        add: type="button"
        review: true # the button may be meant to submit
